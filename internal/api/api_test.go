package api_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"strings"
	"testing"

	"medya/internal/coverage"
	"medya/internal/db/dbtest"
	"medya/internal/deliver/digest"
	"medya/internal/service/servicetest"
	"medya/internal/source"
	"medya/internal/web/webtest"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

func TestAnErrorIsAProblemThatNamesItsCause(t *testing.T) {
	admin := servicetest.Open(t).WithToken("betik", servicetest.As("admin"))
	for path, status := range map[string]int{
		"/nowhere": 404, "/mentions?limit=1001": 422, "/mentions?after=null": 422, "/mentions?from=1.2.2026": 422, "/mentions?custommer=x": 422,
	} {
		dbtest.Equal(t, "the type of an error", admin.Get("/api/v1"+path).Is(status).Header.Get("Content-Type"), "application/problem+json")
	}
	admin.Send(http.MethodPost, "/api/v1/watches", `{"name": "x", "query": "(açık"}`).Is(422).Has("not closed")
	admin.Send(http.MethodPost, "/api/v1/watches", `{"name": "x", "query": "`+strings.Repeat("a", 1<<20)+`"}`).Is(413)
	admin.Send(http.MethodPatch, "/api/v1/settings", `{"keep_unmatched_seconds": 60}`).Is(422).Has("deletes")
}

func TestAProgramKeepsAWatchAndItsAlert(t *testing.T) {
	a := servicetest.Open(t)
	a.Publish("kiyi.example", "Zeytinyağına zam", "Başka bir haber")
	admin := a.WithToken("betik", servicetest.As("admin"))
	admin.Send(http.MethodPost, "/api/v1/watches", `{"name": "yağ", "query": "zeytinyağı", "customer": "Birlik"}`).Has(`"name":"yağ"`)
	admin.Send(http.MethodPost, "/api/v1/watches", `{"name": "YAĞ", "query": "yağ", "customer": "Birlik"}`).Is(http.StatusConflict)
	found := webtest.Decoded[struct{ Mentions []coverage.Mention }](admin.Get("/api/v1/mentions?customer=Birlik")).Mentions
	dbtest.Equal(t, "mentions", len(found), 1)

	admin.Send(http.MethodPatch, "/api/v1/mentions/"+found[0].ID, `{"hidden": true}`).Is(http.StatusOK)
	admin.Get("/api/v1/mentions/count").Has(`"count":0`)
	admin.Get("/api/v1/mentions/hidden").Has("Zeytinyağına zam")

	const alert = `{"watch": "yağ", "channel": "webhook", "target": "https://kanca.example/gizli-yol", `
	admin.Send(http.MethodPost, "/api/v1/alerts", alert+`"per_story": true}`).Is(http.StatusUnprocessableEntity).Has("per_story")
	admin.Send(http.MethodPost, "/api/v1/alerts", alert+`"per": "story"}`).Has(`"per":"story"`, "whsec_")
	admin.Get("/api/v1/alerts").Has("kanca.example").Lacks("gizli-yol", "whsec_")
}

func TestWhatIsTooLargeIsRefused(t *testing.T) {
	a := servicetest.Open(t)
	a.Watch("Sınır", "sınır", "sınır")
	pages, program := a.WithAccount("yonetici@example.com", servicetest.As("admin")), a.WithToken("sınır", servicetest.As("admin"))
	var many []string
	for i := range 101 {
		many = append(many, fmt.Sprint("kisi", i, "@example.com"))
	}
	pages.Post("/digests/new?do=save&customer=Sınır", "emails", strings.Join(many, ",")).Is(http.StatusUnprocessableEntity).Has("at most 100 recipients")
	program.Send(http.MethodPatch, "/api/v1/mentions", `{"mentions": ["0"], "remove_tags": ["`+strings.Join(many, `", "`)+`"]}`).Has("at most 100 tags")
	_, err := a.Admin.Sources.AddFeed(t.Context(), "https://kiyi.example/rss", source.Labels{Tags: many})
	dbtest.Refused(t, err, "at most 100 tags")
	_, err = a.Admin.Sources.ImportFeeds(t.Context(), []byte("https://kiyi.example/rss"), source.ImportOptions{Tags: many})
	dbtest.Refused(t, err, "at most 100 tags")
	_, err = a.Admin.Digests.Add(t.Context(), "Sınır", digest.Edit{Emails: &[]string{"a@example.com"}, Approver: new("hesapsiz@example.com")})
	dbtest.Refused(t, err, "could not approve")
	program.Get("/api/v1/report?customer=Sınır&from=1999-01-01").Is(http.StatusOK)
	program.Get("/api/v1/report?customer=Sınır&from=1900-01-01").Has("years 1971 to 2100")
	var logo bytes.Buffer
	dbtest.Must(t, png.Encode(&logo, image.NewGray(image.Rect(0, 0, 1, 1))))
	program.Send(http.MethodPatch, "/api/v1/settings", `{"agency_logo": "`+base64.StdEncoding.EncodeToString(logo.Bytes())+`"}`).Has(`"has_logo":true`)
	program.Send(http.MethodPatch, "/api/v1/settings", `{"agency_logo": ""}`).Has(`"has_logo":false`)
}
