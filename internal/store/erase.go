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

// ErasureOfSite covers every item met so far from a domain's feeds, or that links to the domain.
func (s *Store) ErasureOfSite(ctx context.Context, domain string) (model.Erasure, error) {
	return s.erasure(ctx, model.Erasure{}, "endsWith('.' || source, $1) OR endsWith('.' || domain(link), $1)",
		"feed_id IN (SELECT id FROM medya_data.feed_settings WHERE endsWith('.' || source, $1))", "."+domain)
}

// erasure also takes in items whose text has expired, because an update would bring it back.
func (s *Store) erasure(ctx context.Context, e model.Erasure, ofText, ofRecord string, arg any) (model.Erasure, error) {
	if err := each(ctx, s, func(text model.Text) error { e.Add(text); return nil }, "SELECT * FROM medya_data.live_text WHERE "+ofText, arg); err != nil {
		return e, err
	}
	expired, err := column[uint64](ctx, s, "SELECT DISTINCT article AS value FROM medya_data.seen WHERE "+ofRecord, arg)
	e.Keys = append(e.Keys, expired...)
	return e, err
}

// Erase hides the articles at once. The next sweep deletes their text.
func (s *Store) Erase(ctx context.Context, e model.Erasure) error {
	type row struct {
		Key uint64    `ch:"key"`
		At  time.Time `ch:"at"`
	}
	rows := make([]row, len(e.Keys))
	for i, key := range e.Keys {
		rows[i] = row{key, time.Now()}
	}
	return insert(ctx, s, "erasures", rows...)
}
