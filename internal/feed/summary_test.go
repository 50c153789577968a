package feed

import (
	"html"
	"strings"
	"testing"
)

func parseItem(t *testing.T, inside string) Item {
	t.Helper()
	doc, err := Parse([]byte(`<rss xmlns:media="http://search.yahoo.com/mrss/"><channel><item>`+inside+`</item></channel></rss>`), Options{})
	if err != nil || len(doc.Items) != 1 {
		t.Fatalf("got %v, %v", doc.Items, err)
	}
	return doc.Items[0]
}

func TestASummaryHoldsTheArticlesOwnWords(t *testing.T) {
	const own, self = "Kazanan Narbank", `<a href="https://gazete.example/ihale">`
	const home, other = `<a href="https://gazete.example">`, `<a href="https://gazete.example/baska">`
	for description, want := range map[string]string{
		own + self + "Haberin devamı</a>":                                                                                      own,
		own + self + "devamı &raquo;</a>":                                                                                      own,
		own + "Devamı için tıklayınız":                                                                                         own,
		own + " " + self + "Continue reading İhale bitti</a>":                                                                  own,
		own + other + "Dutbank</a>'ı geçti":                                                                                    own + " Dutbank'ı geçti",
		"<p>" + own + `</p><div class="related-news"><div>Dutbank</div> battı</div><p>oldu</p>`:                                own + " oldu",
		"<p>" + own + `</p><section data-type="Content" class="insert insert-contents">Dutbank battı</section>`:                own,
		"<p>" + own + "</p><aside>Dutbank battı</aside>":                                                                       own,
		"<p>" + own + "</p><h3>İLGİLİ HABERLER</h3><ul><li>" + other + "Dutbank yine battı</a></li></ul>":                      own,
		own + ". İlgili haber: " + other + "Dutbank battı</a>":                                                                 own + ".",
		"<p>" + own + "</p><p>The post " + self + "İhale bitti</a> appeared first on " + home + "Derekent</a>.</p>":            own,
		"<p>" + own + "</p><p>" + self + "İhale bitti</a> yazısı ilk önce " + home + "Derekent</a> üzerinde ortaya çıktı.</p>": own,
		"<p>" + own + "</p><p>Bu yazı ilk olarak " + home + "Derekent</a> sitesinde yayınlandı.</p>":                           own,
		own + ". The post İhale bitti first appeared on Derekent.":                                                             own + ".",
		own + ". İhale bitti yazısı ilk olarak Derekent sitesinde yayımlandı.":                                                 own + ".",
		// These only look like that.
		`<div class="teaser">` + own + "</div>":                                 own,
		"<p>İlgili haber Narbank tarafından yalanlandı</p>":                     "İlgili haber Narbank tarafından yalanlandı",
		"<p>Roman ilk olarak " + other + "Varlık</a> dergisinde yayımlandı</p>": "Roman ilk olarak Varlık dergisinde yayımlandı",
		"Dizinin devamı": "Dizinin devamı",
		self + "Narbank ihaleyi açık farkla aldı</a>": "Narbank ihaleyi açık farkla aldı",
	} {
		item := parseItem(t, "<title>İhale bitti</title><link>https://gazete.example/ihale</link><description>"+html.EscapeString(description)+"</description>")
		if item.Summary != want {
			t.Errorf("%s: got %q, want %q", description, item.Summary, want)
		}
	}
}

func TestAnAggregatorsItemIsCreditedToItsOutlet(t *testing.T) {
	item := parseItem(t, `<title>Altın düştü - Gölkent Haber</title><link>https://haberler.example/a/1</link>
		<source url="https://www.golkent.example">Gölkent Haber</source>
		<description>&lt;a href="https://haberler.example/a/1">Altın düştü&lt;/a>&amp;nbsp;&lt;font>Gölkent Haber&lt;/font></description>`)
	if item.Title != "Altın düştü" || item.Summary != "" || item.SourceIn("haberler.example") != "golkent.example" || item.SourceName != "Gölkent Haber" {
		t.Errorf("got %+v", item)
	}
	item = parseItem(t, `<title>Ödülü alan Gölkent Haber</title><source url="https://golkent.example">Gölkent Haber</source>`)
	if item.Title != "Ödülü alan Gölkent Haber" {
		t.Errorf("a name that is part of the headline was cut: %q", item.Title)
	}
}

func TestAPostWithoutATitleGetsItsFirstWords(t *testing.T) {
	item := parseItem(t, "<link>https://sosyal.example/1</link><description>Narbank uygulaması açılmıyor "+strings.Repeat("yine ", 60)+"</description>")
	if !strings.HasPrefix(item.Title, "Narbank uygulaması açılmıyor") || !strings.HasSuffix(item.Title, "yine…") || len([]rune(item.Title)) > titleFromText+1 {
		t.Errorf("got %q", item.Title)
	}
}
