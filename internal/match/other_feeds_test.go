package match

import (
	"testing"
	"time"

	"medya/internal/db/dbtest"
	"medya/internal/feed"
)

func TestArticlesAcrossFeeds(t *testing.T) {
	r, now := newRig(t, "baraj", "gölet", "orman", "liman"), time.Now().Truncate(time.Second)
	at := func(path, title, summary string, hoursAgo time.Duration) feed.Item {
		return feed.Item{Link: "https://gazete.example" + path, Title: title, Summary: summary, Published: now.Add(-hoursAgo * time.Hour)}
	}
	elsewhere := func(feedID uint64, items ...feed.Item) {
		_, err := r.ingester.Ingest(feed.Listing{FeedID: feedID, Source: "vekil.example", Items: items}, now)
		dbtest.Must(t, err)
	}
	first, second := at("/liman-acildi-bugun", "Liman açıldı", "", 1), at("/liman-kapandi-bugun", "Liman kapandı", "", 1)
	elsewhere(3, first)
	r.ingest(1, at("/gundem/baraj-doldu-5170342", "Baraj doldu", "Su yükseldi.", 2), first, second,
		at("/yazarlar/selin-604233/golet-neden-kurudu", "Gölet neden kurudu", "Yağmur yok.", 24), at("/duyurular", "Orman kapalı", "Yangın var.", 24))
	r.ingest(2, at("/ekonomi/baraj-doldu-5170342", "Baraj doldu", "", 1),
		at("/yazarlar/selin-604233/golet-nasil-dolar", "Gölet nasıl dolar", "Bir öneri.", 1), at("/duyurular", "Orman açıldı", "Yangın söndü.", 1))
	elsewhere(4, second)
	want := []string{
		"baraj: Baraj doldu", "gölet: Gölet neden kurudu", "gölet: Gölet nasıl dolar", "orman: Orman kapalı", "orman: Orman açıldı",
		"liman: Liman açıldı", "liman: Liman kapandı",
	}
	dbtest.Same(t, "mentions", r.mentions(), want...)

	second.Updated, second.Expires = now, now.Add(-time.Minute)
	elsewhere(4, second)
	dbtest.Same(t, "mentions after another site's takedown", r.mentions(), want...)
}
