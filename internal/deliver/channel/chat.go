package channel

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"
	"unicode/utf16"

	"medya/internal/words"
)

// chatFlood is the Flood of every chat, whose pace would take minutes over more.
const chatFlood = 300

// fill gives as many of the first notifications as fit into one message, as its parts. There is always one.
// The events behind a spike are left out as far as it needs.
func fill[Part any](notifications []Notification, reader Reader, partOf func(entry) Part, fits func([]Part) bool) (parts []Part, filled int) {
	for _, n := range notifications {
		longer := slices.Clone(parts)
		for _, e := range entries([]Notification{n}, reader) {
			longer = append(longer, partOf(e.withinBounds()))
		}
		for filled == 0 && len(longer) > 1 && !fits(longer) {
			longer = longer[:len(longer)-1]
		}
		if filled > 0 && !fits(longer) {
			break
		}
		parts, filled = longer, filled+1
	}
	return parts, filled
}

// withinBounds makes an entry fit into any chat's message by itself.
func (e entry) withinBounds() entry {
	const longestLink = 2000
	e.Alarm, e.Headline, e.Details, e.Outlets = words.Shorten(e.Alarm, 120), words.Shorten(e.Headline, 400), words.Shorten(e.Details, 200),
		words.Shorten(e.Outlets, 300)
	if len(e.Link) > longestLink {
		e.Link = ""
	}
	return e
}

// lengthOf counts as the chats do.
func lengthOf(text string) int { return len(utf16.Encode([]rune(text))) }

func joinLines(lines ...string) string {
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}

// encode is for types that cannot fail to be encoded.
func encode[Message any](message Message) []byte {
	body, _ := json.Marshal(message)
	return body
}

// waiting adds a wait that a chat has asked for in its answer's body.
func waiting(err error, seconds float64) error {
	if refusal, isRefusal := errors.AsType[Refusal](err); isRefusal {
		refusal.RetryAfter = max(refusal.RetryAfter, time.Duration(min(seconds, 24*60*60)*float64(time.Second)))
		return refusal
	}
	return err
}

// escapeWithin escapes as much of a text as fits, never cutting an escape in two.
func escapeWithin(escaper *strings.Replacer, text string, room int) string {
	var escaped strings.Builder
	for _, r := range text {
		piece := escaper.Replace(string(r))
		room -= lengthOf(piece)
		if room < 1 {
			return escaped.String() + "…"
		}
		escaped.WriteString(piece)
	}
	return escaped.String()
}
