package event

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/cespare/xxhash/v2"

	"medya/internal/match/story"
	"medya/internal/match/turkish"
)

// word is a word without its letters: 22 bits of its stem's hash, and below them its marks.
// Words are stored, so a change here keeps new items from joining the events of the last Window.
type word uint32

const (
	inTitle word = 1 << iota
	inSummary
	// repeated marks a word that the title, or the summary, has more than once.
	repeated
	// name marks a capital inside a sentence or before another, or a suffix after an apostrophe.
	name
	// counted marks a word that was new to its event. Only those enter the statistics, so that the words
	// of a widely reported event do not come to look common.
	counted
	// The marks of facts by which the parts of a series differ.
	place
	date
	sign

	stemShift = 10
	stems     = 1 << (32 - stemShift)

	maxTitleWords, maxWords = 24, 48
	// Cutting words short is a crude stemmer that suits a language of suffixes.
	stemLetters = 5
)

func (w word) stem() uint32 { return uint32(w >> stemShift) }

func newWord(stem string, marks word) word { return word(xxhash.Sum64String(stem))<<stemShift | marks }

// readWords gives an item's distinct words, sorted by hash so that the sentence cannot be read back.
func readWords(title, summary string) []word {
	if story.IsNotice(title) {
		return nil // notices share a template, and each is about another case
	}
	title, summary = story.Undecorated(title, summary)
	words := appendWords(make([]word, 0, maxWords), title, inTitle, maxTitleWords)
	words = appendWords(words, summary, inSummary, maxWords)
	slices.SortFunc(words, func(a, b word) int { return cmp.Compare(a.stem(), b.stem()) })
	return words
}

func appendWords(words []word, text string, where word, limit int) []word {
	split := turkish.Split(text)
	plain := make([]string, len(split)+1)
	capitals := 0
	for i, w := range split {
		plain[i] = turkish.Plain(string(w.Letters[:w.Base]))
		if w.Capital {
			capitals++
		}
	}
	// Where nearly every word has a capital, none says that it is a name.
	capitalsTell := 10*capitals < 8*len(split)
	for i, w := range split {
		if fillers[plain[i]] {
			continue
		}
		found := classify(plain[i], plain[i+1]) | where
		beforeCapital := i+1 < len(split) && split[i+1].Capital
		if w.Base < len(w.Letters) || w.Capital && capitalsTell && (beforeCapital || !opensSentence(text, w)) {
			found |= name
		}
		if where == inTitle && locative[turkish.Plain(string(w.Letters[w.Base:]))] && !months[plain[i]] {
			found |= place
		}
		if !w.Capital {
			found &^= place // ordu, ağrı and tokat are ordinary words too
		}
		if at := slices.IndexFunc(words, func(seen word) bool { return seen.stem() == found.stem() }); at >= 0 {
			if words[at]&where != 0 {
				found |= repeated
			}
			words[at] |= found
		} else if len(words) < limit {
			words = append(words, found)
		}
	}
	return words
}

func opensSentence(text string, w turkish.Word) bool {
	before := strings.TrimRight(text[:w.Start], ` "'“‘`)
	return before == "" || strings.ContainsAny(before[len(before)-1:], ".!?:|")
}

func classify(plain, next string) word {
	isNumber := unicode.IsDigit(rune(plain[0]))
	switch {
	case isNumber && len(plain) <= 2 && months[next]:
		return newWord(strings.TrimPrefix(plain, "0")+" "+next, date)
	case isNumber:
		return newWord(plain, 0)
	case signs[plain] && strings.HasPrefix(next, "burc"):
		return newWord(plain+" burcu", sign)
	}
	letters := []rune(plain)
	stem := string(letters[:min(len(letters), stemLetters)])
	if provinces[plain] {
		return newWord(stem, place)
	}
	return newWord(stem, 0)
}
