package store

import (
	"context"
	"errors"
	"time"

	"medya/internal/model"
)

// SaveSwitchedOff switches receivers off, or those without a Why on again.
func (s *Store) SaveSwitchedOff(ctx context.Context, receivers ...model.SwitchedOff) error {
	type row struct {
		model.SwitchedOff
		Version int64 `ch:"version"`
	}
	var rows []row
	for _, receiver := range receivers {
		rows = append(rows, row{receiver, nextVersion(0)})
	}
	return insert(ctx, s, "switched_off", rows...)
}

// Addressees lists whom an alert or a digest has written to.
func (s *Store) Addressees(ctx context.Context, id model.SenderID) ([]model.Addressee, error) {
	return all[model.Addressee](ctx, s, "SELECT * FROM medya_data.addressees WHERE sender = ?", uint64(id))
}

// Addressee gives an address its token the first time. Should two be made at once, both work.
func (s *Store) Addressee(ctx context.Context, id model.SenderID, email string) (model.Addressee, error) {
	addressee, err := one[model.Addressee](ctx, s, "SELECT * FROM medya_data.addressees WHERE sender = ? AND email = ?", uint64(id), email)
	if !errors.Is(err, model.ErrNotFound) {
		return addressee, err
	}
	addressee = model.Addressee{Sender: id, Email: email, Token: NewSecret()}
	return addressee, insert(ctx, s, "addressees", addressee)
}

// AddresseeByToken finds who was sent a token. The query holds only its hash, because queries are logged.
func (s *Store) AddresseeByToken(ctx context.Context, token string) (model.Addressee, error) {
	return one[model.Addressee](ctx, s, "SELECT * FROM medya_data.addressees WHERE lower(hex(SHA256(token))) = ?", HashOfSecret(token))
}

// ReceiverWait is how long nothing may be posted to an address.
type ReceiverWait struct {
	Left time.Duration
	// Asked is set if that is the receiver's Retry-After.
	Asked bool
}

// ReceiverWait goes by ClickHouse's clock, which all workers share.
func (s *Store) ReceiverWait(ctx context.Context, address uint64) (ReceiverWait, error) {
	type row struct {
		Milliseconds int64 `ch:"milliseconds"`
		Asked        bool  `ch:"asked"`
	}
	wait, err := one[row](ctx, s, `SELECT dateDiff('millisecond', now64(), until) AS milliseconds, asked
		FROM medya_data.receiver_waits FINAL WHERE address = ? AND until > now64()`, address)
	if errors.Is(err, model.ErrNotFound) {
		return ReceiverWait{}, nil
	}
	return ReceiverWait{time.Duration(wait.Milliseconds) * time.Millisecond, wait.Asked}, err
}

// SetReceiverWait replaces an address's wait.
func (s *Store) SetReceiverWait(ctx context.Context, address uint64, wait ReceiverWait) error {
	return s.exec(ctx, "INSERT INTO medya_data.receiver_waits SELECT ?, now64() + toIntervalMillisecond(?), ?, toUnixTimestamp64Micro(now64(6))",
		address, wait.Left.Milliseconds(), wait.Asked)
}

// SaveMailServer notes whether the worker that is starting has a mail server.
func (s *Store) SaveMailServer(ctx context.Context, configured bool) error {
	return insert(ctx, s, "mail_server", struct {
		Configured bool  `ch:"configured"`
		Version    int64 `ch:"version"`
	}{configured, nextVersion(0)})
}

// HasMailServer reports whether the worker that started last has one.
func (s *Store) HasMailServer(ctx context.Context) (bool, error) {
	return value[bool](ctx, s, "SELECT configured AS value FROM medya_data.mail_server FINAL")
}
