package report

import (
	"context"
	"time"

	"medya/internal/coverage"
	"medya/internal/db"
	"medya/internal/model"
)

type publishedRow struct {
	ID         model.SenderID `ch:"id"`
	CustomerID string         `ch:"customer"`
	Secret     string         `ch:"secret"`
	Since      time.Time      `ch:"since"`
	Until      time.Time      `ch:"until"`
	Tag        string         `ch:"tag"`
	Dossier    model.SenderID `ch:"dossier"`
	Language   string         `ch:"language"`
	Who        string         `ch:"who"`
	At         time.Time      `ch:"at"`
	Content    string         `ch:"content"`
	Removed    bool           `ch:"removed"`
	Version    int64          `ch:"version"`
}

type headlineRow struct {
	Report     model.SenderID `ch:"report"`
	CustomerID string         `ch:"customer"`
	Article    uint64         `ch:"article"`
	LinkKey    uint64         `ch:"link_key"`
	Source     string         `ch:"source"`
	Outlet     string         `ch:"outlet"`
	Title      string         `ch:"title"`
	Link       string         `ch:"link"`
	FirstSeen  time.Time      `ch:"first_seen"`
}

func savePublished(ctx context.Context, conn *db.DB, row publishedRow) error {
	row.Version = db.NextVersion(row.Version)
	return db.Insert(ctx, conn, "published_reports", row)
}

// readArchive leaves out the content.
func readArchive(ctx context.Context, conn *db.DB, customerID string) ([]publishedRow, error) {
	return db.All[publishedRow](ctx, conn,
		"SELECT * EXCEPT content FROM medya_data.published_reports FINAL WHERE NOT removed AND ? IN ('', customer) ORDER BY at DESC", customerID)
}

func readPublished(ctx context.Context, conn *db.DB, id model.SenderID) (publishedRow, error) {
	return db.One[publishedRow](ctx, conn, "SELECT * FROM medya_data.published_reports FINAL WHERE id = ? AND NOT removed", uint64(id))
}

// readPublishedOfLink sends the secret's hash, so that a failed query cannot put the secret into a log.
func readPublishedOfLink(ctx context.Context, conn *db.DB, secret string) (publishedRow, error) {
	const hasIt = "secret != '' AND lower(hex(SHA256(secret))) = $1"
	return db.One[publishedRow](ctx, conn, `
		SELECT *
		FROM medya_data.published_reports FINAL
		WHERE id IN (SELECT id FROM medya_data.published_reports WHERE `+hasIt+") AND "+hasIt, db.HashOfSecret(secret))
}

// readHeadlines returns those that may still be shown, by their articles.
func readHeadlines(ctx context.Context, conn *db.DB, report model.SenderID) (map[uint64]headlineRow, error) {
	headlines := map[uint64]headlineRow{}
	return headlines, db.Each(ctx, conn, func(row headlineRow) error { headlines[row.Article] = row; return nil }, `
		SELECT *
		FROM medya_data.published_articles
		WHERE report = ? AND first_seen > (SELECT matched FROM medya_data.horizon) AND NOT (`+coverage.WithdrawnCondition+")", uint64(report))
}
