package coverage

import (
	"slices"
	"time"

	"medya/internal/customer"
	"medya/internal/match/concern"
	"medya/internal/model"
)

// Article is a piece of news as a customer has it: once, with its watches as labels. Its text is that of its leading mention.
// Its tone, its concern and whether it is InHeadline are those of that mention's voice.
type Article struct {
	ID string `json:"id"`
	Mention
	Day      string      `json:"day" doc:"The date of publication where that is believable, and else the day when it was first seen."`
	Watches  []string    `json:"watches" doc:"The first leads."`
	Role     string      `json:"role" enum:"own,competitor,topic" doc:"That of the leading watch."`
	Voices   []VoiceTone `json:"voices"`
	Internal bool        `json:"internal,omitempty" doc:"Set if only internal watches found it."`
	SetBy    SetBy       `json:"set_by,omitzero" doc:"Not for clients."`

	// Labels are the Watches.
	Labels []customer.Watch `json:"-"`
}

// VoiceTone is an article's tone towards one of those whom it is about.
type VoiceTone struct {
	Voice        string       `json:"voice"`
	Tone         string       `json:"tone"`
	Mention      string       `json:"mention" doc:"The ID by which this tone is set."`
	Concern      concern.Kind `json:"concern,omitempty" doc:"Not for clients."`
	WatchID      uint64       `json:"-"`
	ConcernWords string       `json:"-"`
}

// DateOf gives the moment on an article's day. A date without a time gives way to when the article was seen, if that was on the same day.
func DateOf(published *time.Time, firstSeen time.Time, zone *time.Location) time.Time {
	if published == nil || published.Year() < FirstYear || published.After(firstSeen) || published.Equal(model.StartOfDay(firstSeen.In(zone))) {
		return firstSeen
	}
	return published.Truncate(time.Second)
}

// articleOf joins a customer's mentions of one article.
func (q Query) articleOf(mentions []Mention) Article {
	slices.SortFunc(mentions, func(a, b Mention) int { return q.places[a.WatchID] - q.places[b.WatchID] })
	mentions = slices.CompactFunc(mentions, func(a, b Mention) bool { return a.WatchID == b.WatchID })
	lead := q.facts.directory.Watch(mentions[0].WatchID)
	a := Article{
		ID: ArticleID(customer.Key(lead.CustomerID), mentions[0].Number), Mention: mentions[0],
		Role: lead.Role, Internal: true, SetBy: mentions[0].SetBy,
	}
	a.Words = []string{}
	voices := map[string]int{}
	for _, m := range mentions {
		w := q.facts.directory.Watch(m.WatchID)
		a.Labels, a.Watches, a.Internal = append(a.Labels, w), append(a.Watches, w.Name), a.Internal && w.Internal
		nth, isKnown := voices[w.VoiceKey()]
		if !isKnown {
			nth = len(a.Voices)
			voices[w.VoiceKey()], a.Voices = nth, append(a.Voices, VoiceTone{Voice: w.VoiceName(), Tone: m.Tone, Mention: m.ID, WatchID: w.ID})
		}
		if a.Voices[nth].Concern == "" {
			a.Voices[nth].Concern, a.Voices[nth].ConcernWords = m.Concern, m.ConcernWords
		}
		a.InHeadline = a.InHeadline || nth == 0 && m.InHeadline
		for _, word := range m.Words {
			if !slices.Contains(a.Words, word) {
				a.Words = append(a.Words, word)
			}
		}
		a.Dated, a.FirstSeen, a.Appeared = earlier(a.Dated, m.Dated), earlier(a.FirstSeen, m.FirstSeen), earlier(a.Appeared, m.Appeared)
	}
	a.Concern, a.ConcernWords = a.Voices[0].Concern, a.Voices[0].ConcernWords
	a.Day = a.Dated.In(q.facts.zone).Format(time.DateOnly)
	return a
}

func earlier(a, b time.Time) time.Time {
	if b.Before(a) {
		return b
	}
	return a
}

// Fold gathers what shares a key, and keeps the order.
func Fold[T any, Key comparable](all []T, key func(T) Key) (groups [][]T) {
	places := map[Key]int{}
	for _, one := range all {
		if place, seen := places[key(one)]; seen {
			groups[place] = append(groups[place], one)
		} else {
			places[key(one)], groups = len(groups), append(groups, []T{one})
		}
	}
	return groups
}
