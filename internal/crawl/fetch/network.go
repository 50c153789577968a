package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"time"

	"medya/internal/model/address"
)

// reserved lists what netip's own tests miss: carrier NAT, cloud metadata, and ranges that wrap IPv4.
var reserved = []netip.Prefix{
	netip.MustParsePrefix("0.0.0.0/8"), netip.MustParsePrefix("100.64.0.0/10"), netip.MustParsePrefix("168.63.129.16/32"),
	netip.MustParsePrefix("192.0.0.0/24"), netip.MustParsePrefix("198.18.0.0/15"), netip.MustParsePrefix("240.0.0.0/4"),
	netip.MustParsePrefix("::/96"), netip.MustParsePrefix("64:ff9b::/32"), netip.MustParsePrefix("2002::/16"), netip.MustParsePrefix("fec0::/10"),
}

// ErrPrivate is the refusal of an address that is not on the public internet.
var ErrPrivate = errors.New("private addresses are refused without --allow-private")

func isPrivate(ip netip.Addr) bool {
	ip = ip.Unmap().WithZone("")
	return !ip.IsGlobalUnicast() || ip.IsPrivate() || slices.ContainsFunc(reserved, func(p netip.Prefix) bool { return p.Contains(ip) })
}

// lookUp is a variable so that tests need no resolver.
var lookUp = net.DefaultResolver.LookupNetIP

type lookupError struct {
	host string
	err  error
}

func (e *lookupError) Unwrap() error { return e.err }

func (e *lookupError) Error() string {
	if lookup, found := errors.AsType[*net.DNSError](e.err); found && lookup.IsNotFound {
		return fmt.Sprintf("the name %s does not exist", e.host)
	}
	return fmt.Sprintf("the name %s could not be looked up", e.host)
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

// resolvedKey carries the addresses whose turn a request took, so that it dials no others.
type resolvedKey struct{}

type dialer struct {
	allowPrivate bool
	from         netip.Addr
}

func (d dialer) dial(ctx context.Context, network, target string) (net.Conn, error) {
	host, port, err := net.SplitHostPort(target)
	if err != nil {
		return nil, err
	}
	ips, resolved := ctx.Value(resolvedKey{}).([]netip.Addr)
	if !resolved {
		ips, err = Resolve(ctx, host)
		if err != nil {
			return nil, err
		}
	}
	plain := net.Dialer{Timeout: 10 * time.Second}
	if d.from.IsValid() {
		plain.LocalAddr = &net.TCPAddr{IP: d.from.AsSlice()}
	}
	var first error
	for _, ip := range ips {
		if isPrivate(ip) && !d.allowPrivate {
			first = cmp.Or(first, fmt.Errorf("%s: %w", ip, ErrPrivate))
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

// GuardedClient refuses private addresses when it dials, follows no redirect and keeps no cookie.
func GuardedClient(allowPrivate bool) *http.Client {
	return dialer{allowPrivate: allowPrivate}.client()
}

func (d dialer) client() *http.Client {
	return &http.Client{
		Transport: &http.Transport{
			DialContext: d.dial, ForceAttemptHTTP2: true, MaxResponseHeaderBytes: 256 << 10,
			// Polls are minutes apart, and a reused connection lets Go repeat a request unasked.
			DisableKeepAlives: true,
		},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}
