package digest

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/match/watch"
	"medya/internal/words"
)

// event is shown by the article that appeared first.
type event struct {
	outlet
	Title                []watch.Segment
	Time, Outlets, Words string
	// Labels are its watches, unless the section's heading says as much.
	Labels string
	// Negative and Starred say why it leads.
	Negative, Starred    string
	AlsoIn, MatchedLabel string
	Others               []outlet
	MoreArticles         link
	// Headlines are those of its other stories, each in the first outlet that had it.
	Headlines []headline
}

type headline struct {
	outlet
	Title string
}

type outlet struct {
	Source, Link string
	// Published is set for an article that was old when it was found.
	Published string
}

func (d Edition) event(l words.Language, e coverage.Event, heading string) event {
	first, headlines, others := linksOf(e)
	title := cmp.Or(oneLine(first.Title), l.Say("(no title)"))
	s := event{outlet: d.outletOf(l, first), Title: watch.Highlight(title, first.Words), Time: l.Date(first.FirstSeen.In(d.Zone), shortMoment)}
	s.AlsoIn, s.MatchedLabel = l.Say("Also in"), l.Say("Matched")
	if first.Imported && first.HasNoTime(d.Zone) {
		s.Time = l.Date(first.Dated.In(d.Zone), "2 January")
	} else if first.Imported {
		s.Time = l.Date(first.Dated.In(d.Zone), shortMoment)
	}
	if first.Role == customer.Own && first.Tone == coverage.Negative {
		s.Negative = l.Say("Negative")
	}
	if slices.ContainsFunc(e.Earliest, func(a coverage.Article) bool { return a.Marked }) {
		s.Starred = l.Say("Editor’s pick")
	}
	// A match in the summary leaves nothing to highlight, so its words are named.
	if !slices.ContainsFunc(s.Title, func(piece watch.Segment) bool { return piece.Matched }) {
		s.Words = oneLine(strings.Join(first.Words, ", "))
	}
	if labels := oneLine(strings.Join(customer.NamesOf(e.Labels), ", ")); labels != heading {
		s.Labels = labels
	}
	if e.Outlets > 1 {
		s.Outlets = l.Say("%d outlets", e.Outlets)
	}
	further := func(m coverage.Article) outlet {
		o := d.outletOf(l, m)
		if o.Published == s.Published { // once is enough
			o.Published = ""
		}
		return o
	}
	for _, m := range headlines {
		s.Headlines = append(s.Headlines, headline{further(m), oneLine(m.Title)})
	}
	for _, m := range others {
		s.Others = append(s.Others, further(m))
	}
	if more := e.Articles - 1 - len(s.Headlines) - len(s.Others); more > 0 {
		s.MoreArticles = link{l.Say("and %d more articles", more), d.onThePages("/events/"+e.ID, nil)}
	}
	return s
}

func (d Edition) outletOf(l words.Language, m coverage.Article) outlet {
	o := outlet{Source: oneLine(m.OutletLabel())}
	if where := m.Whereabouts(l); where != "" {
		o.Source += " (" + oneLine(where) + ")"
	}
	if !m.Imported && m.Published != nil && m.FirstSeen.Sub(*m.Published) > foundLate {
		o.Published = l.Say("published on %s", l.Date(m.Published.In(d.Zone), date))
	}
	if u, err := url.Parse(m.Link); err == nil && (u.Scheme == "http" || u.Scheme == "https") {
		o.Link = m.Link
	}
	return o
}
