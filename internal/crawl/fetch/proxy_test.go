package fetch

import (
	"context"
	"crypto/tls"
	"encoding/base64"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
)

// proxy answers plain requests itself, and leads every tunnel to one local address.
type proxy struct {
	*httptest.Server
	tunnel string

	mu    sync.Mutex
	asked []string
}

const proxyLogin = "okur:gizli"

// behindProxy also replaces the resolver with one that knows two names.
func behindProxy(t *testing.T, login, tunnel string) *proxy {
	p := &proxy{tunnel: tunnel}
	p.Server = httptest.NewServer(p)
	t.Cleanup(p.Close)
	setProxy(t, "http://"+login+"@"+p.Listener.Addr().String())
	real := lookUp
	t.Cleanup(func() { lookUp = real })
	lookUp = func(_ context.Context, _, host string) ([]netip.Addr, error) {
		if ip, ok := map[string]string{"ic.example": "127.0.0.1", "127.0.0.1": "127.0.0.1", "dis.example": "192.0.2.1"}[host]; ok {
			return []netip.Addr{netip.MustParseAddr(ip)}, nil
		}
		return nil, &net.DNSError{IsNotFound: true}
	}
	return p
}

func setProxy(t *testing.T, value string) {
	for name, value := range map[string]string{"HTTP_PROXY": value, "HTTPS_PROXY": value, "NO_PROXY": ""} {
		t.Setenv(name, value)
		t.Setenv(strings.ToLower(name), "")
	}
}

func (p *proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	p.mu.Lock()
	p.asked = append(p.asked, r.RequestURI)
	p.mu.Unlock()
	switch {
	case r.Header.Get("Proxy-Authorization") != "Basic "+base64.StdEncoding.EncodeToString([]byte(proxyLogin)):
		w.WriteHeader(http.StatusProxyAuthRequired)
	case strings.HasPrefix(r.Host, "olu"):
		w.WriteHeader(http.StatusBadGateway)
	case r.Method != http.MethodConnect:
		emptyFeed(w, r)
	default:
		site, err := net.Dial("tcp", p.tunnel)
		if err != nil {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		defer site.Close()
		client, _, _ := http.NewResponseController(w).Hijack()
		defer client.Close()
		_, _ = io.WriteString(client, "HTTP/1.1 200 OK\r\n\r\n")
		go func() { _, _ = io.Copy(site, client) }()
		_, _ = io.Copy(client, site)
	}
}

func (p *proxy) wantAsked(t *testing.T, want ...string) {
	t.Helper()
	p.mu.Lock()
	defer p.mu.Unlock()
	if !slices.Equal(p.asked, want) {
		t.Errorf("the proxy was asked for %q, want %q", p.asked, want)
	}
	p.asked = nil
}

func secure(host string) Request {
	return Request{URL: &url.URL{Scheme: "https", Host: host, Path: "/rss"}, MaxWait: ShortWait}
}

func TestRequestsGoThroughTheProxy(t *testing.T) {
	a := newAuthority(t)
	p := behindProxy(t, proxyLogin, a.site(new(tls.Config), a.issue("leaf", a.issue("middle", a.root))).URL.Host)
	mustGet(t, a.client(), secure("gazete.example"))
	p.wantAsked(t, "gazete.example:443", "gazete.example:443", "gazete.example:443")

	c := New(Config{}, nil)
	mustGet(t, c, request("gazete.example/rss"))
	mustGet(t, c, request("dis.example/rss"))
	p.wantAsked(t, "http://gazete.example/robots.txt", "http://gazete.example/rss", "http://dis.example/robots.txt", "http://dis.example/rss")
	if c.servers.lines["gazete.example"] == nil || c.servers.lines["192.0.2.1"] == nil {
		t.Errorf("turns were taken for %v", c.servers.lines)
	}

	answer, err := GuardedClient(false).Post("http://gazete.example/hook", "", nil)
	a.must(err)
	answer.Body.Close()
	p.wantAsked(t, "http://gazete.example/hook")
}

func TestNoProxyAndPrivateNamesNeverReachTheProxy(t *testing.T) {
	p := behindProxy(t, proxyLogin, "")
	for _, host := range []string{"ic.example", "intranet", "pano.internal", "0x7f.1"} {
		if _, err := New(Config{}, nil).Get(t.Context(), request(host+"/rss")); !errors.Is(err, ErrPrivate) {
			t.Errorf("%s: got %v, want ErrPrivate", host, err)
		}
	}
	t.Setenv("NO_PROXY", "ic.example")
	site := httptest.NewServer(emptyFeed)
	defer site.Close()
	mustGet(t, New(Config{AllowPrivate: true}, nil), request(strings.Replace(site.Listener.Addr().String(), "127.0.0.1", "ic.example", 1)+"/rss"))
	p.wantAsked(t)
}

// asking makes a client that has one other site to ask when a request meets silence.
func asking(t *testing.T, witness string) *Client {
	network := &Network{Recovered: func() {}, Answering: func(context.Context) ([]string, error) { return []string{witness}, nil }}
	t.Cleanup(func() { network.hear("gazete.example") }) // ends the asking
	return New(Config{Network: network}, nil)
}

func TestTheProxysFaultsAreOursAndKeepItsPassword(t *testing.T) {
	wantOutage := func(mentioning string) {
		t.Helper()
		for _, r := range []Request{request("gazete.example/rss"), secure("gazete.example")} {
			for _, c := range []*Client{asking(t, "http://dis.example/"), New(Config{}, nil)} {
				_, err := c.Get(t.Context(), r)
				if !errors.As(err, new(*OutageError)) || !strings.Contains(err.Error(), mentioning) || strings.Contains(err.Error(), "gizli") {
					t.Errorf("%s: got %v, want an outage that mentions %q", r.URL, err, mentioning)
				}
			}
		}
	}
	p := behindProxy(t, "okur:gizlice", "")
	wantOutage("wants another user name or password")
	p.Close()
	wantOutage("cannot be reached")
	for _, value := range []string{"http://okur:gizli#1@127.0.0.1:1", "okur:1/gizli@127.0.0.1:1", "ftp://okur:gizli@127.0.0.1:1"} {
		setProxy(t, value)
		wantOutage("HTTPS_PROXY is not an address")
	}
}

func TestABadGatewayIsThePublishersOnlyWhileOthersAnswer(t *testing.T) {
	behindProxy(t, proxyLogin, "")
	_ = refused[*Failure](t, asking(t, "http://dis.example/"), "olu.example/rss", "HTTP 502")
	_ = refused[*OutageError](t, asking(t, "http://olu2.example/"), "olu.example/rss", "no site answers")
	wantFailure(t, asking(t, "http://dis.example/"), secure("olu.example"), "the proxy did not connect to the site: it answered HTTP 502")
}
