package web

import (
	"fmt"
	"math"
	"net/http"
	"net/url"
	"testing"
	"time"

	"medya/internal/model"
)

func TestFeeds(t *testing.T) {
	f := newFixture(t)
	f.get("/feeds").is(http.StatusOK).has("No feeds yet")

	now := time.Now()
	active := func(itemsADay float64, silence time.Duration) model.FeedStatus {
		return model.FeedStatus{
			State: "active", IntervalSeconds: 720, Reason: "every 12 min: about 120 items a day", Warnings: []string{"item 3: no <title>"},
			LastPoll: now, LastItem: now.Add(-silence), ItemsADay: itemsADay * math.Exp(-silence.Hours()/24),
		}
	}
	healthy := f.addFeed("a.example", "Iğdır Postası", active(120, time.Minute),
		model.Poll{At: now.Add(-3 * day), Outcome: model.Changed, PossibleGap: true},
		model.Poll{At: now.Add(-time.Hour), Outcome: model.Failed, Status: 503}, model.Poll{At: now, Outcome: model.Changed})
	f.addFeed("b.example", "Haftalık", active(0.2, 6*day))
	gap := f.addFeed("c.example", "Boşluklu", active(120, time.Minute), model.Poll{At: now, Outcome: model.Changed, PossibleGap: true})
	f.addFeed("d.example", "Suskun", active(120, 9*day))
	f.addFeed("e.example", "Yasaklı", model.FeedStatus{State: "disallowed"})
	f.addFeed("f.example", "Bekleyen", model.FeedStatus{State: "backoff", Error: "HTTP 503"})
	f.addFeed("g.example", "<script>Durmuş", model.FeedStatus{State: "stopped"})
	var unread []model.Feed
	for i := range feedsPerPage {
		unread = append(unread, f.newFeed(fmt.Sprintf("z%02d.example", i), ""))
	}
	must(t, f.Store.AddFeeds(t.Context(), unread...))

	f.get("/feeds").has("57 feeds", "5 to look at", "&lt;script&gt;Durmuş", "Bekleyen", "HTTP 503", "Yasaklı", "Suskun", "Boşluklu", "Iğdır", "Haftalık", "z42.", `rel="next"`).lacks("z43.", "<script")
	f.get("/feeds?page=2").has("z43.", "z49.").lacks("z42.", `rel="next"`)
	f.get("/feeds?state=silent").has("Suskun").lacks("Haftalık", "Durmuş")
	f.get("/feeds?q="+url.QueryEscape("IĞDIR")).has("1 feed ", "Iğdır Postası")
	f.get("/feeds?q=f.example/rss").has("Bekleyen").lacks("Iğdır")
	f.get("/feeds?q=" + url.QueryEscape(`(.*'\`)).is(http.StatusOK).has("No feeds match")

	page := "/feeds/" + formatID(healthy.ID)
	f.get(page).is(http.StatusOK).has("Active", "http://localhost:8233/namespaces/default/workflows/feed%2Fa.example%2Frss~",
		"every 12 min: about 120 items a day", "Changed <b>1</b>", "Failed <b>1</b>", "item 3: no &lt;title&gt;")
	f.get(page + "?lang=tr").has("12 dk arayla okunuyor: günde yaklaşık 120 haber")
	f.get("/feeds/" + formatID(gap.ID)).has("some may have been missed")
	f.get("/feeds/"+formatID(unread[0].ID)).is(http.StatusOK).has("It has not been read yet", "No polls in the last 48 hours")
	f.get("/feeds/abc").is(http.StatusNotFound)
}
