package feed

import (
	"encoding/json"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"medya/internal/model/address"
	"medya/internal/simulator/shareddata"
)

var istanbul, _ = time.LoadLocation("Europe/Istanbul")

// wantedItem holds only the fields that a case states.
type wantedItem map[string]*string

func (want wantedItem) check(t *testing.T, item Item) {
	t.Helper()
	got := map[string]string{"title": item.Title, "link": item.Link, "summary": item.Summary, "image": item.Image}
	if !item.Published.IsZero() {
		got["published"] = item.Published.Format(time.RFC3339)
	}
	for field, value := range want {
		if value == nil {
			value = new(string)
		}
		if got[field] != strings.ReplaceAll(*value, "{{origin}}", "http://gazete.example") {
			t.Errorf("%s: got %q, want %q", field, got[field], *value)
		}
	}
}

func parseFile(t *testing.T, path, contentType string) Document {
	t.Helper()
	body, err := os.ReadFile(path)
	if err == nil {
		body, err = Unzip(body, 8<<20)
	}
	if err != nil {
		t.Fatal(err)
	}
	location := &url.URL{Scheme: "http", Host: "gazete.example", Path: "/feed.xml"}
	doc, err := Parse(body, Options{URL: location, ContentType: contentType, Zone: istanbul})
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func TestFaultsOfRealPublishers(t *testing.T) {
	paths, _ := filepath.Glob("testdata/cases/*.json")
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			var want struct {
				ContentType string `json:"content_type"`
				Items       []wantedItem
			}
			content, _ := os.ReadFile(path)
			if err := json.Unmarshal(content, &want); err != nil {
				t.Fatal(err)
			}
			doc := parseFile(t, strings.TrimSuffix(path, "json")+"xml", want.ContentType)
			if len(doc.Items) != len(want.Items) {
				t.Fatalf("got %d items, want %d", len(doc.Items), len(want.Items))
			}
			for i, item := range doc.Items {
				want.Items[i].check(t, item)
			}
		})
	}
}

func TestRealFeeds(t *testing.T) {
	var expected map[string]struct {
		Items         *int
		First         wantedItem
		Sitemaps      int
		DistinctLinks int    `json:"distinct_links"`
		ContentType   string `json:"content_type"`
	}
	if err := json.Unmarshal(shareddata.Read(t, "feeds/expected.json"), &expected); err != nil {
		t.Fatal(err)
	}
	for name, want := range expected {
		t.Run(name, func(t *testing.T) {
			doc := parseFile(t, shareddata.Path(t, "feeds/"+name), want.ContentType)
			if want.Items != nil && len(doc.Items) != *want.Items || len(doc.Sitemaps) != want.Sitemaps {
				t.Fatalf("got %d items and %d sitemaps, want %+v", len(doc.Items), len(doc.Sitemaps), want)
			}
			links := map[uint64]bool{}
			for _, item := range doc.Items {
				links[address.LinkKey(item.Link)] = true
			}
			if want.DistinctLinks > 0 && len(links) != want.DistinctLinks {
				t.Errorf("got %d distinct links, want %d", len(links), want.DistinctLinks)
			}
			if name == "atom-google-alerts.xml" {
				// The file expects the search engine's redirect. A link that holds its target is unwrapped.
				wantedItem{"link": want.First["link"]}.check(t, Item{Link: doc.Items[0].Wrapper})
				_, target, _ := strings.Cut(*want.First["link"], "&url=")
				*want.First["link"], _, _ = strings.Cut(target, "&")
			}
			if want.First != nil {
				want.First.check(t, doc.Items[0])
			}
		})
	}
}

// Each item is polled alone too, so that nothing else in its listing can show that a key is shared.
func TestNoTwoRealArticlesAreJoined(t *testing.T) {
	var expected map[string]struct {
		ContentType string `json:"content_type"`
	}
	if err := json.Unmarshal(shareddata.Read(t, "feeds/expected.json"), &expected); err != nil {
		t.Fatal(err)
	}
	links := 0
	for name, file := range expected {
		items := parseFile(t, shareddata.Path(t, "feeds/"+name), file.ContentType).Items
		changes := newMemory(1, "gazete.example").poll(Listing{Items: items})
		oneByOne := newMemory(2, "gazete.example")
		for _, item := range items {
			changes = append(changes, oneByOne.poll(Listing{Items: []Item{item}, Partial: true})...)
		}
		first := map[uint64]Item{}
		for _, change := range changes {
			other, met := first[change.After.Article]
			if !met {
				first[change.After.Article] = change.Item
			} else if change.After.Article != 0 && address.LinkKey(other.Link) != address.LinkKey(change.Item.Link) && !isOneArticle(other, change.Item) {
				t.Errorf("%s: %s was joined to %s", name, change.Item.Link, other.Link)
			}
		}
		links += len(items)
	}
	t.Logf("%d links", links)
}

// isOneArticle knows these sites' own scheme, in which the digits after the last dash are the article's number.
func isOneArticle(a, b Item) bool {
	number := regexp.MustCompile(`^https://www\.(?:hurriyet\.com\.tr|milliyet\.com\.tr|haberturk\.com|mynet\.com)/.*-(\d{7,})$`)
	ofA, ofB := number.FindStringSubmatch(a.Link), number.FindStringSubmatch(b.Link)
	return ofA != nil && ofB != nil && ofA[1] == ofB[1]
}
