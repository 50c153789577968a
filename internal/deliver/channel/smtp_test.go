package channel

import (
	"context"
	"crypto/tls"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	netmail "net/mail"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
	"github.com/wneessen/go-mail"

	"medya/internal/settings"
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
	for _, rawURL := range []string{"mail.example:25", "http://u:gizli@h", "smtp://u:gizli/x@h",
		"smtp://u:gizli@h:0", "smtp://gizli@h", "smtp://h?from=gizli", "smtp://h?gizli=1",
		"smtp://h?tls=gizli", "smtp://h?ca=gizli", "smtp://u:gizli@h?client_id=c", "smtp://u:gizli@h?client_id=c&token_url=http://h/gizli"} {
		if _, err := ParseSMTP(rawURL); err == nil || strings.Contains(err.Error(), "gizli") {
			t.Errorf("%s: got %v", rawURL, err)
		}
	}
}

func TestMailWithoutAServerNamesTheFlag(t *testing.T) {
	s := Client{SMTP: must(ParseSMTP(""))}
	if err := s.Email(t.Context(), Envelope{To: "a@a.example"}, []Notification{mention}, inEnglish); s.SMTP.Configured() ||
		err == nil || !strings.Contains(err.Error(), "--smtp-url") {
		t.Errorf("got %v", err)
	}
}

func TestCheckEmail(t *testing.T) {
	for address, want := range map[string]bool{
		"basin+tr@a.example": true, "": false, "basin": false, strings.Repeat("a", 250) + "@a.example": false, "Basın <a@a.example>": false,
		"a@a.example,b@a.example": false, "a@a.example\r\nBcc: b@a.example": false,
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
	encoded := Notification{ID: "e3", Type: TypeTest, Message: "=?utf-8?q?a=0Ab?="}
	for _, notifications := range [][]Notification{{marked, mention}, {mention, marked}, {encoded}} {
		if err := s.Email(t.Context(), Envelope{To: "a@a.example"}, notifications, inEnglish); err != nil {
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

func TestALetterCarriesFilesAndAWayToUnsubscribe(t *testing.T) {
	box := must(mailbox.ListenSMTP(t.Context()))
	letter := Letter{
		Text: "metin", HTML: "<p>metin", Pictures: []File{{"logo.png", "image/png", []byte{0x89, 0}}},
		Attachments: []File{{"rapor.html", "text/html", []byte("<p>rapor")}},
	}
	for i, tt := range []struct{ address, oneClick string }{
		{"https://medya.example/unsubscribe/" + strings.Repeat("x", 80), "List-Unsubscribe=One-Click"},
		{"http://medya.example/unsubscribe/x", ""}, {"http://127.0.0.1/unsubscribe/x", ""},
	} {
		envelope := Envelope{To: "a@a.example", Agency: settings.Letterhead{Name: "Örnek \"İletişim\"\r\nBcc: b@a.example"}, Unsubscribe: tt.address}
		if err := (Client{SMTP: must(ParseSMTP(box.URL()))}).Mail(t.Context(), envelope, letter); err != nil {
			t.Fatal(err)
		}
		got := box.Letters()[i]
		if got.Header.Get("List-Unsubscribe") != "<"+tt.address+">" || got.Header.Get("List-Unsubscribe-Post") != tt.oneClick ||
			must(got.Header.AddressList("From"))[0].Name != `Örnek "İletişim" Bcc: b@a.example` {
			t.Errorf("got the header %v", got.Header)
		}
		want := []mailbox.File{{Name: "logo.png", ID: "<logo.png>", Content: []byte{0x89, 0}}, {Name: "rapor.html", Content: []byte("<p>rapor")}}
		if !reflect.DeepEqual(got.Files, want) || got.HTML != letter.HTML {
			t.Errorf("got %q with %q", got.HTML, got.Files)
		}
	}
}

func TestOnlyARefusalOfTheRecipientForGoodIsPermanent(t *testing.T) {
	box := must(mailbox.ListenSMTP(t.Context()))
	for code, want := range map[int]bool{550: true, 553: true, 450: false, 452: false, 530: false} {
		box.Refuse("a@a.example", code)
		err := Client{SMTP: must(ParseSMTP(box.URL()))}.Email(t.Context(), Envelope{To: "a@a.example"}, []Notification{mention}, inEnglish)
		if refusal, _ := errors.AsType[Refusal](err); err == nil || refusal.Permanent != want {
			t.Errorf("%d: got %v, permanent: %v", code, err, refusal.Permanent)
		}
	}
}

func TestAnAnswerToRCPTMayBeAboutTheSender(t *testing.T) {
	for answer, isDead := range map[string]bool{
		"550 5.1.1 The account does not exist": true, `550 "5.1.10 RecipientNotFound"`: true, "550 No such user here": true, "550 5.0.0 User unknown": true,
		"553 5.7.1 <a@a.example>: Sender address rejected": false, "554 5.7.1 Relay access denied": false, "550 relay not permitted": false,
		"550 5.1.1 <a@a.example>: Sender address rejected: User unknown": false, "552 5.2.2 Mailbox full": false, "550 5.4.5 Daily limit": false,
	} {
		if isOfDeadMailbox(answer) != isDead {
			t.Errorf("%s: want %v", answer, isDead)
		}
	}
}

func TestTheGreetingHasAFullNameOrAnAddress(t *testing.T) {
	for machine, want := range map[string]string{
		"medya.ajans.example": "medya.ajans.example", "medya": "[192.0.2.1]", "dizustu.local": "[192.0.2.1]", "": "[192.0.2.1]",
	} {
		if got := greetingName(machine, net.ParseIP("192.0.2.1")); got != want {
			t.Errorf("%q: got %s, want %s", machine, got, want)
		}
	}
}

func TestATurkishDomainIsSentInItsASCIIForm(t *testing.T) {
	box := must(mailbox.ListenSMTP(t.Context()))
	err := Client{SMTP: must(ParseSMTP(box.URL()))}.Mail(t.Context(), Envelope{To: "basin@çiçek.example"}, Letter{})
	if err != nil || len(box.To("basin@xn--iek-1lab.example")) != 1 {
		t.Errorf("got %v and %v", err, box.Letters())
	}
}

// slowProvider takes longer over a message than a post may take.
type slowProvider struct{ provider }

func (slowProvider) Data(io.Reader) error {
	time.Sleep(Timeout + time.Second)
	return nil
}

func TestAServerMayTakeItsTimeOverAMessage(t *testing.T) {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return slowProvider{}, nil }))
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() { _ = server.Close() })
	if err := (Client{SMTP: must(ParseSMTP("smtp://" + listener.Addr().String()))}).Mail(t.Context(), Envelope{To: "a@a.example"}, Letter{}); err != nil {
		t.Error(err)
	}
}

// provider is a mail server that wants the password "parola" or a token that ends in 2, and knows only a@a.example.
type provider struct {
	conn      *smtp.Conn
	encrypted *atomic.Bool
}

var errRefused = &smtp.SMTPError{Code: 550, EnhancedCode: smtp.EnhancedCode{5, 1, 1}, Message: "gizli"}

func (provider) Reset()                               {}
func (provider) Logout() error                        { return nil }
func (provider) Mail(string, *smtp.MailOptions) error { return nil }
func (provider) Data(io.Reader) error                 { return nil }
func (provider) AuthMechanisms() []string             { return []string{sasl.Plain, "XOAUTH2"} }

func (provider) Rcpt(to string, _ *smtp.RcptOptions) error {
	if to != "a@a.example" {
		return errRefused
	}
	return nil
}

type bearer struct{}

func (bearer) Next(response []byte) (challenge []byte, done bool, err error) {
	if string(response) != "user=u@a.example\x01auth=Bearer gizli2\x01\x01" {
		err = smtp.ErrAuthFailed
	}
	return nil, true, err
}

func serveProvider(t *testing.T, listener net.Listener, startTLS *tls.Config) (encrypted *atomic.Bool) {
	encrypted = new(atomic.Bool)
	server := smtp.NewServer(smtp.BackendFunc(func(c *smtp.Conn) (smtp.Session, error) { return provider{c, encrypted}, nil }))
	server.AllowInsecureAuth, server.ErrorLog, server.TLSConfig = true, log.New(io.Discard, "", 0), startTLS
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() { _ = server.Close() })
	return encrypted
}

func TestXOAUTH2(t *testing.T) {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	serveProvider(t, listener, nil)
	for option, grant := range map[string]string{"": "client_credentials " + microsoftScope, "&refresh_token=uzun": "refresh_token uzun"} {
		var issued atomic.Int32
		issuer := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			if r.FormValue("client_id") != "medya" || r.FormValue("client_secret") != "gizli" ||
				r.FormValue("grant_type")+" "+r.FormValue("scope")+r.FormValue("refresh_token") != grant {
				http.Error(w, `{"error": "invalid_client", "error_description": "gizli"}`, http.StatusUnauthorized)
				return
			}
			fmt.Fprintf(w, `{"access_token": "gizli%d", "token_type": "Bearer", "expires_in": 3600}`, issued.Add(1))
		}))
		t.Cleanup(issuer.Close)
		attempts := func(clientID string, n int) (outcomes []string) {
			s := Client{SMTP: must(ParseSMTP(fmt.Sprintf("smtp://u%%40a.example:gizli@%s?token_url=%s&client_id=%s%s", listener.Addr(), issuer.URL, clientID, option)))}
			for range n {
				outcome := fmt.Sprint(s.Mail(t.Context(), Envelope{To: "a@a.example"}, Letter{}))
				outcomes = append(outcomes, strings.TrimPrefix(outcome, "mail server "+listener.Addr().String()+": "))
			}
			return outcomes
		}
		// The first token is refused, and so replaced. The second is kept.
		if got := attempts("medya", 3); !slices.Equal(got, []string{"the XOAUTH2 token was refused with 535", "<nil>", "<nil>"}) || issued.Load() != 2 {
			t.Errorf("%s: got %q with %d tokens", grant, got, issued.Load())
		}
		if got := attempts("unknown", 1)[0]; got != "token_url= in --smtp-url refused the client with 401" {
			t.Errorf("%s: got %q", grant, got)
		}
	}
}

func (p provider) Auth(mechanism string) (sasl.Server, error) {
	_, secure := p.conn.TLSConnectionState()
	p.encrypted.Store(secure)
	if mechanism == "XOAUTH2" {
		return bearer{}, nil
	}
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
	secure, certificate := &tls.Config{Certificates: certified.TLS.Certificates}, filepath.Join(t.TempDir(), "relay.pem")
	if err := os.WriteFile(certificate, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certified.Certificate().Raw}), 0o600); err != nil {
		t.Fatal(err)
	}
	trusted := "?ca=" + certificate

	tests := map[string]struct {
		url, options, to, wantErr string
		offersSTARTTLS, encrypted bool
	}{
		"STARTTLS is used when offered": {url: "smtp://u:parola@", options: trusted, to: "a", offersSTARTTLS: true, encrypted: true},
		"a relay that is not verified":  {url: "smtp://u:parola@", options: "?tls=unverified", to: "a", offersSTARTTLS: true, encrypted: true},
		"smtps is TLS from the start":   {url: "smtps://u:parola@", options: trusted, to: "a", encrypted: true},
		"loopback needs no TLS":         {url: "smtp://u:parola@", to: "a"},
		"an unknown certificate":        {url: "smtp://u:parola@", to: "a", offersSTARTTLS: true, wantErr: "add ca=FILE or tls=unverified"},
		"a wrong password":              {url: "smtp://u:gizli@", to: "a", wantErr: "password in --smtp-url were refused with 535"},
		"an unknown recipient":          {url: "smtp://u:parola@", to: "b", wantErr: "a recipient was refused with 550 5.1.1"},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			var startTLS *tls.Config
			listener := must(net.Listen("tcp", "127.0.0.1:0"))
			if tt.offersSTARTTLS {
				startTLS = secure
			} else if strings.HasPrefix(tt.url, "smtps") {
				listener = tls.NewListener(listener, secure)
			}
			encrypted := serveProvider(t, listener, startTLS)
			s := Client{SMTP: must(ParseSMTP(tt.url + listener.Addr().String() + tt.options))}
			var got string
			if err := s.Mail(t.Context(), Envelope{To: tt.to + "@a.example"}, Letter{Subject: "gizli", HTML: "gizli", Text: "gizli"}); err != nil {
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
	err := Client{SMTP: must(ParseSMTP("smtp://" + listener.Addr().String()))}.Email(ctx, Envelope{To: "a@a.example"}, []Notification{mention}, inEnglish)
	if err == nil || !strings.Contains(err.Error(), "no answer came in time") || time.Since(start) > Timeout/2 {
		t.Errorf("got %v after %v", err, time.Since(start))
	}
}
