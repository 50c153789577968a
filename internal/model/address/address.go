// Package address reads web addresses as people type them, and says when two of them mean the same.
package address

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/idna"
	"golang.org/x/net/publicsuffix"

	"medya/internal/words"
)

// MaxLength is the longest address, in bytes, that is kept.
const MaxLength = 4096

var (
	schemePrefix = regexp.MustCompile(`^([a-zA-Z][a-zA-Z0-9+-]*):(//|[^0-9])`)
	hostName     = regexp.MustCompile(`^([a-z0-9_-]+\.)+[a-z][a-z0-9-]+$|^localhost$`)
	hostProfile  = idna.New(idna.MapForLookup(), idna.StrictDomainName(false))
)

// Parse turns a typed address into the one to request. It accepts a missing scheme, capitals, spaces
// around it and Turkish letters in the domain name.
func Parse(typed string) (*url.URL, error) {
	text := strings.Trim(typed, " \t\r\n\u00a0\u200b\ufeff<>\"'")
	if len(text) > MaxLength {
		return nil, words.Errorf("the address is longer than %d bytes", MaxLength)
	}
	text = strings.TrimPrefix(text, "feed:")
	hasScheme := schemePrefix.MatchString(text)
	if !hasScheme {
		text = "https://" + strings.TrimPrefix(text, "//")
	}
	u, err := url.Parse(text)
	switch {
	case err != nil:
		return nil, words.Errorf("%q is not a web address", typed)
	case u.Scheme != "http" && u.Scheme != "https":
		return nil, words.Errorf("%q is not an http or https address", typed)
	case u.User != nil:
		return nil, words.Errorf("an address with a user name or password is not accepted")
	}
	host, err := Host(u.Hostname())
	if err != nil {
		return nil, words.Errorf("%q is not a web address: %s", typed, err)
	}
	port := u.Port()
	if number, err := strconv.ParseUint(port, 10, 16); port != "" && (err != nil || number == 0) {
		return nil, words.Errorf("%q is not a web address: %s is not a port", typed, port)
	}
	if !hasScheme && port != "" && port != "443" {
		u.Scheme = "http"
	}
	if port == "80" && u.Scheme == "http" || port == "443" && u.Scheme == "https" {
		port = ""
	}
	u.Host = strings.TrimSuffix(net.JoinHostPort(host, port), ":")
	u.Fragment, u.RawFragment = "", ""
	u.RawQuery = escapeQuery(u.RawQuery)
	if u.Path == "" {
		u.Path = "/"
	}
	return u, nil
}

// escapeQuery escapes only what cannot be sent, and leaves the rest as the publisher spelt it.
func escapeQuery(query string) string {
	var escaped strings.Builder
	for _, c := range []byte(query) {
		if c <= ' ' || c >= 0x7f {
			fmt.Fprintf(&escaped, "%%%02X", c)
		} else {
			escaped.WriteByte(c)
		}
	}
	return escaped.String()
}

// Host gives a host name in lower-case ASCII.
func Host(typed string) (string, error) {
	if ip, err := netip.ParseAddr(typed); err == nil {
		return ip.String(), nil
	}
	// IDNA would turn the Turkish capital İ into an i with a second dot.
	host, err := hostProfile.ToASCII(strings.TrimSuffix(strings.ReplaceAll(typed, "İ", "i"), "."))
	if err == nil && strings.Contains(host, "xn--") {
		_, err = hostProfile.ToUnicode(host) // the library encodes some text, such as invalid UTF-8, that it refuses to read back
	}
	if err != nil || !hostName.MatchString(host) {
		return "", words.Errorf("%q is not a domain name", typed)
	}
	return host, nil
}

// Source names the site that an address is on: its host without "www.".
func Source(u *url.URL) string {
	return strings.TrimPrefix(strings.ToLower(u.Hostname()), "www.")
}

// SourceOf names the site that a link is on, in ASCII, or is empty for no link.
func SourceOf(link string) string {
	u, err := url.Parse(link)
	if err != nil {
		return ""
	}
	host, _ := Host(Source(u)) // empty for what is no host
	return host
}

// ParseSource reads a typed domain name, or takes it from an address.
func ParseSource(typed string) (string, error) {
	u, err := Parse(strings.TrimPrefix(strings.TrimSpace(typed), "*."))
	if err != nil {
		return "", err
	}
	return Source(u), nil
}

// Within reports whether host is domain or one of its subdomains.
func Within(host, domain string) bool {
	rest, ok := strings.CutSuffix(host, domain)
	return ok && (rest == "" || strings.HasSuffix(rest, "."))
}

// Publisher is the registered domain of a source, which rss.site.com.tr and site.com.tr share.
func Publisher(source string) string {
	if _, err := netip.ParseAddr(source); err == nil {
		return source
	}
	if domain, err := publicsuffix.EffectiveTLDPlusOne(source); err == nil {
		return domain
	}
	return source
}

// FeedKey is equal for addresses that differ only in being http or https.
func FeedKey(feedURL string) uint64 {
	_, rest, _ := strings.Cut(feedURL, "://")
	return Hash(rest)
}

// LinkKey is equal for links to one article: it ignores the scheme, "www.", the fragment, a final slash,
// the spelling of escapes, and tracking parameters. It is zero for no link.
func LinkKey(link string) uint64 {
	if link == "" {
		return 0
	}
	u, err := url.Parse(link)
	if err != nil {
		return Hash(link)
	}
	var parameters []string
	for parameter := range strings.SplitSeq(u.RawQuery, "&") {
		if name, _, _ := strings.Cut(parameter, "="); parameter == "" || isTracking(strings.ToLower(name)) {
			continue
		}
		if plain, err := url.QueryUnescape(parameter); err == nil {
			parameter = plain
		}
		parameters = append(parameters, parameter)
	}
	slices.Sort(parameters)
	host, port := Source(u), u.Port()
	if strings.ContainsFunc(host, func(r rune) bool { return r > 0x7f }) {
		host, _ = hostProfile.ToASCII(host)
	}
	if port == "80" || port == "443" {
		port = ""
	}
	return Hash(append([]string{host, port, strings.TrimSuffix(u.Path, "/")}, parameters...)...)
}

func isTracking(name string) bool {
	switch name {
	case "fbclid", "gclid", "yclid", "dclid", "msclkid", "igshid", "mc_cid", "mc_eid", "_ga", "_openstat",
		"ocid", "cmpid", "ncid", "xtor", "wt_mc", "maca", "at_medium", "at_campaign", "ns_mchannel", "ns_source", "ns_campaign":
		return true
	}
	return strings.HasPrefix(name, "utm_")
}

// Hash is the stored identity of some strings, so it must never change. It is cryptographic so that one
// site cannot forge the identity of another's article.
func Hash(parts ...string) uint64 {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return binary.BigEndian.Uint64(sum[:])
}

// WebLink returns an absolute http or https address, and "" for anything else that a feed may have sent.
func WebLink(link string) string {
	if u, err := url.Parse(link); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return ""
	}
	return link
}

// IsRegistry reports whether a name is one under which anyone may register a domain, such as com.tr.
func IsRegistry(name string) bool {
	suffix, isOfficial := publicsuffix.PublicSuffix(name)
	return isOfficial && suffix == name
}
