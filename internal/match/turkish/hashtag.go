package turkish

import (
	"unicode"
	"unicode/utf8"
)

// inHashtag reports whether the word at start follows a # that is no part of an address, or goes on from a hashtag.
func inHashtag(text string, start, hashtagEnd int) bool {
	sign := text[start-1]
	if start-1 == hashtagEnd {
		return sign == '#' || sign == '_'
	}
	if sign != '#' {
		return false
	}
	before, _ := utf8.DecodeLastRuneInString(text[:start-1])
	return before != '/' && lookUp(before).folded == 0
}

// longestHashtag is the most letters among which words are looked for. The places between them fit a uint64.
const longestHashtag = 63

// Hashtag is a word that may be several without their spaces.
type Hashtag struct {
	word *Word
	// borders has a bit for each place where a word plainly starts or ends: #Kestane|Bank, #THY|Grevi, #Seçim|2028.
	borders uint64
}

// ReadHashtag finds the borders in a word.
func ReadHashtag(w *Word) Hashtag {
	if len(w.Letters) > longestHashtag {
		return Hashtag{word: w}
	}
	var signs []rune
	for _, r := range w.Written {
		if r != strayDot && !isApostrophe(r) {
			signs = append(signs, r)
		}
	}
	h := Hashtag{word: w, borders: 1 | 1<<len(w.Letters)}
	for i := 1; i < w.Base; i++ {
		startsWord := unicode.IsLower(signs[i-1]) || i+1 < w.Base && unicode.IsLower(signs[i+1])
		if unicode.IsUpper(signs[i]) && startsWord || unicode.IsDigit(signs[i]) != unicode.IsDigit(signs[i-1]) {
			h.borders |= 1 << i
		}
	}
	return h
}

// Searchable returns the letters among which Holds may find a term.
func (h Hashtag) Searchable() []rune {
	if h.borders == 0 {
		return nil
	}
	return h.word.Letters
}

// Holds reports whether the terms stand in a row from one border to another. Between them no border is needed.
func (h Hashtag) Holds(terms ...*Term) bool {
	letters, reached := h.Searchable(), h.borders
	for _, term := range terms {
		starts := reached
		reached = 0
		for from := range letters {
			for to := from + 1; starts&(1<<from) != 0 && from < h.word.Base && to <= len(letters); to++ {
				if term.Matches(&Word{Letters: letters[from:to], Base: min(to, h.word.Base) - from, Hashtag: true}) {
					reached |= 1 << to
				}
			}
		}
	}
	return reached&h.borders != 0
}
