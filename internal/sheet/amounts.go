package sheet

import (
	"regexp"
	"strconv"
	"strings"

	"medya/internal/words"
)

var (
	liraSign       = regexp.MustCompile(`(?i)^(?:₺|tl|try) ?| ?(?:₺|tl\.?|try)$`)
	withPoint      = regexp.MustCompile(`^(?:\d+|\d{1,3}(?:[, ']\d{3})+)(?:\.\d+)?$`)
	withComma      = regexp.MustCompile(`^(?:\d+|\d{1,3}(?:[. ']\d{3})+)(?:,\d+)?$`)
	withExponent   = regexp.MustCompile(`^\d[.,](\d+)[eE]\+?(\d\d?)$`)
	withoutGroups  = strings.NewReplacer(",", "", " ", "", "'", "")
	commaIntoPoint = strings.NewReplacer(".", "", " ", "", "'", "", ",", ".")
)

// Amounts reads a column of numbers that may have fractions. Alone, 12.500 and 12,500 are both thousands, but
// the column's other cells may show that its point or its comma begins a fraction.
type Amounts struct{ hasDecimalPoint, hasDecimalComma bool }

func bareAmount(cell string) string {
	return liraSign.ReplaceAllString(spaces.Replace(strings.TrimSpace(cell)), "")
}

// Learn takes in one of the column's cells. All must be learnt before any is read.
func (a *Amounts) Learn(cell string) {
	if !strings.ContainsAny(cell, ".,") {
		return
	}
	text := bareAmount(cell)
	isPointed, isCommaed := withPoint.MatchString(text), withComma.MatchString(text)
	a.hasDecimalPoint, a.hasDecimalComma = a.hasDecimalPoint || isPointed && !isCommaed, a.hasDecimalComma || isCommaed && !isPointed
}

// Read takes 12500.5, 12.500,50 TL, ₺12,500.50 or 1,25 milyon. Nothing is 0.
func (a Amounts) Read(cell string) (float64, error) {
	const largest = 1e13
	text := bareAmount(cell)
	if parts := withExponent.FindStringSubmatch(text); parts != nil && len(parts[1]) >= numberOf(parts[2]) { // with fewer, a narrow column has rounded it
		if n, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64); err == nil && n <= largest {
			return n, nil
		}
	}
	isPointed, isCommaed := withPoint.MatchString(text), withComma.MatchString(text)
	if isPointed && isCommaed { // it has at most one mark, before three digits
		isPointed = a.hasDecimalPoint && !a.hasDecimalComma || strings.HasPrefix(text, "0.") ||
			strings.Contains(text, ",") && !strings.HasPrefix(text, "0,") && (a.hasDecimalPoint || !a.hasDecimalComma)
	}
	if !isPointed && !isCommaed {
		if n, err := WholeNumber(text); err == nil && n <= largest {
			return float64(n), nil
		}
		return 0, errNoAmount(cell)
	}
	digits := commaIntoPoint.Replace(text)
	if isPointed {
		digits = withoutGroups.Replace(text)
	}
	n, err := strconv.ParseFloat(digits, 64)
	if err != nil || n > largest {
		return 0, errNoAmount(cell)
	}
	return n, nil
}

func errNoAmount(cell string) error {
	return words.Errorf("%q is not a number such as 12500 or 12.500,50", cell)
}
