package web

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/match/watch"
)

const (
	triedShown = 50
	// lookBackWait is how long saving waits for the look back, so that the next page is seldom empty.
	lookBackWait = 5 * time.Second
)

type tryPage struct {
	*visit
	Draft     customer.Watch
	Period    time.Duration
	Customers []string
	// QueryProblem comes with the query cut in two at the mistake.
	QueryProblem, BeforeMistake, FromMistake string

	Tried bool
	coverage.Trial
}

func draftOf(fields url.Values) customer.Watch {
	field := func(name string) string { return strings.TrimSpace(fields.Get(name)) }
	return customer.Watch{
		Customer: field("customer"), Name: field("name"), Query: field("q"), Role: cmp.Or(field("role"), customer.Topic), Internal: field("internal") == "true",
	}
}

func tryAddress(draft customer.Watch) string {
	return link("/try", nil, "q", draft.Query, "customer", draft.Customer, "name", draft.Name, "role",
		draft.Role, "internal", map[bool]string{true: "true"}[draft.Internal])
}

func tryQuery(v *visit) error { return showTry(v, draftOf(v.r.URL.Query())) }

// tryAgain shows a watch that could not be saved.
func tryAgain(v *visit) error {
	v.shown = tryAddress(draftOf(v.typed))
	return showTry(v, draftOf(v.typed))
}

func showTry(v *visit, draft customer.Watch) (err error) {
	page := &tryPage{visit: v, Draft: draft, Period: min(coverage.TryPeriod, v.site.Settings().Unmatched)}
	page.Customers, err = v.service.Customers.Choices(v.ctx(), mostChoices)
	if err == nil && page.Draft.Query != "" {
		page.Trial, err = v.analyst.Coverage.TryQuery(v.ctx(), page.Draft.Query, triedShown)
		page.Tried = err == nil
	}
	if mistake, found := errors.AsType[*watch.SyntaxError](err); found {
		page.QueryProblem, page.BeforeMistake, page.FromMistake = v.word(mistake.Problem), mistake.Query[:mistake.Offset], mistake.Query[mistake.Offset:]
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

func saveWatch(v *visit) error {
	saved, err := v.analyst.Customers.AddWatch(v.ctx(), draftOf(v.r.PostForm))
	if errors.As(err, new(*caller.NotFoundError)) {
		return v.refuse("Choose one of your customers.")
	} else if err != nil {
		return err
	}
	awaitLookBack(v, saved)
	resembles := ""
	for _, c := range saved.NewCustomers {
		resembles = c.Resembles
	}
	return v.done(nil, mentionsOf(saved.Watch), "watching", "resembles", resembles)
}

func awaitLookBack(v *visit, saved customer.SavedWatch) {
	waiting, stopWaiting := context.WithTimeout(v.ctx(), lookBackWait)
	defer stopWaiting()
	_, _ = v.analyst.Customers.AwaitLookBack(waiting, saved.LookBack) // it goes on by itself, and the next page says so
}
