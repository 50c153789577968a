package store

import (
	"context"

	"medya/internal/model"
)

// CountHidden counts the articles that are hidden from a watch, whether or not they are still held.
func (s *Store) CountHidden(ctx context.Context, watchID uint64) (int, error) {
	counts, err := column[uint64](ctx, s, "SELECT count() AS value FROM medya_data.hidden FINAL WHERE watch_id = ? AND hidden", watchID)
	if err != nil {
		return 0, err
	}
	return int(counts[0]), nil
}

// MentionTexts returns the items of a watch's latest mentions: either the hidden ones or the others.
func (s *Store) MentionTexts(ctx context.Context, watchID uint64, hidden bool, limit int) ([]model.Text, error) {
	return all[model.Text](forReport(ctx), s, `SELECT * FROM medya_data.kept_text FINAL WHERE (feed_id, item_key) IN (
		SELECT feed_id, item_key FROM medya_data.held_matches
		WHERE watch_id = $1 AND (article IN (SELECT article FROM medya_data.hidden FINAL WHERE watch_id = $1 AND hidden)) = $2
		ORDER BY first_seen DESC LIMIT $3)`, watchID, hidden, limit)
}
