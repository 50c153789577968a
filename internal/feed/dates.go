package feed

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"

	"medya/internal/words"
)

const (
	maxDateLength = 120
	// endYear is the first year that ClickHouse cannot store in full.
	endYear = 2262
)

var (
	compactDate    = regexp.MustCompile(`^(\d{4})(\d\d)(\d\d)(?:[t ]?(\d\d):?(\d\d):?(\d\d)?(z|[+-]\d\d:?\d\d)?)?$`)
	unixTime       = regexp.MustCompile(`^(?:/date\()?(\d{10})(?:\d{3})?(?:(?:[+-]\d{4})?\)/)?$`)
	dateWithZone   = regexp.MustCompile(`^(\d{4}-\d\d-\d\d)(z|[+-]\d\d:\d\d)$`)
	slashedDate    = regexp.MustCompile(`(?:^|[^\d/-])(\d{1,2})[/-](\d{1,2})[/-]\d{2}`)
	bracketed      = regexp.MustCompile(`\(.*\)|\[.*\]`)
	dateParts      = regexp.MustCompile(`\d+|\pL+`)
	periodEndField = regexp.MustCompile(`(?is)\bend\s*=(.*?)(?:;|\b\w+\s*=|$)`)
	dateLetters    = strings.NewReplacer("ı", "i", "ş", "s", "ğ", "g", "ü", "u", "ö", "o", "ç", "c", "é", "e", "û", "u", "ä", "a", "\u0307", "", "−", "-")
)

// calendar reads the dates of one document. Nothing in it depends on the host's zone or locale.
type calendar struct {
	zone      *time.Location
	forceZone bool
	// What dates such as 27/04/2025 have shown about the order of day and month.
	dayFirst, monthFirst bool
}

// ParseDate reads a date as feeds write it, taking zone for one that states none.
func ParseDate(text string, zone *time.Location) (time.Time, bool) {
	c := calendar{zone: zone}
	c.observe(text)
	date := c.first(func(words.Text) {}, text)
	return date, !date.IsZero()
}

func (c *calendar) observe(texts ...string) {
	for _, text := range texts {
		if yearFirst := strings.IndexAny(text, "/-") == 4 && number(text[:4]) > 0; yearFirst || len(text) > maxDateLength || !strings.ContainsAny(text, "/-") {
			continue
		}
		if match := slashedDate.FindStringSubmatch(text); match != nil {
			c.dayFirst = c.dayFirst || number(match[1]) > 12
			c.monthFirst = c.monthFirst || number(match[2]) > 12
		}
	}
}

// first returns the first of the texts that is a date, and reports what it could not read or had to assume.
func (c *calendar) first(report func(words.Text), texts ...string) time.Time {
	for _, text := range texts {
		text = strings.TrimSpace(text)
		if text == "" {
			continue
		}
		// The epoch itself is a program's word for "none".
		if date, ok := c.parse(text, report); ok && date.Unix() > 24*3600 && date.UTC().Year() < endYear {
			return date.UTC().Truncate(time.Millisecond)
		} else if ok && date.UTC().Year() >= endYear {
			continue // "9999-12-31" is how feeds say "never"
		}
		report("a date could not be read")
	}
	return time.Time{}
}

func (c *calendar) parse(text string, report func(words.Text)) (time.Time, bool) {
	if len(text) > maxDateLength {
		return time.Time{}, false
	}
	if !c.forceZone {
		for _, layout := range []string{time.RFC3339, time.RFC1123Z, "Mon, 02 Jan 2006 15:04:05 GMT"} {
			if date, err := time.Parse(layout, text); err == nil {
				return date, true
			}
		}
	}
	text = dateLetters.Replace(strings.ToLower(strings.Join(strings.Fields(unescape(text)), " ")))
	if match := unixTime.FindStringSubmatch(text); match != nil {
		return time.Unix(int64(number(match[1])), 0), true
	}
	if match := compactDate.FindStringSubmatch(text); match != nil {
		text = fmt.Sprintf("%s-%s-%s %d:%d:%d%s", match[1], match[2], match[3], number(match[4]), number(match[5]), number(match[6]), match[7])
	}
	text = withColonClock(dateWithZone.ReplaceAllString(text, "$1 0:0$2"))
	at, rest := c.readClock(text, report)
	year, month, day, ok := c.readDay(bracketed.ReplaceAllString(rest, ""), at.american, report)
	date := time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
	if !ok || date.Day() != day || date.Month() != month || at.hour > 24 || at.minute > 59 || at.second > 60 {
		return time.Time{}, false
	}
	return time.Date(year, month, day, at.hour, at.minute, at.second, 0, at.zone), true
}

func (c *calendar) readDay(text string, american bool, report func(words.Text)) (year int, month time.Month, day int, ok bool) {
	var numbers []string
	for _, part := range dateParts.FindAllString(text, -1) {
		if unicode.IsDigit(rune(part[0])) {
			if len(part) > 4 {
				return 0, 0, 0, false
			}
			numbers = append(numbers, part)
		} else if named, known := months[part]; known && (month == 0 || len(numbers) < 2) {
			month = named // the later of two, because a weekday may be spelt like a month
		}
	}
	switch {
	case month != 0 && len(numbers) == 2 && len(numbers[0]) == 4:
		year, day = number(numbers[0]), number(numbers[1])
	case month != 0 && len(numbers) == 2:
		day, year = number(numbers[0]), fullYear(numbers[1])
	case len(numbers) != 3:
		return 0, 0, 0, false
	case len(numbers[0]) == 4:
		year, month, day = number(numbers[0]), time.Month(number(numbers[1])), number(numbers[2])
	default:
		first, second := number(numbers[0]), number(numbers[1])
		if slashedDate.MatchString(text) && c.isMonthFirst(first, second, american, report) {
			first, second = second, first
		}
		day, month, year = first, time.Month(second), fullYear(numbers[2])
	}
	return year, month, day, true
}

func (c *calendar) isMonthFirst(first, second int, american bool, report func(words.Text)) bool {
	switch {
	case first > 12 || second > 12 || first == second:
		return second > 12
	case c.dayFirst != c.monthFirst:
		return c.monthFirst
	case american:
		report("a date could be day first or month first, and was read month first because it has AM or PM")
		return true
	}
	report("a date could be day first or month first, and was read day first")
	return false
}

func fullYear(digits string) int {
	switch year := number(digits); {
	case len(digits) != 2:
		return year
	case year < 70:
		return 2000 + year
	default:
		return 1900 + year
	}
}

// number is 0 for a part that is absent.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

// periodEnd gives the end of a DCMI period, and a bare time as it is. A start is never an expiry.
func periodEnd(valid string) string {
	if !strings.Contains(valid, "=") {
		return valid
	} else if match := periodEndField.FindStringSubmatch(valid); match != nil {
		return match[1]
	}
	return ""
}
