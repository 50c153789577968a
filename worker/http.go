package worker

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/pprof"
	"time"

	"medya/internal/crawl/websub"
	"medya/internal/store"
	"medya/internal/temporal"
	"medya/internal/web"
)

// serveHTTP starts the private site and the public listener, where the settings ask for them.
func (w *Worker) serveHTTP(ctx context.Context, settings Settings) (err error) {
	site := web.Config{
		Service: w.service, Metrics: w.metrics, Settings: w.crawl.Mirror.Settings, Log: w.log,
		Password: settings.WebPassword, TemporalUI: settings.TemporalUI, PublicURL: settings.PublicURL,
		Limits: settings.Limits, Fetch: w.crawl.Fetch,
		DefaultSchedule: settings.Schedule, CrawlerAddresses: settings.CrawlerAddresses, ContactEmail: settings.ContactEmail,
	}
	if settings.WebListen != "" {
		w.WebURL, err = w.listen(ctx, "--web-listen", settings.WebListen, web.Private(site))
		if err != nil {
			return err
		}
	}
	if settings.ProfileListen != "" {
		profiles := http.NewServeMux()
		profiles.HandleFunc("/debug/pprof/", pprof.Index)
		profiles.HandleFunc("/debug/pprof/profile", pprof.Profile)
		_, err = w.listen(ctx, "--profile-listen", settings.ProfileListen, profiles)
		if err != nil {
			return err
		}
	}
	if settings.PublicListen != "" {
		public := http.NewServeMux()
		public.Handle("/", web.Public(site))
		public.Handle(websub.Path, websub.Callback{Store: w.crawl.Store.For(store.Public), Log: w.log, Deliver: w.deliver, Changed: w.refreshFeed})
		_, err = w.listen(ctx, "--public-listen", settings.PublicListen, public)
	}
	return err
}

func (w *Worker) deliver(ctx context.Context, id uint64, body []byte, contentType string) error {
	if pollNow, err := w.crawl.Push(ctx, id, body, contentType); err != nil || !pollNow {
		return err
	}
	return w.signalFeed(ctx, id, temporal.SignalPoll)
}

func (w *Worker) refreshFeed(ctx context.Context, id uint64) error {
	return w.signalFeed(ctx, id, temporal.SignalRefresh)
}

func (w *Worker) signalFeed(ctx context.Context, id uint64, signal string) error {
	f, _, err := w.crawl.Store.LoadFeed(id)
	if err != nil {
		return err
	}
	return w.temporal.SignalFeed(ctx, f.Workflow(), signal)
}

func (w *Worker) listen(ctx context.Context, flag, address string, handler http.Handler) (url string, err error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return "", fmt.Errorf("%s is taken or cannot be used: choose another with %s (%w)", address, flag, err)
	}
	server := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second, ReadTimeout: time.Minute, IdleTimeout: time.Minute}
	go func() { _ = server.Serve(listener) }()
	w.onStop(func() { _ = server.Close() })
	return "http://" + listener.Addr().String(), nil
}
