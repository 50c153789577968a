package digest

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"medya/internal/model"
)

var start = time.Date(2026, 2, 2, 5, 0, 0, 0, time.UTC)

func mention(watch, story, source, title string, words ...string) model.Mention {
	return model.Mention{
		Watch: watch, Story: story, Source: source + ".example", Title: title, Words: words,
		Link: "https://" + source + ".example/" + story, FirstSeen: start.Add(90 * time.Minute),
	}
}

func render(t *testing.T, language string, mentions ...model.Mention) (subject, html, text string) {
	t.Helper()
	d := Digest{Customer: "Örnek\r\nEnerji", Language: language, From: start, Until: start.Add(24 * time.Hour), Zone: time.FixedZone("+03", 3*60*60), Mentions: mentions}
	subject, html, text, err := d.Render()
	if err != nil {
		t.Fatal(err)
	}
	return subject, html, text
}

func contains(t *testing.T, body string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(body, part) {
			t.Errorf("%q is missing from:\n%s", part, body)
		}
	}
}

func TestGroupsByWatchAndStory(t *testing.T) {
	subject, html, text := render(t, "tr",
		mention("Enerji", "a", "ova", "Yeni santral açıldı", "santral"),
		mention("Enerji", "b", "kiyi", "Elektrik kesintisi sürüyor", "Elektrik"),
		mention("Enerji", "b", "dag", "Son dakika: kesinti"),
		mention("Enerji", "b", "dag", "Kesinti"),
		mention("Çevre", "c", "ova", "Dere temizlendi", "atık"),
	)
	if want := "Örnek Enerji medya takip raporu, 3 Şubat 2026: 5 haber"; subject != want {
		t.Errorf("got %q, want %q", subject, want)
	}
	want := `Medya takip raporu: Örnek Enerji
2 Şubat 2026 08:00 – 3 Şubat 2026 08:00
5 haber · 3 kaynak

== Çevre (1 haber) ==

* Dere temizlendi
  ova.example · 2 Şubat 09:30
  Haberde geçen: atık
  https://ova.example/c

== Enerji (4 haber · 2 olay) ==

* Elektrik kesintisi sürüyor
  2 kaynak · kiyi.example · 2 Şubat 09:30
  https://kiyi.example/b
  Diğer kaynaklar:
  - dag.example https://dag.example/b

* Yeni santral açıldı
  ova.example · 2 Şubat 09:30
  https://ova.example/a

Saatler, haberin ilk görüldüğü anı gösterir (+03).
`
	if text != want {
		t.Errorf("got:\n%s\nwant:\n%s", text, want)
	}
	contains(t, html, `lang="tr"`, `">santral</span> açıldı`, `href="https://dag.example/b"`, "2 kaynak")
}

func TestCapsAreStated(t *testing.T) {
	var mentions []model.Mention
	for i := range MaxStories + 2 {
		mentions = append(mentions, mention("Energy", fmt.Sprint(i), "ova", "Single"))
	}
	for i := range 1 + MaxOtherOutlets + 4 {
		mentions = append(mentions, mention("Energy", "wide", fmt.Sprint("outlet", i), "Widely carried"))
	}
	_, html, text := render(t, "en", mentions...)
	for _, body := range []string{html, text} {
		contains(t, body, "40 mentions · 28 events", "13 outlets", "and 4 more", "and 3 more (a watch lists at most 25 events)")
		if links := strings.Count(body, "https://"); links != MaxStories+MaxOtherOutlets {
			t.Errorf("got %d links", links)
		}
	}
}

func TestMarkupStaysText(t *testing.T) {
	m := mention("<i>Watch", "a", "ova", "<img src=x>\nand more", "img")
	m.Link = "javascript:void(0)"
	_, html, text := render(t, "en", m)
	for _, markup := range []string{"<img", "<i>", "href"} {
		if strings.Contains(html, markup) {
			t.Errorf("the HTML holds %q", markup)
		}
	}
	contains(t, text, "* <img src=x> and more\n", "1 mention · 1 outlet\n")
}

func TestEmpty(t *testing.T) {
	for language, wording := range languages {
		subject, html, text := render(t, language)
		contains(t, subject, wording.none)
		contains(t, html, wording.empty)
		contains(t, text, "08:00\n\n"+wording.empty)
	}
}

func TestUnknownLanguage(t *testing.T) {
	if _, _, _, err := (Digest{Language: "de"}).Render(); err == nil || !strings.Contains(err.Error(), "tr or en") {
		t.Errorf("got %v", err)
	}
}

func TestAnEventIsShownByWhoPublishedFirst(t *testing.T) {
	mentions := []model.Mention{
		mention("Enerji", "a", "kiyi", "Santralde patlama"), mention("Enerji", "b", "ova", "Santral alev aldı"), mention("Enerji", "a", "dag", "SANTRALDE PATLAMA"),
	}
	for i, minutes := range []time.Duration{20, 10, 30} {
		mentions[i].ID, mentions[i].Event, mentions[i].Appeared = fmt.Sprint(i), "one", start.Add(minutes*time.Minute)
	}
	_, html, text := render(t, "en", mentions...)
	contains(t, text, "3 mentions · 1 event", "* Santral alev aldı\n  3 outlets · ova.example", "+ Santralde patlama · kiyi.example", "Also in:\n  - dag.example")
	contains(t, html, "Santralde patlama")
}
