package settings

import (
	"cmp"
	"context"
	"strings"

	"medya/internal/db"
)

// ReadWebAddress is where people reach the pages, without a final slash, or "" if no worker has served them yet.
func ReadWebAddress(ctx context.Context, conn *db.DB) (string, error) {
	pages, err := db.Value[string](ctx, conn, "SELECT url AS value FROM medya_data.web_address FINAL ORDER BY given DESC")
	return strings.TrimSuffix(pages, "/"), err
}

// saveWebAddress notes where people reach the pages. One that an operator has given outranks all others.
func saveWebAddress(ctx context.Context, conn *db.DB, url string, given bool) error {
	return db.Insert(ctx, conn, "web_address", struct {
		Given   bool   `ch:"given"`
		URL     string `ch:"url"`
		Version int64  `ch:"version"`
	}{given, url, db.NextVersion(0)})
}

// SaveMailServer notes whether the worker that is starting has a mail server.
func SaveMailServer(ctx context.Context, conn *db.DB, configured bool) error {
	return db.Insert(ctx, conn, "mail_server", struct {
		Configured bool  `ch:"configured"`
		Version    int64 `ch:"version"`
	}{configured, db.NextVersion(0)})
}

// WorkerHasMailServer reports whether the worker that started last was given one.
func WorkerHasMailServer(ctx context.Context, conn *db.DB) (bool, error) {
	return db.Value[bool](ctx, conn, "SELECT configured AS value FROM medya_data.mail_server FINAL")
}

// HasMailServer also holds if an admin has set one.
func HasMailServer(ctx context.Context, conn *db.DB) (bool, error) {
	isGiven, givenErr := WorkerHasMailServer(ctx, conn)
	stored, err := MailServer.Read(ctx, conn)
	return isGiven || stored != "", cmp.Or(givenErr, err)
}

// SavePublicAddress notes where a worker's public listener is reached, or with "" that it has none.
func SavePublicAddress(ctx context.Context, conn *db.DB, worker, url string) error {
	return db.Insert(ctx, conn, "public_addresses", struct {
		Worker  string `ch:"worker"`
		URL     string `ch:"url"`
		Version int64  `ch:"version"`
	}{worker, url, db.NextVersion(0)})
}

// ReadPublicAddress is that of the public listener which started last, or "" if there is none.
func ReadPublicAddress(ctx context.Context, conn *db.DB) (string, error) {
	return db.Value[string](ctx, conn, "SELECT argMax(url, version) AS value FROM medya_data.public_addresses FINAL WHERE url != ''")
}
