package coverage

import (
	"slices"
	"time"
)

// Decision is what has been said of a customer's article. Its methods change a copy, and name its author only where it differs.
type Decision struct {
	CustomerKey uint64    `ch:"customer_key"`
	Article     uint64    `ch:"article"`
	LinkKey     uint64    `ch:"link_key"`
	FirstSeen   time.Time `ch:"first_seen"`
	Tags        []string  `ch:"tags"`
	Note        string    `ch:"note"`
	Marked      bool      `ch:"marked"`
	LookedAt    bool      `ch:"looked_at"`
	// Each tone lists watches, and holds for their voices.
	Negative []uint64 `ch:"negative"`
	Positive []uint64 `ch:"positive"`
	Neutral  []uint64 `ch:"neutral"`
	SetBy
	Version int64 `ch:"version"`
}

func (d Decision) key() uint64 { return d.CustomerKey ^ d.Article }

// toneOf takes a voice's watches. They disagree only if they were toned apart, and then negative wins.
func (d Decision) toneOf(voice []uint64) string {
	isOfVoice := func(watchID uint64) bool { return slices.Contains(voice, watchID) }
	switch {
	case slices.ContainsFunc(d.Negative, isOfVoice):
		return Negative
	case slices.ContainsFunc(d.Positive, isOfVoice):
		return Positive
	case slices.ContainsFunc(d.Neutral, isOfVoice):
		return Neutral
	}
	return ""
}

// withTone lists all of a voice's watches, so that the tone outlives any one of them.
func (d Decision) withTone(voice []uint64, tone, by string) Decision {
	if d.toneOf(voice) == tone {
		return d
	}
	for its, watches := range map[string]*[]uint64{Negative: &d.Negative, Positive: &d.Positive, Neutral: &d.Neutral} {
		*watches = slices.DeleteFunc(slices.Clone(*watches), func(id uint64) bool { return slices.Contains(voice, id) })
		if its == tone {
			*watches = append(*watches, voice...)
		}
	}
	d.ToneBy = by
	return d
}

func (d Decision) withTags(tags []string, by string) Decision {
	if !slices.Equal(tags, d.Tags) {
		d.Tags, d.TagsBy = tags, by
	}
	return d
}

func (d Decision) withNote(note, by string) Decision {
	if note != d.Note {
		d.Note, d.NoteBy = note, by
	}
	return d
}

func (d Decision) withMark(marked bool, by string) Decision {
	if marked != d.Marked {
		d.Marked, d.MarkedBy = marked, by
	}
	return d
}

// saysTheSame leaves out whether someone has looked.
func (d Decision) saysTheSame(other Decision) bool {
	return slices.Equal(d.Tags, other.Tags) && d.Note == other.Note && d.Marked == other.Marked &&
		slices.Equal(d.Negative, other.Negative) && slices.Equal(d.Positive, other.Positive) && slices.Equal(d.Neutral, other.Neutral)
}

// Hiding hides an article from one watch, or from all of a customer's, or puts it back.
type Hiding struct {
	// Owner is a watch's ID or a customer's key.
	Owner   uint64 `ch:"watch_id"`
	Article uint64 `ch:"article"`
	Hidden  bool   `ch:"hidden"`
	Who     string `ch:"who"`
	// Version is shared by what one edit hid.
	Version int64 `ch:"version"`
}

// firstVersion is that of what a rule says of a new mention, so that an analyst's edit outranks it.
const firstVersion = 1
