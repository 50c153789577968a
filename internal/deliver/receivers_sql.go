package deliver

import (
	"context"
	"errors"
	"time"

	"medya/internal/db"
	"medya/internal/model"
)

// Delivery records that an alert or a digest has sent something.
type Delivery struct {
	Sender     model.SenderID `ch:"sender"`
	Retraction bool           `ch:"retraction"`
	Key        uint64         `ch:"key"`
	Article    uint64         `ch:"article"`
	// WatchID is that of the mention that was sent.
	WatchID uint64    `ch:"watch_id"`
	At      time.Time `ch:"at"`
}

// SaveDeliveries records deliveries as made now.
func SaveDeliveries(ctx context.Context, conn *db.DB, deliveries []Delivery) error {
	for i := range deliveries {
		deliveries[i].At = time.Now()
	}
	return db.Insert(ctx, conn, "deliveries", deliveries...)
}

// SaveSwitchedOff switches receivers off, or those without a Why on again.
func SaveSwitchedOff(ctx context.Context, conn *db.DB, receivers ...SwitchedOff) error {
	type row struct {
		SwitchedOffRow
		Version int64 `ch:"version"`
	}
	var rows []row
	for _, receiver := range receivers {
		rows = append(rows, row{NewSwitchedOffRow(receiver), db.NextVersion(0)})
	}
	return db.Insert(ctx, conn, "switched_off", rows...)
}

// Addressees lists whom an alert or a digest has written to.
func Addressees(ctx context.Context, conn *db.DB, id model.SenderID) ([]Addressee, error) {
	return db.All[Addressee](ctx, conn, "SELECT * FROM medya_data.addressees WHERE sender = ?", uint64(id))
}

// EnsureAddressee gives an address its token the first time. Should two be made at once, both work.
func EnsureAddressee(ctx context.Context, conn *db.DB, id model.SenderID, email string) (Addressee, error) {
	addressee, err := db.One[Addressee](ctx, conn, "SELECT * FROM medya_data.addressees WHERE sender = ? AND email = ?", uint64(id), email)
	if !errors.Is(err, model.ErrNotFound) {
		return addressee, err
	}
	addressee = Addressee{Sender: id, Email: email, Token: db.NewSecret()}
	return addressee, db.Insert(ctx, conn, "addressees", addressee)
}

// AddresseeByToken finds who was sent a token. The query holds only its hash, because queries are logged.
func AddresseeByToken(ctx context.Context, conn *db.DB, token string) (Addressee, error) {
	return db.One[Addressee](ctx, conn, "SELECT * FROM medya_data.addressees WHERE lower(hex(SHA256(token))) = ?", db.HashOfSecret(token))
}

// SaveSenderStatus stores a status.
func SaveSenderStatus(ctx context.Context, conn *db.DB, id model.SenderID, status SenderStatus) error {
	return db.Insert(ctx, conn, "sender_status", struct {
		StatusRow
		Sender  model.SenderID `ch:"sender"`
		Version int64          `ch:"version"`
	}{NewStatusRow(status), id, db.NextVersion(0)})
}

const (
	WithStatus    = " LEFT JOIN (SELECT * FROM medya_data.sender_status FINAL) AS status ON status.sender = x.id "
	StatusColumns = "last_sent, failing_since, failures, error, mail_server_fault, owed_since"
)
