package coverage_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db/dbtest"
	"medya/internal/feed"
	"medya/internal/service/servicetest"
)

func withSummary(title, summary string) feed.Item {
	item := servicetest.Story("kiyi.example", title)
	item.Summary = summary
	return item
}

func TestAConcernIsAGuessForTheStaff(t *testing.T) {
	a := airline(t)
	a.Watch("Lodos", "konu", "liman")
	const death, suit = "Apronda acı olay", "Lodos, Poyraz'a dava açtı"
	a.List("kiyi.example", withSummary(death, "Lodos çalışanı iş kazasında hayatını kaybetti."), withSummary(suit, ""), withSummary("Limanda yangın", ""))
	concerns := func(choice coverage.Choice) []string { choice.Concerns = true; return titles(a.Articles(choice)) }
	dbtest.Same(t, "the customer's", concerns(coverage.Choice{}), death)
	dbtest.Same(t, "its competitors'", concerns(coverage.Choice{Role: customer.Competitor}), suit)
	dbtest.Same(t, "in SQL", a.Strings("(title, concern, tone)", "medya.coverage WHERE concern != ''"), "('"+death+"','accident','')")
	a.Expect(2, "mentions WHERE concern != ''")

	analyst, client := a.WithAccount("a@example.com", servicetest.As("analyst")), a.WithAccount("b@example.com", servicetest.As("client", "Lodos"))
	analyst.Get("/?view=unread").Has("Accident or death?", "poyraz: Legal trouble?")
	article := onlyArticle(t, a, coverage.Choice{Concerns: true})
	for _, path := range []string{"/", "/events/" + article.Event, "/report", "/export?format=csv"} {
		client.Get(path).Is(http.StatusOK).Lacks("Accident", "accident", "kazasında")
	}
	analyst.Get("/report?customer=Lodos").Lacks("Accident", "kazasında")
	client.Get("/?view=concerns").Is(http.StatusForbidden)
	a.WithToken("müşteri", servicetest.As("client", "Lodos")).Get("/api/v1/coverage").Has(death).Lacks("concern", "kazasında")
	a.WithToken("ajans", servicetest.As("analyst")).Get("/api/v1/mentions?concerns=true").Has(`"concern":"accident"`).Lacks(suit, "kazasında")

	rival := onlyArticle(t, a, coverage.Choice{Role: customer.Competitor})
	analyst.Post("/triage", "event", rival.Event, "set", "confirm", "of", fmt.Sprintf("%016x", rival.WatchID), "back", "role=own&period=7d").
		Is(http.StatusSeeOther)
	dbtest.Same(t, "whose tone is confirmed", a.Strings("watch", "medya.mentions WHERE tone = 'negative'"), "poyraz")
	dbtest.Must(t, triage(t, a, article.ID, coverage.TriageEdit{Tone: new(coverage.Neutral)}))
	dbtest.Same(t, "after another tone", concerns(coverage.Choice{}))
	a.Expect(0, "coverage WHERE concern != ''")
}

func TestAnEditOfTheArticleChangesItsConcern(t *testing.T) {
	a := airline(t)
	item := withSummary("Lodos uçağı geri döndü", "")
	for i, title := range []string{item.Title, "Lodos uçağı pistten çıktı", "Lodos uçağı indi"} {
		item.Title, item.Updated = title, time.Now().Add(time.Duration(i-3)*time.Minute)
		a.List("kiyi.example", item)
		dbtest.Equal(t, title, len(a.Articles(coverage.Choice{Concerns: true})), i%2)
	}
	dbtest.Equal(t, "the time from which an alert owes it", a.Count("medya_data.matches FINAL WHERE switched_at > 0"), 1)
}

func TestWhyItMatched(t *testing.T) {
	a := airline(t)
	const passing, named = "Poyraz yeni hat açtı", "Lodos'tan açıklama"
	a.List("kiyi.example",
		withSummary(passing, "Gizlibaş bir iki üç dört beş altı yedi rakibi Lodos ise bekliyor, bir iki üç dört beş altı yedi sekiz gizlison."),
		withSummary(named, "Lodos gizliözet dedi."))
	for inHeadline, want := range map[string]string{"true": named, "false": passing} {
		dbtest.Same(t, "in the headline: "+inHeadline, titles(a.Articles(coverage.Choice{InHeadline: inHeadline})), want)
		dbtest.Same(t, "in SQL", a.Strings("title", "medya.coverage WHERE in_headline = "+inHeadline), want)
	}
	dbtest.Same(t, "the competitor's", titles(a.Articles(coverage.Choice{InHeadline: "true", Role: customer.Competitor})), passing)
	dbtest.Equal(t, "mentions in a headline", len(a.Mentions(coverage.Choice{InHeadline: "true"})), 2)

	article := onlyArticle(t, a, coverage.Choice{InHeadline: "false"})
	analyst, client := a.WithAccount("a@example.com", servicetest.As("analyst")), a.WithAccount("b@example.com", servicetest.As("client", "Lodos"))
	for _, path := range []string{"/?view=all", "/events/" + article.Event, "/articles/" + article.ID, "/try?q=Lodos"} {
		analyst.Get(path).Has("rakibi <mark>Lodos</mark> ise bekliyor").Lacks("Gizlibaş", "gizlison", "gizliözet")
	}
	client.Get("/?view=all").Has("not in the headline", "1</a> <small>50%").Lacks("bekliyor")
	client.Get("/events/" + article.Event).Lacks("bekliyor")
	analyst.Get("/export?format=csv").Has(",in_headline", ",yes", ",no").Lacks("bekliyor")
	a.WithToken("ajans", servicetest.As("analyst")).Get("/api/v1/coverage").Has(`"in_headline":false`).Lacks("bekliyor")
}

func TestBoilerplateIsProposedBeforeAnythingIsHidden(t *testing.T) {
	a := airline(t)
	for _, title := range []string{"Borsa günü artıda kapattı", "Dolar haftaya yatay başladı", "Altında yeni zirve görüldü", "Petrol ucuzladı"} {
		a.List("kiyi.example", withSummary(title, title+". Lodos'un katkılarıyla…"), withSummary("Maç: "+title, title+", Poyraz Süper Lig'de de konuşuldu."))
	}
	a.Publish("kiyi.example", "Lodos büyüdü")
	dbtest.Must(t, triage(t, a, onlyArticle(t, a, coverage.Choice{Watch: "lodos", Search: "petrol"}).ID, coverage.TriageEdit{Marked: new(true)}))
	analyst := a.WithAccount("a@example.com", servicetest.As("analyst"))
	analyst.Get("/proposals?customer=Lodos").Has("is a sponsor’s line, in 4 of the latest 5", "hide 3 unread", "“Poyraz Süper Lig” is the name of something else")
	answer := func(watch, phrase, answer string) {
		id := fmt.Sprintf("%016x", a.Mentions(coverage.Choice{Watch: watch})[0].WatchID)
		analyst.Post("/except", "watch", id, "phrase", phrase, "answer", answer).Is(http.StatusSeeOther)
	}
	answer("lodos", "Lodos'un katkılarıyla", "hide")
	answer("poyraz", "Poyraz Süper Lig", "decline")
	a.List("kiyi.example", withSummary("Faiz sabit kaldı", "Lodos'un katkılarıyla…"))
	dbtest.Same(t, "what is left", titles(a.Articles(coverage.Choice{Watch: "lodos"})), "Petrol ucuzladı", "Lodos büyüdü")
	dbtest.Equal(t, "the declined ones", len(a.Articles(coverage.Choice{Watch: "poyraz"})), 4)
	analyst.Get("/proposals?customer=Lodos").Has("No context keeps")
}
