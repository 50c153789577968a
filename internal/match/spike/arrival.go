package spike

import "time"

const (
	// longestGap is somewhat more than the longest wait between two polls on the news schedule.
	longestGap = 90 * time.Minute
	// StaleAfter leaves room for a feed that is read hourly and gives Turkish time as UTC, or the reverse.
	StaleAfter = 270 * time.Minute
)

// Arrival is how a mention came to be found.
type Arrival struct {
	Story     uint64
	FirstSeen time.Time
	// Published may be zero.
	Published time.Time
	// IsNews is false for what a look back or an edit of the item found.
	IsNews bool
	// FeedAdded is when its feed was added, and FeedRead when that was last read before it brought the item.
	FeedAdded, FeedRead time.Time
}

// Counts reports whether a mention says that something is happening now, and not that we have begun to read more.
func (a Arrival) Counts(now time.Time) bool {
	switch {
	case !a.IsNews || now.Sub(a.FirstSeen) > Span:
		return false
	case now.Before(ReadyAt(a.FeedAdded)): // the history does not have that feed yet
		return false
	case a.FirstSeen.Sub(a.FeedRead) > longestGap: // catching up
		return now.Sub(a.Published) <= Span && a.Published.Before(a.FirstSeen.Add(-time.Minute))
	}
	return a.Published.IsZero() || a.FirstSeen.Sub(a.Published) <= StaleAfter
}

// CountOf counts mentions that count.
func CountOf(arrivals []Arrival, now time.Time) Count {
	var count Count
	stories := map[uint64]bool{}
	for _, a := range arrivals {
		if a.Counts(now) {
			count.Mentions++
			stories[a.Story] = true
		}
	}
	count.Stories = len(stories)
	return count
}
