package source_test

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"medya/internal/db/dbtest"
	"medya/internal/service/servicetest"
	"medya/internal/source"
	"medya/internal/source/press"
)

func TestALaterListAddsAndUndoesNothing(t *testing.T) {
	a, ctx := servicetest.Open(t), t.Context()
	sources := a.Admin.Sources
	add := func(rows string) source.PressImport {
		result, err := sources.AddPress(ctx, []byte("domain,name,kind,province,home,feed\n"+rows), press.Choice{})
		dbtest.Must(t, err)
		return result
	}
	dbtest.Equal(t, "added", add(`
		bir.example,Bir,local,Van,bir.example,bir.example/rss
		iki.example,Iki,local,Van,iki.example,iki.example/rss
		uc.example,,local,Van,uc.example,
		dort.example,,local,Van,dort.example,dort.example/rss`).Added, 4)
	_, err := sources.SetOutlet(ctx, "bir.example", source.OutletEdit{Name: new("Birinci"), Province: new("")})
	dbtest.Must(t, err)
	_, err = sources.RemoveFeed(ctx, "uc.example", "")
	dbtest.Must(t, err)
	removed, err := sources.Feed(ctx, "dort.example/rss")
	removed.Removed = true
	dbtest.Must(t, errors.Join(err, source.SaveFeeds(ctx, a.DB, removed), source.SaveSiteRule(ctx, a.DB, source.SiteRule{Domain: "alti.example", Blocked: true})))

	later := `
		bir.example,Bir Gazetesi,local,Muş,bir.example,bir.example/rss
		iki.example,İki,local,Muş,iki.example,iki.example/rss
		iki.example,,,,iki.example,iki.example/ekonomi.xml
		uc.example,,local,Van,uc.example,uc.example/rss
		dort.example,,local,Van,dort.example,dort.example/feed
		bes.example,,trade,,bes.example,
		alti.example,,trade,,alti.example,alti.example/rss`
	result := add(later)
	dbtest.Equal(t, "added, known and left alone", fmt.Sprint(result.Added, result.Known, result.LeftAlone), "2 1 3")
	dbtest.Equal(t, "added by the same list again", add(later).Added, 0)
	dbtest.Same(t, "feeds", a.Strings("url", "medya.feeds"), "https://bir.example/rss", "https://iki.example/rss", "https://iki.example/ekonomi.xml")
	dbtest.Same(t, "home pages to look at", a.Strings("source", "medya_data.home_pages WHERE NOT standby"), "bes.example")
	dbtest.Same(t, "outlets", a.Strings("name || '/' || province", "medya.outlets WHERE outlet IN ('bir.example', 'iki.example')"), "Birinci/", "İki/Muş")
}

// No workflow runs here, so nothing is requested.
func TestTheWholePressInOneStep(t *testing.T) {
	a := servicetest.Open(t)
	admin := a.WithAccount("sef@ajans.example", servicetest.As("admin"))
	admin.Get("/feeds/new").Has("1,537 outlets", "Basın İlan Kurumu")
	job := admin.Send(http.MethodPost, "/feeds/new?do=press", "kind=national&kind=local&kind=trade&kind=agency").Header.Get("Location")
	page := admin.Get(job)
	for strings.Contains(page.Body, `id="working"`) {
		page = admin.Get(job)
	}
	admin.Get(page.Header.Get("Location")).Has("Outlets added: 1,537.", "0 of 1,537 outlets")
	admin.Get("/gaps?province=hakkari").Has("Hakkâri: 0 of 6", "Not tried yet", "<progress")
	dbtest.Equal(t, "provinces", a.Count("(SELECT DISTINCT province FROM medya.outlets WHERE kind = 'local')"), 81)
	admin.Get("/feeds").Has(`id="feedless"`).Lacks("none needs attention")
}
