package settings

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"encoding/hex"
	"time"

	"medya/internal/caller"
	"medya/internal/crawl/botauth"
	"medya/internal/db"
	"medya/internal/words"
)

type signingKeyRow struct {
	ID string `ch:"id"`
	// Seed is the secret, in hexadecimal.
	Seed    string    `ch:"seed"`
	From    time.Time `ch:"signs_from"`
	MadeAt  time.Time `ch:"made_at"`
	Version int64     `ch:"version"`
}

// ReadSigningKeys returns all of the crawler's keys that are stored.
func ReadSigningKeys(ctx context.Context, conn *db.DB) (keys []botauth.Key, err error) {
	err = db.Each(ctx, conn, func(row signingKeyRow) error {
		seed, err := hex.DecodeString(row.Seed)
		if err != nil || len(seed) != ed25519.SeedSize {
			return words.Errorf("the signing key %s is damaged", row.ID)
		}
		keys = append(keys, botauth.NewKey(seed, db.TimeOrZero(row.From), row.MadeAt))
		return nil
	}, "SELECT * FROM medya_data.signing_keys FINAL")
	return keys, err
}

func addSigningKey(ctx context.Context, conn *db.DB, from time.Time) (botauth.Key, error) {
	seed := make([]byte, ed25519.SeedSize)
	_, _ = rand.Read(seed) // it never fails
	key := botauth.NewKey(seed, from, time.Now())
	return key, db.Insert(ctx, conn, "signing_keys", signingKeyRow{key.ID, hex.EncodeToString(seed), from, key.MadeAt, db.NextVersion(0)})
}

// SigningKeys lists the key that signs the crawler's requests, and then any that is to take over.
func (s Admin) SigningKeys(ctx context.Context) ([]botauth.Key, error) {
	keys, err := ReadSigningKeys(ctx, s.db)
	return botauth.InUse(keys, time.Now()), err
}

// EnsureSigningKey makes the first key, unless there is one.
func (s Admin) EnsureSigningKey(ctx context.Context) error {
	return s.caller.Edit(ctx, db.SettingsLock, func(ctx context.Context) ([]caller.Change, error) {
		keys, err := ReadSigningKeys(ctx, s.db)
		if err == nil && len(keys) == 0 {
			_, err = addSigningKey(ctx, s.db, time.Time{})
		}
		return nil, err
	})
}

// RotateSigningKey makes a key that takes over once verifiers have had time to learn of it. atOnce is for a key that has leaked.
// Any key that was still waiting is deleted.
func (s Admin) RotateSigningKey(ctx context.Context, atOnce bool, reason string) ([]botauth.Key, error) {
	err := s.caller.Edit(ctx, db.SettingsLock, func(ctx context.Context) ([]caller.Change, error) {
		keys, err := s.SigningKeys(ctx)
		if err != nil {
			return nil, err
		}
		from, kept := time.Now(), ""
		if !atOnce && len(keys) > 0 {
			from, kept = from.Add(botauth.DirectoryLifetime), keys[0].ID
		}
		next, err := addSigningKey(ctx, s.db, from)
		if err != nil {
			return nil, err
		}
		change := caller.Change{Action: "key rotate", Subject: words.Verbatim(next.ID), Reason: words.Verbatim(reason)}
		return []caller.Change{change}, s.db.DeleteWhere(ctx, "signing_keys", "id NOT IN ?", []string{next.ID, kept})
	})
	if err != nil {
		return nil, err
	}
	caller.AwaitMirrors()
	return s.SigningKeys(ctx)
}
