package feed

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"medya/internal/model/address"
)

// titleFromText is how many characters of a post stand in for the title that it lacks.
const titleFromText = 140

// aggregatorLink is on a known aggregator, or has a path that only sends the reader on.
var aggregatorLink = regexp.MustCompile(`(?i)^https?://(?:[^/]*\.)?(?:news\.google|news\.yahoo|msn|bing|yandex|dzen|flipboard|bundle|newsnow)\.[a-z.]+/|` +
	`^https?://[^/]+/(?:rss/articles|r|rd|go|git|out|link|click|redirect|yonlendir)(?:[/?]|\.\w+\?)`)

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

// credit takes the name in an item's <source> out of its text, where it is no mention. That names the outlet only if
// the feed relays other sites: a paper puts there the agency whose report it reprints. ownSites are the feed's.
func (i *Item) credit(source, name string, ownSites []string) {
	if source == "" && name == "" {
		return
	}
	source, name = address.SourceOf(firstAddress(nil, []string{source})), cutAtWord(plainText(name), 200)
	isAppended, repeats := i.dropName(name)
	site := address.SiteOf(address.SourceOf(i.Link))
	isOwn := slices.Contains(ownSites, site)
	var relays bool
	switch {
	case address.SiteOf(source) == site:
		relays = !isOwn
	case i.Link == "" || aggregatorLink.MatchString(i.Link):
		relays = true
	case isOwn:
		relays = isAppended && (repeats || address.ArticleOf(i.Link).IsOpaque())
	default:
		relays = isAppended || address.ArticleOf(i.Link).IsOpaque()
	}
	if relays && source != "" {
		i.Source, i.SourceName = source, name
	}
}

// dropName reports whether the title ended in the name, and whether the description only repeated the two.
func (i *Item) dropName(name string) (isAppended, repeats bool) {
	if name == "" {
		return false, false
	}
	whole := i.Title
	i.Title, i.Summary = withoutName(i.Title, name), withoutName(i.Summary, name)
	// Such a description may go on with other outlets' headlines.
	rest, beginsAlike := strings.CutPrefix(i.Summary, i.Title)
	rest, isAppended = strings.TrimSpace(rest), i.Title != whole
	if beginsAlike && (rest == name || isAppended && (rest == "" || strings.HasPrefix(rest, name))) {
		repeats, i.Summary = i.Summary != "", ""
	}
	return isAppended, repeats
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
