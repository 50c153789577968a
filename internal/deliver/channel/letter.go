package channel

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	netmail "net/mail"
	"strings"

	"github.com/wneessen/go-mail"

	"medya/internal/coverage"
	"medya/internal/settings"
	"medya/internal/words"
)

// Envelope is for one recipient, so that one who is refused stops no other, and each can unsubscribe.
type Envelope struct {
	To string
	// Agency is the sender, whose name stands in From unless --smtp-url gives one.
	Agency settings.Letterhead
	// Unsubscribe is the recipient's address for that, if there is one.
	Unsubscribe string
}

// Letter is a message in HTML and plain text.
type Letter struct {
	// ID gives the Message-ID, by which mailboxes drop a repeat.
	ID                  string
	Subject, HTML, Text string
	Urgent              bool
	// Pictures are shown by the HTML, as cid:NAME.
	Pictures, Attachments []File
}

// File is carried by a letter.
type File struct {
	Name, ContentType string
	Content           []byte
}

// Attached are files for a letter, with the articles that they list.
type Attached struct {
	Files    []File
	Articles []coverage.SentArticle
}

// longestAddress is the limit of RFC 5321.
const longestAddress = 254

// CheckEmail accepts one bare address.
func CheckEmail(address string) error {
	if len(address) > longestAddress {
		return words.Errorf("an e-mail address has at most %d characters", longestAddress)
	} else if parsed, err := netmail.ParseAddress(address); err != nil || parsed.Address != address {
		return words.Errorf("%q is not an e-mail address like name@example.com", address)
	}
	return nil
}

// Mail sends a letter. A failure that is not the recipient's is a MailServerError.
func (s Client) Mail(ctx context.Context, envelope Envelope, l Letter) error {
	if !s.SMTP.Configured() {
		return words.Errorf("no mail server is set: an admin sets one on the page Mail and Telegram, or gives the workers --smtp-url")
	}
	message, err := s.SMTP.compose(envelope, l)
	if err != nil {
		return err
	}
	if err = s.SMTP.send(ctx, message); err == nil {
		return nil
	}
	err = words.Errorf("mail server %s: %s", s.SMTP, err)
	if refusal, found := errors.AsType[Refusal](err); found && !refusal.ofSender {
		return err
	}
	return MailServerError{Cause: err}
}

func (s SMTP) compose(envelope Envelope, l Letter) (*mail.Msg, error) {
	message := mail.NewMsg(mail.WithNoDefaultUserAgent())
	message.FromMailAddress(&netmail.Address{Name: cmp.Or(s.from.Name, oneLine(envelope.Agency.Name), "Medya"), Address: s.from.Address})
	if err := cmp.Or(CheckEmail(envelope.To), message.To(WithASCIIDomain(envelope.To))); err != nil {
		return nil, err
	}
	digest := sha256.Sum256([]byte(l.ID + "\n" + envelope.To))
	message.SetMessageIDWithValue(fmt.Sprintf("%x%s", digest[:16], s.from.Address[strings.LastIndex(s.from.Address, "@"):]))
	// Mail programs would decode "=?" as the start of an encoded word (RFC 2047).
	message.Subject(words.Shorten(strings.ReplaceAll(oneLine(l.Subject), "=?", "= ?"), 200))
	message.SetGenHeader("Auto-Submitted", "auto-generated") // RFC 3834: no out-of-office replies
	if link := webLink(envelope.Unsubscribe); link != "" {
		message.SetGenHeaderPreformatted(mail.HeaderListUnsubscribe, "<"+link+">") // folding would break the address
		if strings.HasPrefix(link, "https://") {                                   // as RFC 8058 asks
			message.SetGenHeader(mail.HeaderListUnsubscribePost, "List-Unsubscribe=One-Click")
		}
	}
	message.SetBodyString(mail.TypeTextPlain, l.Text)
	message.AddAlternativeString(mail.TypeTextHTML, l.HTML)
	if l.Urgent {
		message.SetImportance(mail.ImportanceHigh)
	}
	var err error
	for _, f := range l.Pictures {
		err = errors.Join(err, message.EmbedReader(f.Name, bytes.NewReader(f.Content), mail.WithFileContentType(mail.ContentType(f.ContentType))))
	}
	for _, f := range l.Attachments {
		err = errors.Join(err, message.AttachReader(f.Name, bytes.NewReader(f.Content), mail.WithFileContentType(mail.ContentType(f.ContentType))))
	}
	return message, err
}
