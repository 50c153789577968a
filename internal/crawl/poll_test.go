package crawl

import (
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"medya/internal/caller"
	"medya/internal/crawl/fetch"
	"medya/internal/crawl/schedule"
	"medya/internal/customer"
	"medya/internal/db/dbtest"
	"medya/internal/match"
	"medya/internal/mirror"
	"medya/internal/model"
	"medya/internal/simulator"
	"medya/internal/source"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

// rig is a crawler and a publisher whose one feed, /rss, is added and not yet read.
type rig struct {
	t       *testing.T
	db      dbtest.Database
	crawler *Crawler
	site    *simulator.Server
	served  *simulator.Feed
	feed    source.Feed
}

func newRig(t *testing.T) *rig {
	t.Helper()
	site, err := simulator.Listen(t.Context(), "127.0.0.1")
	dbtest.Must(t, err)
	r := &rig{t: t, db: dbtest.Open(t), site: site, served: new(simulator.Feed)}
	site.Handle("/rss", r.served)
	r.publish("first")
	r.feed = r.db.PutFeed(site.URL("/rss"))
	r.restart()
	return r
}

// restart replaces the crawler with one that knows only what is stored.
func (r *rig) restart() {
	mirrored := mirror.New(r.db.DB)
	r.crawler = New(Config{
		DB: r.db.DB, Mirror: mirrored, Ingester: match.New(r.db.DB, mirrored, func(match.Tally) {}),
		Fetch:  fetch.Config{AgentName: "MedyaFeedReader", AllowPrivate: true},
		Limits: schedule.Limits{Min: time.Minute, Max: 5 * time.Minute, MaxBackoff: 6 * time.Hour},
		Polled: func(source.Poll) {},
	}, Lane{Count: 1, Held: func() error { return nil }})
	crawler := r.crawler
	r.t.Cleanup(func() { _ = crawler.Close() })
}

func (r *rig) publish(title string) {
	r.served.Publish(simulator.Item{ID: title, Title: title, Link: r.site.URL("/haber/" + title), Published: time.Now()})
}

// try goes through a poll's steps as the workflow does.
func (r *rig) try(byHand bool) (model.Step, error) {
	ctx, id := r.t.Context(), r.feed.ID
	step, err := r.crawler.Fetch(ctx, id, byHand)
	if step.Ref != 0 {
		step, err = r.crawler.Parse(ctx, id, step.Ref)
	}
	if step.Ref != 0 {
		step, err = r.crawler.Match(ctx, id, step.Ref)
	}
	return step, err
}

func (r *rig) step(byHand bool) model.Step {
	r.t.Helper()
	step, err := r.try(byHand)
	dbtest.Must(r.t, err)
	return step
}

// poll polls by hand, so that the feed need not be due.
func (r *rig) poll(wantOutcome string) model.Step {
	r.t.Helper()
	step := r.step(true)
	if step.Poll == nil || step.Poll.Outcome != wantOutcome {
		r.t.Fatalf("got the poll %+v (%s), want one that is %s", step.Poll, step.Skipped, wantOutcome)
	}
	return step
}

func (r *rig) load() model.Plan {
	r.t.Helper()
	plan, err := r.crawler.Load(r.t.Context(), r.feed.ID)
	dbtest.Must(r.t, err)
	return plan
}

func (r *rig) view() source.FeedView {
	r.t.Helper()
	view, err := source.ReadFeedView(r.t.Context(), r.db.DB, r.feed.ID)
	dbtest.Must(r.t, err)
	return view
}

func (r *rig) lastETag() string {
	requests := r.site.Requests("/rss")
	return requests[len(requests)-1].Header.Get("If-None-Match")
}

func (r *rig) titles() []string { return r.db.Strings("title", "medya.items") }

func TestValidatorsAreSavedOnlyOnceTheItemsAreStored(t *testing.T) {
	r := newRig(t)
	r.poll(source.Changed)
	_, old := r.served.Render()
	r.publish("second")
	allow := r.db.RefuseWrites("recent_text")
	if _, err := r.try(true); err == nil {
		t.Fatal("the poll ended well without storing its items")
	}
	allow()

	r.poll(source.Changed)
	dbtest.Equal(t, "the ETag sent after the trouble", r.lastETag(), old)
	dbtest.Same(t, "items", r.titles(), "first", "second")

	r.restart()
	dbtest.Equal(t, "the answer after a restart", r.poll(source.Unchanged).Poll.Status, http.StatusNotModified)
}

func TestOurOwnTroubleCostsThePublisherNothing(t *testing.T) {
	for _, table := range []string{"recent_text", "seen", "feed_status"} {
		t.Run("writing "+table, func(t *testing.T) {
			r := newRig(t)
			r.load()
			allow := r.db.RefuseWrites(table)
			if _, err := r.try(false); err == nil {
				t.Fatal("the poll ended well")
			}
			allow()
			dbtest.Equal(t, "failures", r.load().Failures, 0)
			r.step(false)
			dbtest.Equal(t, "requests", len(r.site.Requests("/rss")), 1)
			dbtest.Same(t, "items", r.titles(), "first")
			dbtest.Same(t, "polls", r.db.Strings("outcome", "medya.polls"), source.Changed)
		})
	}
}

func TestADownloadLostInARestartIsFetchedAgain(t *testing.T) {
	r := newRig(t)
	fetched, err := r.crawler.Fetch(t.Context(), r.feed.ID, false)
	dbtest.Must(t, err)
	r.restart()
	if _, err := r.crawler.Parse(t.Context(), r.feed.ID, fetched.Ref); !errors.Is(err, ErrNotSpooled) {
		t.Fatalf("got %v, want ErrNotSpooled", err)
	}
	dbtest.Equal(t, "failures", r.step(false).Plan.Failures, 0)
	dbtest.Same(t, "items", r.titles(), "first")
}

func TestOnlyAPermanentRedirectToAWorkingFeedIsRemembered(t *testing.T) {
	r := newRig(t)
	r.poll(source.Changed)
	r.site.Handle("/new", r.served)
	r.site.Handle("/page", simulator.File("text/html", "<html><body>Taşındık</body></html>"))

	r.site.Handle("/rss", simulator.Status(http.StatusFound, "Location", "/new"))
	r.poll(source.Unchanged)
	dbtest.Equal(t, "after a 302", r.view().URL, r.site.URL("/rss"))

	r.site.Handle("/rss", simulator.Status(http.StatusMovedPermanently, "Location", "/page"))
	r.poll(source.Failed)
	dbtest.Equal(t, "after a 301 to a web page", r.view().URL, r.site.URL("/rss"))

	r.site.Handle("/rss", simulator.Status(http.StatusMovedPermanently, "Location", "/new"))
	r.publish("second")
	dbtest.Equal(t, "new items at the new address", r.poll(source.Changed).Poll.New, 1)
	dbtest.Equal(t, "after a 301 to a feed", r.view().URL, r.site.URL("/new"))

	asked := len(r.site.Requests("/rss"))
	r.restart()
	r.poll(source.Unchanged)
	dbtest.Equal(t, "requests for the old address", len(r.site.Requests("/rss")), asked)
}

func TestAMoveToAFeedThatIsReadAlreadyStoresNothing(t *testing.T) {
	r := newRig(t)
	other := r.db.PutFeed(r.site.URL("/other"))
	r.site.Handle("/other", r.served)
	r.site.Handle("/rss", simulator.Status(http.StatusPermanentRedirect, "Location", "/other"))
	dbtest.Must(t, customer.SaveCustomers(t.Context(), r.db.DB, customer.Customer{Name: "kıyı", Plan: customer.Free, Active: true}))
	dbtest.Must(t, customer.SaveFollows(t.Context(), r.db.DB, customer.Follow{CustomerID: "kıyı", FeedID: r.feed.ID, Following: true}))

	dbtest.Equal(t, "state", r.step(false).Plan.State, model.Stopped)
	dbtest.Equal(t, "error", r.view().Error.String(), "moved to "+other.URL)
	dbtest.Equal(t, "address", r.view().URL, r.feed.URL)
	dbtest.Equal(t, "rows of text", r.db.Count("medya_data.recent_text"), 0)
	dbtest.Equal(t, "records", r.db.Count("medya_data.seen"), 0)
	caller.AwaitMirrors()
	dbtest.Must(t, r.crawler.Mirror.Refresh(t.Context()))
	dbtest.Equal(t, "followers of the other feed", r.crawler.Mirror.Followers(other.ID).All, 1)
}

func TestABodyOverTheLimitIsRetriedHourlyAtMost(t *testing.T) {
	r := newRig(t)
	r.site.Handle("/rss", simulator.File("application/rss+xml", "<rss><channel>"+strings.Repeat(" ", fetch.MaxBody)))
	r.load() // or the load below would be the first, and hurry a new feed
	step := r.poll(source.Failed)
	if !strings.Contains(step.Poll.Error.Message().String(), "8 MB") {
		t.Errorf("the error does not name the limit: %s", step.Poll.Error)
	}
	r.restart()
	if plan := r.load(); plan.Retries.Interval != time.Hour || plan.Wait < time.Hour {
		t.Errorf("got %+v, want a backoff that starts from an hour", plan)
	}
}

// ageValidators makes the last body a day old.
func (r *rig) ageValidators() {
	r.t.Helper()
	_, status, err := source.LoadFeed(r.db.DB, r.feed.ID)
	dbtest.Must(r.t, err)
	remembered, err := memoryOf(status)
	dbtest.Must(r.t, err)
	remembered.Validators.LastBody = time.Now().Add(-25 * time.Hour)
	aged, err := json.Marshal(remembered)
	dbtest.Must(r.t, err)
	status.Memory = string(aged)
	dbtest.Must(r.t, source.SaveStatus(r.db.DB, &status, nil))
	r.restart()
}

func TestValidatorsThatHidNewsAreDistrustedUntilTheyChange(t *testing.T) {
	r := newRig(t)
	r.site.Handle("/rss", http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		w.Header().Set("ETag", `"stuck"`)
		if request.Header.Get("If-None-Match") != "" {
			w.WriteHeader(http.StatusNotModified)
			return
		}
		body, _ := r.served.Render()
		_, _ = w.Write(body)
	}))
	saysDistrusted := func() bool { return strings.Contains(r.view().Reason.String(), "distrusted") }
	r.poll(source.Changed)
	r.publish("hidden")
	r.poll(source.Unchanged)
	dbtest.Equal(t, "distrusted within the day", saysDistrusted(), false)

	r.ageValidators()
	r.poll(source.Changed)
	dbtest.Equal(t, "distrusted after the check", saysDistrusted(), true)

	r.site.Handle("/rss", r.served)
	r.publish("honest")
	r.poll(source.Changed)
	dbtest.Equal(t, "the ETag sent while distrusted", r.lastETag(), "")
	dbtest.Equal(t, "distrusted once they changed", saysDistrusted(), false)
	dbtest.Equal(t, "the next answer", r.poll(source.Unchanged).Poll.Status, http.StatusNotModified)
}

func TestAPausedFeedIsPolledOnlyByHand(t *testing.T) {
	r := newRig(t)
	r.feed.Paused = true
	dbtest.Must(t, source.SaveFeeds(t.Context(), r.db.DB, r.feed))
	dbtest.Equal(t, "refusal", r.step(false).Skipped.Message().String(), "the feed is paused")
	dbtest.Equal(t, "requests", len(r.site.Requests()), 0)
	dbtest.Equal(t, "state after a poll by hand", r.poll(source.Changed).Plan.State, model.Paused)
}

func TestABlockedSiteGetsNoRequestEvenByHand(t *testing.T) {
	r := newRig(t)
	r.load()
	dbtest.Must(t, source.SaveSiteRule(t.Context(), r.db.DB, source.SiteRule{Domain: r.feed.Source, Blocked: true}))
	caller.AwaitMirrors()
	for _, byHand := range []bool{false, true} {
		dbtest.Equal(t, "refusal", r.step(byHand).Skipped.Message().String(), "the feed is blocked")
	}
	dbtest.Equal(t, "requests", len(r.site.Requests()), 0)
}

func TestAFeedThatIsNotDueOrHasStoppedIsNotRequested(t *testing.T) {
	r := newRig(t)
	r.poll(source.Changed)
	dbtest.Equal(t, "refusal", r.step(false).Skipped.Message().String(), "the feed is not due")
	r.site.Handle("/rss", simulator.Status(http.StatusGone))
	r.poll(source.Failed)
	dbtest.Equal(t, "refusal by hand", r.step(true).Skipped.Message().String(), "the feed is stopped: `feed resume` tries it again")
	dbtest.Equal(t, "requests", len(r.site.Requests("/rss")), 2)
}
