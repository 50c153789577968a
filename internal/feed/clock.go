package feed

import (
	"cmp"
	"regexp"
	"strings"
	"time"

	"medya/internal/words"
)

// These read text that is in lower case and folded by dateLetters.
var (
	// A dot separates hours from minutes only after the day, as in "5 Mart 2025 14.30".
	dottedClock = regexp.MustCompile(`\d\D*[ t,](\d{1,2}\.\d\d(?:\.\d\d)?)(?:$|[^\d.])`)
	colonClock  = regexp.MustCompile(`(\d{1,2}):(\d{1,2})(?::(\d{1,2})(?:[.,]\d+)?)? ?(a\.?m\b\.?|p\.?m\b\.?|oo\b|os\b)?`)
	// Go prints a zone that has no name twice: "+0300 +03".
	repeatedOffset = regexp.MustCompile(`^ (?:gmt|utc)?[+-]\d\d(?::?\d\d)?(?: |$)`)
	statedZone     = regexp.MustCompile(`^[ ,]*(\()?(?:по )?(\pL*) ?(?:([+-]) ?(\d{1,2}?):?(\d\d)?\b)?`)
)

type clockTime struct {
	hour, minute, second int
	zone                 *time.Location
	american             bool // it has AM or PM
}

// withColonClock rewrites "14.30" as "14:30" in a date that has no other time of day.
func withColonClock(text string) string {
	place := dottedClock.FindStringSubmatchIndex(text)
	if place == nil || strings.Contains(text[:place[2]], ":") {
		return text
	}
	start, end := place[2], place[3]
	return text[:start] + strings.ReplaceAll(text[start:end], ".", ":") + text[end:]
}

// readClock takes the time of day and the zone out of text.
func (c *calendar) readClock(text string, report func(words.Text)) (at clockTime, rest string) {
	at.zone = cmp.Or(c.zone, time.UTC)
	match := colonClock.FindStringSubmatch(text)
	if match == nil {
		return at, text
	}
	at.hour, at.minute, at.second = number(match[1]), number(match[2]), number(match[3])
	if half := match[4]; half != "" && at.hour <= 12 {
		at.american = half[0] != 'o' // ÖÖ and ÖS are the Turkish ones
		at.hour %= 12
		if half[0] == 'p' || half == "os" {
			at.hour += 12
		}
	}
	before, after, _ := strings.Cut(text, match[0])
	zone, after, understood := readZone(after, !strings.ContainsAny(before, "0123456789"))
	switch {
	case c.forceZone:
	case zone != nil:
		at.zone = zone
	case !understood:
		report("a date has an unknown or ambiguous zone, so the default was used; see `feed set --timezone`")
	}
	return at, before + " " + after
}

// readZone takes the zone, if any, from the text after a clock. Where the day follows, a word may be its
// month and a dash no sign: "18:32 - 22.09.2026".
func readZone(text string, dayFollows bool) (zone *time.Location, rest string, understood bool) {
	match := statedZone.FindStringSubmatch(text)
	inBrackets, name, sign, hours, minutes := match[1] != "", match[2], match[3], number(match[4]), number(match[5])
	rest = text[len(match[0]):]
	switch isDash := dayFollows && sign == "-" && match[5] == "" && name != "gmt" && name != "utc"; {
	case isDash:
		_, rest, _ = strings.Cut(text, "-")
		return zones[name], rest, true
	case sign != "" && hours <= 14 && minutes < 60:
		offset := hours*3600 + minutes*60
		if sign == "-" {
			offset = -offset
		}
		return time.FixedZone("", offset), repeatedOffset.ReplaceAllString(rest, ""), true
	case sign == "" && zones[name] != nil:
		return zones[name], rest, true
	case sign == "" && (name == "" || dayFollows || inBrackets || weekdays[name]):
		return nil, text, true
	}
	return nil, rest, false
}
