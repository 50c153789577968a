package worker

import (
	"errors"
	"fmt"
	"net/mail"
	"net/netip"
	"net/url"
	"regexp"
	"strings"
	"time"

	"medya/internal/fetch"
	"medya/internal/notify"
	"medya/internal/schedule"
	"medya/internal/store"
	"medya/internal/web"
)

// DefaultTimezone is the zone of dates that state none, and of periods in reports.
const DefaultTimezone = "Europe/Istanbul"

var productToken = regexp.MustCompile(`^[A-Za-z_-]+$`)

// Settings are the operator's choices for a worker.
type Settings struct {
	Limits          schedule.Limits
	Retention       store.Retention
	Fetch           fetch.Config
	Timezone        string
	FallbackAddress string
	// Schedule is that of feeds that name none.
	Schedule string
	SMTPURL  string

	WebListen, WebPassword, TemporalUI string
	PublicListen, PublicURL            string
	ProfileListen, ContactEmail        string
	CrawlerAddresses                   []string
}

// Defaults returns the settings that apply when none are given.
func Defaults(version string) Settings {
	return Settings{
		Limits:    schedule.Limits{Min: 5 * time.Minute, Max: time.Hour, MaxBackoff: 6 * time.Hour},
		Retention: store.Retention{Unmatched: 72 * time.Hour, Matched: 8760 * time.Hour},
		Fetch:     fetch.Config{AgentName: "MedyaFeedReader", Version: version, Gap: 2 * time.Second},
		Timezone:  DefaultTimezone, Schedule: schedule.News,
	}
}

// Validate names the first setting that is wrong.
func (s Settings) Validate() error {
	const longest = 50 * 8760 * time.Hour
	switch {
	case min(s.Limits.Min, s.Limits.MaxBackoff, s.Retention.Unmatched) < time.Second:
		return errors.New("--min-interval, --max-backoff and --keep-unmatched must be at least 1s")
	case s.Limits.Max < s.Limits.Min:
		return fmt.Errorf("--max-interval %s is shorter than --min-interval %s", s.Limits.Max, s.Limits.Min)
	case s.Retention.Matched < s.Retention.Unmatched:
		return fmt.Errorf("--keep-matched %s is shorter than --keep-unmatched %s", s.Retention.Matched, s.Retention.Unmatched)
	case s.Retention.Matched > longest:
		return errors.New("--keep-matched may be at most 50 years")
	case s.Fetch.Gap < 0 || s.Fetch.Gap > time.Hour:
		return errors.New("--server-gap must be between 0 and 1h")
	case !productToken.MatchString(s.Fetch.AgentName):
		return errors.New("--agent-name may hold only letters, _ and -, or robots.txt could not name it")
	}
	if _, err := Zone(s.Timezone); err != nil {
		return fmt.Errorf("--timezone: %w", err)
	}
	if _, err := netip.ParseAddr(s.FallbackAddress); err != nil && s.FallbackAddress != "" {
		return fmt.Errorf("--fallback-address %q is not an IP address", s.FallbackAddress)
	}
	for flag, value := range map[string]string{"--contact-url": s.Fetch.ContactURL, "--public-url": s.PublicURL, "--temporal-ui": s.TemporalUI} {
		u, err := url.Parse(value)
		if value != "" && (err != nil || strings.ContainsAny(value, " ()") || u.Scheme != "http" && u.Scheme != "https" && (u.Scheme != "mailto" || flag != "--contact-url")) {
			return fmt.Errorf("%s %q is not an address that starts with https://", flag, value)
		}
	}
	if mailbox, err := mail.ParseAddress(s.ContactEmail); s.ContactEmail != "" && (err != nil || mailbox.Address != s.ContactEmail) {
		return fmt.Errorf("--contact-email %q is not an address such as crawler@example.com", s.ContactEmail)
	}
	if _, err := notify.ParseSMTP(s.SMTPURL); err != nil {
		return err
	}
	if s.ProfileListen != "" && web.CheckListen(s.ProfileListen, "") != nil {
		return errors.New("--profile-listen must be a loopback host:port")
	}
	if s.WebListen != "" {
		return web.CheckListen(s.WebListen, s.WebPassword)
	}
	return nil
}

// Zone reads a zone's name. It refuses the host's own, on which nothing may depend.
func Zone(name string) (*time.Location, error) {
	zone, err := time.LoadLocation(name)
	if err != nil || name == "" || name == "Local" {
		return nil, fmt.Errorf("%q is not a time zone such as Europe/Istanbul", name)
	}
	return zone, nil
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
