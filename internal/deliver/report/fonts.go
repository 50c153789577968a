package report

import (
	"strings"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// fontFiles are by whether they are bold. They have the Latin, Greek and Cyrillic letters.
var fontFiles = map[bool][]byte{false: liberationsansregular.TTF, true: liberationsansbold.TTF}

var fonts = sync.OnceValue(func() map[bool]*sfnt.Font {
	parsed := map[bool]*sfnt.Font{}
	for isBold, file := range fontFiles {
		parsed[isBold], _ = sfnt.Parse(file) // a test draws with both
	}
	return parsed
})

// drawable puts a box for a letter that the fonts lack, and leaves out a sign that they lack, such as an emoji.
func drawable(text string) string {
	var buffer sfnt.Buffer
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return ' '
		} else if glyph, _ := fonts()[false].GlyphIndex(&buffer, r); glyph != 0 && r <= 0xFFFF && unicode.IsGraphic(r) {
			return r
		} else if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return '□'
		}
		return -1
	}, strings.ReplaceAll(text, "₺", "TL"))
}

// measure gives a text's width in points. It leaves out kerning, as PDFs and pictures are drawn without.
func measure(text string, f face) float64 {
	const units = 2048
	var buffer sfnt.Buffer
	var width fixed.Int26_6
	for _, r := range text {
		glyph, _ := fonts()[f.isBold].GlyphIndex(&buffer, r)
		advance, _ := fonts()[f.isBold].GlyphAdvance(&buffer, glyph, units, font.HintingNone) // one that fails has none
		width += advance
	}
	return f.size * float64(width) / units
}
