package simulator

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"time"

	"medya/internal/model"
)

// DemoWatch is a watch that the demo starts with.
type DemoWatch struct{ Customer, Name, Query, Role string }

// DemoWatches look for three invented companies and two topics.
var DemoWatches = []DemoWatch{
	{"Lodos Havayolları", "lodos", `"Lodos Havayolları"`, "own"},
	{"Kestane Bank", "kestane", `"Kestane Bank"`, "own"},
	{"Kestane Bank", "palamut", `"Palamut Bank"`, "competitor"},
	{"Kestane Bank", "faiz", `faiz OR enflasyon`, "topic"},
	{"Zeytin Birliği", "zeytinyağı", `zeytinyağı`, "topic"},
}

// Outlet is an invented publisher.
type Outlet struct {
	Name, URL string
	// Kind is model.National or another kind of outlet.
	Kind string
	// Province is empty unless it is local.
	Province string
	Reach    uint64
	Tags     []string
	host     string
	feed     *Feed
}

var demoOutlets = []struct{ host, name, tag string }{
	{"sabahyeli", "Sabah Yeli", "ulusal"}, {"gundonumu", "Gündönümü", "ulusal"}, {"piyasadefteri", "Piyasa Defteri", "ulusal"},
	{"kirlangic", "Kırlangıç Ajans", "ulusal"}, {"imbatpostasi", "İmbat Postası", "izmir"}, {"yaylasesi", "Yayla Sesi", "trabzon"},
	{"bozkirgunlugu", "Bozkır Günlüğü", "konya"}, {"ipekkozasi", "İpek Kozası", "bursa"}, {"fenerburnu", "Fener Burnu", "izmir"},
	{"turunchaber", "Turunç Haber", "izmir"}, {"agirkervan", "Ağır Kervan", "sivas"}, {"kopukhat", "Kopuk Hat", "kars"},
}

// demoKinds has the outlets that are not local.
var demoKinds = map[string]string{"sabahyeli": model.National, "gundonumu": model.National, "piyasadefteri": model.Trade, "kirlangic": model.Agency}

var (
	demoCities = []string{"İzmir", "Trabzon", "Konya", "Bursa", "Sinop", "Antalya", "Sivas", "Kars", "Iğdır", "Muğla", "Şanlıurfa", "Çanakkale"}
	// Each has a city and a number. Those that are watched are inflected, as real headlines are.
	demoStories = [][2]string{
		{"Lodos Havayolları {city} seferlerini haftada {n} güne çıkarıyor", "Şirket, yaz tarifesinde {city} hattına daha geniş uçak vereceğini duyurdu."},
		{"Lodos Havayolları'nın {city} uçağı sis yüzünden {n} saat gecikti", "Yolcular terminalde bekletildi, bağlantılı seferler yeniden planlandı."},
		{"Kestane Bank'tan {city} esnafına {n} ay ertelemeli kredi", "Başvurular şubelerden ve mobil uygulamadan alınacak."},
		{"Kestane Bank {city} merkezinde {n} yeni şube açtı", "Banka yıl sonuna kadar bölgedeki çalışan sayısını artırmayı planlıyor."},
		{"Palamut Bank {city} çiftçisine faizi {n} puan indirdi", "Kampanya hasat sonuna kadar sürecek."},
		{"{city} sanayicisi faizlerde {n} puanlık indirim bekliyor", "Oda anketine göre yatırım kararları yeni yıla ertelendi."},
		{"Enflasyonun {city} pazarına etkisi: sebze yüzde {n} pahalandı", "Pazarcılar nakliye giderlerinden yakınıyor."},
		{"{city} zeytinyağına {n} ülkeden alıcı çıktı", "Üreticiler erken hasat ürününde talebin arttığını söylüyor."},
		{"{city} kütüphanesi {n} gün boyunca gece de açık", "Sınav döneminde okuma salonlarında çorba dağıtılacak."},
		{"{city} bisiklet yolu {n} kilometre uzatılıyor", "Çalışmaların bahar aylarında bitmesi bekleniyor."},
		{"{city} için {n} günlük sağanak uyarısı", "Sürücülerden dikkatli olmaları istendi."},
		{"{city} müzesinde {n} yeni salon ziyarete açıldı", "Kazılarda bulunan eserler ilk kez sergileniyor."},
	}
)

// StartDemo serves a dozen invented outlets that keep publishing until ctx ends. The last one always
// fails, and the one before it is slow. Some have picked up the DemoRelease, and a Crisis breaks within the first minutes.
func StartDemo(ctx context.Context) ([]Outlet, error) {
	server, err := Listen(ctx, "127.0.0.1")
	if err != nil {
		return nil, err
	}
	server.Forget = true
	server.Handle("/haber", File("text/plain; charset=utf-8", "This story was invented for the demo, and so was its outlet.\n"))
	var outlets []Outlet
	for i, o := range demoOutlets {
		outlet := Outlet{
			Name: o.name, URL: server.NamedURL(o.host, "/rss"), Kind: cmp.Or(demoKinds[o.host], model.Local),
			Tags: []string{o.tag}, host: o.host, feed: &Feed{Title: o.name, Length: 30},
		}
		outlet.Reach = uint64(900_000 / (i + 1) / 1000 * 1000)
		if outlet.Kind == model.Local {
			outlet.Province, outlet.Reach = o.tag, outlet.Reach/5
		}
		var handler http.Handler = outlet.feed
		switch len(demoOutlets) - i {
		case 1:
			handler = Status(http.StatusServiceUnavailable)
		case 2:
			handler = Slow(6*time.Second, handler)
		}
		server.Handle(o.host+".localhost/rss", handler)
		outlets = append(outlets, outlet)
	}
	stories := 0
	publish := func(at time.Time) {
		stories++
		story := demoStories[stories%len(demoStories)]
		fill := strings.NewReplacer("{city}", demoCities[rand.IntN(len(demoCities))], "{n}", fmt.Sprint(2+rand.IntN(6)))
		// The first outlets publish most, and now and then several carry one agency story.
		first := min(rand.IntN(len(outlets)), rand.IntN(len(outlets)))
		for _, outlet := range outlets[first:min(first+max(1, rand.IntN(8)-3), len(outlets))] {
			link := server.NamedURL(outlet.host, fmt.Sprint("/haber?no=", stories))
			outlet.feed.Publish(Item{ID: link, Link: link, Title: fill.Replace(story[0]), Summary: fill.Replace(story[1]), Published: at})
		}
	}
	for ago := 24; ago > 0; ago-- {
		publish(time.Now().Add(-time.Duration(ago) * 20 * time.Second))
	}
	go func() {
		for ctx.Err() == nil {
			time.Sleep(2*time.Second + rand.N(3*time.Second))
			publish(time.Now())
		}
	}()
	stageRelease(server, outlets)
	go stageCrisis(ctx, server, outlets)
	return outlets, nil
}
