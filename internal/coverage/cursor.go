package coverage

import (
	"context"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"

	"medya/internal/caller"
	"medya/internal/db"
)

// LongestPage bounds a page's mentions, and its removed ones too.
const LongestPage = 1000

// MentionPage is what has come and gone since a cursor.
type MentionPage struct {
	Mentions []Mention `json:"mentions" doc:"In the order in which they were found."`
	Removed  []string  `json:"removed" doc:"IDs of mentions that were taken down, erased or hidden. Apply these first: one that is restored comes again."`
	Next     string    `json:"next" doc:"Give this as after to go on, now or later."`
	More     bool      `json:"more" doc:"Whether the next page may have something already."`
}

// CursorAt writes a place in the log with a check, so that a damaged cursor cannot pass for an earlier or a later one.
func CursorAt(place uint64) string {
	digits := fmt.Sprintf("%016x", place)
	return fmt.Sprintf("%s%04x", digits, uint16(crc32.ChecksumIEEE([]byte(digits))))
}

// MentionsAfter returns the next mentions that a filter picks. The empty cursor is before the first.
func (s Reader) MentionsAfter(ctx context.Context, filter Filter, cursor string, limit int) (MentionPage, error) {
	place, _ := strconv.ParseUint(cursor[:min(len(cursor), 16)], 16, 64)
	if cursor != "" && cursor != CursorAt(place) {
		return MentionPage{}, caller.Invalid("the cursor is not one that an earlier page gave")
	} else if filter.Hidden {
		return MentionPage{}, caller.Invalid("hidden mentions have no cursor")
	} else if limit < 1 || limit > LongestPage {
		return MentionPage{}, caller.Invalid("the limit must be from 1 to %d", LongestPage)
	}
	r := logReader{db: s.db, filter: s.Within(filter), limit: limit, place: place}
	r.Mentions, r.Removed = []Mention{}, []string{}
	var missing []uint64
	const mostRounds = 5
	for round := 0; round == 0 || len(missing) > 0 && !r.isFull() && round < mostRounds; round++ {
		if err := catchUpLog(ctx, s.db, missing, 2*CursorOverlap); err != nil {
			return MentionPage{}, err
		}
		var err error
		if missing, err = r.read(ctx); err != nil {
			return MentionPage{}, err
		}
	}
	r.Next, r.More = CursorAt(r.place), r.isFull() || len(missing) > 0
	return r.MentionPage, nil
}

// logReader fills a page from the log of mentions.
type logReader struct {
	MentionPage
	db     *db.DB
	filter Filter
	limit  int
	place  uint64
}

func (r *logReader) isFull() bool { return len(r.Mentions) == r.limit || len(r.Removed) == LongestPage }

// read stops before a mention that is in the log but not in the views, and returns the articles of all such. To pass
// one over before the log says that it has gone would lose it, should it come straight back.
func (r *logReader) read(ctx context.Context) (missing []uint64, err error) {
	// The end is read first, so that the query knows the watches and the search's results for all that is before it.
	end, err := readLogEnd(ctx, r.db)
	if err != nil || end <= r.place {
		return nil, err
	}
	q, err := NewQuery(ctx, r.db, r.filter)
	if err != nil {
		return nil, err
	}
	entries, err := q.readLogEntries(ctx, r.place, end, r.limit+LongestPage)
	if err != nil {
		return nil, err
	}
	arrivals := slices.DeleteFunc(slices.Clone(entries), func(e LogEntry) bool { return e.Gone })
	arrivals = arrivals[:min(len(arrivals), r.limit-len(r.Mentions))]
	mentions, err := q.readMentionsOfEntries(ctx, arrivals)
	if err != nil {
		return nil, err
	}
	for _, e := range arrivals {
		if _, found := mentions[e.MentionID()]; !found {
			missing = append(missing, e.Article)
		}
	}
	for _, e := range entries {
		m, found := mentions[e.MentionID()]
		switch {
		case r.isFull() || !e.Gone && !found:
			return missing, nil
		case e.Gone: // an earlier read may have put it on this very page
			r.Mentions = slices.DeleteFunc(r.Mentions, func(m Mention) bool { return m.ID == e.MentionID() })
			r.Removed = append(r.Removed, e.MentionID())
		default:
			r.Mentions = append(r.Mentions, m)
		}
		r.place = e.Place
	}
	return missing, nil
}
