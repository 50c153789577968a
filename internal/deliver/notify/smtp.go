package notify

import (
	"cmp"
	"context"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	netmail "net/mail"
	"net/netip"
	"net/textproto"
	"net/url"
	"strconv"
	"strings"

	"github.com/wneessen/go-mail"
)

// SMTP is the operator's mail server. Its zero value sends nothing.
type SMTP struct {
	host           string
	port           int
	implicitTLS    bool
	user, password string
	from           netmail.Address
	roots          *x509.CertPool // nil for the system's
}

// ParseSMTP reads smtp://[user:password@]host[:port][?from=ADDRESS], or the same with smtps:// for implicit TLS.
func ParseSMTP(rawURL string) (SMTP, error) {
	if rawURL == "" {
		return SMTP{}, nil
	}
	u, err := url.Parse(rawURL)
	if err != nil || u.Scheme != "smtp" && u.Scheme != "smtps" || u.Hostname() == "" || strings.Trim(u.Path, "/") != "" || u.Fragment != "" {
		return SMTP{}, errors.New("--smtp-url must look like smtp://user:password@host:587?from=ADDRESS or smtps://..., with any / ? # or % in the password percent-encoded")
	}
	server := SMTP{host: u.Hostname(), implicitTLS: u.Scheme == "smtps", user: u.User.Username()}
	server.password, _ = u.User.Password()
	if (server.user == "") != (server.password == "") {
		return SMTP{}, errors.New("--smtp-url needs both a user and a password, or neither")
	}
	server.port, err = strconv.Atoi(cmp.Or(u.Port(), server.defaultPort()))
	if err != nil || server.port < 1 || server.port > 65535 {
		return SMTP{}, errors.New("the port in --smtp-url must be from 1 to 65535")
	}
	// In an address, + is a letter and not a space.
	options, err := url.ParseQuery(strings.ReplaceAll(u.RawQuery, "+", "%2B"))
	named := options.Get("from")
	options.Del("from")
	if err != nil || len(options) > 0 {
		return SMTP{}, errors.New("the only option of --smtp-url is from=ADDRESS")
	}
	from, err := netmail.ParseAddress(cmp.Or(named, server.defaultFrom()))
	if err != nil {
		return SMTP{}, errors.New("from= in --smtp-url must be an e-mail address")
	}
	server.from = netmail.Address{Name: cmp.Or(from.Name, "Medya"), Address: from.Address}
	return server, nil
}

func (s SMTP) defaultPort() string {
	switch {
	case s.implicitTLS:
		return "465"
	case s.user != "":
		return "587"
	}
	return "25"
}

// defaultFrom prefers the account's own address, which is the only sender that most providers accept.
func (s SMTP) defaultFrom() string {
	if CheckEmail(s.user) == nil {
		return s.user
	}
	if _, err := netip.ParseAddr(s.host); err == nil {
		return "medya@localhost"
	}
	return "medya@" + strings.TrimSuffix(s.host, ".")
}

// Configured reports whether there is a server to send through.
func (s SMTP) Configured() bool { return s.host != "" }

// String names the server without its credentials.
func (s SMTP) String() string { return net.JoinHostPort(s.host, strconv.Itoa(s.port)) }

func (s SMTP) tlsPolicy() mail.TLSPolicy {
	ip, _ := netip.ParseAddr(s.host)
	switch loopback := ip.IsLoopback() || strings.EqualFold(s.host, "localhost"); {
	case s.implicitTLS:
		return mail.NoTLS // no STARTTLS inside TLS
	case s.password != "" && !loopback:
		return mail.TLSMandatory
	}
	return mail.TLSOpportunistic
}

// CheckEmail accepts one bare address.
func CheckEmail(address string) error {
	if parsed, err := netmail.ParseAddress(address); err != nil || parsed.Address != address {
		return fmt.Errorf("%q is not an e-mail address like name@example.com", address)
	}
	return nil
}

// Mail sends one message in HTML and plain text. The same id gives the same Message-ID,
// by which mailboxes drop a repeat.
func (s Client) Mail(ctx context.Context, to []string, id, subject, html, text string) error {
	return s.mail(ctx, to, letter{id: id, subject: subject, html: html, text: text})
}

type letter struct {
	id, subject, html, text string
	urgent                  bool
}

func (s Client) mail(ctx context.Context, to []string, l letter) error {
	if !s.SMTP.Configured() {
		return errors.New("no mail server is set: start `medya up` or the workers with MEDYA_SMTP_URL or --smtp-url")
	}
	message := mail.NewMsg(mail.WithNoDefaultUserAgent())
	message.FromMailAddress(&s.SMTP.from)
	if len(to) == 0 {
		return errors.New("the message has no recipient")
	}
	for _, address := range to {
		if err := CheckEmail(address); err != nil {
			return err
		}
	}
	if err := message.To(to...); err != nil {
		return err
	}
	digest := sha256.Sum256([]byte(l.id))
	message.SetMessageIDWithValue(fmt.Sprintf("%x%s", digest[:16], s.SMTP.from.Address[strings.LastIndex(s.SMTP.from.Address, "@"):]))
	// Mail programs would decode "=?" as the start of an encoded word (RFC 2047).
	message.Subject(shorten(strings.ReplaceAll(oneLine(l.subject), "=?", "= ?"), 200))
	message.SetGenHeader("Auto-Submitted", "auto-generated") // RFC 3834: no out-of-office replies
	message.SetBodyString(mail.TypeTextPlain, l.text)
	message.AddAlternativeString(mail.TypeTextHTML, l.html)
	if l.urgent {
		message.SetImportance(mail.ImportanceHigh)
	}

	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	if err := s.SMTP.send(ctx, message); err != nil {
		return fmt.Errorf("mail server %s: %w", s.SMTP, smtpFailure(ctx, err))
	}
	return nil
}

// send needs a context that ends, as that closes the connection.
func (s SMTP) send(ctx context.Context, message *mail.Msg) error {
	secure := &tls.Config{ServerName: s.host, RootCAs: s.roots, MinVersion: tls.VersionTLS12}
	dial := func(dialing context.Context, network, target string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(dialing, network, target)
		if err != nil {
			return nil, err
		}
		context.AfterFunc(ctx, func() { _ = conn.Close() }) // go-mail heeds a context only while it dials
		if s.implicitTLS {
			return tls.Client(conn, secure), nil
		}
		return conn, nil
	}
	options := []mail.Option{
		mail.WithPort(s.port), mail.WithTimeout(Timeout), mail.WithDialContextFunc(dial),
		mail.WithTLSConfig(secure), mail.WithTLSPolicy(s.tlsPolicy()), mail.WithoutRset(),
	}
	if s.user != "" {
		// tlsPolicy has already decided whether the password may travel unencrypted.
		options = append(options, mail.WithUsername(s.user), mail.WithPassword(s.password),
			mail.WithOpportunisticSMTPAuth(mail.SMTPAuthPlainNoEnc, mail.SMTPAuthLoginNoEnc, mail.SMTPAuthSCRAMSHA256, mail.SMTPAuthCramMD5))
	}
	client, err := mail.NewClient(s.host, options...)
	if err != nil {
		return err
	}
	session, err := client.DialToSMTPClientWithContext(ctx)
	if err != nil {
		return err
	}
	err = client.SendWithSMTPClient(session, message)
	_ = client.CloseWithSMTPClient(session) // a failed QUIT must not have an accepted message sent again
	return err
}

func smtpFailure(ctx context.Context, err error) error {
	if failure := networkFailure(ctx, err); failure != nil {
		return failure
	}
	if refusal, ok := errors.AsType[*mail.SendError](err); ok {
		if refusal.ErrorCode() == 0 {
			return fmt.Errorf("failed while %s", refusal.Reason)
		}
		refused := "the message"
		switch refusal.Reason {
		case mail.ErrSMTPMailFrom:
			refused = "the sender (from= in --smtp-url)"
		case mail.ErrSMTPRcptTo:
			refused = "a recipient"
		}
		return fmt.Errorf("%s was refused with %s", refused, oneLine(strconv.Itoa(refusal.ErrorCode())+" "+refusal.EnhancedStatusCode()))
	}
	// go-mail has no types for the failures of STARTTLS and AUTH.
	signingIn := strings.Contains(err.Error(), "SMTP AUTH")
	answer, answered := errors.AsType[*textproto.Error](err)
	switch {
	case answered && signingIn:
		return fmt.Errorf("the user and password in --smtp-url were refused with %d", answer.Code)
	case answered:
		return fmt.Errorf("the connection was refused with %d", answer.Code)
	case signingIn:
		return errors.New("it offers no usable way to sign in")
	case strings.Contains(err.Error(), "STARTTLS"):
		return errors.New("it offers no STARTTLS, and the password is not sent unencrypted")
	}
	return errors.New("the answer is not valid SMTP")
}
