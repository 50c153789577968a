package match

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"medya/internal/coverage"
	"medya/internal/db/dbtest"
	"medya/internal/feed"
	"medya/internal/model/address"
	"medya/internal/settings"
	"medya/internal/simulator"
)

// publish ingests the crisis's reports from one to before another, each from a site of its own.
func (r *rig) publish(from, until int) {
	r.t.Helper()
	for i := from; i < until; i++ {
		site, report := fmt.Sprint("site", i, ".example"), simulator.Crisis[i]
		item := feed.Item{ID: "1", Title: report.Title, Summary: report.Summary, Link: "https://" + site + "/1"}
		_, err := r.ingester.Ingest(feed.Listing{FeedID: uint64(100 + i), Source: site, Items: []feed.Item{item}}, time.Now())
		dbtest.Must(r.t, err)
	}
}

func (r *rig) newGrouping() *Grouping { return &Grouping{DB: r.db.DB} }

func (r *rig) group(g *Grouping) {
	r.t.Helper()
	dbtest.Must(r.t, g.Run(r.t.Context(), time.Time{}))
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
	dbtest.Same(t, "events", r.events(), want...)
	dbtest.Equal(t, "outlines, of all items", r.db.Count("medya_data.outlines"), 10)

	r.db.Exec("OPTIMIZE TABLE medya_data.matches FINAL")
	r.ingest(1, item("1", "Kestane Bank köylere kitap bağışladı"))
	dbtest.Same(t, "events after a merge of parts, and an edit", r.events(), want...)
	dbtest.Equal(t, "mentions without an event", r.db.Count("medya_data.matches FINAL WHERE event = 0"), 0)
}

func TestNewsDoesNotWaitBehindAnImport(t *testing.T) {
	const imported = 2*groupItems + 100
	r := newRig(t, "Kestane")
	g := r.newGrouping()
	var backlog []feed.Item
	for i := range imported {
		backlog = append(backlog, item(fmt.Sprint(i), fmt.Sprintf("Eski haber %x", address.Hash(fmt.Sprint(i)))))
	}
	for feedID, items := range slices.Collect(slices.Chunk(backlog, groupItems/2)) {
		r.ingest(uint64(1+feedID), items...)
	}
	r.publish(0, 3)
	r.group(g)
	dbtest.Same(t, "after one round", r.events(), "Kestane: 3 in 3, first in site0.example")
	dbtest.Equal(t, "outlines after one round", r.db.Count("medya_data.outlines"), groupItems+3)
	for g.IsBehind() {
		r.group(g)
	}
	dbtest.Equal(t, "outlines in the end", r.db.Count("medya_data.outlines"), imported+3)
}

func TestALookBackFindsTheEventsOfUnmatchedItems(t *testing.T) {
	r := newRig(t)
	g := r.newGrouping()
	r.publish(0, 3)
	r.group(g)
	_, err := r.ingester.LookBack(t.Context(), r.save(watchFor("Kestane")), time.Time{}, false, func(int) {})
	dbtest.Must(t, err)
	r.group(g)
	dbtest.Same(t, "events", r.events(), "Kestane: 3 in 3, first in site0.example")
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
	dbtest.Equal(t, "items in memory", g.grouper.Len(), 2)
	dbtest.Same(t, "events", r.events(), "Kestane: 2 in 2, first in site0.example")
}

func TestOutlinesGoWithTheirText(t *testing.T) {
	r, ctx := newRig(t), t.Context()
	g := r.newGrouping()
	r.publish(0, 2)
	r.group(g)
	erasure, err := coverage.ReadErasureOfLink(ctx, r.db.DB, "https://site0.example/1")
	dbtest.Must(t, err)
	dbtest.Must(t, coverage.SaveErasedKeys(ctx, r.db.DB, erasure.Keys))
	dbtest.Must(t, coverage.Sweep(ctx, r.db.DB, settings.DefaultRetention))
	r.group(g)
	dbtest.Equal(t, "on disk and in memory after an erasure", [2]int{r.db.Count("medya_data.outlines"), g.grouper.Len()}, [2]int{1, 1})

	brief := settings.Retention{Unmatched: time.Second, Matched: time.Hour}
	dbtest.Must(t, settings.Configure(ctx, r.db.DB, brief, time.UTC))
	for deadline := time.Now().Add(time.Minute); r.db.Count("medya_data.outlines")+g.grouper.Len() > 0; r.group(g) {
		dbtest.Must(t, coverage.Sweep(ctx, r.db.DB, brief))
		if time.Now().After(deadline) {
			t.Fatal("an outline has outlived the retention")
		}
	}
}

func TestARoundReadsLittleButMissesNoMention(t *testing.T) {
	r, now := newRig(t), time.Now()
	since, late := now.Add(-10*time.Minute), now.Add(-3*time.Minute)
	g := r.newGrouping()
	dbtest.Equal(t, "the first round", g.lookFrom(since, nil), since)
	dbtest.Must(t, g.Run(t.Context(), since))
	dbtest.Equal(t, "the next", g.lookFrom(since, nil), g.ran.Add(-nearOverlap))
	dbtest.Equal(t, "with a mention that was stored late", g.lookFrom(since, []coverage.Match{{FirstSeen: late}}), late)
	dbtest.Equal(t, "after a restore", g.lookFrom(time.Time{}, nil), time.Time{})
	g.ranFarBack = now.Add(-farBackEvery)
	dbtest.Equal(t, "now and then", g.lookFrom(since, nil), since)
}
