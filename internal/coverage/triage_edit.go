package coverage

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"medya/internal/caller"
	"medya/internal/customer"
	"medya/internal/model"
)

// Bounds on triage.
const (
	mostSelected         = 1000
	mostTags, longestTag = 20, 50
	longestNote          = 2000
)

// TriageEdit names what to change. A nil field stays. Even an empty edit notes that someone has looked.
type TriageEdit struct {
	// Tags replaces the tags. AddTags and RemoveTags leave the others.
	Tags       *[]string `json:"tags,omitempty"`
	AddTags    []string  `json:"add_tags,omitempty"`
	RemoveTags []string  `json:"remove_tags,omitempty"`
	Tone       *string   `json:"tone,omitempty" doc:"positive, neutral, negative or none. It is for a mention's voice, or for an article's leading one."`
	Note       *string   `json:"note,omitempty" doc:"Never shown to clients."`
	AddNote    string    `json:"add_note,omitempty" doc:"A line to add to the note."`
	Marked     *bool     `json:"marked,omitempty" doc:"Whether it is picked for the report."`
	Hidden     *bool     `json:"hidden,omitempty" doc:"A mention is hidden from its watch, and an article or an event from all of its customer's."`
	// ForCustomer widens the selection to the same articles in all watches of their customers.
	ForCustomer bool `json:"for_customer,omitempty" doc:"Also in the customer's other watches that have the same articles."`

	// Tones are for several of an article's voices, by a watch of each.
	Tones map[uint64]string `json:"-"`
	// NoteWas is the note that Note was made from, if it was. A colleague's edit since then is not overwritten.
	NoteWas *string `json:"-"`
	// leavesUnread is for an edit of articles that nobody was shown.
	leavesUnread bool
}

var tonesInTurkish = map[string]string{"olumlu": Positive, "pozitif": Positive, "notr": Neutral, "tarafsiz": Neutral, "olumsuz": Negative,
	"negatif": Negative, "yok": NoTone}

// parseTone reads a tone or NoTone, in English or Turkish. Nothing typed gives "".
func parseTone(typed string) (string, error) {
	tone := cmp.Or(tonesInTurkish[model.BareName(typed)], model.BareName(typed))
	if tone != "" && tone != NoTone && !slices.Contains(Tones, tone) {
		return "", caller.Invalid("the tone is positive, neutral, negative or none")
	}
	return tone, nil
}

// StoredTone is "" for NoTone.
func StoredTone(typed string) (string, error) {
	tone, err := parseTone(typed)
	return strings.TrimPrefix(tone, NoTone), err
}

func cleanNote(typed string) string {
	return strings.TrimSpace(strings.ReplaceAll(strings.ToValidUTF8(typed, ""), "\r\n", "\n"))
}

// check refuses what is wrong whatever the articles have.
func (e TriageEdit) check() error {
	e.NoteWas = nil
	_, err := e.apply(Decision{}, nil, nil, "")
	_, toneErr := StoredTone(*cmp.Or(e.Tone, new("")))
	for _, tone := range e.Tones {
		_, oneErr := StoredTone(tone)
		toneErr = cmp.Or(toneErr, oneErr)
	}
	return cmp.Or(caller.CheckTagLists(e.Tags, e.AddTags, e.RemoveTags), toneErr, err)
}

// apply gives Tone to the voices of some watches.
func (e TriageEdit) apply(before Decision, directory *customer.Directory, toned []customer.Watch, by string) (Decision, error) {
	tags, note := *cmp.Or(e.Tags, &before.Tags), cleanNote(*cmp.Or(e.Note, &before.Note))
	if added := cleanNote(e.AddNote); added != "" && !slices.Contains(strings.Split(note, "\n"), added) {
		note = strings.TrimSpace(note + "\n" + added)
	}
	d := before.withNote(note, by).withMark(*cmp.Or(e.Marked, &before.Marked), by)
	d = d.withTags(model.WithoutTags(model.Tags(slices.Concat(tags, e.AddTags)), e.RemoveTags), by)
	for nth, w := range toned {
		typed, isGiven := e.Tones[w.ID]
		if !isGiven && e.Tone != nil && (nth == 0 || e.ForCustomer) {
			typed, isGiven = *e.Tone, true
		}
		if tone, _ := StoredTone(typed); isGiven { // check has refused any other
			d = d.withTone(directory.VoiceOf(w), tone, by)
		}
	}
	isBad := func(tag string) bool { return utf8.RuneCountInString(tag) > longestTag || caller.CheckName(tag) != nil }
	// What an upgrade has joined may be over the limits, and must not keep other edits out.
	switch {
	case e.NoteWas != nil && d.Note != before.Note && cleanNote(*e.NoteWas) != before.Note:
		return d, caller.Invalid("%s has changed the note meanwhile, to “%s”. Save again to replace that with yours", before.NoteBy, before.Note)
	case utf8.RuneCountInString(d.Note) > max(longestNote, utf8.RuneCountInString(before.Note)):
		return d, caller.Invalid("a note has at most %d characters", longestNote)
	case len(d.Tags) > max(mostTags, len(before.Tags)) || slices.ContainsFunc(d.Tags, isBad):
		return d, caller.Invalid("an article has at most %d tags, each of at most %d characters", mostTags, longestTag)
	}
	return d, nil
}
