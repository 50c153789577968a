package web

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

func peerOf(r *http.Request) netip.Addr {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr) // the zero address is nobody's
	return peer.Addr().Unmap().WithZone("")
}

func isTrusted(address netip.Addr, proxies []netip.Prefix) bool {
	return slices.ContainsFunc(proxies, func(proxy netip.Prefix) bool { return proxy.Contains(address) })
}

// visitorAddress is where a request comes from, for counting guesses. X-Forwarded-For is read from its end, and only
// as far as trusted proxies wrote it.
func visitorAddress(r *http.Request, proxies []netip.Prefix) string {
	address := peerOf(r)
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		before, err := netip.ParseAddr(strings.TrimSpace(hop))
		if err != nil || !isTrusted(address, proxies) {
			break
		}
		address = before.Unmap().WithZone("")
	}
	if address.Is6() { // one subscriber has a whole /64
		return netip.PrefixFrom(address, 64).Masked().String()
	}
	return address.String()
}
