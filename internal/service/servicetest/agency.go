// Package servicetest runs the subjects, the pages and the API in a test's own process, on a real ClickHouse.
// Nothing is crawled or sent by itself: a test publishes the news, and asks for deliveries.
package servicetest

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"testing"

	"medya/internal/api"
	"medya/internal/assistant"
	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db/dbtest"
	"medya/internal/match"
	"medya/internal/metrics"
	"medya/internal/mirror"
	"medya/internal/service"
	"medya/internal/temporal"
	"medya/internal/web"
)

// SharedPassword is the agency's MEDYA_WEB_PASSWORD.
const SharedPassword = "ortak parola"

// Agency is an installation with an empty database.
type Agency struct {
	dbtest.Database
	// Admin acts as a command does.
	Admin service.Admin
	// Web is the address of the pages and the API, which take 127.0.0.1 for a trusted proxy.
	Web string

	t        *testing.T
	ingester *match.Ingester
}

// Open starts one. The package's TestMain must be dbtest.Main.
func Open(t *testing.T) *Agency {
	t.Helper()
	a := &Agency{Database: dbtest.Open(t), t: t}
	mirrored := mirror.New(a.DB)
	dbtest.Must(t, mirrored.Refresh(t.Context()))
	a.ingester = match.New(a.DB, mirrored, func(match.Tally) {})
	subjects := service.New(caller.Servers{DB: a.DB, Temporal: temporal.Client{Client: noWorkflows{agency: a}}})
	a.Admin = subjects.AsAdmin("test", caller.Progress{})
	doors := http.NewServeMux()
	doors.Handle(api.Prefix+"/", api.Handler(subjects, slog.Default()))
	doors.Handle(assistant.Path, assistant.Handler(subjects, slog.Default()))
	doors.Handle("/", web.Private(web.Config{
		Service: subjects, Metrics: metrics.New(), Settings: mirrored.Settings, Password: SharedPassword,
		TrustedProxies: []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")},
	}))
	server := httptest.NewServer(doors)
	t.Cleanup(server.Close)
	a.Web = server.URL
	dbtest.Must(t, a.Admin.Settings.SetWebAddress(t.Context(), a.Web, true))
	return a
}

// Watch adds a watch, and its customer if that is new, and waits for its look back.
func (a *Agency) Watch(owner, name, query string) customer.Watch {
	a.t.Helper()
	return a.AddWatch(customer.Watch{Customer: owner, Name: name, Query: query})
}

// AddWatch does that for a watch that has more to it.
func (a *Agency) AddWatch(draft customer.Watch) customer.Watch {
	a.t.Helper()
	saved, err := a.Admin.Customers.AddWatch(a.t.Context(), draft)
	dbtest.Must(a.t, err)
	_, err = a.Admin.Customers.AwaitLookBack(a.t.Context(), saved.LookBack)
	dbtest.Must(a.t, err)
	return saved.Watch
}

// Expect fails the test unless an analysts' view, which a WHERE clause may follow, has so many rows.
func (a *Agency) Expect(want int, from string) {
	a.t.Helper()
	dbtest.Equal(a.t, from, a.Count("medya."+from), want)
}

// Mentions lists those that a choice picks, oldest first.
func (a *Agency) Mentions(choice coverage.Choice) (found []coverage.Mention) {
	a.t.Helper()
	filter, err := a.Admin.Coverage.Filter(a.t.Context(), choice)
	dbtest.Must(a.t, err)
	dbtest.Must(a.t, a.Admin.Coverage.EachMention(a.t.Context(), filter, func(m coverage.Mention) error { found = append(found, m); return nil }))
	return found
}

// Articles lists those that a choice picks, by their days.
func (a *Agency) Articles(choice coverage.Choice) (found []coverage.Article) {
	a.t.Helper()
	filter, err := a.Admin.Coverage.Filter(a.t.Context(), choice)
	dbtest.Must(a.t, err)
	filter.OnDay = true
	q, err := a.Admin.Coverage.Articles(a.t.Context(), filter)
	dbtest.Must(a.t, err)
	dbtest.Must(a.t, q.EachArticle(a.t.Context(), false, func(article coverage.Article) error { found = append(found, article); return nil }))
	return found
}
