package event

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"medya/internal/simulator"
)

var morning = time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC)

type report = simulator.Report

// itemsOf publishes each report in an outlet of its own, a step after the last.
func itemsOf(step time.Duration, reports ...report) (items []Item) {
	for i, r := range reports {
		items = append(items, Item{ID: uint64(i + 1), Outlet: fmt.Sprint(i), Title: r.Title, Summary: r.Summary, FirstSeen: morning.Add(time.Duration(i) * step)})
	}
	return items
}

func eventsOf(items []Item) (events []uint64) {
	stream := NewStream()
	for _, item := range items {
		_, event := stream.Add(item)
		events = append(events, event)
	}
	return events
}

func TestACrisisIsOneEvent(t *testing.T) {
	others := []report{
		{Title: "Kestane Bank köy okullarına 5 bin kitap bağışladı", Summary: "Kestane Bank çalışanlarının topladığı kitaplar 40 köy okuluna gönderildi."},
		{Title: "Kestane Bank'tan yeni kredi kartı", Summary: "Banka, genç müşterilerine aidatsız kart sunacağını duyurdu."},
	}
	events := eventsOf(itemsOf(10*time.Minute, slices.Concat(others[:1], simulator.Crisis, others[1:])...))
	want := slices.Concat([]uint64{1}, slices.Repeat([]uint64{2}, len(simulator.Crisis)), []uint64{uint64(len(events))})
	if !slices.Equal(events, want) {
		t.Errorf("got %v, want %v", events, want)
	}
}

func TestANameAloneMakesNoEvent(t *testing.T) {
	for _, titles := range [][]string{
		{"Kestane Bank kitap bağışladı", "Kestane Bank'ta veri sızıntısı", "Kestane Bank şube açıyor"},
		{"Kestane Bank Kitap Bağışladı", "Kestane Bank Genel Müdürü Değişti", "Kestane Bank Şube Açıyor"},
		{"Poyrazjet zam yaptı", "Poyrazjet pilot alacak", "Poyrazjet uçağı arızalandı"},
	} {
		events := eventsOf(itemsOf(time.Minute, report{Title: titles[0]}, report{Title: titles[1]}, report{Title: titles[2]}, simulator.Crisis[0]))
		if !slices.Equal(events[:3], []uint64{1, 2, 3}) || events[3] == 1 || events[3] == 3 {
			t.Errorf("%q: got the events %v", titles, events)
		}
	}
}

func TestSeriesStayApart(t *testing.T) {
	tests := map[string]struct {
		template report
		parts    []string
		step     time.Duration
	}{
		"horoscopes": {
			report{Title: "{} burcu günlük yorumu: Aşk, para ve sağlık", Summary: "{} burcunu bugün aşkta ve iş hayatında neler bekliyor? İşte günlük burç yorumları."},
			[]string{"Koç", "Boğa", "İkizler"}, time.Minute,
		},
		"court notices": {report{Title: "{} ASLİYE HUKUK MAHKEMESİ"}, []string{"OVACIK 1.", "OVACIK 2.", "KIYIKÖY"}, time.Minute},
		"prices": {
			report{
				Title:   "Altın fiyatları {} Mart: Gram ve çeyrek altın ne kadar?",
				Summary: "Gram altın, çeyrek altın ve cumhuriyet altını alış satış fiyatları yatırımcıların gündeminde.",
			},
			[]string{"2", "3", "4"}, 23 * time.Hour,
		},
		"an accident in other provinces": {
			report{Title: "Otomobil şarampole devrildi: 2 yaralı", Summary: "{} çevre yolunda şarampole devrilen otomobildeki 2 kişi yaralandı."},
			[]string{"Bolu", "Sivas", "Rize"}, time.Hour,
		},
		"an accident in other towns": {
			report{Title: "{} traktör devrildi, sürücü yaralandı", Summary: "Tarlaya giden traktörün devrilmesi sonucu yaralanan sürücü hastaneye kaldırıldı."},
			[]string{"Ovacık'ta", "Kıyıköy'de", "Dağlıca'da"}, time.Hour,
		},
	}
	for name, tt := range tests {
		var reports []report
		for _, part := range tt.parts {
			fill := strings.NewReplacer("{}", part)
			reports = append(reports, report{Title: fill.Replace(tt.template.Title), Summary: fill.Replace(tt.template.Summary)})
		}
		if events := eventsOf(itemsOf(tt.step, reports...)); !slices.Equal(events, []uint64{1, 2, 3}) {
			t.Errorf("%s: got the events %v", name, events)
		}
	}
}

func TestAnEventOutlastsANightButNotTheWindow(t *testing.T) {
	if events := eventsOf(itemsOf(20*time.Hour, simulator.Crisis[:4]...)); !slices.Equal(events, []uint64{1, 1, 1, 4}) {
		t.Errorf("got %v", events)
	}
}

func TestAnItemThatWasLongPublishedJoinsNothingNew(t *testing.T) {
	items := itemsOf(time.Minute, simulator.Crisis[:2]...)
	items[1].Published = morning.AddDate(0, -1, 0)
	if events := eventsOf(items); events[1] != 2 {
		t.Errorf("got %v", events)
	}
}

func TestAGrouperThatRemembersDecidesAlike(t *testing.T) {
	news := newInventedNews(1, 1500)
	first, second := NewGrouper(), NewGrouper()
	for range 4000 { // more than a Window holds
		second.Remember(first.Add(news.next()))
	}
	joined := 0
	for range 500 {
		item := news.next()
		got, want := second.Add(item), first.Add(item)
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v, want %+v", got, want)
		}
		if got.Event != got.ID {
			joined++
		}
	}
	if joined < 100 {
		t.Errorf("only %d items joined an event", joined)
	}
}

func TestNothingIsLeftOfExpiredAndForgottenItems(t *testing.T) {
	g := NewGrouper()
	items := itemsOf(time.Minute, simulator.Crisis[:3]...)
	items[1].Link = 77
	g.Add(items[0])
	g.Add(items[1])
	g.Forget(map[uint64]bool{1: true, 77: true})
	if event := g.Add(items[2]).Event; event != 3 {
		t.Errorf("an item joined the event %d, whose members are forgotten", event)
	}
	g.Expire(morning.Add(time.Hour))
	if g.Len() != 0 || len(g.latestOf) != 0 || slices.ContainsFunc(g.usage, func(u usage) bool { return u != usage{} }) {
		t.Error("the statistics still hold something")
	}
}

func TestAnOutlineOfAnEarlierReleaseIsStillJoined(t *testing.T) {
	items := itemsOf(time.Minute, simulator.Crisis[:2]...)
	earlier := NewGrouper().Add(items[0])
	earlier.Words = slices.DeleteFunc(earlier.Words, func(w uint32) bool { return word(w).isAlias() })
	for i, w := range earlier.Words {
		if kind := word(w).kind(); kind != date && kind != sign {
			w &^= uint32(kinds)
		}
		earlier.Words[i] = w &^ uint32(subject)
	}
	g := NewGrouper()
	g.Remember(earlier)
	if event := g.Add(items[1]).Event; event != 1 {
		t.Errorf("got the event %d", event)
	}
}
