package coverage

import (
	"slices"
	"time"

	"medya/internal/customer"
)

// Event is a customer's articles that report one occurrence.
type Event struct {
	ID                string
	Articles, Outlets int
	LastSeen          time.Time
	// Labels are the watches that found any of it, in order.
	Labels []customer.Watch
	// Earliest are its first articles, in the order in which they appeared. There is at least one.
	Earliest []Article
	// Reports has a number for each wording that it has, also beyond the Earliest.
	Reports []uint64
}

// Key is the event's ID as a number.
func (e Event) Key() uint64 {
	key, _ := ParseKey(e.ID)
	return key
}

// First is the article that appeared first.
func (e Event) First() Article { return e.Earliest[0] }

// Stories folds the copies among the Earliest.
func (e Event) Stories() [][]Article {
	return Fold(e.Earliest, func(a Article) uint64 { return a.Report })
}

// EventView is an event as JSON has it.
type EventView struct {
	ID              string    `json:"id"`
	Customer        string    `json:"customer"`
	Watch           string    `json:"watch" doc:"The first of its watches."`
	Watches         []string  `json:"watches"`
	Title           string    `json:"title"`
	Link            string    `json:"link"`
	FirstOutlet     string    `json:"first_outlet"`
	FirstOutletName string    `json:"first_outlet_name"`
	Outlets         int       `json:"outlets"`
	Mentions        int       `json:"mentions" doc:"One for each article, however many watches found it."`
	Began           time.Time `json:"began"`
	LastSeen        time.Time `json:"last_seen"`
}

// View describes the event by its first article.
func (e Event) View() EventView {
	a := e.First()
	return EventView{
		e.ID, a.Customer, e.Labels[0].Name, customer.NamesOf(e.Labels), a.Title, a.Link, a.Outlet, a.OutletLabel(), e.Outlets, e.Articles, a.Appeared, e.LastSeen,
	}
}

// Timeline is how an event spread.
type Timeline struct {
	Event
	// Arrivals has each outlet's first article among the Earliest.
	Arrivals []Arrival
}

// Leading has the leading mention of each of the Earliest.
func (t Timeline) Leading() (mentions []Mention) {
	for _, a := range t.Earliest {
		mentions = append(mentions, a.Mention)
	}
	return mentions
}

// Arrival is an outlet's taking up of an event.
type Arrival struct {
	Article
	// Kind is empty for an outlet that has been given none.
	Kind string
}

// HasUploads reports whether LastSeen may be the time of an upload, and not of the news.
func (e Event) HasUploads() bool {
	return slices.ContainsFunc(e.Earliest, func(a Article) bool { return a.Imported })
}

// OutletNames are those of the Earliest, in their order.
func (e Event) OutletNames() (names []string) {
	for _, ofOutlet := range Fold(e.Earliest, func(a Article) string { return a.Outlet }) {
		names = append(names, ofOutlet[0].OutletLabel())
	}
	return names
}
