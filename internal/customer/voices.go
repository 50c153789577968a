package customer

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"medya/internal/model"
)

// lookBackReach is how long before it was added a watch counts as watched.
const lookBackReach = 3 * 24 * time.Hour

// Voice is whom articles are about: the customer with all its own watches, or a competitor with its one or several.
// Each topic stands alone in the same way, but has no share.
type Voice struct {
	Name, Role string
	// Watches are in order. There is at least one.
	Watches []Watch
}

// ID is that of the voice's first watch.
func (v Voice) ID() uint64 { return v.Watches[0].ID }

// Label is what people read. A watch that is alone in its voice goes by its own name.
func (v Voice) Label() string {
	if len(v.Watches) == 1 && v.Watches[0].Voice == "" {
		return v.Watches[0].Name
	}
	return v.Name
}

// VoiceKey is shared by the watches of one voice.
func (w Watch) VoiceKey() string {
	switch w.Role {
	case Own:
		return w.CustomerID + "\n"
	case Competitor: // so a watch can join another by giving that one's name
		return w.CustomerID + "\n " + model.FoldName(w.VoiceName())
	}
	return strconv.FormatUint(w.ID, 10)
}

// VoiceName is the customer's name for an own watch.
func (w Watch) VoiceName() string {
	if w.Role == Own {
		return w.Customer
	}
	return cmp.Or(w.Voice, w.Name)
}

// inOrder puts a customer's own watches first, then competitors and topics, each as they were added, and keeps a voice's together.
// An article's first watch leads it. Internal ones come last, so that staff and clients see the same one lead.
func inOrder(watches []Watch) (ordered []Watch) {
	slices.SortFunc(watches, func(a, b Watch) int {
		return cmp.Or(slices.Index(WatchRoles, a.Role)-slices.Index(WatchRoles, b.Role),
			cmp.Compare(a.Added, b.Added), cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID))
	})
	for _, internal := range []bool{false, true} {
		for _, voice := range Voices(slices.DeleteFunc(slices.Clone(watches), func(w Watch) bool { return w.Internal != internal })) {
			ordered = append(ordered, voice.Watches...)
		}
	}
	return ordered
}

// Voices gathers watches, and keeps their order.
func Voices(watches []Watch) (voices []Voice) {
	places := map[string]int{}
	for _, w := range watches {
		if place, found := places[w.VoiceKey()]; found {
			voices[place].Watches = append(voices[place].Watches, w)
		} else {
			places[w.VoiceKey()], voices = len(voices), append(voices, Voice{w.VoiceName(), w.Role, []Watch{w}})
		}
	}
	return voices
}

// AllWatchedSince is from when what the watches found can be compared.
func AllWatchedSince(watches []Watch) time.Time {
	last := -lookBackReach.Microseconds()
	for _, w := range watches {
		last = max(last, min(w.Added-lookBackReach.Microseconds(), cmp.Or(w.UploadedFrom, w.Added)))
	}
	return time.UnixMicro(last).Truncate(time.Millisecond)
}

// ComparedSince is from when the share of voice among some watches is counted.
func ComparedSince(watches []Watch) time.Time {
	return AllWatchedSince(slices.DeleteFunc(slices.Clone(watches), func(w Watch) bool { return w.Internal || !w.InShareOfVoice() }))
}

// IDsOf lists the watches' IDs.
func IDsOf(watches []Watch) []uint64 {
	ids := make([]uint64, len(watches))
	for i, w := range watches {
		ids[i] = w.ID
	}
	return ids
}

// NamesOf lists the watches' names.
func NamesOf(watches []Watch) []string {
	names := make([]string, len(watches))
	for i, w := range watches {
		names[i] = w.Name
	}
	return names
}
