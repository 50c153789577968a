package account

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"errors"
	"log/slog"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/alexedwards/argon2id"
	"golang.org/x/text/unicode/norm"

	"medya/internal/caller"
	"medya/internal/db"
	"medya/internal/model"
	"medya/internal/settings"
)

// The length of a password, in characters.
const (
	ShortestPassword = 10
	LongestPassword  = 200
)

// hashCost is the least that OWASP's Password Storage Cheat Sheet advises for argon2id.
var hashCost = &argon2id.Params{Memory: 19 * 1024, Iterations: 2, Parallelism: 1, SaltLength: 16, KeyLength: 32}

// nobodysHash is checked when there is no user, so that the answer takes as long as any other.
var nobodysHash = sync.OnceValues(func() (string, error) { return argon2id.CreateHash(db.NewSecret(), hashCost) })

var (
	// ErrWrongPassword does not say whether the address is a user's.
	ErrWrongPassword = errors.New("the address or the password is wrong")
	// ErrPasswordLength refuses a new password.
	ErrPasswordLength = errors.New("the password is too short or too long")
)

// Attempt is a try at a password.
type Attempt struct {
	Email, Password string
	// From is the network address that it comes from.
	From string
	// Browser is the Ticket.Browser that the browser was given at an earlier sign-in, if any.
	Browser string
}

// Ticket is what a browser is given for a right password.
type Ticket struct {
	// UserID and Stamp go into its session.
	UserID, Stamp string
	// Browser proves later that it has known the password, so that others' guesses from its address do not count against it.
	Browser string
}

func ticketOf(u User) Ticket {
	proof := hmac.New(sha256.New, []byte(u.Stamp))
	proof.Write([]byte(u.ID))
	return Ticket{u.ID, u.Stamp, hex.EncodeToString(proof.Sum(nil))}
}

// countGuess refuses one too many. forgive is for a guess that turns out right.
func (s Gate) countGuess(from, account string) (forgive func(), err error) {
	now := time.Now()
	forgiveAddress, wait := s.limits.guessesFromAddress.Take(from, now)
	if wait > 0 {
		return nil, &caller.TooFastError{Wait: wait}
	}
	forgiveAccount, wait := s.limits.guessesAtAccount.Take(from+db.HashOfSecret(account), now)
	if wait > 0 {
		forgiveAddress()
		return nil, &caller.TooFastError{Wait: wait}
	}
	return func() { forgiveAddress(); forgiveAccount() }, nil
}

// The two lines for hashing. Strangers cannot hold up those who have a link, a session or a known browser.
const strangers, known = "strangers", "known"

// withHashing runs work once no other password of its line is being hashed.
func (s Gate) withHashing(ctx context.Context, line string, work func() error) error {
	leave, entered := s.limits.hashing.Enter(ctx, line, caller.Patience)
	if !entered {
		return &caller.TooFastError{Wait: caller.Patience}
	}
	defer leave()
	return work()
}

// SignIn checks a user's password.
func (s Gate) SignIn(ctx context.Context, attempt Attempt) (Ticket, error) {
	u, err := readUserByEmail(ctx, s.identifying(), attempt.Email)
	if err != nil && !errors.Is(err, model.ErrNotFound) {
		return Ticket{}, err
	}
	if err := s.checkPassword(ctx, u, attempt); err != nil {
		return Ticket{}, err
	}
	_, err = s.actorOf(ctx, u.Email, u.Access)
	return ticketOf(u), err
}

func (s Gate) checkPassword(ctx context.Context, u User, attempt Attempt) error {
	line := strangers
	if u.ID != "" && hmac.Equal([]byte(attempt.Browser), []byte(ticketOf(u).Browser)) {
		attempt.From, line = "a browser of "+u.ID, known
	}
	forgive, err := s.countGuess(attempt.From, model.FoldName(attempt.Email))
	if err != nil {
		return err
	}
	err = s.withHashing(ctx, line, func() (err error) {
		hash := u.PasswordHash
		if hash == "" {
			hash, err = nobodysHash()
		}
		if err != nil {
			return err
		}
		// Keyboards differ in whether they send ş as one character or two.
		right, err := argon2id.ComparePasswordAndHash(norm.NFC.String(attempt.Password), hash)
		if err == nil && !right {
			return ErrWrongPassword
		}
		return err
	})
	if !errors.Is(err, ErrWrongPassword) {
		forgive()
	}
	return err
}

// CheckSharedPassword refuses too many guesses at MEDYA_WEB_PASSWORD. Before there are users it is the only way in,
// perhaps through a proxy that was never named, where that would let one stranger shut everyone out. So it only slows them.
func (s Gate) CheckSharedPassword(ctx context.Context, want string, attempt Attempt) (caller.Actor, error) {
	wanted, got := sha256.Sum256([]byte(want)), sha256.Sum256([]byte(attempt.Password))
	isRight := want != "" && subtle.ConstantTimeCompare(wanted[:], got[:]) == 1
	if !isRight { // a right one goes by the last answer, and so works while ClickHouse does not
		_, _ = s.SignInIsOn(ctx)
	}
	err := s.countSharedGuess(attempt.From, isRight)
	if hadUsers := s.limits.hadUsers.Load(); err != nil && (hadUsers == nil || !*hadUsers) {
		err = s.slowGuess(ctx, attempt.From)
	}
	if err != nil {
		return caller.Actor{}, err
	} else if !isRight {
		return caller.Actor{}, ErrWrongPassword
	}
	return caller.WebActor, nil
}

func (s Gate) countSharedGuess(from string, isRight bool) error {
	// A browser sends it with many requests at once, which must not use the allowance up between them.
	s.limits.sharedPassword.Lock()
	defer s.limits.sharedPassword.Unlock()
	forgive, err := s.countGuess("shared "+from, "")
	if err == nil && isRight {
		forgive()
	}
	return err
}

// slowGuess lets four guesses a second through from an address, right or wrong.
func (s Gate) slowGuess(ctx context.Context, from string) error {
	leave, entered := s.limits.slowGuesses.Enter(ctx, from, caller.Patience)
	if !entered {
		return &caller.TooFastError{Wait: caller.Patience}
	}
	defer leave()
	time.Sleep(time.Second / 4)
	return nil
}

// EmailOfLink says whose a link is, without using it up.
func (s Gate) EmailOfLink(ctx context.Context, secret string) (string, error) {
	u, err := readUserOfLink(ctx, s.identifying(), secret)
	return u.Email, err
}

// ChoosePassword uses a link up, with all of the user's other links and sessions.
func (s Gate) ChoosePassword(ctx context.Context, secret, password string) (Ticket, error) {
	u, err := readUserOfLink(ctx, s.identifying(), secret)
	if err != nil {
		return Ticket{}, err
	}
	return s.setPassword(ctx, u, password)
}

// ChangePassword is for a user who is signed in and knows the present one. It ends all of the user's sessions.
func (s Gate) ChangePassword(ctx context.Context, present, password string) (Ticket, error) {
	u, err := readUserByID(ctx, s.identifying(), s.caller.Actor.UserID)
	if err != nil {
		return Ticket{}, err
	}
	if err := s.checkPassword(ctx, u, Attempt{Email: u.Email, Password: present, Browser: ticketOf(u).Browser}); err != nil {
		return Ticket{}, err
	}
	return s.setPassword(ctx, u, password)
}

func (s Gate) hashNewPassword(ctx context.Context, password string) (hash string, err error) {
	password = norm.NFC.String(password)
	if length := utf8.RuneCountInString(password); length < ShortestPassword || length > LongestPassword {
		return "", ErrPasswordLength
	}
	err = s.withHashing(ctx, known, func() (err error) {
		hash, err = argon2id.CreateHash(password, hashCost)
		return err
	})
	return hash, err
}

func (s Gate) setPassword(ctx context.Context, asked User, password string) (Ticket, error) {
	hash, err := s.hashNewPassword(ctx, password)
	if err != nil {
		return Ticket{}, err
	}
	var u User
	err = s.caller.WithActor(caller.Actor{Name: asked.Email}).Edit(ctx, db.CustomersLock, func(ctx context.Context) ([]caller.Change, error) {
		u, err = readUserByID(ctx, s.db, asked.ID)
		if err != nil {
			return nil, err
		} else if u.Stamp != asked.Stamp { // another request has used the link meanwhile
			return nil, model.ErrNotFound
		}
		u.PasswordHash, u.Stamp = hash, db.NewSecret()
		return caller.Changes("user password", u.Email), SaveUsers(ctx, s.db, u)
	})
	return ticketOf(u), err
}

// HasMailServer reports whether the workers can send mail.
func (s Gate) HasMailServer(ctx context.Context) (bool, error) {
	return settings.HasMailServer(ctx, s.identifying())
}

// ForgotPassword has a link mailed if the address is a user's. It returns before it knows, so that not even the time tells.
func (s Gate) ForgotPassword(ctx context.Context, email, language, from string, log *slog.Logger) error {
	if _, wait := s.limits.linksFromAddress.Take(from, time.Now()); wait > 0 {
		return &caller.TooFastError{Wait: wait}
	}
	go func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Minute)
		defer cancel()
		if err := s.mailForgotten(ctx, email, language); err != nil && !errors.Is(err, model.ErrNotFound) && !errors.Is(err, ErrPaused) {
			log.Warn("a link for a forgotten password was not mailed", "cause", err)
		}
	}()
	return nil
}

func (s Gate) mailForgotten(ctx context.Context, email, language string) error {
	u, err := readUserByEmail(ctx, s.identifying(), email)
	if err == nil {
		_, err = s.actorOf(ctx, u.Email, u.Access)
	}
	if err != nil {
		return err
	}
	if _, wait := s.limits.linksToUser.Take(u.ID, time.Now()); wait > 0 {
		return nil
	}
	return s.caller.Temporal.InviteLater(ctx, model.Invitation{UserID: u.ID, Forgotten: true, Language: language})
}
