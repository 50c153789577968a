package turkish

import (
	"slices"
	"testing"
	"unicode"
)

func TestEverySignIsAmongTheSpellingsOfItsLetter(t *testing.T) {
	for r := range rune(unicode.MaxRune) {
		if letter := fold(r); !slices.Contains(spellings(letter), r) {
			t.Errorf("%q is read as %q, whose spellings are %q", r, letter, spellings(letter))
		}
	}
}
