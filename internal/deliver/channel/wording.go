package channel

import (
	"time"

	"medya/internal/coverage"
	"medya/internal/model"
	"medya/internal/words"
)

// Reader is who an alert is put into words for.
type Reader struct {
	Language words.Language
	Zone     *time.Location
}

// Each text begins with the number of outlets.
var outletsOfKind = map[string]words.Text{
	"": "%d outlets", model.National: "%d national outlets", model.Local: "%d local outlets",
	model.Trade: "%d trade outlets", model.Agency: "%d agency outlets",
}

var firstAmong = map[string]words.Text{
	model.National: "first among national outlets", model.Local: "first among local outlets",
	model.Trade: "first among trade outlets", model.Agency: "first among agency outlets",
}

// Escalation is the Message of a new event, a spread or a spike at a time, for an alert that counts one kind of outlet or all.
func (r Reader) Escalation(n Notification, kind string, at time.Time) string {
	l := r.Language
	outlets := l.Say(outletsOfKind[kind], n.Outlets)
	switch n.Type {
	case TypeSpread:
		return l.Say("Spreading: now in %s", outlets)
	case TypeWarning:
		if n.National != "" {
			return l.Say("%d papers in %s had this first, and now %s has it", n.Outlets, n.Province, n.National)
		}
		return l.Say("%d papers in %s have this, and no national outlet yet", n.Outlets, n.Province)
	case TypeTurn:
		return l.Say("A new turn, in %s", outlets)
	case TypeNational:
		return l.Say("The first national outlet: %s", n.Mention.OutletLabel())
	case TypeDoubling:
		return l.Say("It has doubled, to %s", outlets)
	case TypeSpike:
		at, usual := at.In(r.Zone), l.Say("about %.0f", n.Usual)
		if n.Usual < 0.75 {
			usual = l.Say("fewer than one")
		}
		return l.Say("%d mentions from %s in the hour to %s. That hour of a %s usually brings %s.",
			n.Mentions, outlets, at.Format("15:04"), l.Weekday(at), usual)
	}
	return l.Say(firstAmong[kind])
}

// Test is the Message of a test.
func (r Reader) Test() string { return r.Language.Say("This is a test of your news alert.") }

// Flood stands for news that is too much to post, and links to where it can be read.
func (r Reader) Flood(count int, link string) Notification {
	title := r.Language.Say("There are %d in all, too many to post here. The link leads to every one.", count)
	return Notification{Type: TypeSystem, Mention: coverage.Mention{Title: title, Link: link}}
}

// AfterQuiet opens the message with what quiet hours have held, and links to where all of that can be read.
func (r Reader) AfterQuiet(count int, link string) Notification {
	title := r.Language.Say("Held during the quiet hours: %d. The link leads to every one.", count)
	return Notification{Type: TypeSystem, Mention: coverage.Mention{Title: title, Link: link}}
}
