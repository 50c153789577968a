package fetch

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/http/httpproxy"

	"medya/internal/model/address"
	"medya/internal/words"
)

// ProxyError says that our own proxy cannot be used. It never holds the proxy's user name or password.
type ProxyError struct{ Cause words.Message }

func (e *ProxyError) Error() string { return e.Message().String() }

// Message implements words.Worded.
func (e *ProxyError) Message() words.Message { return e.Cause }

// proxies is what HTTPS_PROXY, HTTP_PROXY and NO_PROXY say.
type proxies struct {
	// choose returns nil for an address that is requested directly.
	choose func(*url.URL) (*url.URL, error)
}

// CheckProxy names a proxy variable whose value cannot be used.
func CheckProxy() error {
	config := httpproxy.FromEnvironment()
	if err := checkProxy("HTTPS_PROXY", config.HTTPSProxy); err != nil {
		return err
	}
	return checkProxy("HTTP_PROXY", config.HTTPProxy)
}

// checkProxy is needed because the library ignores a bad value, or takes a piece of the password for the host.
func checkProxy(variable, value string) error {
	if value == "" {
		return nil
	}
	if !strings.Contains(value, "://") {
		value = "http://" + value
	}
	u, err := url.Parse(value)
	if err != nil || u.Hostname() == "" || strings.Contains(u.Path+u.RawQuery+u.Fragment, "@") ||
		!slices.Contains([]string{"http", "https", "socks5", "socks5h"}, u.Scheme) {
		return &ProxyError{
			words.New("%s is not an address such as http://user:password@proxy.example:3128; percent-encode any punctuation in the password", variable),
		}
	}
	return nil
}

func proxiesFromEnvironment() proxies {
	if err := CheckProxy(); err != nil {
		return proxies{choose: func(*url.URL) (*url.URL, error) { return nil, err }}
	}
	return proxies{choose: httpproxy.FromEnvironment().ProxyFunc()}
}

// carries reports whether an address may not be requested directly.
func (p proxies) carries(u *url.URL) bool {
	proxy, err := p.choose(u)
	return proxy != nil || err != nil
}

// resolve lists no address for a name that is left to the proxy, as on a network whose resolver knows no outside names.
func (p proxies) resolve(ctx context.Context, u *url.URL) ([]netip.Addr, error) {
	ips, err := Resolve(ctx, u.Hostname())
	if err != nil && p.carries(u) {
		return nil, ctx.Err()
	}
	return ips, err
}

// privateDomains hold names that only a private network's resolver knows.
var privateDomains = []string{"internal", "local", "localdomain", "home.arpa", "lan", "corp", "intranet"}

// mayBePrivate judges a host that the proxy will look up for itself. It may pick any of the addresses.
func mayBePrivate(host string, ips []netip.Addr) bool {
	if len(ips) > 0 {
		return slices.ContainsFunc(ips, isPrivate)
	}
	name, err := address.Host(host) // refuses a bare name, and a number that the proxy may read as an IP address
	return err != nil || slices.ContainsFunc(privateDomains, func(domain string) bool { return address.Within(name, domain) })
}

// throughProxy tells the proxy's own faults from the site's. The operator chose the proxy, so it may be on a private address.
func throughProxy(once *http.Transport, proxy *url.URL, request *http.Request) (*http.Response, error) {
	wrongPassword := &ProxyError{words.New("the proxy %s wants another user name or password", proxy.Host)}
	once.Proxy, once.DialContext = http.ProxyURL(proxy), (&net.Dialer{Timeout: dialTimeout}).DialContext
	once.OnProxyConnectResponse = func(_ context.Context, _ *url.URL, _ *http.Request, answer *http.Response) error {
		switch answer.StatusCode {
		case http.StatusOK:
			return nil
		case http.StatusProxyAuthRequired:
			return wrongPassword
		}
		return words.Errorf("the proxy did not connect to the site: it answered %s", StatusInWords(answer.StatusCode))
	}
	answer, err := once.RoundTrip(request)
	operation, _ := errors.AsType[*net.OpError](err)
	switch {
	case operation != nil && operation.Op == "proxyconnect" && isDropped(err):
		return nil, &ProxyError{words.New("the proxy %s closed the connection", proxy.Host)}
	case operation != nil && operation.Op == "proxyconnect":
		return nil, &ProxyError{words.New("the proxy %s cannot be reached: %s", proxy.Host, operation.Err)}
	case operation != nil && operation.Op == "socks connect" && strings.Contains(operation.Err.Error(), "authentication"):
		return nil, wrongPassword
	case err == nil && request.URL.Scheme == "http" && answer.StatusCode == http.StatusProxyAuthRequired:
		answer.Body.Close()
		return nil, wrongPassword
	}
	return answer, err
}

// mayHaveAnswered reports whether a status may be the proxy's word that it reached nobody. Inside TLS it is the site's.
func (p proxies) mayHaveAnswered(u *url.URL, status int) bool {
	gateway := status == http.StatusBadGateway || status == http.StatusServiceUnavailable || status == http.StatusGatewayTimeout
	return gateway && u.Scheme == "http" && p.carries(u)
}
