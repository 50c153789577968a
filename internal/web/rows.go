package web

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/match/concern"
	"medya/internal/model"
)

// row is an event or one of its articles, as the list shows it.
type row struct {
	Page *mentionsPage
	// Article is the one that appeared first. Its Triage stands for all of the row's.
	coverage.Article
	// Of is the event of a row that is not within another.
	Of coverage.Event
	// Field and Key name the row in a form.
	Field, Key string
	Nth        int
	// IsMixed is set if its articles have different tones, and Unseen counts those that have come since the others were looked at.
	IsMixed, IsUnread bool
	Unseen            int
}

// Row describes an event of the list.
func (p *mentionsPage) Row(nth int, e coverage.Event) row {
	r := p.Inner(nth, e.First())
	if r.Of = e; !p.Filter.Hidden {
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
	if r.IsUnread = r.Unseen > 0 && p.IsStaff; r.Unseen == len(e.Earliest) || !p.IsStaff {
		r.Unseen = 0
	}
	return r
}

// Inner describes an article within an event.
func (p *mentionsPage) Inner(nth int, a coverage.Article) row {
	return row{Page: p, Article: a, Field: "article", Key: a.ID, Nth: nth}
}

// IsPressed reports whether all of the row has a tone, so that its button takes that away.
func (r row) IsPressed(tone string) bool { return r.Tone == tone && r.Unseen == 0 }

// Action is where the row's buttons post.
func (r row) Action() string { return link("/triage", nil, r.Field, r.Key) }

// Edit leads to the article's own page, and from there back to this row.
func (r row) Edit() string {
	return link("/articles/"+r.ID, nil, "back", r.Page.Here()+"&row="+strconv.Itoa(r.Nth)+"&open="+r.Event)
}

// Seen has the reports that the row shows. A form acts on no other, whatever has joined their event since.
func (r row) Seen() string { return reportsOfEvents(r.Of) }

// said is what has been decided of a row, or of an article on a timeline.
type said struct {
	coverage.Triage
	ToneName             string
	TagLinks             []action
	IsMixed, NameRemoved bool
	Unseen               int
}

func saidOf(v *visit, a coverage.Article, list *selection) said {
	s := said{Triage: a.Triage, ToneName: v.say(toneNames[a.Tone]), NameRemoved: a.NameRemoved}
	for _, tag := range a.Tags {
		s.TagLinks = append(s.TagLinks, action{Text: tag, To: list.Link("/", "tag", tag)})
	}
	return s
}

// Said is for the row's last line.
func (r row) Said() said {
	s := saidOf(r.Page.visit, r.Article, &r.Page.selection)
	s.IsMixed, s.Unseen = r.IsMixed, r.Unseen
	return s
}

// worry is a concern as the staff see it.
type worry struct {
	Kind, Words string
	// Competitor is set if it is not the customer's own, and Headline if it is of another article than the row shows.
	Competitor, Headline string
	IsConfirmed          bool
	// Confirm is where the button posts that makes it the voice's tone.
	Confirm string
}

func worryOf(v *visit, voice coverage.VoiceTone) *worry {
	if voice.Concern == "" {
		return nil
	}
	return &worry{Kind: v.say(concern.KindNames[voice.Concern]), Words: voice.ConcernWords, IsConfirmed: voice.Tone == coverage.Negative}
}

// Worry is the first concern in the event, the customer's own before any other.
func (r row) Worry() *worry {
	for _, voice := range customer.Voices(r.Of.Labels) {
		for _, a := range r.Of.Earliest {
			at := slices.IndexFunc(a.Voices, func(its coverage.VoiceTone) bool {
				return its.Concern != "" && slices.Contains(customer.IDsOf(voice.Watches), its.WatchID)
			})
			if at < 0 {
				continue
			}
			found, confirm := worryOf(r.Page.visit, a.Voices[at]), url.Values{r.Field: {r.Key}}
			for _, w := range voice.Watches {
				confirm.Add("of", formatID(w.ID))
			}
			if found.Confirm = "/triage?" + confirm.Encode(); voice.Role != customer.Own {
				found.Competitor = voice.Label()
			}
			if a.Title != r.Title {
				found.Headline = a.Title
			}
			return found
		}
	}
	return nil
}

// When gives the date of publication too, where that is too old to be when the article appeared.
func (v *visit) When(m coverage.Mention) string {
	const old = 2 * day
	if m.Imported || m.Medium != "" && m.Medium != coverage.Online {
		when := v.Moment(m.Dated)
		if m.HasNoTime(v.zone) {
			when = v.Language.Date(m.Dated.In(v.zone), "2 Jan 2006")
		}
		return strings.TrimPrefix(m.Whereabouts(v.Language)+" · "+when, " · ")
	} else if m.Published != nil && m.FirstSeen.Sub(*m.Published) > old {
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

// Seen has the reports that the page shows.
func (p *mentionsPage) Seen() string { return reportsOfEvents(p.Events...) }

func reportsOfEvents(events ...coverage.Event) string {
	var reports []string
	for _, e := range events {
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

func (p *mentionsPage) readRows(ctx context.Context, picked coverage.Query) (err error) {
	offset, more := (p.Pager.Number-1)*eventsPerPage, false
	var hidden []coverage.Article
	if p.Filter.Hidden {
		hidden, more, err = picked.Articles(ctx, offset, eventsPerPage)
	} else {
		p.Events, more, err = picked.ByEvent().Events(ctx, offset, eventsPerPage)
	}
	for _, a := range hidden { // each has a row of its own
		p.Events = append(p.Events, coverage.Event{ID: a.ID, Articles: 1, Outlets: 1, LastSeen: a.FirstSeen, Labels: a.Labels, Earliest: []coverage.Article{a}})
	}
	p.Pager = newPager("/", p.query(), p.Pager.Number, more)
	return cmp.Or(err, addExcerpts(ctx, p.visit, p.Events...))
}

// addExcerpts does nothing for a client.
func addExcerpts(ctx context.Context, v *visit, events ...coverage.Event) error {
	if !v.IsStaff {
		return nil
	}
	var articles []*coverage.Article
	for _, e := range events {
		for i := range e.Earliest {
			articles = append(articles, &e.Earliest[i])
		}
	}
	return v.analyst.Coverage.AddExcerpts(ctx, articles...)
}
