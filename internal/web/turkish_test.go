package web_test

import (
	"html"
	"net"
	"net/http"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"medya/internal/coverage"
	"medya/internal/db/dbtest"
	"medya/internal/feed"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/service/servicetest"
	"medya/internal/web/webtest"
	"medya/internal/words"
)

var (
	markup = regexp.MustCompile(`(?s)<style.*?</style>|<[^>]*>`)
	// Of the English words, none is Turkish too.
	notForStaff = regexp.MustCompile(`(?i)(^|[\s(])(the|(?-i:and)|was|with|from|for|already|exists|` +
		`line|add|set|remove|true|false|daily|customer|watch|email)[\s:,.]` +
		`|\s--[a-z]|\b\d+h\d+m|\b\d+m\d+s\b|\b[0-9a-f]{12,}\b`)
)

// inTurkish checks that a page has no English, no flag, no Go duration and no bare ID.
func inTurkish(t *testing.T, page webtest.Answer, parts ...string) {
	t.Helper()
	text := strings.Join(strings.Fields(html.UnescapeString(markup.ReplaceAllString(page.Body, " "))), " ")
	dbtest.Contains(t, text, parts...)
	for _, at := range notForStaff.FindAllStringIndex(text, -1) {
		t.Errorf("%s shows: %s", page.Asked, text[max(at[0]-40, 0):min(at[1]+40, len(text))])
	}
}

func TestTurkishPagesSpeakOnlyTurkish(t *testing.T) {
	a := servicetest.Open(t)
	pages, program := a.WithAccount("sef@ajans.example", servicetest.As("admin")), a.WithToken("betik", servicetest.As("admin"))
	pages.Header.Set("Accept-Language", "tr")
	a.Publish("kiyi.example", "Kestane şube açtı", "Kestane davası başladı")
	w := a.Watch("Banka", "kestane", "kestane")
	a.Webhook(w)
	mention := a.Mentions(coverage.Choice{})[0].ID
	for _, edit := range [][3]string{
		{"PATCH", "/settings", `{"timezone": "Europe/Berlin", "keep_matched_seconds": 7776000, "yes": true, "agency_name": "Örnek İletişim"}`},
		{"PATCH", "/customers/Banka", `{"plan": "pro"}`},
		{"PATCH", "/watches/kestane", `{"role": "own", "followed_only": false}`},
		{"POST", "/watches/kestane/rename", `{"name": "adı"}`},
		{"PUT", "/watches/adı/feed", ""},
		{"POST", "/alerts", `{"watch": "adı", "channel": "email", "target": "basin@banka.example", "per": "event", "outlets": 3}`},
		{"POST", "/alerts", `{"system": true, "channel": "email", "target": "nobet@ajans.example"}`},
		{"POST", "/digests", `{"customer": "Banka", "emails": ["ozet@banka.example"], "every": "weekly"}`},
		{"POST", "/digests/Banka/pause", ""},
		{"POST", "/rules", `{"customer": "Banka", "query": "dava", "tag": "hukuk", "tone": "negative"}`},
		{"PATCH", "/mentions/" + mention, `{"tone": "positive", "marked": true, "hidden": true, "add_tags": ["kriz", "işçi"]}`},
		{"POST", "/mentions", `{"watch": "adı", "title": "Elle eklenen", "link": "https://dergi.example/elle"}`},
		{"POST", "/erasures", `{"query": "unutulan", "from_now_on": true}`},
		{"PUT", "/sites/yavas.example/slow", `{"slow_seconds": 5400}`},
		{"PUT", "/sites/kapali.example/block", ""},
		{"PATCH", "/outlets/kiyi.example", `{"kind": "local", "reach": 12000}`},
		{"POST", "/users", `{"email": "yeni@ajans.example", "role": "client", "customers": ["Banka"]}`},
	} {
		if got := program.Send(edit[0], "/api/v1"+edit[1], edit[2]); got.Status >= 400 {
			t.Fatalf("%s: %s", got.Asked, got.Body)
		}
	}
	inTurkish(t, pages.Get("/changes").Is(http.StatusOK), "1 sa 30 dk", "90 gün", "bir yansıma (Banka/adı)", `"kriz", "işçi"`)
	for _, path := range []string{
		"/customers", "/customer?name=Banka", "/alerts", "/erasures", "/requests", "/users", "/tokens", "/outlets", "/feeds",
		"/", "/report?customer=Banka", "/set-up", "/system", "/account", "/alerts/new?customer=Banka", "/digests/new?customer=Banka", "/feeds/new",
	} {
		inTurkish(t, pages.Get(path).Is(http.StatusOK))
	}

	inTurkish(t, pages.Post("/users?do=add", "new_email", "YENI@ajans.example", "role", "admin"), "zaten var")
	inTurkish(t, pages.Post("/users?do=add", "new_email", "kim@ajans.example", "role", "analyst").Is(http.StatusUnprocessableEntity))
	inTurkish(t, pages.Post("/watches", "customer", "Banka", "name", "ADI", "q", "kestane"), "zaten")
	inTurkish(t, pages.Post("/system?do=settings", "days", "1").Is(http.StatusUnprocessableEntity))
	inTurkish(t, pages.Post("/system?do=settings", "days", "90", "timezone", "Ay/Üssü").Is(http.StatusUnprocessableEntity))
	for path, list := range map[string]string{
		"/feeds/new?do=import": "adres;ad;telefon\nhttps://ova.example/rss;Ova;1\nbu bir adres değil;Bozuk;2",
		"/outlets?do=import":   "alan adı;tür;erişim\nova.example;haftalık;\nbag.example;yerel;çok",
	} {
		imported := pages.Send(http.MethodPost, path, webtest.Upload(list))
		if imported.Status == http.StatusSeeOther {
			imported = pages.Get(imported.Header.Get("Location"))
		}
		inTurkish(t, imported, "3. satır")
	}
}

func TestStoredErrorsAreReadInTurkish(t *testing.T) {
	_, badHost := address.Parse("http://a_b")
	_, badZone := model.ParseZone("no feed: this or that")
	_, emptyBody := feed.Parse(nil, feed.Options{})
	refused := &net.OpError{Op: "dial", Net: "tcp", Addr: &net.TCPAddr{IP: net.IPv6loopback, Port: 80}, Err: syscall.ECONNREFUSED}
	for err, want := range map[error]string{
		badHost:   `"http://a_b" bir web adresi değil: "a_b" bir alan adı değil`,
		badZone:   `"no feed: this or that", Europe/Istanbul gibi bir saat dilimi değil`,
		emptyBody: "içerik bir akış ya da site haritası değil: boş",
		refused:   "[::1]:80 adresine bağlanılamadı: bağlantı reddedildi",
	} {
		stored := words.Of(err).Stored().Message()
		dbtest.Equal(t, "in Turkish", stored.In(words.Turkish), want)
		dbtest.Equal(t, "in English", stored.In(words.English), err.Error())
	}
}
