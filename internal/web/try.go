package web

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"medya/internal/match/watch"
	"medya/internal/model"
	"medya/internal/service"
)

const (
	triedShown = 50
	// lookBackWait is how long saving waits for the look back, so that the next page is seldom empty.
	lookBackWait = 5 * time.Second
)

type tryPage struct {
	*visit
	Draft     model.Watch
	Period    time.Duration
	Customers []string
	// QueryProblem comes with the query cut in two at the mistake.
	QueryProblem, BeforeMistake, FromMistake string

	Tried bool
	service.Trial
}

func draftOf(fields url.Values) model.Watch {
	field := func(name string) string { return strings.TrimSpace(fields.Get(name)) }
	return model.Watch{Customer: field("customer"), Name: field("name"), Query: field("q"), Role: cmp.Or(field("role"), model.Topic)}
}

func tryAddress(draft model.Watch) string {
	return link("/try", nil, "q", draft.Query, "customer", draft.Customer, "name", draft.Name, "role", draft.Role)
}

func (s *site) try(v *visit) error { return s.showTry(v, draftOf(v.r.URL.Query())) }

// tryAgain shows a watch that could not be saved.
func (s *site) tryAgain(v *visit) error {
	v.shown = tryAddress(draftOf(v.typed))
	return s.showTry(v, draftOf(v.typed))
}

func (s *site) showTry(v *visit, draft model.Watch) (err error) {
	page := &tryPage{visit: v, Draft: draft, Period: min(service.TryPeriod, s.Settings().Unmatched)}
	page.Customers, err = v.service.CustomerChoices(v.ctx(), mostChoices)
	if err == nil && page.Draft.Query != "" {
		page.Trial, err = v.analyst.TryQuery(v.ctx(), page.Draft.Query, triedShown)
		page.Tried = err == nil
	}
	if mistake, found := errors.AsType[*watch.SyntaxError](err); found {
		page.QueryProblem, page.BeforeMistake, page.FromMistake = v.Language.mistake(mistake), mistake.Query[:mistake.Offset], mistake.Query[mistake.Offset:]
	} else if err != nil {
		return err
	}
	status := http.StatusOK
	if page.QueryProblem != "" || v.Problem != "" {
		status = http.StatusUnprocessableEntity
	}
	return v.render(status, "try", v.say("Try a query"), page)
}

// Instead is the address at which another query is tried for the same customer.
func (p *tryPage) Instead(query string) string {
	draft := p.Draft
	draft.Query = query
	return tryAddress(draft)
}

func (s *site) saveWatch(v *visit) error {
	saved, err := v.analyst.AddWatch(v.ctx(), draftOf(v.r.PostForm))
	if errors.As(err, new(*service.NotFoundError)) {
		return v.refuse("Choose one of your customers.")
	} else if err != nil {
		return err
	}
	v.awaitLookBack(saved)
	resembles := ""
	for _, c := range saved.NewCustomers {
		resembles = c.Resembles
	}
	return v.done(nil, mentionsOf(saved.Watch), "watching", "resembles", resembles)
}

func (v *visit) awaitLookBack(saved service.SavedWatch) {
	waiting, stopWaiting := context.WithTimeout(v.ctx(), lookBackWait)
	defer stopWaiting()
	_, _ = v.analyst.AwaitLookBack(waiting, saved.LookBack) // it goes on by itself, and the next page says so
}
