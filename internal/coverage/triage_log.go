package coverage

import (
	"cmp"
	"fmt"

	"medya/internal/caller"
	"medya/internal/words"
)

var toneNames = map[string]words.Text{Positive: "positive", Neutral: "neutral", Negative: "negative", NoTone: "none"}

// logged gives a change for each thing that was selected.
func (e TriageEdit) logged(selection Selection) (changes []caller.Change) {
	details := e.details()
	for _, kind := range []struct {
		ids                        []string
		noun, triage, hide, unhide words.Text
	}{
		{selection.Mentions, "a mention", "mention triage", "mention hide", "mention unhide"},
		{selection.Stories, "a story", "story triage", "story hide", "story unhide"},
		{selection.Events, "an event", "event triage", "event hide", "event unhide"},
	} {
		action := kind.triage
		if e.Hidden != nil && *e.Hidden {
			action = kind.hide
		} else if e.Hidden != nil {
			action = kind.unhide
		}
		for _, id := range kind.ids {
			changes = append(changes, caller.ChangesOfID(action, id, words.New(kind.noun), details)...)
		}
	}
	return changes
}

// details has no note's text, which an erasure could not reach in the log.
func (e TriageEdit) details() words.Message {
	var details []words.Message
	add := func(applies bool, text words.Text, args ...any) {
		if applies {
			details = append(details, words.New(text, args...))
		}
	}
	tags := *cmp.Or(e.Tags, new([]string))
	tone, _ := parseTone(*cmp.Or(e.Tone, new(""))) // the edit has been applied
	add(len(e.AddTags) > 0, "add tags %s", fmt.Sprintf("%q", e.AddTags))
	add(e.ForCustomer, "for the whole customer")
	add(e.Marked != nil && *e.Marked, "marked true")
	add(e.Marked != nil && !*e.Marked, "marked false")
	add(e.Note != nil, "note")
	add(len(e.RemoveTags) > 0, "remove tags %s", fmt.Sprintf("%q", e.RemoveTags))
	add(len(tags) > 0, "tags %s", fmt.Sprintf("%q", tags))
	add(e.Tone != nil, "tone %s", toneNames[cmp.Or(tone, NoTone)])
	return words.Join("%s, %s", details...)
}
