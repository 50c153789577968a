package outside

import (
	"context"
	"strconv"
	"time"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/model"
	"medya/internal/model/address"
)

// held is what a customer has already, hidden articles too.
type held struct {
	// keys has the articles' numbers, their headlineKeys, and the link keys of online news.
	keys map[uint64]bool
	// ended has the articles that it has had before.
	ended map[uint64]bool
	// watches has those of each headline that a feed has brought, by wordingKey.
	watches map[uint64][]uint64
}

func wordingKey(bareTitle string, dated time.Time) uint64 {
	return address.Hash(bareTitle, dated.UTC().Format(time.DateOnly))
}

// watchesOf gives the watches that have found the same headline online about that day, perhaps by its summary, which a spreadsheet lacks.
func (h held) watchesOf(m coverage.Match) (watchIDs []uint64) {
	title := model.BareName(m.Title)
	for days := -2; days <= 2; days++ {
		watchIDs = append(watchIDs, h.watches[wordingKey(title, m.Dated.AddDate(0, 0, days))]...)
	}
	return watchIDs
}

// headlineKey knows an article again in another file, or without its link.
func headlineKey(m coverage.Match, outlet string, zone *time.Location) uint64 {
	when := m.Dated.In(zone).Format(time.DateOnly)
	if m.Medium == coverage.TV || m.Medium == coverage.Radio { // a station may run it every hour
		when = strconv.FormatInt(m.Dated.Unix(), 10)
	}
	return address.Hash(m.Medium, outlet, when, model.BareName(m.Title), m.Place)
}

func readHeld(ctx context.Context, conn *db.DB, q coverage.Query, zone *time.Location, span model.Span) (held, error) {
	h := held{map[uint64]bool{}, map[uint64]bool{}, map[uint64][]uint64{}}
	isNear := "dated >= " + db.Moment(span.Since) + " AND dated < " + db.Moment(span.Until)
	return h, db.Each(db.ForReport(ctx), conn, func(m coverage.Match) error {
		if m.Ended {
			h.ended[m.Article] = true
			return nil
		}
		h.keys[m.Article] = true
		if m.Medium == "" && m.LinkKey != 0 {
			h.keys[m.LinkKey] = true
		}
		if m.Title != "" {
			h.keys[headlineKey(m, q.Outlets().Of(m.Outlet).Domain, zone)] = true
		}
		if m.Title != "" && m.FeedID != 0 {
			key := wordingKey(model.BareName(m.Title), m.Dated)
			h.watches[key] = append(h.watches[key], m.WatchID)
		}
		return nil
	}, `
		SELECT watch_id, feed_id, article, link_key, ended, medium, outlet, place, dated, if(`+isNear+`, m.title, '') AS title
		FROM medya_data.matches AS m FINAL
		WHERE watch_id IN `+db.Keys(customer.IDsOf(q.Watches())))
}

// readNeighbours returns the headlines with which uploaded articles may share an event, the oldest first.
func readNeighbours(ctx context.Context, conn *db.DB, q coverage.Query, span model.Span) ([]coverage.Match, error) {
	return db.All[coverage.Match](db.ForReport(ctx), conn,
		q.During(span.Since, span.Until).SQL().Select("article, outlet, title, dated, story, event")+" ORDER BY dated, article LIMIT 1 BY article")
}
