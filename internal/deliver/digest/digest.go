// Package digest lays out a customer's mentions of a period as an e-mail.
package digest

import (
	"cmp"
	"embed"
	"fmt"
	htmltemplate "html/template"
	"math"
	"net/url"
	"slices"
	"strings"
	texttemplate "text/template"
	"time"
	"unicode"

	"medya/internal/deliver/notify"
	"medya/internal/match/watch"
	"medya/internal/model"
)

const (
	// MaxEvents is how many events a watch lists. The rest are counted.
	MaxEvents = 25
	// MaxOtherOutlets is how many outlets an event links to besides the first. The rest are counted.
	MaxOtherOutlets = 8
	// maxOtherHeadlines is how many of its other wordings an event shows.
	maxOtherHeadlines = 3
	// foundLate is long enough that a date without a time is not taken for an old one.
	foundLate = 24 * time.Hour
)

//go:embed digest.html digest.txt
var templates embed.FS

var (
	htmlPage = htmltemplate.Must(htmltemplate.ParseFS(templates, "digest.html"))
	textPage = texttemplate.Must(texttemplate.ParseFS(templates, "digest.txt"))
)

// Digest is what a customer's watches found in a period.
type Digest struct {
	ID model.SenderID
	// Language is "tr" or "en".
	Customer, Language string
	From, Until        time.Time
	Zone               *time.Location
	Agency             model.Letterhead
	// Note is the editor's.
	Note string
	model.DigestContent
	// Report is the last month's, if the digest carries it.
	Report notify.Attached
	// Pages is where the rest can be read, or empty. Its dates are in PagesZone.
	Pages     string
	PagesZone *time.Location
}

// Purpose is why a copy is made, if it is not simply for a recipient.
type Purpose int

// The purposes.
const (
	Delivery Purpose = iota
	// Preview holds the logo itself, where a mail refers to its picture.
	Preview
	Test
	Draft
	Reminder
)

// Copy is what differs between the copies of one digest.
type Copy struct {
	Purpose Purpose
	// Unsubscribe is a recipient's address for that.
	Unsubscribe string
	// GoesAt is when a Draft is sent even without approval, if it is.
	GoesAt time.Time
}

type page struct {
	Language, Subject, Heading, Customer, From, Until, Totals string
	Empty, AlsoIn, Matched, Footer, NoteHeading               string
	Agency, Attached                                          string
	Logo                                                      *logo
	// Notice tells the analyst what to do with a draft.
	Notice               string
	Approve, Unsubscribe link
	Note                 []string
	Sections             []section
}

type link struct{ Label, Link string }

type logo struct {
	Source        htmltemplate.URL
	Width, Height int
}

// section is one watch.
type section struct {
	Watch, Role, Articles, Totals string
	Events                        []event
	More                          link
}

// event is shown by the mention that appeared first.
type event struct {
	outlet
	Title                []watch.Segment
	Time, Outlets, Words string
	Others               []outlet
	MoreOutlets          link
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

// Render lays out a copy. The letter is left without an ID.
func (d Digest) Render(c Copy) (letter notify.Letter, err error) {
	l, known := languages[d.Language]
	if !known {
		return letter, fmt.Errorf("the digest language %q is unknown: use tr or en", d.Language)
	}
	d.Zone = cmp.Or(d.Zone, time.UTC)
	p := d.page(l)
	d.address(&p, l, c)
	if picture := d.Agency.Logo; picture != nil {
		name := "logo." + picture.Format
		p.Logo = fitLogo(picture, "cid:"+name)
		letter.Pictures = []notify.File{{Name: name, ContentType: picture.ContentType(), Content: picture.Content}}
		if c.Purpose == Preview {
			p.Logo = fitLogo(picture, picture.DataURL())
		}
	}
	var html, text strings.Builder
	if err := cmp.Or(htmlPage.Execute(&html, p), textPage.Execute(&text, p)); err != nil {
		return letter, fmt.Errorf("laying out the digest: %w", err)
	}
	letter.Subject, letter.HTML, letter.Text, letter.Attachments = p.Subject, html.String(), text.String(), d.Report.Files
	return letter, nil
}

// fitLogo works out the size, because Outlook heeds no max-width.
func fitLogo(picture *model.Logo, source string) *logo {
	const widest, highest = 200.0, 48.0
	width, height := float64(picture.Width), float64(picture.Height)
	scale := min(1, widest/width, highest/height)
	return &logo{htmltemplate.URL(source), int(math.Ceil(scale * width)), int(math.Ceil(scale * height))}
}

// address adds what is for one reader.
func (d Digest) address(p *page, l wording, c Copy) {
	p.Subject, p.Unsubscribe = l.marks[c.Purpose]+p.Subject, link{l.unsubscribe, c.Unsubscribe}
	if c.Purpose != Draft && c.Purpose != Reminder {
		return
	}
	p.Notice = l.waits
	if !c.GoesAt.IsZero() {
		p.Notice = fmt.Sprintf(l.goesAnyway, l.shortMoment(c.GoesAt.In(d.Zone)))
	}
	p.Approve = link{l.approve, d.onThePages("/digests/"+d.ID.String(), nil)}
}

func (d Digest) onThePages(path string, query url.Values) string {
	if d.Pages == "" {
		return ""
	}
	return d.Pages + strings.TrimSuffix(path+"?"+query.Encode(), "?")
}

func (d Digest) page(l wording) page {
	from, until := d.From.In(d.Zone), d.Until.In(d.Zone)
	p := page{
		Language: d.Language, Heading: l.heading, Customer: oneLine(d.Customer), From: l.moment(from), Until: l.moment(until),
		Empty: l.empty, AlsoIn: l.alsoIn, Matched: l.matched, Footer: fmt.Sprintf(l.footer, d.Zone), NoteHeading: l.note, Agency: oneLine(d.Agency.Name),
	}
	if len(d.Report.Files) > 0 {
		p.Attached = l.attached
	}
	for line := range strings.Lines(d.Note) {
		if line := oneLine(line); line != "" {
			p.Note = append(p.Note, line)
		}
	}
	p.Subject = fmt.Sprintf(l.subject, p.Customer, l.date(until), l.headcount(d.Articles))
	if d.Articles == 0 {
		return p
	}
	p.Totals = l.headcount(d.Articles) + " · " + l.count(d.Outlets, l.outlets)
	for _, s := range d.Sections {
		if s.Articles > 0 || s.Watch.Role == model.Own { // that nobody wrote of the customer is news too
			p.Sections = append(p.Sections, d.section(l, s))
		}
	}
	return p
}

func (d Digest) section(l wording, found model.DigestSection) section {
	s := section{Watch: oneLine(found.Watch.Name), Role: l.roles[found.Watch.Role], Articles: l.headcount(found.Articles)}
	s.Totals = s.Articles
	if found.Events < found.Articles {
		s.Totals += " · " + l.count(found.Events, l.events)
	}
	if found.Above > 0 {
		s.Totals += " · " + l.count(found.Above, l.above)
	}
	for _, e := range found.Widest {
		s.Events = append(s.Events, d.event(l, e))
	}
	if more := found.EventsHere - len(found.Widest); more > 0 {
		zone := cmp.Or(d.PagesZone, d.Zone)
		s.More = link{l.count(more, l.moreEvents), d.onThePages("/", url.Values{
			"watch": {fmt.Sprintf("%016x", found.Watch.ID)}, "from": {d.From.In(zone).Format(time.DateOnly)}, "to": {d.Until.In(zone).Format(time.DateOnly)},
		})}
	}
	return s
}

func (d Digest) event(l wording, e model.Event) event {
	first, headlines, others := linksOf(e)
	title := cmp.Or(oneLine(first.Title), l.untitled)
	s := event{outlet: d.outletOf(l, first), Title: watch.Highlight(title, first.Words), Time: l.shortMoment(first.FirstSeen.In(d.Zone))}
	// A match in the summary leaves nothing to highlight, so its words are named.
	if !slices.ContainsFunc(s.Title, func(piece watch.Segment) bool { return piece.Matched }) {
		s.Words = oneLine(strings.Join(first.Words, ", "))
	}
	if e.Outlets > 1 {
		s.Outlets = l.count(e.Outlets, l.outlets)
	}
	for _, m := range headlines {
		s.Headlines = append(s.Headlines, headline{d.outletOf(l, m), oneLine(m.Title)})
	}
	for _, m := range others {
		s.Others = append(s.Others, d.outletOf(l, m))
	}
	if more := e.Outlets - 1 - len(s.Headlines) - len(s.Others); more > 0 {
		s.MoreOutlets = link{l.count(more, l.moreOutlets), d.onThePages("/events/"+e.ID, nil)}
	}
	return s
}

func (d Digest) outletOf(l wording, m model.Mention) outlet {
	o := outlet{Source: oneLine(m.OutletLabel())}
	if m.Published != nil && m.FirstSeen.Sub(*m.Published) > foundLate {
		o.Published = fmt.Sprintf(l.published, l.date(m.Published.In(d.Zone)))
	}
	if u, err := url.Parse(m.Link); err == nil && (u.Scheme == "http" || u.Scheme == "https") {
		o.Link = m.Link
	}
	return o
}

func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}
