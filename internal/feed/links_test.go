package feed

import "testing"

func TestLinks(t *testing.T) {
	for fields, want := range map[string]string{
		"<link>../haber/1</link>":                             article,
		"<link>//gazete.example/haber/1</link>":               article,
		"<link>gazete.example/haber/1</link>":                 article,
		"<link>www.baska.example/1</link>":                    "http://www.baska.example/1",
		"<link><![CDATA[ /haber/1?a=1&amp;b=2\n]]></link>":    article + "?a=1&b=2",
		"<link>" + article + "?a=1&copy=2</link>":             article + "?a=1&copy=2",
		"<link>" + article + "/%%5 zam%C4%B1</link>":          article + "/%25%255%20zam%C4%B1",
		"<link>" + article + "</link><link/>":                 article,
		`<atom:link href="` + article + `"/>`:                 article,
		`<guid isPermaLink="false">` + article + "</guid>":    article,
		`<guid isPermaLink="true">123</guid>`:                 "",
		"<link>javascript:alert(1)</link>":                    "",
		"<link>#</link>":                                      "",
		"<link>mailto:a@gazete.example</link><link>/1</link>": "https://gazete.example/1",
	} {
		if got := onlyItem(t, rssOf("<item><title>a</title>"+fields+"</item>")).Link; got != want {
			t.Errorf("%s: got %q, want %q", fields, got, want)
		}
	}
}

func TestBaseOfRelativeLinks(t *testing.T) {
	for body, want := range map[string]string{
		`<feed xml:base="https://a.example/x/"><entry><link href="1"/></entry></feed>`:                       "https://a.example/x/1",
		`<feed xml:base="https://a.example/x/feed.xml"><entry xml:base="y/"><link href="1"/></entry></feed>`: "https://a.example/x/y/1",
		`<feed><entry><link xml:base="/x/" href="1"/></entry></feed>`:                                        "https://gazete.example/x/1",
		`<rss><channel xml:base="https://a.example/"><item><link>1</link></item></channel></rss>`:            "https://a.example/1",
		rssOf("<link>https://a.example/</link><item><link>/1</link></item>"):                                 "https://a.example/1",
	} {
		if got := onlyItem(t, body).Link; got != want {
			t.Errorf("%s: got %q, want %q", body, got, want)
		}
	}
}

func TestImages(t *testing.T) {
	for _, fields := range []string{
		`<enclosure url="/1.mp3"/><enclosure url=" /foto/1.jpg "/>`,
		`<media:thumbnail url="/small.jpg"/><media:content url="/foto/1.jpg"/>`,
		`<media:group><media:content url="/1.mp4" medium="video"><media:thumbnail url="/foto/1.jpg"/></media:content></media:group>`,
		`<image>/foto/1.jpg</image>`,
		`<image><url><![CDATA[/foto/1.jpg]]></url><title>Foto</title></image>`,
		`<image><![CDATA[<img src="/foto/1.jpg">]]></image>`,
		`<description><![CDATA[<img src="/t.gif" width=1 height=1><img src="data:," data-src='/foto/1.jpg'>]]></description>`,
		`<description><img src="/foto/1.jpg">Özet</description>`,
	} {
		if got := onlyItem(t, rssOf("<item><title>a</title>"+fields+"</item>")).Image; got != photo {
			t.Errorf("%s: got %q", fields, got)
		}
	}
}
