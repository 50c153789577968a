package words

import (
	"fmt"
	"strings"
	"time"
)

const day = 24 * time.Hour

// Number groups a number's digits. A fraction has one decimal while it is below ten.
func (l Language) Number(n any) string {
	fraction, isFraction := n.(float64)
	switch {
	case isFraction && fraction < 10:
		return l.printer().Sprintf("%.1f", fraction)
	case isFraction:
		return l.printer().Sprintf("%.0f", fraction)
	}
	return l.printer().Sprint(n)
}

// Lira writes an amount.
func (l Language) Lira(amount float64) string { return l.printer().Sprintf("%.2f TL", amount) }

// Percent writes a share from 0 to 1 with some decimals.
func (l Language) Percent(share float64, decimals int) string {
	return l.WithPercentSign(l.printer().Sprintf("%.*f", decimals, 100*share))
}

// WithPercentSign puts the sign on the side on which the language has it.
func (l Language) WithPercentSign(digits string) string { return l.Say("%s%%", digits) }

// Separator parts the cells of a CSV file. Excel in Turkish takes the comma for the decimal mark.
func (l Language) Separator() rune {
	if l == Turkish {
		return ';'
	}
	return ','
}

var (
	months = [...]Text{
		"January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November", "December",
	}
	weekdays = [...]Text{"Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"}
)

// Date takes a layout of package time. Both languages shorten a month to three letters.
func (l Language) Date(t time.Time, layout string) string {
	english, month := t.Month().String(), l.Say(months[t.Month()-1])
	if !strings.Contains(layout, "January") {
		english, month = english[:3], string([]rune(month)[:3])
	}
	return strings.Replace(t.Format(layout), english, month, 1)
}

// Weekday names a moment's day.
func (l Language) Weekday(t time.Time) string { return l.Say(weekdays[t.Weekday()]) }

// Digits writes a date and a time without names.
func (l Language) Digits(t time.Time) string { return t.Format(l.Say("2006-01-02 15:04")) }

var units = []struct {
	size time.Duration
	text Text
}{{day, "%d d"}, {time.Hour, "%d h"}, {time.Minute, "%d min"}, {time.Second, "%d s"}}

func inUnits(d time.Duration, say func(Text, ...any) string) (parts []string) {
	for _, unit := range units {
		if d >= unit.size {
			parts, d = append(parts, say(unit.text, int(d/unit.size))), d%unit.size
		}
	}
	return parts
}

// Roughly is a duration that is given in its two largest units, such as "1 h 30 min".
type Roughly time.Duration

// String is in English.
func (r Roughly) String() string { return r.say(inPlainEnglish) }

func (r Roughly) say(say func(Text, ...any) string) string {
	d := time.Duration(r).Round(time.Second)
	switch {
	case d <= 0:
		return say("%d s", 0)
	case d >= day:
		d = d.Round(time.Hour)
	case d >= 5*time.Minute:
		d = d.Round(time.Minute)
	}
	return strings.Join(inUnits(d, say), " ")
}

// Duration is Roughly, but spells out whole days.
func (l Language) Duration(d time.Duration) string {
	if d > 0 && d%day == 0 {
		return l.Say("%d days", int(d/day))
	}
	return Roughly(d).say(l.Say)
}

// ExactDuration rounds nothing away, for where a duration is a promise.
func (l Language) ExactDuration(d time.Duration) string {
	parts := inUnits(d%day, l.Say)
	if d >= day {
		parts = append([]string{l.Duration(d.Truncate(day))}, parts...)
	}
	if rest := d % time.Second; rest >= time.Millisecond || parts == nil {
		parts = append(parts, fmt.Sprint(rest.Milliseconds(), " ms"))
	}
	return strings.Join(parts, " ")
}

// Relative gives a moment's distance from now in one unit.
func (l Language) Relative(t, now time.Time) string {
	distance := now.Sub(t).Abs()
	for _, unit := range units {
		if distance >= unit.size {
			distance = distance.Truncate(unit.size)
			break
		}
	}
	switch {
	case t.After(now):
		return l.Say("in %s", l.Duration(distance))
	case distance < time.Minute:
		return l.Say("just now")
	}
	return l.Say("%s ago", l.Duration(distance))
}

// Shorten cuts a text to so many letters, and marks the cut.
func Shorten(text string, letters int) string {
	if all := []rune(text); len(all) > letters {
		return string(all[:letters-1]) + "…"
	}
	return text
}
