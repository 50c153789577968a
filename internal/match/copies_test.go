package match

import (
	"testing"
	"time"

	"medya/internal/coverage"
	"medya/internal/db/dbtest"
	"medya/internal/feed"
	"medya/internal/settings"
)

// relay has an aggregator list a headline under a link that hides its target.
func (r *rig) relay(feedID uint64, id, title, credited string, published time.Time) Tally {
	r.t.Helper()
	copied := feed.Item{ID: id, Title: title, Link: "https://toplayici.example/" + id, Source: credited, Published: published}
	tally, err := r.ingester.Ingest(feed.Listing{FeedID: feedID, Source: "toplayici.example", Items: []feed.Item{copied}}, time.Now())
	dbtest.Must(r.t, err)
	return tally
}

func (r *rig) outletsOfMentions() []string { return r.db.Strings("outlet", "medya.mentions") }

func TestATakedownReachesAggregatorsCopies(t *testing.T) {
	r, now := newRig(t, "baraj"), time.Now()
	article := item("1", "Baraj doldu")
	r.ingest(1, article)
	r.relay(2, "a", "BARAJ DOLDU!", "www.gazete.example", now)
	r.relay(3, "b", "Baraj doldu", "baska.example", now)
	r.ingest(1, feed.Item{ID: "1", Updated: now.Add(-time.Hour), Expires: now.Add(-time.Hour), OnlyExpiry: true})
	dbtest.Same(t, "mentions", r.outletsOfMentions(), "baska.example")
	dbtest.Equal(t, "a later copy", r.relay(4, "c", "Baraj doldu", "gazete.example", now), Tally{})
	dbtest.Equal(t, "the same headline of another month", r.relay(5, "d", "Baraj doldu", "gazete.example", now.AddDate(0, -1, 0)).New, 1)

	article.Updated = now
	r.ingest(1, article)
	dbtest.Equal(t, "what is withdrawn once the takedown is lifted", r.db.Count("medya_data.withdrawn"), 0)
}

func TestATakedownReachesACopyOfAFormerHeadline(t *testing.T) {
	r, now := newRig(t, "baraj"), time.Now()
	r.ingest(1, item("1", "Baraj müdürü gözaltında"))
	r.relay(2, "a", "Baraj müdürü gözaltında", "gazete.example", now)
	r.ingest(1, item("1", "Baraj müdürü serbest"))
	dbtest.Must(t, coverage.Sweep(t.Context(), r.db.DB, settings.DefaultRetention))
	dbtest.Equal(t, "mentions before", len(r.mentions()), 2)
	r.ingest(1, feed.Item{ID: "1", Updated: now, Expires: now.Add(-time.Hour), OnlyExpiry: true})
	dbtest.Same(t, "mentions", r.mentions())
}

func TestAnErasuresExceptionIsNotLoosened(t *testing.T) {
	r := newRig(t, "baraj")
	dbtest.Must(t, coverage.SaveStandingErasure(t.Context(), r.db.DB, coverage.StandingErasure{ID: 1, Query: `Öztürk NOT şık`}))
	r.ingest(1, item("1", "Baraj için Öztürk sık konuştu"), item("2", "Baraj açılışında Öztürk şık giyindi"))
	dbtest.Same(t, "mentions", r.mentions(), "baraj: Baraj açılışında Öztürk şık giyindi")
}

func TestAFeedCannotTakeDownCopiesOfAnothersArticle(t *testing.T) {
	r, now := newRig(t, "baraj"), time.Now()
	r.relay(2, "a", "Baraj doldu", "baska.example", now)
	r.ingest(1, feed.Item{ID: "1", Title: "Baraj doldu", Link: "https://baska.example/1", Expires: now.Add(-time.Hour)})
	dbtest.Same(t, "mentions", r.outletsOfMentions(), "baska.example")
}

func TestAStandingErasureKeepsOutOtherSpellingsAndCopies(t *testing.T) {
	r := newRig(t, "baraj")
	dbtest.Must(t, coverage.SaveStandingErasure(t.Context(), r.db.DB, coverage.StandingErasure{ID: 1, Query: `"Şükrü Çağlı" OR =Ünlü`}))
	r.relay(2, "a", "Baraj davası", "gazete.example", time.Now())
	named := item("1", "Baraj davası")
	named.Summary = "SUKRU CAGLI'nin ifadesi alındı"
	r.ingest(1, named, item("2", "Baraj Unlu ile açıldı"))
	dbtest.Same(t, "mentions", r.mentions(), "baraj: Baraj Unlu ile açıldı")
}
