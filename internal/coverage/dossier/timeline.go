package dossier

import (
	"slices"
	"time"

	"medya/internal/coverage"
	"medya/internal/match/affair"
	"medya/internal/model"
)

// Step is one of a crisis's events, or else a note.
type Step struct {
	At       time.Time
	Note     *Note
	Articles []Member
	Outlets  int
	IsTurn   bool
}

// Timeline has the oldest first.
func (v View) Timeline() (steps []Step) {
	turns := v.Turns()
	for _, event := range coverage.Fold(v.Articles, func(e Member) string { return e.Event }) {
		steps = append(steps, Step{At: event[0].At, Articles: event, Outlets: partOf("", event).Outlets, IsTurn: turns[event[0].text.Event]})
	}
	for _, note := range v.Notes {
		steps = append(steps, Step{At: note.At, Note: &note})
	}
	slices.SortStableFunc(steps, func(a, b Step) int { return a.At.Compare(b.At) })
	return steps
}

// Span has the whole hours from the first article to the last.
func (v View) Span() model.Span {
	first, last := v.Began, v.Began
	if len(v.Articles) > 0 {
		first, last = v.Articles[0].At, v.Articles[len(v.Articles)-1].At
	}
	return model.Span{Since: first.Truncate(time.Hour), Until: last.Truncate(time.Hour).Add(time.Hour)}.In(v.Now.Location())
}

// Turns picks the events that say something new, by their keys.
func (v View) Turns() map[uint64]bool {
	texts := make([]affair.Article, len(v.Articles))
	for i, e := range v.Articles {
		texts[i] = e.text
	}
	return affair.Turns(texts)
}
