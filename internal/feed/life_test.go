package feed

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
)

// memory stands in for the store: it keeps one feed's records, and polls it a minute apart.
type memory struct {
	feedID  uint64
	source  string
	records map[uint64]Record
	now     time.Time
}

func newMemory(feedID uint64, source string) *memory {
	return &memory{feedID: feedID, source: source, records: map[uint64]Record{}, now: evening}
}

func (m *memory) poll(listing Listing) []Change {
	m.now = m.now.Add(time.Minute)
	listing.FeedID, listing.Source = m.feedID, m.source
	changes := Reconcile(listing, slices.Collect(maps.Values(m.records)), m.now)
	for _, change := range changes {
		if change.After != change.Before {
			m.records[change.After.Key] = change.After
		}
	}
	return changes
}

func events(changes []Change) string {
	var events []string
	for _, change := range changes {
		events = append(events, string(change.Event))
	}
	return strings.Join(events, ", ")
}

func hour(n int) time.Time { return evening.Add(time.Duration(n) * time.Hour) }

func TestLife(t *testing.T) {
	type poll struct {
		want  string
		items []Item
	}
	lists := func(want string, items ...Item) poll { return poll{want, items} }
	version := func(title string, updated, expires time.Time) Item {
		return Item{ID: "1", Link: article, Title: title, Updated: updated, Expires: expires}
	}
	story := func(id, path string) Item { return Item{ID: id, Link: "https://gazete.example/" + path, Title: "a"} }
	live := func(id, title string) Item { return Item{ID: id, Link: article + "#" + title, Title: title} }
	var none time.Time
	first, undated, takedown := version("a", hour(-9), none), version("a", none, none), version("a", hour(-5), hour(-1))
	created := lists("created", first)

	tests := map[string][]poll{
		"a new item that has expired is not created": {lists("skipped", takedown), lists("skipped", first)},
		"a newer date updates":                       {created, lists("updated", version("a", hour(-8), none))},
		"the same or an older date is skipped":       {created, lists("skipped", version("b", hour(-9), none)), lists("skipped", version("b", hour(-10), none))},
		"without dates the text decides":             {lists("created", undated), lists("skipped", undated), lists("updated", version("b", none, none))},
		"a takedown needs a newer date":              {created, lists("skipped", version("a", hour(-9), hour(-1))), lists("taken down", takedown)},
		"only a still newer version revives": {
			created, lists("taken down", takedown), lists("skipped", takedown), lists("skipped", first),
			lists("skipped", version("b", none, none)), lists("updated", version("a", hour(-4), none)),
		},
		"an item that drops off stays known":   {created, lists("unlisted"), lists(""), lists("skipped", first)},
		"of two listings the later one counts": {lists("skipped, created", first, version("b", hour(-8), none))},
		"an ID outlasts its link":              {lists("created", story("1", "a")), lists("skipped", story("1", "b"))},
		"without an ID the link decides":       {lists("created", story("", "a?utm_source=rss")), lists("skipped, created", story("", "a#top"), story("", "b"))},
		"without either the title decides":     {lists("created", Item{Title: "a"}), lists("created, skipped", Item{Title: "b"}, Item{Title: "a"})},
		"one ID on every item": {
			lists("created, created", story("x", "a"), story("x", "b")),
			lists("created, skipped, unlisted", story("x", "c"), story("x", "a")),
		},
		"one ID on every item of a feed that shrinks to one": {
			lists("created", story("x", "a")), lists("created, skipped", story("x", "b"), story("x", "a")),
			lists("created, unlisted, unlisted", story("x", "c")), lists("skipped", story("x", "c")),
		},
		"new IDs on every fetch": {lists("created", story("1", "a")), lists("skipped", story("2", "a")), lists("skipped, created", story("3", "a"), story("4", "b"))},
		"http flipping to https": {
			lists("created", Item{ID: "http://gazete.example/a", Link: "http://gazete.example/a", Title: "a"}),
			lists("skipped", story("https://gazete.example/a", "a")),
		},
		"a live page's items share its link": {
			lists("created, created, created", live("", "a"), live("", "b"), live("", "c")),
			lists("created, skipped, skipped, unlisted", live("", "d"), live("", "a"), live("", "b")),
		},
		"a second ID for a listed link is another item": {lists("created", live("1", "a")), lists("created, skipped", live("2", "b"), live("1", "a"))},
	}
	for name, polls := range tests {
		m := newMemory(1, "gazete.example")
		for i, p := range polls {
			if got := events(m.poll(Listing{Items: p.items})); got != p.want {
				t.Errorf("%s, poll %d: got %q, want %q", name, i+1, got, p.want)
			}
		}
	}
}

func TestFutureExpiryIsRecorded(t *testing.T) {
	change := newMemory(1, "gazete.example").poll(Listing{Items: []Item{{ID: "1", Expires: hour(5)}}})[0]
	if change.Event != Created || !change.After.Expires.Equal(hour(5)) {
		t.Errorf("got %+v", change)
	}
}

func TestPartialListingUnlistsNothing(t *testing.T) {
	m := newMemory(1, "gazete.example")
	m.poll(Listing{Items: []Item{{ID: "1"}}})
	if got := events(m.poll(Listing{Items: []Item{{ID: "2"}}, Partial: true})); got != "created" {
		t.Errorf("got %q", got)
	}
}

func TestRereadUpdatesButRevivesNothing(t *testing.T) {
	m := newMemory(1, "gazete.example")
	m.poll(Listing{Items: []Item{{ID: "1", Updated: hour(-1)}, {ID: "2", Updated: hour(-1), Expires: hour(-1)}}})
	if got := events(m.poll(Listing{Items: []Item{{ID: "1", Updated: hour(-4)}, {ID: "2", Updated: hour(-4)}}, Reread: true})); got != "updated, skipped" {
		t.Errorf("got %q", got)
	}
}

func TestArticleIsSharedOnlyWithinAPublisher(t *testing.T) {
	articleIn := func(feedID uint64, source, link string) uint64 {
		return newMemory(feedID, source).poll(Listing{Items: []Item{{ID: fmt.Sprint(feedID), Link: link}}})[0].After.Article
	}
	own := articleIn(1, "gazete.com.tr", article)
	if articleIn(2, "rss.gazete.com.tr", article+"?utm_medium=spor") != own {
		t.Error("two feeds of a site gave two articles")
	}
	if articleIn(3, "baska.com.tr", article) == own {
		t.Error("another site could take the article down")
	}
}

func TestEachArticleIsCreatedOnceWhateverItsIDs(t *testing.T) {
	habits := map[string]func(poll, number int, link string) string{
		"steady":          func(_, number int, _ string) string { return fmt.Sprint(number) },
		"absent":          func(int, int, string) string { return "" },
		"all the same":    func(int, int, string) string { return "x" },
		"new each fetch":  func(poll, number int, _ string) string { return fmt.Sprint(poll, "-", number) },
		"a changing link": func(_, _ int, link string) string { return link },
	}
	for name, idOf := range habits {
		for seed := range uint64(30) {
			random := rand.New(rand.NewPCG(seed, 0))
			m, keys := newMemory(1, "gazete.example"), map[string]uint64{}
			for poll := range 20 {
				var items []Item
				for _, number := range random.Perm(25)[:2+random.IntN(8)] {
					link := pick(random, []string{"http://", "https://", "https://www."}) + fmt.Sprint("gazete.example/", number) +
						pick(random, []string{"", "/", "#yorum", "?utm_source=rss"})
					items = append(items, Item{ID: idOf(poll, number, link), Link: link, Title: fmt.Sprint(number)})
				}
				for _, change := range m.poll(Listing{Items: items})[:len(items)] {
					key, known := keys[change.Item.Title]
					if known && (change.Event != Skipped || change.After.Key != key) || !known && change.Event != Created {
						t.Fatalf("%s, seed %d, poll %d: known %v, got %+v", name, seed, poll, known, change)
					}
					keys[change.Item.Title] = change.After.Key
				}
				if i := slices.IndexFunc(m.poll(Listing{Items: items}), func(c Change) bool { return c.After != c.Before }); i >= 0 {
					t.Fatalf("%s, seed %d, poll %d: listing the same again changed item %d", name, seed, poll, i+1)
				}
			}
		}
	}
}

func TestNewestVersionWinsInAnyOrder(t *testing.T) {
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 0))
		m, versions := newMemory(1, "gazete.example"), make([]Item, 6)
		for i := range versions {
			versions[i] = Item{ID: "1", Title: fmt.Sprint(i), Updated: hour(i - 9), Expires: pick(random, []time.Time{{}, hour(-1), hour(9)})}
		}
		var record Record
		for _, i := range random.Perm(len(versions)) {
			record = m.poll(Listing{Items: versions[i : i+1]})[0].After
		}
		if newest := versions[len(versions)-1]; !record.Updated.Equal(newest.Updated) || !record.Expires.Equal(newest.Expires) {
			t.Fatalf("seed %d: got %+v, want that of %+v", seed, record, newest)
		}
	}
}

func TestAnEntryOfOnlyTheIDAndTwoDatesEndsItsItem(t *testing.T) {
	listing := func(expires time.Time, others string) Listing {
		doc, err := Parse([]byte(`<rss xmlns:dcterms="http://purl.org/dc/terms/"><channel><item><guid>7</guid>
			<dcterms:modified>`+hour(-2).Format(time.RFC3339)+`</dcterms:modified><dcterms:valid>`+expires.Format(time.RFC3339)+`</dcterms:valid>
			</item>`+others+`</channel></rss>`), Options{})
		if err != nil {
			t.Fatal(err)
		}
		return Listing{Items: doc.Items}
	}
	for want, later := range map[string]Listing{
		"taken down":          listing(hour(-1), ""),
		"taken down, skipped": listing(hour(-1), "<item><guid>7</guid><title>a</title><link>"+article+"</link></item>"),
		"expiry set":          listing(hour(5), ""),
	} {
		m := newMemory(1, "gazete.example")
		m.poll(Listing{Items: []Item{{ID: "7", Title: "a", Link: article, Updated: hour(-9)}}})
		if got := events(m.poll(later)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		if got := events(newMemory(2, "gazete.example").poll(Listing{Items: later.Items[:1]})); got != "skipped" {
			t.Errorf("for an item that is not known: got %q", got)
		}
	}
}
