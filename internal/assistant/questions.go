package assistant

import (
	"cmp"
	"context"
	"time"

	"medya/internal/coverage"
	"medya/internal/model"
	"medya/internal/service"
)

// Period is part of most questions.
type Period struct {
	Customer string `json:"customer,omitempty" jsonschema:"The customer's name. Leave it out if there is only one."`
	Last     string `json:"period,omitempty" jsonschema:"24h, 7d, 30d, 90d or 1y. It is 7d unless this or from is given."`
	From     string `json:"from,omitempty" jsonschema:"The first day, like 2026-03-01."`
	To       string `json:"to,omitempty" jsonschema:"The last day."`
}

func (p Period) span(ctx context.Context, s *service.Service) (span model.Span, err error) {
	stored, err := s.Settings.Read(ctx)
	if p.Last == "" && p.From == "" {
		p.Last = "7d"
	}
	if err == nil {
		span.Since, span.Until, err = coverage.Dates(p.Last, p.From, p.To, time.Now().In(stored.Zone))
	}
	return span, err
}

// Paging keeps answers small.
type Paging struct {
	Offset int `json:"offset,omitempty" jsonschema:"The next_offset of the answer before."`
	Limit  int `json:"limit,omitempty" jsonschema:"20 unless given, and at most 50."`
}

func (p Paging) bounds() (offset, limit int) {
	const usual, most, deepest = 20, 50, 100_000
	return min(max(p.Offset, 0), deepest), min(max(cmp.Or(p.Limit, usual), 1), most)
}

// Page is part of every answer that has a list.
type Page struct {
	Notice     string `json:"notice"`
	NextOffset int    `json:"next_offset,omitempty" jsonschema:"Missing on the last page."`
}

func (p Paging) page(hasMore bool) Page {
	if offset, limit := p.bounds(); hasMore {
		return Page{quoteNotice, offset + limit}
	}
	return Page{Notice: quoteNotice}
}

func cut[T any](all []T, p Paging) ([]T, Page) {
	offset, limit := p.bounds()
	return all[min(offset, len(all)):min(offset+limit, len(all))], p.page(offset+limit < len(all))
}

type search struct {
	Period
	Paging
	Query    string `json:"query,omitempty" jsonschema:"Turkish words, in small letters unless they are names. Endings are understood. OR, NOT and quotes work."`
	About    string `json:"about,omitempty" jsonschema:"own for the customer's own news, competitor or topic. All unless given."`
	Outlet   string `json:"outlet,omitempty" jsonschema:"An outlet's name or domain."`
	Province string `json:"province,omitempty" jsonschema:"The outlet's province."`
	Tone     string `json:"tone,omitempty" jsonschema:"positive, neutral, negative or none, as analysts have set it."`
	Dossier  string `json:"dossier,omitempty" jsonschema:"A dossier's name."`
	Unread   bool   `json:"unread,omitempty" jsonschema:"Only what no analyst has looked at. For analysts."`
	Concerns bool   `json:"concerns,omitempty" jsonschema:"Only what is guessed to be bad news. For analysts."`
}

func (q search) filter(ctx context.Context, s *service.Service) (coverage.Filter, error) {
	span, err := q.span(ctx, s)
	if err != nil {
		return coverage.Filter{}, err
	}
	choice := coverage.Choice{
		Customer: q.Customer, Search: q.Query, Role: q.About, Outlet: q.Outlet, Province: q.Province, Tone: q.Tone, Dossier: q.Dossier,
		Unread: q.Unread, Concerns: q.Concerns,
	}
	choice.Since, choice.Until = span.Since, span.Until
	filter, err := s.Coverage.Filter(ctx, choice)
	filter.OnDay = true
	return filter, err
}
