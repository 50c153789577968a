package web

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"testing"
	"time"

	"go.temporal.io/sdk/client"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/source"
)

func (*fakeTemporal) SignalWithStartWorkflow(context.Context, string, string, any, client.StartWorkflowOptions, any, ...any) (client.WorkflowRun, error) {
	return endedRun{}, nil
}

func TestEvents(t *testing.T) {
	f, now := newFixture(t), time.Now().Truncate(time.Second)
	must(t, customer.SaveCustomers(t.Context(), f.DB, customer.Customer{Name: "Kıyı", Active: true}))
	w, other := f.addWatch("Kıyı", "baraj", "baraj"), f.addWatch("Ova", "ova", "baraj")
	must(t, source.SaveOutlets(t.Context(), f.DB, source.Outlet{Domain: "site1.example", Kind: model.National},
		source.Outlet{Domain: "site2.example", Kind: model.Local}))
	add := func(watch customer.Watch, article, story, event uint64, title string, seen time.Duration, published time.Time) {
		must(t, coverage.SaveFindings(t.Context(), f.DB, coverage.Findings{Matches: []coverage.Match{{
			WatchID: watch.ID, Article: article, Story: story, Event: event, Title: title, Outlet: fmt.Sprint("site", article, ".example"),
			FirstSeen: now.Add(-seen), Published: &published, Version: 1,
		}}}))
	}
	id := func(event uint64) string { return coverage.FormatKey(coverage.EventKey(customer.Key("Kıyı"), event)) }
	article := func(owner string, number uint64) url.Values {
		return url.Values{"article": {coverage.ArticleID(customer.Key(owner), number)}}
	}
	year, month, date := now.In(f.Zone).Add(-2 * time.Hour).Date()
	add(w, 1, 1, 1, "Baraj taştı", 50*time.Minute, now.Add(-55*time.Minute))
	add(w, 2, 2, 1, "Sular <b>köyü bastı", 30*time.Minute, now.Add(-70*time.Minute))
	add(w, 3, 1, 1, "BARAJ TAŞTI", 20*time.Minute, now.Add(-3*day))
	add(w, 4, 4, 4, "Köy boşaltıldı", 10*time.Minute, time.Date(year, month, date, 0, 0, 0, 0, f.Zone))
	add(w, 5, 5, 5, "Yol kapandı", 5*time.Minute, now.Add(time.Hour))
	add(other, 1, 1, 1, "Baraj taştı", time.Minute, now)

	f.get("/?customer=Kıyı&period=7d").has(total(5), "Yol kapandı", "köyü bastı",
		"/events/"+id(1), "3 outlets", "Baraj taştı", "BARAJ TAŞTI", "reprint")
	f.get("/events/"+id(1)).is(http.StatusOK).
		has(`id="first">site2.example`, `id="outlets">3`, "within 50 min", "National <b>1", "Local <b>1",
			"No kind given <b>1", "Sular &lt;b&gt;köyü", "Baraj taştı", "+15 min", "1 reprint")
	f.get("/events/"+id(1)+"?lang=tr").has("İlk yayımlayan", "Ulusal")
	for _, outside := range []string{id(9), "x"} {
		f.get("/events/" + outside).is(http.StatusNotFound)
	}

	f.get("/events/" + coverage.MentionID(w.ID, 3)).has(`id="outlets">3`)

	merge := func(ids ...string) answer { return f.post("/events/merge", url.Values{"event": ids}) }
	merge(id(1), id(1)).is(http.StatusUnprocessableEntity).has("at least two")
	merge(id(1), coverage.MentionID(other.ID, 1)).is(http.StatusUnprocessableEntity).has("one customer")
	f.follow(merge(id(5), id(4))).has("one event now", `id="first">site4.example`, total(2))
	merged := f.follow(merge(id(4), id(1))).has(`id="first">site2.example`, total(5))
	add(w, 6, 6, 5, "Yol hâlâ kapalı", time.Minute, now)
	f.get("/events/"+id(5)).has(total(6), "hâlâ kapalı")

	undo := func(shown answer) answer {
		return f.post(shown.found(`action="([^"]*do=undo)"`), url.Values{"undo": {shown.found(`name="undo" value="(\d+)"`)}})
	}
	f.post("/events/detach", article("Kıyı", 9)).is(http.StatusNotFound)
	f.post("/events/detach", article("Ova", 1)).is(http.StatusBadRequest).has("only one")
	detached := f.follow(f.post("/events/detach", article("Kıyı", 1))).has("Undo", total(5)).lacks("Baraj taştı")
	f.get("/report?customer=Kıyı").reads("Articles 6 Events 2")
	f.follow(undo(detached)).has("It is undone.", total(6), "Baraj taştı")
	f.get("/report?customer=Kıyı").reads("Articles 6 Events 1")

	f.follow(undo(merged)).has(total(3))
	f.get("/events/"+id(5)).has(`id="first">site4.example`, total(3)) // the merge before that stays
	undo(merged).is(http.StatusUnprocessableEntity).has("undone already")
}

func TestAnEventThatWasMergedAcrossWeeksIsWholeInTheList(t *testing.T) {
	f := newFixture(t)
	reports := []article{{source: "a.example", title: "Dava açıldı", age: 25 * day}, {source: "b.example", title: "Dava bitti"}}
	for i := range eventsPerPage { // which fill the page, so that it need not look far back
		reports = append(reports, article{source: "c.example", title: fmt.Sprint("Başka ", i), age: time.Hour})
	}
	w := f.addWatch("Kıyı", "dava", "Dava")
	f.addMentions(w, reports...)
	var ids []string
	for _, r := range reports[:2] {
		ids = append(ids, coverage.MentionID(w.ID, address.Hash(r.source, r.title)))
	}
	f.post("/events/merge", url.Values{"event": ids}).is(http.StatusSeeOther)
	f.get("/?customer=Kıyı&period=30d").has("açıldı", "2 outlets", "bitti", "Başka")
}
