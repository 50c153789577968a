package story

import (
	"regexp"
	"strconv"
	"strings"
)

// Every word here is spelled as turkish.Plain spells it.

func setOf(words ...string) map[string]bool {
	set := map[string]bool{}
	for _, word := range words {
		set[word] = true
	}
	return set
}

var (
	// labels and fillers say nothing about which report it is.
	labels  = setOf("son dakika", "sicak gelisme", "flas gelisme", "ozel haber", "foto galeri", "breaking news")
	fillers = setOf(strings.Fields(`sondakika flas video haber haberi haberleri iste ve ile de da ki bu su o icin
		mi mu ne nedir neler the a an of to in and`)...)

	outletWords = setOf(strings.Fields(`haber haberi haberler haberleri gazete gazetesi ajansi postasi dakika tv com net news
		aa dha iha anka ntv cnn trt bbc hurriyet milliyet sabah sozcu cumhuriyet haberturk mynet`)...)

	// An official notice is titled after the office that issued it, which issues many.
	noticeTitle = regexp.MustCompile(
		`^\s*t\.\s?c\.\s.*(mahkeme|mudurlug|memurlug|dairesi|baskanlig)|(mahkemesi|mudurlugu|memurlugu|dairesi|baskanligi)\W?nd[ae]n\s*$`)
	// In capitals, the name of an office alone is a notice's title too.
	officeInCapitals = regexp.MustCompile(`^\P{Ll}*(MAHKEMESİ|HAKİMLİĞİ|HÂKİMLİĞİ|MÜDÜRLÜĞÜ|MEMURLUĞU|DAİRESİ|BAŞKANLIĞI)\s*$`)

	pastTense = regexp.MustCompile(`..[dt][iu]$`)
	negated   = regexp.MustCompile(`..m([ae](di|mis|yacak|yecek)|[iu]yor)$|^(degil|yok|not)$`)
)

const provinces = `adana adiyaman afyonkarahisar agri aksaray amasya ankara antalya ardahan artvin aydin balikesir bartin
	batman bayburt bilecik bingol bitlis bolu burdur bursa canakkale cankiri corum denizli diyarbakir duzce edirne elazig
	erzincan erzurum eskisehir gaziantep giresun gumushane hakkari hatay igdir isparta istanbul izmir kahramanmaras karabuk
	karaman kars kastamonu kayseri kilis kirikkale kirklareli kirsehir kocaeli konya kutahya malatya manisa mardin mersin
	mugla mus nevsehir nigde ordu osmaniye rize sakarya samsun sanliurfa siirt sinop sirnak sivas tekirdag tokat trabzon
	tunceli usak van yalova yozgat zonguldak`

const (
	months = `ocak subat mart nisan mayis haziran temmuz agustos eylul ekim kasim aralik`
	days   = `pazartesi sali carsamba persembe cuma cumartesi pazar dun bugun yarin ` + months
)

// outcomes has one line for each way that a matter can turn out.
var outcomes = []string{
	"artti artis artisla artiyor artirdi artirildi yukseldi yukselis yukselisle yukseliste yukseliyor yukseltti zam",
	"azaldi azaliyor dustu dusus dususle dususte dusuyor dusurdu geriledi indirdi indirildi indirim",
	"sabit",
	"kazandi yendi galip",
	"kaybetti yenildi elendi olu",
	"berabere",
	"yaralandi yarali",
	"kabul onaylandi onayladi",
	"ret reddedildi reddetti iptal",
	"tutuklandi",
	"serbest tahliye beraat",
	"acildi basladi",
	"kapandi kapatildi bitti",
}

// facts are the words that decide which report it is, however they are capitalised.
var facts = func() map[string]term {
	known := map[string]term{}
	for list, kind := range map[string]term{provinces: name, days: day, "bin milyon milyar trilyon": number} {
		for word := range strings.FieldsSeq(list) {
			known[word] = newTerm(word, kind)
		}
	}
	for month := range strings.FieldsSeq(months) {
		for _, locative := range []string{"da", "de", "ta", "te"} {
			known[month+locative] = known[month]
		}
	}
	for i, word := range strings.Fields("bir iki uc dort bes alti yedi sekiz dokuz on") {
		known[word] = newTerm(strconv.Itoa(i+1), number)
	}
	for _, line := range outcomes {
		for word := range strings.FieldsSeq(line) {
			known[word] = newTerm(line, outcome)
		}
	}
	return known
}()

var provinceStems = func() map[uint32]bool {
	stems := map[uint32]bool{}
	for province := range strings.FieldsSeq(provinces) {
		stems[facts[province].stem()] = true
	}
	return stems
}()
