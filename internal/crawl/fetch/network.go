package fetch

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"slices"
	"syscall"
	"time"

	"medya/internal/model/address"
	"medya/internal/words"
)

// reserved lists what netip's own tests miss: carrier NAT, cloud metadata, and ranges that wrap IPv4.
var reserved = []netip.Prefix{
	netip.MustParsePrefix("0.0.0.0/8"), netip.MustParsePrefix("100.64.0.0/10"), netip.MustParsePrefix("168.63.129.16/32"),
	netip.MustParsePrefix("192.0.0.0/24"), netip.MustParsePrefix("198.18.0.0/15"), netip.MustParsePrefix("240.0.0.0/4"),
	netip.MustParsePrefix("::/96"), netip.MustParsePrefix("64:ff9b::/32"), netip.MustParsePrefix("2002::/16"), netip.MustParsePrefix("fec0::/10"),
}

// ErrPrivate is the refusal of an address that is not on the public internet.
var ErrPrivate = words.Errorf("private addresses are refused without --allow-private")

func isPrivate(ip netip.Addr) bool {
	ip = ip.Unmap().WithZone("")
	return !ip.IsGlobalUnicast() || ip.IsPrivate() || slices.ContainsFunc(reserved, func(p netip.Prefix) bool { return p.Contains(ip) })
}

// RefusePrivate is a net.Dialer's Control.
func RefusePrivate(_, hostPort string, _ syscall.RawConn) error {
	if to, err := netip.ParseAddrPort(hostPort); err != nil || isPrivate(to.Addr()) {
		return ErrPrivate
	}
	return nil
}

// lookUp is a variable so that tests need no resolver.
var lookUp = net.DefaultResolver.LookupNetIP

type lookupError struct {
	host string
	err  error
}

func (e *lookupError) Unwrap() error { return e.err }

func (e *lookupError) Error() string { return e.Message().String() }

// Message implements words.Worded.
func (e *lookupError) Message() words.Message {
	if lookup, found := errors.AsType[*net.DNSError](e.err); found && lookup.IsNotFound {
		return words.New("the name %s does not exist", e.host)
	}
	return words.New("the name %s could not be looked up", e.host)
}

// Resolve lists a host's addresses in a stable order. The first one stands for its server.
func Resolve(ctx context.Context, host string) ([]netip.Addr, error) {
	if address.Within(host, "localhost") { // RFC 6761, which Go's resolver leaves to the system
		return []netip.Addr{netip.AddrFrom4([4]byte{127, 0, 0, 1})}, nil
	}
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	ips, err := lookUp(ctx, "ip", host)
	if err != nil {
		return nil, &lookupError{host, err}
	}
	for i := range ips {
		ips[i] = ips[i].Unmap()
	}
	slices.SortFunc(ips, netip.Addr.Compare)
	return ips, nil
}
