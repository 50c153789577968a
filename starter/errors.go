package starter

import (
	"errors"
	"fmt"

	"medya/internal/service"
)

// withAdvice adds to one of the service's errors the command that helps.
func withAdvice(err error) string {
	if missing, found := errors.AsType[*service.NotFoundError](err); found && missing.Noun != service.AMention {
		return fmt.Sprintf("%s: `medya %s list` shows them", err, missing.Noun)
	}
	if existing, found := errors.AsType[*service.ExistsError](err); found {
		verb := "edit"
		if existing.Noun == service.ACustomer {
			verb = "set"
		}
		return fmt.Sprintf("%s: `medya %s %s` changes it", err, existing.Noun, verb)
	}
	if ambiguous, found := errors.AsType[*service.AmbiguousError](err); found && ambiguous.Noun == service.AWatch {
		return err.Error() + " with --customer"
	}
	return err.Error()
}
