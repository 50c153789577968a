package account

import (
	"time"

	"medya/internal/caller"
)

// User is a person who signs in.
type User struct {
	ID    string `json:"-"`
	Email string `json:"email"`
	caller.Access
	// PasswordHash is empty until the user has chosen one.
	PasswordHash string `json:"-"`
	HasPassword  bool   `json:"has_password"`
	// Stamp changes with the password, which ends the sessions and links that hold the former one.
	Stamp   string    `json:"-"`
	AddedAt time.Time `json:"added_at"`
	Removed bool      `json:"-"`
	Version int64     `json:"-"`
}

// Marker is all that stays of a removed user.
func (u User) Marker() User { return User{ID: u.ID, Removed: true, Version: u.Version} }

// DemoAccount is a user of the demo, whose password is no secret.
type DemoAccount struct{ Email, Password, Role, Customer string }

// LinkLife is how long a link for choosing a password works. One that anyone can ask for lives shorter.
func LinkLife(forgotten bool) time.Duration {
	if forgotten {
		return time.Hour
	}
	return 72 * time.Hour
}

// PasswordPath is where the pages serve the link that has a secret.
func PasswordPath(secret string) string { return "/password/" + secret }

// SetupPath is where the pages let whoever has the secret make the first admin.
func SetupPath(secret string) string { return "/setup/" + secret }
