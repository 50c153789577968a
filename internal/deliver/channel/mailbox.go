package channel

import (
	"slices"
	"strings"

	"golang.org/x/net/idna"
)

// WithASCIIDomain writes a mail address as servers without SMTPUTF8 need it.
func WithASCIIDomain(email string) string {
	at := strings.LastIndex(email, "@") + 1
	if ascii, err := idna.Lookup.ToASCII(email[at:]); err == nil && !strings.EqualFold(ascii, email[at:]) {
		return email[:at] + ascii
	}
	return email
}

// MailboxKey is the same however an address is written.
func MailboxKey(email string) string { return strings.ToLower(WithASCIIDomain(email)) }

// SameMailbox reports whether two addresses differ at most in how they are written.
func SameMailbox(a, b string) bool { return strings.EqualFold(WithASCIIDomain(a), WithASCIIDomain(b)) }

// HasMailbox reports whether a list has an address, however it is written.
func HasMailbox(emails []string, email string) bool {
	return slices.ContainsFunc(emails, func(other string) bool { return SameMailbox(other, email) })
}

// Mailboxes keeps the first spelling of each address.
func Mailboxes(emails []string) (distinct []string) {
	met := map[string]bool{}
	for _, email := range emails {
		if key := MailboxKey(email); !met[key] {
			distinct, met[key] = append(distinct, email), true
		}
	}
	return distinct
}

// MailServerError is a failure of our own mail server or account. It says nothing of the recipient.
type MailServerError struct{ Cause error }

func (e MailServerError) Error() string { return e.Cause.Error() }

func (e MailServerError) Unwrap() error { return e.Cause }
