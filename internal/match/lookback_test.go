package match

import (
	"testing"
	"time"

	"medya/internal/customer"
	"medya/internal/db/dbtest"
)

func (r *rig) lookBack(rematch bool, watches ...customer.Watch) (made int) {
	r.t.Helper()
	made, err := r.ingester.LookBack(r.t.Context(), watches, time.Time{}, rematch, func(int) {})
	dbtest.Must(r.t, err)
	return made
}

func TestALookBackKeepsWhatItFindsAndAlertsNobody(t *testing.T) {
	r := newRig(t)
	r.ingest(1, item("1", "Baraj doldu"), item("2", "Hava açık"))
	watches := r.save(watchFor("baraj"))

	made, err := r.ingester.LookBack(t.Context(), watches, time.Now(), false, func(int) {})
	dbtest.Must(t, err)
	dbtest.Equal(t, "mentions made of items since now", made, 0)

	dbtest.Equal(t, "mentions made", r.lookBack(false, watches...), 1)
	dbtest.Equal(t, "mentions made by a repeat", r.lookBack(false, watches...), 0)
	dbtest.Same(t, "mentions", r.mentions(), "baraj: Baraj doldu")
	dbtest.Same(t, "kept text", r.db.Strings("title", "medya_data.kept_text FINAL"), "Baraj doldu")
	dbtest.Equal(t, "mentions to alert", r.db.Count("medya_data.live_matches WHERE alertable"), 0)
}

func TestOnlyARematchEndsPastMentions(t *testing.T) {
	r := newRig(t, "baraj", "doldu")
	r.ingest(1, item("1", "Baraj doldu"), item("2", "Gölet kurudu"))
	edited := r.watches[0]
	edited.Query = "gölet"
	watches := r.save(edited)
	r.lookBack(false, watches...)
	dbtest.Same(t, "after a look back", r.mentions(), "baraj: Baraj doldu", "baraj: Gölet kurudu", "doldu: Baraj doldu")
	r.lookBack(true, watches...)
	dbtest.Same(t, "after a rematch", r.mentions(), "baraj: Gölet kurudu", "doldu: Baraj doldu")
}

func TestALookBackWithMoreHitsThanAStepFindsThemAll(t *testing.T) {
	r := newRig(t)
	watches, items := crowd()
	r.ingest(1, items...)
	want := len(watches) * len(items)
	dbtest.Equal(t, "mentions made", r.lookBack(false, r.save(watches...)...), want)
	dbtest.Equal(t, "mentions", r.db.Count("medya.mentions"), want)
}
