package settings

import (
	"context"

	"medya/internal/db"
)

// Outgoing names something that is stored of the ways in which messages leave.
type Outgoing string

// MailServer is a URL as --smtp-url takes it, and MailTester the address for its test. TelegramBot is the name that belongs to the token in use.
const MailServer, MailTester, TelegramToken, TelegramBot Outgoing = "mail_server", "mail_tester", "telegram_token", "telegram_bot"

// Read gives "" if it is not set.
func (o Outgoing) Read(ctx context.Context, conn *db.DB) (string, error) {
	return db.Value[string](ctx, conn, "SELECT value FROM medya_data.outgoing FINAL WHERE name = ?", string(o))
}

// Save keeps the value out of the query, and so out of any log.
func (o Outgoing) Save(ctx context.Context, conn *db.DB, value string) error {
	return db.Insert(ctx, conn, "outgoing", struct {
		Name    string `ch:"name"`
		Value   string `ch:"value"`
		Version int64  `ch:"version"`
	}{string(o), value, db.NextVersion(0)})
}
