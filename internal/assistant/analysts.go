package assistant

import (
	"context"

	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/service"
)

type analystTools struct{ service service.Analyst }

// triageRequest has nothing that takes a tag or a note away.
type triageRequest struct {
	IDs     []string `json:"ids" jsonschema:"The articles' IDs, as search_coverage gives them. At most 50."`
	Tone    *string  `json:"tone,omitempty" jsonschema:"positive, neutral or negative, for whom the article is about. Clients see it."`
	Starred *bool    `json:"starred,omitempty" jsonschema:"Whether it leads the digest and the report."`
	Hidden  *bool    `json:"hidden,omitempty" jsonschema:"True for an article that is not about the customer at all."`
	AddTags []string `json:"add_tags,omitempty"`
	AddNote string   `json:"add_note,omitempty" jsonschema:"A line for the staff. Clients never see it."`
}

type triageAnswer struct {
	Changed int `json:"changed"`
}

func (t analystTools) triage(ctx context.Context, asked triageRequest) (triageAnswer, error) {
	const most = 50
	if len(asked.IDs) > most {
		return triageAnswer{}, caller.Invalid("at most %d articles or events can be named at once", most)
	}
	result, err := t.service.Coverage.Triage(ctx, coverage.Filter{}, coverage.Selection{Articles: asked.IDs},
		coverage.TriageEdit{Tone: asked.Tone, Marked: asked.Starred, Hidden: asked.Hidden, AddTags: asked.AddTags, AddNote: asked.AddNote})
	return triageAnswer{result.Changed}, err
}

type summaryRequest struct {
	Customer string `json:"customer,omitempty"`
	From     string `json:"from" jsonschema:"The report's first day, like 2026-03-01."`
	To       string `json:"to" jsonschema:"Its last day."`
	Language string `json:"language,omitempty" jsonschema:"tr, unless it is en."`
	Text     string `json:"text" jsonschema:"Plain text, with an empty line between paragraphs."`
	Replaces bool   `json:"replace_draft,omitempty" jsonschema:"Put it in place of Medya's own draft. That is refused once anyone has edited the summary."`
}

func (t analystTools) draftSummary(ctx context.Context, asked summaryRequest) (figures, error) {
	choice, err := ReportQuestion{Period{Customer: asked.Customer, From: asked.From, To: asked.To}, asked.Language}.choice(ctx, t.service.Service)
	if err != nil {
		return figures{}, err
	}
	r, err := t.service.Reports.DraftSummary(ctx, choice, asked.Text, asked.Replaces)
	return figuresOf(r), err
}
