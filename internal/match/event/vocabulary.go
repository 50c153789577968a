package event

import (
	"strings"

	"medya/internal/match/turkish"
	"medya/internal/model"
)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(turkish.Plain(words)) {
		set[word] = true
	}
	return set
}

var (
	// fillers are common in any news. The statistics would learn that too, but not from a new database's first items.
	fillers = setOf(`ve ile de da ki bu şu o bir için mi mu ne en çok daha ama ancak ise ya veya gibi kadar göre sonra önce
		olarak olan oldu olduğu olduğunu etti eden edildi her hem tarafından ilişkin ilgili yönelik üzere üzerine ardından
		dedi diye söyledi belirtti nedir neler nasıl hangi peki işte son dakika sondakika flaş video haber haberi haberleri
		devamı tıklayınız tıklayın the a an of to in and for on is`)

	provinces = setOf(strings.Join(model.Provinces(), " "))
	locative  = setOf("da de ta te nda nde daki deki taki teki ndaki ndeki")
	months    = setOf("ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık")
	signs     = setOf("koç boğa ikizler yengeç aslan başak terazi akrep yay oğlak kova balık")
)

// monthForms leads from a month, alone or in the locative, to its name.
var monthForms = func() map[string]string {
	forms := map[string]string{}
	for name := range months {
		for _, suffix := range []string{"", "da", "de", "ta", "te"} {
			forms[name+suffix] = name
		}
	}
	return forms
}()

// trades follow the word that tells a company from others: Kestane Gıda.
const trades = `holding grup grubu group bank bankası aş şirketi şirketleri gıda süt tarım tekstil giyim ayakkabı mobilya kimya plastik ambalaj ilaç
	enerji elektrik elektronik petrol otomotiv makine makina metal çelik çimento inşaat yapı gayrimenkul gyo turizm havacılık havayolları
	denizcilik lojistik kargo sigorta emeklilik finans faktoring yatırım medya teknoloji bilişim yazılım telekom market mağazacılık madencilik`

var (
	tradeWords = setOf(trades)
	// firmNouns stand before a company's name: salça üreticisi Dutsan.
	firmNouns = setOf("şirketi firması markası üreticisi devi zinciri")
	// companyStems tell that an item is about a company.
	companyStems = setOf("şirke firma fabri konko kayyu kayyı iflas bilan hisse temet müşte marka mağaz ürünl ürünü")
)

// genericStems are of words that do not tell one subject from another: ranks, kinds of firm, and the terms of any statistic.
var genericStems = func() map[string]bool {
	stems := map[string]bool{}
	for word := range setOf(`bakan başkan cumhurbaşkanı başbakan vali valisi genel müdür sözcü lider lideri prof dr avukat ünlü fenomen oyuncu şarkıcı
		holding grup grubu şirket bank bankası aş belediye yüzde yıllık aylık bazda yıl yılın ayda ayında ilk çeyrek geçen tl`) {
		stems[stemOf(word)] = true
	}
	return stems
}()
