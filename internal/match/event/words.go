package event

import (
	"cmp"
	"slices"
	"strings"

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
	place
	// These three bits hold a word's kind. Stored outlines fix the values of date and sign.
	date
	sign
	number
	// subject marks what a title is about: who takes part, or what a statistic measures.
	subject

	kinds = date | sign | number
	// figure is a percentage or an amount of millions. It includes number, so a word that is both stays a figure.
	figure = number | sign
	// longNumber has three digits or more, so that two reports seldom share it by chance.
	longNumber = number | sign | date
	// month is one that stands without a day.
	month = number | date
	// firm is the word that tells a company from others in its trade.
	firm = date | sign

	stemShift = 10
	stems     = 1 << (32 - stemShift)

	maxTitleWords, maxWords, maxAliases = 24, 48, 6
	// Cutting words short is a crude stemmer that suits a language of suffixes.
	stemLetters = 5
)

func (w word) stem() uint32 { return uint32(w >> stemShift) }

func (w word) kind() word { return w & kinds }

func newWord(stem string, marks word) word { return word(xxhash.Sum64String(stem))<<stemShift | marks }

// readWords gives an item's distinct words, sorted by hash so that the sentence cannot be read back.
func readWords(title, summary string) []word {
	if story.IsNotice(title) {
		return nil // notices share a template, and each is about another case
	}
	title, summary = story.Undecorated(title, summary)
	head, body := newField(title), newField(summary)
	words := head.appendWords(make([]word, 0, maxWords+maxAliases), inTitle, maxTitleWords, subjectMarks(head, body))
	words = body.appendWords(words, inSummary, maxWords, func(int) word { return 0 })
	words = appendAliases(words, head)
	slices.SortFunc(words, func(a, b word) int { return cmp.Compare(a.stem(), b.stem()) })
	return words
}

// field is a title or a summary, split into words.
type field struct {
	text  string
	split []turkish.Word
	// plain spells each word without its suffix. It has an empty word more, so that the last has a next.
	plain []string
	// capitalsTell is false where nearly every word has a capital, so that none says that it is a name.
	capitalsTell bool
}

func newField(text string) *field {
	f := &field{text: text, split: turkish.Split(text)}
	f.plain = make([]string, len(f.split)+1)
	capitals := 0
	for i, w := range f.split {
		f.plain[i] = turkish.Plain(string(w.Letters[:w.Base]))
		if w.Capital {
			capitals++
		}
	}
	f.capitalsTell = 10*capitals < 8*len(f.split)
	return f
}

// appendWords adds a field's words, each with the marks that marksOf gives for its place.
func (f *field) appendWords(words []word, where word, limit int, marksOf func(i int) word) []word {
	for i, w := range f.split {
		if fillers[f.plain[i]] {
			continue
		}
		found := f.classify(i) | where | marksOf(i)
		beforeCapital := i+1 < len(f.split) && f.split[i+1].Capital
		if w.Base < len(w.Letters) || w.Capital && f.capitalsTell && (beforeCapital || !f.opensSentence(i)) {
			found |= name
		}
		if where == inTitle && locative[turkish.Plain(string(w.Letters[w.Base:]))] && !months[f.plain[i]] {
			found |= place
		}
		if !w.Capital {
			found &^= place // ordu, ağrı and tokat are ordinary words too
		}
		if at := indexOfStem(words, found); at >= 0 {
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

func (f *field) opensSentence(i int) bool {
	before := strings.TrimRight(f.text[:f.split[i].Start], ` "'“‘`)
	return before == "" || strings.ContainsAny(before[len(before)-1:], ".!?:|")
}

func (f *field) classify(i int) word {
	plain, next := f.plain[i], f.plain[i+1]
	switch {
	case isDay(plain) && months[next]:
		return newWord(strings.TrimPrefix(plain, "0")+" "+next, date)
	case isNumber(plain):
		return f.classifyNumber(i)
	case f.isMonth(i):
		return newWord(stemOf(monthForms[plain]), month)
	case signs[plain] && strings.HasPrefix(next, "burc"):
		return newWord(plain+" burcu", sign)
	case provinces[plain]:
		return newWord(stemOf(plain), place)
	case f.isFirm(i):
		return newWord(stemOf(plain), firm)
	}
	return newWord(stemOf(plain), 0)
}

func stemOf(plain string) string {
	letters := 0
	for at := range plain {
		if letters == stemLetters {
			return plain[:at]
		}
		letters++
	}
	return plain
}

// isMonth is true of a month without a day.
func (f *field) isMonth(i int) bool {
	return monthForms[f.plain[i]] != "" && (i == 0 || !isDay(f.plain[i-1]))
}

// gapBefore is the text between a word and the one before it.
func (f *field) gapBefore(i int) string {
	previous := &f.split[i-1]
	return f.text[previous.Start+len(previous.Written) : f.split[i].Start]
}
