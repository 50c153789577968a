package event

import (
	"strings"
	"unicode"
)

func isNumber(plain string) bool { return plain != "" && unicode.IsDigit(rune(plain[0])) }

func isDay(plain string) bool { return isNumber(plain) && len(plain) <= 2 }

func isYear(plain string) bool { return len(plain) == 4 && strings.HasPrefix(plain, "20") }

// classifyNumber gives no kind to years and short decimals, which any two reports may share.
func (f *field) classifyNumber(i int) word {
	switch plain := f.plain[i]; {
	case f.isFigure(i):
		if len(plain) == 1 && f.continuesNumber(i+1) {
			plain += "," + f.plain[i+1] // 4,1 is not 4,8, but 27,1 is often rounded
		}
		return newWord(plain, figure)
	case isYear(plain), len(plain) < 3 && f.continuesNumber(i):
		return newWord(plain, 0)
	case len(plain) < 3:
		return newWord(plain, number)
	default:
		return newWord(plain, longNumber)
	}
}

// continuesNumber is true of the digits after a number's comma or point.
func (f *field) continuesNumber(i int) bool {
	return i > 0 && isNumber(f.plain[i]) && isNumber(f.plain[i-1]) && (f.gapBefore(i) == "," || f.gapBefore(i) == ".")
}

// isFigure is true of the whole part of yüzde 12,5, %12 and 3,4 milyar.
func (f *field) isFigure(i int) bool {
	if !isNumber(f.plain[i]) || f.continuesNumber(i) {
		return false
	}
	unit := f.plain[i+1]
	if isNumber(unit) {
		unit = f.plain[i+2]
	}
	return f.isPercentage(i) || strings.HasPrefix(unit, "mily") || strings.HasPrefix(unit, "trilyon")
}

func (f *field) isPercentage(i int) bool {
	return i > 0 && f.plain[i-1] == "yuzde" || strings.HasSuffix(f.text[:f.split[i].Start], "%")
}
