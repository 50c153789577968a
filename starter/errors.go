package starter

import (
	"errors"
	"fmt"

	"medya/internal/account"
	"medya/internal/caller"
)

// withAdvice adds to one of the service's errors the command that helps.
func withAdvice(err error) string {
	if missing, found := errors.AsType[*caller.NotFoundError](err); found && missing.Noun != caller.AMention && missing.Noun != caller.AStory {
		return fmt.Sprintf("%s: `medya %s list` shows them", err, missing.Noun)
	}
	if existing, found := errors.AsType[*caller.ExistsError](err); found {
		verb := "edit"
		switch existing.Noun {
		case caller.ACustomer, caller.AUser:
			verb = "set"
		case caller.AToken:
			return fmt.Sprintf("%s: choose another name, or `medya token remove` it first", err)
		}
		return fmt.Sprintf("%s: `medya %s %s` changes it", err, existing.Noun, verb)
	}
	if ambiguous, found := errors.AsType[*caller.AmbiguousError](err); found && ambiguous.Noun == caller.AWatch {
		return err.Error() + " with --customer"
	}
	if errors.Is(err, account.ErrNoCustomerChosen) {
		return err.Error() + ", with --customer or --all-customers"
	}
	return err.Error()
}
