package web

import (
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
	SaveProblem                              string

	Tried bool
	service.Trial
}

func (s *site) try(v *visit) error {
	query := v.r.URL.Query()
	return s.showTry(v, &tryPage{Draft: model.Watch{Query: strings.TrimSpace(query.Get("q")), Customer: query.Get("customer")}})
}

func (s *site) showTry(v *visit, page *tryPage) (err error) {
	page.visit, page.Period = v, min(service.TryPeriod, s.Settings().Unmatched)
	page.Customers, err = v.service.CustomerChoices(v.r.Context(), mostChoices)
	if err == nil && page.Draft.Query != "" {
		page.Trial, err = v.analyst.TryQuery(v.r.Context(), page.Draft.Query, triedShown)
		page.Tried = err == nil
	}
	if mistake, found := errors.AsType[*watch.SyntaxError](err); found {
		page.QueryProblem, page.BeforeMistake, page.FromMistake = v.Language.mistake(mistake), mistake.Query[:mistake.Offset], mistake.Query[mistake.Offset:]
	} else if err != nil {
		return err
	}
	status := http.StatusOK
	if page.QueryProblem != "" || page.SaveProblem != "" {
		status = http.StatusUnprocessableEntity
	}
	return v.render(status, "try", v.Language.say("Try a query"), page)
}

// Instead is the address at which another query is tried for the same customer.
func (p *tryPage) Instead(query string) string {
	return link("/try", nil, "q", query, "customer", p.Draft.Customer)
}

func (s *site) saveWatch(v *visit) error {
	field := func(name string) string { return strings.TrimSpace(v.r.PostFormValue(name)) }
	draft := model.Watch{Customer: field("customer"), Name: field("name"), Query: field("q")}
	saved, err := v.analyst.AddWatch(v.r.Context(), draft)
	switch {
	case errors.As(err, new(*service.InvalidError)), errors.As(err, new(*watch.SyntaxError)):
		return s.showTry(v, &tryPage{Draft: draft, SaveProblem: v.Language.say("A watch needs a valid query, and names of one line and at most 200 characters.")})
	case errors.As(err, new(*service.ExistsError)):
		return s.showTry(v, &tryPage{Draft: draft, SaveProblem: v.Language.say("This customer already has a watch of that name.")})
	case errors.As(err, new(*service.NotFoundError)):
		return s.showTry(v, &tryPage{Draft: draft, SaveProblem: v.Language.say("Choose one of your customers.")})
	case err != nil:
		return err
	}
	waiting, stopWaiting := context.WithTimeout(v.r.Context(), lookBackWait)
	defer stopWaiting()
	_, _ = v.analyst.AwaitLookBack(waiting, saved.LookBack) // it goes on by itself, and the next page says so
	query := url.Values{"watch": {formatID(saved.ID)}, "saved": {"1"}}
	for _, c := range saved.NewCustomers {
		query.Set("resembles", c.Resembles)
	}
	return v.toMentions(query)
}
