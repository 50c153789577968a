package sheet

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"medya/internal/model"
	"medya/internal/words"
)

// DateOrder says how 03/04/2026 is meant. It is empty where that is not known.
type DateOrder string

// The orders.
const (
	DayFirst   DateOrder = "day-first"
	MonthFirst DateOrder = "month-first"
)

var usualDayZero = time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)

var (
	clockAtEnd = regexp.MustCompile(`(?i)(?:^|[ T,]+(?:- |saat |at )?)(\d{1,2})(?::(\d\d)(?::(\d\d)(?:[.,]\d+)?)?)` +
		` ?(am|pm|öö|ös)? ?(z|utc|gmt|[+-]\d\d:?\d\d|\+\d\d)?$`)
	yearFirst  = regexp.MustCompile(`^(\d{4})[-./]?(\d\d)[-./]?(\d\d)$|^(\d{4})[-./](\d\d?)[-./](\d\d?)$`)
	yearLast   = regexp.MustCompile(`^(\d\d?)([-./ ]) ?(\d\d?)[-./ ] ?(\d{4}|\d\d)$`)
	dayCount   = regexp.MustCompile(`^\d{5}(?:[.,]\d+)?$`)
	partOfDay  = regexp.MustCompile(`^0(?:[.,]\d{3,}|[.,]\d)?$|^\d\.\d+[eE]-\d+$|^0[.,][27]5$`)
	dateWords  = regexp.MustCompile(`\d+|\pL+`)
	monthNames = strings.Fields("ocak subat mart nisan mayis haziran temmuz agustos eylul ekim kasim aralik " +
		"january february march april may june july august september october november december")
	otherWords = strings.Fields("pazartesi sali carsamba persembe cuma cumartesi pazar pzt sal car per cum cmt paz " +
		"monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri sat sun st nd rd th")
)

// Dates reads a column of dates, with or without times. Those with points have the day first, and the others whatever Order says.
type Dates struct {
	Order   DateOrder
	Zone    *time.Location
	DayZero time.Time

	// Each is a cell that can only be read that way, or in both.
	dayFirst, monthFirst, either string
}

// Learn takes in one of the column's cells. All must be learnt, and Settle called, before any is read.
func (d *Dates) Learn(cell string) {
	day, _ := cutClock(cell)
	parts := yearLast.FindStringSubmatch(day)
	if parts == nil {
		return
	}
	switch first, second := numberOf(parts[1]), numberOf(parts[3]); {
	case first > 12 && second <= 12:
		d.dayFirst = cell
	case second > 12 && first <= 12:
		d.monthFirst = cell
	case first != second && first <= 12 && parts[2] != ".":
		d.either = cell
	}
}

// UnclearOrderError has a date that could be read in two ways.
type UnclearOrderError struct{ Cell string }

// Message implements words.Worded.
func (e UnclearOrderError) Message() words.Message {
	return words.New("the date %s may have the day or the month first: say which", e.Cell)
}

func (e UnclearOrderError) Error() string { return e.Message().String() }

// Settle finds the Order from the cells where they show it. One that was given counts only where they do not.
func (d *Dates) Settle() error {
	switch {
	case d.dayFirst != "" && d.monthFirst == "":
		d.Order = DayFirst
	case d.monthFirst != "" && d.dayFirst == "":
		d.Order = MonthFirst
	case d.Order == "" && d.either != "":
		return UnclearOrderError{d.either}
	}
	return nil
}

func numberOf(digits string) int {
	n, _ := strconv.Atoi(digits) // a pattern has matched them
	return n
}

func cutClock(cell string) (day string, clock []string) {
	cell = spaces.Replace(cell)
	if clock = clockAtEnd.FindStringSubmatch(cell); clock != nil {
		cell = strings.TrimSuffix(cell, clock[0])
	}
	return cell, clock
}

// Read gives midnight for a date without a time. The time may stand in a cell of its own.
func (d Dates) Read(cell, timeCell string) (time.Time, error) {
	day, clock := cutClock(cell)
	date, sinceMidnight, isDate := d.readDay(day)
	zone, isTime := d.Zone, true
	if clock != nil {
		sinceMidnight, zone, isTime = d.readClock(clock)
	}
	if !isDate || !isTime {
		return time.Time{}, words.Errorf("%q is not a date such as 31.01.2026", cell)
	}
	if timeCell != "" && sinceMidnight == 0 {
		zone = d.Zone
		if sinceMidnight, isTime = d.readTime(timeCell); !isTime {
			return time.Time{}, words.Errorf("%q is not a time such as 14:30", timeCell)
		}
	}
	return time.Date(date.Year(), date.Month(), date.Day(), 0, 0, int(sinceMidnight.Seconds()), 0, zone), nil
}

func (d Dates) readDay(text string) (date time.Time, sinceMidnight time.Duration, isDate bool) {
	var year, month, day int
	if parts := yearFirst.FindStringSubmatch(text); parts != nil {
		year, month, day = numberOf(parts[1]+parts[4]), numberOf(parts[2]+parts[5]), numberOf(parts[3]+parts[6])
	} else if parts := yearLast.FindStringSubmatch(text); parts != nil {
		year, month, day = numberOf(parts[4]), numberOf(parts[3]), numberOf(parts[1])
		if d.Order == MonthFirst && (parts[2] != "." || d.monthFirst != "") {
			month, day = day, month
		}
	} else if dayCount.MatchString(text) {
		count, _ := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
		days, part := math.Modf(count)
		return d.DayZero.AddDate(0, 0, int(days)), lengthOf(part), true
	} else {
		year, month, day = readInWords(text)
	}
	if year < 100 {
		year += 2000
	}
	date = time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	return date, 0, date.Day() == day && int(date.Month()) == month
}

func lengthOf(partOfDay float64) time.Duration {
	return time.Duration(partOfDay * float64(24*time.Hour)).Round(time.Second)
}

// readInWords takes "30 Aralık 2026 Çarşamba", "Dec 30, 2026" or "30-Ara-26".
func readInWords(text string) (year, month, day int) {
	var numbers []int
	for _, word := range dateWords.FindAllString(text, -1) {
		word = model.BareName(word)
		named := slices.IndexFunc(monthNames, func(name string) bool { return len(word) >= 3 && strings.HasPrefix(name, word) })
		switch {
		case word != "" && startsWithDigit(word):
			numbers = append(numbers, numberOf(word))
		case named >= 0 && month == 0:
			month = 1 + named%12
		case !slices.Contains(otherWords, word):
			return 0, 0, 0
		}
	}
	if len(numbers) != 2 {
		return 0, 0, 0
	} else if numbers[0] > 31 {
		return numbers[0], month, numbers[1]
	}
	return numbers[1], month, numbers[0]
}

func (d Dates) readClock(clock []string) (sinceMidnight time.Duration, zone *time.Location, isTime bool) {
	hour, minute, second, half := numberOf(clock[1]), numberOf(clock[2]), numberOf(clock[3]), strings.ToLower(clock[4])
	if half == "pm" || half == "ös" {
		hour = hour%12 + 12
	} else if half != "" {
		hour %= 12
	}
	if offset := strings.Replace(clock[5], ":", "", 1); strings.ContainsAny(offset, "+-") {
		hhmm := numberOf((offset + "00")[:5])
		zone = time.FixedZone("", hhmm/100*3600+hhmm%100*60)
	} else if offset != "" {
		zone = time.UTC
	}
	return time.Duration(3600*hour+60*minute+second) * time.Second, cmp.Or(zone, d.Zone), hour < 24 && minute < 60 && second < 60
}

func (d Dates) readTime(cell string) (sinceMidnight time.Duration, isTime bool) {
	if length, isStored := StoredLength(cell); isStored {
		return length, true
	}
	start, _, _ := strings.Cut(cell, "-")
	rest, clock := cutClock(strings.ReplaceAll(strings.TrimSpace(start), ".", ":"))
	if clock == nil || rest != "" {
		return 0, false
	}
	sinceMidnight, _, isTime = d.readClock(clock)
	return sinceMidnight, isTime
}

// StoredLength reads a time or a duration as a workbook stores it, which is as a part of a day.
func StoredLength(cell string) (length time.Duration, isStored bool) {
	if !partOfDay.MatchString(cell) {
		return 0, false
	}
	part, _ := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	return lengthOf(part), true
}
