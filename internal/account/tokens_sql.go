package account

import (
	"context"

	"medya/internal/db"
)

const tokensWithUses = `
	SELECT t.*, last_used
	FROM medya_data.tokens AS t FINAL
	LEFT JOIN (SELECT * FROM medya_data.token_uses FINAL) AS u ON u.hash = t.hash
	WHERE NOT removed `

// readTokens lists the tokens by name.
func readTokens(ctx context.Context, conn *db.DB) ([]Token, error) {
	tokens, err := db.AllAs[tokenRow](ctx, conn, tokensWithUses+"ORDER BY name")
	for i := range tokens {
		tokens[i].LastUsed = db.TimeOrZero(tokens[i].LastUsed)
	}
	return tokens, err
}

// readTokenByHash finds a token that has not been removed.
func readTokenByHash(ctx context.Context, conn *db.DB, hash string) (Token, error) {
	return db.OneAs[tokenRow](ctx, conn, tokensWithUses+"AND t.hash = ?", hash)
}

// saveTokens stores new, changed and removed tokens.
func saveTokens(ctx context.Context, conn *db.DB, tokens ...Token) error {
	for i := range tokens {
		tokens[i].Version = db.NextVersion(tokens[i].Version)
	}
	return db.InsertAs(ctx, conn, "tokens", newTokenRow, tokens...)
}

// saveTokenUse stores a token's LastUsed.
func saveTokenUse(ctx context.Context, conn *db.DB, t Token) error {
	return db.InsertAs(ctx, conn, "token_uses", newTokenRow, t)
}
