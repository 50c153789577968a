package affair

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"medya/internal/match/concern"
	"medya/internal/match/event"
	"medya/internal/model"
)

// troubles has each as four newsrooms word it, as a headline and a summary. {C} is the customer, {P} the province, {D} a district and {N} a number.
var troubles = [][]string{
	{
		"{C} fabrikasında yangın çıktı|{P} {D} sanayi bölgesindeki {C} fabrikasında çıkan yangında {N} işçi dumandan etkilendi.",
		"{D} alevlere teslim: {C} tesisi yandı|İtfaiye {C} fabrikasındaki yangını güçlükle söndürdü, dumandan etkilenen {N} işçi hastaneye kaldırıldı.",
		"{P} {D}'de korkutan fabrika yangını|{C} fabrikasının deposunda başlayan yangın kısa sürede büyüdü. {N} işçi tedavi altına alındı.",
		"{C}'de yangın paniği|{D}'deki fabrikadan yükselen duman {P} merkezinden görüldü. Yangında {N} işçinin zehirlendiği öğrenildi.",
	},
	{
		"{C} işçileri greve çıktı|{P} {D}'deki {C} tesisinde çalışan {N} işçi, ödenmeyen maaşları için iş bıraktı.",
		"{D}'de maaş isyanı: {C} çalışanları iş bıraktı|Aylardır ücret alamayan {N} işçi fabrika önünde grev başlattı.",
		"{C}'de grev sürüyor|{P} {D} fabrikasının kapısında toplanan {N} işçi, maaşları yatana kadar işbaşı yapmayacaklarını söyledi.",
		"Maaşını alamayan işçiler eylemde|{D}'de {C} işçileri grev kararı aldı. Sendika {N} çalışanın ücretinin ödenmediğini açıkladı.",
	},
	{
		"{C}'ye dereyi kirletmekten ceza|{P} {D}'de atık suyunu dereye boşaltan {C} tesisine {N} milyon lira para cezası kesildi.",
		"{D} deresinde balık ölümleri: {C}'ye {N} milyon ceza|Çevre ekipleri fabrikanın atık suyunun dereye karıştığını belirledi.",
		"Atık su skandalı|{D} deresini kirleten {C} fabrikasına çevre müdürlüğü {N} milyon lira ceza uyguladı.",
		"{P}'de çevre cezası {C}'ye kesildi|Köylülerin şikayeti üzerine {D} deresinden numune alındı, atık su için {N} milyon lira ceza yazıldı.",
	},
	{
		"{C} servisi devrildi: {N} yaralı|{P} {D} yolunda {C} işçilerini taşıyan servis minibüsü devrildi, kazada {N} kişi yaralandı.",
		"{D} yolunda servis kazası|Şarampole yuvarlanan {C} servisinde bulunan {N} işçi yaralandı, yaralılar hastaneye kaldırıldı.",
		"İşçi servisi şarampole uçtu|{P} {D}'de {C} çalışanlarını taşıyan minibüs kaza yaptı. {N} yaralı var.",
		"{P}'de feci kaza: {C} işçileri yaralandı|Sürücünün kontrolünden çıkan servis {D} yakınlarında devrildi, {N} işçi hastanelik oldu.",
	},
	{
		"{C} yemeğinden {N} kişi zehirlendi|{P} {D}'de {C} yemekhanesinde tavuk yiyen {N} çalışan zehirlenme şüphesiyle hastaneye başvurdu.",
		"{D}'de toplu gıda zehirlenmesi|{C} çalışanı {N} kişi öğle yemeğindeki tavuktan zehirlendi.",
		"Tavuk hastanelik etti|{C}'nin {D} tesisinde yemekten sonra fenalaşan {N} işçiye gıda zehirlenmesi tanısı kondu.",
		"{C}'de zehirlenme şüphesi|{P} {D}'deki yemekhaneden numune alındı. Tavuk yiyen {N} kişinin tedavisi sürüyor.",
	},
}

var routine = []string{
	"{C} {P}'de {N} fidan dikti|{D}'de düzenlenen etkinliğe öğrenciler ve {C} gönüllüleri katıldı.",
	"{C} spor şenliği {P}'de başladı|{D} sahasındaki şenlikte {N} takım yarışacak.",
	"{C}'den {P}'ye {N} milyonluk yatırım|Yeni tesisin temeli {D}'de törenle atıldı.",
}

type simulatedReport struct {
	Report
	customer string
	// staged numbers the local story that it is a report of, from 1.
	staged int
}

// simulatedPress has 1,500 outlets: 40 national ones, and local papers of which the first provinces have most. No agency is read.
type simulatedPress struct {
	*rand.Rand
	nationals, locals []Report
	ofProvince        map[string][]Report
	reports           []simulatedReport
}

func newSimulatedPress() *simulatedPress {
	p, provinces := &simulatedPress{Rand: rand.New(rand.NewPCG(1, 2)), ofProvince: map[string][]Report{}}, model.Provinces()
	for i := range 1500 {
		outlet := Report{Article: Article{Outlet: fmt.Sprint("site", i, ".example")}, Kind: model.National}
		if i < 40 {
			p.nationals = append(p.nationals, outlet)
			continue
		}
		if outlet.Kind, outlet.Province = model.Local, provinces[i%len(provinces)]; i > 600 {
			outlet.Province = provinces[p.IntN(1+p.IntN(len(provinces)))]
		}
		p.locals, p.ofProvince[outlet.Province] = append(p.locals, outlet), append(p.ofProvince[outlet.Province], outlet)
	}
	return p
}

func pick[T any](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }

// occurrence gives the way to publish its reports.
func (p *simulatedPress) occurrence(customer, province string, staged int) func(wording string, from Report, at time.Time) {
	district := pick(p.Rand, []string{"Ak", "Kara", "Yeni", "Eski", "Ulu", "Sarı", "Gök", "Boz"}) +
		pick(p.Rand, []string{"tepe", "dere", "köy", "belen", "gedik", "ören"})
	fill := strings.NewReplacer("{C}", customer, "{P}", province, "{D}", district, "{N}", fmt.Sprint(3+p.IntN(60)))
	return func(wording string, from Report, at time.Time) {
		from.Title, from.Summary, _ = strings.Cut(fill.Replace(wording), "|")
		from.ID, from.At, from.Words = uint64(len(p.reports)+1), at, []string{customer}
		from.HasConcern = concern.Read(from.Title, from.Summary).For(from.Words).Kind != ""
		p.reports = append(p.reports, simulatedReport{from, customer, staged})
	}
}

func (p *simulatedPress) within(at time.Time, hours int) time.Time {
	return at.Add(time.Duration(p.IntN(hours*60)) * time.Minute)
}

// wire sends an agency's report out. The papers of its own province are keenest, and a third of the desks change the headline.
func (p *simulatedPress) wire(customer string, at time.Time) {
	province, wordings := pick(p.Rand, p.locals).Province, []string{pick(p.Rand, routine)}
	if p.IntN(3) == 0 {
		wordings = pick(p.Rand, troubles)
	}
	publish := p.occurrence(customer, province, 0)
	title, summary, _ := strings.Cut(wordings[0], "|")
	for nth := range 4 + p.IntN(24) {
		from := pick(p.Rand, p.locals)
		if nth < 4 || p.IntN(4) == 0 {
			from = pick(p.Rand, p.ofProvince[province])
		} else if p.IntN(20) == 0 {
			from = pick(p.Rand, p.nationals)
		}
		other, _, _ := strings.Cut(pick(p.Rand, wordings), "|")
		publish(pick(p.Rand, []string{title, title, title, title, "Son dakika: " + title, other})+"|"+summary, from, p.within(at, 4))
	}
}

// stage has three to five papers of a province write a story themselves, and a national outlet take it up hours later.
func (p *simulatedPress) stage(customer string, at time.Time, number int) {
	province, wordings := pick(p.Rand, p.locals).Province, pick(p.Rand, troubles)
	publish, papers := p.occurrence(customer, province, number), p.ofProvince[province]
	for nth, paper := range p.Perm(len(papers))[:3+p.IntN(3)] {
		publish(wordings[(number+nth)%len(wordings)], papers[paper], p.within(at, 3))
	}
	publish(wordings[0], pick(p.Rand, p.nationals), p.within(at.Add(3*time.Hour), 9))
}

func TestEarlyWarningInAWeekOfReprints(t *testing.T) {
	customers := []string{"Lodos Gıda", "Poyraz Çimento", "Karayel Tekstil", "Meltem Kimya", "İmbat Enerji", "Samyeli Maden", "Kıble Metal", "Keşişleme Cam"}
	p, monday, staged := newSimulatedPress(), time.Date(2026, time.March, 2, 0, 0, 0, 0, time.UTC), 0
	for _, customer := range customers {
		for range 7 * 5 {
			p.wire(customer, p.within(monday, 7*24))
		}
		for range 5 {
			staged++
			p.stage(customer, p.within(monday, 7*24), staged)
		}
	}
	stagedOf := map[uint64]int{}
	slices.SortStableFunc(p.reports, func(a, b simulatedReport) int { return a.At.Compare(b.At) })
	stream, held, isWarned := event.NewStream(), map[string][]Report{}, map[uint64]bool{}
	found, isNational, falseOnes := map[int]bool{}, map[int]bool{}, map[string]int{}
	for _, r := range p.reports {
		r.Story, r.Event = stream.Add(event.Item{ID: r.ID, Outlet: r.Outlet, Title: r.Title, Summary: r.Summary, FirstSeen: r.At})
		held[r.customer] = append(slices.DeleteFunc(held[r.customer], func(old Report) bool { return r.At.Sub(old.At) > event.Window }), r.Report)
		stagedOf[r.ID], isNational[r.staged] = r.staged, isNational[r.staged] || r.Kind == model.National
		papers, hasConcern := map[string]bool{}, false
		for _, other := range held[r.customer] {
			if other.Province == r.Province {
				papers[other.Outlet], hasConcern = true, hasConcern || other.HasConcern
			}
		}
		if len(papers) < FewestPapers || !hasConcern { // which saves time, as it does for the desk
			continue
		}
		for _, trouble := range LocalTroubles(held[r.customer]) {
			isNew, number := !slices.ContainsFunc(trouble.Reports, func(r Report) bool { return isWarned[r.ID] }), stagedOf[trouble.Reports[0].ID]
			for _, r := range trouble.Reports {
				isWarned[r.ID] = true
			}
			if isNew && (number == 0 || isNational[number]) {
				falseOnes[r.customer]++
			} else if isNew {
				found[number] = true
			}
		}
	}
	t.Logf("%d articles: %d of %d staged stories found, and these false warnings: %v", len(p.reports), len(found), staged, falseOnes)
	if 10*len(found) < 9*staged || slices.ContainsFunc(customers, func(customer string) bool { return falseOnes[customer] > 1 }) {
		t.Error("want nine in ten, with at most one false warning for a customer")
	}
}
