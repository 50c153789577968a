package store

import (
	"cmp"
	"context"
	"slices"

	"medya/internal/model"
)

// Digests lists the digests, or the one with an ID that is not 0.
func (s *Store) Digests(ctx context.Context, id model.SenderID) ([]model.Digest, error) {
	digests, err := all[model.Digest](ctx, s, `SELECT x.id AS id, x.customer AS customer, emails, every, at, timezone, language, added_at, x.version AS version,
		paused, report, sections, left_out, note, noted_at, approver, deadline, at_deadline,
		if(label = '', x.customer, label) AS customer_name, customer_paused, customer_resumed, `+statusColumns+` FROM medya_data.digests AS x FINAL`+withStatus+`
		LEFT JOIN (SELECT name, label, paused AS customer_paused, resumed_at AS customer_resumed FROM medya_data.customers FINAL) AS c ON c.name = x.customer
		WHERE NOT removed AND ($1 = 0 OR id = $1) ORDER BY customer_name, added_at`, uint64(id))
	if err != nil || len(digests) == 0 {
		return nil, err
	}
	const ofSender = " FINAL WHERE ($1 = 0 OR sender = $1) "
	switchedOff, offErr := all[model.SwitchedOff](ctx, s, "SELECT * EXCEPT version FROM medya_data.switched_off"+ofSender+"AND why != '' ORDER BY email", uint64(id))
	drafts, draftsErr := all[model.Draft](ctx, s, "SELECT * EXCEPT version FROM medya_data.digest_drafts"+ofSender, uint64(id))
	progress, progressErr := all[model.DigestProgress](ctx, s, "SELECT * EXCEPT version FROM medya_data.digest_progress"+ofSender+"AND until > 0 ORDER BY until", uint64(id))
	for i := range digests {
		d := &digests[i]
		d.LastSent = orZero(d.LastSent)
		for _, off := range switchedOff {
			if off.Sender == d.ID && (model.HasMailbox(d.Emails, off.Email) || model.SameMailbox(off.Email, d.Approver)) {
				d.SwitchedOff = append(d.SwitchedOff, off)
			}
		}
		if place := slices.IndexFunc(drafts, func(draft model.Draft) bool { return draft.Sender == d.ID }); place >= 0 {
			d.Draft = drafts[place]
		}
		d.LeastSent = d.LastSent
		isRecipients := func(p model.DigestProgress) bool {
			return p.Sender == d.ID && model.HasMailbox(d.Recipients(), p.Email)
		}
		if place := slices.IndexFunc(progress, isRecipients); place >= 0 {
			d.LeastSent = progress[place].Until
		}
		if d.Approver != "" && d.Draft.Until.After(d.LastSent) && !d.Draft.Approved {
			d.WaitingSince = d.Draft.Until
		}
	}
	return digests, cmp.Or(offErr, draftsErr, progressErr)
}

// SaveDigest stores a new, changed or removed digest.
func (s *Store) SaveDigest(ctx context.Context, digest model.Digest) error {
	digest.CustomerID, digest.Version = cmp.Or(digest.CustomerID, digest.Customer), nextVersion(digest.Version)
	return insert(ctx, s, "digests", digest)
}

// SaveDraft stores a digest's last draft.
func (s *Store) SaveDraft(ctx context.Context, draft model.Draft) error {
	return insert(ctx, s, "digest_drafts", struct {
		model.Draft
		Version int64 `ch:"version"`
	}{draft, nextVersion(0)})
}

// DigestProgress lists how far a digest's recipients have had the news, the furthest first.
func (s *Store) DigestProgress(ctx context.Context, id model.SenderID) ([]model.DigestProgress, error) {
	progress, err := all[model.DigestProgress](ctx, s,
		"SELECT * EXCEPT version FROM medya_data.digest_progress FINAL WHERE sender = ? AND until > 0 ORDER BY until DESC", uint64(id))
	for i := range progress {
		progress[i].SentAt = orZero(progress[i].SentAt)
	}
	return progress, err
}

// SaveDigestProgress stores recipients' progress. One without an Until is forgotten.
func (s *Store) SaveDigestProgress(ctx context.Context, progress ...model.DigestProgress) error {
	type row struct {
		model.DigestProgress
		Version int64 `ch:"version"`
	}
	var rows []row
	for _, one := range progress {
		rows = append(rows, row{one, nextVersion(0)})
	}
	return insert(ctx, s, "digest_progress", rows...)
}
