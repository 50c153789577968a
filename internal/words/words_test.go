package words

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/url"
	"syscall"
	"testing"
	"time"
)

const tr, en = Language(Turkish), Language(English)

func TestPluralsNumbersAndTimes(t *testing.T) {
	at := time.Date(2026, time.August, 3, 9, 5, 0, 0, time.UTC)
	for _, tt := range []struct{ got, want string }{
		{en.Say("%d articles", 1), "1 article"},
		{en.Say("%d articles", uint64(1250)), "1,250 articles"},
		{tr.Say("%d articles", 1250), "1.250 haber"},
		{en.Percent(0.125, 1), "12.5%"},
		{tr.Percent(0.125, 1), "%12,5"},
		{tr.Date(at, "2 January 2006 15:04"), "3 Ağustos 2026 09:05"},
		{tr.Date(at, "2 Jan"), "3 Ağu"},
		{en.Date(at, "2 Jan"), "3 Aug"},
		{tr.Digits(at), "03.08.2026 09:05"},
		{tr.Duration(90 * time.Minute), "1 sa 30 dk"},
		{en.Duration(day), "1 day"},
		{en.ExactDuration(2*day + 1500*time.Millisecond), "2 days 1 s 500 ms"},
		{tr.Relative(at, at.Add(150*time.Minute)), "2 sa önce"},
		{tr.Sentence("içerik boş"), "İçerik boş."},
	} {
		if tt.got != tt.want {
			t.Errorf("got %q, want %q", tt.got, tt.want)
		}
	}
}

func TestStoredMessagesInBothLanguages(t *testing.T) {
	every := func(d time.Duration, causes ...Message) Message {
		return New("every %s: %s", Roughly(d), Join("%s; %s", causes...))
	}
	refused := &net.OpError{Op: "dial", Net: "tcp", Addr: &net.TCPAddr{IP: net.IPv6loopback, Port: 80}, Err: syscall.ECONNREFUSED}
	for _, tt := range []struct {
		message          Message
		english, turkish string
	}{
		{every(90*time.Minute, New("about one item a day"), New("it has answered 429")),
			"every 1 h 30 min: about one item a day; it has answered 429", "1 sa 30 dk arayla okunuyor: günde yaklaşık bir haber; 429 yanıtı verdi"},
		{every(4*time.Hour, New("%d items in 30 days", 12), New("its hub has missed items")),
			"every 4 h: 12 items in 30 days; its hub has missed items", "4 sa arayla okunuyor: 30 günde 12 haber; WebSub merkezi haber atladı"},
		{every(day, New("it has been silent for 30 days")), "every 1 d: it has been silent for 30 days", "1 gün arayla okunuyor: 30 gündür sessiz"},
		{New("not polled: %s", "for 1 cause that is 100% new"), "not polled: for 1 cause that is 100% new", "okunmuyor: for 1 cause that is 100% new"},
		{New("item %d and later ones: %s", 3, New("no title")), "item 3 and later ones: no title", "3. haber ve sonraki bazıları: başlık yok"},
		{Of(Errorf("%q is not a time zone such as Europe/Istanbul", "no feed: this or that")),
			`"no feed: this or that" is not a time zone such as Europe/Istanbul`, `"no feed: this or that", Europe/Istanbul gibi bir saat dilimi değil`},
		{Of(Errorf("no complete answer within %s", 30*time.Second)), "no complete answer within 30s", "30 sn içinde tam bir yanıt gelmedi"},
		{Of(errors.Join(Errorf("the file holds no address"), Errorf("line %d: %s", 2, Errorf("there is no address")))),
			"the file holds no address\nline 2: there is no address", "dosyada adres yok; 2. satır: adres yok"},
		{Of(&url.Error{Op: "Get", URL: "http://[::1]", Err: refused}),
			`Get "http://[::1]": dial tcp [::1]:80: connection refused`, "[::1]:80 adresine bağlanılamadı: bağlantı reddedildi"},
		{Of(errors.New("a library's own")), "a library's own", "a library's own"},
		{New("a query").WithEnglish("5f1c09a2b7e4"), "5f1c09a2b7e4", "bir sorgu"},
		{Stored("no title\n100% \xff").Message(), "no title\n100% \xff", "no title\n100% \xff"},
		{Stored(`{"code":"since_removed","text":"as it was"}`).Message(), "as it was", "as it was"},
		{Verbatim(`{"code":"no_title"}`), `{"code":"no_title"}`, `{"code":"no_title"}`},
		{Message{}, "", ""},
	} {
		read := tt.message.Stored().Message()
		public, err := json.Marshal(read)
		wanted, _ := json.Marshal(tt.english)
		if read.In(en) != tt.english || read.In(tr) != tt.turkish || err != nil || !bytes.Equal(public, wanted) {
			t.Errorf("got %q, %q and the JSON %s, want %q and %q", read.In(en), read.In(tr), public, tt.english, tt.turkish)
		}
	}
}

func TestAnErrorWrapsItsCauses(t *testing.T) {
	if err := Errorf("line %d: %s", 2, io.EOF); !errors.Is(err, io.EOF) {
		t.Errorf("%v does not wrap its cause", err)
	}
}
