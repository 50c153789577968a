package source_test

import (
	"net/url"
	"strings"
	"testing"
	"time"

	"medya/internal/db/dbtest"
	"medya/internal/source"
)

func TestPagesOfFeedsFollowOneAnother(t *testing.T) {
	conn := dbtest.Open(t).DB
	for _, site := range []string{"d", "b", "e", "a", "c"} {
		dbtest.Must(t, source.AddFeeds(t.Context(), conn, source.NewFeed(&url.URL{Scheme: "https", Host: site + ".example", Path: "/rss"}, site, time.Now())))
	}
	for offset, want := range map[int]string{0: "ab", 2: "cd", 4: "e", 5: "", 100: ""} {
		views, total, err := source.ReadSomeFeedViews(t.Context(), conn, source.FeedFilter{}, offset, 2)
		dbtest.Must(t, err)
		var got strings.Builder
		for _, view := range views {
			got.WriteString(view.Source)
		}
		if got.String() != want || total != 5 {
			t.Errorf("from %d: got %q of %d, want %q of 5", offset, got.String(), total, want)
		}
	}
}
