package web

import (
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"strings"
	"time"

	tags "golang.org/x/text/language"
	"golang.org/x/text/message"

	"medya/internal/crawl/schedule"
	"medya/internal/model"
)

// language is one in which pages are shown. Texts are written in English and looked up in inTurkish.
type language string

const (
	english language = "en"
	turkish language = "tr"

	languageCookie = "medya_language"
)

var (
	languages = []language{english, turkish}
	matcher   = tags.NewMatcher([]tags.Tag{tags.English, tags.Turkish})
	printers  = map[language]*message.Printer{english: message.NewPrinter(tags.English), turkish: message.NewPrinter(tags.Turkish)}
)

// chooseLanguage goes by the address, then by the last choice, then by the browser.
func chooseLanguage(w http.ResponseWriter, r *http.Request, remember, secure bool) language {
	chosen := r.URL.Query().Get("lang")
	if _, known := printers[language(chosen)]; known && remember {
		http.SetCookie(w, yearlyCookie(languageCookie, chosen, secure))
	} else if cookie, err := r.Cookie(languageCookie); !known && err == nil {
		chosen = cookie.Value
	}
	_, index := tags.MatchStrings(matcher, chosen, r.Header.Get("Accept-Language"))
	return languages[index]
}

func joined(tables ...map[string]string) map[string]string {
	all := map[string]string{}
	for _, table := range tables {
		maps.Copy(all, table)
	}
	return all
}

func (l language) say(text string, args ...any) string {
	if translated, found := inTurkish[text]; found && l == turkish {
		text = translated
	}
	if len(args) == 0 {
		return text
	}
	return fmt.Sprintf(text, args...)
}

func (l language) number(n any) string {
	if rate, isRate := n.(float64); isRate && rate < 10 {
		return printers[l].Sprintf("%.1f", rate)
	} else if isRate {
		return printers[l].Sprintf("%.0f", rate)
	}
	return printers[l].Sprint(n)
}

// count puts a number before a noun. Turkish keeps the singular.
func (l language) count(n any, noun string) string {
	number := l.number(n)
	if l == english && number != "1" {
		noun += "s"
	}
	return number + " " + l.say(noun)
}

var (
	durationUnit = regexp.MustCompile(`(\d) (d|h|min|s)\b`)
	turkishUnits = map[string]string{"d": "gün", "h": "sa", "min": "dk", "s": "sn"}
	turkishDates = strings.NewReplacer("Jan", "Oca", "Feb", "Şub", "Apr", "Nis", "Jun", "Haz", "Jul", "Tem", "Aug", "Ağu",
		"Sep", "Eyl", "Oct", "Eki", "Nov", "Kas", "Dec", "Ara")
)

func (l language) duration(d time.Duration) string {
	if days := int(d / day); days > 0 && d%day == 0 {
		return l.count(days, "day")
	}
	return l.units(schedule.InWords(d))
}

// exactDuration rounds nothing away, for where a duration is a promise.
func (l language) exactDuration(d time.Duration) string {
	var parts []string
	for _, unit := range []time.Duration{day, time.Hour, time.Minute, time.Second} {
		if d >= unit {
			parts = append(parts, l.duration(d.Truncate(unit)))
			d %= unit
		}
	}
	if d >= time.Millisecond || parts == nil {
		parts = append(parts, fmt.Sprint(d.Milliseconds(), " ms"))
	}
	return strings.Join(parts, " ")
}

func (l language) units(text string) string {
	if l == english {
		return text
	}
	return durationUnit.ReplaceAllStringFunc(text, func(unit string) string { return unit[:2] + turkishUnits[unit[2:]] })
}

func (l language) date(t time.Time, layout string) string {
	if l == turkish {
		return turkishDates.Replace(t.Format(layout))
	}
	return t.Format(layout)
}

// relative gives a moment's distance from now in one unit.
func (l language) relative(t, now time.Time) string {
	distance := now.Sub(t).Abs()
	for _, unit := range []time.Duration{day, time.Hour, time.Minute, time.Second} {
		if distance >= unit {
			distance = distance.Truncate(unit)
			break
		}
	}
	switch {
	case t.After(now):
		return l.say("in %s", l.duration(distance))
	case distance < time.Minute:
		return l.say("just now")
	}
	return l.say("%s ago", l.duration(distance))
}

var standingNames = map[model.Standing]string{
	"stopped": "Stopped", "backoff": "Backing off", "disallowed": "Disallowed", model.Silent: "Unusually silent",
	model.Gap: "Possible gap", "active": "Active", "idle": "Idle", "paused": "Paused", "blocked": "Blocked",
}

func (l language) standing(s model.Standing) string { return l.say(standingNames[s]) }

var (
	reasonClause = regexp.MustCompile(`[^:;,\s][^:;,]*`)
	quantity     = regexp.MustCompile(`\d+ (?:d|h|min|s)\b(?: \d+ (?:h|min|s)\b)*|\d+`)
)

// reason translates a feed's stored reason clause by clause. A clause that it does not know stays in English.
func (l language) reason(stored string) string {
	if l == english {
		return stored
	}
	return reasonClause.ReplaceAllStringFunc(stored, func(clause string) string {
		var quantities []any
		pattern := quantity.ReplaceAllStringFunc(clause, func(q string) string {
			quantities = append(quantities, l.units(q))
			return "%s"
		})
		if translated, found := reasonsInTurkish[pattern]; found {
			return fmt.Sprintf(translated, quantities...)
		}
		return clause
	})
}
