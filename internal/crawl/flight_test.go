package crawl

import (
	"net/http"
	"testing"

	"medya/internal/db/dbtest"
	"medya/internal/model"
	"medya/internal/simulator"
	"medya/internal/source"
)

func (r *rig) handOver() {
	r.t.Helper()
	step, err := r.crawler.FetchBriefly(r.t.Context(), r.feed.ID, false)
	dbtest.Must(r.t, err)
	dbtest.Equal(r.t, "handed over", step.HandedOver, true)
}

func TestASlowRequestIsHandedOverAndNotRepeated(t *testing.T) {
	r, answer := newRig(t), make(chan struct{})
	r.site.Handle("/rss", http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		<-answer
		r.served.ServeHTTP(w, request)
	}))
	r.handOver()
	close(answer)
	dbtest.Equal(t, "new items", r.step(false).Poll.New, 1)
	dbtest.Equal(t, "requests", len(r.site.Requests("/rss")), 1)
}

func TestAnEditEndsARequestThatWasHandedOver(t *testing.T) {
	r := newRig(t)
	r.site.Handle("/rss", http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) { <-request.Context().Done() }))
	r.handOver()
	r.feed.Paused = true
	dbtest.Must(t, source.SaveFeeds(t.Context(), r.db.DB, r.feed))
	dbtest.Equal(t, "state", r.load().State, model.Paused)
	dbtest.Equal(t, "polls", r.db.Count("medya.polls"), 0)
}

func TestAFailureIsLeftForTheActivityToRecord(t *testing.T) {
	r := newRig(t)
	r.site.Handle("/rss", simulator.Status(http.StatusServiceUnavailable))
	r.handOver()
	dbtest.Equal(t, "polls so far", r.db.Count("medya.polls"), 0)
	plan := r.step(false).Plan
	dbtest.Equal(t, "failures", plan.Failures, 1)
	dbtest.Equal(t, "healthy", plan.Healthy, false)
	dbtest.Equal(t, "requests", len(r.site.Requests("/rss")), 1)
}
