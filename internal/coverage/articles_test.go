package coverage_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db/dbtest"
	"medya/internal/feed"
	"medya/internal/service/servicetest"
	"medya/internal/web/webtest"
)

// airline has two own watches and a rival.
func airline(t *testing.T) *servicetest.Agency {
	a := servicetest.Open(t)
	a.AddWatch(customer.Watch{Customer: "Lodos", Name: "lodos", Query: "Lodos", Role: customer.Own})
	a.AddWatch(customer.Watch{Customer: "Lodos", Name: "kargo", Query: "kargo", Role: customer.Own})
	a.AddWatch(customer.Watch{Customer: "Lodos", Name: "poyraz", Query: "Poyraz", Role: customer.Competitor})
	return a
}

func onlyArticle(t *testing.T, a *servicetest.Agency, choice coverage.Choice) coverage.Article {
	t.Helper()
	found := a.Articles(choice)
	if len(found) != 1 {
		t.Fatalf("%+v picks %d articles, want 1", choice, len(found))
	}
	return found[0]
}

func titles(articles []coverage.Article) (all []string) {
	for _, a := range articles {
		all = append(all, a.Title)
	}
	return all
}

func TestOneArticleHasOneDecision(t *testing.T) {
	a := airline(t)
	a.Watch("Başkası", "lodos", "Lodos")
	a.Publish("kiyi.example", "Lodos kargo seferleri Poyraz yüzünden gecikti")
	article := onlyArticle(t, a, coverage.Choice{Customer: "Lodos"})
	dbtest.Equal(t, "its labels", strings.Join(article.Watches, " "), "lodos kargo poyraz")

	dbtest.Must(t, triage(t, a, onlyID(t, a, coverage.Choice{Watch: "kargo"}), coverage.TriageEdit{
		Tone: new("negative"), Marked: new(true), AddTags: []string{"kriz"},
	}))
	dbtest.Same(t, "the mentions", a.Strings("(customer, watch, tone, marked, tags)", "medya.mentions"), "('Lodos','lodos','negative',true,['kriz'])",
		"('Lodos','kargo','negative',true,['kriz'])", "('Lodos','poyraz','',true,['kriz'])", "('Başkası','lodos','',false,[])")
	dbtest.Equal(t, "unread articles", len(a.Articles(coverage.Choice{Customer: "Lodos", Unread: true})), 0)
	dbtest.Equal(t, "who set the tone", onlyArticle(t, a, coverage.Choice{Customer: "Lodos"}).SetBy.ToneBy, "test")

	dbtest.Must(t, triage(t, a, article.Mention.ID, coverage.TriageEdit{Hidden: new(true)}))
	a.Expect(1, "coverage WHERE watches = ['kargo', 'poyraz'] AND tone = 'negative' AND id = '"+article.ID+"'")
	dbtest.Must(t, triage(t, a, article.ID, coverage.TriageEdit{Hidden: new(true)}))
	a.Watch("Lodos", "gecikme", "gecikti")
	dbtest.Same(t, "who still has it", a.Strings("customer", "medya.mentions"), "Başkası")
	dbtest.Must(t, triage(t, a, article.ID, coverage.TriageEdit{Hidden: new(false)}))
	a.Expect(1, "coverage WHERE length(watches) = 4")
}

const (
	crash      = "Lodos uçağı pistten çıktı, yolcular tahliye edildi ve havalimanı trafiğe kapatıldı"
	otherWords = "Lodos kazasında pilotların ifadesi alındı"
)

func TestAReprintInheritsWhatWasSaidOfItsReport(t *testing.T) {
	a := airline(t)
	told := a.Webhook(a.Watch("Lodos", "pist", "pist"))
	a.Publish("bir.example", crash)
	first := onlyArticle(t, a, coverage.Choice{})
	dbtest.Must(t, triage(t, a, first.ID, coverage.TriageEdit{Tone: new("negative"), AddTags: []string{"kaza"}, Note: new("Muhabir arandı")}))
	a.Publish("iki.example", crash, otherWords)
	a.Expect(2, "coverage WHERE tone = 'negative' AND tags = ['kaza']")
	a.Expect(1, "coverage WHERE note != ''")
	dbtest.Same(t, "unread", titles(a.Articles(coverage.Choice{Unread: true})), otherWords)

	dbtest.Must(t, triage(t, a, first.ID, coverage.TriageEdit{Hidden: new(true)}))
	a.Publish("uc.example", crash)
	a.Expect(3, "coverage") // one copy's hiding says nothing of the others

	hidden, err := a.Admin.Coverage.Triage(t.Context(), coverage.Filter{},
		coverage.Selection{Events: []string{first.Event}}, coverage.TriageEdit{Hidden: new(true)})
	dbtest.Must(t, err)
	a.Publish("dort.example", crash)
	dbtest.Same(t, "shown", titles(a.Articles(coverage.Choice{})), otherWords)
	dbtest.Same(t, "alerted", told())
	dbtest.Must(t, a.Admin.Coverage.UndoHiding(t.Context(), hidden.Hiding))
	dbtest.Same(t, "after Undo", a.Strings("outlet", "medya.coverage WHERE tone = 'negative'"), "iki.example", "uc.example", "dort.example")
}

func TestWhatARuleDidToOneSiteIsNotInherited(t *testing.T) {
	a := airline(t)
	_, err := a.Admin.Coverage.AddRule(t.Context(), coverage.Rule{Customer: "Lodos", Query: "Lodos site:spam.example", Hide: true, Tag: "spam"})
	dbtest.Must(t, err)
	a.Publish("spam.example", crash)
	a.Publish("gazete.example", crash)
	dbtest.Same(t, "shown", a.Strings("(outlet, tags)", "medya.coverage"), "('gazete.example',[])")
}

func TestAMarkedArticleOutlivesTheRemovalOfTheName(t *testing.T) {
	a := airline(t)
	marked, plain := servicetest.Story("kiyi.example", "Lodos hakkında soruşturma"), servicetest.Story("kiyi.example", "Lodos sponsor oldu")
	a.List("kiyi.example", marked, plain)
	dbtest.Must(t, triage(t, a, onlyArticle(t, a, coverage.Choice{Search: "soruşturma"}).ID, coverage.TriageEdit{Marked: new(true)}))
	edit := func(item feed.Item, title string) {
		item.Title, item.Updated = title, time.Now()
		a.List("kiyi.example", item)
	}
	edit(marked, "Bir havayolu hakkında soruşturma")
	edit(plain, "Bir havayolu sponsor oldu")
	kept := onlyArticle(t, a, coverage.Choice{})
	dbtest.Equal(t, "what is kept", fmt.Sprint(kept.Title, kept.NameRemoved, kept.Marked), "Bir havayolu hakkında soruşturmatrue true")
	a.WithAccount("a@example.com", servicetest.As("analyst")).Get("/?view=all").Has("The publisher has since removed the name")
}

func TestAnArticleCountsOnItsDay(t *testing.T) {
	a := airline(t)
	zone, err := time.LoadLocation("Europe/Istanbul")
	dbtest.Must(t, err)
	now := time.Now().In(zone)
	old, future := servicetest.Story("kiyi.example", "Lodos geçen ay"), servicetest.Story("kiyi.example", "Lodos yarın")
	old.Published, future.Published = now.AddDate(0, 0, -30), now.AddDate(0, 0, 2)
	a.List("kiyi.example", old, future)
	_, err = a.Admin.Coverage.AddMention(t.Context(), a.Watch("Lodos", "dergi", "hiçyok"),
		coverage.MissedArticle{Title: "Eski dergi", Link: "https://dergi.example/1", Published: now.AddDate(-3, 0, 0)})
	dbtest.Must(t, err)
	old.Title, old.Published, old.Updated = "Lodos geçen ay, düzeltme", now, now // which does not move it
	a.List("kiyi.example", old)

	var days []string
	for _, article := range a.Articles(coverage.Choice{}) {
		days = append(days, article.Day)
	}
	want := []string{now.AddDate(-3, 0, 0).Format(time.DateOnly), now.AddDate(0, 0, -30).Format(time.DateOnly), now.Format(time.DateOnly)}
	dbtest.Same(t, "the days", days, want...)
	dbtest.Same(t, "the days in SQL", a.Strings("day", "medya.coverage"), want...)
	dbtest.Same(t, "this week's", titles(a.Articles(coverage.Choice{Since: now.AddDate(0, 0, -7)})), "Lodos yarın")
	dbtest.Equal(t, "this week's mentions", len(a.Mentions(coverage.Choice{Since: now.AddDate(0, 0, -7)})), 3)
}

func TestOneLinkIsOneArticleHoweverItCame(t *testing.T) {
	a := airline(t)
	dergi := a.Watch("Lodos", "dergi", "hiçyok")
	typeIn := func(item feed.Item) {
		_, err := a.Admin.Coverage.AddMention(t.Context(), dergi, coverage.MissedArticle{Title: item.Title, Link: item.Link})
		dbtest.Must(t, err)
	}
	typedFirst, fedFirst := servicetest.Story("gazete.example", "Lodos hat açtı"), servicetest.Story("gazete.example", "Poyraz filosunu büyüttü")
	typeIn(typedFirst)
	a.List("besleme.example", typedFirst, fedFirst)
	typeIn(fedFirst)
	typedFirst.Title, typedFirst.Updated = "Lodos iki hat açtı", time.Now()
	a.List("besleme.example", typedFirst)
	dbtest.Same(t, "the articles", a.Strings("watches", "medya.coverage"), "['lodos','dergi']", "['poyraz','dergi']")
	a.Expect(1, "coverage WHERE title = 'Lodos iki hat açtı'")

	typedFirst.Updated, typedFirst.Expires = time.Now().Add(time.Second), time.Now().Add(-time.Minute)
	a.List("besleme.example", typedFirst)
	dbtest.Same(t, "after a takedown", a.Strings("watches", "medya.coverage"), "['poyraz','dergi']")
}

func TestSearchSpeaksTheWatchesLanguage(t *testing.T) {
	a := airline(t)
	inSummary := servicetest.Story("kiyi.example", "Havalimanında uzun kuyruk")
	inSummary.Summary = "Lodos yolcuları grev yüzünden bekledi."
	a.List("kiyi.example", inSummary)
	a.Publish("kiyi.example", "Lodos Çin seferlerine başladı", "Lodos yolcular için indirim yaptı", "Poyraz uçağı havalandı")
	client := a.WithToken("lodos", servicetest.As("client", "Lodos"))
	for search, want := range map[string]struct{ staff, client int }{
		"Çin": {1, 1}, "uçak": {1, 1}, "Çin OR uçak": {2, 2}, "Lodos": {3, 3}, "grev": {1, 0},
		"Lodos NOT grev": {2, 3}, "title:Lodos": {2, 2}, `"uzun kuyruk"`: {1, 1},
	} {
		dbtest.Equal(t, "what the staff find for "+search, len(a.Articles(coverage.Choice{Search: search})), want.staff)
		asked := "?search=" + url.QueryEscape(search)
		found := webtest.Decoded[struct{ Articles []coverage.Article }](client.Get("/api/v1/coverage" + asked).Is(http.StatusOK))
		dbtest.Equal(t, "what a client finds for "+search, len(found.Articles), want.client)
		dbtest.Equal(t, "the rows of its export", strings.Count(client.Get("/api/v1/coverage/export"+asked).Body, "\n"), 1+want.client)
	}
	client.Get("/api/v1/coverage?search=(").Is(http.StatusUnprocessableEntity)
}

func TestDecisionsFollowAWatchAndGoWithTheirCustomer(t *testing.T) {
	a := servicetest.Open(t)
	w := a.Watch("Yanlış", "lodos", "Lodos")
	a.Publish("kiyi.example", "Lodos büyüdü", "Lodos rüzgârı esti")
	dbtest.Must(t, triage(t, a, onlyArticle(t, a, coverage.Choice{Search: "büyüdü"}).ID, coverage.TriageEdit{Tone: new("positive"), Note: new("not")}))
	dbtest.Must(t, triage(t, a, onlyArticle(t, a, coverage.Choice{Search: "esti"}).ID, coverage.TriageEdit{Hidden: new(true)}))
	_, err := a.Admin.Lifecycle.MoveWatch(t.Context(), w, "Doğru")
	dbtest.Must(t, err)
	dbtest.Same(t, "after the move", a.Strings("(customer, tone, note)", "medya.coverage"), "('Doğru','positive','not')")

	former, err := a.Admin.Customers.Find(t.Context(), "Yanlış")
	dbtest.Must(t, err)
	dbtest.Must(t, a.Admin.Lifecycle.Remove(t.Context(), former))
	a.Watch("Yanlış", "yeni", "Lodos")
	a.Expect(2, "coverage WHERE customer = 'Yanlış' AND note = ''")
}

func TestAToneOutlivesTheWatchThatLedIt(t *testing.T) {
	a := servicetest.Open(t)
	leading := a.AddWatch(customer.Watch{Customer: "Lodos", Name: "lodos", Query: "Lodos", Role: customer.Own})
	a.AddWatch(customer.Watch{Customer: "Lodos", Name: "kargo", Query: "kargo", Role: customer.Own})
	a.Publish("kiyi.example", "Lodos kargo uçağı arızalandı")
	dbtest.Must(t, triage(t, a, onlyArticle(t, a, coverage.Choice{}).ID, coverage.TriageEdit{Tone: new("negative")}))
	_, err := a.Admin.Lifecycle.MoveWatch(t.Context(), leading, "Başkası")
	dbtest.Must(t, err)
	dbtest.Same(t, "the tones", a.Strings("(customer, watches, tone)", "medya.coverage"), "('Lodos',['kargo'],'negative')", "('Başkası',['lodos'],'negative')")
}

func TestAMoveAddsToWhatTheNextCustomerHasDecided(t *testing.T) {
	a := servicetest.Open(t)
	moving := a.Watch("Yanlış", "lodos", "Lodos")
	a.Watch("Doğru", "kargo", "kargo")
	a.Publish("kiyi.example", "Lodos kargo uçağı arızalandı", "Borsada Lodos günü")
	shared := onlyArticle(t, a, coverage.Choice{Customer: "Yanlış", Search: "kargo"})
	dbtest.Must(t, triage(t, a, shared.ID, coverage.TriageEdit{AddTags: []string{"kriz"}, Note: new("bir"), Marked: new(true)}))
	dbtest.Must(t, triage(t, a, onlyArticle(t, a, coverage.Choice{Customer: "Doğru"}).ID, coverage.TriageEdit{AddTags: []string{"filo"}, Note: new("iki")}))
	_, err := a.Admin.Coverage.MergeEvents(t.Context(), []string{shared.Event, onlyArticle(t, a, coverage.Choice{Search: "borsa"}).Event})
	dbtest.Must(t, err)

	_, err = a.Admin.Lifecycle.MoveWatch(t.Context(), moving, "Doğru")
	dbtest.Must(t, err)
	a.Expect(1, "coverage WHERE tags = ['filo', 'kriz'] AND note = 'iki\\nbir' AND marked")
	dbtest.Equal(t, "events", a.Count("(SELECT DISTINCT event FROM medya.coverage)"), 1)
}
