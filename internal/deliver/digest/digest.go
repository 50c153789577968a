// Package digest lays out a customer's mentions of a period as an e-mail.
package digest

import (
	"cmp"
	"embed"
	"fmt"
	htmltemplate "html/template"
	"maps"
	"net/url"
	"slices"
	"strings"
	texttemplate "text/template"
	"time"
	"unicode"

	"golang.org/x/text/collate"

	"medya/internal/match/watch"
	"medya/internal/model"
)

const (
	// MaxStories is how many events a watch lists. The rest are counted.
	MaxStories = 25
	// MaxOtherOutlets is how many outlets an event links to besides the first. The rest are counted.
	MaxOtherOutlets = 8
	// maxOtherHeadlines is how many of its other wordings an event shows.
	maxOtherHeadlines = 3
)

//go:embed digest.html digest.txt
var templates embed.FS

var (
	htmlPage = htmltemplate.Must(htmltemplate.ParseFS(templates, "digest.html"))
	textPage = texttemplate.Must(texttemplate.ParseFS(templates, "digest.txt"))
)

// Digest is what a customer's watches found in a period.
type Digest struct {
	// Language is "tr" or "en".
	Customer, Language string
	From, Until        time.Time
	Zone               *time.Location
	// Mentions are oldest first.
	Mentions []model.Mention
}

type page struct {
	Language, Subject, Heading, Customer, From, Until, Totals string
	Empty, AlsoIn, Matched, Footer                            string
	Sections                                                  []section
}

// section is one watch.
type section struct {
	Watch, Totals, More string
	Events              []event
}

// event is shown by the mention that appeared first.
type event struct {
	outlet
	Title                []watch.Segment
	Time, Outlets, Words string
	Others               []outlet
	MoreOutlets          string
	// Headlines are those of its other stories, each in the first outlet that had it.
	Headlines []headline
}

type headline struct {
	outlet
	Title string
}

type outlet struct{ Source, Link string }

// Render returns the e-mail's subject and its two bodies.
func (d Digest) Render() (subject, html, text string, err error) {
	l, known := languages[d.Language]
	if !known {
		return "", "", "", fmt.Errorf("the digest language %q is unknown: use tr or en", d.Language)
	}
	d.Zone = cmp.Or(d.Zone, time.UTC)
	p := d.page(l)
	var htmlBody, textBody strings.Builder
	if err := htmlPage.Execute(&htmlBody, p); err != nil {
		return "", "", "", fmt.Errorf("laying out the digest: %w", err)
	}
	if err := textPage.Execute(&textBody, p); err != nil {
		return "", "", "", fmt.Errorf("laying out the digest: %w", err)
	}
	return p.Subject, htmlBody.String(), textBody.String(), nil
}

func (d Digest) page(l wording) page {
	from, until := d.From.In(d.Zone), d.Until.In(d.Zone)
	p := page{
		Language: d.Language, Heading: l.heading, Customer: oneLine(d.Customer), From: l.moment(from), Until: l.moment(until),
		Empty: l.empty, AlsoIn: l.alsoIn, Matched: l.matched, Footer: fmt.Sprintf(l.footer, d.Zone),
	}
	headcount := l.none
	if len(d.Mentions) > 0 {
		headcount = l.count(len(d.Mentions), l.mentions)
		p.Totals = headcount + " · " + l.count(len(firstOfEachOutlet(d.Mentions)), l.outlets)
	}
	p.Subject = fmt.Sprintf(l.subject, p.Customer, l.date(until), headcount)

	byWatch := map[string][]model.Mention{}
	for _, m := range d.Mentions {
		byWatch[m.Watch] = append(byWatch[m.Watch], m)
	}
	names := slices.Sorted(maps.Keys(byWatch))
	slices.SortStableFunc(names, collate.New(l.tag).CompareString)
	for _, name := range names {
		p.Sections = append(p.Sections, d.section(l, name, byWatch[name]))
	}
	return p
}

func (d Digest) section(l wording, name string, mentions []model.Mention) section {
	events := groupEvents(mentions)
	s := section{Watch: oneLine(name), Totals: l.count(len(mentions), l.mentions)}
	if len(events) < len(mentions) {
		s.Totals += " · " + l.count(len(events), l.events)
	}
	if more := len(events) - MaxStories; more > 0 {
		s.More, events = l.count(more, l.moreEvents)+" "+fmt.Sprintf(l.capNote, MaxStories), events[:MaxStories]
	}
	for _, reports := range events {
		s.Events = append(s.Events, d.event(l, reports))
	}
	return s
}

// groupEvents gives each event's first mention in each outlet: most outlets first, then the latest event.
func groupEvents(mentions []model.Mention) [][]model.Mention {
	events := model.Fold(mentions, func(m model.Mention) string { return cmp.Or(m.Event, m.Story) })
	for i, ofEvent := range events {
		events[i] = firstOfEachOutlet(model.InOrderOfAppearance(ofEvent))
	}
	slices.Reverse(events)
	slices.SortStableFunc(events, func(a, b []model.Mention) int { return len(b) - len(a) })
	return events
}

func firstOfEachOutlet(mentions []model.Mention) []model.Mention {
	var firsts []model.Mention
	seen := map[string]bool{}
	for _, m := range mentions {
		if outlet := cmp.Or(m.Outlet, m.Source); !seen[outlet] {
			seen[outlet], firsts = true, append(firsts, m)
		}
	}
	return firsts
}

func (d Digest) event(l wording, reports []model.Mention) event {
	first, others := reports[0], reports[1:]
	title := cmp.Or(oneLine(first.Title), l.untitled)
	s := event{outlet: outletOf(first), Title: watch.Highlight(title, first.Words), Time: l.shortMoment(first.FirstSeen.In(d.Zone))}
	// A match in the summary leaves nothing to highlight, so its words are named.
	if !slices.ContainsFunc(s.Title, func(piece watch.Segment) bool { return piece.Matched }) {
		s.Words = oneLine(strings.Join(first.Words, ", "))
	}
	if len(others) > 0 {
		s.Outlets = l.count(len(reports), l.outlets)
	}
	for _, copies := range model.Fold(reports, func(m model.Mention) string { return m.Story })[1:] {
		m := copies[0]
		if m.Story != "" && m.Title != "" && len(s.Headlines) < maxOtherHeadlines {
			s.Headlines = append(s.Headlines, headline{outletOf(m), oneLine(m.Title)})
			others = slices.DeleteFunc(slices.Clone(others), func(other model.Mention) bool { return other.ID == m.ID })
		}
	}
	if more := len(others) - MaxOtherOutlets; more > 0 {
		s.MoreOutlets, others = l.count(more, l.moreOutlets), others[:MaxOtherOutlets]
	}
	for _, m := range others {
		s.Others = append(s.Others, outletOf(m))
	}
	return s
}

func outletOf(m model.Mention) outlet {
	o := outlet{Source: oneLine(m.OutletLabel())}
	if u, err := url.Parse(m.Link); err == nil && (u.Scheme == "http" || u.Scheme == "https") {
		o.Link = m.Link
	}
	return o
}

func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}
