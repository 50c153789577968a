package web

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"go.temporal.io/sdk/client"

	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/crawl/fetch"
	"medya/internal/crawl/schedule"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/db/dbtest"
	"medya/internal/embedded/engine"
	"medya/internal/metrics"
	"medya/internal/model/address"
	"medya/internal/service"
	"medya/internal/settings"
	"medya/internal/source"
	"medya/internal/temporal"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

var must = dbtest.Must

// fakeTemporal notes the workflows that are started, and ends them at once.
type fakeTemporal struct {
	client.Client
	started []any
	down    bool
}

type endedRun struct{ client.WorkflowRun }

func (endedRun) Get(context.Context, any) error { return nil }

func (f *fakeTemporal) ExecuteWorkflow(_ context.Context, _ client.StartWorkflowOptions, workflow any, _ ...any) (client.WorkflowRun, error) {
	f.started = append(f.started, workflow)
	return endedRun{}, nil
}

func (f *fakeTemporal) CheckHealth(context.Context, *client.CheckHealthRequest) (*client.CheckHealthResponse, error) {
	if f.down {
		return nil, errors.New("connection refused")
	}
	return &client.CheckHealthResponse{}, nil
}

// fixture is the settings of a worker with an empty database.
type fixture struct {
	Config
	DB        *db.DB
	Zone      *time.Location
	Retention settings.Retention
	t         testing.TB
	server    *engine.Engine
	temporal  *fakeTemporal
}

func newFixture(t testing.TB) *fixture {
	t.Helper()
	database := dbtest.Open(t)
	f := &fixture{t: t, DB: database.DB, server: database.Server, temporal: &fakeTemporal{}}
	f.Config = Config{
		Metrics: metrics.New(), Log: slog.Default(), Password: operatorsPassword,
		TemporalUI: "http://localhost:8233", PublicURL: "https://bot.example", DefaultSchedule: "news",
		Limits: schedule.Limits{Min: 5 * time.Minute, Max: time.Hour, MaxBackoff: 6 * time.Hour},
		Fetch:  fetch.Config{AgentName: "MedyaFeedReader", Version: "1.0", ContactURL: "mailto:bot@medya.example", Gap: 2 * time.Second},
	}
	f.Retention, f.Settings = settings.DefaultRetention, f.settings
	var err error
	f.Zone, err = time.LoadLocation("Europe/Istanbul")
	must(t, err)
	f.Service = service.New(caller.Servers{DB: f.DB, Temporal: temporal.Client{Client: f.temporal, Namespace: "default"}})
	return f
}

// in gives a subtest its own copy of the settings.
func (f *fixture) in(t *testing.T) *fixture {
	shared := *f
	shared.t, shared.Settings = t, shared.settings
	return &shared
}

func (f *fixture) settings() settings.Settings {
	return settings.Settings{Retention: f.Retention, Zone: f.Zone}
}

func (f *fixture) addWatch(owner, name, query string) customer.Watch {
	watches := []customer.Watch{{Customer: owner, Name: name, Query: query}}
	must(f.t, customer.SaveWatches(f.t.Context(), f.DB, watches))
	return watches[0]
}

// article is an article to be stored, which is its own story unless it names another's title.
type article struct {
	source, title, link, copyOf string
	age                         time.Duration
	published                   time.Time
}

const secretSummary = "yalnızca analistlerin göreceği özet"

// addMentions stores the reports as items, and as mentions of the watch's query if the watch exists.
func (f *fixture) addMentions(w customer.Watch, reports ...article) {
	var found coverage.Findings
	for _, r := range reports {
		article, seen := address.Hash(r.source, r.title), time.Now().Add(-r.age)
		if r.link == "" {
			r.link = "https://" + r.source + "/" + formatID(article)
		}
		if r.copyOf == "" {
			r.copyOf = r.title
		}
		found.Recent = append(found.Recent, coverage.Text{
			FeedID: 1, ItemKey: article, Article: article, Source: r.source, Outlet: r.source, Title: r.title,
			Summary: secretSummary, Link: r.link, FirstSeen: seen, StoredAt: seen, Version: 1,
		})
		if w.ID != 0 {
			found.Kept = append(found.Kept, found.Recent[len(found.Recent)-1])
			found.Matches = append(found.Matches, coverage.Match{
				FeedID: 1, ItemKey: article,
				WatchID: w.ID, Article: article, Source: r.source, Outlet: r.source, Title: r.title, Link: r.link, Words: []string{w.Query},
				FirstSeen: seen, FoundAt: seen, Story: address.Hash(r.copyOf), Version: 1,
			})
			if !r.published.IsZero() {
				found.Matches[len(found.Matches)-1].Published = &r.published
				found.Matches[len(found.Matches)-1].Dated = coverage.DateOf(&r.published, seen, f.Zone)
			}
		}
	}
	must(f.t, coverage.SaveFindings(f.t.Context(), f.DB, found))
}

func (f *fixture) newFeed(host, name string) source.Feed {
	feed := source.NewFeed(&url.URL{Scheme: "https", Host: host, Path: "/rss"}, host, time.Now().Add(-60*day))
	feed.Name = name
	return feed
}

func (f *fixture) addFeed(host, name string, status source.FeedStatus, polls ...source.Poll) source.Feed {
	feed := f.newFeed(host, name)
	must(f.t, source.AddFeeds(f.t.Context(), f.DB, feed))
	status.ID = feed.ID
	must(f.t, source.SaveStatus(f.DB, &status, nil))
	for _, poll := range polls {
		poll.FeedID = feed.ID
		must(f.t, source.SaveStatus(f.DB, &status, &poll))
	}
	return feed
}

// answer is a response with ways to check it.
type answer struct {
	*httptest.ResponseRecorder
	t testing.TB
}

const operatorsPassword = "ortak parola"

// ask sends a request as the operator's browser on the same machine would. Headers are pairs of names and values.
func ask(t testing.TB, handler http.Handler, path string, form url.Values, headers ...string) answer {
	method, body := http.MethodGet, io.Reader(nil)
	if form != nil {
		method, body = http.MethodPost, strings.NewReader(form.Encode())
	}
	r := httptest.NewRequestWithContext(t.Context(), method, "http://localhost:8080"+path, body)
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	r.SetBasicAuth("", operatorsPassword)
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
		if headers[i] == "Host" {
			r.Host = headers[i+1]
		}
	}
	a := answer{httptest.NewRecorder(), t}
	handler.ServeHTTP(a, r)
	return a
}

func (f *fixture) get(path string, headers ...string) answer {
	return ask(f.t, Private(f.Config), path, nil, headers...)
}

func (f *fixture) post(path string, form url.Values, headers ...string) answer {
	return ask(f.t, Private(f.Config), path, form, headers...)
}

func (f *fixture) getPublic(path string) answer { return ask(f.t, Public(f.Config), path, nil) }

func (f *fixture) follow(a answer) answer {
	f.t.Helper()
	to, _, _ := strings.Cut(a.is(http.StatusSeeOther).Header().Get("Location"), "#")
	return f.get(to)
}

func (a answer) text() string {
	return strings.NewReplacer(styleSheet, "", `<script src="/round.js" defer></script>`, "").Replace(a.Body.String())
}

func (a answer) is(status int) answer {
	a.t.Helper()
	if a.Code != status {
		a.t.Fatalf("got status %d, want %d:\n%s", a.Code, status, a.text())
	}
	return a
}

// has checks that the parts come in this order.
func (a answer) has(parts ...string) answer {
	a.t.Helper()
	rest := a.text()
	for _, part := range parts {
		var found bool
		_, rest, found = strings.Cut(rest, part)
		if !found {
			a.t.Fatalf("%q is missing or out of order in:\n%s", part, a.text())
		}
	}
	return a
}

func (a answer) lacks(parts ...string) answer {
	a.t.Helper()
	for _, part := range parts {
		if strings.Contains(a.text(), part) {
			a.t.Fatalf("%q should not be in:\n%s", part, a.text())
		}
	}
	return a
}
