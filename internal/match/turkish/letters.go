// Package turkish splits text into words and says whether a word is an inflection of a term.
package turkish

import (
	"strings"
	"unicode"
)

// eitherI stands for a capital I or İ. People type one for the other, so it equals both i and ı.
const eitherI = 'I'

// fold gives the letter that words are compared by.
func fold(r rune) rune {
	switch r {
	case 'I', 'İ', 'Î':
		return eitherI
	case 'ı':
		return r
	case 'â', 'Â':
		return 'a'
	case 'î':
		return 'i'
	case 'û', 'Û':
		return 'u'
	}
	return unicode.ToLower(unicode.ToUpper(r)) // through the capital, so that the Greek ς equals σ
}

// plain gives a folded letter's ASCII look-alike.
func plain(r rune) rune {
	switch r {
	case eitherI, 'ı':
		return 'i'
	case 'ç':
		return 'c'
	case 'ğ':
		return 'g'
	case 'ö':
		return 'o'
	case 'ş':
		return 's'
	case 'ü':
		return 'u'
	}
	return r
}

// Plain spells text in lower case with ASCII look-alikes for Turkish letters.
func Plain(text string) string {
	return strings.Map(func(r rune) rune { return plain(fold(r)) }, text)
}

func sameLetter(a, b rune, loose bool) bool {
	return a == b || (loose || a == eitherI || b == eitherI) && plain(a) == plain(b)
}

func hasPrefix(letters, prefix []rune, loose bool) bool {
	if len(letters) < len(prefix) {
		return false
	}
	for i, r := range prefix {
		if !sameLetter(letters[i], r, loose) {
			return false
		}
	}
	return true
}

// Key is a hash of the start of a word that ignores what Plain does. Its zero value is that of no letters.
type Key uint64

// Extend adds a letter of a Word.
func (k Key) Extend(letter rune) Key { return (k<<5|k>>59^Key(plain(letter)))*0x9e3779b97f4a7c15 + 1 }

// KeyOf is the key of a word as it is written.
func KeyOf(word string) (key Key) {
	for _, r := range word {
		key = key.Extend(fold(r))
	}
	return key
}

func keyOf(letters []rune) (key Key) {
	for _, r := range letters {
		key = key.Extend(r)
	}
	return key
}

// harmony is the set of vowel classes that the next suffix may follow.
type harmony uint8

const (
	backFlat   harmony = 1 << iota // a, ı
	frontFlat                      // e, i
	backRound                      // o, u
	frontRound                     // ö, ü

	back       = backFlat | backRound
	front      = frontFlat | frontRound
	anyHarmony = back | front
)

// classOf is 0 for a consonant.
func classOf(r rune) harmony {
	switch r {
	case 'a', 'ı':
		return backFlat
	case 'e', 'i':
		return frontFlat
	case 'o', 'u':
		return backRound
	case 'ö', 'ü':
		return frontRound
	case eitherI:
		return backFlat | frontFlat
	}
	return 0
}

func isHighVowel(r rune) bool { return plain(r) == 'i' || plain(r) == 'u' }

func isVoiceless(r rune) bool { return strings.ContainsRune("çfhkpsşt", r) }
