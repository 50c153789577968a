package model

import (
	"cmp"
	"time"

	"medya/internal/model/address"
)

// SentArticle is what is recorded of an article that has gone out. It has no text.
type SentArticle struct {
	Article uint64 `ch:"article"`
	LinkKey uint64 `ch:"link_key"`
}

// LinkKey is shared by the items that lead to one page.
func LinkKey(link string) uint64 { return cmp.Or(address.ArticleOf(link).Key(), address.LinkKey(link)) }

// Sent gives the record of one of a watch's mentions.
func (m Mention) Sent(watchID uint64) SentArticle {
	return SentArticle{m.Key() ^ watchID, LinkKey(m.Link)}
}

// Addressed says whom an alert or a digest has sent something.
type Addressed struct {
	Customer string `ch:"customer" json:"customer"`
	Channel  string `ch:"channel" json:"channel" doc:"An alert's, or digest."`
	Target   string `ch:"target" json:"target" doc:"One mail address, or the host of a webhook or of Slack."`
}

// Recipient is someone who has been sent some of the articles of an erasure.
type Recipient struct {
	Addressed
	Items     uint64    `ch:"items" json:"items"`
	LastSent  time.Time `ch:"last_sent" json:"last_sent"`
	Retracted bool      `ch:"retracted" json:"gets_retractions" doc:"Set for a webhook that is still on. All others must be told by you."`
	Guessed   bool      `ch:"is_guessed" json:"guessed,omitempty" doc:"Set if it was sent before Medya recorded its recipients, and this is the sender's of then."`
}
