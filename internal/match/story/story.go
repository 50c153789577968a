package story

import (
	"encoding/binary"
	"slices"
	"time"

	"github.com/cespare/xxhash/v2"
)

// Window is how far apart two copies of a report may be first seen.
const Window = 48 * time.Hour

const (
	maxTitleTerms, maxSummaryTerms = 32, 40
	maxBands                       = 8
	// A title with fewer terms than leastTitle, such as "Feci kaza", says too little without its summary.
	leastTitle = 3
	// A summary with fewer terms than leastSummary may be a "read more" line.
	leastSummary = 6
	// A title with longTitle terms is not written twice by chance.
	longTitle = 6
)

// Fingerprint is the text-free outline of an item.
type Fingerprint struct {
	// Words is what Same compares.
	Words []uint32
	// Bands are for finding candidates: copies share one unless both title and summary were changed.
	Bands []uint64
}

// NewFingerprint outlines an item.
func NewFingerprint(title, summary string) Fingerprint {
	head := readTerms(withoutOutlet(title), maxTitleTerms)
	body := readTerms(withoutSentenceCapitals(withoutDateline(summary)), maxSummaryTerms)
	if len(head) == 0 || IsNotice(title) {
		head, body = body, nil
	}
	var p Fingerprint
	if len(head) >= leastTitle {
		p.Bands = bands(head)
		if len(body) >= leastSummary { // the summary's opening finds a copy whose title was changed further
			p.Bands = append(p.Bands[:min(len(p.Bands), maxBands-1)], band(stemsOf(body[:leastSummary])...))
		}
	} else if len(body) > 0 {
		p.Bands = bands(slices.Concat(head, body[:min(len(body), leastSummary)]))
	}
	for _, t := range head {
		p.Words = append(p.Words, uint32(t))
	}
	for _, t := range body {
		p.Words = append(p.Words, uint32(t|inSummary))
	}
	slices.Sort(p.Words) // so that the sentence cannot be read back
	return p
}

// A band is a few of the lowest stems, picked by their places. Up to four stems give shortBands, and more
// give longBands. Either survives one changed word, and the last three of longBands many changes of two.
var (
	shortBands = [][]int{{0, 1, 2}, {0, 1, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}}
	longBands  = [][]int{{0, 1, 2, 3}, {0, 1, 2, 4}, {0, 1, 3, 4}, {0, 2, 3, 4}, {1, 2, 3, 4}, {0, 1, 2, 5}, {0, 1, 3, 5}, {0, 2, 3, 5}}
)

func bands(of terms) []uint64 {
	stems := stemsOf(of)
	if len(stems) < leastTitle {
		return []uint64{band(stems...)}
	}
	picks := longBands
	if len(stems) <= 4 {
		picks = shortBands
	}
	var found []uint64
	for _, places := range picks {
		if slices.Max(places) < len(stems) {
			picked := make([]uint32, len(places))
			for i, place := range places {
				picked[i] = stems[place]
			}
			found = append(found, band(picked...))
		}
	}
	return found
}

func stemsOf(of terms) []uint32 {
	stems := make([]uint32, len(of))
	for i, t := range of {
		stems[i] = t.stem()
	}
	slices.Sort(stems)
	return stems
}

func band(stems ...uint32) uint64 {
	var key []byte
	for _, stem := range stems {
		key = binary.BigEndian.AppendUint32(key, stem)
	}
	return xxhash.Sum64(key)
}

// Same reports whether two fingerprints' words are those of copies of one report.
func Same(a, b []uint32) bool {
	titleA, summaryA := unpack(a)
	titleB, summaryB := unpack(b)
	titles, summaries := compare(titleA, titleB), compare(summaryA, summaryB)
	if titles.shared == 0 || titles.contradict() || titles.swapped || (titles.onlyA|titles.onlyB)&negation != 0 {
		return false
	}
	switch {
	case titles.likeness() == 1 && titles.shared > leastTitle:
		return allowOneTitle(summaryA, summaryB, titles.shared >= longTitle)
	case titles.shorter < leastTitle:
		return titles.likeness() == 1 && summaries.agree() && summaries.shared >= min(summaries.longer, leastSummary)
	case summaries.shorter < leastSummary:
		return titles.nearlyEqual() && !summaries.contradict()
	}
	return summaries.agree() && titles.likeness() >= 0.6
}

// allowOneTitle reports whether two summaries may stand under one report's title. Outlets often keep the agency's
// title over an opening of their own, which has other names and numbers without contradicting it.
func allowOneTitle(a, b terms, titleIsLong bool) bool {
	summaries, places := compare(a, b), compare(a.provinces(), b.provinces())
	switch {
	case places.shorter > 0 && places.shared == 0:
		return false
	case summaries.shorter < leastSummary:
		return true
	case 10*summaries.shared >= 7*summaries.longer: // one template, as of a daily price, filled in twice
		return !summaries.contradict()
	}
	return titleIsLong || 5*summaries.shared >= summaries.shorter
}

func unpack(words []uint32) (title, summary terms) {
	all := make(terms, len(words))
	for i, word := range words {
		all[i] = term(word)
	}
	start, _ := slices.BinarySearch(all, inSummary)
	return all[:start], all[start:]
}

// comparison is how two sets of terms differ.
type comparison struct {
	shared, shorter, longer int
	// onlyA and onlyB gather the kinds of the terms that the other side lacks.
	onlyA, onlyB term
	// swapped means that two shared names, or two shared numbers, stand in the opposite order.
	swapped bool
}

// compare takes terms sorted by stem.
func compare(a, b terms) comparison {
	c := comparison{shorter: min(len(a), len(b)), longer: max(len(a), len(b))}
	var ranked [][2]term
	for len(a) > 0 || len(b) > 0 {
		switch {
		case len(b) == 0 || len(a) > 0 && a[0].stem() < b[0].stem():
			c.onlyA, a = c.onlyA|a[0]&kinds, a[1:]
		case len(a) == 0 || b[0].stem() < a[0].stem():
			c.onlyB, b = c.onlyB|b[0]&kinds, b[1:]
		default:
			if pair := [2]term{a[0], b[0]}; pair[0]&rank != 0 && pair[1]&rank != 0 {
				c.swapped = c.swapped || slices.ContainsFunc(ranked, func(other [2]term) bool { return crossed(pair, other) })
				ranked = append(ranked, pair)
			}
			c.shared, a, b = c.shared+1, a[1:], b[1:]
		}
	}
	return c
}

// crossed reports whether two names, or two numbers, each given as both texts have it, changed places.
func crossed(x, y [2]term) bool {
	return x[0]&number == y[0]&number && (x[0]&rank < y[0]&rank) != (x[1]&rank < y[1]&rank)
}

// contradict reports whether each side states a fact of one kind that the other lacks.
// A fact on one side only is a detail that the other left out.
func (c comparison) contradict() bool { return c.onlyA&c.onlyB != 0 }

// likeness is the Dice coefficient.
func (c comparison) likeness() float64 { return 2 * float64(c.shared) / float64(c.shorter+c.longer) }

// agree goes by the shorter summary, which may be the other cut off.
func (c comparison) agree() bool {
	return c.shared > 0 && 10*c.shared >= 7*c.shorter && !c.contradict()
}

// nearlyEqual is the test for titles that no summary vouches for.
func (c comparison) nearlyEqual() bool {
	onlyAdded := c.shared == c.shorter
	// Another word in the place of a name is another subject.
	reworded := c.shared >= 5 && c.shorter-c.shared <= 2 && (c.onlyA|c.onlyB)&name == 0
	return c.likeness() >= 0.8 && (onlyAdded || reworded)
}
