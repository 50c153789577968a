package account

import (
	"cmp"
	"context"
	"errors"
	"time"

	"medya/internal/caller"
	"medya/internal/db"
	"medya/internal/deliver/channel"
	"medya/internal/model"
	"medya/internal/words"
)

// Users lists the users.
func (s Admin) Users(ctx context.Context) ([]User, error) {
	users, err := ReadUsers(ctx, s.db)
	var accesses []*caller.Access
	for i := range users {
		users[i].HasPassword, accesses = users[i].PasswordHash != "", append(accesses, &users[i].Access)
	}
	return users, cmp.Or(err, s.nameCustomers(ctx, accesses...))
}

// InvitedUser is a user who is to choose a password.
type InvitedUser struct {
	User
	// Link works once, until it Expires.
	Link    string    `json:"link"`
	Expires time.Time `json:"expires"`
	// Mailed is set if the user was sent a link too, and MailError says why not if there is a mail server.
	Mailed    bool          `json:"mailed"`
	MailError words.Message `json:"mail_error,omitzero"`
	// First is set for the first user of an installation.
	First bool `json:"-"`
}

func (s Admin) editUserAccess(ctx context.Context, u *User, edit AccessEdit) error {
	err := s.editAccess(ctx, &u.Access, edit)
	if u.Role == caller.Metrics {
		return caller.Invalid("the role must be admin, analyst or client")
	}
	return err
}

func newUser(email string) (User, error) {
	u := User{ID: db.NewSecret(), Email: email, Stamp: db.NewSecret(), AddedAt: time.Now().UTC().Truncate(time.Millisecond)}
	return u, cmp.Or(caller.AsInvalid(channel.CheckEmail(email)), caller.CheckName(email))
}

// AddUser adds a user without a password, and makes the link at which to choose one. The mail with it is in a language: "tr" or "en".
func (s Admin) AddUser(ctx context.Context, email string, access AccessEdit, language string) (InvitedUser, error) {
	u, err := newUser(email)
	if err != nil {
		return InvitedUser{}, err
	}
	var hadUsers bool
	err = s.editAccounts(ctx, func(ctx context.Context) ([]caller.Change, error) {
		known, err := readUserByEmail(ctx, s.db, email)
		if err == nil {
			return nil, &caller.ExistsError{Noun: caller.AUser, Name: known.Email}
		} else if !errors.Is(err, model.ErrNotFound) {
			return nil, err
		}
		hadUsers, err = hasHadUsers(ctx, s.db)
		if err := cmp.Or(err, s.editUserAccess(ctx, &u, access)); err != nil {
			return nil, err
		}
		return caller.Changes("user add", email, AccessInWords(u.Access)), SaveUsers(ctx, s.db, u)
	})
	if err != nil {
		return InvitedUser{}, err
	}
	invited, err := s.invite(ctx, u, model.Invitation{UserID: u.ID, Language: language})
	invited.First = !hadUsers
	return invited, err
}

func (s Admin) invite(ctx context.Context, u User, mail model.Invitation) (invited InvitedUser, err error) {
	invited.User, invited.Expires = u, time.Now().UTC().Add(LinkLife(false)).Truncate(time.Second)
	invited.Link, err = newPasswordLink(ctx, s.db, u, invited.Expires)
	if err != nil {
		return invited, err
	}
	mailErr := s.caller.Await(ctx, "Waiting for the mail server", func(ctx context.Context) (err error) {
		invited.Mailed, err = s.caller.Temporal.Invite(ctx, mail)
		return err
	})
	if mailErr != nil {
		invited.MailError = words.Of(mailErr)
	}
	return invited, nil
}

// editUser changes a user as it is under the lock.
func (s Admin) editUser(ctx context.Context, action words.Text, email string, change func(context.Context, *User) error) (u User, err error) {
	err = s.editAccounts(ctx, func(ctx context.Context) ([]caller.Change, error) {
		u, err = readUserByEmail(ctx, s.db, email)
		if errors.Is(err, model.ErrNotFound) {
			return nil, &caller.NotFoundError{Noun: caller.AUser, Name: email}
		} else if err != nil {
			return nil, err
		}
		if err := cmp.Or(change(ctx, &u), s.nameCustomers(ctx, &u.Access)); err != nil {
			return nil, err
		} else if u.ID == s.caller.Actor.UserID && (u.Removed || u.Role != caller.Admin) { // so that an admin is always left
			return nil, caller.Invalid("only another admin can remove you, or change your role")
		}
		u.HasPassword = u.PasswordHash != ""
		stored := u
		if u.Removed {
			stored = u.Marker()
		}
		return caller.Changes(action, u.Email, AccessInWords(u.Access)), SaveUsers(ctx, s.db, stored)
	})
	return u, err
}

// SetUser changes a user's role or customers.
func (s Admin) SetUser(ctx context.Context, email string, edit AccessEdit) (User, error) {
	return s.editUser(ctx, "user set", email, func(ctx context.Context, u *User) error { return s.editUserAccess(ctx, u, edit) })
}

// ResetUser ends a user's password, sessions and links, and makes a new link.
func (s Admin) ResetUser(ctx context.Context, email, language string) (InvitedUser, error) {
	var hadPassword bool
	u, err := s.editUser(ctx, "user reset", email, func(_ context.Context, u *User) error {
		hadPassword, u.PasswordHash, u.Stamp = u.PasswordHash != "", "", db.NewSecret()
		return nil
	})
	if err != nil {
		return InvitedUser{}, err
	}
	return s.invite(ctx, u, model.Invitation{UserID: u.ID, Language: language, Reset: hadPassword})
}

// RemovedUser is a user who has been removed.
type RemovedUser struct {
	User
	// Last is set if no user is left.
	Last bool `json:"-"`
}

// RemoveUser also ends the user's sessions.
func (s Admin) RemoveUser(ctx context.Context, email string) (removed RemovedUser, err error) {
	removed.User, err = s.editUser(ctx, "user remove", email, func(ctx context.Context, u *User) error {
		users, err := ReadUsers(ctx, s.db)
		u.Removed, removed.Last = true, len(users) == 1
		return err
	})
	return removed, err
}
