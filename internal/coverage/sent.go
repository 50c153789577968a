package coverage

import (
	"cmp"
	"context"
	"time"

	"medya/internal/db"
	"medya/internal/model"
	"medya/internal/model/address"
)

// SentArticle is what is recorded of an article that has gone out. It has no text.
type SentArticle struct {
	Article uint64 `ch:"article"`
	LinkKey uint64 `ch:"link_key"`
}

// LinkKey is shared by the items that lead to one page.
func LinkKey(link string) uint64 { return cmp.Or(address.ArticleOf(link).Key(), address.LinkKey(link)) }

// Sent gives the record of a mention's article.
func (m Mention) Sent() SentArticle { return SentArticle{m.Number, LinkKey(m.Link)} }

// Addressed says whom an alert or a digest has sent something.
type Addressed struct {
	Customer string `json:"customer"`
	Channel  string `json:"channel" doc:"An alert's, or digest."`
	Target   string `json:"target" doc:"One mail address, or the host of a webhook or of Slack."`
}

// Recipient is someone who has been sent some of the articles of an erasure.
type Recipient struct {
	Addressed
	Items     uint64    `json:"items"`
	LastSent  time.Time `json:"last_sent"`
	Retracted bool      `json:"gets_retractions" doc:"Set for a webhook that is still on. All others must be told by you."`
	Guessed   bool      `json:"guessed,omitempty" doc:"Set if it was sent before Medya recorded its recipients, and this is the sender's of then."`
}

// SaveSent records that articles have just gone to someone.
func SaveSent(ctx context.Context, conn *db.DB, sender model.SenderID, to Addressed, articles []SentArticle) error {
	type row struct {
		SentArticle
		addressedRow
		Sender  model.SenderID `ch:"sender"`
		At      time.Time      `ch:"at"`
		Guessed bool           `ch:"guessed"`
	}
	rows, now := make([]row, len(articles)), time.Now()
	for i, article := range articles {
		rows[i] = row{SentArticle: article, addressedRow: newAddressedRow(to), Sender: sender, At: now}
	}
	return db.Insert(ctx, conn, "sent_articles", rows...)
}

// redactedTarget does in SQL what Alert.Redacted does.
const redactedTarget = "protocol(target) || '://' || netloc(target) || '/…'"

// ReadRecipientsOf lists those who have been sent any of some articles and link keys.
func ReadRecipientsOf(ctx context.Context, conn *db.DB, keys []uint64) ([]Recipient, error) {
	recipients, err := db.AllAs[recipientRow](ctx, conn, `
		SELECT customer, channel, target, uniqExact(article) AS items, max(at) AS last_sent, min(guessed) AS is_guessed,
			toBool(min((sender, toString(target)) IN (
				SELECT id, `+redactedTarget+`
				FROM medya_data.alerts FINAL
				WHERE channel = 'webhook'
					AND NOT removed
					AND (watch_id = 0 OR watch_id IN (SELECT id FROM medya_data.live_watches))
					AND id NOT IN (SELECT sender FROM medya_data.switched_off FINAL WHERE why != '')
			))) AS retracted
		FROM medya_data.sent_articles
		WHERE arrayExists(key -> key != 0 AND key IN ?, [article, link_key])
		GROUP BY customer, channel, target
		ORDER BY customer, channel, target`, append([]uint64{0}, keys...))
	return append([]Recipient{}, recipients...), err
}
