package worker

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/pprof"
	"os"
	"time"

	"medya/internal/api"
	"medya/internal/assistant"
	"medya/internal/crawl/botauth"
	"medya/internal/crawl/websub"
	"medya/internal/db"
	"medya/internal/model/address"
	"medya/internal/source"
	"medya/internal/temporal"
	"medya/internal/web"
)

// serveHTTP starts the private site and the public listener, where the settings ask for them.
func (w *Worker) serveHTTP(ctx context.Context, name string, settings Settings) (err error) {
	site := web.Config{
		Service: w.service.Service, Metrics: w.metrics, Settings: w.crawl.Mirror.Settings, Log: w.log,
		Password: settings.WebPassword, TemporalUI: settings.TemporalUI, PublicURL: settings.PublicURL,
		Limits: settings.Limits, Fetch: w.crawl.Fetch,
		DefaultSchedule: settings.Schedule, CrawlerAddresses: settings.CrawlerAddresses, ContactEmail: settings.ContactEmail,
	}
	site.PublicListener, err = w.servePublic(ctx, name, settings, site)
	if err != nil {
		return err
	}
	if settings.WebListen != "" {
		if err := w.servePrivate(ctx, settings, site); err != nil {
			return err
		}
	}
	if settings.ProfileListen != "" {
		profiles := http.NewServeMux()
		profiles.HandleFunc("/debug/pprof/", pprof.Index)
		profiles.HandleFunc("/debug/pprof/profile", pprof.Profile)
		_, err = w.listen(ctx, "--profile-listen", settings.ProfileListen, profiles, nil)
	}
	return err
}

// servePublic starts the public listener if the settings ask for one, and notes its address for the Atom feeds.
func (w *Worker) servePublic(ctx context.Context, name string, settings Settings, site web.Config) (listening string, err error) {
	if settings.PublicListen != "" {
		public := http.NewServeMux()
		public.Handle("/", web.Public(site))
		public.Handle(websub.Path, websub.Callback{DB: w.crawl.DB.WithPool(db.Public), Log: w.log, Deliver: w.deliver, Changed: w.refreshFeed})
		if w.crawl.Fetch.Signer != nil {
			public.HandleFunc("GET "+botauth.DirectoryPath, w.serveKeys)
		}
		listening, err = w.listen(ctx, "--public-listen", settings.PublicListen, public, nil)
		if err != nil {
			return "", err
		}
	}
	machine, _ := os.Hostname() // a machine without a name is still reached from itself
	reachedAt := cmp.Or(settings.PublicURL, address.OfListener(listening, cmp.Or(machine, "localhost")))
	if err := w.service.Settings.SetPublicAddress(ctx, name, reachedAt); err != nil { // a full disk must not keep the worker from starting
		w.log.Warn("the public address was not stored, so commands give the former one for Atom feeds", "cause", err)
	}
	return listening, nil
}

// serveKeys refreshes the mirror first, which an idle worker has no other cause to do.
func (w *Worker) serveKeys(response http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), 3*time.Second)
	defer cancel()
	_ = w.crawl.Mirror.Refresh(ctx) // the keys that it has are better than none
	w.crawl.Fetch.Signer.ServeHTTP(response, r)
}

// servePrivate serves the pages and the API, and notes their address for the links that users are sent.
func (w *Worker) servePrivate(ctx context.Context, settings Settings, site web.Config) error {
	proxies, proxiesErr := parseRanges("--trusted-proxy", settings.TrustedProxies)
	secure, tlsErr := settings.webTLS()
	hasUsers, usersErr := w.service.Gate.SignInIsOn(ctx)
	if err := errors.Join(proxiesErr, tlsErr, usersErr); err != nil {
		return err
	}
	if err := web.CheckListen(settings.WebListen, settings.WebPassword); err != nil && !hasUsers {
		return err
	}
	site.WebURL, site.TrustedProxies, site.DemoAccounts = settings.WebURL, proxies, settings.DemoAccounts
	site.Exposed = web.CheckListen(settings.WebListen, "") != nil
	doors := http.NewServeMux()
	doors.Handle("/", web.Private(site))
	doors.Handle(api.Prefix+"/", api.Handler(w.service.Service, w.log))
	doors.Handle(assistant.Path, assistant.Handler(w.service.Service, w.log))
	listening, err := w.listen(ctx, "--web-listen", settings.WebListen, doors, secure)
	if err != nil {
		return err
	}
	w.WebURL = cmp.Or(settings.WebURL, listening)
	if err := w.service.Accounts.OfferSetup(ctx, settings.WebPassword == "" && len(settings.DemoAccounts) == 0); err != nil {
		w.log.Warn("no link for the first admin could be made: use `medya user add`", "cause", err)
	}
	if site.Exposed && settings.WebURL == "" {
		w.log.Warn("links for passwords need --web-url, the address at which people reach the pages")
	}
	if err := w.service.Settings.SetWebAddress(ctx, w.WebURL, settings.WebURL != ""); err != nil { // a full disk must not keep the pages from saying so
		w.log.Warn("the pages' address was not stored, so links for passwords keep the former one", "cause", err)
	}
	return nil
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
	f, _, err := source.LoadFeed(w.crawl.DB, id)
	if err != nil {
		return err
	}
	return w.temporal.SignalFeed(ctx, f.Workflow(), signal)
}

func (w *Worker) listen(ctx context.Context, flag, hostPort string, handler http.Handler, secure *tls.Config) (url string, err error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", hostPort)
	if err != nil {
		return "", fmt.Errorf("%s is taken or cannot be used: choose another with %s (%w)", hostPort, flag, err)
	}
	server := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second, ReadTimeout: time.Minute, IdleTimeout: time.Minute}
	url = "http://" + listener.Addr().String()
	if secure != nil {
		url, listener = "https://"+listener.Addr().String(), tls.NewListener(listener, secure)
	}
	go func() { _ = server.Serve(listener) }()
	w.onStop(func() { _ = server.Close() })
	return url, nil
}
