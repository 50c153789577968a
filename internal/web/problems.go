package web

import (
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"medya/internal/match/watch"
	"medya/internal/service"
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
		return v.say("The query has a mistake:") + " " + v.Language.mistake(mistake), true
	} else if invalid, found := errors.AsType[*service.InvalidError](err); found {
		return v.Language.sentence(v.say(invalid.Format, v.withCausesTranslated(invalid.Args)...)), true
	} else if exists, found := errors.AsType[*service.ExistsError](err); found && exists.Noun == service.AWatch {
		return v.say("This customer already has a watch of that name."), true
	} else if found {
		return v.say("“%s” exists already.", exists.Name), true
	} else if missing, found := errors.AsType[*service.NotFoundError](err); found {
		return v.say("“%s” was not found.", missing.Name), true
	} else if ambiguous, found := errors.AsType[*service.AmbiguousError](err); found {
		return v.say("Several have that name. Give one of these: %s", strings.Join(ambiguous.Among, ", ")), true
	}
	return v.explainWork(err)
}

// explainWork does that for what a worker was asked to do.
func (v *visit) explainWork(err error) (message string, isRefused bool) {
	if noFeed, found := errors.AsType[*service.NoFeedError](err); found {
		return v.say("%s gave no feed to add: %s", noFeed.Address, v.Stored(noFeed.Cause)), true
	} else if notPolled, found := errors.AsType[*service.NotPolledError](err); found {
		return v.say("It was not polled: %s", v.Stored(notPolled.Cause)), true
	} else if notSent, found := errors.AsType[*service.NotSentError](err); found {
		return v.say("It was not delivered: %s", v.Stored(notSent.Error())), true
	} else if errors.Is(err, service.ErrNoWorker) {
		return v.say("No worker is running."), true
	} else if errors.Is(err, service.ErrTurnLost) {
		return v.say("The connection to the database dropped during the edit. Look at how things stand, and try again."), true
	}
	return "", false
}

func (v *visit) withCausesTranslated(args []any) []any {
	args = slices.Clone(args)
	for i, arg := range args {
		if cause, isError := arg.(error); isError {
			args[i] = v.Stored(cause.Error())
		}
	}
	return args
}

// sentence makes one of an error's text. A first word that is an address or a name keeps its case.
func (l language) sentence(text string) string {
	firstWord, _, _ := strings.Cut(text, " ")
	first, size := utf8.DecodeRuneInString(text)
	if !strings.ContainsAny(firstWord, "./@") && l == turkish {
		text = string(unicode.TurkishCase.ToUpper(first)) + text[size:]
	} else if !strings.ContainsAny(firstWord, "./@") {
		text = string(unicode.ToUpper(first)) + text[size:]
	}
	return strings.TrimSuffix(text, ".") + "."
}
