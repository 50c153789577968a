package worker

import (
	"errors"
	"fmt"
	"net"
	"net/mail"
	"net/netip"
	"net/url"
	"regexp"
	"strings"
	"time"

	"medya/internal/account"
	"medya/internal/crawl/fetch"
	"medya/internal/crawl/schedule"
	"medya/internal/deliver/channel"
	"medya/internal/model"
	"medya/internal/settings"
	"medya/internal/web"
)

// DefaultTimezone is the zone of dates that state none, and of periods in reports.
const DefaultTimezone = settings.DefaultTimezone

var productToken = regexp.MustCompile(`^[A-Za-z_-]+$`)

// Settings are the operator's choices for a worker.
type Settings struct {
	// Retention and Timezone are stored with the data. A value that is the default changes nothing
	// there, unless it is also in Given.
	Retention settings.Retention
	Timezone  string
	Given     settings.Change

	Limits          schedule.Limits
	Fetch           fetch.Config
	FallbackAddress string
	// Schedule is that of feeds that name none.
	Schedule string
	SMTPURL  string
	Bot      channel.Bot

	// WebURL is where people reach WebListen. WebCertificate and WebKey are PEM files, with which it speaks TLS.
	WebURL, WebCertificate, WebKey string
	// TrustedProxies are the addresses and ranges whose X-Forwarded headers are believed.
	TrustedProxies []string
	DemoAccounts   []account.DemoAccount

	WebListen, WebPassword, TemporalUI string
	PublicListen, PublicURL            string
	ProfileListen, ContactEmail        string
	CrawlerAddresses                   []string
}

// Defaults returns the settings that apply when none are given.
func Defaults(version string) Settings {
	return Settings{
		Limits:    schedule.Limits{Min: 5 * time.Minute, Max: time.Hour, MaxBackoff: 6 * time.Hour},
		Retention: settings.DefaultRetention,
		Fetch:     fetch.Config{AgentName: "MedyaFeedReader", Version: version, Gap: 2 * time.Second},
		Timezone:  DefaultTimezone, Schedule: schedule.News,
	}
}

// Validate names the first setting that is wrong.
func (s Settings) Validate() error {
	switch {
	case min(s.Limits.Min, s.Limits.MaxBackoff, s.Retention.Unmatched, s.Retention.Matched) < time.Second:
		return errors.New("--min-interval, --max-backoff, --keep-unmatched and --keep-matched must be at least 1s")
	case s.Limits.Max < s.Limits.Min:
		return fmt.Errorf("--max-interval %s is shorter than --min-interval %s", s.Limits.Max, s.Limits.Min)
	case s.Fetch.Gap < 0 || s.Fetch.Gap > time.Hour:
		return errors.New("--server-gap must be between 0 and 1h")
	case !productToken.MatchString(s.Fetch.AgentName):
		return errors.New("--agent-name may hold only letters, _ and -, or robots.txt could not name it")
	}
	// What is not asked for is checked once the stored value is known.
	asked := s.storedChange()
	widest := settings.Retention{Unmatched: time.Second, Matched: asked.Unmatched + time.Second}
	if _, err := (settings.Settings{Retention: widest}).With(asked); err != nil {
		return err
	}
	if _, err := netip.ParseAddr(s.FallbackAddress); err != nil && s.FallbackAddress != "" {
		return fmt.Errorf("--fallback-address %q is not an IP address", s.FallbackAddress)
	}
	if _, err := parseRanges("--crawler-address", s.CrawlerAddresses); err != nil {
		return err
	}
	for flag, value := range map[string]string{"--contact-url": s.Fetch.ContactURL, "--public-url": s.PublicURL, "--temporal-ui": s.TemporalUI} {
		u, err := url.Parse(value)
		if value != "" && (err != nil || strings.ContainsAny(value, " ()") ||
			u.Scheme != "http" && u.Scheme != "https" && (u.Scheme != "mailto" || flag != "--contact-url")) {
			return fmt.Errorf("%s %q is not an address that starts with https://", flag, value)
		}
	}
	if mailbox, err := mail.ParseAddress(s.ContactEmail); s.ContactEmail != "" && (err != nil || mailbox.Address != s.ContactEmail) {
		return fmt.Errorf("--contact-email %q is not an address such as crawler@example.com", s.ContactEmail)
	}
	if _, err := channel.ParseSMTP(s.SMTPURL); err != nil {
		return err
	} else if err := s.Bot.Check(); err != nil {
		return err
	}
	if err := fetch.CheckProxy(); err != nil {
		return err
	}
	if s.ProfileListen != "" && web.CheckListen(s.ProfileListen, "") != nil {
		return errors.New("--profile-listen must be a loopback host:port")
	}
	return s.validateWeb()
}

// validateWeb leaves it to the start to see whether the pages are guarded, which depends on the stored users.
func (s Settings) validateWeb() error {
	u, err := url.Parse(s.WebURL)
	if s.WebURL != "" && (err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || strings.TrimSuffix(s.WebURL, "/") != u.Scheme+"://"+u.Host) {
		return fmt.Errorf("--web-url %q is not an address such as https://medya.example, without a path", s.WebURL)
	}
	if _, _, err := net.SplitHostPort(s.WebListen); err != nil && s.WebListen != "" {
		return web.CheckListen(s.WebListen, s.WebPassword)
	}
	_, proxiesErr := parseRanges("--trusted-proxy", s.TrustedProxies)
	_, tlsErr := s.webTLS()
	return errors.Join(proxiesErr, tlsErr)
}

func parseRanges(flag string, typed []string) (ranges []netip.Prefix, err error) {
	for _, one := range typed {
		if address, err := netip.ParseAddr(one); err == nil {
			ranges = append(ranges, netip.PrefixFrom(address, address.BitLen()))
		} else if prefix, err := netip.ParsePrefix(one); err == nil {
			ranges = append(ranges, prefix)
		} else {
			return nil, fmt.Errorf("%s %q is not an IP address, or a range such as 192.0.2.0/28", flag, one)
		}
	}
	return ranges, nil
}

// Zone reads a zone's name. It refuses the host's own, on which nothing may depend.
func Zone(name string) (*time.Location, error) { return model.ParseZone(name) }

// storedChange is what these settings ask of the stored ones.
func (s Settings) storedChange() settings.Change {
	change := s.Given
	if s.Retention.Unmatched != settings.DefaultRetention.Unmatched {
		change.Unmatched = s.Retention.Unmatched
	}
	if s.Retention.Matched != settings.DefaultRetention.Matched {
		change.Matched = s.Retention.Matched
	}
	if s.Timezone != DefaultTimezone {
		change.Timezone = s.Timezone
	}
	return change
}

func (s Settings) fetchConfig() fetch.Config {
	config := s.Fetch
	if config.ContactURL == "" { // the page for site owners is there
		config.ContactURL = s.PublicURL
	}
	config.Hold = 2 * s.Limits.Min
	config.Fallback, _ = netip.ParseAddr(s.FallbackAddress) // the zero address if there is none
	return config
}
