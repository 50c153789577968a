package story

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"
)

type report struct{ title, summary string }

func shareBand(a, b Fingerprint) bool {
	return slices.ContainsFunc(a.Bands, func(band uint64) bool { return slices.Contains(b.Bands, band) })
}

func joined(a, b report) bool {
	x, y := NewFingerprint(a.title, a.summary), NewFingerprint(b.title, b.summary)
	return shareBand(x, y) && Same(x.Words, y.Words)
}

// invented holds agency reports, a change of wording and the changes of fact that make another report of each.
var invented = []struct {
	report
	rewording  [2]string
	nearMisses [][2]string
}{
	{
		report{
			"Konya'da kar nedeniyle okullar salı günü tatil edildi",
			"Konya Valiliği, gece başlayan yoğun kar yağışı nedeniyle il genelindeki okulların salı günü tatil edildiğini duyurdu. " +
				"Ekipler ana yollarda tuzlama çalışmasını sürdürüyor.",
		},
		[2]string{"nedeniyle", "yüzünden"}, [][2]string{{"Konya", "Sivas"}, {"salı", "cuma"}, {"edildi", "edilmedi"}},
	},
	{
		report{
			"Kıyıspor sahasında Ovaspor'u 2-1 yenerek liderliğe yükseldi",
			"Ligin 14. haftasında Kıyıspor, sahasında ağırladığı Ovaspor'u 2-1 mağlup etti. Ev sahibi takım bu sonuçla puanını 31'e çıkardı ve zirveye yerleşti.",
		},
		[2]string{"sahasında", "evinde"}, [][2]string{{"2-1", "3-1"}, {"2-1", "1-2"}, {"Ovaspor", "Dağspor"}},
	},
	{
		report{
			"Malatya'da 4,2 büyüklüğünde deprem meydana geldi",
			"Malatya'da sabah saatlerinde 4,2 büyüklüğünde deprem kaydedildi. İlk belirlemelere göre sarsıntı can ve mal kaybına yol açmadan atlatıldı.",
		},
		[2]string{"geldi", "gelmiş"}, [][2]string{{"4,2", "4,7"}, {"4,2", "2,4"}, {"Malatya", "Manisa"}},
	},
	{
		report{
			"Örnekbank konut kredisi faizini yüzde 3 seviyesine düşürdü",
			"Örnekbank, konut kredilerinde uyguladığı aylık faizi yüzde 3 seviyesine düşürdü. Yeni oran şubelerde ve mobil uygulamada geçerli olacak.",
		},
		[2]string{"seviyesine", "düzeyine"}, [][2]string{{"düşürdü", "yükseltti"}, {"yüzde 3", "yüzde 4"}, {"Örnekbank", "Denemebank"}},
	},
	{
		report{
			"Bolu'da yolcu otobüsü şarampole devrildi: 3 ölü, 12 yaralı",
			"Bolu'da sürücüsünün kontrolünden çıkan yolcu otobüsü şarampole devrildi. Kazada 3 kişi hayatını kaybetti, 12 kişi çevredeki hastanelere kaldırıldı.",
		},
		[2]string{"devrildi", "yuvarlandı"}, [][2]string{{"12", "21"}, {"Bolu", "Düzce"}, {"3 ölü, 12", "12 ölü, 3"}},
	},
	{
		report{
			"Kırıkkale'de kaçak akaryakıt operasyonunda beş şüpheli tutuklandı",
			"Kırıkkale'de jandarma ekiplerince düzenlenen kaçak akaryakıt operasyonunda gözaltına alınan beş şüpheli tutuklandı. Depolarda yapılan aramalar sürüyor.",
		},
		[2]string{"şüpheli", "zanlı"}, [][2]string{{"beş", "yedi"}, {"Kırıkkale", "Kırıkhan"}, {"tutuklandı", "serbest"}},
	},
	{
		report{
			"Örnek Enerji, Karabük'te güneş santrali kurmak için anlaşma imzaladı",
			"Örnek Enerji, Karabük'te 40 megavat gücünde güneş santrali kurmak için anlaşma imzaladı. Tesisin gelecek yıl üretime geçmesi planlanıyor.",
		},
		[2]string{"anlaşma", "sözleşme"}, [][2]string{{"Karabük", "Karaman"}, {"Örnek", "Deneme"}, {"güneş", "rüzgâr"}},
	},
	{
		report{
			"İzmir'de vapur seferleri fırtına nedeniyle 12 Mart'a kadar durduruldu",
			"İzmir'de etkisini artıran fırtına nedeniyle körfezdeki vapur seferleri 12 Mart'a kadar durduruldu. Yolcular için ek otobüs seferleri konuldu.",
		},
		[2]string{"kadar", "dek"}, [][2]string{{"12 Mart", "13 Mart"}, {"Mart", "Ocak"}, {"vapur", "tramvay"}},
	},
}

func (r report) with(change [2]string) report {
	return report{strings.ReplaceAll(r.title, change[0], change[1]), strings.ReplaceAll(r.summary, change[0], change[1])}
}

// reprints returns a report as outlets would carry it.
func reprints(r report, rewording [2]string) map[string]report {
	upper := func(text string) string { return strings.ToUpperSpecial(unicode.TurkishCase, text) }
	return map[string]report{
		"unchanged":            r,
		"label":                {"Son dakika: " + r.title, r.summary},
		"outlet":               {r.title + " - Kıyı Postası", r.summary},
		"label and outlet":     {"SON DAKİKA HABERİ | " + r.title + " | Ova Gazetesi", ""},
		"capitals":             {upper(r.title), r.summary},
		"punctuation":          {"“" + strings.ReplaceAll(r.title, "'", "’") + "”!", r.summary},
		"no summary":           {r.title, ""},
		"cut summary":          {r.title, string([]rune(r.summary)[:85]) + "…"},
		"dateline":             {r.title, "ANKARA (AA) - " + r.summary},
		"reworded":             r.with(rewording),
		"reworded, no summary": {r.with(rewording).title, ""},
	}
}

func TestReprintsJoinTheirReport(t *testing.T) {
	for _, original := range invented {
		for how, reprint := range reprints(original.report, original.rewording) {
			if !joined(original.report, reprint) || !joined(reprint, original.report) {
				t.Errorf("%s: %q did not join %q", how, reprint.title, original.title)
			}
		}
	}
}

func TestPairs(t *testing.T) {
	const (
		fire    = "Depoda çıkan yangın itfaiye ekiplerince kısa sürede söndürüldü, binada hasar oluştu."
		crash   = "Kavşakta çarpışan otomobillerin sürücüleri hastaneye kaldırıldı, yol trafiğe kapalı kaldı."
		title   = "Belediye sahil yolundaki yenileme çalışmalarını yaz sezonundan önce tamamlayacak"
		fixture = "Haftanın maçı için biletler satışta: Kıyıspor - "
	)
	tests := map[string]struct {
		a, b report
		want bool
	}{
		"another city": {
			report{title: "konya'da okullar kar nedeniyle tatil edildi"}, report{title: "SİVAS'TA OKULLAR KAR NEDENİYLE TATİL EDİLDİ"}, false,
		},
		"another day":                     {report{title: title + " 3 Mart"}, report{title: title + " 4 Mart"}, false},
		"the winner and loser swapped":    {report{title: "Kıyıspor 2-1 Ovaspor maç sonucu"}, report{title: "Ovaspor 2-1 Kıyıspor maç sonucu"}, false},
		"the score moved":                 {report{title: "Kıyıspor 2-1 Ovaspor maç sonucu"}, report{title: "Kıyıspor-Ovaspor: 2-1 (maç sonucu)"}, true},
		"a second team is no outlet":      {report{title: fixture + "Ovaspor"}, report{title: fixture + "Dağspor"}, false},
		"a local section is no outlet":    {report{title: title + " - Mersin Haberleri"}, report{title: title + " - Samsun Haberleri"}, false},
		"local outlets":                   {report{title: title + " - Mersin Gazetesi"}, report{title: title + " - Samsun Postası"}, true},
		"a number in words":               {report{title: "Denetimde beş işletmeye ceza kesildi"}, report{title: "Denetimde 5 işletmeye ceza kesildi"}, true},
		"a denial":                        {report{title, fire}, report{title + " değil", fire}, false},
		"a stock title on two events":     {report{"Bursa'da korkutan anlar", fire}, report{"Bursa'da korkutan anlar", crash}, false},
		"a short title alone":             {report{title: "Korkutan yangın"}, report{title: "Korkutan yangın"}, false},
		"a short title with its summary":  {report{"Korkutan yangın", fire}, report{"KORKUTAN YANGIN!", fire}, true},
		"a long title with own openings":  {report{title, fire}, report{title, crash}, true},
		"a fact in the summary only":      {report{title, "Mersin'de " + fire}, report{title, "Samsun'da " + fire}, false},
		"a site's slogan as each summary": {report{title, fire}, report{"Belediye pazar yerini taşıyor", fire}, false},
		"no title":                        {report{summary: fire}, report{summary: fire}, true},
		"nothing at all":                  {report{title: "Son dakika!"}, report{title: "Son dakika!"}, false},
		"two notices of one office":       {report{title: "T.C. ÖRNEK İCRA DAİRESİ"}, report{title: "T.C. ÖRNEK İCRA DAİRESİ"}, false},
	}
	for name, tt := range tests {
		if got, back := joined(tt.a, tt.b), joined(tt.b, tt.a); got != tt.want || back != tt.want {
			t.Errorf("%s: got %v and, reversed, %v; want %v", name, got, back, tt.want)
		}
	}
}

func TestChangedTitlesShareABand(t *testing.T) {
	const trials = 1000
	tests := map[string]struct {
		kept, changed int
		summary       string
		least         int
	}{
		"one word of four":                {kept: 3, changed: 1, least: trials},
		"one word of five":                {kept: 4, changed: 1, least: trials},
		"one word of twelve":              {kept: 11, changed: 1, least: trials},
		"two words of ten":                {kept: 8, changed: 2, least: trials / 2},
		"two words of ten, and a summary": {kept: 8, changed: 2, summary: invented[0].summary, least: trials},
	}
	words := func(letter string, trial, count int) (text string) {
		for i := range count {
			text += fmt.Sprintf("%s%dx%d ", letter, trial, i)
		}
		return text
	}
	for name, tt := range tests {
		found := 0
		for n := range trials {
			kept := words("k", n, tt.kept)
			if shareBand(NewFingerprint(kept+words("a", n, tt.changed), tt.summary), NewFingerprint(kept+words("b", n, tt.changed), tt.summary)) {
				found++
			}
		}
		t.Logf("%s: %d of %d", name, found, trials)
		if found < tt.least {
			t.Errorf("%s: want %d at least", name, tt.least)
		}
	}
}

func TestPrintIsSmallAndUnordered(t *testing.T) {
	var long string
	for n := range 300 {
		long += fmt.Sprint("k", n, " ")
	}
	p := NewFingerprint(long, long)
	if 4*len(p.Words) > 288 || len(p.Bands) > 8 || !slices.IsSorted(p.Words) {
		t.Errorf("got %d words and %d bands, sorted: %v", len(p.Words), len(p.Bands), slices.IsSorted(p.Words))
	}
}

func FuzzSameIsSymmetric(f *testing.F) {
	f.Add(invented[0].title, invented[0].summary, invented[0].title+" - ?", "…")
	f.Add("a b c - \xff", "(AA) -", "1-", "")
	f.Fuzz(func(t *testing.T, titleA, summaryA, titleB, summaryB string) {
		a, b := NewFingerprint(titleA, summaryA).Words, NewFingerprint(titleB, summaryB).Words
		if Same(a, b) != Same(b, a) {
			t.Error("the order of the arguments matters")
		}
	})
}

func BenchmarkNewPrint(b *testing.B) {
	for b.Loop() {
		NewFingerprint(invented[0].title, invented[0].summary)
	}
}
