package digest

import (
	"fmt"
	"strings"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// counted is a phrase around a number. Turkish has no plural after one, and leaves many empty.
type counted struct{ one, many string }

type wording struct {
	tag                                                language.Tag
	months                                             []string
	heading, subject, none, empty, footer              string
	alsoIn, matched, untitled, capNote                 string
	mentions, events, outlets, moreEvents, moreOutlets counted
}

var languages = map[string]wording{
	"tr": {
		tag:         language.Turkish,
		months:      strings.Fields("Ocak Şubat Mart Nisan Mayıs Haziran Temmuz Ağustos Eylül Ekim Kasım Aralık"),
		heading:     "Medya takip raporu",
		subject:     "%s medya takip raporu, %s: %s",
		none:        "yeni haber yok",
		empty:       "Bu dönemde takip ettiğiniz konularla ilgili yeni bir habere rastlanmadı.",
		footer:      "Saatler, haberin ilk görüldüğü anı gösterir (%s).",
		alsoIn:      "Diğer kaynaklar",
		matched:     "Haberde geçen",
		untitled:    "(başlıksız)",
		capNote:     "(her konuda en fazla %d olay gösterilir)",
		mentions:    counted{one: "%d haber"},
		events:      counted{one: "%d olay"},
		outlets:     counted{one: "%d kaynak"},
		moreEvents:  counted{one: "ve %d olay daha"},
		moreOutlets: counted{one: "ve %d kaynak daha"},
	},
	"en": {
		tag:         language.English,
		months:      strings.Fields("January February March April May June July August September October November December"),
		heading:     "Media digest",
		subject:     "%s media digest, %s: %s",
		none:        "no new mentions",
		empty:       "Your watches found no new mentions in this period.",
		footer:      "Times show when an article was first seen (%s).",
		alsoIn:      "Also in",
		matched:     "Matched",
		untitled:    "(no title)",
		capNote:     "(a watch lists at most %d events)",
		mentions:    counted{"%d mention", "%d mentions"},
		events:      counted{"%d event", "%d events"},
		outlets:     counted{"%d outlet", "%d outlets"},
		moreEvents:  counted{one: "and %d more"},
		moreOutlets: counted{one: "and %d more"},
	},
}

func (l wording) count(n int, phrase counted) string {
	format := phrase.many
	if n == 1 || format == "" {
		format = phrase.one
	}
	return message.NewPrinter(l.tag).Sprintf(format, n)
}

func (l wording) day(t time.Time) string { return fmt.Sprintf("%d %s", t.Day(), l.months[t.Month()-1]) }

func (l wording) date(t time.Time) string { return l.day(t) + t.Format(" 2006") }

func (l wording) moment(t time.Time) string { return l.date(t) + t.Format(" 15:04") }

func (l wording) shortMoment(t time.Time) string { return l.day(t) + t.Format(" 15:04") }
