package address

import (
	"net"
	"net/netip"
	"net/url"
	"strings"
)

// OfListener gives an address that opens for a listener's URL. One that listens on every interface has no
// host of its own, and gets the name by which its machine is known.
func OfListener(listening, machine string) string {
	u, err := url.Parse(listening)
	if err != nil {
		return listening
	}
	if ip, err := netip.ParseAddr(u.Hostname()); err == nil && ip.IsUnspecified() {
		u.Host = net.JoinHostPort(machine, u.Port())
	}
	return u.String()
}

// IsLoopback reports whether a host's name or number is this machine's own.
func IsLoopback(host string) bool {
	ip, _ := netip.ParseAddr(host)
	return ip.IsLoopback() || strings.EqualFold(host, "localhost")
}
