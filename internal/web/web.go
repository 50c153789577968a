// Package web serves the private pages for the agency and its clients, and the public ones for site owners
// and feed readers.
package web

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"strings"
	"sync/atomic"
	"time"

	"github.com/alexedwards/scs/v2"

	"medya/internal/account"
	"medya/internal/crawl/fetch"
	"medya/internal/crawl/schedule"
	"medya/internal/deliver/report"
	"medya/internal/metrics"
	"medya/internal/service"
	"medya/internal/settings"
	"medya/internal/system/health"
)

// Config is what the pages work with.
type Config struct {
	Service *service.Service
	Metrics *metrics.Metrics
	// Settings gives the stored settings as they stand.
	Settings func() settings.Settings
	Log      *slog.Logger

	Password, TemporalUI, PublicURL string
	// PublicListener is the URL on which this worker's public listener listens, if it has one.
	PublicListener string
	// WebURL is where people reach the private pages, if the operator has said.
	WebURL         string
	TrustedProxies []netip.Prefix
	// Exposed is set if the private listener is not on loopback.
	Exposed bool
	// DemoAccounts are offered on the sign-in page. With them, the pages are open to this machine too.
	DemoAccounts []account.DemoAccount

	Limits schedule.Limits
	Fetch  fetch.Config
	// DefaultSchedule is "news" or "audience".
	DefaultSchedule  string
	CrawlerAddresses []string
	ContactEmail     string
}

// site serves one listener's pages.
type site struct {
	Config
	public bool
	// downloading holds one for each export that is being made or sent.
	downloading chan struct{}
	// sessions holds a manager whose cookies are only for HTTPS, and one whose are not.
	sessions map[bool]*scs.SessionManager
	jobs     jobs
	agency   atomic.Pointer[settings.Letterhead]
}

func newSite(config Config, public bool) *site {
	config.Log = cmp.Or(config.Log, slog.Default())
	s := &site{Config: config, public: public, downloading: make(chan struct{}, maxDownloads), jobs: jobs{byID: map[string]*job{}}}
	if config.Service != nil && public {
		s.Service = config.Service.WithPool(service.PublicPages)
	} else if config.Service != nil {
		s.Service, s.sessions = config.Service.WithPool(service.PrivatePages), newSessions(config.Service.Gate.Sessions())
	}
	return s
}

func (s *site) settings() settings.Settings {
	if s.Settings == nil {
		return settings.Settings{Zone: time.UTC}
	}
	return s.Settings()
}

func (s *site) zone() *time.Location { return s.settings().Zone }

// Private serves the pages for the agency and its clients.
func Private(config Config) http.Handler {
	sameOrigin := http.NewCrossOriginProtection()
	if config.WebURL != "" { // a proxy may have changed Host
		_ = sameOrigin.AddTrustedOrigin(strings.TrimSuffix(config.WebURL, "/")) // the settings have been checked
	}
	return withPolicy(ownScript, sameOrigin.Handler(newSite(config, false).privateMux()))
}

// Public serves the page for site owners, the watches' Atom feeds, published reports and the page for unsubscribing.
func Public(config Config) http.Handler {
	s := newSite(config, true)
	pages := http.NewServeMux()
	pages.Handle("GET /{$}", s.handle(s.owners()))
	pages.Handle("GET /watch/{file}", s.handle(showAtom))
	pages.Handle("GET "+report.PublishedPath+"{secret}", s.handle(showLinkedReport))
	pages.Handle("GET /unsubscribe/{token}", s.handle(unsubscribeForm))
	pages.Handle("POST /unsubscribe/{token}", s.handle(confirmUnsubscribe))
	pages.Handle("GET /", s.handle(notFound))
	return withPolicy(noScript, pages)
}

// ready names the troubles that keep the worker from working. It needs no password, so it gives no details.
func (s *site) ready(w http.ResponseWriter, r *http.Request) {
	troubles := s.Service.System.Troubles(r.Context())
	if !health.StopsWork(troubles) {
		fmt.Fprintln(w, "ready")
		return
	}
	w.WriteHeader(http.StatusServiceUnavailable)
	for _, trouble := range troubles {
		fmt.Fprintln(w, trouble.Message)
	}
}

func (s *site) oldestUnmatched(ctx context.Context) (time.Duration, error) {
	return s.Service.System.OldestUnmatched(ctx)
}
