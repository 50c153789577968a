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
	return all[model.Text](ctx, s, "SELECT article, link_key, source, outlet, title, link FROM medya_data.held_matches WHERE feed_id = 0 LIMIT 1 BY article")
}

// SentOf counts, by alert and digest, how many of an erasure's articles each has sent. A digest keeps no
// record of its headlines, so it counts for all of its customer's that were there when it last went.
func (s *Store) SentOf(ctx context.Context, e model.Erasure) (map[model.SenderID]int, error) {
	type row struct {
		Sender   model.SenderID `ch:"sender"`
		Articles uint64         `ch:"articles"`
	}
	sent := map[model.SenderID]int{}
	return sent, each(ctx, s, func(r row) error { sent[r.Sender] = int(r.Articles); return nil }, `
		SELECT sender, uniqExact(article) AS articles FROM medya_data.deliveries WHERE NOT retraction AND article != 0 AND article IN $1 GROUP BY sender
		UNION ALL
		SELECT d.id, uniqExact(article) FROM (SELECT watch_id, article, first_seen, found_at FROM medya_data.live_matches WHERE article IN $1) AS m
		JOIN medya_data.live_watches AS w ON w.id = m.watch_id
		JOIN (SELECT * FROM medya_data.digests FINAL WHERE NOT removed) AS d ON d.customer = w.customer
		JOIN (SELECT * FROM medya_data.sender_status FINAL) AS status ON status.sender = d.id
		WHERE found_at <= last_sent AND first_seen >= d.added_at - toIntervalDay(transform(toString(every), ['daily', 'weekly'], [1, 7], 31))
		GROUP BY d.id`, append([]uint64{0}, e.Keys...))
}
