package outside

import (
	"context"
	"encoding/json"
	"fmt"
	"path"
	"strings"
	"time"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/model"
)

type importRow struct {
	ID         model.SenderID `ch:"id"`
	CustomerID string         `ch:"customer"`
	File       string         `ch:"file"`
	Who        string         `ch:"who"`
	At         time.Time      `ch:"at"`
	Layout     string         `ch:"layout"`
	Watches    []uint64       `ch:"watches"`
	Begins     time.Time      `ch:"begins"`
	Version    int64          `ch:"version"`
}

func newImportRow(owner customer.Customer, fileName, who string, layout Layout, now time.Time) importRow {
	_, name := path.Split(strings.ReplaceAll(strings.ToValidUTF8(fileName, ""), `\`, "/"))
	row := importRow{ID: model.NewSenderID(), CustomerID: owner.ID, File: fmt.Sprintf("%.200s", name), Who: who, At: now, Begins: now}
	if !layout.isEmpty() {
		encoded, _ := json.Marshal(layout) // it is all text
		row.Layout = string(encoded)
	}
	return row
}

func saveImport(ctx context.Context, conn *db.DB, row *importRow) error {
	row.Version = db.NextVersion(row.Version)
	return db.Insert(ctx, conn, "imports", *row)
}

func readImport(ctx context.Context, conn *db.DB, id model.SenderID) (importRow, error) {
	return db.One[importRow](ctx, conn, "SELECT * FROM medya_data.imports FINAL WHERE id = ?", uint64(id))
}

// readLayouts gives the latest first. They are any customer's, since one service clips for all of them.
func readLayouts(ctx context.Context, conn *db.DB) (layouts []Layout, err error) {
	stored, err := db.Column[string](ctx, conn,
		"SELECT layout AS value FROM medya_data.imports FINAL WHERE layout != '' GROUP BY layout ORDER BY max(at) DESC LIMIT 200")
	for _, encoded := range stored {
		var layout Layout
		if json.Unmarshal([]byte(encoded), &layout) == nil {
			layouts = append(layouts, layout)
		}
	}
	return layouts, err
}

type listedRow struct {
	importRow
	Customer string `ch:"customer_name"`
	Articles uint64 `ch:"articles"`
}

func (row listedRow) Convert() Import {
	return Import{row.ID, row.CustomerID, row.Customer, row.File, row.Who, row.At, int(row.Articles)}
}

// readImports returns those of the customer with an ID, or of all.
func readImports(ctx context.Context, conn *db.DB, customerID string) ([]Import, error) {
	return db.AllAs[listedRow](db.ForReport(ctx), conn, `
		SELECT id, customer, customer_name, file, who, at, articles
		FROM medya_data.imports AS i FINAL
		JOIN (
			SELECT import_id, w.customer AS owner, any(customer_name) AS customer_name, uniqExact(article) AS articles
			FROM (
				SELECT import_id, watch_id, article
				FROM medya_data.matches FINAL
				WHERE import_id != 0 AND NOT ended AND watch_id IN (SELECT id FROM medya_data.live_watches WHERE $1 IN ('', customer))
			) AS m
			JOIN medya_data.named_watches AS w ON w.id = m.watch_id
			GROUP BY import_id, owner
		) AS counted ON import_id = i.id AND owner = i.customer
		ORDER BY at DESC`, customerID)
}

// readMatchesOfImport leaves out those that have gone to another customer with their watch.
func readMatchesOfImport(ctx context.Context, conn *db.DB, row importRow) ([]coverage.Match, error) {
	return db.All[coverage.Match](db.ForReport(ctx), conn, `
		SELECT * EXCEPT (title, link, words)
		FROM medya_data.matches FINAL
		WHERE import_id = ? AND NOT ended AND watch_id IN (SELECT id FROM medya_data.live_watches WHERE customer = ?)`, uint64(row.ID), row.CustomerID)
}
