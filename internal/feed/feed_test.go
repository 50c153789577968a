package feed

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"medya/internal/words"
)

var (
	served = Options{URL: &url.URL{Scheme: "https", Host: "gazete.example", Path: "/rss/gundem.xml"}, Zone: istanbul}
	// evening is 18:32 in Istanbul and in Moscow.
	evening = time.Date(2026, 9, 22, 15, 32, 0, 0, time.UTC)
)

const (
	article = "https://gazete.example/haber/1"
	photo   = "https://gazete.example/foto/1.jpg"
)

func rssOf(items string) string {
	return `<rss version="2.0" xmlns:media="http://search.yahoo.com/mrss/" xmlns:atom="http://www.w3.org/2005/Atom"
 xmlns:content="http://purl.org/rss/1.0/modules/content/" xmlns:dcterms="http://purl.org/dc/terms/"
 xmlns:mi="http://schemas.ingestion.microsoft.com/common/"><channel><title>Gazete</title>` + items + `</channel></rss>`
}

func atomOf(entries string) string {
	return `<feed xmlns="http://www.w3.org/2005/Atom"><title>Gazete</title>` + entries + `</feed>`
}

func jsonOf(items string) string {
	return `{"version": "https://jsonfeed.org/version/1.1", "title": "Gazete", "items": [` + items + `]}`
}

func rssItem(title string) string {
	return "<item><title>" + title + "</title><link>" + article + "</link></item>"
}

func encoded(charset encoding.Encoding, text string) string {
	text, err := charset.NewEncoder().String(text)
	if err != nil {
		panic(err)
	}
	return text
}

func mustParse(t *testing.T, body string, options Options) Document {
	t.Helper()
	doc, err := Parse([]byte(body), options)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func onlyItem(t *testing.T, body string) Item {
	t.Helper()
	doc := mustParse(t, body, served)
	if len(doc.Items) != 1 {
		t.Fatalf("got %d items with warnings %q, want 1", len(doc.Items), doc.Warnings)
	}
	return doc.Items[0]
}

func titles(doc Document) string {
	var titles []string
	for _, item := range doc.Items {
		titles = append(titles, item.Title)
	}
	return strings.Join(titles, "|")
}

// checkWarning wants exactly one warning, which holds want, or none if want is empty.
func checkWarning(t *testing.T, got []string, want string) {
	t.Helper()
	if len(got) != min(len(want), 1) || !strings.Contains(strings.Join(got, ""), want) {
		t.Errorf("got warnings %q, want %q", got, want)
	}
}

func yandexFeed(charset string) string {
	return `<?xml version="1.0" encoding="` + charset + `"?>
<rss version="2.0" xmlns="http://backend.userland.com/rss2" xmlns:yandex="http://news.yandex.ru"><channel><title>Газета</title>
<image><url>https://gazete.example/logo.png</url><title>Газета</title></image>
<item><title>Ёлка на площади</title><link>` + article + `</link><description>Кратко</description>
<enclosure url="https://gazete.example/1.mp4" type="video/mp4"/><enclosure url="` + photo + `" type="image/jpeg"/>
<pubDate>Tue, 22 Sep 2026 18:32:00 +0300</pubDate><yandex:full-text>Полный текст</yandex:full-text>
<yandex:related><link url="https://baska.example/">Ещё</link></yandex:related></item></channel></rss>`
}

var yandexItem = Item{Title: "Ёлка на площади", Summary: "Кратко", Link: article, Image: photo, Published: evening}

var formatSamples = map[string]struct {
	body   string
	format Format
	want   Item
}{
	"RSS 0.90": {`<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://my.netscape.com/rdf/simple/0.9/">
<channel><title>Gazete</title></channel>` + rssItem("Iğdır") + `</rdf:RDF>`, RSS, Item{Title: "Iğdır", Link: article}},
	"RSS 0.91": {`<!DOCTYPE rss PUBLIC "-//Netscape Communications//DTD RSS 0.91//EN" "rss-0.91.dtd">
<rss version="0.91"><channel>` + rssItem("G&uuml;ndem") + `</channel></rss>`, RSS, Item{Title: "Gündem", Link: article}},
	"RSS 2.0": {rssOf(`<item><guid isPermaLink="false"> 1 </guid><title>Iğdır</title><link>` + article + `</link>
<description>Özet</description><pubDate>Tue, 22 Sep 2026 15:32:00 GMT</pubDate><enclosure url="` + photo + `" type="image/jpeg"/></item>`),
		RSS, Item{ID: "1", Title: "Iğdır", Summary: "Özet", Link: article, Image: photo, Published: evening}},
	"RSS with Atom's dates and no prefix": {rssOf(`<item><title>Iğdır</title><link>` + article + `</link><updated>2026-09-22 18:32</updated></item>`),
		RSS, Item{Title: "Iğdır", Link: article, Published: evening, Updated: evening}},
	"RDF": {`<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/" xmlns:dc="http://purl.org/dc/elements/1.1/">
<channel><items><rdf:Seq><rdf:li rdf:resource="` + article + `"/></rdf:Seq></items></channel>
<item rdf:about="` + article + `"><title>Iğdır</title><link>` + article + `</link><dc:description>Özet</dc:description>
<dc:date>2026-09-22T18:32+03:00</dc:date></item></rdf:RDF>`, RSS, Item{Title: "Iğdır", Summary: "Özet", Link: article, Published: evening}},
	"Atom 0.3": {`<feed version="0.3" xmlns="http://purl.org/atom/ns#"><entry><id>1</id><title mode="escaped" type="text/html">&lt;b&gt;Iğdır&lt;/b&gt;</title>
<link rel="alternate" type="text/html" href="` + article + `"/><issued>2026-09-22T15:32:00Z</issued><modified>2026-09-22T16:32:00Z</modified></entry></feed>`,
		Atom, Item{ID: "1", Title: "Iğdır", Link: article, Published: evening, Updated: evening.Add(time.Hour)}},
	"Atom 1.0": {atomOf(`<subtitle type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>Haberler</p></div></subtitle>
<entry><id>1</id><title type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><b>Iğ</b>dır</div></title><summary>Özet</summary>
<link rel="enclosure" type="image/jpeg" href="` + photo + `"/><link href="` + article + `"/><updated>2026-09-22T15:32:00Z</updated></entry>`),
		Atom, Item{ID: "1", Title: "Iğdır", Summary: "Özet", Link: article, Image: photo, Published: evening, Updated: evening}},
	"Atom with a prefix": {`<a:feed xmlns:a="http://www.w3.org/2005/Atom"><a:entry><a:title>Iğdır</a:title><a:link href="` + article + `"/></a:entry></a:feed>`,
		Atom, Item{Title: "Iğdır", Link: article}},
	"JSON Feed": {jsonOf(`{"id": "1", "title": "Iğdır", "summary": "Özet", "url": "/haber/1", "image": "` +
		photo + `", "date_published": "2026-09-22T15:32:00Z"}`),
		JSONFeed, Item{ID: "1", Title: "Iğdır", Summary: "Özet", Link: article, Image: photo, Published: evening}},
	"JSON Feed with a BOM and loose types": {"\ufeff" +
		jsonOf(`{"id": 1, "title": "Iğdır", "url": "/haber/1", "image": false, "author": "Ayşe", "tags": "yerel"}`),
		JSONFeed, Item{ID: "1", Title: "Iğdır", Link: article}},
	"news sitemap": {`<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><url><loc>` + article + `</loc>
<n:news><n:publication><n:name>Gazete</n:name></n:publication>
<n:title>Iğdır</n:title><n:publication_date>2026-09-22T18:32:00+03:00</n:publication_date></n:news>
<image:image><image:loc>` + photo + `</image:loc><image:title>Foto</image:title></image:image><amp:url>/amp/1</amp:url></url></urlset>`,
		Sitemap, Item{Title: "Iğdır", Link: article, Image: photo, Published: evening}},
	"Yandex in windows-1251": {encoded(charmap.Windows1251, yandexFeed("windows-1251")), RSS, yandexItem},
	"Yandex in KOI8-R":       {encoded(charmap.KOI8R, yandexFeed("KOI8-R")), RSS, yandexItem},
	"Media RSS for MSN": {rssOf(`<item><guid>1</guid><title>Iğdır</title><link>` + article + `</link><pubDate>2026-09-22T15:32:00Z</pubDate>
<dcterms:modified>2026-09-22T17:32:00+0100</dcterms:modified><mi:expirationDate>2026-09-23T15:32:00Z</mi:expirationDate>
<media:content url="` + photo + `" type="image/jpeg"><media:title>Foto</media:title><media:text><p>Alt yazı</p></media:text></media:content></item>`),
		RSS, Item{ID: "1", Title: "Iğdır", Link: article, Image: photo, Published: evening, Updated: evening.Add(time.Hour), Expires: evening.Add(24 * time.Hour)}},
}

func TestFormats(t *testing.T) {
	for name, tt := range formatSamples {
		t.Run(name, func(t *testing.T) {
			doc := mustParse(t, tt.body, served)
			if doc.Format != tt.format || !slices.Equal(doc.Items, []Item{tt.want}) || doc.Unreadable() != nil {
				t.Errorf("got %s %+v, want %s %+v", doc.Format, doc.Items, tt.format, tt.want)
			}
			checkWarning(t, words.AllInEnglish(doc.Warnings), "")
			if format, err := Recognise([]byte(tt.body), served); format != tt.format {
				t.Errorf("recognised as %q, %v", format, err)
			}
		})
	}
}

func TestSitemapIndex(t *testing.T) {
	doc := mustParse(t, `<sitemapindex><sitemap><loc>/news.xml</loc><lastmod>2026-09-22T15:32:00Z</lastmod></sitemap>
<sitemap><loc>ftp://gazete.example/old.xml</loc></sitemap></sitemapindex>`, served)
	if want := []ListedSitemap{{"https://gazete.example/news.xml", evening}}; !slices.Equal(doc.Sitemaps, want) || doc.Items != nil || doc.Unreadable() == nil {
		t.Errorf("got %+v, want only the sitemaps %v", doc, want)
	}
	checkWarning(t, words.AllInEnglish(doc.Warnings), "item 2: no http or https address")
}

func TestSitemapWithoutNewsIsUnreadable(t *testing.T) {
	if doc := mustParse(t, `<urlset><url><loc>`+article+`</loc></url></urlset>`, served); doc.Pages != 1 || doc.Unreadable() == nil {
		t.Errorf("got %+v", doc)
	}
}

func TestHeader(t *testing.T) {
	for _, body := range []string{
		rssOf(`<atom:link rel="hub" href="https://hub.example/"/>` + rssItem("a") + `<atom:link rel="self" href="/rss"/>`),
		atomOf(`<link rel="hub" href="https://hub.example/"/><link rel="self" href="/rss"/>`),
		`{"items": [], "version": "https://jsonfeed.org/version/1", "title": "Gazete", "feed_url": ` +
			`"/rss", "hubs": [{"type": "WebSub", "url": "https://hub.example/"}]}`,
	} {
		if doc := mustParse(t, body, served); doc.Title != "Gazete" || doc.Hub != "https://hub.example/" || doc.Self != "https://gazete.example/rss" {
			t.Errorf("got %+v", doc)
		}
	}
}

func TestWhatIsNoFeed(t *testing.T) {
	for body, want := range map[string]error{
		" \n":                                  ErrNotFeed,
		"Access denied":                        ErrNotFeed,
		`{"error": "blocked"}`:                 ErrNotFeed,
		`{"see": "jsonfeed.org", "items": []}`: ErrNotFeed,
		`{"version": "https://jsonfeed.org/version/1", "items": 3}`: errItemsNotList,
		"<!DOCTYPE html><title>Bir dakika…</title>":                 ErrWebPage,
		"<html><body><feed>Akış</feed></body></html>":               ErrWebPage,
	} {
		if _, err := Parse([]byte(body), served); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", body, err, want)
		}
	}
}

func TestCharsets(t *testing.T) {
	declaring := func(label string) string {
		return `<?xml version="1.0" encoding="` + label + `"?>` + rssOf(rssItem("Iğdır"))
	}
	turkish := func(label string) string { return encoded(charmap.Windows1254, declaring(label)) }
	tests := map[string]struct{ body, contentType, override, title, warning string }{
		"declared":                {body: turkish("ISO-8859-9")},
		"only in the header":      {body: encoded(charmap.Windows1254, rssOf(rssItem("Iğdır"))), contentType: `text/xml; charset="windows-1254"`},
		"the header wins":         {body: turkish("utf-8"), contentType: "text/xml; charset=windows-1254", warning: "the header was followed"},
		"a byte order mark wins":  {body: "\ufeff" + declaring("windows-1254")},
		"UTF-16":                  {body: encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), declaring("utf-16"))},
		"UTF-8 that says UTF-16":  {body: declaring("utf-16")},
		"the operator wins":       {body: turkish("utf-8"), contentType: "text/xml; charset=koi8-r", override: "windows-1254"},
		"an unknown label":        {body: declaring("turkish-win"), warning: "unknown charset"},
		"UTF-8 is not guessed":    {body: declaring("windows-1254"), title: "IÄŸdÄ±r", warning: "looks like UTF-8"},
		"legacy is not guessed":   {body: turkish("utf-8"), title: "I\ufffdd\ufffdr", warning: "not valid utf-8"},
		"a bad byte after a mark": {body: "\ufeff" + rssOf(rssItem("Iğd\xfdr")), title: "Iğd\ufffdr", warning: "not valid utf-8"},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			doc := mustParse(t, tt.body, Options{ContentType: tt.contentType, Charset: tt.override})
			if got, want := titles(doc), cmp.Or(tt.title, "Iğdır"); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
			checkWarning(t, words.AllInEnglish(doc.Warnings), tt.warning)
		})
	}
}

func TestExpiryForms(t *testing.T) {
	for valid, want := range map[string]time.Time{
		"2026-09-22T15:32:00Z":                       evening,
		"Tue, 22 Sep 2026 15:32:00 GMT":              evening,
		"2026-09-22T16:32:00+0100":                   evening,
		"end=2026-09-22T16:32+01:00; scheme=W3C-DTF": evening,
		"start=2026-01-13T09:42:31+00:00; end=2026-09-22T15:32:00+00:00; scheme=W3C-DTF": evening,
		"start=2026-01-13T09:42:31Z;end=2026-09-22T15:32:00Z;scheme=W3C-DTF":             evening,
		"start=2026-01-13T09:42:31Z end=2026-09-22T15:32:00Z scheme=W3C-DTF":             evening,
		"start=2026-01-13T09:42:31; end=2026-09-22T18:32:00":                             evening,
		"start=Tue, 13 Jan 2026 09:42:31 GMT;\n end=Tue, 22 Sep 2026\n 15:32:00 GMT":     evening,
		"start=2026-01-13T09:42:31Z":                                                     {},
		"start=2026-01-13T09:42:31Z; end=":                                               {},
		"9999-12-31T23:59:59Z":                                                           {},
	} {
		doc := mustParse(t, rssOf("<item><title>a</title><link>/1</link><dcterms:valid>"+valid+"</dcterms:valid></item>"), served)
		if got := doc.Items[0].Expires; !got.Equal(want) || doc.Warnings != nil {
			t.Errorf("%s: got %v %q, want %v", valid, got, doc.Warnings, want)
		}
	}
}

func TestExpiryInMisspeltNamespace(t *testing.T) {
	item := onlyItem(t, `<rss xmlns:dct="https://purl.org/dc/terms"><channel><item><title>a</title>
<dct:modified>2026-09-22T15:32:00Z</dct:modified><dct:valid>2026-09-22T15:32:00Z</dct:valid></item></channel></rss>`)
	if !item.Updated.Equal(evening) || !item.Expires.Equal(evening) {
		t.Errorf("got %+v", item)
	}
}

func TestFullTextIsNeverKept(t *testing.T) {
	const fullText = `<![CDATA[<p>tam-metin <img src="/tam-metin.jpg"></p>]]>`
	for _, body := range []string{
		rssOf("<item><title>a</title><content:encoded>" + fullText + "</content:encoded></item>"),
		rssOf("<item><title>a</title><yandex:full-text>" + fullText + "</yandex:full-text></item>"),
		rssOf("<item><title>a</title><turbo:content>" + fullText + "</turbo:content></item>"),
		rssOf("<item><content:encoded><title>tam-metin</title></content:encoded><title>a</title></item>"),
		atomOf(`<entry><title>a</title><content type="html">` + fullText + "</content></entry>"),
		jsonOf(`{"title": "a", "content_text": "tam-metin", "content_html": "tam-metin"}`),
	} {
		if doc := mustParse(t, body, served); titles(doc) != "a" || strings.Contains(fmt.Sprint(doc), "tam-metin") {
			t.Errorf("got %+v", doc)
		}
	}
}

func TestMenderKeepsFullTextOnRequest(t *testing.T) {
	for _, keep := range []bool{false, true} {
		m := mender{format: RSS, warn: new(warnings), keepFullText: keep}
		err := m.mend([]byte(rssOf("<item><yandex:full-text>tam-metin</yandex:full-text></item>")), nil)
		if err != nil || containsAny(m.document(0, 1), "tam-metin") != keep {
			t.Errorf("keepFullText %v: got %s, %v", keep, m.body, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, sample := range formatSamples {
		f.Add([]byte(sample.body))
	}
	for _, sample := range damageSamples {
		f.Add([]byte(sample.body))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		doc, err := Parse(body, served)
		if err != nil {
			return
		}
		if doc.Partial && doc.Warnings == nil {
			t.Error("items were lost without a warning")
		}
		for _, item := range doc.Items {
			for limit, text := range map[int]string{MaxTitle: item.Title, MaxSummary: item.Summary} {
				if text != tidy(text) || !norm.NFC.IsNormalString(text) || len([]rune(text)) > limit {
					t.Errorf("%q is not tidy text of up to %d characters", text, limit)
				}
			}
			for _, link := range []string{item.Link, item.Image} {
				if link != "" && !isWebAddress(link) {
					t.Errorf("%q is not a web address", link)
				}
			}
		}
	})
}
