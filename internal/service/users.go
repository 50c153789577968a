package service

import (
	"cmp"
	"context"
	"errors"
	"time"

	"medya/internal/deliver/notify"
	"medya/internal/model"
	"medya/internal/store"
)

// Users lists the users.
func (s Admin) Users(ctx context.Context) ([]model.User, error) {
	users, err := s.store.Users(ctx)
	var accesses []*model.Access
	for i := range users {
		users[i].HasPassword, accesses = users[i].PasswordHash != "", append(accesses, &users[i].Access)
	}
	return users, cmp.Or(err, s.nameCustomers(ctx, accesses...))
}

// InvitedUser is a user who is to choose a password.
type InvitedUser struct {
	model.User
	// Link works once, until it Expires.
	Link    string    `json:"link"`
	Expires time.Time `json:"expires"`
	// Mailed is set if the user was sent a link too, and MailError says why not if there is a mail server.
	Mailed    bool   `json:"mailed"`
	MailError string `json:"mail_error,omitempty"`
	// First is set for the user who turns sign-in on.
	First bool `json:"turns_sign_in_on"`
}

func (s Admin) editUserAccess(ctx context.Context, u *model.User, edit AccessEdit) error {
	err := s.editAccess(ctx, &u.Access, edit)
	if u.Role == model.Metrics {
		return invalid("the role must be admin, analyst or client")
	}
	return err
}

func newUser(email string) (model.User, error) {
	u := model.User{ID: store.NewSecret(), Email: email, Stamp: store.NewSecret(), AddedAt: time.Now().UTC().Truncate(time.Millisecond)}
	return u, cmp.Or(asInvalid(notify.CheckEmail(email)), checkName(email))
}

// AddUser adds a user without a password, and makes the link at which to choose one.
func (s Admin) AddUser(ctx context.Context, email string, access AccessEdit) (InvitedUser, error) {
	u, err := newUser(email)
	if err != nil {
		return InvitedUser{}, err
	}
	var hadUsers bool
	err = s.editAccounts(ctx, func(ctx context.Context) ([]model.Change, error) {
		known, err := s.store.UserByEmail(ctx, email)
		if err == nil {
			return nil, &ExistsError{Noun: AUser, Name: known.Email}
		} else if !errors.Is(err, model.ErrNotFound) {
			return nil, err
		}
		hadUsers, err = s.store.HasHadUsers(ctx)
		if err := cmp.Or(err, s.editUserAccess(ctx, &u, access)); err != nil {
			return nil, err
		}
		return logged("user add", email, AccessInWords(u.Access)), s.store.SaveUsers(ctx, u)
	})
	if err != nil {
		return InvitedUser{}, err
	}
	invited, err := s.invite(ctx, u)
	invited.First = !hadUsers
	return invited, err
}

func (s Admin) invite(ctx context.Context, u model.User) (invited InvitedUser, err error) {
	invited.User, invited.Expires = u, time.Now().UTC().Add(model.LinkLife(false)).Truncate(time.Second)
	invited.Link, err = s.store.NewPasswordLink(ctx, u, invited.Expires)
	if err != nil {
		return invited, err
	}
	mailErr := s.await(ctx, "Waiting for the mail server", func(ctx context.Context) (err error) {
		invited.Mailed, err = s.temporal.Invite(ctx, model.Invitation{UserID: u.ID})
		return err
	})
	if mailErr != nil {
		invited.MailError = mailErr.Error()
	}
	return invited, nil
}

// editUser changes a user as it is in the turn.
func (s Admin) editUser(ctx context.Context, action, email string, change func(context.Context, *model.User) error) (u model.User, err error) {
	err = s.editAccounts(ctx, func(ctx context.Context) ([]model.Change, error) {
		u, err = s.store.UserByEmail(ctx, email)
		if errors.Is(err, model.ErrNotFound) {
			return nil, &NotFoundError{AUser, email}
		} else if err != nil {
			return nil, err
		}
		if err := cmp.Or(change(ctx, &u), s.nameCustomers(ctx, &u.Access)); err != nil {
			return nil, err
		} else if u.ID == s.actor.UserID && (u.Removed || u.Role != model.Admin) { // so that an admin is always left
			return nil, invalid("only another admin can remove you, or change your role")
		}
		u.HasPassword = u.PasswordHash != ""
		stored := u
		if u.Removed {
			stored = u.Marker()
		}
		return logged(action, u.Email, AccessInWords(u.Access)), s.store.SaveUsers(ctx, stored)
	})
	return u, err
}

// SetUser changes a user's role or customers.
func (s Admin) SetUser(ctx context.Context, email string, edit AccessEdit) (model.User, error) {
	return s.editUser(ctx, "user set", email, func(ctx context.Context, u *model.User) error { return s.editUserAccess(ctx, u, edit) })
}

// ResetUser ends a user's password, sessions and links, and makes a new link.
func (s Admin) ResetUser(ctx context.Context, email string) (InvitedUser, error) {
	u, err := s.editUser(ctx, "user reset", email, func(_ context.Context, u *model.User) error {
		u.PasswordHash, u.Stamp = "", store.NewSecret()
		return nil
	})
	if err != nil {
		return InvitedUser{}, err
	}
	return s.invite(ctx, u)
}

// RemovedUser is a user who has been removed.
type RemovedUser struct {
	model.User
	// Last is set if no user is left.
	Last           bool `json:"-"`
	TurnsSignInOff bool `json:"turns_sign_in_off" doc:"Always false: once there has been a user, sign-in stays on."`
}

// RemoveUser also ends the user's sessions.
func (s Admin) RemoveUser(ctx context.Context, email string) (removed RemovedUser, err error) {
	removed.User, err = s.editUser(ctx, "user remove", email, func(ctx context.Context, u *model.User) error {
		users, err := s.store.Users(ctx)
		u.Removed, removed.Last = true, len(users) == 1
		return err
	})
	return removed, err
}
