// Package concern guesses whether an item is bad news for a name that it mentions. It looks for words of trouble, and
// then asks whose trouble it is: the one who sues, helps or comments is not the one in it.
package concern

import (
	"slices"
	"strings"

	"medya/internal/words"
)

// Kind is the sort of trouble.
type Kind string

// The kinds. Where a sentence has several, the first of these names it.
const (
	Accident   Kind = "accident"
	Breach     Kind = "breach"
	Recall     Kind = "recall"
	Legal      Kind = "legal"
	Labour     Kind = "labour"
	Protest    Kind = "protest"
	Outage     Kind = "outage"
	Money      Kind = "money"
	Prices     Kind = "prices"
	Reputation Kind = "reputation"
)

// KindNames are what people read.
var KindNames = map[Kind]words.Text{
	Accident: "Accident or death", Breach: "Data breach", Recall: "Recall", Legal: "Legal trouble", Labour: "Labour dispute", Protest: "Protest",
	Outage: "Outage", Money: "Money trouble", Prices: "Price rise", Reputation: "Reputation",
}

// Concern is a guess, and never a tone. Its zero value is none.
type Concern struct {
	Kind Kind
	// Words show it, as the item has them.
	Words string
}

// Item is a text that is read once for all the names in it, and not before one is asked about.
type Item struct {
	title, summary string
	sentences      []sentence
	// known has the answers so far, because many watches may find the same words.
	known map[string]Concern
}

// Read prepares an item.
func Read(title, summary string) *Item { return &Item{title: title, summary: summary} }

// For gives the concern of the name that some matched words stand for.
func (item *Item) For(matched []string) Concern {
	if item.known == nil {
		item.known, item.sentences = map[string]Concern{}, append(sentencesOf(item.title, true), sentencesOf(item.summary, false)...)
	}
	if !slices.ContainsFunc(item.sentences, func(s sentence) bool { return len(s.troubles) > 0 }) {
		return Concern{}
	}
	key := strings.Join(matched, "\n")
	if _, isKnown := item.known[key]; !isKnown {
		item.known[key] = item.weigh(matched)
	}
	return item.known[key]
}

func (item *Item) weigh(matched []string) Concern {
	parts := make([]part, len(item.sentences))
	var inTitle, inSummary part
	for i, s := range item.sentences {
		if parts[i] = s.partOf(matched); s.isTitle {
			inTitle = max(inTitle, parts[i])
		} else {
			inSummary = max(inSummary, parts[i])
		}
	}
	if item.hasGoodHeadline() && inTitle != absent {
		return Concern{}
	}
	// Who speaks or acts in one place is not in trouble in another, unless the text says so.
	isOutside := slices.Contains(parts, outsider)
	for i, s := range item.sentences {
		if len(s.troubles) > 0 && (parts[i] == target || parts[i] == involved && !isOutside) {
			return s.concern()
		}
	}
	// A headline often leaves the name to the summary's first sentence, and that sentence often leaves it to the headline.
	lead := slices.IndexFunc(item.sentences, func(s sentence) bool { return !s.isTitle })
	for i, s := range item.sentences {
		isImplied := s.isTitle && (inTitle >= involved || inTitle == absent && lead >= 0 && parts[lead] >= involved) || i == lead && inTitle >= involved
		if len(s.troubles) > 0 && parts[i] == absent && isImplied && !isOutside {
			return s.concern()
		}
	}
	return Concern{}
}

func (item *Item) hasGoodHeadline() bool {
	isGood := false
	for _, s := range item.sentences {
		if s.isTitle && len(s.troubles) > 0 {
			return false
		}
		isGood = isGood || s.isTitle && (s.has(goodNews) || s.has(relief))
	}
	return isGood
}
