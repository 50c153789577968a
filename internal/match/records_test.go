package match

import (
	"fmt"
	"testing"

	"medya/internal/db/dbtest"
	"medya/internal/feed"
)

func TestALongHistoryIsReadInPartAndStillKnowsItsItems(t *testing.T) {
	r := newRig(t)
	var past []feed.Item
	for i := range longHistory {
		past = append(past, item(fmt.Sprint("past-", i), fmt.Sprint("Eski haber ", i)))
	}
	r.ingest(1, past...)
	r.ingest(1, item("present", "Baraj doldu"))

	newID := past[8]
	newID.ID = "another"
	next := []feed.Item{past[7], newID, item("past-9", "Düzeltilen haber"), item("new", "Gölet doldu")}
	known, err := r.ingester.recordsFor(t.Context(), []*job{{listing: listing(1, next...)}})
	dbtest.Must(t, err)
	dbtest.Equal(t, "records read: the three that return, and the one that is listed", len(known[1]), 4)
	dbtest.Equal(t, "tally", r.ingest(1, next...), Tally{New: 1, Updated: 1})
}
