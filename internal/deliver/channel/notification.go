package channel

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode"

	"medya/internal/coverage"
	"medya/internal/match/concern"
	"medya/internal/words"
)

// Timeout bounds a post, from looking up the host to the last answer.
const Timeout = 20 * time.Second

// The types of Notification, as webhooks name them.
const (
	TypeMention    = "mention"
	TypeStory      = "story"
	TypeEvent      = "event"
	TypeSpread     = "spread"
	TypeSpike      = "spike"
	TypeWarning    = "warning"
	TypeTurn       = "turn"
	TypeNational   = "national"
	TypeDoubling   = "doubling"
	TypeRetraction = "retraction"
	TypeSystem     = "system"
	TypeTest       = "test"
)

// Client delivers events. It does not retry.
type Client struct {
	// HTTP should be a fetch.GuardedClient, as customers choose the addresses.
	HTTP      *http.Client
	UserAgent string
	SMTP      SMTP
	Bot       Bot
}

// Refusal is an answer to one delivery, so others are still worth a try.
type Refusal struct {
	error
	// Permanent is set if the receiver is gone, and must not be tried again.
	Permanent bool
	// RetryAfter is how long it has asked to be left alone.
	RetryAfter time.Duration
	// ofSender is set if a mail server has refused our account, our name or our message, and not the mailbox.
	ofSender bool
}

func (r Refusal) Unwrap() error { return r.error }

// Notification is one alert.
type Notification struct {
	// ID stays the same when a delivery is repeated.
	ID, Type string
	Mention  coverage.Mention
	// Watches are all that found the mention's article, its own first.
	Watches []string
	// Outlets is how many outlets carry the mention's story or event so far, or a spike's mentions.
	Outlets int
	Message string
	// Concern is set for an alert that is limited to those.
	Concern coverage.VoiceTone
	// Mentions and Usual are a spike's figures, and Behind its largest events.
	Mentions int
	Usual    float64
	Behind   []coverage.Event
	// OutletNames are the first outlets of a spread or a warning. Timeline is the address of its page, or of a dossier's.
	OutletNames []string
	Timeline    string
	// Province is a warning's, and National the outlet that has overtaken one that was held up. IsRoutine keeps a spread from being urgent.
	Province, National, Dossier string
	IsRoutine                   bool
}

// IsUrgent is set for what people must not overlook.
func (e Notification) IsUrgent() bool {
	return e.Type == TypeSpread && !e.IsRoutine || e.Type == TypeSpike || e.Type == TypeWarning
}

// entries gives the events as people read them. A spike is followed by the events behind it.
func entries(notifications []Notification, reader Reader) (shown []entry) {
	for _, e := range notifications {
		shown = append(shown, e.entry(reader))
		for _, behind := range e.Behind {
			shown = append(shown, Notification{Type: TypeEvent, Mention: behind.First().Mention, Watches: behind.First().Watches, Outlets: behind.Outlets}.entry(reader))
		}
	}
	return shown
}

// entry is an event as people read it.
type entry struct {
	Headline, Link, Details string
	// Alarm is the banner of an urgent one, or of a concern.
	Alarm string
	// The rest is a spread's.
	Outlets, Timeline, TimelineLabel string
}

func (e entry) timelineInText() string {
	if e.Timeline == "" {
		return ""
	}
	return e.TimelineLabel + ": " + e.Timeline
}

var linkLabels = map[string]words.Text{
	TypeSpread: "See how it has spread", TypeWarning: "See it on the map",
	TypeTurn: "Open the dossier", TypeNational: "Open the dossier", TypeDoubling: "Open the dossier",
}

func (e Notification) entry(reader Reader) entry {
	m, l := e.Mention, reader.Language
	var shown entry
	switch {
	case e.Type == TypeRetraction:
		shown.Headline = l.Say("A mention was taken down")
	case m.Title != "" || m.Link != "":
		shown.Headline, shown.Link = oneLine(m.Title), webLink(m.Link)
	default:
		shown.Headline = oneLine(e.Message)
	}
	if shown.Headline == "" {
		shown.Headline = l.Say("(no title)")
	}
	shown.Outlets, shown.Timeline, shown.TimelineLabel = oneLine(strings.Join(e.OutletNames, ", ")), webLink(e.Timeline), l.Say(linkLabels[e.Type])
	if e.National != "" {
		shown.TimelineLabel = l.Say(linkLabels[TypeSpread])
	}
	switch e.Type {
	case TypeSpread, TypeWarning:
		if e.IsUrgent() {
			shown.Alarm, e.Message = oneLine(e.Message), ""
		}
		if more := e.Outlets - len(e.OutletNames); more > 0 && shown.Outlets != "" {
			shown.Outlets += " " + l.Say("and %d more", more)
		}
	case TypeTurn, TypeNational, TypeDoubling:
		shown.Alarm, e.Message, e.Outlets = oneLine(e.Message), "", 0
	case TypeSpike:
		shown.Alarm = l.Say("Spike: %d mentions in an hour", e.Mentions)
	}
	if e.Concern.Concern != "" {
		worry := l.Say("May be bad news for %s: %s", oneLine(e.Concern.Voice), l.Say(concern.KindNames[e.Concern.Concern]))
		shown.Alarm = strings.TrimSuffix(worry+" · "+shown.Alarm, " · ")
	}
	var details []string
	add := func(present bool, detail string) {
		if present {
			details = append(details, oneLine(detail))
		}
	}
	labels := cmp.Or(strings.Join(e.Watches, ", "), m.Watch, m.Customer)
	add(labels != "", labels)
	add(m.OutletLabel() != "", m.OutletLabel())
	add(!m.FirstSeen.IsZero(), l.Digits(m.FirstSeen.In(reader.Zone)))
	add(e.Outlets > 1 && !e.IsUrgent() && e.Type != TypeSpread, l.Say("%d outlets", e.Outlets))
	add(len(m.Words) > 0 && e.Type != TypeRetraction, strings.Join(m.Words, ", "))
	add(e.Message != "" && oneLine(e.Message) != shown.Headline, e.Message)
	shown.Details = strings.Join(details, " · ")
	return shown
}

// oneLine turns line breaks and other control characters into single spaces.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

var linkEscaper = strings.NewReplacer("<", "%3C", ">", "%3E", "|", "%7C", " ", "%20")

// webLink returns a link that can stand in any markup, or nothing if it does not lead to the web.
func webLink(link string) string {
	if u, err := url.Parse(link); err != nil || u.Scheme != "http" && u.Scheme != "https" {
		return ""
	}
	return linkEscaper.Replace(link)
}
