package coverage

import (
	"time"
)

// Event is a watch's mentions that report one occurrence.
type Event struct {
	ID                string
	WatchID           uint64
	Mentions, Outlets int
	LastSeen          time.Time
	// Earliest are its first mentions, in the order in which they appeared. There is at least one.
	Earliest []Mention
}

// Key is the event's ID as a number.
func (e Event) Key() uint64 {
	key, _ := MentionKey(e.ID)
	return key
}

// First is the mention that appeared first.
func (e Event) First() Mention { return e.Earliest[0] }

// EventView is an event as JSON has it.
type EventView struct {
	ID              string    `json:"id"`
	Customer        string    `json:"customer"`
	Watch           string    `json:"watch"`
	Title           string    `json:"title"`
	Link            string    `json:"link"`
	FirstOutlet     string    `json:"first_outlet"`
	FirstOutletName string    `json:"first_outlet_name"`
	Outlets         int       `json:"outlets"`
	Mentions        int       `json:"mentions"`
	Began           time.Time `json:"began"`
	LastSeen        time.Time `json:"last_seen"`
}

// View describes the event by its first mention.
func (e Event) View() EventView {
	m := e.First()
	return EventView{e.ID, m.Customer, m.Watch, m.Title, m.Link, m.Outlet, m.OutletLabel(), e.Outlets, e.Mentions, m.Appeared, e.LastSeen}
}

// Stories folds the copies among the Earliest.
func (e Event) Stories() [][]Mention {
	return Fold(e.Earliest, func(m Mention) string { return m.Story })
}

// Fold gathers the mentions that share a key which is not empty, and keeps their order.
func Fold(mentions []Mention, key func(Mention) string) (groups [][]Mention) {
	places := map[string]int{}
	for _, m := range mentions {
		if place, seen := places[key(m)]; seen && key(m) != "" {
			groups[place] = append(groups[place], m)
		} else {
			places[key(m)], groups = len(groups), append(groups, []Mention{m})
		}
	}
	return groups
}

// Timeline is how an event spread.
type Timeline struct {
	Event
	// Arrivals has each outlet's first mention among the Earliest.
	Arrivals []Arrival
}

// Arrival is an outlet's taking up of an event.
type Arrival struct {
	Mention
	// Kind is empty for an outlet that has been given none.
	Kind string
}
