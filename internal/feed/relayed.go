package feed

import (
	"cmp"
	"strings"

	"medya/internal/model/address"
)

// titleFromText is how many characters of a post stand in for the title that it lacks.
const titleFromText = 140

func firstWords(text string) string {
	if start := cutAtWord(text, titleFromText); start != text {
		return start + "…"
	}
	return text
}

// leadTo makes an item's link the address that it finally leads to.
func (i *Item) leadTo(target string) {
	target = cmp.Or(firstAddress(nil, []string{address.Unwrap(target)}), target)
	if target != i.Link {
		i.Wrapper, i.Link = i.Link, target
	}
}

// credit notes the outlet that an aggregator names, and takes that name out of the text, where it is no mention.
func (i *Item) credit(source, name string) {
	i.Source, name = address.SourceOf(firstAddress(nil, []string{source})), cutAtWord(plainText(name), 200)
	if i.Source != "" {
		i.SourceName = name
	}
	if name == "" {
		return
	}
	whole := i.Title
	i.Title, i.Summary = withoutName(i.Title, name), withoutName(i.Summary, name)
	// Such a feed's description only repeats the headline and the name, and may go on with other outlets' headlines.
	rest, repeats := strings.CutPrefix(i.Summary, i.Title)
	rest = strings.TrimSpace(rest)
	if repeats && (rest == name || i.Title != whole && (rest == "" || strings.HasPrefix(rest, name))) {
		i.Summary = ""
	}
}

// withoutName takes an outlet's name from the end of a text, as often as it was appended.
func withoutName(text, name string) string {
	for {
		before, found := strings.CutSuffix(text, name)
		rest := strings.TrimRight(before, " -–—|·:»")
		if !found || rest == "" || strings.TrimSpace(before[len(rest):]) == "" {
			return text
		}
		text = rest
	}
}
