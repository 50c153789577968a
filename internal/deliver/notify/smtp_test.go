package notify

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"io"
	"log"
	"net"
	"net/http/httptest"
	netmail "net/mail"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
	"github.com/wneessen/go-mail"

	"medya/internal/simulator/mailbox"
)

func TestParseSMTP(t *testing.T) {
	type outcome struct {
		server, from string
		policy       mail.TLSPolicy
	}
	for rawURL, want := range map[string]outcome{
		"smtp://mail.example":                            {"mail.example:25", "medya@mail.example", mail.TLSOpportunistic},
		"smtp://ops%40a.example:p@mail.example":          {"mail.example:587", "ops@a.example", mail.TLSMandatory},
		"smtp://u:p@[::1]:2525":                          {"[::1]:2525", "medya@localhost", mail.TLSOpportunistic},
		"smtps://u:p@mail.example?from=a+news@a.example": {"mail.example:465", "a+news@a.example", mail.NoTLS},
	} {
		s := must(ParseSMTP(rawURL))
		if got := (outcome{s.String(), s.from.Address, s.tlsPolicy()}); got != want || !s.Configured() {
			t.Errorf("%s: got %v, want %v", rawURL, got, want)
		}
	}
	for _, rawURL := range []string{"mail.example:25", "http://u:gizli@h", "smtp://u:gizli/x@h", "smtp://u:gizli@h:0", "smtp://gizli@h", "smtp://h?from=gizli", "smtp://h?gizli=1"} {
		if _, err := ParseSMTP(rawURL); err == nil || strings.Contains(err.Error(), "gizli") {
			t.Errorf("%s: got %v", rawURL, err)
		}
	}
}

func TestMailWithoutAServerNamesTheFlag(t *testing.T) {
	s := Client{SMTP: must(ParseSMTP(""))}
	if err := s.Email(t.Context(), "a@a.example", []Event{mention}, istanbul); s.SMTP.Configured() || err == nil || !strings.Contains(err.Error(), "--smtp-url") {
		t.Errorf("got %v", err)
	}
}

func TestCheckEmail(t *testing.T) {
	for address, want := range map[string]bool{
		"basin+tr@a.example": true, "": false, "basin": false, "Basın <a@a.example>": false, "a@a.example,b@a.example": false, "a@a.example\r\nBcc: b@a.example": false,
	} {
		if err := CheckEmail(address); (err == nil) != want {
			t.Errorf("%q: got %v", address, err)
		}
	}
}

func TestEmail(t *testing.T) {
	box := must(mailbox.ListenSMTP(t.Context()))
	s := Client{SMTP: must(ParseSMTP(box.URL()))}
	marked := titled("<b>Şok</b>\r\nBcc: b@a.example", "javascript:void(0)")
	marked.ID = "e2"
	encoded := Event{ID: "e3", Type: TypeTest, Message: "=?utf-8?q?a=0Ab?="}
	for _, events := range [][]Event{{marked, mention}, {mention, marked}, {encoded}} {
		if err := s.Email(t.Context(), "a@a.example", events, istanbul); err != nil {
			t.Fatal(err)
		}
	}
	letters := box.Letters()
	first := letters[0]
	if first.Subject != "[İhale] <b>Şok</b> Bcc: b@a.example (+1)" || !slices.Equal(first.To, []string{"a@a.example"}) || first.Header.Get("Bcc") != "" {
		t.Errorf("got %q to %v", first.Subject, first.To)
	}
	if !strings.Contains(first.HTML, "&lt;b&gt;Şok") || !strings.Contains(first.HTML, `href="https://kiyi.example/1"`) || strings.Count(first.HTML, "href") != 1 {
		t.Errorf("got HTML %s", first.HTML)
	}
	if !strings.Contains(first.Text, "Köprü ihalesi\nİhale · kiyi.example · 2026-03-01 12:30 · 3 outlets · ihalesi\nhttps://kiyi.example/1\n") {
		t.Errorf("got text %s", first.Text)
	}
	id := func(i int) string { return letters[i].Header.Get("Message-ID") }
	if _, err := netmail.ParseAddress(id(0)); err != nil || id(0) != id(1) || id(0) == id(2) {
		t.Errorf("got Message-IDs %s, %s and %s", id(0), id(1), id(2))
	}
	if got := letters[2].Subject; got != "[Medya] = ?utf-8?q?a=0Ab?=" {
		t.Errorf("an encoded word in the subject arrived as %q", got)
	}
}

// provider is a mail server that wants the password "parola" and knows only a@a.example.
type provider struct {
	conn      *smtp.Conn
	encrypted *atomic.Bool
}

var errRefused = &smtp.SMTPError{Code: 550, EnhancedCode: smtp.EnhancedCode{5, 1, 1}, Message: "gizli"}

func (provider) Reset()                               {}
func (provider) Logout() error                        { return nil }
func (provider) Mail(string, *smtp.MailOptions) error { return nil }
func (provider) Data(io.Reader) error                 { return nil }
func (provider) AuthMechanisms() []string             { return []string{sasl.Plain} }

func (provider) Rcpt(to string, _ *smtp.RcptOptions) error {
	if to != "a@a.example" {
		return errRefused
	}
	return nil
}

func (p provider) Auth(string) (sasl.Server, error) {
	_, secure := p.conn.TLSConnectionState()
	p.encrypted.Store(secure)
	return sasl.NewPlainServer(func(_, _, password string) error {
		if password != "parola" {
			return smtp.ErrAuthFailed
		}
		return nil
	}), nil
}

func TestMailServers(t *testing.T) {
	certified := httptest.NewTLSServer(nil)
	certified.Close()
	secure, roots := &tls.Config{Certificates: certified.TLS.Certificates}, x509.NewCertPool()
	roots.AddCert(certified.Certificate())

	tests := map[string]struct {
		url, to, wantErr                     string
		offersSTARTTLS, untrusted, encrypted bool
	}{
		"STARTTLS is used when offered": {url: "smtp://u:parola@", to: "a", offersSTARTTLS: true, encrypted: true},
		"smtps is TLS from the start":   {url: "smtps://u:parola@", to: "a", encrypted: true},
		"loopback needs no TLS":         {url: "smtp://u:parola@", to: "a"},
		"an unknown certificate":        {url: "smtp://u:parola@", to: "a", offersSTARTTLS: true, untrusted: true, wantErr: "certificate"},
		"a wrong password":              {url: "smtp://u:gizli@", to: "a", wantErr: "password in --smtp-url were refused with 535"},
		"an unknown recipient":          {url: "smtp://u:parola@", to: "b", wantErr: "a recipient was refused with 550 5.1.1"},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			var encrypted atomic.Bool
			server := smtp.NewServer(smtp.BackendFunc(func(c *smtp.Conn) (smtp.Session, error) { return provider{c, &encrypted}, nil }))
			server.AllowInsecureAuth, server.ErrorLog = true, log.New(io.Discard, "", 0)
			listener := must(net.Listen("tcp", "127.0.0.1:0"))
			if tt.offersSTARTTLS {
				server.TLSConfig = secure
			} else if strings.HasPrefix(tt.url, "smtps") {
				listener = tls.NewListener(listener, secure)
			}
			go func() { _ = server.Serve(listener) }()
			t.Cleanup(func() { _ = server.Close() })

			s := Client{SMTP: must(ParseSMTP(tt.url + listener.Addr().String()))}
			if !tt.untrusted {
				s.SMTP.roots = roots
			}
			var got string
			if err := s.Mail(t.Context(), []string{tt.to + "@a.example"}, "id", "gizli", "gizli", "gizli"); err != nil {
				got = err.Error()
			}
			if (got == "") != (tt.wantErr == "") || !strings.Contains(got, tt.wantErr) || strings.Contains(got, "gizli") || encrypted.Load() != tt.encrypted {
				t.Errorf("got %q, encrypted %v; want %q, %v", got, encrypted.Load(), tt.wantErr, tt.encrypted)
			}
		})
	}
}

func TestASilentMailServerIsLeftWhenTheContextEnds(t *testing.T) {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	t.Cleanup(func() { _ = listener.Close() })
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	start := time.Now()
	err := Client{SMTP: must(ParseSMTP("smtp://" + listener.Addr().String()))}.Email(ctx, "a@a.example", []Event{mention}, istanbul)
	if err == nil || !strings.Contains(err.Error(), "no answer came in time") || time.Since(start) > Timeout/2 {
		t.Errorf("got %v after %v", err, time.Since(start))
	}
}
