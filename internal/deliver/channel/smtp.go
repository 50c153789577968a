package channel

import (
	"cmp"
	"crypto/x509"
	"errors"
	"fmt"
	"maps"
	"net"
	netmail "net/mail"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/wneessen/go-mail"

	"medya/internal/model/address"
)

// SMTP is the operator's mail server. Its zero value sends nothing.
type SMTP struct {
	host           string
	port           int
	implicitTLS    bool
	user, password string
	from           netmail.Address
	roots          *x509.CertPool // nil for the system's
	unverified     bool
	oauth          *oauth // nil for a password
	// RefusesPrivate is for a server that was typed into a page, and not given by the operator.
	RefusesPrivate bool
}

// ParseSMTP reads smtp://[user:password@]host[:port][?from=ADDRESS], or the same with smtps:// for implicit TLS.
func ParseSMTP(rawURL string) (SMTP, error) {
	if rawURL == "" {
		return SMTP{}, nil
	}
	u, err := url.Parse(rawURL)
	if err != nil || u.Scheme != "smtp" && u.Scheme != "smtps" || u.Hostname() == "" || strings.Trim(u.Path, "/") != "" || u.Fragment != "" {
		return SMTP{}, errors.New("--smtp-url must look like smtp://user:password@host:587?from=ADDRESS or smtps://..., " +
			"with any / ? # or % in the password percent-encoded")
	}
	server := SMTP{host: u.Hostname(), implicitTLS: u.Scheme == "smtps", user: u.User.Username()}
	server.password, _ = u.User.Password()
	if (server.user == "") != (server.password == "") {
		return SMTP{}, errors.New("--smtp-url needs both a user and a password, or neither")
	}
	server.port, err = strconv.Atoi(cmp.Or(u.Port(), server.defaultPort()))
	if err != nil || server.port < 1 || server.port > 65535 {
		return SMTP{}, errors.New("the port in --smtp-url must be from 1 to 65535")
	}
	// In an address, + is a letter and not a space.
	options, err := url.ParseQuery(strings.ReplaceAll(u.RawQuery, "+", "%2B"))
	isUnknown := func(name string) bool { return !slices.Contains(smtpOptions, name) }
	if err != nil || slices.ContainsFunc(slices.Collect(maps.Keys(options)), isUnknown) {
		return SMTP{}, fmt.Errorf("the options of --smtp-url are %s", strings.Join(smtpOptions, ", "))
	}
	from, err := netmail.ParseAddress(cmp.Or(options.Get("from"), server.defaultFrom()))
	if err != nil {
		return SMTP{}, errors.New("from= in --smtp-url must be an e-mail address")
	}
	server.from = netmail.Address{Name: from.Name, Address: WithASCIIDomain(from.Address)}
	server.oauth, err = parseOAuth(options, server.password)
	if err := cmp.Or(err, server.parseTrust(options)); err != nil {
		return SMTP{}, err
	}
	return server, nil
}

var smtpOptions = []string{"from", "ca", "tls", "token_url", "client_id", "scope", "refresh_token"}

// parseTrust reads what the operator has said of a certificate that no public issuer has signed.
func (s *SMTP) parseTrust(options url.Values) error {
	s.unverified = options.Get("tls") == "unverified"
	if options.Has("tls") && (!s.unverified || options.Has("ca")) {
		return errors.New("--smtp-url takes either tls=unverified or ca=FILE")
	} else if !options.Has("ca") {
		return nil
	}
	s.roots = x509.NewCertPool()
	if certificates, err := os.ReadFile(options.Get("ca")); err != nil || !s.roots.AppendCertsFromPEM(certificates) {
		return errors.New("ca= in --smtp-url must be a readable file with a PEM certificate")
	}
	return nil
}

func (s SMTP) defaultPort() string {
	switch {
	case s.implicitTLS:
		return "465"
	case s.user != "":
		return "587"
	}
	return "25"
}

// defaultFrom prefers the account's own address, which is the only sender that most providers accept.
func (s SMTP) defaultFrom() string {
	if CheckEmail(s.user) == nil {
		return s.user
	}
	if _, err := netip.ParseAddr(s.host); err == nil {
		return "medya@localhost"
	}
	return "medya@" + strings.TrimSuffix(s.host, ".")
}

// Configured reports whether there is a server to send through.
func (s SMTP) Configured() bool { return s.host != "" }

// String names the server without its credentials.
func (s SMTP) String() string { return net.JoinHostPort(s.host, strconv.Itoa(s.port)) }

func (s SMTP) tlsPolicy() mail.TLSPolicy {
	switch {
	case s.implicitTLS:
		return mail.NoTLS // no STARTTLS inside TLS
	case s.password != "" && !address.IsLoopback(s.host):
		return mail.TLSMandatory
	}
	return mail.TLSOpportunistic
}

// isSecure reports whether what is sent to an address is encrypted, or stays on this machine.
func isSecure(target string) bool {
	u, err := url.Parse(target)
	return err == nil && (u.Scheme == "https" && u.Host != "" || u.Scheme == "http" && address.IsLoopback(u.Hostname()))
}
