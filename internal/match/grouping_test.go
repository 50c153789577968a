package match

import (
	"fmt"
	"testing"
	"time"

	"medya/internal/feed"
	"medya/internal/model"
	"medya/internal/simulator"
	"medya/internal/store"
	"medya/internal/store/storetest"
)

// publish ingests the crisis's reports from one to before another, each from a site of its own.
func (r *rig) publish(from, until int) {
	r.t.Helper()
	for i := from; i < until; i++ {
		site, report := fmt.Sprint("site", i, ".example"), simulator.Crisis[i]
		item := feed.Item{ID: "1", Title: report.Title, Summary: report.Summary, Link: "https://" + site + "/1"}
		_, err := r.ingester.Ingest(feed.Listing{FeedID: uint64(100 + i), Source: site, Items: []feed.Item{item}}, time.Now())
		storetest.Must(r.t, err)
	}
}

func (r *rig) newGrouping() *Grouping { return &Grouping{Store: r.db.Store} }

func (r *rig) group(g *Grouping) {
	r.t.Helper()
	storetest.Must(r.t, g.Run(r.t.Context(), time.Time{}))
}

func (r *rig) events() []string {
	return r.db.Strings("concat(watch, ': ', mentions, ' in ', stories, ', first in ', first_outlet)", "medya.events")
}

func TestWorkersTakeOverEachOthersEvents(t *testing.T) {
	r := newRig(t, "Kestane")
	r.ingest(1, item("1", "Kestane Bank kitap bağışladı"), item("2", "Hiçbir takibe uymayan haber"))
	one, other := r.newGrouping(), r.newGrouping()
	for round, worker := range []*Grouping{one, other, one, r.newGrouping()} {
		r.publish(2*round, 2*round+2)
		r.group(worker)
	}
	want := []string{"Kestane: 1 in 1, first in gazete.example", "Kestane: 8 in 7, first in site0.example"}
	storetest.Same(t, "events", r.events(), want...)
	storetest.Equal(t, "outlines, of all items", r.db.Count("medya_data.outlines"), 10)

	r.db.Exec("OPTIMIZE TABLE medya_data.matches FINAL")
	r.ingest(1, item("1", "Kestane Bank köylere kitap bağışladı"))
	storetest.Same(t, "events after a merge of parts, and an edit", r.events(), want...)
	storetest.Equal(t, "mentions without an event", r.db.Count("medya_data.matches FINAL WHERE event = 0"), 0)
}

func TestALookBackFindsTheEventsOfUnmatchedItems(t *testing.T) {
	r := newRig(t)
	g := r.newGrouping()
	r.publish(0, 3)
	r.group(g)
	_, err := r.ingester.LookBack(t.Context(), r.save(watchFor("Kestane")), time.Time{}, false, func(int) {})
	storetest.Must(t, err)
	r.group(g)
	storetest.Same(t, "events", r.events(), "Kestane: 3 in 3, first in site0.example")
}

func TestARoundThatFailsIsRepeatedFromWhatIsStored(t *testing.T) {
	r := newRig(t, "Kestane")
	g := r.newGrouping()
	r.publish(0, 2)
	allow := r.db.RefuseWrites("outlines")
	if g.Run(t.Context(), time.Time{}) == nil {
		t.Fatal("the round should have failed")
	}
	allow()
	r.group(g)
	storetest.Equal(t, "items in memory", g.grouper.Len(), 2)
	storetest.Same(t, "events", r.events(), "Kestane: 2 in 2, first in site0.example")
}

func TestOutlinesGoWithTheirText(t *testing.T) {
	r, ctx := newRig(t), t.Context()
	g := r.newGrouping()
	r.publish(0, 2)
	r.group(g)
	erasure, err := r.db.ErasureOfLink(ctx, "https://site0.example/1")
	storetest.Must(t, err)
	storetest.Must(t, r.db.Erase(ctx, erasure.Keys))
	storetest.Must(t, r.db.Sweep(ctx, model.DefaultRetention))
	r.group(g)
	storetest.Equal(t, "on disk and in memory after an erasure", [2]int{r.db.Count("medya_data.outlines"), g.grouper.Len()}, [2]int{1, 1})

	brief := model.Retention{Unmatched: time.Second, Matched: time.Hour}
	storetest.Must(t, r.db.Configure(ctx, brief, time.UTC))
	for deadline := time.Now().Add(time.Minute); r.db.Count("medya_data.outlines")+g.grouper.Len() > 0; r.group(g) {
		storetest.Must(t, r.db.Sweep(ctx, brief))
		if time.Now().After(deadline) {
			t.Fatal("an outline has outlived the retention")
		}
	}
}

func TestARoundReadsLittleButMissesNoMention(t *testing.T) {
	r, now := newRig(t), time.Now()
	since, late := now.Add(-10*time.Minute), now.Add(-3*time.Minute)
	g := r.newGrouping()
	storetest.Equal(t, "the first round", g.lookFrom(since, nil), since)
	storetest.Must(t, g.Run(t.Context(), since))
	storetest.Equal(t, "the next", g.lookFrom(since, nil), g.ran.Add(-nearOverlap))
	storetest.Equal(t, "with a mention that was stored late", g.lookFrom(since, []store.Match{{FirstSeen: late}}), late)
	storetest.Equal(t, "after a restore", g.lookFrom(time.Time{}, nil), time.Time{})
	g.ranFarBack = now.Add(-farBackEvery)
	storetest.Equal(t, "now and then", g.lookFrom(since, nil), since)
}
