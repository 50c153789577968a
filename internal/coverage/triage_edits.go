package coverage

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"medya/internal/caller"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/model"
	"medya/internal/words"
)

// Bounds on triage.
const (
	mostSelected, mostTriaged = 1000, 20_000
	mostTags, longestTag      = 20, 50
	longestNote               = 2000
)

// TriageEdit names what to change. A nil field stays. Even an empty edit notes that someone has looked.
type TriageEdit struct {
	// Tags replaces the tags. AddTags and RemoveTags leave the others.
	Tags       *[]string `json:"tags,omitempty"`
	AddTags    []string  `json:"add_tags,omitempty"`
	RemoveTags []string  `json:"remove_tags,omitempty"`
	Tone       *string   `json:"tone,omitempty" doc:"positive, neutral, negative or none."`
	Note       *string   `json:"note,omitempty" doc:"Never shown to clients."`
	Marked     *bool     `json:"marked,omitempty" doc:"Whether it is picked for the report."`
	Hidden     *bool     `json:"hidden,omitempty"`
	// ForCustomer widens the selection to the same articles in all watches of their customers.
	ForCustomer bool `json:"for_customer,omitempty" doc:"Also in the customer's other watches that have the same articles."`
}

var tonesInTurkish = map[string]string{"olumlu": Positive, "pozitif": Positive, "notr": Neutral, "olumsuz": Negative, "negatif": Negative, "yok": NoTone}

// parseTone reads a tone or NoTone, in English or Turkish. Nothing typed gives "".
func parseTone(typed string) (string, error) {
	tone := cmp.Or(tonesInTurkish[model.BareName(typed)], model.BareName(typed))
	if tone != "" && tone != NoTone && !slices.Contains(Tones, tone) {
		return "", caller.Invalid("the tone is positive, neutral, negative or none")
	}
	return tone, nil
}

func checkTags(tags []string) error {
	if len(tags) > mostTags || slices.ContainsFunc(tags,
		func(tag string) bool { return utf8.RuneCountInString(tag) > longestTag || caller.CheckName(tag) != nil }) {
		return caller.Invalid("a mention has at most %d tags, each of at most %d characters", mostTags, longestTag)
	}
	return nil
}

func (e TriageEdit) apply(t Triage) (Triage, error) {
	caller.SetIfGiven(&t.Tags, e.Tags)
	caller.SetIfGiven(&t.Tone, e.Tone)
	caller.SetIfGiven(&t.Note, e.Note)
	caller.SetIfGiven(&t.Marked, e.Marked)
	t.Tags = model.WithoutTags(model.Tags(slices.Concat(t.Tags, e.AddTags)), e.RemoveTags)
	tone, err := parseTone(t.Tone)
	t.Tone, t.Note = strings.TrimPrefix(tone, NoTone), strings.TrimSpace(strings.ToValidUTF8(t.Note, ""))
	if utf8.RuneCountInString(t.Note) > longestNote {
		return t, caller.Invalid("a note has at most %d characters", longestNote)
	}
	return t, cmp.Or(err, checkTags(t.Tags))
}

// TriageResult is what an edit did.
type TriageResult struct {
	// Selected counts the mentions that it applied to, and Changed those that were otherwise before.
	Selected int `json:"selected"`
	Changed  int `json:"changed"`
	// Undo is for UndoHiding, if any were hidden.
	Undo int64 `json:"-"`
}

// Triage edits those of a selection's mentions that a filter picks.
func (s Analyst) Triage(ctx context.Context, filter MentionFilter, selection Selection, edit TriageEdit) (result TriageResult, err error) {
	ids := slices.Concat(selection.Mentions, selection.Stories, selection.Events)
	if len(ids) == 0 || len(ids) > mostSelected {
		return result, caller.Invalid("choose from 1 to %d mentions or events", mostSelected)
	} else if err := caller.CheckTagLists(edit.Tags, edit.AddTags, edit.RemoveTags); err != nil {
		return result, err
	}
	err = s.caller.Edit(ctx, db.CustomersLock, func(ctx context.Context) ([]caller.Change, error) {
		selected, err := s.selected(ctx, filter, selection)
		if err == nil && edit.ForCustomer {
			selected, err = s.inAllWatches(ctx, selected)
		}
		if err != nil {
			return nil, err
		}
		result, err = s.saveTriage(ctx, selected, edit.apply, edit.Hidden)
		if err != nil {
			return nil, err
		} else if result.Changed == 0 {
			return nil, saveLookedAt(ctx, s.db, selected)
		}
		return edit.logged(selection, s.watchesInWords(ctx, watchesOf(selected)...)), saveLookedAt(ctx, s.db, selected)
	})
	return result, err
}

// selected refuses a selection that has nothing, or names a mention that is not there.
func (s Analyst) selected(ctx context.Context, filter MentionFilter, selection Selection) ([]Triaged, error) {
	selected, err := readSelected(ctx, s.db, s.Within(filter), selection, mostTriaged+1)
	found := map[string]bool{}
	for _, m := range selected {
		found[MentionID(m.WatchID, m.Article)] = true
	}
	missing := slices.IndexFunc(selection.Mentions, func(id string) bool { return !found[strings.ToLower(id)] })
	switch {
	case err != nil:
		return nil, err
	case len(selected) > mostTriaged:
		return nil, caller.Invalid("at most %d mentions can be changed at once", mostTriaged)
	case missing >= 0:
		return nil, &caller.NotFoundError{Noun: caller.AMention, Name: selection.Mentions[missing]}
	case len(selected) == 0 && len(selection.Events) > 0:
		return nil, &caller.NotFoundError{Noun: caller.AnEvent, Name: selection.Events[0]}
	case len(selected) == 0:
		return nil, &caller.NotFoundError{Noun: caller.AStory, Name: selection.Stories[0]}
	}
	return selected, nil
}

// inAllWatches gives every mention that the customers of some mentions have of the same articles.
func (s Analyst) inAllWatches(ctx context.Context, selected []Triaged) (widened []Triaged, err error) {
	var watchIDs []uint64
	for _, m := range selected {
		watchIDs = append(watchIDs, m.WatchID)
	}
	watches, err := customer.ReadWatchesByID(ctx, s.db, watchIDs...)
	if err != nil {
		return nil, err
	}
	articles := map[string][]uint64{}
	for _, m := range selected {
		customerID := watches[m.WatchID].CustomerID
		articles[customerID] = append(articles[customerID], m.Article)
	}
	for customerID, ofCustomer := range articles {
		mentions, err := readTriageOfArticles(ctx, s.db, customerID, ofCustomer, mostTriaged+1)
		if err != nil {
			return nil, err
		}
		widened = append(widened, mentions...)
		if len(widened) > mostTriaged {
			return nil, caller.Invalid("at most %d mentions can be changed at once", mostTriaged)
		}
	}
	return widened, nil
}

// saveTriage writes only what changes, so that undoing a hiding leaves hidden what was so before.
func (s Analyst) saveTriage(ctx context.Context, selected []Triaged, change func(Triage) (Triage, error), hidden *bool) (result TriageResult, err error) {
	var edited, toggled []Triaged
	for _, m := range selected {
		after, err := change(m.Triage)
		if err != nil {
			return result, err
		}
		isEdited, isToggled := !after.Equal(m.Triage), hidden != nil && *hidden != m.Hidden
		m.Triage = after
		if isEdited {
			edited = append(edited, m)
		}
		if isToggled {
			toggled = append(toggled, m)
		}
		if isEdited || isToggled {
			result.Changed++
		}
	}
	result.Selected = len(selected)
	if len(toggled) > 0 {
		result.Undo, err = SaveHidden(ctx, s.db, toggled, *hidden)
	}
	return result, cmp.Or(err, saveTriage(ctx, s.db, edited))
}

// StillHidden counts the mentions that UndoHiding would put back.
func (s Analyst) StillHidden(ctx context.Context, undo int64) (int, error) {
	hidden, err := readHiddenWith(ctx, s.db, s.caller.Actor.Scope(), undo)
	return len(hidden), err
}

// UndoHiding puts back just the mentions that one edit hid.
func (s Analyst) UndoHiding(ctx context.Context, undo int64) error {
	return s.caller.Edit(ctx, db.CustomersLock, func(ctx context.Context) (changes []caller.Change, _ error) {
		hidden, err := readHiddenWith(ctx, s.db, s.caller.Actor.Scope(), undo)
		if err != nil {
			return nil, err
		}
		what := words.New("%s (%s)", words.Text("a mention"), s.watchesInWords(ctx, watchesOf(hidden)...))
		for _, m := range hidden {
			changes = append(changes, caller.ChangesOfID("mention unhide", MentionID(m.WatchID, m.Article), what, words.New("undone"))...)
		}
		_, err = SaveHidden(ctx, s.db, hidden, false)
		return changes, err
	})
}

// Mention finds a mention, whether or not it is hidden.
func (s Analyst) Mention(ctx context.Context, id string) (m Mention, hidden bool, err error) {
	m, hidden, err = readMention(ctx, s.db, s.Within(MentionFilter{}), id)
	if errors.Is(err, model.ErrNotFound) {
		err = &caller.NotFoundError{Noun: caller.AMention, Name: id}
	}
	return m, hidden, err
}
