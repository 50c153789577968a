package web

import (
	"errors"
	"strings"

	"medya/internal/caller"
	"medya/internal/match/watch"
	"medya/internal/source"
)

// refusal is an error that is the visitor's to mend. Its message is in their language.
type refusal struct {
	status  int
	message string
}

func (r refusal) Error() string { return r.message }

// explain words an error that the visitor can do something about.
func (v *visit) explain(err error) (message string, isRefused bool) {
	if own, found := errors.AsType[refusal](err); found {
		return own.message, true
	} else if mistake, found := errors.AsType[*watch.SyntaxError](err); found {
		return v.say("The query has a mistake: %s", mistake.Problem), true
	} else if invalid, found := errors.AsType[*caller.InvalidError](err); found {
		return v.Language.Sentence(v.word(invalid.Message())), true
	} else if message := explainName(v, err); message != "" {
		return message, true
	}
	message = explainWork(v, err)
	return message, message != ""
}

func explainName(v *visit, err error) string {
	exists, isTaken := errors.AsType[*caller.ExistsError](err)
	missing, isMissing := errors.AsType[*caller.NotFoundError](err)
	ambiguous, isAmbiguous := errors.AsType[*caller.AmbiguousError](err)
	switch {
	case isTaken && exists.Noun == caller.AWatch:
		return v.say("This customer already has a watch of that name.")
	case isTaken && exists.Noun == caller.AnAlert:
		return v.say("An alert that sends the same to that address exists already.")
	case isTaken:
		return v.say("“%s” exists already.", exists.Name)
	case isMissing && missing.IsID():
		return v.say("It was not found. Someone may have removed it meanwhile.")
	case isMissing:
		return v.say("“%s” was not found.", missing.Name)
	case isAmbiguous:
		return v.say("Several have that name. Give one of these: %s", strings.Join(ambiguous.Among, ", "))
	}
	return ""
}

// explainWork is for what a worker was asked to do.
func explainWork(v *visit, err error) string {
	if noFeed, found := errors.AsType[*source.NoFeedError](err); found {
		return v.say("%s gave no feed to add: %s", noFeed.Address, noFeed.Cause)
	} else if notPolled, found := errors.AsType[*source.NotPolledError](err); found {
		return v.say("It was not polled: %s", notPolled.Cause)
	} else if notSent, found := errors.AsType[*caller.NotSentError](err); found {
		return v.say("It was not delivered: %s", notSent)
	} else if errors.Is(err, caller.ErrNoWorker) {
		return v.say("No worker is running.")
	} else if errors.Is(err, caller.ErrLockLost) {
		return v.say("The connection to the database dropped during the edit. Look at how things stand, and try again.")
	}
	return ""
}
