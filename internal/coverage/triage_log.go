package coverage

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"medya/internal/caller"
	"medya/internal/customer"
	"medya/internal/words"
)

var toneNames = map[string]words.Text{Positive: "positive", Neutral: "neutral", Negative: "negative", NoTone: "none"}

// watchesInWords names the watches that an edit reached, since people are not shown the IDs in the log.
func watchesInWords(watches []customer.Watch) words.Message {
	const most = 3
	var names []string
	for _, w := range watches {
		if name := customer.WatchSubject(w); len(names) <= most && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if len(names) > most {
		names[most] = "…"
	}
	return words.Verbatim(strings.Join(names, ", "))
}

// logged gives a change for each thing that was selected.
func (e TriageEdit) logged(selection Selection, watches words.Message) (changes []caller.Change) {
	details := e.details()
	for _, kind := range []struct {
		ids                        []string
		noun, triage, hide, unhide words.Text
	}{
		{selection.Mentions, "a mention", "mention triage", "mention hide", "mention unhide"},
		{selection.Stories, "a story", "story triage", "story hide", "story unhide"},
		{selection.Articles, "an article", "article triage", "article hide", "article unhide"},
		{selection.Events, "an event", "event triage", "event hide", "event unhide"},
	} {
		action := kind.triage
		if e.Hidden != nil && *e.Hidden {
			action = kind.hide
		} else if e.Hidden != nil {
			action = kind.unhide
		}
		for _, id := range kind.ids {
			changes = append(changes, caller.ChangesOfID(action, id, words.New("%s (%s)", kind.noun, watches), details)...)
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
	add(len(e.AddTags) > 0, "add tags %s", words.Quoted(e.AddTags))
	add(e.ForCustomer, "for the whole customer")
	add(e.Marked != nil && *e.Marked, "marked true")
	add(e.Marked != nil && !*e.Marked, "marked false")
	add(e.Note != nil || e.AddNote != "", "note")
	add(len(e.RemoveTags) > 0, "remove tags %s", words.Quoted(e.RemoveTags))
	add(len(tags) > 0, "tags %s", words.Quoted(tags))
	add(e.Tone != nil, "tone %s", toneNames[cmp.Or(tone, NoTone)])
	for _, id := range slices.Sorted(maps.Keys(e.Tones)) {
		tone, _ := parseTone(e.Tones[id])
		add(true, "tone %s", toneNames[cmp.Or(tone, NoTone)])
	}
	return words.Join("%s, %s", slices.CompactFunc(details, func(a, b words.Message) bool { return a.String() == b.String() })...)
}
