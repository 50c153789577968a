package feed

import (
	"html"
	"net/url"
	"testing"
)

func TestWhoseAnItemIs(t *testing.T) {
	const agency, paper = `<source url="https://telgraf.example/rss">Telgraf</source>`, "https://gazete.example/rss"
	rss := func(home, title, link, more string) string {
		return `<rss><channel><link>` + home + `</link>` +
			`<item><title>` + title + `</title><link>` + html.EscapeString(link) + `</link>` + more + `</item></channel></rss>`
	}
	for _, tt := range []struct{ at, body, want string }{
		{paper, rss("", "a", "https://gazete.example/burs", agency), "gazete.example"},
		{paper, rss("", "a - Telgraf", "https://www.gazete.example/haber/12", agency), "gazete.example"},
		{paper, rss("", "a", "https://gazete.example/h/5f3a9c01d2", agency), "gazete.example"},
		{"https://feeds.vekil.example/g", rss("", "a", "https://gazete.example/burs", agency), "gazete.example"},
		{"https://news.google.com/rss", rss("", "a", "https://news.google.com/rss/articles/x", agency), "telgraf.example"},
		{"https://toplu.example/rss", rss("", "a - Telgraf", "https://toplu.example/h/Xb3kP0aQ", agency), "telgraf.example"},
		{"https://toplu.example/rss", rss("", "a - Telgraf", "https://toplu.example/h/CBMiAAA", agency), "telgraf.example"},
		{"https://toplu.example/rss", rss("", "a", "https://toplu.example/git?url=https://gazete.example/burs", agency), "gazete.example"},
		{paper, rss("", "a", "https://ads.reklam.example/x", ""), "gazete.example"},
		{paper, rss("", "a", "https://sayac.example/adclick?url=https://banka.example/kredi", ""), "gazete.example"},
		{"https://feeds.vekil.example/g", rss("https://gazete.example", "a", "https://pubads.g.doubleclick.net/x", ""), "gazete.example"},
		{paper, rss("", "a", "https://reklam.example/sektor-haberi", ""), "reklam.example"},
		{paper, rss("", "a", "https://ege.wordpress.com/2026/yazi", ""), "ege.wordpress.com"},
		{paper, rss("", "a", "https://ege.substack.com/p/yazi", ""), "ege.substack.com"},
		{paper, rss("", "a", "https://medium.com/@Ege/yazi-1a2b", ""), "ege.medium.com"},
		{paper, rss("", "a", "https://medium.com/ege-dergi/yazi-1a2b", ""), "medium.com/ege-dergi"},
		{paper, rss("", "a", "https://sosyal.example/@muhabir/12", ""), "sosyal.example/@muhabir"},
		{paper, rss("", "a", "https://gazete.example/@ayse/yazi-bir", ""), "gazete.example"},
		{paper, rss("", "a", "https://open.substack.com/pub/ayse/p/yazi", ""), "ayse.substack.com"},
		{paper, rss("", "a", "https://t.me/egehaber/12", ""), "t.me/egehaber"},
		{paper, rss("https://www.youtube.com/@egetv", "a", "https://youtu.be/x", ""), "youtube.com/@egetv"},
		{paper, rss("https://www.dailymotion.com/egetv", "a", "https://www.dailymotion.com/video/x8", ""), "dailymotion.com/egetv"},
		{paper, rss("https://izle.example/c/ege/videos", "a", "https://izle.example/w/x8", ""), "izle.example/c/ege"},
		{paper, rss("https://gazete.example/c/spor", "a", "https://gazete.example/mac-bitti", ""), "gazete.example"},
		{paper, `<feed xmlns="http://www.w3.org/2005/Atom" xmlns:yt="urn:yt"><entry><title>a</title><yt:channelId>UCa1</yt:channelId>
			<link href="https://www.youtube.com/watch?v=x"/></entry></feed>`, "youtube.com/channel/UCa1"},
	} {
		at, _ := url.Parse(tt.at)
		doc, err := Parse([]byte(tt.body), Options{URL: at})
		if err != nil || doc.Items[0].OutletIn(at.Host) != tt.want {
			t.Errorf("%s: got %+v and %v, want the outlet %s", tt.body, doc.Items, err, tt.want)
		}
	}
}

func TestAPostsOwnWords(t *testing.T) {
	const tag = `<a href="https://sosyal.example/tags/x">`
	for description, want := range map[string]string{
		`<p>Kapıdayız.</p><p>` + tag + `#<span>Narbank</span></a> ` + tag + `#grev</a> ` + tag + `#devam</a></p>`:     "Kapıdayız. #Narbank #grev #devam",
		`<p>Kapıdayız.</p><p>#` + tag + `Narbank</a> #` + tag + `Grev</a> @` + tag + `Emek</a></p>`:                   "Kapıdayız. #Narbank #Grev @Emek",
		`Ey <span class="h-card"><a href="https://sosyal.example/@nar" class="mention">@<span>nar</span></a></span>!`: "Ey @nar!",
		`Sefer yok.<div class="message_media_not_supported_wrap"><div>Videoyu Fısıltıgram'da izle</div></div>`:        "Sefer yok.",
		`Sefer yok.<br>Please open Fısıltıgram to view this post<br>VIEW IN FISILTIGRAM`:                              "Sefer yok.",
		`<video src="a.mp4">Oynatıcı gerekli</video>Sefer yok. (Feed generated with Akışyap)`:                         "Sefer yok.",
		`<iframe src="a">Sefer yok, this is all.`:                                                                     "Sefer yok, this is all.",
	} {
		if got := parseItem(t, "<title>a</title><description>"+html.EscapeString(description)+"</description>").Summary; got != want {
			t.Errorf("%s: got %q, want %q", description, got, want)
		}
	}
}
