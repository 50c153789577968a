package digest

import (
	"fmt"
	"strings"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"medya/internal/model"
)

// counted is a phrase around a number. Turkish has no plural after one, and leaves many empty.
type counted struct{ one, many string }

type wording struct {
	tag                                                       language.Tag
	months                                                    []string
	heading, subject, none, empty, footer                     string
	alsoIn, matched, untitled, published, note, attached      string
	unsubscribe, waits, goesAnyway, approve                   string
	articles, events, outlets, above, moreEvents, moreOutlets counted
	roles                                                     map[string]string
	// marks begin the subject.
	marks map[Purpose]string
}

var languages = map[string]wording{
	"tr": {
		tag:         language.Turkish,
		months:      strings.Fields("Ocak Şubat Mart Nisan Mayıs Haziran Temmuz Ağustos Eylül Ekim Kasım Aralık"),
		heading:     "Medya takip raporu",
		subject:     "%s medya takip raporu, %s: %s",
		none:        "yeni haber yok",
		empty:       "Bu dönemde takip ettiğiniz konularla ilgili yeni bir habere rastlanmadı.",
		footer:      "Her haber bir kez sayılır ve bir kez gösterilir. Saatler, haberin ilk görüldüğü anı gösterir (%s).",
		alsoIn:      "Diğer yayınlar",
		matched:     "Haberde geçen",
		untitled:    "(başlıksız)",
		published:   "%s tarihli",
		note:        "Editörün notu",
		attached:    "Geçen ayın raporu ve haber listesi ektedir.",
		unsubscribe: "Bu raporun aboneliğinden çıkın",
		waits:       "Bu rapor onayınızı bekliyor. Siz onaylamadan gönderilmeyecek.",
		goesAnyway:  "Bu rapor onayınızı bekliyor. Onaylanmazsa da %s itibarıyla gönderilecek.",
		approve:     "İnceleyin ve onaylayın",
		roles:       map[string]string{model.Competitor: "Rakip"},
		marks:       map[Purpose]string{Test: "[Deneme] ", Draft: "[Onay bekliyor] ", Reminder: "[Hatırlatma: onay bekliyor] "},
		above:       counted{one: "%d haber önceki bölümlerde"},
		articles:    counted{one: "%d haber"},
		events:      counted{one: "%d olay"},
		outlets:     counted{one: "%d yayın"},
		moreEvents:  counted{one: "ve %d olay daha"},
		moreOutlets: counted{one: "ve %d yayın daha"},
	},
	"en": {
		tag:         language.English,
		months:      strings.Fields("January February March April May June July August September October November December"),
		heading:     "Media digest",
		subject:     "%s media digest, %s: %s",
		none:        "no new articles",
		empty:       "No new articles were found in this period.",
		footer:      "Each article is counted and shown once. Times show when an article was first seen (%s).",
		alsoIn:      "Also in",
		matched:     "Matched",
		untitled:    "(no title)",
		published:   "published on %s",
		note:        "Editor’s note",
		attached:    "The report on last month and the list of its articles are attached.",
		unsubscribe: "Unsubscribe from this digest",
		waits:       "This digest is waiting for your approval, and is not sent without it.",
		goesAnyway:  "This digest is waiting for your approval, and is sent anyway on %s.",
		approve:     "Review and approve",
		roles:       map[string]string{model.Competitor: "Competitor"},
		marks:       map[Purpose]string{Test: "[Test] ", Draft: "[To approve] ", Reminder: "[Reminder: to approve] "},
		above:       counted{"%d article in an earlier section", "%d articles in earlier sections"},
		articles:    counted{"%d article", "%d articles"},
		events:      counted{"%d event", "%d events"},
		outlets:     counted{"%d outlet", "%d outlets"},
		moreEvents:  counted{"and %d more event", "and %d more events"},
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

func (l wording) headcount(articles int) string {
	if articles == 0 {
		return l.none
	}
	return l.count(articles, l.articles)
}

func (l wording) day(t time.Time) string { return fmt.Sprintf("%d %s", t.Day(), l.months[t.Month()-1]) }

func (l wording) date(t time.Time) string { return l.day(t) + t.Format(" 2006") }

func (l wording) moment(t time.Time) string { return l.date(t) + t.Format(" 15:04") }

func (l wording) shortMoment(t time.Time) string { return l.day(t) + t.Format(" 15:04") }
