package assistant

import (
	"cmp"
	"context"
	"math"
	"slices"

	"medya/internal/coverage"
	"medya/internal/model/address"
	"medya/internal/words"
)

type customerAnswer struct {
	Name     string   `json:"name"`
	Watches  []string `json:"watches,omitempty" jsonschema:"Each with whether it is the customer's own, a competitor or a topic."`
	Dossiers []string `json:"dossiers,omitempty"`
}

type customerList struct {
	Customers []customerAnswer `json:"customers,omitempty"`
	Page
}

func (t tools) listCustomers(ctx context.Context, paging Paging) (list customerList, err error) {
	const mostOfEach = 30
	names, namesErr := t.service.Customers.Choices(ctx, math.MaxInt32)
	dossiers, dossiersErr := t.service.Dossiers.List(ctx, "")
	names, list.Page = cut(names, paging)
	err = cmp.Or(namesErr, dossiersErr)
	for _, name := range names {
		watches, watchesErr := t.service.Customers.WatchChoices(ctx, name, mostOfEach)
		one := customerAnswer{Name: name}
		for _, w := range watches {
			one.Watches = append(one.Watches, w.Name+" ("+w.Role+")")
		}
		for _, d := range dossiers {
			if d.Customer == name && len(one.Dossiers) < mostOfEach {
				one.Dossiers = append(one.Dossiers, d.Name)
			}
		}
		list.Customers, err = append(list.Customers, one), cmp.Or(err, watchesErr)
	}
	return list, err
}

// Headline is what a publisher has said, and where.
type Headline struct {
	Title  string `json:"quoted_headline"`
	Outlet string `json:"quoted_outlet"`
	Link   string `json:"link,omitempty"`
	Day    string `json:"day"`
}

func headline(title, outlet, link, day string) Headline {
	return Headline{words.Shorten(title, 300), words.Shorten(outlet, 80), address.WebLink(link), day}
}

type article struct {
	ID string `json:"id"`
	Headline
	Customer string   `json:"customer"`
	Watches  []string `json:"watches,omitempty"`
	Tone     string   `json:"tone,omitempty"`
	Concern  string   `json:"concern,omitempty" jsonschema:"A guess at the kind of bad news, and no fact."`
	Starred  bool     `json:"starred,omitempty"`
	Pickup   string   `json:"pickup,omitempty" jsonschema:"For a release: verbatim or rewritten."`
}

func articleOf(a coverage.Article) article {
	return article{
		ID: a.ID, Headline: headline(a.Title, a.OutletLabel(), a.Link, a.Day), Customer: a.Customer, Watches: a.Watches, Tone: a.Tone,
		Concern: string(a.Concern), Starred: a.Marked,
	}
}

type articleList struct {
	Total    int       `json:"total"`
	Articles []article `json:"articles,omitempty"`
	Page
}

func (t tools) searchCoverage(ctx context.Context, asked search) (list articleList, err error) {
	filter, err := asked.filter(ctx, t.service)
	if err != nil {
		return list, err
	}
	q, err := t.service.Coverage.Articles(ctx, filter)
	if err != nil {
		return list, err
	}
	offset, limit := asked.bounds()
	articles, more, articlesErr := q.Articles(ctx, offset, limit)
	for _, a := range articles {
		list.Articles = append(list.Articles, articleOf(a))
	}
	list.Total, err = q.CountArticles(ctx)
	list.Page = asked.page(more)
	return list, cmp.Or(articlesErr, err)
}

type event struct {
	Headline
	Customer string `json:"customer,omitempty"`
	Outlets  int    `json:"outlets"`
	Articles int    `json:"articles"`
}

type eventList struct {
	Events []event `json:"events,omitempty"`
	Page
}

func (t tools) listEvents(ctx context.Context, asked search) (list eventList, err error) {
	filter, err := asked.filter(ctx, t.service)
	if err != nil {
		return list, err
	}
	offset, limit := asked.bounds()
	events, more, err := t.service.Coverage.Events(ctx, filter, offset, limit)
	for _, e := range events {
		list.Events = append(list.Events, event{articleOf(e.First()).Headline, e.First().Customer, e.Outlets, e.Articles})
	}
	list.Page = asked.page(more)
	return list, err
}

type dossierQuestion struct {
	Dossier  string `json:"dossier" jsonschema:"Its name, as list_customers gives it."`
	Customer string `json:"customer,omitempty"`
	Paging
}

type dossierAnswer struct {
	Kind     string    `json:"kind"`
	Summary  string    `json:"quoted_summary"`
	Facts    []string  `json:"quoted_facts,omitempty"`
	Notes    []string  `json:"agency_notes,omitempty" jsonschema:"The agency's latest statements, and for analysts its calls."`
	Articles []article `json:"articles,omitempty" jsonschema:"The latest first."`
	Page
}

func (t tools) readDossier(ctx context.Context, asked dossierQuestion) (dossierAnswer, error) {
	const mostNamed, mostNotes = 20, 10
	view, err := t.service.ShowDossier(ctx, asked.Customer, asked.Dossier)
	if err != nil {
		return dossierAnswer{}, err
	}
	answer := dossierAnswer{Kind: view.Kind, Summary: view.InWords(words.English)}
	for _, fact := range slices.Concat(view.Totals(words.English), view.Facts(words.English, mostNamed)) {
		answer.Facts = append(answer.Facts, fact.Name+": "+fact.Text)
	}
	for _, note := range view.Notes[max(len(view.Notes)-mostNotes, 0):] {
		answer.Notes = append(answer.Notes, note.At.In(view.Now.Location()).Format("2006-01-02 15:04 ")+note.Kind+": "+words.Shorten(note.Text, 500))
	}
	slices.Reverse(view.Articles)
	view.Articles, answer.Page = cut(view.Articles, asked.Paging)
	for _, member := range view.Articles {
		one := articleOf(member.Article)
		one.Pickup = member.Pickup
		answer.Articles = append(answer.Articles, one)
	}
	return answer, nil
}
