package web

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"medya/internal/match"
	"medya/internal/match/watch"
	"medya/internal/model"
	"medya/internal/watchbook"
)

const (
	tryPeriod  = 3 * day
	tryTimeout = 20 * time.Second
	triedShown = 50
	// A query with plenty of articles in the first look is plainly broad, and counting the rest would only make its author wait.
	firstLook = 6 * time.Hour
	plenty    = 2000
	// lookBackWait is how long saving waits for the look back, so that the next page is seldom empty.
	lookBackWait = 5 * time.Second
)

type tryPage struct {
	*visit
	Draft     model.Watch
	Period    time.Duration
	Customers []string
	// QueryProblem comes with the query cut in two at the mistake, if it has a place.
	QueryProblem, BeforeMistake, FromMistake string
	SaveProblem                              string
	Doubt                                    watch.Doubt

	Tried, CutShort   bool
	Articles, Outlets int
	// CountedFor is set when the counts are for less than the Period.
	CountedFor time.Duration
	Latest     []model.Mention
}

func (s *site) try(v *visit) error {
	query := v.r.URL.Query()
	return s.showTry(v, &tryPage{Draft: model.Watch{Query: strings.TrimSpace(query.Get("q")), Customer: query.Get("customer")}})
}

func (s *site) showTry(v *visit, page *tryPage) (err error) {
	page.visit, page.Period = v, min(tryPeriod, s.Settings().Unmatched)
	page.Customers, err = s.Store.CustomerChoices(v.r.Context(), mostChoices)
	if err != nil {
		return err
	}
	if page.Draft.Query != "" && page.checkQuery() {
		if err := s.search(v.r.Context(), page); err != nil {
			return err
		}
	}
	status := http.StatusOK
	if page.QueryProblem != "" || page.SaveProblem != "" {
		status = http.StatusUnprocessableEntity
	}
	return v.render(status, "try", v.Language.say("Try a query"), page)
}

func (p *tryPage) checkQuery() bool {
	parsed, err := watch.Parse(p.Draft.Query)
	if mistake := new(watch.SyntaxError); errors.As(err, &mistake) {
		p.QueryProblem, p.BeforeMistake, p.FromMistake = mistake.Problem, mistake.Query[:mistake.Offset], mistake.Query[mistake.Offset:]
	} else if err != nil {
		p.QueryProblem = err.Error()
	} else {
		p.Doubt = parsed.Doubt
	}
	return err == nil
}

// search counts each article once, and keeps only the latest few however many match.
func (s *site) search(ctx context.Context, page *tryPage) error {
	select {
	case s.trying <- struct{}{}:
		defer func() { <-s.trying }()
	case <-ctx.Done():
		return ctx.Err()
	}
	// A deadline would reach ClickHouse as a time limit, whose error could not be told from others.
	limited, stop := context.WithCancel(ctx)
	defer stop()
	defer time.AfterFunc(tryTimeout, stop).Stop()
	articles, outlets := map[uint64]bool{}, map[string]bool{}
	keepLatest := func() {
		slices.SortFunc(page.Latest, func(a, b model.Mention) int {
			return cmp.Or(b.FirstSeen.Compare(a.FirstSeen), cmp.Compare(a.Link, b.Link))
		})
		page.Latest = page.Latest[:min(len(page.Latest), triedShown)]
	}
	count := func(text model.Text, hit watch.Hit) {
		if articles[text.Article] {
			return
		}
		articles[text.Article], outlets[text.Source] = true, true
		page.Latest = append(page.Latest, model.Mention{Source: text.Source, Title: text.Title, Link: text.Link, FirstSeen: text.FirstSeen, Words: hit.Words})
		if len(page.Latest) > 10*triedShown {
			keepLatest()
		}
	}
	now := time.Now()
	border := now.Add(-min(firstLook, page.Period))
	err := match.Search(limited, s.Store, page.Draft.Query, model.TextFilter{Since: border, RecentOnly: true}, count)
	if err == nil && page.Period > firstLook {
		if len(articles) >= plenty {
			page.CountedFor = firstLook
		} else {
			err = match.Search(limited, s.Store, page.Draft.Query, model.TextFilter{Since: now.Add(-page.Period), Before: border, RecentOnly: true}, count)
		}
	}
	keepLatest()
	page.Tried, page.Articles, page.Outlets = true, len(articles), len(outlets)
	page.CutShort = limited.Err() != nil
	if page.CutShort {
		return ctx.Err()
	}
	return err
}

func (s *site) saveWatch(v *visit) error {
	field := func(name string) string { return strings.TrimSpace(v.r.PostFormValue(name)) }
	draft := model.Watch{Customer: cmp.Or(field("customer"), model.DefaultCustomer), Name: field("name"), Query: field("q")}
	if watchbook.Check(draft) != nil {
		return s.showTry(v, &tryPage{Draft: draft, SaveProblem: v.Language.say("A watch needs a valid query, and names of one line and at most 200 characters.")})
	}
	// A visitor who leaves must not part a saved watch from its look back.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(v.r.Context()), time.Minute)
	defer cancel()
	saved, err := watchbook.Book{Store: s.Store, Temporal: s.Temporal}.Add(ctx, &draft)
	if errors.Is(err, watchbook.ErrExists) {
		return s.showTry(v, &tryPage{Draft: draft, SaveProblem: v.Language.say("This customer already has a watch of that name.")})
	} else if err != nil {
		return err
	}
	waiting, stopWaiting := context.WithTimeout(v.r.Context(), lookBackWait)
	defer stopWaiting()
	_, _ = saved.LookBack(waiting) // it goes on by itself, and the next page says so
	watches, err := s.Store.Watches(ctx, draft.Customer, draft.Name)
	if err != nil || len(watches) == 0 {
		return cmp.Or(err, model.ErrNotFound)
	}
	return v.toMentions(url.Values{"watch": {formatID(watches[0].ID)}, "saved": {"1"}})
}
