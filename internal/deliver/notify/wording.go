package notify

import (
	"fmt"
	"strings"
	"time"

	"medya/internal/model"
)

// Reader is who an alert is put into words for.
type Reader struct {
	// Language is English unless it is model.Turkish.
	Language string
	Zone     *time.Location
}

type wording struct {
	// moment is a layout for times.
	moment                                    string
	weekdays                                  []string
	kinds                                     map[string]string
	outlet, outlets                           string
	urgent, untitled, takenDown, test         string
	spreading, firstAmong, spike, spikeInFull string
	hardlyAny, about, unsubscribe             string
	// The rest is for a flood of news.
	inTheFile, fileName, onThePages string
	columns                         []string
	separator                       rune
}

var english = wording{
	moment:      "2006-01-02 15:04",
	weekdays:    strings.Fields("Sunday Monday Tuesday Wednesday Thursday Friday Saturday"),
	kinds:       map[string]string{model.National: "national ", model.Local: "local ", model.Trade: "trade ", model.Agency: "agency "},
	outlet:      "%d %soutlet",
	outlets:     "%d %soutlets",
	urgent:      "URGENT",
	untitled:    "(no title)",
	takenDown:   "A mention was taken down",
	test:        "This is a test of a Medya alert.",
	spreading:   "Spreading: now in %s",
	firstAmong:  "first among %soutlets",
	spike:       "Spike: %d mentions in an hour",
	spikeInFull: "%d mentions from %s in the hour to %s. That hour of a %s usually brings %s.",
	hardlyAny:   "fewer than one",
	about:       "about %.0f",
	unsubscribe: "Unsubscribe from this alert",
	inTheFile:   "There are %d in all. The first are below, and the attached file has every one.",
	fileName:    "mentions.csv",
	onThePages:  "There are %d in all, too many to post here. Medya's pages have every one.",
	columns:     []string{"Headline", "Details", "Link"},
	separator:   ',',
}

var turkish = wording{
	moment:      "02.01.2006 15:04",
	weekdays:    strings.Fields("Pazar Pazartesi Salı Çarşamba Perşembe Cuma Cumartesi"),
	kinds:       map[string]string{model.National: "ulusal ", model.Local: "yerel ", model.Trade: "sektörel ", model.Agency: "ajans türünde "},
	outlet:      "%d %syayın",
	outlets:     "%d %syayın",
	urgent:      "ACİL",
	untitled:    "(başlıksız)",
	takenDown:   "Bir haber yayından kaldırıldı",
	test:        "Bu, bir Medya uyarısının denemesidir.",
	spreading:   "Yayılıyor: şu an %sda",
	firstAmong:  "%syayınlar arasında ilk",
	spike:       "Ani artış: bir saatte %d haber",
	spikeInFull: "%[3]s itibarıyla son bir saatte %[2]sda %[1]d haber çıktı. %[4]s günleri bu saatte genellikle %[5]s haber çıkar.",
	hardlyAny:   "birden az",
	about:       "yaklaşık %.0f",
	unsubscribe: "Bu uyarının aboneliğinden çıkın",
	inTheFile:   "Toplam %d haber var. İlk haberler aşağıda, tamamı ekteki dosyadadır.",
	fileName:    "haberler.csv",
	onThePages:  "Toplam %d haber var. Buraya sığmadığı için tamamı Medya sayfalarındadır.",
	columns:     []string{"Başlık", "Ayrıntılar", "Bağlantı"},
	separator:   ';',
}

func (r Reader) words() wording {
	if r.Language == model.Turkish {
		return turkish
	}
	return english
}

func (w wording) countOutlets(n int, kind string) string {
	if n == 1 {
		return fmt.Sprintf(w.outlet, n, w.kinds[kind])
	}
	return fmt.Sprintf(w.outlets, n, w.kinds[kind])
}

// Escalation is the Message of an escalation, for an alert that counts one kind of outlet or all.
func (r Reader) Escalation(e model.Escalation, kind string) string {
	w := r.words()
	outlets := w.countOutlets(int(e.Outlets), kind)
	switch {
	case e.Type == model.Spread:
		return fmt.Sprintf(w.spreading, outlets)
	case e.Type == model.Spike:
		at, usual := e.At.In(r.Zone), fmt.Sprintf(w.about, e.Usual)
		if e.Usual < 0.75 {
			usual = w.hardlyAny
		}
		return fmt.Sprintf(w.spikeInFull, e.Mentions, outlets, at.Format("15:04"), w.weekdays[at.Weekday()], usual)
	case kind != "":
		return fmt.Sprintf(w.firstAmong, w.kinds[kind])
	}
	return ""
}

// Test is the Message of a test.
func (r Reader) Test() string { return r.words().test }

// Flood stands for news that is too much to post, and links to where it can be read.
func (r Reader) Flood(count int, link string) Event {
	return Event{Type: TypeSystem, Mention: model.Mention{Title: fmt.Sprintf(r.words().onThePages, count), Link: link}}
}
