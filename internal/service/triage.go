package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"medya/internal/model"
	"medya/internal/store"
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

var tonesInTurkish = map[string]string{"olumlu": model.Positive, "pozitif": model.Positive, "notr": model.Neutral, "olumsuz": model.Negative, "negatif": model.Negative, "yok": model.NoTone}

// parseTone reads a tone or model.NoTone, in English or Turkish. Nothing typed gives "".
func parseTone(typed string) (string, error) {
	tone := cmp.Or(tonesInTurkish[model.BareName(typed)], model.BareName(typed))
	if tone != "" && tone != model.NoTone && !slices.Contains(model.Tones, tone) {
		return "", invalid("the tone is positive, neutral, negative or none")
	}
	return tone, nil
}

func checkTags(tags []string) error {
	if len(tags) > mostTags || slices.ContainsFunc(tags, func(tag string) bool { return utf8.RuneCountInString(tag) > longestTag || checkName(tag) != nil }) {
		return invalid("a mention has at most %d tags, each of at most %d characters", mostTags, longestTag)
	}
	return nil
}

func (e TriageEdit) apply(t model.Triage) (model.Triage, error) {
	setIfGiven(&t.Tags, e.Tags)
	setIfGiven(&t.Tone, e.Tone)
	setIfGiven(&t.Note, e.Note)
	setIfGiven(&t.Marked, e.Marked)
	t.Tags = slices.DeleteFunc(model.Tags(slices.Concat(t.Tags, e.AddTags)), FeedEdit{RemoveTags: e.RemoveTags}.removes)
	tone, err := parseTone(t.Tone)
	t.Tone, t.Note = strings.TrimPrefix(tone, model.NoTone), strings.TrimSpace(strings.ToValidUTF8(t.Note, ""))
	if utf8.RuneCountInString(t.Note) > longestNote {
		return t, invalid("a note has at most %d characters", longestNote)
	}
	return t, cmp.Or(err, checkTags(t.Tags))
}

// logged has no note's text, which an erasure could not reach there.
func (e TriageEdit) logged(selection model.Selection) (changes []model.Change) {
	verb, details := "triage", []string{}
	if e.Hidden != nil {
		verb = map[bool]string{true: "hide", false: "unhide"}[*e.Hidden]
	}
	for name, tags := range map[string][]string{"add tags": e.AddTags, "remove tags": e.RemoveTags, "tags": *cmp.Or(e.Tags, new([]string))} {
		if len(tags) > 0 {
			details = append(details, fmt.Sprintf("%s %q", name, tags))
		}
	}
	if e.Tone != nil {
		details = append(details, "tone "+cmp.Or(*e.Tone, model.NoTone))
	}
	if e.Marked != nil {
		details = append(details, fmt.Sprint("marked ", *e.Marked))
	}
	if e.Note != nil {
		details = append(details, "note")
	}
	if e.ForCustomer {
		details = append(details, "for the whole customer")
	}
	slices.Sort(details)
	for noun, ids := range map[Noun][]string{AMention: selection.Mentions, AStory: selection.Stories, AnEvent: selection.Events} {
		for _, id := range ids {
			changes = append(changes, logged(string(noun)+" "+verb, id, strings.Join(details, ", "))...)
		}
	}
	return changes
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
func (s Analyst) Triage(ctx context.Context, filter model.MentionFilter, selection model.Selection, edit TriageEdit) (result TriageResult, err error) {
	ids := slices.Concat(selection.Mentions, selection.Stories, selection.Events)
	if len(ids) == 0 || len(ids) > mostSelected {
		return result, invalid("choose from 1 to %d mentions or events", mostSelected)
	} else if err := checkTagLists(edit.Tags, edit.AddTags, edit.RemoveTags); err != nil {
		return result, err
	}
	err = s.edit(ctx, store.CustomersTurn, func(ctx context.Context) ([]model.Change, error) {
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
			return nil, s.store.SaveLookedAt(ctx, selected)
		}
		return edit.logged(selection), s.store.SaveLookedAt(ctx, selected)
	})
	return result, err
}

// selected refuses a selection that has nothing, or names a mention that is not there.
func (s Analyst) selected(ctx context.Context, filter model.MentionFilter, selection model.Selection) ([]store.Triaged, error) {
	selected, err := s.store.Selected(ctx, s.within(filter), selection, mostTriaged+1)
	found := map[string]bool{}
	for _, m := range selected {
		found[model.MentionID(m.WatchID, m.Article)] = true
	}
	missing := slices.IndexFunc(selection.Mentions, func(id string) bool { return !found[strings.ToLower(id)] })
	switch {
	case err != nil:
		return nil, err
	case len(selected) > mostTriaged:
		return nil, invalid("at most %d mentions can be changed at once", mostTriaged)
	case missing >= 0:
		return nil, &NotFoundError{AMention, selection.Mentions[missing]}
	case len(selected) == 0 && len(selection.Events) > 0:
		return nil, &NotFoundError{AnEvent, selection.Events[0]}
	case len(selected) == 0:
		return nil, &NotFoundError{AStory, selection.Stories[0]}
	}
	return selected, nil
}

// inAllWatches gives every mention that the customers of some mentions have of the same articles.
func (s Analyst) inAllWatches(ctx context.Context, selected []store.Triaged) (widened []store.Triaged, err error) {
	var watchIDs []uint64
	for _, m := range selected {
		watchIDs = append(watchIDs, m.WatchID)
	}
	watches, err := s.store.WatchesByID(ctx, watchIDs...)
	if err != nil {
		return nil, err
	}
	articles := map[string][]uint64{}
	for _, m := range selected {
		customerID := watches[m.WatchID].CustomerID
		articles[customerID] = append(articles[customerID], m.Article)
	}
	for customerID, ofCustomer := range articles {
		mentions, err := s.store.TriageOfArticles(ctx, customerID, ofCustomer, mostTriaged+1)
		if err != nil {
			return nil, err
		}
		widened = append(widened, mentions...)
		if len(widened) > mostTriaged {
			return nil, invalid("at most %d mentions can be changed at once", mostTriaged)
		}
	}
	return widened, nil
}

// saveTriage writes only what changes, so that undoing a hiding leaves hidden what was so before.
func (s Analyst) saveTriage(ctx context.Context, selected []store.Triaged, change func(model.Triage) (model.Triage, error), hidden *bool) (result TriageResult, err error) {
	var edited, toggled []store.Triaged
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
		result.Undo, err = s.store.SaveHidden(ctx, toggled, *hidden)
	}
	return result, cmp.Or(err, s.store.SaveTriage(ctx, edited))
}

// HideMention takes a mention out of its watch's views, digests and exports, or puts it back.
func (s Analyst) HideMention(ctx context.Context, id string, hidden bool) error {
	_, err := s.Triage(ctx, model.MentionFilter{}, model.Selection{Mentions: []string{id}}, TriageEdit{Hidden: &hidden})
	return err
}

// HideStory does that to every mention of a story.
func (s Analyst) HideStory(ctx context.Context, story string, hidden bool) error {
	_, err := s.Triage(ctx, model.MentionFilter{}, model.Selection{Stories: []string{story}}, TriageEdit{Hidden: &hidden})
	return err
}

// StillHidden counts the mentions that UndoHiding would put back.
func (s Analyst) StillHidden(ctx context.Context, undo int64) (int, error) {
	hidden, err := s.store.HiddenWith(ctx, s.actor.Scope(), undo)
	return len(hidden), err
}

// UndoHiding puts back just the mentions that one edit hid.
func (s Analyst) UndoHiding(ctx context.Context, undo int64) error {
	return s.edit(ctx, store.CustomersTurn, func(ctx context.Context) (changes []model.Change, _ error) {
		hidden, err := s.store.HiddenWith(ctx, s.actor.Scope(), undo)
		if err != nil {
			return nil, err
		}
		for _, m := range hidden {
			changes = append(changes, logged("mention unhide", model.MentionID(m.WatchID, m.Article), "undone")...)
		}
		_, err = s.store.SaveHidden(ctx, hidden, false)
		return changes, err
	})
}

// Mention finds a mention, whether or not it is hidden.
func (s Analyst) Mention(ctx context.Context, id string) (m model.Mention, hidden bool, err error) {
	m, hidden, err = s.store.Mention(ctx, s.within(model.MentionFilter{}), id)
	if errors.Is(err, model.ErrNotFound) {
		err = &NotFoundError{AMention, id}
	}
	return m, hidden, err
}
