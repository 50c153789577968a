package web

import (
	"net/http"
	"net/netip"
	"testing"
)

func TestOnlyTrustedProxiesAreBelieved(t *testing.T) {
	proxies := []netip.Prefix{netip.MustParsePrefix("10.0.0.0/24")}
	for _, c := range []struct{ name, peer, forwarded, want string }{
		{"a stranger's header", "192.0.2.1:80", "198.51.100.7", "192.0.2.1"},
		{"a proxy's", "10.0.0.1:80", "198.51.100.7", "198.51.100.7"},
		{"two proxies after a forged address", "10.0.0.1:80", "203.0.113.9, 198.51.100.7, 10.0.0.2", "198.51.100.7"},
		{"nonsense", "10.0.0.1:80", "198.51.100.7, unknown", "10.0.0.1"},
		{"IPv6", "[2001:db8::1:2]:80", "", "2001:db8::/64"},
	} {
		r := &http.Request{RemoteAddr: c.peer, Header: http.Header{"X-Forwarded-For": {c.forwarded}}}
		if got := visitorAddress(r, proxies); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestPagesThatOthersCanReachAreNeverOpen(t *testing.T) {
	local := &http.Request{Host: "127.0.0.1:8380"}
	for name, config := range map[string]Config{
		"another listener": {Exposed: true},
		"a public address": {WebURL: "https://medya.example"},
		"a proxy":          {TrustedProxies: []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}},
	} {
		if (&site{Config: config}).isLocal(local) {
			t.Errorf("they are open with %s", name)
		}
	}
}
