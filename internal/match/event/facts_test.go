package event

import (
	"strings"
	"testing"
	"time"
)

// areOneEvent takes each report as a title and a summary with " | " between them.
func areOneEvent(first, second string) bool {
	var reports []report
	for _, text := range []string{first, second} {
		title, summary, _ := strings.Cut(text, " | ")
		reports = append(reports, report{Title: title, Summary: summary})
	}
	return eventsOf(itemsOf(time.Hour, reports...))[1] == 1
}

func TestLookalikesStayApart(t *testing.T) {
	for name, pair := range map[string][2]string{
		"one action at two companies": {
			"Kestane Holding'e kayyum atandı | Kara para soruşturması kapsamında Kestane Holding'e TMSF kayyum olarak atandı.",
			"Lodos Holding'e kayyum atandı | Başsavcılığın yürüttüğü soruşturma kapsamında Lodos Holding'e TMSF kayyum olarak atandı.",
		},
		"companies that open their sentences": {
			"Poyrazjet konkordato ilan etti | Poyrazjet, borçlarını ödeyemeyince mahkemeye başvurdu. Mahkeme üç ay geçici mühlet verdi.",
			"Dutsan konkordato ilan etti | Dutsan, mali sıkıntı nedeniyle mahkemeye başvurdu. Mahkeme üç ay geçici mühlet verdi.",
		},
		"one regulator": {
			"Rekabet Kurulu'ndan Kestane Gıda'ya ceza | Rekabet Kurulu, bayi fiyatlarını belirleyen Kestane Gıda'ya idari para cezası verdi.",
			"Rekabet Kurulu'ndan Yakamoz Gıda'ya ceza | Rekabet Kurulu, soruşturma sonunda Yakamoz Gıda'ya idari para cezası verdi.",
		},
		"two people": {
			"Ünlü oyuncu Selim Karayel gözaltına alındı | Oyuncu Selim Karayel, sosyal medya paylaşımı nedeniyle gözaltına alındı.",
			"Şarkıcı Defne Ilgın gözaltına alındı | Ünlü şarkıcı Defne Ilgın, sosyal medya paylaşımları nedeniyle gözaltına alındı.",
		},
		"titles alone": {"Kestane Tekstil'e mahkeme kararıyla kayyum atandı", "Lodos Tekstil'e mahkeme kararıyla kayyum atandı"},
		"titles in capitals": {
			"KESTANE GRUBU'NA KAYYUM ATANDI | Soruşturma kapsamında Kestane Grubu şirketlerine kayyum atandı.",
			"Lodos Grubu'na Kayyum Atandı | Dolandırıcılık soruşturması kapsamında Lodos Grubu şirketlerine kayyum atandı.",
		},
		"statistics of two subjects": {
			"Ceviz ihracatı martta yüzde 12,4 arttı | Birliğin verilerine göre ihracat martta geçen yılın aynı ayına göre yüzde 12,4 arttı.",
			"Halı ihracatı martta yüzde 7,4 arttı | Birliğin verilerine göre ihracat martta geçen yılın aynı ayına göre yüzde 7,4 arttı.",
		},
		"statistics whose subjects begin alike": {
			"Türkiye'de bal üretimi martta yüzde 3 azaldı | Kurumun verilerine göre bal üretimi martta yıllık bazda yüzde 3 azaldı.",
			"Türkiye'de yumurta üretimi martta yüzde 9 azaldı | Kurumun verilerine göre yumurta üretimi martta yıllık bazda yüzde 9 azaldı.",
		},
		"statistics of two countries": {
			"Norveç'in ihracatı martta yüzde 2 geriledi | İstatistik ofisi, ihracatın martta aylık bazda yüzde 2 gerilediğini açıkladı.",
			"Şili'nin ihracatı martta yüzde 2 geriledi | İstatistik ofisi, ihracatın martta yıllık bazda yüzde 2 gerilediğini açıkladı.",
		},
		"two months in the titles": {
			"Traktör satışları ocakta arttı | Traktör satışları ocakta geçen yılın aynı ayına göre artış gösterdi.",
			"Traktör satışları şubatta arttı | Traktör satışları şubatta ocak ayına göre artış gösterdi.",
		},
		"two months in the summaries": {
			"Traktör satışları arttı | Traktör satışları ocakta geçen yılın aynı ayına göre yüzde 4 arttı.",
			"Traktör satışlarında artış | Traktör satışları şubat ayında geçen yılın aynı ayına göre yüzde 11 arttı.",
		},
	} {
		if areOneEvent(pair[0], pair[1]) {
			t.Errorf("%s: joined", name)
		}
	}
}

func TestRetellingsAreJoined(t *testing.T) {
	for name, pair := range map[string][2]string{
		"a company named only in the summary": {
			"Kestane Holding'e kayyum atandı | Kara para soruşturması kapsamında Kestane Holding'e TMSF kayyum olarak atandı.",
			"Dev şirkete kayyum atandı | Başsavcılığın kara para soruşturmasında Kestane Holding'e kayyum atandı.",
		},
		"each title names another party": {
			"Kestane Holding'e kayyum atandı | Selim Karayel'in sahibi olduğu Kestane Holding'e soruşturma kapsamında kayyum atandı.",
			"Karayel'in şirketlerine kayyum atandı | Soruşturma kapsamında Kestane Holding şirketlerine kayyum atandı.",
		},
		"a name and its initials": {
			"Poyraz Hava Yolları için grev kararı alındı | Sendika, toplu sözleşme görüşmeleri tıkanınca grev kararı aldı.",
			"PHY için grev kararı alındı | Toplu sözleşme görüşmelerinin tıkanması üzerine sendika grev kararı aldı.",
		},
		"two figures of one release": {
			"Ceviz ihracatı martta yüzde 12 arttı | Birliğin verilerine göre ceviz ihracatı martta geçen yıla göre yüzde 12 arttı.",
			"Martta 40 milyon dolarlık ceviz ihracatı | Birliğin verilerine göre ceviz ihracatı martta 40 milyon dolara ulaştı.",
		},
		"an emotive headline": {
			"Ovacık'ta tekne battı: 2 balıkçı öldü | Ovacık açıklarında batan teknedeki Selim Karayel ve Nuri Ilgın'ın cansız bedenine ulaşıldı.",
			"Yürekleri dağlayan veda! Geriye bu fotoğraf kaldı | Ekmek parası için denize açılan Selim Karayel ile Nuri Ilgın, Ovacık'ta toprağa verilecek.",
		},
		"an emotive headline with a place and numbers": {
			"Sinop'ta servis devrildi: 17 yaralı | Sinop'un Kıyıköy ilçesinde işçileri taşıyan servis minibüsü devrildi, 17 kişi yaralandı.",
			"Can pazarı! Çığlıklar yeri göğü inletti | Sinop Kıyıköy'de sabah yaşanan korkunç kazada 17 işçi yaralandı.",
		},
	} {
		if !areOneEvent(pair[0], pair[1]) {
			t.Errorf("%s: apart", name)
		}
	}
}
