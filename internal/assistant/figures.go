package assistant

import (
	"context"
	"time"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/deliver/report"
	"medya/internal/service"
)

// ReportQuestion names a report.
type ReportQuestion struct {
	Period
	Language string `json:"language,omitempty" jsonschema:"That of the summary: tr, unless it is en."`
}

func (q ReportQuestion) choice(ctx context.Context, s *service.Service) (report.Choice, error) {
	span, err := q.span(ctx, s)
	return report.Choice{Customer: q.Customer, Span: span, Language: q.Language}, err
}

func (t tools) report(ctx context.Context, asked ReportQuestion) (report.Report, error) {
	choice, err := asked.choice(ctx, t.service)
	if err != nil {
		return report.Report{}, err
	}
	return t.service.Reports.Read(ctx, choice)
}

type figures struct {
	Customer  string              `json:"customer"`
	From      string              `json:"from"`
	To        string              `json:"to"`
	Summary   string              `json:"quoted_summary" jsonschema:"The report's, which may quote headlines."`
	All       report.Coverage     `json:"all" jsonschema:"With competitors and topics. Reach is the sum of the outlets' audiences."`
	Own       report.Coverage     `json:"own"`
	OwnBefore *report.Coverage    `json:"own_before,omitempty" jsonschema:"The period before. It is missing if that was not watched alike."`
	Tone      coverage.ToneCounts `json:"tone_of_own"`
	Largest   []event             `json:"largest_events,omitempty"`
	Notice    string              `json:"notice"`
}

func figuresOf(r report.Report) figures {
	const mostEvents = 5
	answer := figures{
		Customer: r.Customer, From: r.Since.Format(time.DateOnly), To: r.Last().Format(time.DateOnly), Summary: r.Summary,
		All: r.Coverage, Own: r.Own, Tone: r.OwnNews.ToneCounts, Notice: quoteNotice,
	}
	if r.Previous.Complete {
		answer.OwnBefore = &r.Previous.Own
	}
	for _, e := range r.LargestEvents {
		if first := e.First; len(answer.Largest) < mostEvents && (e.Role == customer.Own || !r.HasOwn()) {
			answer.Largest = append(answer.Largest,
				event{Headline: headline(first.Title, first.OutletName, first.Link, first.Day), Outlets: int(e.Outlets), Articles: int(e.Articles)})
		}
	}
	return answer
}

func (t tools) getFigures(ctx context.Context, asked ReportQuestion) (figures, error) {
	r, err := t.report(ctx, asked)
	return figuresOf(r), err
}

type voice struct {
	Name        string              `json:"name"`
	Role        string              `json:"role"`
	Articles    uint64              `json:"articles"`
	Share       *float64            `json:"share,omitempty" jsonschema:"From 0 to 1."`
	ShareBefore *float64            `json:"share_before,omitempty"`
	Tone        coverage.ToneCounts `json:"tone"`
}

type voiceList struct {
	Since  string  `json:"compared_since" jsonschema:"From when in the period all were watched, and are counted."`
	Voices []voice `json:"voices,omitempty"`
	Page
}

type voicesQuestion struct {
	Period
	Paging
}

func (t tools) compareVoices(ctx context.Context, asked voicesQuestion) (list voiceList, err error) {
	r, err := t.report(ctx, ReportQuestion{Period: asked.Period})
	list.Since = r.ComparedSince.Format(time.RFC3339)
	r.ShareOfVoice, list.Page = cut(r.ShareOfVoice, asked.Paging)
	for _, v := range r.ShareOfVoice {
		list.Voices = append(list.Voices, voice{v.Voice, v.Role, v.Articles, v.Share, v.PreviousShare, v.ToneCounts})
	}
	return list, err
}
