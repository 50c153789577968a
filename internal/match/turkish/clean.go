package turkish

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// IsInvisible is true of the signs that web pages put inside words and nobody sees: soft hyphens, spaces without
// width, marks of direction and control codes. The joiners are left, because they change how Persian and emoji are written.
func IsInvisible(r rune) bool {
	return r == '\u00ad' || unicode.IsControl(r) && !unicode.IsSpace(r) || r >= '\u200b' && (r == '\u200b' || r == '\u200e' || r == '\u200f' || r == '\ufeff' ||
		'\u202a' <= r && r <= '\u202e' || '\u2060' <= r && r <= '\u2069')
}

// Clean does to typed or pasted text what is done to a feed's: it drops what is invisible, and composes accents.
func Clean(text string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if IsInvisible(r) {
			return -1
		}
		return r
	}, text))
}
