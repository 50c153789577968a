package digest

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/deliver/channel"
	"medya/internal/model/address"
	"medya/internal/settings"
	"medya/internal/words"
)

var start = time.Date(2026, 2, 2, 5, 0, 0, 0, time.UTC)

func mention(story, source, title string, words ...string) coverage.Mention {
	return coverage.Mention{
		ID: source + story, Report: address.Hash(story), Source: source + ".example", Title: title, Words: words,
		Link: "https://" + source + ".example/" + story, FirstSeen: start.Add(90 * time.Minute),
	}
}

// sectionOf has an event for each list of mentions.
func sectionOf(name, role string, events ...[]coverage.Mention) Section {
	s := Section{Voice: customer.Voices([]customer.Watch{{ID: 0xab, Name: name, Role: role}})[0], Events: len(events), EventsHere: len(events)}
	for _, mentions := range events {
		s.Articles += len(mentions)
		event := coverage.Event{ID: "e1", Outlets: len(mentions), Articles: len(mentions)}
		for _, m := range mentions {
			event.Earliest = append(event.Earliest, coverage.Article{ID: m.ID, Mention: m})
		}
		s.Widest = append(s.Widest, event)
	}
	return s
}

func digestOf(language string, sections ...Section) Edition {
	d := Edition{Customer: "Örnek\r\nEnerji", Language: language, From: start, Until: start.Add(24 * time.Hour), Zone: time.FixedZone("+03", 3*60*60)}
	d.Sections, d.Outlets = sections, 3
	for _, s := range sections {
		d.Articles += s.Articles - s.Above
	}
	return d
}

func render(t *testing.T, d Edition, c Copy) channel.Letter {
	t.Helper()
	letter, err := d.Render(c)
	if err != nil {
		t.Fatal(err)
	}
	return letter
}

func contains(t *testing.T, body string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(body, part) {
			t.Errorf("%q is missing from:\n%s", part, body)
		}
	}
}

func TestLayout(t *testing.T) {
	old, reworded := mention("c", "ova", "Dere temizlendi", "atık"), mention("d", "yayla", "Şehir karanlıkta")
	old.Published, old.OutletName, reworded.Published = new(start.AddDate(0, 0, -9)), "Ova Postası", new(start.Add(-5*time.Hour))
	rival := sectionOf("Çevre", customer.Competitor, []coverage.Mention{old})
	rival.Articles, rival.Events, rival.Above = 3, 2, 2
	d := digestOf("tr", sectionOf("Holding", customer.Own), sectionOf("Enerji", customer.Own,
		[]coverage.Mention{mention("b", "kiyi", "Elektrik kesintisi sürüyor", "Elektrik"), reworded, mention("b", "dag", "Son dakika: kesinti")},
		[]coverage.Mention{mention("a", "ova", "Yeni santral açıldı", "santral")},
	), rival, sectionOf("Boş", customer.Topic))
	d.Note, d.Agency.Name = "Açıklama öğlen yapılacak.\n\nİyi günler.", "Örnek İletişim"
	letter := render(t, d, Copy{Unsubscribe: "https://medya.example/unsubscribe/x"})
	if want := "Örnek Enerji medya bülteni, 3 Şubat 2026: 5 haber"; letter.Subject != want {
		t.Errorf("got %q, want %q", letter.Subject, want)
	}
	want := `Medya bülteni: Örnek Enerji
2 Şubat 2026 08:00 – 3 Şubat 2026 08:00
5 haber · 3 yayın

Editörün notu:
Açıklama öğlen yapılacak.
İyi günler.

Holding hakkında yeni haber yok.

== Enerji (4 haber · 2 olay) ==

* Elektrik kesintisi sürüyor
  3 yayın · kiyi.example · 2 Şubat 09:30
  https://kiyi.example/b
  + Şehir karanlıkta · yayla.example https://yayla.example/d
  Diğer yayınlar:
  - dag.example https://dag.example/b

* Yeni santral açıldı
  ova.example · 2 Şubat 09:30
  https://ova.example/a

== Çevre (3 haber · 2 olay · 2 haber önceki bölümlerde) ==

* Dere temizlendi
  Ova Postası · 2 Şubat 09:30 · 24 Ocak 2026 tarihli
  Haberde geçen: atık
  https://ova.example/c

Her haber bir kez sayılır. Bültene sığmayan haberlere “daha” bağlantılarından ulaşabilirsiniz. Saat dilimi: +03.
Örnek İletişim
Bu bültenin aboneliğinden çıkın: https://medya.example/unsubscribe/x
`
	if letter.Text != want {
		t.Errorf("got:\n%s\nwant:\n%s", letter.Text, want)
	}
	contains(t, letter.HTML, `lang="tr"`, `">santral</span> açıldı`, `href="https://dag.example/b"`, "3 yayın",
		"24 Ocak 2026 tarihli", "İyi günler.", "Rakip", "/unsubscribe/x")
}

func TestWhatIsCutShortLinksToTheRest(t *testing.T) {
	var wide []coverage.Mention
	for i := range 1 + MaxOtherOutlets + 4 {
		wide = append(wide, mention("wide", fmt.Sprint("outlet", i), "Widely carried"))
	}
	cut := sectionOf("Energy", customer.Own, wide)
	cut.EventsHere += 49
	d := digestOf("en", cut)
	contains(t, render(t, d, Copy{}).Text, "13 outlets", "and 4 more articles\n", "and 49 more events\n")
	d.Pages = "https://medya.example"
	letter := render(t, d, Copy{})
	contains(t, letter.Text, "and 4 more articles: https://medya.example/events/e1\n",
		"and 49 more events: https://medya.example/?from=2026-02-02&to=2026-02-03&watch=00000000000000ab\n")
	contains(t, letter.HTML, `href="https://medya.example/events/e1"`, `watch=00000000000000ab"`)
}

func TestTheLogoNeedsNoOtherHost(t *testing.T) {
	d := digestOf("tr")
	d.Agency = settings.Letterhead{Name: "Örnek", Logo: &settings.Logo{Content: []byte("abc"), Format: "png", Width: 600, Height: 96}}
	mailed := render(t, d, Copy{})
	contains(t, mailed.HTML, `src="cid:`+mailed.Pictures[0].Name+`" width="200" height="32" alt="Örnek"`)
	contains(t, render(t, d, Copy{Purpose: Preview}).HTML, `src="data:image/png;base64,YWJj"`)
}

func TestMarkupStaysText(t *testing.T) {
	m := mention("a", "ova", "<img src=x>\nand more", "img")
	m.Link = "javascript:void(0)"
	d := digestOf("en", sectionOf("<i>Watch", customer.Own, []coverage.Mention{m}))
	d.Note, d.Agency.Name = "<i>note", "<i>agency"
	letter := render(t, d, Copy{})
	for _, markup := range []string{"<img", "<i>", "href"} {
		if strings.Contains(letter.HTML, markup) {
			t.Errorf("the HTML holds %q", markup)
		}
	}
	contains(t, letter.Text, "* <img src=x> and more\n", "1 article · 3 outlets\n")
}

func TestUnknownLanguage(t *testing.T) {
	if _, err := (Edition{Language: "de"}).Render(Copy{}); err == nil || !strings.Contains(err.Error(), "tr or en") {
		t.Errorf("got %v", err)
	}
}

func TestSections(t *testing.T) {
	watches := []customer.Watch{
		{ID: 4, Name: "Zeytin"}, {ID: 1, Name: "Akbaba"}, {ID: 3, Name: "Çevre"}, {ID: 2, Name: "Deprem"}, {ID: 5, Name: "Dahili", Internal: true},
	}
	for want, d := range map[string]Digest{
		"Zeytin Akbaba Çevre Deprem": {},
		"Zeytin Çevre Deprem":        {LeftOutIDs: []uint64{1}},
		"Deprem Zeytin":              {SectionIDs: []uint64{2, 9, 4, 3, 5}, LeftOutIDs: []uint64{3}},
	} {
		d.Language = words.Turkish
		if got := Sections(d, watches); !slices.EqualFunc(got, strings.Fields(want), func(w customer.Watch, name string) bool { return w.Name == name }) {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestEmpty(t *testing.T) {
	for language, want := range map[string]struct{ subject, body string }{
		words.Turkish: {"yeni haber yok", "Bu dönemde takip ettiğiniz konularla ilgili yeni bir habere rastlanmadı."},
		words.English: {"no new articles", "No new articles were found in this period."},
	} {
		letter := render(t, digestOf(language, sectionOf("Holding", customer.Own)), Copy{})
		contains(t, letter.Subject, want.subject)
		contains(t, letter.HTML, want.body)
		contains(t, letter.Text, "08:00\n\n"+want.body)
	}
}

func TestALongDigestFitsAndLinksToWhatItDrops(t *testing.T) {
	for _, sections := range []int{10, 400} {
		d := digestOf("tr")
		for nth := range sections {
			var events [][]coverage.Mention
			for i := range MaxEvents {
				story := fmt.Sprint(strings.Repeat("uzunca-bir-adres-", 6), nth, "-", i)
				events = append(events, []coverage.Mention{mention(story, "ova", strings.Repeat("Şehirde ", 12)), mention(story, "dag", "Aynısı")})
			}
			d.Sections, d.Articles = append(d.Sections, sectionOf(fmt.Sprint("Konu ", nth), customer.Topic, events...)), d.Articles+2*MaxEvents
		}
		d.Pages, d.Sections[1].Voice.Role = "https://medya.example", customer.Own
		d, err := d.fit()
		letter := render(t, d, Copy{Purpose: ForApproval, Unsubscribe: "https://medya.example/unsubscribe/x"})
		if size := len(letter.HTML); err != nil || size > 90_000 || size < 80_000 || len(d.Sections[1].Widest) <= len(d.Sections[2].Widest) {
			t.Errorf("%d sections: %d bytes, %d own events, %v", sections, size, len(d.Sections[1].Widest), err)
		}
		counted := strings.Count(letter.Text, "\n* ")
		if shown := len(d.Shown()); shown != 2*counted {
			t.Errorf("%d events are listed, and %d articles recorded as sent", counted, shown)
		}
		for _, more := range regexp.MustCompile(`(\d[\d.]*) olay daha: https`).FindAllStringSubmatch(letter.Text, -1) {
			n, _ := strconv.Atoi(strings.ReplaceAll(more[1], ".", ""))
			counted += n
		}
		if counted != sections*MaxEvents {
			t.Errorf("%d of %d events are listed or linked to", counted, sections*MaxEvents)
		}
	}
}
