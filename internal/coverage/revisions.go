package coverage

import (
	"cmp"
	"context"
	"time"

	"medya/internal/customer"
	"medya/internal/db"
)

// What a publisher may do to an article.
const (
	Edited = "edited"
	// Unnamed is an edit that took the matched words out.
	Unnamed   = "unnamed"
	Withdrawn = "withdrawn"
)

// Revision is something that a publisher has done to a mention. Only one that is Edited has a Title, which is the former one.
type Revision struct {
	WatchID   uint64    `ch:"watch_id"`
	Article   uint64    `ch:"article"`
	LinkKey   uint64    `ch:"link_key"`
	Kind      string    `ch:"kind"`
	At        time.Time `ch:"at"`
	Source    string    `ch:"source"`
	Outlet    string    `ch:"outlet"`
	Title     string    `ch:"title"`
	FirstSeen time.Time `ch:"first_seen"`
}

// RevisionOf compares two versions of a mention.
func RevisionOf(before, after Match, now time.Time) (r Revision, isOne bool) {
	r = Revision{before.WatchID, before.Article, before.LinkKey, Edited, now, before.Source, before.Outlet, before.Title, before.FirstSeen}
	if after.Ended {
		r.Kind, r.Title = Unnamed, ""
	}
	return r, after.Title != before.Title
}

const (
	// withdrawals has those of which the Sweep has yet to delete the mentions.
	withdrawals = `
		SELECT watch_id, m.article AS article, link_key, 'withdrawn' AS kind, t.at AS at, toString(source) AS source, toString(outlet) AS outlet,
			'' AS title, first_seen
		FROM (
			SELECT watch_id, article, link_key, source, outlet, first_seen
			FROM medya_data.matches FINAL
			PREWHERE article IN (SELECT article FROM ` + takedownsInForce + `)
			WHERE NOT ended
		) AS m
		JOIN (SELECT article, max(greatest(at, toDateTime64(fromUnixTimestamp64Micro(version), 3, 'UTC'))) AS at FROM (SELECT * FROM ` + takedownsInForce + `)
			GROUP BY article) AS t ON t.article = m.article`

	// GoneRevision holds for one that may be shown no more. A former headline lasts only as long as its mention does.
	GoneRevision = `first_seen <= (SELECT matched FROM medya_data.horizon) OR watch_id NOT IN (SELECT id FROM medya_data.live_watches)
		OR article IN (SELECT key FROM medya_data.erasures) OR link_key IN (SELECT key FROM medya_data.erasures)
		OR kind = 'edited' AND (watch_id, article) NOT IN (
			SELECT watch_id, article FROM medya_data.held_matches WHERE article IN (SELECT article FROM medya_data.revisions WHERE kind = 'edited'))`
)

// keepWithdrawals must come before the mentions are deleted.
func keepWithdrawals(ctx context.Context, conn *db.DB) error {
	found, err := db.All[Revision](ctx, conn, withdrawals)
	if err != nil {
		return err
	}
	return db.Insert(ctx, conn, "revisions", found...)
}

// RevisionView is a revision as the staff are shown it.
type RevisionView struct {
	ArticleID  string    `json:"article"`
	Customer   string    `json:"customer"`
	Kind       string    `json:"kind" enum:"edited,unnamed,withdrawn" doc:"unnamed is an edit that took the matched words out."`
	At         time.Time `json:"at" doc:"When Medya saw it."`
	OutletName string    `json:"outlet_name"`
	FirstSeen  time.Time `json:"first_seen"`
	// The rest is only for one that was edited.
	FormerTitle string `json:"former_title,omitempty"`
	Title       string `json:"title,omitempty" doc:"As it is now."`
	Link        string `json:"link,omitempty"`
}

// Revisions lists the latest that publishers have done to the articles of a filter's watches and dossier, or to just one article if its number is not 0.
func (s Analyst) Revisions(ctx context.Context, filter Filter, article uint64) (views []RevisionView, err error) {
	const most = 500
	filter.WithHidden = true
	q, err := s.Articles(ctx, filter)
	if err != nil {
		return nil, err
	}
	isPicked := q.SQL().isPicked() + " AND ? IN (0, article)"
	if filter.Dossier.ID != 0 {
		isPicked += " AND " + filter.Dossier.hasArticle()
	}
	revisions, revisionsErr := db.All[Revision](db.ForReport(ctx), s.db, `
		SELECT *
		FROM (SELECT * REPLACE (toString(kind) AS kind) FROM medya_data.revisions UNION ALL `+withdrawals+`)
		WHERE `+isPicked+` AND NOT (`+GoneRevision+`)
		ORDER BY at DESC, article
		LIMIT 1 BY `+q.SQL().ArticleKey()+`, kind, title
		LIMIT ?`, article, most)
	var numbers []uint64
	for _, r := range revisions {
		numbers = append(numbers, r.Article)
	}
	present, presentErr := q.readArticles(ctx, numbers)
	names, namesErr := q.OutletNames()
	if err := cmp.Or(revisionsErr, presentErr, namesErr); err != nil {
		return nil, err
	}
	for _, r := range revisions {
		w := q.facts.directory.Watch(r.WatchID)
		now, isThere := present[customer.Key(w.CustomerID)^r.Article]
		if isThere == (r.Kind == Edited) { // one that is back, or that another watch still finds, is not gone
			views = append(views, RevisionView{
				ArticleID(customer.Key(w.CustomerID), r.Article), w.Customer, r.Kind, r.At, names.Of(q.facts.outlets.Of(r.Outlet).Domain), r.FirstSeen,
				r.Title, now.Title, now.Link,
			})
		}
	}
	return views, nil
}
