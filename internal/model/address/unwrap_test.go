package address

import (
	"cmp"
	"encoding/base64"
	"net/url"
	"testing"
)

func TestUnwrap(t *testing.T) {
	const target = "https://gazete.example/haber/1?a=b"
	escaped := url.QueryEscape(target)
	for link, want := range map[string]string{
		"https://www.google.com/url?sa=t&url=" + escaped + "&usg=1":                                 target,
		"http://ara.example/news/apiclick.aspx?tid=9f&url=" + escaped:                               target,
		"https://l.sosyal.example/l.php?u=" + url.QueryEscape("https://ara.example/url?q="+escaped): target,
		"https://r.search.example/_ylt=A/RV=2/RU=" + url.PathEscape(target) + "/RK=2/RS=x":          target,

		"https://gazete-example.cdn.ampproject.org/c/s/gazete.example/haber/1": "https://gazete.example/haber/1",

		"https://news.example/rss/articles/" + base64.RawURLEncoding.EncodeToString([]byte("\x08\x13\x22\x22"+target+"\xd2\x01\x00")): target,
		"https://news.example/rss/articles/CBMiqAFBVV95":  "",
		"https://gazete.example/haber/kar?url=" + escaped: "",
		"https://ara.example/url?url=javascript:alert(1)": "",
	} {
		if got := Unwrap(link); got != cmp.Or(want, link) {
			t.Errorf("%s: got %s", link, got)
		}
	}
}
