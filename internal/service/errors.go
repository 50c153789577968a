package service

import (
	"errors"
	"fmt"
	"strings"

	"medya/internal/model"
	"medya/internal/store"
)

// Noun is the kind of thing that an error is about.
type Noun string

// The nouns.
const (
	ACustomer Noun = "customer"
	AWatch    Noun = "watch"
	AFeed     Noun = "feed"
	AnAlert   Noun = "alert"
	ADigest   Noun = "digest"
	AnOutlet  Noun = "outlet"
	AMention  Noun = "mention"
	AProposal Noun = "proposal"
	AStory    Noun = "story"
	ARule     Noun = "rule"
	AnErasure Noun = "erasure"
	AUser     Noun = "user"
	AToken    Noun = "token"
)

// NotFoundError names something that was asked for and does not exist. It is a model.ErrNotFound.
type NotFoundError struct {
	Noun Noun
	Name string
}

func (e *NotFoundError) Error() string { return fmt.Sprintf("the %s %q was not found", e.Noun, e.Name) }
func (e *NotFoundError) Unwrap() error { return model.ErrNotFound }

// ExistsError names something that stands in the way of a new or renamed one.
type ExistsError struct {
	Noun Noun
	Name string
	// Customer is its owner, if it has one.
	Customer string
}

func (e *ExistsError) Error() string {
	if e.Customer != "" {
		return fmt.Sprintf("the %s %q of %s exists already", e.Noun, e.Name, e.Customer)
	}
	return fmt.Sprintf("the %s %q exists already", e.Noun, e.Name)
}

// AmbiguousError is for a name that several things have. Among tells them apart.
type AmbiguousError struct {
	Noun  Noun
	Name  string
	Among []string
}

func (e *AmbiguousError) Error() string {
	return fmt.Sprintf("the name %q is ambiguous: choose among %s", e.Name, strings.Join(e.Among, ", "))
}

// InvalidError refuses a request that cannot be met as it stands. A door can look Format up in another language.
// A mistake in a query is a *watch.SyntaxError instead.
type InvalidError struct {
	Format string
	Args   []any
}

func (e *InvalidError) Error() string { return fmt.Sprintf(e.Format, e.Args...) }

func invalid(format string, args ...any) error { return &InvalidError{format, args} }

// asInvalid marks the error of a parser or a checker as the asker's to mend.
func asInvalid(err error) error {
	if err == nil {
		return nil
	}
	return invalid("%s", err)
}

// NotSentError says why a test or a digest that was waited for did not reach its receiver.
type NotSentError struct{ error }

func asNotSent(err error) error {
	if err == nil || errors.Is(err, ErrNoWorker) {
		return err
	}
	return &NotSentError{err}
}

// ErrNoWorker is for work that was left waiting because no worker runs.
var ErrNoWorker = errors.New("no worker is running: start `medya worker`")

// ErrTurnLost refuses the rest of an edit during which the connection to ClickHouse dropped.
var ErrTurnLost = store.ErrTurnLost

// IsOverLimit reports whether an error says that a request needs more memory or time than it may take.
func IsOverLimit(err error) bool { return store.IsOverLimit(err) }
