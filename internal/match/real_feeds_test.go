package match

import (
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"medya/internal/db/dbtest"
	"medya/internal/feed"
	"medya/internal/model/address"
	"medya/internal/simulator/shareddata"
)

func TestTurkishFeedsComeOutOfTheViews(t *testing.T) {
	var expected map[string]struct{ Items int }
	dbtest.Must(t, json.Unmarshal(shareddata.Read(t, "feeds/expected.json"), &expected))
	r := newRig(t, "Erdoğan")
	for name, want := range expected {
		if !strings.HasPrefix(name, "tr-") {
			continue
		}
		location := &url.URL{Scheme: "https", Host: "gazete.example", Path: name}
		parsed, err := feed.Parse(shareddata.Read(t, "feeds/"+name), feed.Options{URL: location, ContentType: "text/xml", Zone: time.UTC})
		dbtest.Must(t, err)
		feedID := address.Hash(name)
		r.ingest(feedID, parsed.Items...)
		// A feed may list one article twice.
		if got := r.db.Count(fmt.Sprint("medya.items WHERE feed_id = ", feedID)); got > want.Items || got < want.Items-1 {
			t.Errorf("%s: got %d items, want %d", name, got, want.Items)
		}
	}
	dbtest.Equal(t, "a mention with suffixes", slices.Contains(r.mentions(), "Erdoğan: Erdoğan'dan CHP'li Tanal hakkında suç duyurusu"), true)
	dbtest.Same(t, "missed", r.db.Strings("title", "medya.items WHERE match(title, 'Erdoğan([ ,:''’]|$)') AND link NOT IN (SELECT link FROM medya.mentions)"))
}
