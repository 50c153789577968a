package words

import (
	"compress/gzip"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"net"
	"net/http"
	"syscall"
)

// Worded is an error that can be said in any language.
type Worded interface {
	error
	Message() Message
}

type textError struct {
	text Text
	args []any
}

// Errorf makes an error that people may be shown. It wraps every error among its arguments, for which the verb is %s.
func Errorf(text Text, args ...any) error { return &textError{text, args} }

func (e *textError) Error() string    { return inPlainEnglish(e.text, e.args...) }
func (e *textError) Message() Message { return New(e.text, e.args...) }

func (e *textError) Unwrap() (causes []error) {
	for _, arg := range e.args {
		if cause, isError := arg.(error); isError {
			causes = append(causes, cause)
		}
	}
	return causes
}

// AsError makes an error of a message.
func AsError(m Message) error { return Errorf("%s", m) }

// Of gives an error's message, with Error() as its English. An error of a library that is not known here stays in English.
func Of(err error) Message {
	if err == nil {
		return Message{}
	}
	return translatable(err).WithEnglish(err.Error())
}

// translatable passes over the wrappers that have no message, and is empty if it finds none that has.
func translatable(err error) Message {
	switch err := err.(type) { //nolint:errorlint // each link of the chain is looked at in turn
	case nil:
		return Message{}
	case Worded:
		return err.Message()
	case interface{ Unwrap() []error }:
		var parts []Message
		for _, part := range err.Unwrap() {
			parts = append(parts, Of(part))
		}
		return Join("%s; %s", parts...)
	}
	if known := ofLibrary(err); !known.IsZero() {
		return known
	}
	return translatable(errors.Unwrap(err))
}

var libraryErrors = []struct {
	err  error
	text Text
}{
	{syscall.ECONNREFUSED, "connection refused"},
	{syscall.ECONNRESET, "connection reset by peer"},
	{syscall.EPIPE, "connection reset by peer"},
	{syscall.EHOSTUNREACH, "no route to host"},
	{syscall.ENETUNREACH, "network is unreachable"},
	{syscall.ENOSPC, "no space left on device"},
	{syscall.EMFILE, "too many open files"},
	{syscall.EACCES, "permission denied"},
	{io.ErrUnexpectedEOF, "unexpected EOF"},
	{io.EOF, "unexpected EOF"},
	{gzip.ErrHeader, "the gzip file is damaged"},
	{gzip.ErrChecksum, "the gzip file is damaged"},
	{context.Canceled, "it was cancelled"},
	{http.ErrSchemeMismatch, "the server does not speak TLS on that port"},
}

// ofLibrary words the errors of Go's own that polls and deliveries meet most.
func ofLibrary(err error) Message {
	switch err := err.(type) { //nolint:errorlint // as in translatable
	case *net.OpError:
		if err.Addr != nil && err.Op == "dial" {
			return New("%s could not be reached: %s", err.Addr, err.Err)
		} else if err.Addr != nil {
			return New("the connection to %s failed: %s", err.Addr, err.Err)
		}
		return Message{}
	case *net.DNSError:
		return New("the name %s could not be looked up", err.Name)
	case *tls.CertificateVerificationError:
		return New("the certificate could not be verified: %s", err.Err)
	case tls.RecordHeaderError:
		return New("the server does not speak TLS on that port")
	case x509.UnknownAuthorityError:
		return New("it is signed by an unknown authority")
	case x509.HostnameError:
		return New("it is not valid for %s", err.Host)
	case x509.CertificateInvalidError:
		if err.Reason == x509.Expired {
			return New("it is valid only from %s to %s", err.Cert.NotBefore, err.Cert.NotAfter)
		}
		return New("it is not valid")
	case net.Error:
		if err.Timeout() {
			return New("no answer came in time")
		}
	}
	for _, known := range libraryErrors {
		if err == known.err { //nolint:errorlint // as in translatable
			return New(known.text)
		}
	}
	return Message{}
}
