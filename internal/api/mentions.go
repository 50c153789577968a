package api

import (
	"cmp"
	"context"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"medya/internal/coverage"
	"medya/internal/deliver/export"
	"medya/internal/model"
	"medya/internal/service"
	"medya/internal/settings"
	"medya/internal/words"
)

// Dates picks a period as the pages do.
type Dates struct {
	Period string    `query:"period" doc:"15m, 1h, 24h, 7d, 30d, 90d or 1y. Coverage and reports go by an article's day, and all else by when it was first seen."`
	From   string    `query:"from" doc:"The first day, such as 2026-03-01, in the stored time zone."`
	To     string    `query:"to" doc:"The last day."`
	Since  time.Time `query:"since" doc:"A moment that overrides from."`
	Until  time.Time `query:"until" doc:"A moment that overrides to, and is not included."`
}

func (d Dates) span(ctx context.Context, s *service.Service) (span model.Span, err error) {
	if cmp.Or(d.Period, d.From, d.To) != "" {
		var settings settings.Settings
		settings, err = s.Settings.Read(ctx)
		if err == nil {
			span.Since, span.Until, err = coverage.Dates(d.Period, d.From, d.To, time.Now().In(settings.Zone))
		}
	}
	return model.Span{Since: cmp.Or(d.Since, span.Since), Until: cmp.Or(d.Until, span.Until)}, err
}

// Filters picks mentions as the pages do.
type Filters struct {
	Customer   string `query:"customer" doc:"A customer's name."`
	Watch      string `query:"watch" doc:"A watch's name or ID."`
	Role       string `query:"role" doc:"The watch's: own, competitor or topic."`
	Voice      string `query:"voice" doc:"A competitor's name, or the customer's for its own watches."`
	Outlet     string `query:"outlet" doc:"An outlet's domain or name."`
	Source     string `query:"source" doc:"A site's host name."`
	Kind       string `query:"kind" doc:"The outlet's kind: national, local, trade or agency."`
	Province   string `query:"province" doc:"The outlet's province."`
	Medium     string `query:"medium" enum:"online,print,tv,radio"`
	Tag        string `query:"tag" doc:"The article's tag, or for staff also the feed's."`
	Dossier    string `query:"dossier" doc:"A dossier's name or ID."`
	Tone       string `query:"tone" doc:"positive, neutral, negative or none."`
	Search     string `query:"search" doc:"A query in the watches' language, over titles and matched names. Staff search articles' summaries too."`
	Marked     bool   `query:"marked" doc:"Only those that are marked for the report."`
	Unread     bool   `query:"unread" doc:"Only those that nobody has looked at. Not for clients."`
	Concerns   bool   `query:"concerns" doc:"Only what may be bad news for the customer, or for the competitors that are asked for. Not for clients."`
	InHeadline string `query:"in_headline" doc:"true or false: whether the name is in the headline."`
	Dates
}

func (f Filters) find(ctx context.Context, s *service.Service) (coverage.Filter, error) {
	choice := coverage.Choice{
		Customer: f.Customer, Watch: f.Watch, Role: f.Role, Voice: f.Voice, Outlet: f.Outlet, Source: f.Source, Kind: f.Kind, Province: f.Province,
		Medium: f.Medium, Tag: f.Tag, Tone: f.Tone, Search: f.Search, Marked: f.Marked, Unread: f.Unread, Concerns: f.Concerns, InHeadline: f.InHeadline,
		Dossier: f.Dossier,
	}
	span, err := f.span(ctx, s)
	if err != nil {
		return coverage.Filter{}, err
	}
	choice.Since, choice.Until = span.Since, span.Until
	return s.Coverage.Filter(ctx, choice)
}

type mentionsInput struct {
	Filters
	After string `query:"after" doc:"The next of an earlier page. Keep the filters the same."`
	Limit int    `query:"limit" minimum:"1" maximum:"1000" default:"100"`
}

type exportInput struct {
	Filters
	Format   string `query:"format" enum:"csv,xlsx" default:"csv"`
	Language string `query:"language" enum:"en,tr" default:"en" doc:"That of the headings. The English ones are the names of the JSON's fields."`
}

type mentionCount struct {
	Count int `json:"count"`
}

type byID struct {
	ID string `path:"id"`
}

func (a *server) mentions() {
	a.section = "mentions"
	route(a, reader, op("GET /mentions", "list-mentions", "List mentions as they were found, and those that have gone since"),
		func(ctx context.Context, s *service.Service, in *mentionsInput) (coverage.MentionPage, error) {
			filter, err := in.find(ctx, s)
			if err != nil {
				return coverage.MentionPage{}, err
			}
			return s.Coverage.MentionsAfter(ctx, filter, in.After, in.Limit)
		})
	route(a, reader, op("GET /mentions/count", "count-mentions", "Count mentions"),
		func(ctx context.Context, s *service.Service, in *Filters) (counted mentionCount, err error) {
			filter, err := in.find(ctx, s)
			if err == nil {
				counted.Count, err = s.Coverage.CountMentions(ctx, filter)
			}
			return counted, err
		})
	register(a, reader, ofFiles(op("GET /mentions/export", "export-mentions", "Download mentions as CSV or as a workbook"), export.MediaTypes), exportMentions)
}

func exportMentions(ctx context.Context, s *service.Service, in *exportInput) (*huma.StreamResponse, error) {
	filter, err := in.find(ctx, s)
	if err != nil {
		return nil, err
	}
	return send(s.Exports.Download(ctx, filter, export.Layout{Format: in.Format, Language: words.Language(in.Language), Separator: ','}))
}
