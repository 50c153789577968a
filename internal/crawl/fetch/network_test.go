package fetch

import (
	"compress/gzip"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strconv"
	"sync/atomic"
	"testing"
)

func TestIsPrivate(t *testing.T) {
	for want, ips := range map[bool][]string{
		true: {
			"127.0.0.1", "127.8.9.10", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.169.254", "168.63.129.16", "100.100.100.200",
			"192.0.0.192", "224.0.0.1", "255.255.255.255", "::", "::1", "fe80::1%eth0", "fd00:ec2::254", "::ffff:10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::",
		},
		false: {"203.0.113.7", "172.32.0.1", "100.128.0.1", "2001:db8::1", "::ffff:203.0.113.7"},
	} {
		for _, ip := range ips {
			if got := isPrivate(netip.MustParseAddr(ip)); got != want {
				t.Errorf("%s: got %v, want %v", ip, got, want)
			}
		}
	}
}

func TestLoopbackIsRefusedUnlessAllowed(t *testing.T) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	defer server.Close()
	port := netip.MustParseAddrPort(server.Listener.Addr().String()).Port()
	for _, host := range []string{"127.0.0.1", "gazete.localhost"} {
		asking, guarded := request(fmt.Sprintf("%s:%d/rss", host, port)), New(Config{}, nil)
		_, getErr := guarded.Get(t.Context(), asking)
		answer, plainErr := GuardedClient(false).Get(asking.URL.String())
		if plainErr == nil {
			answer.Body.Close()
		}
		for via, err := range map[string]error{"Get": getErr, "Post": guarded.Post(t.Context(), asking.URL, nil, ShortWait), "GuardedClient": plainErr} {
			if !errors.Is(err, ErrPrivate) {
				t.Errorf("%s of %s: got %v, want ErrPrivate", via, host, err)
			}
		}
	}
	if n := requests.Load(); n != 0 {
		t.Errorf("%d requests got through", n)
	}
	mustGet(t, New(Config{AllowPrivate: true}, nil), request(server.Listener.Addr().String()+"/rss"))
}

func TestTheBodyLimitCountsDecompressedBytes(t *testing.T) {
	routes := http.NewServeMux()
	routes.HandleFunc("/{form}/{size}", func(w http.ResponseWriter, r *http.Request) {
		size, _ := strconv.Atoi(r.PathValue("size"))
		switch r.PathValue("form") {
		case "declared":
			w.Header().Set("Content-Length", r.PathValue("size"))
			fallthrough
		case "chunked":
			_, _ = w.Write(make([]byte, size))
		case "gzip-encoding":
			w.Header().Set("Content-Encoding", "gzip")
			fallthrough
		case "gzip-file":
			zipped := gzip.NewWriter(w)
			defer zipped.Close()
			_, _ = zipped.Write(make([]byte, size))
		}
	})
	server := httptest.NewServer(routes)
	defer server.Close()
	c := New(Config{AllowPrivate: true}, nil)
	for _, form := range []string{"declared", "chunked", "gzip-encoding", "gzip-file"} {
		sized := func(size int) string { return fmt.Sprintf("%s/%s/%d", server.Listener.Addr(), form, size) }
		if got := len(mustGet(t, c, request(sized(8<<20))).Body); got != 8<<20 {
			t.Errorf("%s: got %d bytes, want 8 MB", form, got)
		}
		_ = refused[*Failure](t, c, sized(8<<20+1), "8 MB")
	}
}
