package starter

import (
	"errors"
	"fmt"

	"medya/internal/service"
)

// withAdvice adds to one of the service's errors the command that helps.
func withAdvice(err error) string {
	if missing, found := errors.AsType[*service.NotFoundError](err); found && missing.Noun != service.AMention && missing.Noun != service.AStory {
		return fmt.Sprintf("%s: `medya %s list` shows them", err, missing.Noun)
	}
	if existing, found := errors.AsType[*service.ExistsError](err); found {
		verb := "edit"
		switch existing.Noun {
		case service.ACustomer, service.AUser:
			verb = "set"
		case service.AToken:
			return fmt.Sprintf("%s: choose another name, or `medya token remove` it first", err)
		}
		return fmt.Sprintf("%s: `medya %s %s` changes it", err, existing.Noun, verb)
	}
	if ambiguous, found := errors.AsType[*service.AmbiguousError](err); found && ambiguous.Noun == service.AWatch {
		return err.Error() + " with --customer"
	}
	if errors.Is(err, service.ErrNoCustomerChosen) {
		return err.Error() + ", with --customer or --all-customers"
	}
	return err.Error()
}
