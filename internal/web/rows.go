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

// row is an event or one of its mentions, as the list shows it.
type row struct {
	page *mentionsPage
	// Mention is the one that appeared first. Its Triage stands for all of the row's.
	coverage.Mention
	// Field and Key name the row in a form.
	Field, Key string
	Number     int
	IsMixed    bool
}

// Row describes an event of the list.
func (p *mentionsPage) Row(number int, e coverage.Event) row {
	r := p.Inner(number, e.First())
	if e.Mentions > 1 {
		r.Field, r.Key = "event", e.ID
	}
	for _, m := range e.Earliest[1:] {
		r.Tags, r.Marked, r.Note = model.Tags(slices.Concat(r.Tags, m.Tags)), r.Marked || m.Marked, cmp.Or(r.Note, m.Note)
		r.IsMixed = r.IsMixed || m.Tone != e.First().Tone
	}
	if r.IsMixed {
		r.Tone = ""
	}
	return r
}

// Inner describes a mention within an event.
func (p *mentionsPage) Inner(number int, m coverage.Mention) row {
	return row{page: p, Mention: m, Field: "mention", Key: m.ID, Number: number}
}

// Page is the list that has the row.
func (r row) Page() *mentionsPage { return r.page }

// Action is where the row's buttons post.
func (r row) Action() string { return link("/triage", nil, r.Field, r.Key) }

// Edit leads to the mention's own page, and from there back to this row.
func (r row) Edit() string {
	return link("/mentions/"+r.ID, nil, "back", r.page.Here()+"&row="+strconv.Itoa(r.Number))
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

// IsTicked keeps a selection whose edit was refused.
func (p *mentionsPage) IsTicked(id string) bool {
	return slices.Contains(p.typed["event"], id) || slices.Contains(p.typed["mention"], id)
}

// Typed keeps its input too.
func (p *mentionsPage) Typed(name string) string { return p.typed.Get(name) }

func (p *mentionsPage) readRows(ctx context.Context, number int) (err error) {
	offset, more := (number-1)*eventsPerPage, false
	if p.Filter.Hidden {
		more, err = p.readHidden(ctx, offset)
	} else {
		p.Events, more, err = p.service.Coverage.Events(ctx, p.Filter, offset, eventsPerPage)
	}
	p.Pager = newPager("/", p.query(), number, more)
	return err
}

// readHidden gives each hidden mention a row of its own.
func (p *mentionsPage) readHidden(ctx context.Context, offset int) (more bool, err error) {
	var latest []coverage.Event
	filter := p.Filter
	filter.Limit = offset + eventsPerPage + 1
	err = p.service.Coverage.EachMention(ctx, filter, func(m coverage.Mention) error {
		latest = append(latest, coverage.Event{ID: m.ID, Mentions: 1, Outlets: 1, LastSeen: m.FirstSeen, Earliest: []coverage.Mention{m}})
		return nil
	})
	slices.Reverse(latest)
	p.Events = latest[min(offset, len(latest)):min(offset+eventsPerPage, len(latest))]
	return len(latest) == filter.Limit, err
}

// unseenWords lists the matched words that the title does not show, which explain a mention that seems false.
func unseenWords(title string, words []string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(words), func(word string) bool { return strings.Contains(title, word) }), ", ")
}
