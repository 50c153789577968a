package crawl

import (
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"medya/internal/crawl/fetch"
	"medya/internal/crawl/schedule"
	"medya/internal/match"
	"medya/internal/model"
	"medya/internal/simulator"
	"medya/internal/store/mirror"
	"medya/internal/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

// rig is a crawler and a publisher whose one feed, /rss, is added and not yet read.
type rig struct {
	t       *testing.T
	db      storetest.DB
	crawler *Crawler
	site    *simulator.Server
	served  *simulator.Feed
	feed    model.Feed
}

func newRig(t *testing.T) *rig {
	t.Helper()
	site, err := simulator.Listen(t.Context(), "127.0.0.1")
	storetest.Must(t, err)
	r := &rig{t: t, db: storetest.Open(t), site: site, served: new(simulator.Feed)}
	site.Handle("/rss", r.served)
	r.publish("first")
	r.feed = r.db.PutFeed(site.URL("/rss"))
	r.restart()
	return r
}

// restart replaces the crawler with one that knows only what is stored.
func (r *rig) restart() {
	mirrored := mirror.New(r.db.Store)
	r.crawler = New(Config{
		Store: r.db.Store, Mirror: mirrored, Ingester: match.New(r.db.Store, mirrored, func(match.Tally) {}),
		Fetch:  fetch.Config{AgentName: "MedyaFeedReader", AllowPrivate: true},
		Limits: schedule.Limits{Min: time.Minute, Max: 5 * time.Minute, MaxBackoff: 6 * time.Hour},
		Polled: func(model.Poll) {},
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
	storetest.Must(r.t, err)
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
	storetest.Must(r.t, err)
	return plan
}

func (r *rig) view() model.FeedView {
	r.t.Helper()
	view, err := r.db.FeedView(r.t.Context(), r.feed.ID)
	storetest.Must(r.t, err)
	return view
}

func (r *rig) lastETag() string {
	requests := r.site.Requests("/rss")
	return requests[len(requests)-1].Header.Get("If-None-Match")
}

func (r *rig) titles() []string { return r.db.Strings("title", "medya.items") }

func TestValidatorsAreSavedOnlyOnceTheItemsAreStored(t *testing.T) {
	r := newRig(t)
	r.poll(model.Changed)
	_, old := r.served.Render()
	r.publish("second")
	allow := r.db.RefuseWrites("recent_text")
	if _, err := r.try(true); err == nil {
		t.Fatal("the poll ended well without storing its items")
	}
	allow()

	r.poll(model.Changed)
	storetest.Equal(t, "the ETag sent after the trouble", r.lastETag(), old)
	storetest.Same(t, "items", r.titles(), "first", "second")

	r.restart()
	storetest.Equal(t, "the answer after a restart", r.poll(model.Unchanged).Poll.Status, http.StatusNotModified)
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
			storetest.Equal(t, "failures", r.load().Failures, 0)
			r.step(false)
			storetest.Equal(t, "requests", len(r.site.Requests("/rss")), 1)
			storetest.Same(t, "items", r.titles(), "first")
			storetest.Same(t, "polls", r.db.Strings("outcome", "medya.polls"), model.Changed)
		})
	}
}

func TestADownloadLostInARestartIsFetchedAgain(t *testing.T) {
	r := newRig(t)
	fetched, err := r.crawler.Fetch(t.Context(), r.feed.ID, false)
	storetest.Must(t, err)
	r.restart()
	if _, err := r.crawler.Parse(t.Context(), r.feed.ID, fetched.Ref); !errors.Is(err, ErrNotSpooled) {
		t.Fatalf("got %v, want ErrNotSpooled", err)
	}
	storetest.Equal(t, "failures", r.step(false).Plan.Failures, 0)
	storetest.Same(t, "items", r.titles(), "first")
}

func TestOnlyAPermanentRedirectToAWorkingFeedIsRemembered(t *testing.T) {
	r := newRig(t)
	r.poll(model.Changed)
	r.site.Handle("/new", r.served)
	r.site.Handle("/page", simulator.File("text/html", "<html><body>Taşındık</body></html>"))

	r.site.Handle("/rss", simulator.Status(http.StatusFound, "Location", "/new"))
	r.poll(model.Unchanged)
	storetest.Equal(t, "after a 302", r.view().URL, r.site.URL("/rss"))

	r.site.Handle("/rss", simulator.Status(http.StatusMovedPermanently, "Location", "/page"))
	r.poll(model.Failed)
	storetest.Equal(t, "after a 301 to a web page", r.view().URL, r.site.URL("/rss"))

	r.site.Handle("/rss", simulator.Status(http.StatusMovedPermanently, "Location", "/new"))
	r.publish("second")
	storetest.Equal(t, "new items at the new address", r.poll(model.Changed).Poll.New, 1)
	storetest.Equal(t, "after a 301 to a feed", r.view().URL, r.site.URL("/new"))

	asked := len(r.site.Requests("/rss"))
	r.restart()
	r.poll(model.Unchanged)
	storetest.Equal(t, "requests for the old address", len(r.site.Requests("/rss")), asked)
}

func TestAMoveToAFeedThatIsReadAlreadyStoresNothing(t *testing.T) {
	r := newRig(t)
	other := r.db.PutFeed(r.site.URL("/other"))
	r.site.Handle("/other", r.served)
	r.site.Handle("/rss", simulator.Status(http.StatusPermanentRedirect, "Location", "/other"))
	storetest.Must(t, r.db.SaveCustomers(t.Context(), model.Customer{Name: "kıyı", Plan: model.Free, Active: true}))
	storetest.Must(t, r.db.SaveFollows(t.Context(), model.Follow{CustomerID: "kıyı", FeedID: r.feed.ID, Following: true}))

	storetest.Equal(t, "state", r.step(false).Plan.State, model.Stopped)
	storetest.Equal(t, "error", r.view().Error, "moved to "+other.URL)
	storetest.Equal(t, "address", r.view().URL, r.feed.URL)
	storetest.Equal(t, "rows of text", r.db.Count("medya_data.recent_text"), 0)
	storetest.Equal(t, "records", r.db.Count("medya_data.seen"), 0)
	mirror.AwaitWorkers()
	storetest.Must(t, r.crawler.Mirror.Refresh(t.Context()))
	storetest.Equal(t, "followers of the other feed", r.crawler.Mirror.Followers(other.ID).All, 1)
}

func TestABodyOverTheLimitIsRetriedHourlyAtMost(t *testing.T) {
	r := newRig(t)
	r.site.Handle("/rss", simulator.File("application/rss+xml", "<rss><channel>"+strings.Repeat(" ", fetch.MaxBody)))
	r.load() // or the load below would be the first, and hurry a new feed
	step := r.poll(model.Failed)
	if !strings.Contains(step.Poll.Error, "8 MB") {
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
	_, status, err := r.db.LoadFeed(r.feed.ID)
	storetest.Must(r.t, err)
	remembered, err := memoryOf(status)
	storetest.Must(r.t, err)
	remembered.Validators.LastBody = time.Now().Add(-25 * time.Hour)
	aged, err := json.Marshal(remembered)
	storetest.Must(r.t, err)
	status.Memory = string(aged)
	storetest.Must(r.t, r.db.SaveStatus(&status, nil))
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
	saysDistrusted := func() bool { return strings.Contains(r.view().Reason, "distrusted") }
	r.poll(model.Changed)
	r.publish("hidden")
	r.poll(model.Unchanged)
	storetest.Equal(t, "distrusted within the day", saysDistrusted(), false)

	r.ageValidators()
	r.poll(model.Changed)
	storetest.Equal(t, "distrusted after the check", saysDistrusted(), true)

	r.site.Handle("/rss", r.served)
	r.publish("honest")
	r.poll(model.Changed)
	storetest.Equal(t, "the ETag sent while distrusted", r.lastETag(), "")
	storetest.Equal(t, "distrusted once they changed", saysDistrusted(), false)
	storetest.Equal(t, "the next answer", r.poll(model.Unchanged).Poll.Status, http.StatusNotModified)
}

func TestAPausedFeedIsPolledOnlyByHand(t *testing.T) {
	r := newRig(t)
	r.feed.Paused = true
	storetest.Must(t, r.db.SaveFeeds(t.Context(), r.feed))
	storetest.Equal(t, "refusal", r.step(false).Skipped, "the feed is paused")
	storetest.Equal(t, "requests", len(r.site.Requests()), 0)
	storetest.Equal(t, "state after a poll by hand", r.poll(model.Changed).Plan.State, model.Paused)
}

func TestABlockedSiteGetsNoRequestEvenByHand(t *testing.T) {
	r := newRig(t)
	r.load()
	storetest.Must(t, r.db.SaveSiteRule(t.Context(), model.SiteRule{Domain: r.feed.Source, Blocked: true}))
	mirror.AwaitWorkers()
	for _, byHand := range []bool{false, true} {
		storetest.Equal(t, "refusal", r.step(byHand).Skipped, "the feed is blocked")
	}
	storetest.Equal(t, "requests", len(r.site.Requests()), 0)
}

func TestAFeedThatIsNotDueOrHasStoppedIsNotRequested(t *testing.T) {
	r := newRig(t)
	r.poll(model.Changed)
	storetest.Equal(t, "refusal", r.step(false).Skipped, "the feed is not due")
	r.site.Handle("/rss", simulator.Status(http.StatusGone))
	r.poll(model.Failed)
	storetest.Equal(t, "refusal by hand", r.step(true).Skipped, "the feed is stopped: `feed resume` tries it again")
	storetest.Equal(t, "requests", len(r.site.Requests("/rss")), 2)
}
