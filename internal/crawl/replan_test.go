package crawl

import (
	"testing"
	"time"

	"medya/internal/db/dbtest"
)

func TestOtherFlagsReplanAFeedOnce(t *testing.T) {
	r := newRig(t)
	r.load() // as the workflow does first, or a later one would take the feed for new and make it due
	r.step(false)
	listed := func() (workflows []string) {
		feeds, err := r.crawler.PlannedOtherwise(t.Context())
		dbtest.Must(t, err)
		for _, f := range feeds {
			workflows = append(workflows, f.WorkflowID)
		}
		return workflows
	}
	r.restart()
	dbtest.Same(t, "feeds to wake under the same flags", listed())

	// The backoff changes nothing that a working feed shows, and the new flags must be noted all the same.
	for _, flag := range []*time.Duration{&r.crawler.Limits.Max, &r.crawler.Limits.MaxBackoff} {
		*flag = 2 * time.Minute
		dbtest.Same(t, "feeds to wake", listed(), r.feed.WorkflowID)
		plan, err := r.crawler.Load(t.Context(), r.feed.ID)
		dbtest.Must(t, err)
		if plan.Wait < time.Minute || plan.Wait > 2*time.Minute {
			t.Errorf("the feed waits %s", plan.Wait)
		}
		dbtest.Same(t, "feeds to wake afterwards", listed())
	}
}
