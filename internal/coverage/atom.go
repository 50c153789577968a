package coverage

import (
	"context"
	"slices"
	"time"

	"medya/internal/customer"
	"medya/internal/db"
)

// SharedMention is an entry of a watch's Atom feed.
type SharedMention struct {
	Mention
	// Updated is when the publisher's last change was read, or else when the item was first seen.
	Updated time.Time
}

// SharedMentions returns the watch whose Atom feed has a token, with its newest mentions first.
func (s Reader) SharedMentions(ctx context.Context, token string, limit int) (customer.Watch, []SharedMention, error) {
	w, err := customer.ReadWatchByToken(ctx, s.db, token)
	if err != nil {
		return w, nil, err
	}
	mentions, err := readLatestMentions(ctx, s.db, w.ID, limit)
	if err != nil || len(mentions) == 0 {
		return w, nil, err
	}
	oldest := slices.MinFunc(mentions, func(a, b Mention) int { return a.FirstSeen.Compare(b.FirstSeen) })
	corrected, err := readCorrections(ctx, s.db, w.ID, oldest.FirstSeen)
	shared := make([]SharedMention, len(mentions))
	for i, m := range mentions {
		shared[i] = SharedMention{m, m.FirstSeen}
		if corrected[m.ID].After(m.FirstSeen) {
			shared[i].Updated = corrected[m.ID]
		}
	}
	return w, shared, err
}

// readCorrections says, by their IDs, when the publishers last changed those of a watch's mentions that were first seen since a time.
func readCorrections(ctx context.Context, conn *db.DB, watchID uint64, since time.Time) (map[string]time.Time, error) {
	type row struct {
		ID      string `ch:"id"`
		Version int64  `ch:"version"`
	}
	corrected := map[string]time.Time{}
	c := MentionConditions(MentionFilter{WatchID: watchID, Since: since})
	c.Add(true, "revised")
	// A match's version is the time at which its text was read.
	err := db.Each(ctx, conn, func(r row) error { corrected[r.ID] = time.UnixMicro(r.Version).UTC(); return nil },
		"SELECT "+MentionIDColumn+" AS id, version FROM medya_data.matches FINAL"+c.Where(), c.Args...)
	return corrected, err
}
