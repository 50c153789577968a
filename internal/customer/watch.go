package customer

import (
	"strings"
	"time"
)

// The roles of a watch: what it finds is the customer itself, a rival, or a subject.
const (
	Own        = "own"
	Competitor = "competitor"
	Topic      = "topic"
)

// WatchRoles lists them in the order in which a reader wants them.
var WatchRoles = []string{Own, Competitor, Topic}

// Watch is a customer's saved query.
type Watch struct {
	ID         uint64 `json:"-"`
	CustomerID string `json:"-"`
	Customer   string `json:"customer"`
	Name       string `json:"name"`
	Query      string `json:"query"`
	Role       string `json:"role" enum:"own,competitor,topic"`
	// FollowedOnly limits the watch to the feeds that its customer follows.
	FollowedOnly bool   `json:"followed_only"`
	Internal     bool   `json:"internal" doc:"Set for the agency's own work. Its name, and what it alone finds, reach no client."`
	Voice        string `json:"voice,omitempty" doc:"The name under which several watches of one competitor count as one."`
	// Added is a time in microseconds. So is UploadedFrom, the first day of the past that spreadsheets have brought. Only a Directory has that.
	Added        int64 `json:"-"`
	UploadedFrom int64 `json:"-"`
	Removed      bool  `json:"-"`
	Version      int64 `json:"-"`
	// LookBackAsked is when an edit last asked for a look back, in microseconds, and Rematch whether it is to end mentions too.
	LookBackAsked int64 `json:"-"`
	Rematch       bool  `json:"-"`
	// Declined has the keys of the proposed exceptions that are not wanted, with spaces between them.
	Declined string `json:"-"`
}

// InShareOfVoice reports whether the watch is one of the voices that are compared.
func (w Watch) InShareOfVoice() bool { return w.Role == Own || w.Role == Competitor }

// SavedAt is when the watch was added or last edited.
func (w Watch) SavedAt() time.Time { return time.UnixMicro(w.Version) }

// AtomPath is where the public listener serves the watch that has a token.
func AtomPath(token string) string { return "/watch/" + token + ".atom" }

// AtomURL is that path at the address of a public listener.
func AtomURL(public, token string) string { return strings.TrimSuffix(public, "/") + AtomPath(token) }
