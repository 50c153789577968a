package channel

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"medya/internal/crawl/fetch"
	"medya/internal/words"
)

// post takes the statuses by which the receiver says that it is gone for good.
func (s Client) post(ctx context.Context, target string, header http.Header, body []byte, gone ...int) error {
	return s.exchange(ctx, target, header, body, func(io.Reader) {}, gone...)
}

// exchange also lets the answer be read, whatever its status.
func (s Client) exchange(ctx context.Context, target string, header http.Header, body []byte, read func(io.Reader), gone ...int) error {
	const longestAnswer = 4 << 20
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	var connected atomic.Bool
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { connected.Store(true) }})
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, target, bytes.NewReader(body))
	if err != nil || webLink(target) == "" || request.URL.Host == "" {
		return words.Errorf("the receiver's address is not an http or https URL")
	}
	request.Header = header
	header.Set("Content-Type", "application/json")
	header.Set("User-Agent", s.UserAgent)

	client := *cmp.Or(s.HTTP, http.DefaultClient)
	// A redirected POST becomes a GET, whose 200 would pass for a delivery.
	client.CheckRedirect = refuseRedirects
	response, err := client.Do(request)
	if err != nil {
		return words.Errorf("%s: %s", request.URL.Host, httpFailure(ctx, err, connected.Load()))
	}
	read(io.LimitReader(response.Body, longestAnswer))
	_ = response.Body.Close()
	if code := response.StatusCode; code/100 != 2 {
		answer := fetch.StatusInWords(code).WithEnglish(oneLine(strconv.Itoa(code) + " " + http.StatusText(code)))
		return Refusal{
			error:     words.Errorf("%s answered %s", request.URL.Host, answer),
			Permanent: slices.Contains(gone, code), RetryAfter: fetch.RetryAfter(response.Header.Get("Retry-After"), time.Now()),
		}
	}
	return nil
}

func httpFailure(ctx context.Context, err error, connected bool) error {
	if failure := networkFailure(ctx, err); failure != nil {
		return failure
	}
	// Before there is a connection, the cause can name no more than the host.
	if withURL, ok := errors.AsType[*url.Error](err); ok && !connected {
		return withURL.Err
	}
	return words.Errorf("the answer is not valid HTTP")
}

// networkFailure describes an error in words of our own, as the libraries' may quote the address
// or the receiver. It returns nil for an error that is not the network's.
func networkFailure(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		err = ctx.Err()
	}
	if errors.Is(err, context.Canceled) {
		return context.Canceled
	}
	if errors.Is(err, fetch.ErrPrivate) {
		return fetch.ErrPrivate
	}
	if proxy, ok := errors.AsType[*fetch.ProxyError](err); ok {
		return proxy
	}
	if netErr, ok := errors.AsType[net.Error](err); ok && netErr.Timeout() {
		return words.Errorf("no answer came in time")
	}
	if certificate, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return certificate
	}
	if _, ok := errors.AsType[tls.RecordHeaderError](err); ok || errors.Is(err, http.ErrSchemeMismatch) {
		return words.Errorf("the server does not speak TLS on that port")
	}
	if operation, ok := errors.AsType[*net.OpError](err); ok {
		return operation.Err
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return words.Errorf("the connection was closed without an answer")
	}
	return nil
}

func refuseRedirects(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
