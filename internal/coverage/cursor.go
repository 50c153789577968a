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
func (s Reader) MentionsAfter(ctx context.Context, filter MentionFilter, cursor string, limit int) (MentionPage, error) {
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
	// A reader that is far behind fills its page without waiting for the log to catch up.
	missing, err := r.read(ctx)
	const mostRounds = 5
	for round := 0; err == nil && !r.isFull() && (round == 0 || len(missing) > 0 && round < mostRounds); round++ {
		if err := catchUpLog(ctx, s.db, missing); err != nil {
			return MentionPage{}, err
		}
		missing, err = r.read(ctx)
	}
	r.Mentions = s.shown(r.Mentions...)
	r.Next, r.More = CursorAt(r.place), r.isFull() || len(missing) > 0
	return r.MentionPage, err
}

// logReader fills a page from the log of mentions.
type logReader struct {
	MentionPage
	db     *db.DB
	filter MentionFilter
	limit  int
	place  uint64
}

func (r *logReader) isFull() bool { return len(r.Mentions) == r.limit || len(r.Removed) == LongestPage }

// read stops before a mention that is in the log but not in the views, and returns the articles of all such. To pass
// one over before the log says that it has gone would lose it, should it come straight back.
func (r *logReader) read(ctx context.Context) (missing []uint64, err error) {
	entries, err := readLogEntries(ctx, r.db, r.filter, r.place, r.limit+LongestPage)
	if err != nil {
		return nil, err
	}
	arrivals := slices.DeleteFunc(slices.Clone(entries), func(e LogEntry) bool { return e.Gone })
	arrivals = arrivals[:min(len(arrivals), r.limit-len(r.Mentions))]
	mentions, err := readMentionsOfEntries(ctx, r.db, arrivals)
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
