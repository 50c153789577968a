package web_test

import (
	"fmt"
	"html"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"medya/internal/coverage"
	"medya/internal/db/dbtest"
	"medya/internal/service/servicetest"
	"medya/internal/web/webtest"
)

func TestFormsMeanWhatIsOnTheScreen(t *testing.T) {
	a := servicetest.Open(t)
	a.Watch("Lodos", "lodos", "Lodos")
	a.Watch("Poyraz", "poyraz", "Poyraz")
	a.Publish("kiyi.example", "Lodos büyüdü", "Poyraz küçüldü")
	admin := a.WithAccount("yonetici@example.com", servicetest.As("admin"))
	follow := func(answer webtest.Answer) webtest.Answer {
		return admin.Get(answer.Is(http.StatusSeeOther).Header.Get("Location"))
	}

	t.Run("a form outlives its session", func(t *testing.T) {
		visitor := a.Visitor()
		valueOf := func(page webtest.Answer, name string) string {
			return html.UnescapeString(regexp.MustCompile(`name="` + name + `" value="([^"]*)"`).FindStringSubmatch(page.Body)[1])
		}
		asked := visitor.Post("/customer?do=rule&name=Lodos", "once", "1", "query", `"uzun <bir> sorgu"`, "tag", "emek").Is(http.StatusUnauthorized)
		signIn := func(page webtest.Answer, password string) webtest.Answer {
			return visitor.Post("/sign-in", "email", "yonetici@example.com", "password", password, "next", valueOf(page, "next"), "kept", valueOf(page, "kept"))
		}
		again := signIn(signIn(asked, "yanlış parola"), webtest.Password).Has(`action="/customer?do=rule&amp;name=Lodos"`)
		follow(visitor.Post("/customer?do=rule&name=Lodos", "query", valueOf(again, "query"), "tag", valueOf(again, "tag"))).Has("uzun &lt;bir&gt; sorgu", "emek")
		dbtest.Equal(t, "a form with passwords is dropped", a.Visitor().Post("/account", "once", "2", "password", "gizli").AsksToSignIn(), true)
	})
	t.Run("an edit of many things is one line of the log", func(t *testing.T) {
		both := url.Values{"set": {"mark"}}
		for _, article := range a.Articles(coverage.Choice{}) {
			both.Add("article", article.ID)
		}
		admin.Send(http.MethodPost, "/triage", both.Encode()).Is(http.StatusSeeOther)
		dbtest.Equal(t, "lines", strings.Count(admin.Get("/changes").Has("and 1 more").Body, "article triage"), 1)
		a.Expect(2, "changes WHERE action = 'article triage'")
	})
	t.Run("an article's page leads back to the timeline, which shows what was saved", func(t *testing.T) {
		article := a.Articles(coverage.Choice{Customer: "Poyraz"})[0]
		edit := html.UnescapeString(regexp.MustCompile(`href="(/articles/[^"]+)"`).FindStringSubmatch(admin.Get("/events/" + article.Event).Body)[1])
		saved := admin.Post(edit+"&do=save", "note", "Muhabir arandı", "tags", "pazar", fmt.Sprintf("tone_%016x", article.WatchID), "negative")
		to, place, _ := strings.Cut(saved.Is(http.StatusSeeOther).Header.Get("Location"), "#")
		admin.Get(to).Has("Published first", `id="`+place+`"`, "Muhabir arandı", "#pazar", "badge negative")
		follow(admin.Post(edit+"&do=save", "hidden", "true")).Has(`name="hid"`)
		admin.Post(edit+"&do=save", "was_hidden", "true").Is(http.StatusSeeOther)
	})
	t.Run("a report's file is of the customer in the menu", func(t *testing.T) {
		shown, form := admin.Get("/report?customer=Lodos&period=24h").Has(`formaction="/report/export"`), url.Values{"customer": {"Poyraz"}, "format": {"html"}}
		for _, field := range regexp.MustCompile(`name="(from|to|preset)" value="([^"]*)"`).FindAllStringSubmatch(shown.Body, -1) {
			form.Set(field[1], html.UnescapeString(field[2]))
		}
		admin.Get("/report/export?" + form.Encode()).Has("Poyraz küçüldü").Lacks("Lodos")
		admin.Get("/report?" + form.Encode()).Has(`value="24h `)
		form.Set("to", form.Get("from"))
		admin.Get("/report?" + form.Encode()).Lacks(`name="preset"`)
	})

	t.Run("a digest's buttons take the note along, if it was changed", func(t *testing.T) {
		page := admin.Post("/digests/new?do=save&customer=Lodos", "emails", "ozet@example.com").Header.Get("Location")
		page, _, _ = strings.Cut(page, "?")
		follow(admin.Post(page+"?do=note&then=preview", "note", "Günaydın", "was_note", "")).Has("Günaydın", "büyüdü")
		follow(admin.Post(page+"?do=note", "note", "", "was_note", "")).Has("Günaydın")
	})

	t.Run("an alert's test goes to the address that is typed", func(t *testing.T) {
		page := admin.Post("/alerts/new?do=save&customer=Lodos", "watch", "", "channel", "email", "target", "eski@example.com", "per", "event").Header.Get("Location")
		page, _, _ = strings.Cut(page, "?")
		admin.Post(page+"?do=test", "channel", "email", "target", "bozuk", "per", "event").Is(http.StatusUnprocessableEntity).Has(`value="bozuk"`)
		admin.Post(page+"?do=test", "channel", "email", "target", "yeni@example.com", "per", "event")
		dbtest.Same(t, "the address", a.Strings("target", "medya_data.alerts FINAL"), "yeni@example.com")

		admin.Post("/customer?do=save&name=Lodos", "new_name", "Lodos", "paused", "true").Is(http.StatusSeeOther)
		admin.Get(page).Has("Its customer is paused")
		admin.Get("/alerts").Has("badge paused").Lacks("Nothing sent yet", "No mail server")
	})

	t.Run("an owner's request says what it covers", func(t *testing.T) {
		admin.Post("/requests?do=add", "site", "com.tr", "wish", "block").Is(http.StatusUnprocessableEntity).Has("many owners")
		follow(admin.Post("/requests?do=add", "site", "yanlis.example", "wish", "block")).Has("covers no feed")
	})

	t.Run("a known outlet is not renamed unasked", func(t *testing.T) {
		admin.Post("/outlets?do=add", "domain", "ege.example", "outlet_name", "Ege Postası").Is(http.StatusSeeOther)
		admin.Post("/outlets?do=add", "domain", "ege.example", "outlet_name", "Ege").Is(http.StatusOK).Has("known already", "Ege Postası")
		follow(admin.Post("/outlets?do=add", "domain", "ege.example", "outlet_name", "Ege", "sure", "true")).Lacks("Ege Postası")
	})

	t.Run("a tag is found as people type it", func(t *testing.T) {
		_, err := a.Admin.Coverage.Triage(t.Context(), coverage.Filter{}, coverage.Named(a.Articles(coverage.Choice{Customer: "Lodos"})[0].ID),
			coverage.TriageEdit{AddTags: []string{"Röportaj"}})
		dbtest.Must(t, err)
		for typed, want := range map[string]int{"#röportaj": 1, "ROPORTAJ": 1, "#roportaj": 1, "#": 0, "rapor": 0} {
			dbtest.Equal(t, typed, len(a.Articles(coverage.Choice{Tag: typed})), want)
		}
	})

	t.Run("the log of changes is searched in either language", func(t *testing.T) {
		admin.Get("/changes?q=POYRAZ").Has("Poyraz/poyraz").Lacks("Lodos/lodos")
		admin.Get("/changes?q=takip+lodos").Has("Lodos/lodos").Lacks("Poyraz/poyraz", "digest add")
		admin.Get("/changes?q=code").Has("Nothing found")
	})

	admin.Post("/system?do=settings", "days", "0").Is(http.StatusUnprocessableEntity).Has("kept for some days")
}
