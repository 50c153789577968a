// Package web serves the private pages for analysts and operators, and the public ones for site owners
// and feed readers.
package web

import (
	"cmp"
	"fmt"
	"log/slog"
	"net/http"
	"time"

	"medya/internal/crawl/fetch"
	"medya/internal/crawl/schedule"
	"medya/internal/metrics"
	"medya/internal/model"
	"medya/internal/service"
	"medya/internal/service/health"
)

// Config is what the pages work with.
type Config struct {
	Service *service.Service
	Metrics *metrics.Metrics
	// Settings gives the stored settings as they stand.
	Settings func() model.Settings
	Log      *slog.Logger

	Password, TemporalUI, PublicURL string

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
}

// who names the pages' visitors in the log of changes. They share one password, so there is no telling them apart.
const who = "web"

func newSite(config Config, public bool) *site {
	config.Log = cmp.Or(config.Log, slog.Default())
	if config.Service != nil {
		config.Service = config.Service.ForPages(public).As(who, service.Progress{})
	}
	return &site{Config: config, public: public, downloading: make(chan struct{}, maxDownloads)}
}

func (s *site) zone() *time.Location {
	if s.Settings == nil {
		return time.UTC
	}
	return s.Settings().Zone
}

// Private serves the pages for analysts and operators.
func Private(config Config) http.Handler {
	s := newSite(config, false)
	pages := http.NewServeMux()
	pages.Handle("GET /{$}", s.handle(s.mentions))
	pages.Handle("GET /events/{id}", s.handle(s.event))
	pages.Handle("POST /events/merge", s.handle(s.mergeEvents))
	pages.Handle("POST /events/detach", s.handle(s.detachMention))
	pages.Handle("GET /export", s.handle(s.export))
	pages.Handle("POST /hide", s.handle(s.hide))
	pages.Handle("POST /share", s.handle(s.share))
	pages.Handle("POST /except", s.handle(s.except))
	pages.Handle("GET /try", s.handle(s.try))
	pages.Handle("POST /watches", s.handle(s.saveWatch))
	pages.Handle("GET /feeds", s.handle(s.feeds))
	pages.Handle("GET /feeds/{id}", s.handle(s.feed))
	pages.Handle("GET /metrics", s.Metrics.Handler(s.Service.OldestUnmatched))
	pages.Handle("GET /", s.handle(notFound))

	all := http.NewServeMux()
	all.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	all.HandleFunc("GET /readyz", s.ready)
	all.Handle("/", s.admit(http.NewCrossOriginProtection().Handler(http.MaxBytesHandler(pages, maxForm))))
	return withPolicy(all)
}

// Public serves the page for site owners and the watches' Atom feeds.
func Public(config Config) http.Handler {
	s := newSite(config, true)
	pages := http.NewServeMux()
	pages.Handle("GET /{$}", s.handle(s.owners()))
	pages.Handle("GET /watch/{file}", s.handle(s.atom))
	pages.Handle("GET /", s.handle(notFound))
	return withPolicy(pages)
}

// ready names the troubles that keep the worker from working. It needs no password, so it gives no details.
func (s *site) ready(w http.ResponseWriter, r *http.Request) {
	troubles := s.Service.Troubles(r.Context())
	if !health.StopsWork(troubles) {
		fmt.Fprintln(w, "ready")
		return
	}
	w.WriteHeader(http.StatusServiceUnavailable)
	for _, trouble := range troubles {
		fmt.Fprintln(w, trouble.Message)
	}
}
