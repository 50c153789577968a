package feed

import (
	"cmp"
	"strings"
	"testing"

	"medya/internal/model/address"
)

func TestOneArticleOrTwo(t *testing.T) {
	const site = "https://www.gazete.example"
	at := func(link, title string) Item {
		if link != "" && !strings.HasPrefix(link, "http") {
			link = site + link
		}
		return Item{Link: link, Title: title, Published: hour(-1)}
	}
	withID := func(item Item) Item { item.ID = item.Link; return item }
	nextDay := func(item Item) Item { item.Published = hour(23); return item }
	summed := func(item Item, summary string) Item { item.Summary = summary; return item }
	for name, tt := range map[string]struct {
		first, second Item
		one           bool
		// acrossFeeds is set if two feeds of the site agree too.
		acrossFeeds bool
	}{
		"a session in the query":     {at("/h.php?id=7&PHPSESSID=abc", "a"), at("/h.php?id=7&PHPSESSID=def", "b"), true, true},
		"a session in the path":      {at("/h/7;jsessionid=A1", "a"), at("/h/7;jsessionid=B2", "a"), true, true},
		"a token of any name":        {at("/h/7?k=9f3a61c07d", "a"), at("/h/7?k=c81e728d9d", "a"), true, false},
		"a timestamp":                {withID(at("/h/7?v=1790000000", "a")), withID(at("/h/7?v=1790000300", "a")), true, false},
		"a token in the path":        {at("/r/9f3a61c07d2b/kar-geliyor", "a"), at("/r/c81e728d9d4c/kar-geliyor", "a"), true, false},
		"a subdomain":                {withID(at("/h/7", "a")), withID(at("https://haber.gazete.example/h/7", "a")), true, false},
		"a mobile host":              {at("/h/7", "a"), at("https://m.gazete.example/h/7", "b"), true, true},
		"AMP at the end":             {at("/h/7", "a"), at("/h/7/amp/", "a"), true, true},
		"AMP in front":               {at("/h/7", "a"), at("https://amp.gazete.example/amp/h/7", "a"), true, true},
		"AMP in the name":            {at("/h/kar.html", "a"), at("/h/kar.amp.html?outputType=amp", "a"), true, true},
		"a referrer":                 {at("/h/7", "a"), at("/h/7?ref=rss", "a"), true, true},
		"a slug before the number":   {withID(at("/ekonomi/faiz-sabit-4471902", "a")), withID(at("/ekonomi/faiz-karari-belli-oldu-4471902", "b")), true, true},
		"a slug after the number":    {at("/haber/1442362/Kar_geliyor.html", "a"), at("/haber/1442362/Kar_geldi_yollar_kapali.html", "b"), true, true},
		"a slug above the number":    {at("/tr/gundem/kar-yagisi-geliyor/3456789", "a"), at("/tr/gundem/kar-yagisi-basladi/3456789", "b"), true, true},
		"a slug and an opaque ID":    {at("/turkiye/kar-geliyor,Xb3kP0aQ9kWm2zR7tLc1vA", "a"), at("/turkiye/kar-geldi,Xb3kP0aQ9kWm2zR7tLc1vA", "b"), true, true},
		"a short number, same text":  {summed(at("/haber/4471/kar-geliyor", "a"), "s"), summed(at("/haber/4471/kar-geldi", "b"), "s"), true, false},
		"a short number, other text": {summed(at("/asgari-ucret-22104", "a"), "s"), summed(at("/emekli-ayligi-22104", "b"), "t"), false, true},
		"a date as the number":       {at("/kar-geliyor-20260922", "a"), at("/derbi-ertelendi-20260922", "b"), false, true},
		"a date, day first":          {at("/22092026/kar-geliyor", "a"), at("/22092026/derbi-ertelendi", "b"), false, true},
		"a year":                     {at("/kpss-tarihi-2026", "a"), at("/yks-tarihi-2026", "b"), false, true},
		"another section's number":   {at("/video/kar-geliyor-4471902", "a"), at("/haber/derbi-ertelendi-4471902", "b"), false, true},
		"another ID in the query":    {at("/h.php?id=7", "Vefat"), at("/h.php?id=8", "Vefat"), false, true},
		"a number in ref":            {at("/h.php?ref=1207", "a"), at("/h.php?ref=1208", "b"), false, true},
		"two editions' own pages":    {at("https://izmir.gazete.example/hava", "İzmir"), at("https://van.gazete.example/hava", "Van"), false, true},
		"a live page's entries":      {at("/canli#1", "a"), at("/canli#2", "b"), false, false},
		"a headline on two days":     {at("", "Hava durumu"), nextDay(at("", "Hava durumu")), false, false},
		"a video on two days":        {at("/izle?v=a1B2c3D4e5F", "Bülten"), nextDay(at("/izle?v=z9Y8x7W6v5U", "Bülten")), false, true},
	} {
		m := newMemory(1, "gazete.example")
		first := m.poll(Listing{Items: []Item{tt.first}})[0].After
		second := m.poll(Listing{Items: []Item{tt.second}})[0].After
		if (first.Key == second.Key) != tt.one || (first.Article == second.Article) != tt.one {
			t.Errorf("%s: one item and article should be %v", name, tt.one)
		}
		elsewhere := newMemory(2, "rss.gazete.example").poll(Listing{Items: []Item{tt.second}})[0].After
		if tt.acrossFeeds && (first.Article == elsewhere.Article) != tt.one {
			t.Errorf("%s: one article in two feeds should be %v", name, tt.one)
		}
	}
}

func TestItemsListedTogetherUnderDifferentTitlesAreTwo(t *testing.T) {
	for name, links := range map[string][2]string{
		"fragments":          {article + "#1", article + "#2"},
		"a section's number": {"https://gazete.example/4471902/kar-yagisi-geliyor", "https://gazete.example/4471902/derbi-yine-ertelendi"},
	} {
		m := newMemory(1, "gazete.example")
		a, b := Item{Link: links[0], Title: "a"}, Item{Link: links[1], Title: "b"}
		first := m.poll(Listing{Items: []Item{a}})[0].After
		both := m.poll(Listing{Items: []Item{b, a}})
		if events(both) != "created, skipped" || both[0].After.Article == first.Article || both[1].After.Article != first.Article {
			t.Errorf("%s: got %s", name, events(both))
		}
		if got := events(m.poll(Listing{Items: []Item{b}})); got != "skipped, unlisted" {
			t.Errorf("%s, once the first has gone: got %s", name, got)
		}
	}
}

func TestRecordsFromBeforeAliasesStillHold(t *testing.T) {
	const wrapper = "https://ara.example/url?url=" + article
	for name, tt := range map[string]struct {
		link string
		now  Item
	}{
		"a referrer":     {article + "?ref=rss", Item{Link: article + "?ref=rss", Title: "a"}},
		"a wrapped link": {wrapper, Item{Link: article, Wrapper: wrapper, Title: "a"}},
		"a fresh token":  {article + "?k=9f3a61c07d", Item{Link: article + "?k=c81e728d9d", Title: "a", Published: hour(-2)}},
		"only a title":   {"", Item{Title: "a", Published: hour(-2)}},
	} {
		link := address.LinkKey(tt.link)
		old := Record{Key: cmp.Or(link, address.Hash("a", "")), LinkKey: link, TextKey: address.Hash("a", ""), Article: 7, FirstSeen: hour(-1), Version: 1}
		if change := Reconcile(Listing{Items: []Item{tt.now}}, []Record{old}, evening)[0]; change.Event != Skipped || change.After.Article != 7 {
			t.Errorf("%s: got %s as the article %d", name, change.Event, change.After.Article)
		}
	}
}

func TestAStaleCopyChangesNothing(t *testing.T) {
	m := newMemory(1, "gazete.example")
	m.poll(Listing{Items: []Item{{ID: "1", Title: "corrected"}, {ID: "2", Title: "later"}}})
	if got := events(m.poll(Listing{Items: []Item{{ID: "1", Title: "wrong"}, {ID: "0", Title: "missed"}}, Stale: true})); got != "skipped, created" {
		t.Errorf("got %q", got)
	}
	newest := Age{Modified: hour(-2), Built: hour(-2)}
	for name, tt := range map[string]struct {
		read  Age
		stale bool
	}{
		"an older header":     {Age{Modified: hour(-3)}, true},
		"an older build":      {Age{Modified: hour(-2), Built: hour(-3)}, true},
		"dates that disagree": {Age{Modified: hour(-3), Built: hour(-1)}, false},
		"no dates":            {},
		"a date far too late": {Age{Built: hour(900)}, false},
	} {
		if next, stale := newest.After(tt.read, evening); stale != tt.stale || next.Built.After(evening) {
			t.Errorf("%s: got %v, stale: %v", name, next, stale)
		}
	}
}
