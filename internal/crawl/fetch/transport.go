package fetch

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"syscall"
	"time"

	"medya/internal/words"
)

// feedCiphers adds to Go's own the RSA key exchange that old servers need and browsers still offer. Go ranks it last.
var feedCiphers = func() []uint16 {
	ids := []uint16{
		tls.TLS_RSA_WITH_AES_128_GCM_SHA256, tls.TLS_RSA_WITH_AES_256_GCM_SHA384, tls.TLS_RSA_WITH_AES_128_CBC_SHA, tls.TLS_RSA_WITH_AES_256_CBC_SHA,
	}
	for _, suite := range tls.CipherSuites() {
		ids = append(ids, suite.ID)
	}
	return ids
}()

// resolvedKey carries the addresses whose turn a request took, so that it dials no others.
type resolvedKey struct{}

// transport gives each request a connection of its own, directly or through the proxy, and keeps it off private networks.
type transport struct {
	allowPrivate bool
	from         netip.Addr
	proxies      proxies
	// trust is nil where servers get no allowances: no fetched intermediates, and no RSA key exchange.
	trust *trust
}

// GuardedClient refuses private addresses, obeys the proxy variables, follows no redirect and keeps no cookie.
func GuardedClient(allowPrivate bool) *http.Client {
	return transport{allowPrivate: allowPrivate, proxies: proxiesFromEnvironment()}.client()
}

func (t transport) client() *http.Client {
	return &http.Client{Transport: t, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
}

func (t transport) RoundTrip(request *http.Request) (*http.Response, error) {
	proxy, err := t.proxies.choose(request.URL)
	if err != nil {
		return nil, err
	}
	ips, resolved := request.Context().Value(resolvedKey{}).([]netip.Addr)
	if !resolved {
		ips, err = t.proxies.resolve(request.Context(), request.URL)
		if err != nil {
			return nil, err
		}
	}
	// Polls are minutes apart, and a reused connection lets Go repeat a request unasked.
	once := &http.Transport{DisableKeepAlives: true, ForceAttemptHTTP2: true, MaxResponseHeaderBytes: 256 << 10}
	defer once.CloseIdleConnections() // also ends a handshake that the request gave up on
	if t.trust != nil {
		once.TLSClientConfig = &tls.Config{RootCAs: t.trust.anchors()}
		if request.Method == http.MethodGet { // a POST holds a hub's secret, which needs forward secrecy
			once.TLSClientConfig.CipherSuites = feedCiphers
		}
	}
	if proxy != nil {
		if !t.allowPrivate && mayBePrivate(request.URL.Hostname(), ips) {
			return nil, words.Errorf("%s: %s", request.URL.Hostname(), ErrPrivate)
		}
		return throughProxy(once, proxy, request)
	}
	once.DialContext = func(ctx context.Context, network, target string) (net.Conn, error) {
		return t.dial(ctx, network, target, ips)
	}
	return once.RoundTrip(request)
}

const dialTimeout = 10 * time.Second

func (t transport) dial(ctx context.Context, network, target string, ips []netip.Addr) (net.Conn, error) {
	_, port, err := net.SplitHostPort(target)
	if err != nil {
		return nil, err
	}
	plain := net.Dialer{Timeout: dialTimeout}
	if t.from.IsValid() {
		plain.LocalAddr = &net.TCPAddr{IP: t.from.AsSlice()}
	}
	var first error
	for _, ip := range ips {
		if isPrivate(ip) && !t.allowPrivate {
			first = cmp.Or(first, words.Errorf("%s: %s", ip, ErrPrivate))
			continue
		}
		conn, err := plain.DialContext(ctx, network, net.JoinHostPort(ip.String(), port))
		if err == nil {
			return conn, nil
		}
		first = cmp.Or(first, err)
	}
	return nil, first
}

// isDropped recognises a connection that the other end closed or reset.
func isDropped(err error) bool {
	causes := []error{io.EOF, io.ErrUnexpectedEOF, syscall.ECONNRESET, syscall.ECONNABORTED, syscall.EPIPE}
	// net/http does not export these.
	texts := []string{"stream error:", "GOAWAY", "server closed idle connection", "client conn is closed", "client conn could not be established"}
	return slices.ContainsFunc(causes, func(cause error) bool { return errors.Is(err, cause) }) ||
		slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(err.Error(), text) })
}
