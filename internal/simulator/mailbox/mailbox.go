// Package mailbox is an SMTP server on loopback that keeps what it receives, for tests.
package mailbox

import (
	"context"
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
}

// Mailbox accepts mail for any address.
type Mailbox struct {
	address string
	mu      sync.Mutex
	letters []Letter
}

// ListenSMTP serves on a free port until ctx ends.
func ListenSMTP(ctx context.Context) (*Mailbox, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	box := &Mailbox{address: listener.Addr().String()}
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

type session struct {
	box *Mailbox
	to  []string
}

func (s *session) Reset()                               { s.to = nil }
func (s *session) Logout() error                        { return nil }
func (s *session) Mail(string, *smtp.MailOptions) error { return nil }

func (s *session) Rcpt(to string, _ *smtp.RcptOptions) error {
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
	_, parameters, err := mime.ParseMediaType(message.Header.Get("Content-Type"))
	if err != nil {
		return Letter{}, err
	}
	for parts := multipart.NewReader(message.Body, parameters["boundary"]); ; {
		part, err := parts.NextPart() // which undoes quoted-printable
		if errors.Is(err, io.EOF) {
			return letter, nil
		} else if err != nil {
			return Letter{}, err
		}
		content, err := io.ReadAll(part)
		if err != nil {
			return Letter{}, err
		}
		body := strings.ReplaceAll(string(content), "\r\n", "\n")
		if strings.HasPrefix(part.Header.Get("Content-Type"), "text/html") {
			letter.HTML = body
		} else {
			letter.Text = body
		}
	}
}
