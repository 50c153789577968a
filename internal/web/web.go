// Package web serves the private pages for analysts and operators, and the public ones for site owners
// and feed readers.
package web

import (
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"time"

	"medya/internal/dispatch"
	"medya/internal/fetch"
	"medya/internal/metrics"
	"medya/internal/schedule"
	"medya/internal/store"
)

// Config is what the pages work with.
type Config struct {
	Store    *store.Store
	Temporal dispatch.Client
	Metrics  *metrics.Metrics
	Zone     *time.Location
	Log      *slog.Logger

	Password, TemporalUI, PublicURL string

	Limits    schedule.Limits
	Retention store.Retention
	Fetch     fetch.Config
	// DefaultSchedule is "news" or "audience".
	DefaultSchedule  string
	CrawlerAddresses []string
}

// CheckListen refuses to put the private pages on anything but loopback without a password.
func CheckListen(address, password string) error {
	host, _, err := net.SplitHostPort(address)
	if err != nil {
		return fmt.Errorf("%q is no address to listen on: write it like 127.0.0.1:8080", address)
	}
	if ip, _ := netip.ParseAddr(host); password == "" && host != "localhost" && !ip.IsLoopback() {
		return fmt.Errorf("other machines could reach the pages at %s: set MEDYA_WEB_PASSWORD, or listen on 127.0.0.1", address)
	}
	return nil
}

// Private serves the pages for analysts and operators.
func Private(Config) http.Handler { return http.NotFoundHandler() }

// Public serves the page for site owners and the watches' Atom feeds.
func Public(Config) http.Handler { return http.NotFoundHandler() }

// AtomPath is where the public listener serves the watch that has a token.
func AtomPath(token string) string { return "/watch/" + token + ".atom" }
