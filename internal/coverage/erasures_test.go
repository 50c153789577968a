package coverage_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"medya/internal/coverage"
	"medya/internal/db/dbtest"
	"medya/internal/service/servicetest"
)

func erase(t *testing.T, a *servicetest.Agency, request coverage.ErasureRequest) coverage.ErasureResult {
	t.Helper()
	plan, err := a.Admin.Coverage.PlanErasure(t.Context(), request)
	dbtest.Must(t, err)
	erased, err := a.Admin.Coverage.Erase(t.Context(), plan, "")
	dbtest.Must(t, err)
	return erased
}

func TestAMissedArticleIsOneWithTheFeedsAndCanBeErased(t *testing.T) {
	a := servicetest.Open(t)
	w, story := a.Watch("Tersane", "tersane", "tersane"), servicetest.Story("kiyi.example", "Tersane yeni gemiyi indirdi")
	add := func() error {
		_, err := a.Admin.Coverage.AddMention(t.Context(), w, coverage.MissedArticle{Title: story.Title, Link: story.Link})
		return err
	}
	dbtest.Must(t, add())
	dbtest.Refused(t, add(), "already")
	a.List("kiyi.example", story, servicetest.Story("kiyi.example", "Tersane işçi alıyor"))
	dbtest.Same(t, "mentions", a.Strings("title", "medya.mentions"), story.Title, "Tersane işçi alıyor")

	erase(t, a, coverage.ErasureRequest{Link: story.Link})
	dbtest.Same(t, "mentions after the erasure", a.Strings("title", "medya.mentions"), "Tersane işçi alıyor")
	dbtest.Refused(t, add(), "erased")
}

func TestAnErasureStandsUntilItIsLifted(t *testing.T) {
	const headline = "Mavna soruşturmasında unutulacak ad"
	a := servicetest.Open(t)
	told := a.Webhook(a.Watch("Mavna", "mavna", "mavna"))
	a.Publish("kiyi.example", headline)
	dbtest.Same(t, "the first call", told(), "mention "+headline)

	plan, err := a.Admin.Coverage.PlanErasure(t.Context(), coverage.ErasureRequest{Query: "unutulacak"})
	dbtest.Must(t, err)
	dbtest.Equal(t, "receivers that the preview names", len(plan.SentTo), 1)
	dbtest.Equal(t, "a plain erasure stands", erase(t, a, coverage.ErasureRequest{Query: "unutulacak"}).Standing, 0)
	standing := erase(t, a, coverage.ErasureRequest{Query: "unutulacak", FromNowOn: true}).Standing

	a.Publish("ova.example", headline, "Mavna yüzdürüldü")
	dbtest.Same(t, "what the receiver got", told(), "mention "+headline, "mention Mavna yüzdürüldü", "retraction")
	dbtest.Same(t, "items", a.Strings("title", "medya.items"), "Mavna yüzdürüldü")

	_, err = a.Admin.Coverage.LiftErasure(t.Context(), standing.String(), "")
	dbtest.Must(t, err)
	a.Publish("ova.example", "Mavna davasında unutulacak bir şey yok")
	a.Expect(1, "mentions WHERE title LIKE '%unutulacak%'")
}

func TestALongErasureIsReadToItsEnd(t *testing.T) {
	a := servicetest.Open(t)
	var titles []string
	for i := range 501 {
		titles = append(titles, fmt.Sprint("Poyraz davası ", i))
	}
	pages := a.WithAccount("yonetici@example.com", servicetest.As("admin"))
	a.Publish("kiyi.example", titles...)
	shown := regexp.MustCompile(`name="shown" value="(\d+)"`).
		FindStringSubmatch(pages.Post("/erasures?do=preview", "by", "query", "what", "poyraz").Has("page=2").Body)[1]
	a.Publish("kiyi.example", "Poyraz dindi")
	last := pages.Post("/erasures?do=preview&page=2", "by", "query", "what", "poyraz", "shown", shown)
	dbtest.Equal(t, "headlines on the last page", strings.Count(last.Body, "Poyraz d"), 1)
	record := pages.Post("/erasures?do=erase", "by", "query", "what", "poyraz", "shown", shown).Is(http.StatusSeeOther).Header.Get("Location")
	pages.Get(record).Has("501", "Who has been sent them")
	a.Expect(1, "items WHERE title LIKE 'Poyraz%'")
}
