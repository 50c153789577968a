package store

import (
	"context"
	"time"

	"medya/internal/model"
	"medya/internal/model/address"
)

// ErasureOfLink covers a link on every site, under any of its addresses, whether or not it has been met yet.
func (s *Store) ErasureOfLink(ctx context.Context, link string) (model.Erasure, error) {
	keys := address.LinkKeys(link)
	const ofRecord = "link_key IN $1 OR arrayExists(alias -> alias IN $1, aliases)"
	return s.erasure(ctx, model.Erasure{Keys: keys}, "link_key IN $1 OR article IN (SELECT article FROM medya_data.seen WHERE "+ofRecord+")", ofRecord, keys)
}

// ErasureOfSite covers every item met before a time from a domain's feeds, or that links to the domain.
func (s *Store) ErasureOfSite(ctx context.Context, domain string, before time.Time) (model.Erasure, error) {
	const wasMet = " AND first_seen < fromUnixTimestamp64Milli($2)"
	return s.erasure(ctx, model.Erasure{}, "(endsWith('.' || source, $1) OR endsWith('.' || domain(link), $1))"+wasMet,
		"feed_id IN (SELECT id FROM medya_data.feed_settings WHERE endsWith('.' || source, $1))"+wasMet, "."+domain, before.UnixMilli())
}

// erasure also takes in items whose text has expired, because an update would bring it back.
func (s *Store) erasure(ctx context.Context, e model.Erasure, ofText, ofRecord string, args ...any) (model.Erasure, error) {
	if err := each(ctx, s, func(text model.Text) error { e.Add(text); return nil }, "SELECT * FROM medya_data.live_text WHERE "+ofText, args...); err != nil {
		return e, err
	}
	expired, err := column[uint64](ctx, s, "SELECT DISTINCT article AS value FROM medya_data.seen WHERE "+ofRecord, args...)
	e.Keys = append(e.Keys, expired...)
	return e, err
}

// Erase hides the articles at once. The next sweep deletes their text.
func (s *Store) Erase(ctx context.Context, keys []uint64) error {
	type row struct {
		Key uint64    `ch:"key"`
		At  time.Time `ch:"at"`
	}
	rows := make([]row, len(keys))
	for i, key := range keys {
		rows[i] = row{key, time.Now()}
	}
	return insert(ctx, s, "erasures", rows...)
}

// StandingErasures lists those that have not been lifted, oldest first.
func (s *Store) StandingErasures(ctx context.Context) ([]model.StandingErasure, error) {
	return all[model.StandingErasure](ctx, s, "SELECT * FROM medya_data.standing_erasures FINAL WHERE NOT lifted ORDER BY added_at")
}

// SaveStandingErasure stores a new or a lifted one.
func (s *Store) SaveStandingErasure(ctx context.Context, e model.StandingErasure) error {
	e.Version = nextVersion(e.Version)
	return insert(ctx, s, "standing_erasures", e)
}

// AddedByHand returns the mentions that analysts have typed in, which have no item, as if they had one.
func (s *Store) AddedByHand(ctx context.Context) ([]model.Text, error) {
	return all[model.Text](ctx, s, "SELECT article, link_key, source, outlet, title, link, published, first_seen FROM medya_data.held_matches WHERE feed_id = 0 LIMIT 1 BY article")
}

// SaveErasureRecord stores a new or a further advanced one.
func (s *Store) SaveErasureRecord(ctx context.Context, r *model.ErasureRecord) error {
	r.Version = nextVersion(r.Version)
	return insert(ctx, s, "erasure_records", *r)
}

// ErasureRecords lists them without their keys, the latest first.
func (s *Store) ErasureRecords(ctx context.Context) ([]model.ErasureRecord, error) {
	return all[model.ErasureRecord](ctx, s, "SELECT * EXCEPT keys FROM medya_data.erasure_records FINAL ORDER BY at DESC")
}

// ErasureRecord finds one, with its keys.
func (s *Store) ErasureRecord(ctx context.Context, id model.SenderID) (model.ErasureRecord, error) {
	return one[model.ErasureRecord](ctx, s, "SELECT * FROM medya_data.erasure_records FINAL WHERE id = ?", uint64(id))
}

// HasUnfinishedEdits reports whether an erasure or a rule is pending.
func (s *Store) HasUnfinishedEdits(ctx context.Context) (bool, error) {
	n, err := s.count(ctx, "(SELECT 1 FROM medya_data.erasure_records FINAL WHERE pending UNION ALL SELECT 1 FROM medya_data.rules FINAL WHERE pending AND NOT removed)")
	return n > 0, err
}
