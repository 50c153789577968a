package channel

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/textproto"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/wneessen/go-mail"

	"medya/internal/crawl/fetch"
	"medya/internal/words"
)

// RFC 5321 gives a server ten minutes to accept a message. To hang up sooner is to have it sent twice.
const greetingTimeout, messageTimeout, quitTimeout = time.Minute, 10 * time.Minute, 5 * time.Second

func (s SMTP) send(ctx context.Context, message *mail.Msg) error {
	var signIn []mail.Option
	if s.oauth != nil {
		asking, cancel := context.WithTimeout(ctx, Timeout)
		defer cancel()
		token, err := s.oauth.accessToken(asking)
		if err != nil {
			return err
		}
		signIn = append(signIn, mail.WithUsername(s.user), mail.WithPassword(token), mail.WithSMTPAuth(mail.SMTPAuthXOAUTH2))
	} else if s.user != "" {
		// tlsPolicy decides whether the password may travel unencrypted.
		signIn = append(signIn, mail.WithUsername(s.user), mail.WithPassword(s.password),
			mail.WithOpportunisticSMTPAuth(mail.SMTPAuthPlainNoEnc, mail.SMTPAuthLoginNoEnc, mail.SMTPAuthSCRAMSHA256, mail.SMTPAuthCramMD5))
	}
	err := s.converse(ctx, message, signIn)
	if err == nil {
		return nil
	} else if s.oauth != nil && isOfSigningIn(err) {
		s.oauth.forget()
	}
	return s.failure(ctx, err)
}

func (s SMTP) converse(ctx context.Context, message *mail.Msg, signIn []mail.Option) error {
	greeting, cancel := context.WithTimeout(ctx, greetingTimeout)
	defer cancel()
	var dialer net.Dialer
	if s.RefusesPrivate {
		dialer.Control = fetch.RefusePrivate
	}
	plain, err := dialer.DialContext(greeting, "tcp", s.String())
	if err != nil {
		return err
	}
	hangUp := func() { _ = plain.Close() } // go-mail heeds no context once it has a connection
	defer hangUp()
	defer context.AfterFunc(ctx, hangUp)()
	greeted := context.AfterFunc(greeting, hangUp)

	conn, secure := plain, &tls.Config{ServerName: s.host, RootCAs: s.roots, InsecureSkipVerify: s.unverified, MinVersion: tls.VersionTLS12}
	if s.implicitTLS {
		conn = tls.Client(plain, secure)
	}
	machine, _ := os.Hostname() // without one, its address will do
	options := []mail.Option{
		mail.WithDialContextFunc(func(context.Context, string, string) (net.Conn, error) { return conn, nil }),
		mail.WithHELO(greetingName(machine, plain.LocalAddr().(*net.TCPAddr).IP)), mail.WithTimeout(messageTimeout),
		mail.WithTLSConfig(secure), mail.WithTLSPolicy(s.tlsPolicy()), mail.WithoutRset(),
	}
	client, err := mail.NewClient(s.host, slices.Concat(options, signIn)...)
	if err != nil {
		return err
	}
	session, err := client.DialToSMTPClientWithContext(greeting)
	if !greeted() || err != nil {
		return cmp.Or(greeting.Err(), err)
	}
	err = client.SendWithSMTPClient(session, message)
	defer time.AfterFunc(quitTimeout, hangUp).Stop()
	_ = client.CloseWithSMTPClient(session) // a failed QUIT must not have an accepted message sent again
	return err
}

var fullHostName = regexp.MustCompile(`^[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)*\.[A-Za-z]+$`)

// greetingName is for EHLO, which takes a full name or else the address in brackets (RFC 5321).
func greetingName(machine string, own net.IP) string {
	switch {
	case fullHostName.MatchString(machine) && !strings.HasSuffix(machine, ".local") && !strings.HasSuffix(machine, ".localdomain"):
		return machine
	case own.To4() != nil:
		return "[" + own.String() + "]"
	}
	return "[IPv6:" + own.String() + "]"
}

// isOfSigningIn goes by the text, because go-mail has no types for the failures of STARTTLS and AUTH.
func isOfSigningIn(err error) bool { return strings.Contains(err.Error(), "SMTP AUTH") }

var (
	enhancedCode = regexp.MustCompile(`\b[45]\d\d[ -]"?([45]\.\d+\.\d+)\b`)
	// These codes of RFC 3463 and its updates say that the mailbox or its domain is unknown, miswritten, moved or disabled.
	deadMailboxCodes = []string{"5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10", "5.2.1", "5.6.7"}
	// deadMailbox is how servers that give no such code say it.
	deadMailbox = regexp.MustCompile(
		`(?i)(user|mailbox|recipient|address) (is )?(unknown|not found|unavailable|disabled|does not exist)|(unknown|invalid|no such) (user|mailbox|recipient)`)
	aboutSender = regexp.MustCompile(`(?i)\ssender\s`)
)

// isOfDeadMailbox reads an answer to RCPT, at which servers also say what they think of the sender.
func isOfDeadMailbox(answer string) bool {
	if code := enhancedCode.FindStringSubmatch(answer); code != nil && code[1] != "5.0.0" {
		return slices.Contains(deadMailboxCodes, code[1]) && !aboutSender.MatchString(answer)
	}
	return deadMailbox.MatchString(answer) && !aboutSender.MatchString(answer)
}

// mailRefusal takes only a refusal of the mailbox itself for permanent. Any other may be over tomorrow, or is the operator's to mend.
func mailRefusal(refusal *mail.SendError) error {
	const signInFirst = 530 // RFC 4954 and RFC 3207
	code := refusal.ErrorCode()
	if code == 0 {
		return words.AsError(words.New("the exchange with it broke off").WithEnglish("failed while " + refusal.Reason.String()))
	}
	refused := words.Text("the message was refused with %s")
	switch refusal.Reason {
	case mail.ErrSMTPMailFrom:
		refused = "the sender (from= in --smtp-url) was refused with %s"
	case mail.ErrSMTPRcptTo:
		refused = "a recipient was refused with %s"
	}
	err := words.Errorf(refused, oneLine(strconv.Itoa(code)+" "+refusal.EnhancedStatusCode()))
	if refusal.Reason == mail.ErrSMTPMailFrom || code == signInFirst {
		return err
	}
	const mailboxFull = "5.2.2"
	atRecipient := refusal.Reason == mail.ErrSMTPRcptTo
	isDead := atRecipient && code >= 500 && isOfDeadMailbox(refusal.Error())
	isAway := atRecipient && (code < 500 || refusal.EnhancedStatusCode() == mailboxFull)
	return Refusal{error: err, Permanent: isDead, ofSender: !isDead && !isAway}
}

func (s SMTP) failure(ctx context.Context, err error) error {
	if certificate, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return words.Errorf("%s; for a relay of your own, add ca=FILE or tls=unverified to --smtp-url", certificate)
	}
	if failure := networkFailure(ctx, err); failure != nil {
		return failure
	}
	if refusal, ok := errors.AsType[*mail.SendError](err); ok {
		return mailRefusal(refusal)
	}
	signingIn := isOfSigningIn(err)
	answer, answered := errors.AsType[*textproto.Error](err)
	switch {
	case answered && signingIn && s.oauth != nil:
		return words.Errorf("the XOAUTH2 token was refused with %d", answer.Code)
	case answered && signingIn:
		return words.Errorf("the user and password in --smtp-url were refused with %d", answer.Code)
	case answered:
		return words.Errorf("the connection was refused with %d", answer.Code)
	case signingIn:
		return words.Errorf("it offers no usable way to sign in")
	case strings.Contains(err.Error(), "STARTTLS"):
		return words.Errorf("it offers no STARTTLS, and the password is not sent unencrypted")
	}
	return words.Errorf("the answer is not valid SMTP")
}
