// Package mailbox is an SMTP server on loopback that keeps what it receives, for tests.
package mailbox

import (
	"context"
	"encoding/base64"
	"errors"
	"io"
	"log"
	"mime"
	"mime/multipart"
	"net"
	"net/mail"
	"slices"
	"strings"
	"sync"

	"github.com/emersion/go-smtp"
)

// Letter is a received message, decoded, with "\n" ending its lines.
type Letter struct {
	// To holds the envelope's recipients.
	To                  []string
	Subject, Text, HTML string
	Header              mail.Header
	Files               []File
}

// File is attached to a letter, or with an ID embedded in it.
type File struct {
	Name, ID string
	Content  []byte
}

// Mailbox accepts mail for any address that it is not told to refuse.
type Mailbox struct {
	address  string
	mu       sync.Mutex
	letters  []Letter
	refusals map[string]int
	refused  int
	// overQuota refuses every message.
	overQuota bool
}

// ListenSMTP serves on a free port until ctx ends.
func ListenSMTP(ctx context.Context) (*Mailbox, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	box := &Mailbox{address: listener.Addr().String(), refusals: map[string]int{}}
	server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return &session{box: box}, nil }))
	server.Domain, server.ErrorLog = "localhost", log.New(io.Discard, "", 0)
	go func() { _ = server.Serve(listener) }()
	context.AfterFunc(ctx, func() { _, _ = server.Close(), listener.Close() })
	return box, nil
}

// URL is the value for --smtp-url.
func (m *Mailbox) URL() string { return "smtp://" + m.address }

// Letters returns what has arrived, oldest first.
func (m *Mailbox) Letters() []Letter {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.letters)
}

// To returns what has arrived for one address.
func (m *Mailbox) To(address string) []Letter {
	return slices.DeleteFunc(m.Letters(), func(l Letter) bool { return !slices.Contains(l.To, address) })
}

// Refuse answers an address with a code, or with 0 accepts it again.
func (m *Mailbox) Refuse(address string, code int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.refusals[address] = code
}

// RefuseMessages answers as a server does whose sender has used up a daily limit, or ends that.
func (m *Mailbox) RefuseMessages(refuse bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.overQuota = refuse
}

// Refused counts the refusals so far.
func (m *Mailbox) Refused() int {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.refused
}

type session struct {
	box *Mailbox
	to  []string
}

func (s *session) Reset()                               { s.to = nil }
func (s *session) Logout() error                        { return nil }
func (s *session) Mail(string, *smtp.MailOptions) error { return nil }

func (s *session) Rcpt(to string, _ *smtp.RcptOptions) error {
	s.box.mu.Lock()
	defer s.box.mu.Unlock()
	if code := s.box.refusals[to]; code != 0 {
		s.box.refused++
		return &smtp.SMTPError{Code: code, EnhancedCode: smtp.EnhancedCode{code / 100, 1, 1}, Message: "refused"}
	}
	s.to = append(s.to, to)
	return nil
}

func (s *session) Data(r io.Reader) error {
	letter, err := decode(r)
	if err != nil {
		return err
	}
	letter.To = s.to
	s.box.mu.Lock()
	defer s.box.mu.Unlock()
	if s.box.overQuota {
		s.box.refused++
		return &smtp.SMTPError{Code: 550, EnhancedCode: smtp.EnhancedCode{5, 4, 5}, Message: "over the limit"}
	}
	s.box.letters = append(s.box.letters, letter)
	return nil
}

func decode(r io.Reader) (Letter, error) {
	message, err := mail.ReadMessage(r)
	if err != nil {
		return Letter{}, err
	}
	letter := Letter{Header: message.Header}
	letter.Subject, err = new(mime.WordDecoder).DecodeHeader(message.Header.Get("Subject"))
	if err != nil {
		return Letter{}, err
	}
	return letter, letter.readParts(message.Header.Get("Content-Type"), message.Body)
}

func (l *Letter) readParts(contentType string, body io.Reader) error {
	_, parameters, err := mime.ParseMediaType(contentType)
	if err != nil {
		return err
	}
	for parts := multipart.NewReader(body, parameters["boundary"]); ; {
		part, err := parts.NextPart() // which undoes quoted-printable
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if err := l.readPart(part); err != nil {
			return err
		}
	}
}

func (l *Letter) readPart(part *multipart.Part) error {
	contentType := part.Header.Get("Content-Type")
	if strings.HasPrefix(contentType, "multipart/") {
		return l.readParts(contentType, part)
	} else if name := part.FileName(); name != "" {
		content, err := io.ReadAll(base64.NewDecoder(base64.StdEncoding, part))
		l.Files = append(l.Files, File{name, part.Header.Get("Content-Id"), content})
		return err
	}
	content, err := io.ReadAll(part)
	body := strings.ReplaceAll(string(content), "\r\n", "\n")
	if strings.HasPrefix(contentType, "text/html") {
		l.HTML = body
	} else {
		l.Text = body
	}
	return err
}
