package address

import (
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for typed, want := range map[string]string{
		"gazete.example":                       "https://gazete.example/",
		" HTTP://WWW.Gazete.Example/RSS\u00a0": "http://www.gazete.example/RSS",
		"<https://gazete.example.:443/rss#a>":  "https://gazete.example/rss",
		"//gazete.example/rss":                 "https://gazete.example/rss",
		"feed://gazete.example/rss":            "https://gazete.example/rss",
		"feed:http://gazete.example/rss":       "http://gazete.example/rss",
		"localhost:8080/rss":                   "http://localhost:8080/rss",
		"http://[2001:DB8::1]:80/rss":          "http://[2001:db8::1]/rss",
		"GÜNDEM.example":                       "https://xn--gndem-kva.example/",
		"İZMİR.example":                        "https://izmir.example/",
		"gazete.example/gündem?k=iç haber&b":   "https://gazete.example/g%C3%BCndem?k=i%C3%A7%20haber&b",
		"gazete.example/?u=http://a.example":   "https://gazete.example/?u=http://a.example",
	} {
		if got, err := Parse(typed); err != nil || got.String() != want {
			t.Errorf("%q: got %v, %v, want %s", typed, got, err, want)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for _, typed := range []string{
		"", "Gazete", "iki kelime.example", "22.09.2026", "https//gazete.example", "https:/gazete.example", "ftp://gazete.example",
		"mailto:a@gazete.example", "a@gazete.example", "https://a:b@gazete.example", "gazete.example:99999", "g\xfcndem.example",
		"gazete.example/" + strings.Repeat("a", MaxLength),
	} {
		if got, err := Parse(typed); err == nil {
			t.Errorf("%.40q: got %v", typed, got)
		}
	}
}

func TestLinkKey(t *testing.T) {
	const link = "https://gündem.example/haber/ığdır?id=1&s=ç"
	for other, same := range map[string]bool{
		"http://WWW.xn--gndem-kva.example:80/haber/ığdır/?s=ç&id=1#yorum":     true,
		"https://gündem.example/haber/%c4%b1%C4%9Fd%C4%B1r?id=1&s=%C3%A7":     true,
		"https://gündem.example/haber/ığdır?UTM_source=rss&id=1&s=ç&fbclid=x": true,
		"https://gündem.example/haber/ığdır?id=2&s=ç":                         false,
		"https://gündem.example/Haber/ığdır?id=1&s=ç":                         false,
		"https://gündem.example:8080/haber/ığdır?id=1&s=ç":                    false,
		"https://spor.gündem.example/haber/ığdır?id=1&s=ç":                    false,
	} {
		if got := LinkKey(other) == LinkKey(link); got != same {
			t.Errorf("%s: same is %v, want %v", other, got, same)
		}
	}
	if LinkKey("") != 0 {
		t.Error("no link has a key")
	}
}

func TestFeedKeyIgnoresOnlyTheScheme(t *testing.T) {
	key := FeedKey("https://gazete.example/rss")
	if FeedKey("http://gazete.example/rss") != key || FeedKey("https://www.gazete.example/rss") == key {
		t.Error("got another grouping")
	}
}

func TestHashNeverChanges(t *testing.T) {
	if got, want := Hash("abc"), uint64(0xba7816bf8f01cfea); got != want {
		t.Errorf("got %x, want %x", got, want)
	}
	if Hash("ab", "c") == Hash("a", "bc") {
		t.Error("parts run together")
	}
}

func TestSites(t *testing.T) {
	for typed, want := range map[string]struct {
		source, publisher string
		within            bool
	}{
		"https://www.Gazete.com.tr/rss": {"gazete.com.tr", "gazete.com.tr", true},
		"*.rss.gazete.com.tr":           {"rss.gazete.com.tr", "gazete.com.tr", true},
		"yenigazete.com.tr":             {"yenigazete.com.tr", "yenigazete.com.tr", false},
		"gazete.blogspot.com":           {"gazete.blogspot.com", "gazete.blogspot.com", false},
		"192.0.2.1:8080":                {"192.0.2.1", "192.0.2.1", false},
	} {
		source, err := ParseSource(typed)
		if publisher, within := Publisher(source), Within(source, "gazete.com.tr"); source != want.source || publisher != want.publisher || within != want.within {
			t.Errorf("%s: got %s %s %v, %v, want %v", typed, source, publisher, within, err, want)
		}
	}
}
