package store

import (
	"net/url"
	"strings"
	"testing"
	"time"

	"medya/internal/model"
)

func TestPagesOfFeedsFollowOneAnother(t *testing.T) {
	s := readyStore(t)
	for _, site := range []string{"d", "b", "e", "a", "c"} {
		must(t, s.AddFeeds(t.Context(), model.NewFeed(&url.URL{Scheme: "https", Host: site + ".example", Path: "/rss"}, site, time.Now())))
	}
	for offset, want := range map[int]string{0: "ab", 2: "cd", 4: "e", 5: "", 100: ""} {
		views, total, err := s.SomeFeedViews(t.Context(), model.FeedFilter{}, offset, 2)
		must(t, err)
		var got strings.Builder
		for _, view := range views {
			got.WriteString(view.Source)
		}
		if got.String() != want || total != 5 {
			t.Errorf("from %d: got %q of %d, want %q of 5", offset, got.String(), total, want)
		}
	}
}
