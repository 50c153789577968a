package db

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// NewSecret has 130 random bits, which need no slow hash.
func NewSecret() string { return strings.ToLower(rand.Text()) }

// HashOfSecret is what is stored of a token or a link.
func HashOfSecret(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}
