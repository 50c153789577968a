package feed

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"
)

const maxDateLength = 120

var (
	compactDate = regexp.MustCompile(`^(\d{4})(\d\d)(\d\d)(?:[t ]?(\d\d):?(\d\d):?(\d\d)?(z|[+-]\d\d:?\d\d)?)?$`)
	unixTime    = regexp.MustCompile(`^(?:/date\()?(\d{9,10})(\d{3})?(?:\)/)?$`)
	// A dot separates hours from minutes only at the end of a date, as in "5 Mart 2025 14.30".
	dottedClock = regexp.MustCompile(`(\d{4}[ ,-]+(?:saat )?\d{1,2})\.(\d\d)(?:\.(\d\d))?( |$)`)
	clock       = regexp.MustCompile(`t?(\d{1,2}):(\d{1,2})(?::(\d{1,2})(?:[.,]\d+)?)?\s*(a\.?m\b\.?|p\.?m\b\.?|oo\b|os\b)?` +
		`\s*([a-zа-я]*)\s*(?:([+-])\s*(\d{1,2}):?(\d\d)?)?`)
	dateWithZone = regexp.MustCompile(`^(\d{4}-\d\d-\d\d)(z|[+-]\d\d:\d\d)$`)
	slashedDate  = regexp.MustCompile(`(?:^|[^\d/-])(\d{1,2})[/-](\d{1,2})[/-]\d{2}`)
	bracketed    = regexp.MustCompile(`\(.*\)|\[.*\]`)
	dateParts    = regexp.MustCompile(`\d+|\pL+`)
	periodField  = regexp.MustCompile(`(?i)\b(start|end|scheme|name)\s*=\s*([^;]*)`)
	dateLetters  = strings.NewReplacer("ı", "i", "ş", "s", "ğ", "g", "ü", "u", "ö", "o", "ç", "c", "é", "e", "û", "u", "ä", "a", "\u0307", "", "−", "-")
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
	date := c.first(func(string) {}, text)
	return date, !date.IsZero()
}

func (c *calendar) observe(texts ...string) {
	for _, text := range texts {
		if len(text) > maxDateLength || !strings.Contains(text, "/") && strings.Count(text, "-") < 2 {
			continue
		}
		if match := slashedDate.FindStringSubmatch(text); match != nil {
			c.dayFirst = c.dayFirst || number(match[1]) > 12
			c.monthFirst = c.monthFirst || number(match[2]) > 12
		}
	}
}

// first returns the first of the texts that is a date, and reports what it could not read or had to assume.
func (c *calendar) first(report func(string), texts ...string) time.Time {
	for _, text := range texts {
		if text = strings.TrimSpace(text); text == "" {
			continue
		}
		// ClickHouse stores no other years, and the epoch itself is a program's word for "none".
		if date, ok := c.parse(text, report); ok && date.Unix() > 24*3600 && date.Year() < 2262 {
			return date.UTC().Truncate(time.Millisecond)
		} else if ok && date.Year() >= 2262 {
			continue // "9999-12-31" is how feeds say "never"
		}
		report("a date could not be read")
	}
	return time.Time{}
}

func (c *calendar) parse(text string, report func(string)) (time.Time, bool) {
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
	if match := compactDate.FindStringSubmatch(text); match != nil && len(text) != 13 && len(text) != 10 {
		text = match[1] + "-" + match[2] + "-" + match[3] + " " + cmp.Or(match[4], "0") + ":" + cmp.Or(match[5], "0") + ":" + cmp.Or(match[6], "0") + match[7]
	} else if match := unixTime.FindStringSubmatch(text); match != nil {
		return time.Unix(int64(number(match[1])), 0), true
	}
	text = dateWithZone.ReplaceAllString(bracketed.ReplaceAllString(text, ""), "$1 0:0$2")
	if !strings.Contains(text, ":") {
		text = dottedClock.ReplaceAllString(text, "$1:$2:0$3$4")
		text = strings.Replace(text, ":0 ", " ", 1)
	}
	at, rest := c.readClock(text, report)
	year, month, day, ok := c.readDay(rest, at.american, report)
	date := time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
	if !ok || date.Day() != day || date.Month() != month || at.hour > 24 || at.minute > 59 || at.second > 60 {
		return time.Time{}, false
	}
	return time.Date(year, month, day, at.hour, at.minute, at.second, 0, at.zone), true
}

type clockTime struct {
	hour, minute, second int
	zone                 *time.Location
	american             bool // it has AM or PM
}

// readClock takes the time of day and the zone out of text.
func (c *calendar) readClock(text string, report func(string)) (at clockTime, rest string) {
	at.zone = cmp.Or(c.zone, time.UTC)
	place := clock.FindStringSubmatchIndex(text)
	if place == nil {
		return at, text
	}
	match := clock.FindStringSubmatch(text)
	half, name, sign := match[4], match[5], match[6]
	at.hour, at.minute, at.second = number(match[1]), number(match[2]), number(match[3])
	if half != "" && at.hour <= 12 {
		at.american = half[0] != 'o' // ÖÖ and ÖS are the Turkish ones
		if at.hour %= 12; half[0] == 'p' || half == "os" {
			at.hour += 12
		}
	}
	before, after := text[:place[0]], text[place[1]:]
	if before == "" { // the clock comes first, so what follows it is the day
		return at, text[max(place[5], place[7], place[9]):]
	}
	zone, known := zones[name]
	switch {
	case c.forceZone:
	case sign != "" && number(match[7]) <= 14:
		offset := number(match[7])*3600 + number(match[8])*60
		if sign == "-" {
			offset = -offset
		}
		at.zone = time.FixedZone("", offset)
	case known:
		at.zone = zone
	case name != "" || sign != "":
		report("a date has an unknown or ambiguous zone, so the default was used; see `feed set --timezone`")
	}
	return at, before + " " + after
}

func (c *calendar) readDay(text string, american bool, report func(string)) (year int, month time.Month, day int, ok bool) {
	var numbers []string
	for _, part := range dateParts.FindAllString(text, -1) {
		if unicode.IsDigit(rune(part[0])) {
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

func (c *calendar) isMonthFirst(first, second int, american bool, report func(string)) bool {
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
	fields := periodField.FindAllStringSubmatch(valid, -1)
	if fields == nil {
		return valid
	}
	for _, field := range fields {
		if strings.EqualFold(field[1], "end") {
			return field[2]
		}
	}
	return ""
}
