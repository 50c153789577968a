package check

import (
	"strings"
	"testing"

	"medya/internal/simulator/shareddata"
)

func TestYandexChannel(t *testing.T) {
	const namespace, description = "http://haber.yandex.com.tr", "Körfezden günlük haberler."
	runVariants(t, "yandex.xml", optionsFor(Yandex), "yandex", map[string]variant{
		"a sound feed":               {},
		"no item":                    {edits{"item>", "entry>"}, "error yandex-items"},
		"RSS 0.91":                   {edits{`version="2.0"`, `version="0.91"`}, "error yandex-format"},
		"RSS 1.0":                    {edits{"<rss", "<rdf:RDF", "</rss", "</rdf:RDF"}, "error yandex-format"},
		"namespace with a slash":     {edits: edits{namespace, namespace + "/"}},
		"the Russian namespace":      {edits: edits{namespace, "http://news.yandex.ru"}},
		"another prefix":             {edits: edits{"yandex:", "y:", "xmlns:yandex", "xmlns:y"}},
		"a misspelt namespace":       {edits{namespace, "https://yandex.example"}, "error yandex-namespace"},
		"no title":                   {edits{"  <title>Körfez Postası</title>", ""}, "error yandex-channel"},
		"no link":                    {edits{"<link>https://korfez.example/</link>", ""}, "error yandex-channel"},
		"no description":             {edits{description, " "}, "error yandex-channel"},
		"two sentences":              {edits{description, description + " Bizi izleyin."}, "warning yandex-description"},
		"abbreviations end nothing":  {edits: edits{description, "Prof. Dr. Ak ve Körfez A.Ş. Yayınları sunar."}},
		"no image":                   {edits{"image>", "logo>"}, "error yandex-image"},
		"an image without url":       {edits{"https://korfez.example/logo.png", ""}, "error yandex-image"},
		"an image without title":     {edits{"</url><title>Körfez Postası</title>", "</url>"}, "error yandex-image"},
		"an image without link":      {edits{"<link>https://korfez.example</link>", ""}, "error yandex-image"},
		"an image of another name":   {edits{"</url><title>Körfez Postası", "</url><title>Logo"}, "warning yandex-image-title"},
		"a section's channel":        {edits: edits{"  <title>Körfez Postası", "<title>Körfez Postası - Spor"}},
		"a GIF logo":                 {edits: edits{"logo.png", "logo.GIF?v=2"}},
		"a JPEG logo":                {edits: edits{"logo.png", "logo.jpeg"}},
		"a logo of unknown format":   {edits: edits{"logo.png", "logo"}},
		"an SVG logo":                {edits{"logo.png", "logo.svg"}, "error yandex-logo"},
		"a relative logo":            {edits{"https://korfez.example/logo", "/logo"}, "error yandex-logo"},
		"bytes in another encoding":  {edits{"yetişecek", "yeti\xfeecek"}, "error yandex-encoding"},
		"UTF-8 under another name":   {edits{"utf-8", "windows-1254"}, "error yandex-encoding"},
		"UTF-8 needs no declaration": {edits: edits{` encoding="utf-8"`, ""}},
	})
	wantSaid(t, checkFile(t, fixture(t, "yandex.xml"), optionsFor(Yandex)), "yandex-not-checked", "100 pixels")
}

func TestYandexServedEncoding(t *testing.T) {
	for contentType, want := range map[string]string{
		"text/xml": "", "text/xml; charset=UTF-8": "", "text/xml; charset=windows-1254": "error yandex-encoding",
	} {
		options := optionsFor(Yandex)
		options.Reading.ContentType = contentType
		wantFaults(t, checkFile(t, fixture(t, "yandex.xml"), options), "yandex", want)
		wantFaults(t, checkFile(t, fixture(t, "yandex.xml", ` encoding="utf-8"`, ""), options), "yandex", want)
	}
}

func TestYandexItems(t *testing.T) {
	const date, text = "Mon, 16 Mar 2026 09:30:00 +0300", "İskele yaza yetişecek."
	lenta := func(length int) edits { return edits{"message", "lenta", text, strings.Repeat("ş", length)} }
	runVariants(t, "yandex.xml", optionsFor(Yandex), "yandex", map[string]variant{
		"no title":                  {edits{"Limana yeni iskele", ""}, "error yandex-title"},
		"no link":                   {edits{"<link>https://korfez.example/vapur</link>", ""}, "error yandex-link"},
		"no pubDate":                {edits{date, ""}, "error yandex-pubdate"},
		"pubdate in lower case":     {edits{"pubDate", "pubdate"}, "error yandex-pubdate x2"},
		"an ISO date":               {edits{date, "2026-03-16T09:30:00+03:00"}, "error yandex-pubdate"},
		"a date without a zone":     {edits{date, "Mon, 16 Mar 2026 09:30:00"}, "error yandex-pubdate"},
		"a Turkish month":           {edits{date, "16 Şub 2026 09:30:00 +0300"}, "error yandex-pubdate"},
		"a day that does not exist": {edits{date, "30 Feb 2026 09:30:00 +0300"}, "error yandex-pubdate"},
		"the shortest RFC 822":      {edits: edits{date, "6 Mar 26 09:30 GMT"}},
		"no full text":              {edits{text, ""}, "error yandex-full-text"},
		"content:encoded instead":   {edits{"yandex:full-text", "content:encoded"}, "error yandex-full-text x2"},
		"one link twice":            {edits{"/vapur", "/iskele"}, "error yandex-unique-link"},
		"links differing after #":   {edits{"/vapur", "/iskele#2"}, "error yandex-unique-link"},
		"links differing in query":  {edits: edits{"/vapur", "/iskele?s=2"}},
		"an article":                {edits: edits{"message", "article"}},
		"an interview":              {edits: edits{"message", "interview"}},
		"an unknown genre":          {edits{"message", "haber"}, "error yandex-genre"},
		"lenta of 49":               {lenta(49), "error yandex-genre"},
		"lenta of 50":               {edits: lenta(50)},
		"lenta of 80":               {edits: lenta(80)},
		"lenta of 81":               {lenta(81), "error yandex-genre"},
		"two categories":            {edits{"</category>", "</category><category>Deniz</category>"}, "error yandex-category"},
		"an e-mail as author":       {edits{"Ayşe Yılmaz", "ayse@korfez.example (Ayşe)"}, "error yandex-author"},
		"a relative pdalink":        {edits{"https://m.korfez.example", ""}, "warning yandex-pdalink"},
		"an enclosure without url":  {edits{`url="https://korfez.example/video/iskele.mp4"`, ""}, "error yandex-enclosure"},
		"an enclosure without type": {edits{`type="video/mp4"`, ""}, "error yandex-enclosure"},
		"a type that does not fit":  {edits{"image/jpeg", "image/png"}, "error yandex-enclosure"},
		"a misspelt type":           {edits{"image/jpeg", "image/jpg"}, "warning yandex-enclosure"},
		"a file without extension":  {edits: edits{"iskele.mp4", "player"}},
		"related without url":       {edits{"<link url=", "<link href="}, "error yandex-related"},
		"all five escaped":          {edits: edits{"yaza", "&amp; &lt; &gt; &apos; &quot; &#39;"}},
		"a bare & in full text":     {edits{"yaza", "Ar&Ge"}, "error yandex-escaping"},
		"a bare & in an attribute":  {edits{"&amp;h", "&h"}, "error yandex-escaping"},
		"a bare & in a link":        {edits{"/vapur", "/vapur?a=1&b=2"}, "error yandex-escaping"},
		"an HTML entity":            {edits{"yaza", "&nbsp;"}, "error yandex-escaping"},
		"a bare <":                  {edits{"yaza", "3 < 5"}, "error yandex-escaping"},
		"bare HTML":                 {edits{"yaza", "<b>yaza</b>"}, "error yandex-escaping"},
		"a bare >":                  {edits{"yaza", "5 > 3"}, "warning yandex-escaping"},
		"a bare apostrophe":         {edits{"yaza", "Mayıs'a"}, "warning yandex-escaping"},
		"a bare quote":              {edits{"yaza", `"yaza"`}, "warning yandex-escaping"},
		"a stray end tag":           {edits{"</author>", "</author></yazar>"}, "error yandex-xml"},
	})
}

func TestYandexTitles(t *testing.T) {
	for want, titles := range map[string][]string{
		"": {
			"Acil servis yenilendi", "Güncel sanat sergisi açıldı", "Sansasyonel transfer bitti", "Son dakika golüyle kazandı",
			"ACİL SERVİS YENİLENDİ", "Körfez temizleniyor", "1 Mayıs kutlandı", "2026 bütçesi geçti", "Derbi 2:1 bitti",
			"Nüfus 1.250.000 oldu", "Bakan: Acil önlem gerek", "Суд срочно собрался",
		},
		"error yandex-title-source": {
			"İskele açıldı - Körfez Postası", "KÖRFEZ POSTASI: İskele açıldı", "İskele açıldı | korfez.example", "İskele açıldı (Körfez Postası)",
		},
		"warning yandex-title-source": {"Körfez Postası ödül aldı"},
		"error yandex-title-label": {
			"Acil! İskele çöktü", "Sansasyon: İskele açıldı", "İskele açıldı (güncel)", "ACİL iskele çöktü", "SON DAKİKA iskele çöktü", "Срочно: мост закрыт",
		},
		"error yandex-title-date":   {"İskele açıldı (16.03.2026)", "14:30 - İskele açıldı", "16 Mart 2026 09:30 | İskele açıldı", "2026-03-16: İskele açıldı"},
		"warning yandex-title-date": {"İskele saat 14:30 gibi açılacak", "16 NİSAN 2026 hava durumu"},
	} {
		for _, title := range titles {
			t.Run(title, func(t *testing.T) {
				wantFaults(t, checkFile(t, fixture(t, "yandex.xml", "Limana yeni iskele", title), optionsFor(Yandex)), "", want)
			})
		}
	}
}

func TestYandexNamesThatAreOrdinaryWords(t *testing.T) {
	named := func(title string) edits { return edits{"Körfez Postası", "Körfez", "Limana yeni iskele", title} }
	sectioned := func(title string) edits {
		return edits{"Körfez Postası", "Ekonomi - Körfez", "Limana yeni iskele", title}
	}
	runVariants(t, "yandex.xml", optionsFor(Yandex), "", map[string]variant{
		"the word in a sentence": {edits: named("Körfez temizleniyor")},
		"the word as signature":  {named("İskele açıldı - Körfez"), "error yandex-title-source"},
		"the channel's section":  {edits: sectioned("Ekonomi: Büyüme hızlandı")},
		"the channel's name":     {sectioned("Büyüme hızlandı | Körfez"), "error yandex-title-source"},
	})
}

func TestYandexOnRealFeeds(t *testing.T) {
	for name, want := range map[string]string{
		"ru-yandex-aif.xml":           "error yandex-image",
		"ru-yandex-aviaport-1251.xml": "warning yandex-escaping x23",
		"ru-yandex-motor.xml":         "error yandex-image, warning yandex-enclosure",
		"ru-yandex-oren-1251.xml":     "error yandex-channel",
		"ru-yandex-susu-koi8r.xml":    "warning yandex-image-title, warning yandex-escaping x5",
		"tr-wordpress-mka.xml":        "error yandex-namespace, error yandex-channel, error yandex-full-text",
	} {
		t.Run(name, func(t *testing.T) {
			wantFaults(t, checkFile(t, shareddata.Read(t, "feeds/"+name), optionsFor(Yandex)), "", want)
		})
	}
}

func TestAWordPressOwnerIsToldWhatToAdd(t *testing.T) {
	findings := checkFile(t, shareddata.Read(t, "feeds/tr-wordpress-mka.xml"), optionsFor(Yandex))
	wantSaid(t, findings, "yandex-namespace", `Add xmlns:yandex="http://haber.yandex.com.tr"`)
	wantSaid(t, findings, "yandex-channel", "<description> is missing or empty. Add it")
	wantSaid(t, findings, "yandex-full-text", "<yandex:full-text> is missing or empty. Add it")
}
