package store

import (
	"context"
	"time"
)

// OldestUnmatched is the age of the oldest text on disk that no watch holds, or 0 if there is none.
// It reads the tables and not the views, which hide what is overdue.
func (s *Store) OldestUnmatched(ctx context.Context) (time.Duration, error) {
	// Copies in kept_text are left to the sweep: telling which are unmatched again takes a year of matches.
	ages, err := column[int64](ctx, s, `SELECT toInt64(ifNull(dateDiff('millisecond', minOrNull(first_seen), now64()), 0)) AS value
		FROM medya_data.recent_text WHERE article NOT IN (
			SELECT article FROM medya_data.held_matches
			WHERE first_seen >= (SELECT if(count() = 0, now64(), min(first_seen)) FROM medya_data.recent_text))`)
	if err != nil {
		return 0, err
	}
	return time.Duration(ages[0]) * time.Millisecond, nil
}
