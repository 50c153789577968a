package feed

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"strings"
	"testing"

	"medya/internal/words"
)

// between puts an item between two sound ones.
func between(item string) string { return rssOf(rssItem("a") + item + rssItem("c")) }

func cutAt(body, marker string) string { return body[:strings.LastIndex(body, marker)] }

var sound = between(rssItem("b"))

var damageSamples = map[string]struct {
	body, titles, warning string
	partial               bool
}{
	"a PHP notice first":   {body: "<br /><b>Notice</b>: x\n<?xml version=\"1.0\"?>" + sound, warning: "something precedes the root"},
	"junk after the root":  {body: sound + "<script>x()</script>", warning: "something follows the root"},
	"a comment after it":   {body: sound + "\n<!-- cached -->\n"},
	"XML 1.1":              {body: "\n <?xml version=\"1.1\"?>" + sound},
	"a control character":  {body: between(rssItem("b\x1f")), warning: "control characters"},
	"one as a reference":   {body: between(rssItem("b&#11;&#x1F;")), warning: "control characters"},
	"a bare ampersand":     {body: between(rssItem("Ar&Ge & b")), titles: "a|Ar&Ge & b|c", warning: `item 2: an "&" is not escaped`},
	"a fault that repeats": {body: rssOf(rssItem("&") + rssItem("&")), titles: "&|&", warning: "item 1 and later ones:"},
	"a bare bracket":       {body: between(rssItem("faiz <%10")), titles: "a|faiz <%10|c", warning: `item 2: a "<" is not escaped`},
	"a stray CDATA end":    {body: between(rssItem("b]]>")), warning: `item 2: a "]]>" closes nothing`},
	"an open CDATA":        {body: between(rssItem("<![CDATA[b")), warning: "item 2: a CDATA section is not closed"},
	"an opener in a CDATA": {body: between(rssItem("<![CDATA[b<script>//<![CDATA[ x() //]]&gt;</script>]]>"))},
	"a stray end tag":      {body: between("<item><title>b</title></p><link>/2</link></item>"), warning: "item 2: an end tag closes nothing"},
	"an open field":        {body: between("<item><link>/2</link><title>b</item>"), warning: "item 2: an element is not closed"},
	"an open item":         {body: between("<item><link>/2</link><title>b</title>"), warning: "item 2: an element is not closed"},
	"unescaped HTML":       {body: between("<item><title>b</title><description><p>x<br>y<div></description><link>/2</link></item>")},
	"a sound img element":  {body: between("<item><title>b</title><img>/2.jpg</img><link>/2</link></item>")},
	"an unknown namespace": {body: strings.Replace(sound, "<channel>", `<channel xmlns="http://backend.userland.com/rss2">`, 1)},
	"an own entity":        {body: `<!DOCTYPE rss [<!ENTITY ad SYSTEM "ad.txt">]>` + between(rssItem("&ad;")), titles: "a|&ad;|c", warning: "not expanded"},
	"an empty item":        {body: between("<item><title/><link/></item>"), titles: "a|c", warning: "item 2: no title, description or link"},
	"no link":              {body: between("<item><title>b</title></item>"), warning: "item 2: no http or https link"},
	"no title":             {body: between(rssItem("")), titles: "a||c", warning: "item 2: no title"},
	"an unreadable date":   {body: between("<item><title>b</title><link>/2</link><pubDate>dün</pubDate></item>"), warning: "item 2: a date could not be read"},
	"a cut-off file":       {body: cutAt(sound, "</link>"), titles: "a|b", warning: "cut off after item 2", partial: true},
	"cut-off JSON":         {body: cutAt(jsonOf(`{"title": "a", "url": "/1"}, {"title": "b"}`), `"b"`), titles: "a", warning: "after item 1", partial: true},
	"a bad JSON item":      {body: jsonOf(`7, {"title": "b", "url": "/2"}`), titles: "b", warning: "item 1: too damaged", partial: true},
}

func TestDamageCostsAtMostItsItem(t *testing.T) {
	for name, tt := range damageSamples {
		t.Run(name, func(t *testing.T) {
			doc := mustParse(t, tt.body, served)
			if got, want := titles(doc), cmp.Or(tt.titles, "a|b|c"); got != want || doc.Partial != tt.partial {
				t.Errorf("got %q and partial %v, want %q and %v", got, doc.Partial, want, tt.partial)
			}
			checkWarning(t, words.AllInEnglish(doc.Warnings), tt.warning)
		})
	}
}

func TestEveryCutKeepsTheWholeItems(t *testing.T) {
	body := between(rssItem("<![CDATA[b]]>"))
	for length := range len(body) {
		doc, err := Parse([]byte(body[:length]), served)
		whole := strings.Count(body[:length], "</item>")
		if len(doc.Items) != whole || (err != nil) != (whole == 0) || err == nil && !doc.Partial {
			t.Fatalf("cut at %d: got %+v, %v, want %d items", length, doc, err, whole)
		}
	}
}

func TestLargestSitemapPasses(t *testing.T) {
	doc := mustParse(t, string(sitemapShape.withItems(50_000)), served)
	if len(doc.Items) != 50_000 || doc.Items[49_999].Title != "Haber 59999" || doc.Warnings != nil {
		t.Errorf("got %d items and warnings %q", len(doc.Items), doc.Warnings)
	}
}

func TestLimits(t *testing.T) {
	tests := map[string]struct{ body, want string }{
		"too many items":      {rssOf(strings.Repeat("<item/>", MaxItems+1)), "limit of 100000 items"},
		"too many JSON items": {jsonOf(strings.Repeat("{},", MaxItems) + "{}"), "limit of 100000 items"},
		"too deep":            {between("<item>" + strings.Repeat("<a>", MaxDepth)), "deeper than the limit of 256"},
		"too deep JSON":       {jsonOf(strings.Repeat("[", 20_000)), "nested too deeply"},
		"too many elements":   {between("<item><dc:title>" + strings.Repeat("<b/>", maxElements)), "limit of 20000 elements"},
		"an entity bomb":      {`<!DOCTYPE rss [<!ENTITY a "ha"><!ENTITY b "&a;&a;"><!ENTITY c "&b;&b;">]>` + between(rssItem("&c;")), "entities in terms of other"},
	}
	for name, tt := range tests {
		if _, err := Parse([]byte(tt.body), served); err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%s: got %v, want %q", name, err, tt.want)
		}
	}
}

// Any of these would outlast the test's timeout if its cost grew with the square of its size.
func TestRepetitionIsCheap(t *testing.T) {
	const times = 1 << 19
	long := strings.Repeat("a", 4*times)
	for name, filler := range map[string]string{
		"open comments":        strings.Repeat("<!--", times),
		"open CDATA sections":  strings.Repeat("<![CDATA[", times),
		"open tags":            strings.Repeat(`<a b="`, times),
		"a long attribute":     "<a " + long + ":!>",
		"a long parent's name": "<" + long + ">" + strings.Repeat("<![CDATA[", times),
	} {
		doc, err := Parse([]byte(between("<item><title>b</title><description>"+filler+"</description></item>")), served)
		if got := titles(doc); got != "a|b|c" {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestHugeRootTagIsNotRepeated(t *testing.T) {
	m := mender{format: RSS, warn: new(warnings)}
	err := m.mend([]byte(`<rss note="`+strings.Repeat("a", maxWrapperTag)+`"><channel><item/></channel></rss>`), nil)
	if got, want := string(m.document(0, 1)), "<rss><channel><item></item></channel></rss>"; err != nil || got != want {
		t.Errorf("got %.80s, %v, want %s", got, err, want)
	}
}

func gzipped(t *testing.T, plain []byte) []byte {
	t.Helper()
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, err := writer.Write(plain)
	if err := errors.Join(err, writer.Close()); err != nil {
		t.Fatal(err)
	}
	return packed.Bytes()
}

func TestUnzip(t *testing.T) {
	packed := gzipped(t, []byte(sound))
	for name, body := range map[string][]byte{"plain": []byte(sound), "packed": packed, "without its trailer": packed[:len(packed)-8]} {
		if got, err := Unzip(body, len(sound)); string(got) != sound {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
	if _, err := Unzip(gzipped(t, make([]byte, 16<<20)), 1<<20); !errors.Is(err, TooLargeError(1<<20)) {
		t.Errorf("a bomb: got %v", err)
	}
	if _, err := Unzip([]byte("\x1f\x8bnot a gzip file"), 1<<20); err == nil {
		t.Error("a damaged file was accepted")
	}
}
