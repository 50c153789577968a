package web

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// clauseEnd parts a message from its cause, its advice or the next message.
const clauseEnd = `: |; |\n|$`

var (
	firstClause = regexp.MustCompile(`^.*?(?:` + clauseEnd + `)`)
	// verbPatterns says what the verbs of a known message stand for: a number, a word, a quotation and a list.
	verbPatterns = strings.NewReplacer("%d", `(\d+)`, "%s", `(\S+?)`, "%q", `("(?:[^"\\]|\\.)*")`, "%v", `(.+?)`)
	conjunctions = strings.NewReplacer(" or ", " ya da ", " and ", " ve ")

	knownMessages = compileMessages(joined(messagesInTurkish, composedInTurkish))
)

type knownMessage struct {
	english *regexp.Regexp
	turkish string
}

// compileMessages puts the longest first, so that a message wins over one that it begins with.
func compileMessages(all map[string]string) (messages []knownMessage) {
	longestFirst := func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) }
	for _, text := range slices.SortedFunc(maps.Keys(all), longestFirst) {
		pattern := "^" + verbPatterns.Replace(regexp.QuoteMeta(text)) + "(" + clauseEnd + ")"
		messages = append(messages, knownMessage{regexp.MustCompile(pattern), all[text]})
	}
	return messages
}

// stored translates an error or a warning that exists only as English text, such as a feed's. That is a chain of
// messages and their causes, and a link of it that is not known stays as it is.
func (l language) stored(text string) string {
	if l == english {
		return text
	}
	var translated strings.Builder
	for text != "" {
		message, length := translateFirst(text)
		translated.WriteString(message)
		text = text[length:]
	}
	return translated.String()
}

// Stored is language.stored for templates.
func (v *visit) Stored(text string) string { return v.Language.stored(text) }

// translateFirst translates the message with which a text begins, and gives its length there.
func translateFirst(text string) (translated string, length int) {
	for _, known := range knownMessages {
		match := known.english.FindStringSubmatch(text)
		if match == nil {
			continue
		}
		var values []any
		for _, value := range match[1 : len(match)-1] {
			if !strings.HasPrefix(value, `"`) {
				value = conjunctions.Replace(value)
			}
			values = append(values, value)
		}
		return fmt.Sprintf(known.turkish, values...) + match[len(match)-1], len(match[0])
	}
	unknown := firstClause.FindString(text)
	return unknown, len(unknown)
}
