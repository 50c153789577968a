package web

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"medya/internal/coverage"
	"medya/internal/model"
)

// row is an event or one of its articles, as the list shows it.
type row struct {
	page *mentionsPage
	// Article is the one that appeared first. Its Triage stands for all of the row's.
	coverage.Article
	// Field and Key name the row in a form.
	Field, Key string
	Nth        int
	// IsMixed is set if its articles have different tones, and Unseen counts those that have come since the others were looked at.
	IsMixed, IsEditable bool
	Unseen              int
}

// Row describes an event of the list.
func (p *mentionsPage) Row(nth int, e coverage.Event) row {
	r := p.Inner(nth, e.First())
	if r.IsEditable = e.Articles == 1; !p.Filter.Hidden {
		r.Field, r.Key = "event", e.ID
	}
	for _, a := range e.Earliest {
		r.Tags, r.Marked, r.Note = model.Tags(slices.Concat(r.Tags, a.Tags)), r.Marked || a.Marked, cmp.Or(r.Note, a.Note)
		r.IsMixed, r.Tone = r.IsMixed || a.Tone != "" && r.Tone != "" && a.Tone != r.Tone, cmp.Or(r.Tone, a.Tone)
		if r.NameRemoved = r.NameRemoved || a.NameRemoved; !a.LookedAt {
			r.Unseen++
		}
	}
	if r.IsMixed {
		r.Tone = ""
	}
	if r.Unseen == len(e.Earliest) {
		r.Unseen = 0
	}
	return r
}

// Inner describes an article within an event.
func (p *mentionsPage) Inner(nth int, a coverage.Article) row {
	return row{page: p, Article: a, Field: "article", Key: a.ID, Nth: nth, IsEditable: true}
}

// IsPressed reports whether all of the row has a tone, so that its button takes that away.
func (r row) IsPressed(tone string) bool { return r.Tone == tone && r.Unseen == 0 }

// Page is the list that has the row.
func (r row) Page() *mentionsPage { return r.page }

// Action is where the row's buttons post.
func (r row) Action() string { return link("/triage", nil, r.Field, r.Key) }

// Edit leads to the article's own page, and from there back to this row.
func (r row) Edit() string {
	return link("/articles/"+r.ID, nil, "back", r.page.Here()+"&row="+strconv.Itoa(r.Nth))
}

// ToneName is in the visitor's language.
func (r row) ToneName() string { return r.page.say(toneNames[r.Tone]) }

// When gives the date of publication too, where that is too old to be when the article appeared.
func (v *visit) When(m coverage.Mention) string {
	const old = 2 * day
	if m.Published != nil && m.FirstSeen.Sub(*m.Published) > old {
		return v.say("published %s, found %s", v.Language.Date(m.Published.In(v.zone), "2 Jan 2006"), v.Moment(m.FirstSeen))
	} else if m.Appeared.IsZero() {
		return v.Moment(m.FirstSeen)
	}
	return v.Moment(m.Appeared)
}

// Rows has each row's IDs, by which a form finds its way back to the row that it was about.
func (p *mentionsPage) Rows() string {
	var rows []string
	for _, e := range p.Events {
		ids := []string{e.ID}
		for _, m := range e.Earliest {
			ids = append(ids, m.ID)
		}
		rows = append(rows, strings.Join(ids, ","))
	}
	return strings.Join(rows, " ")
}

// Seen has the reports that the page shows. A form acts on no other, whatever has joined their events since.
func (p *mentionsPage) Seen() string {
	var reports []string
	for _, e := range p.Events {
		for _, report := range e.Reports {
			reports = append(reports, coverage.FormatKey(report))
		}
	}
	return strings.Join(reports, " ")
}

// IsTicked keeps a selection whose edit was refused.
func (p *mentionsPage) IsTicked(id string) bool {
	return slices.Contains(p.typed["event"], id) || slices.Contains(p.typed["article"], id)
}

// Typed keeps its input too.
func (p *mentionsPage) Typed(name string) string { return p.typed.Get(name) }

func (p *mentionsPage) readRows(ctx context.Context, picked coverage.Query, number int) (err error) {
	offset, more := (number-1)*eventsPerPage, false
	var hidden []coverage.Article
	if p.Filter.Hidden {
		hidden, more, err = picked.Articles(ctx, offset, eventsPerPage)
	} else {
		p.Events, more, err = picked.ByEvent().Events(ctx, offset, eventsPerPage)
	}
	for _, a := range hidden { // each has a row of its own
		p.Events = append(p.Events, coverage.Event{ID: a.ID, Articles: 1, Outlets: 1, LastSeen: a.FirstSeen, Labels: a.Labels, Earliest: []coverage.Article{a}})
	}
	p.Pager = newPager("/", p.query(), number, more)
	return err
}

// unseenWords lists the matched words that the title does not show, which explain a mention that seems false.
func unseenWords(title string, words []string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(words), func(word string) bool { return strings.Contains(title, word) }), ", ")
}
