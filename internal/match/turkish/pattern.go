package turkish

import (
	"fmt"
	"strings"
	"unicode"
)

// folded are the letters whose fold or plain form is not just another case of them.
const folded = "IİÎıîÂâÛûÇçĞğÖöŞşÜü"

// Pattern returns a regular expression, in RE2's syntax, that is found in every text with a word that the
// term matches. It is found in others too.
func (t *Term) Pattern() string {
	var stems []string
	for _, s := range t.stems {
		var classes []string
		for _, letter := range s.letters {
			classes = append(classes, class(spellings(letter)))
		}
		stems = append(stems, strings.Join(classes, class([]rune(apostrophes+string(strayDot)))+"*"))
	}
	return strings.Join(stems, "|")
}

// spellings lists the signs in a text that may stand for a letter of a Word.
func spellings(letter rune) []rune {
	letter = plain(letter)
	signs := []rune{letter}
	for r := unicode.SimpleFold(letter); r != letter; r = unicode.SimpleFold(r) {
		signs = append(signs, r)
	}
	for _, r := range folded {
		if plain(fold(r)) == letter {
			signs = append(signs, r)
		}
	}
	return signs
}

func class(signs []rune) string {
	var b strings.Builder
	for _, r := range signs {
		fmt.Fprintf(&b, `\x{%x}`, r)
	}
	return "[" + b.String() + "]"
}
