package org

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"medya/internal/match/turkish"
)

// item is a title and a summary, with the questions that the rules ask of their words.
type item struct {
	title, summary string
	words          []turkish.Word
	titleWords     int
	// roles remembers what the lists say of each word that has been looked up.
	roles []role
}

func (t *item) role(i int) role {
	if len(t.roles) == 0 {
		t.roles = append(t.roles, make([]role, len(t.words))...)
	}
	if t.roles[i] == 0 {
		t.roles[i] = lookedUp | roleOf(t.words[i].Letters[:t.words[i].Base])
	}
	return t.roles[i]
}

// gap is what stands before word i. It is a full stop where the title or the summary begins or ends.
func (t *item) gap(i int) string {
	if i <= 0 || i == t.titleWords || i >= len(t.words) {
		return "."
	}
	field := t.summary
	if i < t.titleWords {
		field = t.title
	}
	return field[t.words[i-1].End():t.words[i].Start]
}

func (t *item) hasSuffix(i int) bool { return t.words[i].Base < len(t.words[i].Letters) }

// spells reports whether word i, without its suffix, is a word as turkish.Plain spells it.
func (t *item) spells(i int, plain string) bool { return turkish.Plain(t.words[i].Stem()) == plain }

// isLocative is true of Kestane'de and Kestane'deki.
func (t *item) isLocative(i int) bool {
	suffix := t.words[i].Letters[t.words[i].Base:]
	return (len(suffix) == 2 || len(suffix) == 4 && suffix[2] == 'k') && (suffix[0] == 'd' || suffix[0] == 't') && (suffix[1] == 'a' || suffix[1] == 'e')
}

// possessive leaves out the accusative, which is the mark of a firm's doings: Kestane kârını artırdı.
var possessive = regexp.MustCompile(`[^dn][iu](n[ae]|n[iu]n|nd[ae]n?)?$`)

// endsCompound is true of a word that belongs with the noun before it: şeker fiyatları, halk sağlığına.
func (t *item) endsCompound(i int) bool {
	return possessive.MatchString(turkish.Plain(t.words[i].Written))
}

// joined reports whether word i may be of one name with the word before it.
func (t *item) joined(i int) bool {
	gap := t.gap(i)
	return (gap == " " || strings.TrimSpace(gap) == "") && !t.hasSuffix(i-1)
}

func (t *item) capitalised(i int) bool {
	first, _ := utf8.DecodeRuneInString(t.words[i].Written)
	return unicode.IsUpper(first)
}

// startsSentence is also true just past the last word.
func (t *item) startsSentence(i int) bool {
	if i == 0 || i == t.titleWords || i >= len(t.words) {
		return true
	}
	gap := t.gap(i)
	if gap == "." { // a number, an address, or a sentence whose space is missing
		return t.capitalised(i) && !t.words[i-1].Capital
	}
	return gap != " " && strings.ContainsAny(gap, ".!?|…")
}

// needsCapital reports whether any word would have a capital at i.
func (t *item) needsCapital(i int) bool {
	return t.startsSentence(i) || strings.ContainsAny(t.gap(i), `:"“‘'-–—`)
}

func (t *item) sentence(p Place) (first, last int) {
	first, last = p.First, p.Last
	for !t.startsSentence(first) {
		first--
	}
	for !t.startsSentence(last + 1) {
		last++
	}
	return first, last
}

// inHeadlineCase reports whether a place's sentence gives every word a capital, so that none says anything.
func (t *item) inHeadlineCase(p Place) bool {
	const fewestWords = 3
	first, last := t.sentence(p)
	for i := first; i <= last; i++ {
		if w := &t.words[i]; !w.Capital && unicode.IsLetter(w.Letters[0]) && t.role(i)&particle == 0 {
			return false
		}
	}
	return last-first+1 >= fewestWords
}

// isAcronym is never true amid a headline's capitals.
func (t *item) isAcronym(i int) bool {
	const longest = 5
	return t.words[i].Base > 1 && t.words[i].Base <= longest && t.words[i].InCapitals() && !t.inHeadlineCase(Place{i, i})
}

// hasInLowerCase reports whether the item also uses word i as an ordinary word.
func (t *item) hasInLowerCase(i int) bool {
	key := turkish.KeyOf(t.words[i].Written)
	for k := range t.words {
		if w := &t.words[k]; !w.Capital && !w.Hashtag && w.Base == t.words[i].Base && turkish.KeyOf(w.Written) == key {
			return true
		}
	}
	return false
}
