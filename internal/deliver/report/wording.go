package report

import (
	"strings"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/model"
	"medya/internal/words"
)

// wording adds to a language what only reports say.
type wording struct{ words.Language }

func newWording(language string) wording { return wording{words.Language(language)} }

// The names of stored words.
var (
	roleNames = map[string]words.Text{customer.Own: "Own news", customer.Competitor: "Competitors", customer.Topic: "Topics"}
	toneNames = map[string]words.Text{coverage.Positive: "Positive", coverage.Neutral: "Neutral", coverage.Negative: "Negative"}
	stepNames = map[string]words.Text{hourly: "by hour", daily: "by day", weekly: "by week", monthly: "by month", yearly: "by year"}
)

// span names whole days by the first and the last of them.
func (w wording) span(s model.Span) string {
	const day, moment = "2 January 2006", "2 January 2006 15:04"
	first, last := s.Since, s.Last()
	switch {
	case !s.IsWholeDays():
		return w.Date(first, moment) + " – " + w.Date(s.Until, moment)
	case first.Year() != last.Year():
		return w.Date(first, day) + " – " + w.Date(last, day)
	case first.Month() != last.Month():
		return w.Date(first, "2 January") + " – " + w.Date(last, day)
	case first.Day() != last.Day():
		return first.Format("2") + "–" + w.Date(last, day)
	}
	return w.Date(first, day)
}

// step names a step of the timeline by its start.
func (w wording) step(t Timeline, i int) string {
	layouts := map[string]string{hourly: "2 Jan 15:04", daily: "2 Jan", weekly: "2 Jan", monthly: "Jan 2006", yearly: "2006"}
	if t.Starts[0].Day() == t.Starts[len(t.Starts)-1].Day() {
		layouts[hourly] = "15:04"
	}
	return w.Date(t.Starts[i], layouts[t.Step])
}

type definition struct{ Term, Meaning string }

// definitions end every report, so that a reader need not ask what a figure means.
func (l layout) definitions() []definition {
	all := []definition{
		{
			l.Say("Articles"), l.Say("An article is counted once, however many watches found it, " +
				"on the day of its publication, or else on the day when it was first seen."),
		},
		{l.Say("Events"), l.Say("The articles about one occurrence are one event.")},
	}
	if l.Reach > 0 {
		all = append(all, definition{l.Say("Reach"), l.Say("The sum of the outlets’ audiences, each outlet counted once in each medium. " +
			"It is not the number of people who read the articles.")})
	}
	for _, part := range []struct {
		section Section
		meaning words.Text
	}{
		{Messages, "An article carries a message if the words for it are in its headline or in its summary."},
		{Tone, "Set by analysts, by their rules or by the clipping service. It is never guessed."},
		{Voices, "The articles about the customer or about a competitor, as a share of those about all of them, over the time in which all were watched. " +
			"An article that names two of them counts for both. Topics are left out."},
	} {
		if len(l.tablesOf(part.section, true)) > 0 {
			all = append(all, definition{l.Say(SectionNames[part.section]), l.Say(part.meaning)})
		}
	}
	return all
}

func joinSentences(sentences []string) string { return strings.Join(sentences, " ") }

// rest tells of the rows for which a table has no room.
func (w wording) rest(t table) string {
	if t.Whole <= len(t.Rows) {
		return ""
	}
	return w.Say("and %d others", t.Whole-len(t.Rows))
}
