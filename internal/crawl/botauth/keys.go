// Package botauth signs the crawler's requests as Web Bot Auth says, so that a guard such as Cloudflare can tell whose they are.
package botauth

import (
	"cmp"
	"crypto"
	"crypto/ed25519"
	"encoding/base64"
	"slices"
	"time"

	"github.com/go-jose/go-jose/v4"
)

// DirectoryLifetime is how long a verifier may keep the directory, and so how long a new key is listed before it signs.
const DirectoryLifetime = 24 * time.Hour

// Key is one of the crawler's. Its secret is not exported, so it is in no JSON.
type Key struct {
	// ID is the thumbprint of the public key.
	ID string `json:"id"`
	// From is when it takes over from the one before. It is zero for an install's first, so that a restored key outranks that.
	From   time.Time `json:"signs_from,omitzero"`
	MadeAt time.Time `json:"made_at"`

	private ed25519.PrivateKey
}

// NewKey makes the key of a seed of ed25519.SeedSize bytes.
func NewKey(seed []byte, from, madeAt time.Time) Key {
	private := ed25519.NewKeyFromSeed(seed)
	return Key{ID: thumbprint(private.Public()), From: from, MadeAt: madeAt, private: private}
}

// String keeps the secret out of logs.
func (k Key) String() string { return k.ID }

func thumbprint(public crypto.PublicKey) string {
	sum, _ := (&jose.JSONWebKey{Key: public}).Thumbprint(crypto.SHA256) // it fails only for a kind of key that it does not know
	return base64.RawURLEncoding.EncodeToString(sum)
}

// InUse gives the key that signs at a time, followed by those that are yet to.
func InUse(keys []Key, now time.Time) []Key {
	keys = slices.SortedFunc(slices.Values(keys), func(a, b Key) int { return cmp.Or(a.From.Compare(b.From), b.MadeAt.Compare(a.MadeAt)) })
	for len(keys) > 1 && !keys[1].From.After(now) {
		keys = keys[1:]
	}
	return keys
}
