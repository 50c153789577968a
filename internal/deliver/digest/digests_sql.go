package digest

import (
	"cmp"
	"context"
	"slices"

	"medya/internal/db"
	"medya/internal/deliver"
	"medya/internal/deliver/channel"
	"medya/internal/model"
)

// ReadDigests lists the digests, or the one with an ID that is not 0.
func ReadDigests(ctx context.Context, conn *db.DB, id model.SenderID) ([]Digest, error) {
	digests, err := db.AllAs[digestRow](ctx, conn, `
		SELECT x.id AS id, x.customer AS customer, emails, every, at, timezone, language, added_at, x.version AS version, paused, report,
			sections, left_out, note, noted_at, approver, deadline, at_deadline, if(label = '', x.customer, label) AS customer_name,
			customer_paused, customer_resumed, `+deliver.StatusColumns+`
		FROM medya_data.digests AS x FINAL`+deliver.WithStatus+`
		LEFT JOIN (
			SELECT name, label, paused AS customer_paused, resumed_at AS customer_resumed
			FROM medya_data.customers FINAL
		) AS c ON c.name = x.customer
		WHERE NOT removed AND ($1 = 0 OR id = $1)
		ORDER BY customer_name, added_at`, uint64(id))
	if err != nil || len(digests) == 0 {
		return nil, err
	}
	const ofSender = " FINAL WHERE ($1 = 0 OR sender = $1) "
	switchedOff, offErr := db.AllAs[deliver.SwitchedOffRow](ctx, conn,
		"SELECT * EXCEPT version FROM medya_data.switched_off"+ofSender+"AND why != '' ORDER BY email", uint64(id))
	drafts, draftsErr := db.All[Draft](ctx, conn, "SELECT * EXCEPT version FROM medya_data.digest_drafts"+ofSender, uint64(id))
	progress, progressErr := db.All[Progress](ctx, conn,
		"SELECT * EXCEPT version FROM medya_data.digest_progress"+ofSender+"AND until > 0 ORDER BY until", uint64(id))
	for i := range digests {
		d := &digests[i]
		d.LastSent = db.TimeOrZero(d.LastSent)
		for _, off := range switchedOff {
			if off.Sender == d.ID && (channel.HasMailbox(d.Emails, off.Email) || channel.SameMailbox(off.Email, d.Approver)) {
				d.SwitchedOff = append(d.SwitchedOff, off)
			}
		}
		if place := slices.IndexFunc(drafts, func(draft Draft) bool { return draft.Sender == d.ID }); place >= 0 {
			d.Draft = drafts[place]
		}
		d.LeastSent = d.LastSent
		isRecipients := func(p Progress) bool {
			return p.Sender == d.ID && channel.HasMailbox(d.Recipients(), p.Email)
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
func SaveDigest(ctx context.Context, conn *db.DB, digest Digest) error {
	digest.CustomerID, digest.Version = cmp.Or(digest.CustomerID, digest.Customer), db.NextVersion(digest.Version)
	return db.InsertAs(ctx, conn, "digests", newDigestRow, digest)
}

// saveDraft stores a digest's last draft.
func saveDraft(ctx context.Context, conn *db.DB, draft Draft) error {
	return db.Insert(ctx, conn, "digest_drafts", struct {
		Draft
		Version int64 `ch:"version"`
	}{draft, db.NextVersion(0)})
}

// readDigestProgress lists how far a digest's recipients have had the news, the furthest first.
func readDigestProgress(ctx context.Context, conn *db.DB, id model.SenderID) ([]Progress, error) {
	progress, err := db.All[Progress](ctx, conn,
		"SELECT * EXCEPT version FROM medya_data.digest_progress FINAL WHERE sender = ? AND until > 0 ORDER BY until DESC", uint64(id))
	for i := range progress {
		progress[i].SentAt = db.TimeOrZero(progress[i].SentAt)
	}
	return progress, err
}

// saveDigestProgress stores recipients' progress. One without an Until is forgotten.
func saveDigestProgress(ctx context.Context, conn *db.DB, progress ...Progress) error {
	type row struct {
		Progress
		Version int64 `ch:"version"`
	}
	var rows []row
	for _, one := range progress {
		rows = append(rows, row{one, db.NextVersion(0)})
	}
	return db.Insert(ctx, conn, "digest_progress", rows...)
}
