package dossier

import (
	"cmp"
	"context"
	"time"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/match/affair"
	"medya/internal/model"
)

type dossierRow struct {
	ID         model.SenderID `ch:"id"`
	CustomerID string         `ch:"customer"`
	Customer   string         `ch:"customer_name"`
	Name       string         `ch:"name"`
	Query      string         `ch:"query"`
	Release    string         `ch:"release"`
	Began      time.Time      `ch:"began"`
	Embargo    time.Time      `ch:"embargo"`
	customer.MessageColumns
	SentTo  []string  `ch:"sent_to"`
	Shared  bool      `ch:"shared"`
	Closed  bool      `ch:"closed"`
	Removed bool      `ch:"removed"`
	AddedAt time.Time `ch:"added_at"`
	Version int64     `ch:"version"`
}

func (row dossierRow) Convert() Dossier {
	d := Dossier{
		row.ID, row.CustomerID, row.Customer, row.Name, Crisis, row.Query, row.Release, row.Began, db.TimeOrZero(row.Embargo), row.Messages(), row.SentTo,
		row.Shared, row.Closed, row.AddedAt, row.Removed, row.Version,
	}
	if d.Release != "" {
		d.Kind = Release
	}
	return d
}

func saveDossier(ctx context.Context, conn *db.DB, d *Dossier) error {
	d.Version = db.NextVersion(d.Version)
	return db.Insert(ctx, conn, "dossiers", dossierRow{
		d.ID, d.CustomerID, d.Customer, d.Name, d.Query, d.Release, d.Began, cmp.Or(d.Embargo, time.Unix(0, 0)), customer.ColumnsOf(d.Messages), d.SentTo,
		d.Shared, d.Closed, d.Removed, d.AddedAt, d.Version,
	})
}

// ReadDossiers lists all, or the one with an ID that is not 0. The open ones come first, and then the latest.
func ReadDossiers(ctx context.Context, conn *db.DB, id model.SenderID) ([]Dossier, error) {
	return db.AllAs[dossierRow](ctx, conn, `
		SELECT d.*, if(label = '', customer, label) AS customer_name
		FROM medya_data.dossiers AS d FINAL
		LEFT JOIN (SELECT name AS customer_id, label FROM medya_data.customers FINAL) AS c ON customer_id = customer
		WHERE NOT removed AND ? IN (0, id)
		ORDER BY closed, added_at DESC`, uint64(id))
}

type memberRow struct {
	Dossier model.SenderID `ch:"dossier"`
	Article uint64         `ch:"article"`
	Verdict uint8          `ch:"verdict"`
	ByHand  bool           `ch:"by_hand"`
	At      time.Time      `ch:"at"`
	Version int64          `ch:"version"`
}

func newMemberRow(id model.SenderID, article uint64, verdict affair.Verdict, byHand bool) memberRow {
	const outranksFilling = 1 << 60
	row := memberRow{id, article, uint8(verdict), byHand, time.Now(), db.NextVersion(0)}
	if byHand {
		row.Version += outranksFilling
	}
	return row
}

func (row memberRow) verdict() affair.Verdict { return affair.Verdict(row.Verdict) }

func readMembers(ctx context.Context, conn *db.DB, id model.SenderID) (map[uint64]memberRow, error) {
	members := map[uint64]memberRow{}
	return members, db.Each(ctx, conn, func(row memberRow) error { members[row.Article] = row; return nil },
		"SELECT * FROM medya_data.dossier_articles FINAL WHERE dossier = ?", uint64(id))
}

// ReadChanged returns when each dossier last gained or lost an article.
func ReadChanged(ctx context.Context, conn *db.DB) (map[model.SenderID]time.Time, error) {
	changed := map[model.SenderID]time.Time{}
	return changed, db.Each(ctx, conn, func(row memberRow) error { changed[row.Dossier] = row.At; return nil },
		"SELECT dossier, max(m.at) AS at FROM medya_data.dossier_articles AS m GROUP BY dossier")
}

type noteRow struct {
	Dossier model.SenderID `ch:"dossier"`
	ID      model.SenderID `ch:"id"`
	At      time.Time      `ch:"at"`
	Kind    string         `ch:"kind"`
	Text    string         `ch:"text"`
	Who     string         `ch:"who"`
	Removed bool           `ch:"removed"`
	Version int64          `ch:"version"`
}

func (row noteRow) Convert() Note { return Note{row.ID, row.At, row.Kind, row.Text, row.Who} }

func readNotes(ctx context.Context, conn *db.DB, id model.SenderID) ([]Note, error) {
	return db.AllAs[noteRow](ctx, conn, "SELECT * FROM medya_data.dossier_notes FINAL WHERE dossier = ? AND NOT removed ORDER BY at", uint64(id))
}

// mostWeighed bounds the work of filling one dossier.
const mostWeighed = 20_000

// readTexts returns the oldest first. Of too many, it takes the half nearest to a time and the latest half.
func readTexts(ctx context.Context, conn *db.DB, q coverage.Query, near time.Time) (articles []affair.Article, err error) {
	type row struct {
		ID         uint64    `ch:"article"`
		Event      uint64    `ch:"event_key"`
		Outlet     string    `ch:"domain"`
		Title      string    `ch:"headline"`
		Summary    string    `ch:"summary"`
		At         time.Time `ch:"at"`
		Story      uint64    `ch:"report"`
		Words      []string  `ch:"found"`
		HasConcern bool      `ch:"has_concern"`
	}
	s := q.SQL()
	err = db.Each(db.ForReport(ctx), conn, func(r row) error {
		articles = append(articles, affair.Article(r))
		return nil
	}, `
		SELECT m.article AS article, event_key, domain, headline, summary, at, report, found, has_concern
		FROM (
			SELECT *, row_number() OVER (ORDER BY abs(dateDiff('second', at, `+db.Moment(near)+`))) AS by_nearness, row_number() OVER (ORDER BY at DESC) AS by_age
			FROM (`+s.Select("article, max("+s.EventKey()+") AS event_key, toString(any("+s.Outlet()+")) AS domain, any(title) AS headline, "+
		"min(dated) AS at, min(story) AS report, groupUniqArrayArray(words) AS found, toBool(max("+s.HasConcern()+")) AS has_concern")+`
				GROUP BY article)
		) AS m
		ANY LEFT JOIN (
			SELECT article, argMax(t.summary, version) AS summary FROM medya_data.kept_text AS t WHERE article IN (`+s.Select("article")+`) GROUP BY article
		) AS k ON k.article = m.article
		WHERE least(by_nearness, by_age) <= ?
		ORDER BY at, article`, mostWeighed/2)
	return articles, err
}

// readReadOutlets returns the domains of the outlets that have a working feed.
func readReadOutlets(ctx context.Context, conn *db.DB) ([]string, error) {
	return db.Column[string](ctx, conn, `
		SELECT DISTINCT domain AS value
		FROM medya_data.outlet_names FINAL
		WHERE feed_id IN (SELECT feed_id FROM medya_data.feeds WHERE state = 'active' AND last_poll IS NOT NULL)`)
}
