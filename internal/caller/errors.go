package caller

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"medya/internal/db"
	"medya/internal/model"
	"medya/internal/words"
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
	AnArticle Noun = "article"
	AVoice    Noun = "voice"
	AProposal Noun = "proposal"
	AnEvent   Noun = "event"
	AStory    Noun = "story"
	ARule     Noun = "rule"
	AnErasure Noun = "erasure"
	AUser     Noun = "user"
	AToken    Noun = "token"
	AnImport  Noun = "import"
	ADossier  Noun = "dossier"
	ANote     Noun = "note"
	AReport   Noun = "report"
)

// NotFoundError names something that was asked for and does not exist. It is a model.ErrNotFound.
type NotFoundError struct {
	Noun Noun
	Name string
}

func (e *NotFoundError) Error() string { return fmt.Sprintf("the %s %q was not found", e.Noun, e.Name) }

func (e *NotFoundError) Unwrap() error { return model.ErrNotFound }

// IsID reports whether the name is an ID, which means nothing to a person.
func (e *NotFoundError) IsID() bool {
	return len(e.Name) >= 12 && strings.Trim(e.Name, "0123456789abcdefABCDEF") == ""
}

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

// InvalidError refuses a request that cannot be met as it stands. A mistake in a query is a *watch.SyntaxError instead.
type InvalidError struct{ cause error }

func (e *InvalidError) Error() string { return e.cause.Error() }

// Message implements words.Worded.
func (e *InvalidError) Message() words.Message { return words.Of(e.cause) }

// Invalid makes an InvalidError.
func Invalid(text words.Text, args ...any) error { return &InvalidError{words.Errorf(text, args...)} }

// AsInvalid marks the error of a parser or a checker as the asker's to mend.
func AsInvalid(err error) error {
	if err == nil {
		return nil
	}
	return &InvalidError{err}
}

// NotSentError says why a test or a digest that was waited for did not reach its receiver.
type NotSentError struct{ error }

// Message implements words.Worded.
func (e *NotSentError) Message() words.Message { return words.Of(e.error) }

// AsNotSent leaves nil and ErrNoWorker as they are.
func AsNotSent(err error) error {
	if err == nil || errors.Is(err, ErrNoWorker) {
		return err
	}
	return &NotSentError{err}
}

// ErrNoWorker is for work that was left waiting because no worker runs.
var ErrNoWorker = words.Errorf("no worker is running: start `medya worker`")

// ErrLockLost refuses the rest of an edit during which the connection to ClickHouse dropped.
var ErrLockLost = db.ErrLockLost

// IsOverLimit reports whether an error says that a request needs more memory or time than it may take.
func IsOverLimit(err error) bool { return db.IsOverLimit(err) }

// Seconds is the wait, rounded up.
func (e *TooFastError) Seconds() int { return int((e.Wait + time.Second - 1) / time.Second) }

func (e *TooFastError) Error() string {
	return fmt.Sprintf("there are too many requests: try again in %d s", e.Seconds())
}

// TooFastError refuses a request that may be made again after a wait.
type TooFastError struct{ Wait time.Duration }
