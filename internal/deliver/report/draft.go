package report

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/words"
)

// sentence is one of a summary's. Turkish would have to guess the ending of a name or a number, so none of these puts one on either.
type sentence struct {
	// key is stored in edited summaries.
	key     string
	section Section
	say     func(drafter) string
}

// draftedParagraphs say how much there was, what it was about, and who led. A sentence that would not be true, or whose section is left out, is empty.
var draftedParagraphs = [][]sentence{
	{{"volume", TheSummary, drafter.volume}, {"change", Totals, drafter.change}, {"media", Media, drafter.byMedium},
		{"headlines", Headlines, drafter.inHeadlines}},
	{{"event", Events, drafter.widestEvent}, {"peak", OverTime, drafter.busiestDay}, {"outlet", Outlets, drafter.topOutlet},
		{"message", Messages, drafter.topMessage}},
	{{"tone", Tone, drafter.byTone}, {"negative", Negative, drafter.widestNegative}},
	{{"voices", Voices, drafter.leader}, {"rival", Competitors, drafter.widestOfRivals}},
}

// drafter writes the sentences.
type drafter struct{ layout }

// draft gives the sentences that hold, by their keys.
func (l layout) draft() map[string]string {
	drafted := map[string]string{}
	for _, one := range slices.Concat(draftedParagraphs...) {
		if text := one.say(drafter{l}); text != "" && l.shows(one.section) {
			drafted[one.key] = text
		}
	}
	return drafted
}

func (d drafter) extent(articles, outlets uint64) string {
	return d.Say("%s in %s", d.Say("%d articles", articles), d.Say("%d outlets", outlets))
}

func (d drafter) volume() string {
	own, scope := d.OwnNews, ""
	if d.Tag != "" {
		scope = d.Say("This report has only the articles tagged “%s”.", d.Tag) + " "
	}
	if d.Dossier != "" {
		scope += d.Say("This report has only the articles of the dossier “%s”.", d.Dossier) + " "
	}
	switch {
	case own.Articles == 0 && d.HasOwn():
		return scope + d.Say("No article about %s was found in this period.", d.Customer)
	case own.Articles == 0:
		return scope + d.Say("Nothing was found in this period.")
	case d.HasOwn():
		return scope + d.Say("In this period %s was named in %s.", d.Customer, d.extent(own.Articles, own.Outlets))
	}
	return scope + d.Say("In this period the subjects that are watched had %s.", d.extent(own.Articles, own.Outlets))
}

// change says nothing of a period that has not ended, as that would be set against a whole one.
func (d drafter) change() string {
	now, before := d.OwnNews.Articles, d.Previous.Articles
	if d.HasOwn() {
		before = d.Previous.Own.Articles
	}
	growth := float64(shareOf(now, before)) - 1
	by, former := d.Percent(math.Abs(growth), 1), d.Say("%d articles", before)
	switch {
	case !d.Previous.Complete || d.Until.After(d.MadeAt) || now+before == 0:
		return ""
	case before == 0:
		return d.Say("The period before had none.")
	case now == before:
		return d.Say("That is as many as in the period before.")
	case now == 0 || math.Abs(growth) < 0.0005:
		return d.Say("The period before had %s.", former)
	case now > before:
		return d.Say("That is %s more than in the period before, which had %s.", by, former)
	}
	return d.Say("That is %s fewer than in the period before, which had %s.", by, former)
}

func (d drafter) byMedium() string {
	if len(d.OwnNews.Media) < 2 {
		return ""
	}
	var parts []string
	for _, f := range d.OwnNews.Media {
		parts = append(parts, d.Say(inMedium[f.Key], f.Articles))
	}
	return d.Say("By medium, that is %s.", d.list(parts))
}

var inMedium = map[string]words.Text{coverage.Online: "%d online", coverage.Print: "%d in print", coverage.TV: "%d on television",
	coverage.Radio: "%d on the radio"}

func (d drafter) list(parts []string) string {
	if last := len(parts) - 1; last > 0 {
		return d.Say("%s and %s", strings.Join(parts[:last], ", "), parts[last])
	}
	return parts[0]
}

func (d drafter) inHeadlines() string {
	if !d.HasOwn() || d.OwnNews.Articles < 2 || len(d.OwnNews.Placements) == 0 || d.OwnNews.Placements[0].Key != inHeadline {
		return ""
	}
	named := d.OwnNews.Placements[0].Articles
	return d.Say("The name was in the headline of %s (%s).", d.Say("%d articles", named), d.Percent(float64(shareOf(named, d.OwnNews.Articles)), 1))
}

// widest gives the first of some events, unless it is a single article's or the next is as large.
func widest(events []ReportEvent) (first ReportEvent, standsOut bool) {
	if len(events) == 0 {
		return first, false
	}
	return events[0], events[0].Outlets > 1 && (len(events) == 1 || events[0].Outlets > events[1].Outlets || events[0].Articles > events[1].Articles)
}

func (d drafter) widestEvent() string {
	role := customer.Own
	if !d.HasOwn() {
		role = customer.Topic
	}
	if e, standsOut := widest(d.eventsOf(role, 2)); standsOut {
		return d.Say("The news that spread furthest was “%s”, with %s.", headlineToken(e.First.ID), d.extent(e.Articles, e.Outlets))
	}
	return ""
}

func (d drafter) widestOfRivals() string {
	if e, standsOut := widest(d.eventsOf(customer.Competitor, 2)); standsOut {
		return d.Say("Of the competitors’ news it was “%s” that spread furthest, with %s.", headlineToken(e.First.ID), d.extent(e.Articles, e.Outlets))
	}
	return ""
}

func (d drafter) widestNegative() string {
	if len(d.Negative) == 0 {
		return ""
	}
	e := d.Negative[0]
	headline, extent := headlineToken(e.First.ID), d.extent(e.Articles, e.Outlets)
	if len(d.Negative) == 1 {
		return d.Say("All negative news was on one matter: “%s” (%s).", headline, extent)
	} else if _, standsOut := widest(d.Negative); standsOut {
		return d.Say("The negative news that spread furthest was “%s” (%s).", headline, extent)
	}
	return d.Say("Among the negative news was “%s” (%s).", headline, extent)
}

// aloneAtTop gives the place of the highest of some counts, or -1 if two share that or it is below least.
func aloneAtTop[T any](all []T, count func(T) uint64, least uint64) int {
	top, highest := -1, least-1
	for i, one := range all {
		if n := count(one); n > highest {
			top, highest = i, n
		} else if n == highest {
			top = -1
		}
	}
	return top
}

func (d drafter) busiestDay() string {
	counts := slices.Clone(d.Timeline.Own)
	for step := range counts {
		if !d.HasOwn() {
			counts[step] = d.Timeline.Competitor[step] + d.Timeline.Topic[step]
		}
	}
	top := aloneAtTop(counts, func(n uint64) uint64 { return n }, 3)
	switch {
	case top >= 0 && d.Timeline.Step == daily:
		return d.Say("The busiest day was %s, with %s.", d.Date(d.Timeline.Starts[top], "2 January"), d.Say("%d articles", counts[top]))
	case top >= 0 && d.Timeline.Step == monthly:
		return d.Say("The busiest month was %s, with %s.", d.Date(d.Timeline.Starts[top], "January 2006"), d.Say("%d articles", counts[top]))
	}
	return ""
}

func (d drafter) topOutlet() string {
	outlets := d.OwnNews.topOutlets
	if top := aloneAtTop(outlets, func(f Figures) uint64 { return f.Articles }, 3); top >= 0 && len(outlets) > 1 {
		return d.Say("The outlet with most articles was %s (%s).", outlets[top].Name, d.Say("%d articles", outlets[top].Articles))
	}
	return ""
}

func (d drafter) topMessage() string {
	messages := d.OwnNews.Messages
	top := aloneAtTop(messages, func(m MessageFigures) uint64 { return m.Articles }, 1)
	if top < 0 {
		return ""
	}
	name, articles, part := messages[top].Name, d.Say("%d articles", messages[top].Articles), d.Percent(messages[top].Share, 1)
	if len(messages) == 1 {
		return d.Say("The key message “%s” was in %s (%s).", name, articles, part)
	}
	return d.Say("Of the key messages, “%s” was carried most, in %s (%s).", name, articles, part)
}

func (d drafter) byTone() string {
	var parts []string
	for _, tone := range []struct {
		articles uint64
		text     words.Text
	}{{d.OwnNews.Positive, "%d positive"}, {d.OwnNews.Neutral, "%d neutral"}, {d.OwnNews.Negative, "%d negative"}} {
		if tone.articles > 0 {
			parts = append(parts, d.Say(tone.text, tone.articles))
		}
	}
	switch {
	case parts == nil || !d.HasOwn():
		return ""
	case d.OwnNews.None == 0:
		return d.Say("By tone, the articles are %s.", d.list(parts))
	}
	return d.Say("By tone, the articles that were rated are %s.", d.list(parts))
}

func (d drafter) leader() string {
	if !d.hasRivals() {
		return ""
	}
	ranked := slices.Clone(d.ShareOfVoice)
	slices.SortStableFunc(ranked, func(a, b VoiceFigures) int { return cmp.Compare(b.Articles, a.Articles) })
	part := func(v VoiceFigures) string { return d.Percent(*v.Share, 1) }
	first, own := ranked[0], d.ShareOfVoice[0]
	text := d.Say("%s led in share of voice, with %s.", first.Label, part(first))
	if ranked[1].Articles == first.Articles {
		var leaders []string
		for _, v := range ranked {
			if v.Articles == first.Articles {
				leaders = append(leaders, v.Label)
			}
		}
		text = d.Say("%s shared the lead in share of voice, with %s each.", d.list(leaders), part(first))
	} else if second := ranked[1]; first.Role == customer.Own && second.Articles > 0 && (len(ranked) == 2 || ranked[2].Articles < second.Articles) {
		text += " " + d.Say("%s followed with %s.", second.Label, part(second))
	}
	if d.HasOwn() && own.Articles < first.Articles {
		text += " " + d.Say("%s had a share of %s.", own.Label, part(own))
	}
	if d.ComparedSince.After(d.Since) {
		text += " " + d.Say("These shares are counted from %s.", d.Date(d.ComparedSince, "2 January"))
	}
	return text
}
