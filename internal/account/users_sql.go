package account

import (
	"context"
	"errors"
	"time"

	"medya/internal/db"
	"medya/internal/model"
	"medya/internal/settings"
)

const liveUsers = "medya_data.users FINAL WHERE NOT removed"

// ReadUsers lists the users by address.
func ReadUsers(ctx context.Context, conn *db.DB) ([]User, error) {
	return db.AllAs[userRow](ctx, conn, "SELECT * FROM "+liveUsers+" ORDER BY email")
}

// hasHadUsers reports whether there has ever been one. A removed user leaves a row.
func hasHadUsers(ctx context.Context, conn *db.DB) (bool, error) {
	n, err := conn.Count(ctx, "medya_data.users")
	return n > 0, err
}

// readUserByID finds a user.
func readUserByID(ctx context.Context, conn *db.DB, id string) (User, error) {
	return db.OneAs[userRow](ctx, conn, "SELECT * FROM "+liveUsers+" AND id = ?", id)
}

// readUserByEmail finds a user by an address in any letter case.
func readUserByEmail(ctx context.Context, conn *db.DB, email string) (User, error) {
	return db.OneAs[userRow](ctx, conn, "SELECT * FROM "+liveUsers+" AND "+db.Folded("email")+" = ? ORDER BY added_at", model.FoldName(email))
}

// CanApprove reports whether an address is that of someone who can sign in and approve a customer's digest. Where
// there has never been a user, whoever has the pages' password can.
func CanApprove(ctx context.Context, conn *db.DB, email, customerID string) (bool, error) {
	u, err := readUserByEmail(ctx, conn, email)
	if errors.Is(err, model.ErrNotFound) {
		hadUsers, err := hasHadUsers(ctx, conn)
		return !hadUsers, err
	}
	return u.CanLookAfter(customerID), err
}

// SaveUsers stores new, changed and removed users.
func SaveUsers(ctx context.Context, conn *db.DB, users ...User) error {
	for i := range users {
		users[i].Version = db.NextVersion(users[i].Version)
	}
	return db.InsertAs(ctx, conn, "users", newUserRow, users...)
}

// MergeDoubledUsers leaves one user for each address, where a restore has brought a second. The one that was changed
// last stays, and takes the other's password if it has none.
func MergeDoubledUsers(ctx context.Context, conn *db.DB) error {
	users, err := db.AllAs[userRow](ctx, conn, "SELECT * FROM "+liveUsers+" ORDER BY version DESC, id")
	if err != nil {
		return err
	}
	var changed []User
	staying := map[string]User{}
	for _, u := range users {
		address := model.FoldName(u.Email)
		newer, isDoubled := staying[address]
		if !isDoubled {
			staying[address] = u
			continue
		}
		if newer.PasswordHash == "" && u.PasswordHash != "" {
			newer.PasswordHash = u.PasswordHash
			staying[address], changed = newer, append(changed, newer)
		}
		changed = append(changed, u.Marker())
	}
	return SaveUsers(ctx, conn, changed...)
}

// readSetupSecret is that of the link for making the first admin, or "" if none is offered.
func readSetupSecret(ctx context.Context, conn *db.DB) (string, error) {
	return db.Value[string](ctx, conn, "SELECT secret AS value FROM medya_data.setup_secret FINAL")
}

// saveSetupSecret replaces it.
func saveSetupSecret(ctx context.Context, conn *db.DB, secret string) error {
	return db.Insert(ctx, conn, "setup_secret", struct {
		Secret  string `ch:"secret"`
		Version int64  `ch:"version"`
	}{secret, db.NextVersion(0)})
}

// newPasswordLink makes an address at which a user can choose a password. It is only a path if no worker has served the pages yet.
func newPasswordLink(ctx context.Context, conn *db.DB, u User, expires time.Time) (string, error) {
	pages, err := settings.ReadWebAddress(ctx, conn)
	if err != nil {
		return "", err
	}
	secret := db.NewSecret()
	return pages + PasswordPath(secret), db.Insert(ctx, conn, "password_links", struct {
		Hash    string    `ch:"hash"`
		UserID  string    `ch:"user_id"`
		Stamp   string    `ch:"stamp"`
		Expires time.Time `ch:"expires"`
	}{db.HashOfSecret(secret), u.ID, u.Stamp, expires})
}

// readUserOfLink finds the user whose link has a secret, unless it has expired or the password has changed since.
func readUserOfLink(ctx context.Context, conn *db.DB, secret string) (User, error) {
	return db.OneAs[userRow](ctx, conn, `
		SELECT *
		FROM `+liveUsers+` AND (id, stamp) IN (SELECT user_id, stamp FROM medya_data.password_links WHERE hash = ? AND expires > now64())`, db.HashOfSecret(secret))
}
