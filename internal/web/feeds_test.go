package web

import (
	"fmt"
	"html"
	"math"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"testing"
	"time"

	"medya/internal/crawl/fetch"
	"medya/internal/crawl/schedule"
	"medya/internal/model/address"
	"medya/internal/source"
	"medya/internal/system/health"
	"medya/internal/words"
)

func TestFeeds(t *testing.T) {
	f := newFixture(t)
	f.get("/feeds").is(http.StatusOK).has("No feeds yet")

	now := time.Now()
	active := func(itemsADay float64, silence time.Duration) source.FeedStatus {
		return source.FeedStatus{
			State: "active", IntervalSeconds: 720, Reason: words.New("every %s: %s", words.Roughly(12*time.Minute), words.New("about %.0f items a day", 120.0)),
			Warnings: []words.Message{words.Verbatim("item 3: no <title>")},
			LastPoll: now, LastItem: now.Add(-silence), ItemsADay: itemsADay * math.Exp(-silence.Hours()/24),
		}
	}
	healthy := f.addFeed("a.example", "Iğdır Postası", active(120, time.Minute),
		source.Poll{At: now.Add(-3 * day), Outcome: source.Changed, PossibleGap: true},
		source.Poll{At: now.Add(-time.Hour), Outcome: source.Failed, Status: 503}, source.Poll{At: now, Outcome: source.Changed})
	f.addFeed("b.example", "Haftalık", active(0.2, 6*day))
	gap := f.addFeed("c.example", "Boşluklu", active(120, time.Minute), source.Poll{At: now, Outcome: source.Changed, PossibleGap: true})
	f.addFeed("d.example", "Suskun", active(120, 9*day))
	f.addFeed("e.example", "Yasaklı", source.FeedStatus{State: "disallowed"})
	f.addFeed("f.example", "Bekleyen", source.FeedStatus{State: "backoff", Error: words.Verbatim("HTTP 503")})
	f.addFeed("g.example", "<script>Durmuş", source.FeedStatus{State: "stopped"})
	var unread []source.Feed
	for i := range feedsPerPage {
		unread = append(unread, f.newFeed(fmt.Sprintf("z%02d.example", i), ""))
	}
	must(t, source.AddFeeds(t.Context(), f.DB, unread...))

	f.get("/feeds").has("57 feeds", "5 to look at", "&lt;script&gt;Durmuş", "Bekleyen", "HTTP 503", "Yasaklı", "Suskun",
		"Boşluklu", "Iğdır", "Haftalık", "z42.", `rel="next"`).lacks("z43.", "<script")
	f.get("/feeds?page=2").has("z43.", "z49.").lacks("z42.", `rel="next"`)
	f.get("/feeds").has("Feeds that wait for their first poll: 50.", `<progress value="7" max="57">`).lacks("too small")
	overload := health.OfOverload()
	overload.Worker, overload.Since, overload.CheckedAt = "one", now, now
	must(t, health.SaveTroubles(t.Context(), f.DB, overload))
	f.get("/feeds").has("the machine is too small")
	f.get("/feeds?lang=tr").has("makine bu akışlara yetmiyor")
	f.get("/feeds?state=silent").has("Suskun").lacks("Haftalık", "Durmuş")
	f.get("/feeds?q="+url.QueryEscape("IĞDIR")).has("1 feed ", "Iğdır Postası")
	f.get("/feeds?q=f.example/rss").has("Bekleyen").lacks("Iğdır")
	f.get("/feeds?q=" + url.QueryEscape(`(.*'\`)).is(http.StatusOK).has("No feeds match")

	last := "/feeds/" + formatID(unread[49].ID) + "?page=2&amp;q=example&amp;state=active"
	f.get("/feeds?q=example&state=active&page=2").has(last)
	f.get(html.UnescapeString(last)).has(`href="/feeds?page=2&amp;q=example&amp;state=active">←`)
	f.follow(f.get("/feeds?q=example&page=9")).has("z49.")

	page := "/feeds/" + formatID(healthy.ID)
	f.get(page).is(http.StatusOK).has("Active", "http://localhost:8233/namespaces/default/workflows/feed%2Fa.example%2Frss~",
		"every 12 min: about 120 items a day", "Changed <b>1</b>", "Failed <b>1</b>", "item 3: no &lt;title&gt;")
	f.get(page + "?lang=tr").has("12 dk arayla okunuyor: günde yaklaşık 120 haber")
	f.get("/feeds/" + formatID(gap.ID)).has("some may have been missed")
	f.get("/feeds/"+formatID(unread[0].ID)).is(http.StatusOK).has("It has not been read yet", "No polls in the last 48 hours")
	f.get("/feeds/abc").is(http.StatusNotFound)

	t.Run("search", func(t *testing.T) { testFeedSearch(t, f.in(t)) })
	t.Run("advice", func(t *testing.T) { testFeedAdvice(t, f.in(t)) })
}

func testFeedSearch(t *testing.T, f *fixture) {
	add := func(name, typed string, tags ...string) source.Feed {
		u, err := address.Parse(typed)
		must(t, err)
		feed := source.NewFeed(u, address.Source(u), time.Now())
		feed.Name, feed.Tags = name, tags
		must(t, source.AddFeeds(t.Context(), f.DB, feed))
		return feed
	}
	add("Hürriyet Ekonomi", "https://h.test/rss")
	add("Avantaj", "https://avantaj.test/rss", "vantilatör")
	add("Serhat", "https://çığlık.test/gündem/şehir?tür=1", "Van", "Doğu Anadolu")
	moved := add("Новый день", "https://eski.test/akis")
	moved.URL = "https://yeni.test/akis"
	must(t, source.MoveFeeds(t.Context(), f.DB, moved))

	names := regexp.MustCompile(`class="headline"[^>]*>([^<]*)`)
	for text, want := range map[string][]string{
		"hurriyet": {"Hürriyet Ekonomi"}, "ekon HÜRRİYET": {"Hürriyet Ekonomi"}, "hu\u0308rriyet": {"Hürriyet Ekonomi"}, "hurriyet spor": nil, "riyet": nil,
		"van": {"Serhat"}, "serhat anadolu dogu": {"Serhat"}, "anadolu": nil, "vantilator": {"Avantaj"},
		"çığlık.test/gündem": {"Serhat"}, "ciglik sehir": {"Serhat"}, "g%C3%BCndem": {"Serhat"}, "https://çığlık.test/gündem/şehir?tür=1": {"Serhat"},
		"http://www.eski.test/akis/": {"Новый день"}, "yeni.test": {"Новый день"}, "НОВЫЙ": {"Новый день"}, "/akis": {"Новый день"},
		"? $1 [ \x00": nil,
	} {
		var got []string
		for _, name := range names.FindAllStringSubmatch(f.get("/feeds?q="+url.QueryEscape(text)).is(http.StatusOK).text(), -1) {
			got = append(got, name[1])
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q finds %q, want %q", text, got, want)
		}
	}
}

func testFeedAdvice(t *testing.T, f *fixture) {
	pageOf := func(host string, status source.FeedStatus, polls ...source.Poll) string {
		return "/feeds/" + formatID(f.addFeed(host, "", status, polls...).ID)
	}
	successor := f.addFeed("successor.example", "", source.FeedStatus{State: "active"})
	moved := pageOf("moved.example", source.FeedStatus{State: "stopped", Error: schedule.Status{}.AfterMerge(successor.URL, time.Now()).Error.Message()})
	f.get(moved).has(successor.URL, "can be removed", `href="/feeds/`+formatID(successor.ID)).lacks("poll failed", "resume")
	successor.Removed = true
	must(t, source.SaveFeeds(t.Context(), f.DB, successor))
	f.get(moved).has("Resume", "has been removed").lacks("poll failed")

	forbidden := fetch.DisallowedError{Rule: words.New("line %d: %s: %s", 2, "Disallow", "/rss")}
	disallowed := pageOf("disallowed.example", source.FeedStatus{State: "disallowed", Error: forbidden.Message()})
	f.get(disallowed).has("Disallow: /rss", "allow MedyaFeedReader").lacks("poll failed")

	const cause, inTurkish = "the body is a web page, not a feed", "içerik bir akış değil, web sayfası"
	failing := pageOf("failing.example", source.FeedStatus{
		State: "backoff", Failures: 3, Error: words.New(cause), Warnings: []words.Message{words.New("item %d: %s", 2, words.New("no title"))},
		Reason: words.New("waiting %s after failure %d in a row", words.Roughly(2*time.Hour), 3), NextPoll: time.Now().Add(90*time.Minute + 29*time.Second),
	}, source.Poll{At: time.Now(), Outcome: source.Failed, Error: words.New(cause)})
	f.get(failing).has("The last poll failed:", cause, "after failure 3 in a row", "in 1 h 30 min").lacks("aiting 2 h")
	f.get(failing+"?lang=tr").has(inTurkish, "2. haber: başlık yok", inTurkish).lacks(cause)
	f.get("/feeds?q=failing&lang=tr").has(inTurkish).lacks(cause)
}
