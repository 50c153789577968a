package report

import (
	"fmt"
	"strings"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"medya/internal/model"
)

// wording writes texts, numbers and dates in a language. Texts are written in English and looked up in inTurkish.
type wording struct {
	isTurkish bool
	printer   *message.Printer
}

func newWording(tag string) wording {
	if tag == model.Turkish {
		return wording{true, message.NewPrinter(language.Turkish)}
	}
	return wording{false, message.NewPrinter(language.English)}
}

// The names of stored words.
var (
	roleNames = map[string]string{model.Own: "Own news", model.Competitor: "Competitors", model.Topic: "Topics"}
	kindNames = map[string]string{model.National: "National", model.Local: "Local", model.Trade: "Trade", model.Agency: "Agency", "": "No kind given"}
	toneNames = map[string]string{model.Positive: "Positive", model.Neutral: "Neutral", model.Negative: "Negative"}
	stepNames = map[string]string{hourly: "by hour", daily: "by day", weekly: "by week", monthly: "by month", yearly: "by year"}
)

func (w wording) say(text string, args ...any) string {
	if translated, found := inTurkish[text]; found && w.isTurkish {
		text = translated
	}
	if len(args) == 0 {
		return text
	}
	return fmt.Sprintf(text, args...)
}

func (w wording) number(n uint64) string { return w.printer.Sprint(n) }

// percent takes a share from 0 to 1.
func (w wording) percent(share float64) string {
	return w.withPercentSign(w.printer.Sprintf("%.1f", 100*share))
}

func (w wording) withPercentSign(digits string) string {
	if w.isTurkish {
		return "%" + digits
	}
	return digits + "%"
}

func (w wording) date(t time.Time, layout string) string {
	text := t.Format(layout)
	if !w.isTurkish {
		return text
	}
	const abbreviated = 3
	month, turkish := t.Month().String(), monthsInTurkish[t.Month()-1]
	if strings.Contains(layout, "January") {
		return strings.Replace(text, month, turkish, 1)
	}
	return strings.Replace(text, month[:abbreviated], string([]rune(turkish)[:abbreviated]), 1)
}

// span names whole days by the first and the last of them.
func (w wording) span(s model.Span) string {
	const day, moment = "2 January 2006", "2 January 2006 15:04"
	first, last := s.Since, s.Last()
	switch {
	case !s.IsWholeDays():
		return w.date(first, moment) + " – " + w.date(s.Until, moment)
	case first.Year() != last.Year():
		return w.date(first, day) + " – " + w.date(last, day)
	case first.Month() != last.Month():
		return w.date(first, "2 January") + " – " + w.date(last, day)
	case first.Day() != last.Day():
		return first.Format("2") + "–" + w.date(last, day)
	}
	return w.date(first, day)
}

// step names a step of the timeline by its start.
func (w wording) step(t Timeline, i int) string {
	layouts := map[string]string{hourly: "2 Jan 15:04", daily: "2 Jan", weekly: "2 Jan", monthly: "Jan 2006", yearly: "2006"}
	if t.Starts[0].Day() == t.Starts[len(t.Starts)-1].Day() {
		layouts[hourly] = "15:04"
	}
	return w.date(t.Starts[i], layouts[t.Step])
}

type definition struct{ Term, Meaning string }

// definitions end every report, so that a reader need not ask what a figure means.
func (w wording) definitions() []definition {
	return []definition{
		{w.say("Articles"), w.say("An article is counted once, however many watches found it, on the day when it was first seen.")},
		{w.say("Events"), w.say("The articles about one occurrence are one event.")},
		{w.say("Reach"), w.say("The sum of the outlets’ audiences, each outlet counted once. It is not the number of people who read the articles.")},
		{w.say("Share of voice"), w.say("A watch’s articles, as a share of those of all own and competitor watches. An article that names two of them counts for both. Topics are left out.")},
		{w.say("Tone"), w.say("Set by analysts or by their rules. It is never guessed.")},
	}
}
