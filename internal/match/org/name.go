package org

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"medya/internal/match/turkish"
)

// Name is what a name says of itself, before any text.
type Name struct {
	phrase  bool
	letters int
	// role has what else the name is known to be: a person's name, a place or a common word.
	role role
	// plain names can hardly be anything but an organisation's: Kestanebank, K101, Kestane Yolları.
	plain bool
	// unusual names are too long or too foreign to be a common word, but may be somebody's surname.
	unusual, foreign bool
	acronym          bool
}

// longName is a length that few Turkish words have without a suffix.
const longName = 7

// Phrase is any name of several words.
func Phrase() Name { return Name{phrase: true, plain: true} }

// Word classifies a name of one word, as a query spells it.
func Word(word string) Name {
	n := Name{letters: utf8.RuneCountInString(word)}
	known := roleOfWord(turkish.KeyOf(word))
	if known&institution != 0 || strings.ContainsFunc(word, unicode.IsDigit) {
		n.plain = true
		return n
	}
	n.role = known & (personal | place | common)
	if n.role != 0 {
		return n
	}
	spelt := turkish.Plain(word)
	switch {
	case endsInAny(spelt, firmEndings):
		n.plain = true
	case endsInAny(spelt, surnameEndings):
		n.role = surname
	case endsInAny(spelt, placeEndings):
		n.role = place
	default:
		n.acronym = !strings.ContainsFunc(word, unicode.IsLower)
		n.foreign = looksForeign(spelt)
		n.unusual = n.foreign || n.letters >= longName
	}
	return n
}

func endsInAny(word string, endings []string) bool {
	for _, ending := range endings {
		if len(word) > len(ending)+1 && strings.HasSuffix(word, ending) {
			return true
		}
	}
	return false
}

// looksForeign finds what native words never have: q, w or x, two consonants at the start, three in a row,
// two different vowels in a row, o after the first syllable, or a final b or d.
func looksForeign(word string) bool {
	var vowels, consonants int
	var previous rune
	for _, r := range word {
		vowel := strings.ContainsRune("aeiou", r)
		switch {
		case strings.ContainsRune("qwx", r), vowel && vowels > 0 && (r == 'o' || consonants == 0 && r != previous):
			return true
		case vowel:
			vowels, consonants = vowels+1, 0
		case consonants == 2, consonants == 1 && vowels == 0:
			return true
		default:
			consonants++
		}
		previous = r
	}
	return previous == 'b' || previous == 'd'
}

// locativePoints is for -de after the name, which a town that no list has takes far more often than a firm.
func (n Name) locativePoints() int {
	switch {
	case n.role&place != 0, n.unusual:
		return -fair
	case n.role == 0:
		return -slight
	}
	return 0
}

// points is what a name has before its neighbours are read.
func (n Name) points() int {
	switch {
	case n.plain:
		return decisive
	case n.role&club != 0:
		return 0
	case n.role&place != 0:
		return -fair
	case n.role&personal != 0:
		return -slight
	case n.foreign:
		return fair
	case n.unusual:
		return slight
	}
	return 0
}
