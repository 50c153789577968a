package account

import (
	"context"
	"errors"
	"time"

	"medya/internal/db"
	"medya/internal/model"
)

// Sessions keeps the sessions of the pages, so that each is valid on every worker. It is an scs.CtxStore.
type Sessions struct{ DB *db.DB }

type sessionRow struct {
	Hash    string    `ch:"hash"`
	Data    string    `ch:"data"`
	Expires time.Time `ch:"expires"`
	Version int64     `ch:"version"`
}

// FindCtx returns a session that has not ended.
func (s Sessions) FindCtx(ctx context.Context, token string) (data []byte, found bool, err error) {
	row, err := db.One[sessionRow](ctx, s.DB, "SELECT * FROM medya_data.sessions FINAL WHERE hash = ? AND expires > now64()", db.HashOfSecret(token))
	if errors.Is(err, model.ErrNotFound) {
		return nil, false, nil
	}
	return []byte(row.Data), err == nil, err
}

// CommitCtx stores a session.
func (s Sessions) CommitCtx(ctx context.Context, token string, data []byte, expires time.Time) error {
	return db.Insert(ctx, s.DB, "sessions", sessionRow{db.HashOfSecret(token), string(data), expires, db.NextVersion(0)})
}

// DeleteCtx ends a session, even one begun by a worker whose clock is ahead.
func (s Sessions) DeleteCtx(ctx context.Context, token string) error {
	return s.DB.Exec(ctx, `
		INSERT INTO medya_data.sessions
		SELECT hash, '', 0, version + 1
		FROM medya_data.sessions
		WHERE hash = ? AND data != ''`, db.HashOfSecret(token))
}

// Find is FindCtx without a deadline. The interface asks for it, as for Commit and Delete.
func (s Sessions) Find(token string) ([]byte, bool, error) {
	return s.FindCtx(context.Background(), token)
}

// Commit is CommitCtx without a deadline.
func (s Sessions) Commit(token string, data []byte, expires time.Time) error {
	return s.CommitCtx(context.Background(), token, data, expires)
}

// Delete is DeleteCtx without a deadline.
func (s Sessions) Delete(token string) error { return s.DeleteCtx(context.Background(), token) }
