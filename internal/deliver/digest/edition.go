// Package digest mails a customer's mentions of a period, at set times.
package digest

import (
	"cmp"
	"embed"
	"fmt"
	htmltemplate "html/template"
	"net/url"
	"strings"
	texttemplate "text/template"
	"time"
	"unicode"

	"medya/internal/customer"
	"medya/internal/deliver/channel"
	"medya/internal/model"
	"medya/internal/settings"
	"medya/internal/words"
)

const (
	// MaxEvents is how many events a section lists. The rest are counted.
	MaxEvents = 25
	// MaxOtherOutlets is how many outlets an event links to besides the first. The rest are counted.
	MaxOtherOutlets = 8
	// maxOtherHeadlines is how many of its other wordings an event shows.
	maxOtherHeadlines = 3
	// maxSecondArticles is how many it shows of outlets that have more than one.
	maxSecondArticles = 8
	// longestIndex is how many sections the list at the top has room for.
	longestIndex = 30
	// foundLate is long enough that a date without a time is not taken for an old one.
	foundLate = 24 * time.Hour
)

//go:embed digest.html digest.txt
var templates embed.FS

var (
	htmlPage = htmltemplate.Must(htmltemplate.ParseFS(templates, "digest.html"))
	textPage = texttemplate.Must(texttemplate.ParseFS(templates, "digest.txt"))
)

// Edition is what a customer's watches found in a period.
type Edition struct {
	ID model.SenderID
	// Language is "tr" or "en".
	Customer, Language string
	From, Until        time.Time
	Zone               *time.Location
	Agency             settings.Letterhead
	// Note is the editor's.
	Note string
	Content
	// Report is the last month's, if the digest carries it.
	Report channel.Attached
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
	ForApproval
	Reminder
)

var subjects = map[Purpose]words.Text{
	Delivery: "%s", Preview: "%s", Test: "[Test] %s", ForApproval: "[To approve] %s", Reminder: "[Reminder: to approve] %s",
}

// Layouts of times.
const date, moment, shortMoment = "2 January 2006", "2 January 2006 15:04", "2 January 15:04"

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
	Empty, Footer, NoteHeading                                string
	Attached, Quiet                                           string
	Head                                                      channel.Letterhead
	// Notice tells the analyst what to do with a draft.
	Notice               string
	Approve, Unsubscribe link
	Note                 []string
	Index, Sections      []section
	Lead                 *section
	// More leads to the sections for which there is no room.
	More link
}

type link struct{ Label, Link string }

// section is one voice or one topic.
type section struct {
	Watch, Role, Articles, Totals, Colour string
	Events                                []event
	More                                  link
}

// Render lays out a copy. The letter is left without an ID.
func (d Edition) Render(c Copy) (letter channel.Letter, err error) {
	l := words.Language(d.Language)
	if l != words.Turkish && l != words.English {
		return letter, fmt.Errorf("the digest language %q is unknown: use tr or en", d.Language)
	}
	d.Zone = cmp.Or(d.Zone, time.UTC)
	p := d.page(l)
	d.address(&p, l, c)
	if p.Head, letter.Pictures = channel.NewLetterhead(d.Agency); d.Agency.Logo != nil && c.Purpose == Preview {
		p.Head.Logo = d.Agency.Logo.DataURL()
	}
	var html, text strings.Builder
	if err := cmp.Or(htmlPage.Execute(&html, p), textPage.Execute(&text, p)); err != nil {
		return letter, fmt.Errorf("laying out the digest: %w", err)
	}
	letter.Subject, letter.HTML, letter.Text, letter.Attachments = p.Subject, html.String(), text.String(), d.Report.Files
	return letter, nil
}

// address adds what is for one reader.
func (d Edition) address(p *page, l words.Language, c Copy) {
	p.Subject, p.Unsubscribe = l.Say(subjects[c.Purpose], p.Subject), link{l.Say("Unsubscribe from this digest"), c.Unsubscribe}
	if c.Purpose != ForApproval && c.Purpose != Reminder {
		return
	}
	p.Notice = l.Say("This digest is waiting for your approval, and is not sent without it.")
	if !c.GoesAt.IsZero() {
		p.Notice = l.Say("This digest is waiting for your approval, and is sent anyway on %s.", l.Date(c.GoesAt.In(d.Zone), shortMoment))
	}
	p.Approve = link{l.Say("Review and approve"), d.onThePages("/digests/"+d.ID.String(), nil)}
}

func (d Edition) onThePages(path string, query url.Values) string {
	if d.Pages == "" {
		return ""
	}
	return d.Pages + strings.TrimSuffix(path+"?"+query.Encode(), "?")
}

func (d Edition) page(l words.Language) page {
	from, until := d.From.In(d.Zone), d.Until.In(d.Zone)
	p := page{
		Language: d.Language, Heading: l.Say("Media digest"), Customer: oneLine(d.Customer), From: l.Date(from, moment), Until: l.Date(until, moment),
		Empty:       l.Say("No new articles were found in this period."),
		Footer:      l.Say("Each article is counted once. Those that are not listed are behind the links to more. Times are in %s.", d.Zone),
		NoteHeading: l.Say("Editor’s note"),
	}
	if len(d.Report.Files) > 0 {
		p.Attached = l.Say("The report on last month and the list of its articles are attached.")
	}
	for line := range strings.Lines(d.Note) {
		if line := oneLine(line); line != "" {
			p.Note = append(p.Note, line)
		}
	}
	p.Subject = l.Say("%s media digest, %s: %s", p.Customer, l.Date(until, date), headcount(l, d.Articles))
	if d.Articles == 0 {
		return p
	}
	p.Totals = headcount(l, d.Articles) + " · " + l.Say("%d outlets", d.Outlets)
	if len(d.Lead.Widest) > 0 {
		p.Lead = new(d.section(l, d.Lead))
	}
	unlisted := 0
	for _, found := range d.Sections {
		if found.Articles > 0 {
			p.Index = append(p.Index, section{Watch: oneLine(found.Voice.Label()), Articles: headcount(l, found.Articles)})
		} else if found.Voice.Role == customer.Own { // that nobody wrote of the customer is news too
			p.Quiet = l.Say("No new article names %s.", oneLine(found.Voice.Label()))
		}
		if len(found.Widest) > 0 {
			p.Sections = append(p.Sections, d.section(l, found))
		} else {
			unlisted += found.EventsHere
		}
	}
	if len(p.Index) < 2 || len(p.Index) > longestIndex {
		p.Index = nil
	}
	if unlisted > 0 {
		p.More = d.linkToMore(l, unlisted, customer.Voice{})
	}
	return p
}

// linkToMore leads to a voice's articles of the digest's days, or with the zero Voice to all of the customer's.
func (d Edition) linkToMore(l words.Language, events int, voice customer.Voice) link {
	zone := cmp.Or(d.PagesZone, d.Zone)
	listed := url.Values{"from": {d.From.In(zone).Format(time.DateOnly)}, "to": {d.Until.In(zone).Format(time.DateOnly)}}
	if len(voice.Watches) == 1 {
		listed.Set("watch", fmt.Sprintf("%016x", voice.Watches[0].ID))
	} else if listed.Set("customer", d.Customer); len(voice.Watches) > 1 {
		listed.Set("voice", voice.Name)
	}
	return link{l.Say("and %d more events", events), d.onThePages("/", listed)}
}

func (d Edition) section(l words.Language, found Section) section {
	s := section{Watch: l.Say("Highlights"), Articles: headcount(l, found.Articles), Colour: d.Agency.Fill()}
	if found.Voice.Watches != nil {
		s.Watch = oneLine(found.Voice.Label())
	}
	if found.Voice.Role == customer.Competitor {
		s.Role = l.Say("Competitor")
	}
	s.Totals = s.Articles
	if found.Events < found.Articles {
		s.Totals += " · " + l.Say("%d events", found.Events)
	}
	if found.Above > 0 {
		s.Totals += " · " + l.Say("%d articles in earlier sections", found.Above)
	}
	for _, e := range found.Widest {
		s.Events = append(s.Events, d.event(l, e, s.Watch))
	}
	if more := found.EventsHere - len(found.Widest); more > 0 {
		s.More = d.linkToMore(l, more, found.Voice)
	}
	return s
}

func headcount(l words.Language, articles int) string {
	if articles == 0 {
		return l.Say("no new articles")
	}
	return l.Say("%d articles", articles)
}

func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}
