package crawl

import (
	"net/http"
	"testing"

	"medya/internal/model"
	"medya/internal/simulator"
	"medya/internal/store/storetest"
)

func (r *rig) handOver() {
	r.t.Helper()
	step, err := r.crawler.FetchBriefly(r.t.Context(), r.feed.ID, false)
	storetest.Must(r.t, err)
	storetest.Equal(r.t, "handed over", step.HandedOver, true)
}

func TestASlowRequestIsHandedOverAndNotRepeated(t *testing.T) {
	r, answer := newRig(t), make(chan struct{})
	r.site.Handle("/rss", http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		<-answer
		r.served.ServeHTTP(w, request)
	}))
	r.handOver()
	close(answer)
	storetest.Equal(t, "new items", r.step(false).Poll.New, 1)
	storetest.Equal(t, "requests", len(r.site.Requests("/rss")), 1)
}

func TestAnEditEndsARequestThatWasHandedOver(t *testing.T) {
	r := newRig(t)
	r.site.Handle("/rss", http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) { <-request.Context().Done() }))
	r.handOver()
	r.feed.Paused = true
	storetest.Must(t, r.db.SaveFeeds(t.Context(), r.feed))
	storetest.Equal(t, "state", r.load().State, model.Paused)
	storetest.Equal(t, "polls", r.db.Count("medya.polls"), 0)
}

func TestAFailureIsLeftForTheActivityToRecord(t *testing.T) {
	r := newRig(t)
	r.site.Handle("/rss", simulator.Status(http.StatusServiceUnavailable))
	r.handOver()
	storetest.Equal(t, "polls so far", r.db.Count("medya.polls"), 0)
	plan := r.step(false).Plan
	storetest.Equal(t, "failures", plan.Failures, 1)
	storetest.Equal(t, "healthy", plan.Healthy, false)
	storetest.Equal(t, "requests", len(r.site.Requests("/rss")), 1)
}
