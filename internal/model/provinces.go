package model

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"medya/internal/words"
)

// provinces are Turkey's, in the order of their plate numbers.
var provinces = strings.Fields(`Adana Adıyaman Afyonkarahisar Ağrı Amasya Ankara Antalya Artvin Aydın Balıkesir
	Bilecik Bingöl Bitlis Bolu Burdur Bursa Çanakkale Çankırı Çorum Denizli Diyarbakır Edirne Elazığ Erzincan Erzurum
	Eskişehir Gaziantep Giresun Gümüşhane Hakkâri Hatay Isparta Mersin İstanbul İzmir Kars Kastamonu Kayseri Kırklareli
	Kırşehir Kocaeli Konya Kütahya Malatya Manisa Kahramanmaraş Mardin Muğla Muş Nevşehir Niğde Ordu Rize Sakarya Samsun
	Siirt Sinop Sivas Tekirdağ Tokat Trabzon Tunceli Şanlıurfa Uşak Van Yozgat Zonguldak Aksaray Bayburt Karaman Kırıkkale
	Batman Şırnak Bartın Ardahan Iğdır Yalova Karabük Kilis Osmaniye Düzce`)

var provinceSpellings = func() map[string]string {
	spellings := map[string]string{
		"afyon": "Afyonkarahisar", "antep": "Gaziantep", "icel": "Mersin", "izmit": "Kocaeli",
		"maras": "Kahramanmaraş", "kmaras": "Kahramanmaraş", "urfa": "Şanlıurfa", "surfa": "Şanlıurfa",
	}
	for i, name := range provinces {
		spellings[BareName(name)], spellings[fmt.Sprint(i+1)], spellings[fmt.Sprintf("%02d", i+1)] = name, name, name
	}
	return spellings
}()

// Provinces lists Turkey's.
func Provinces() []string { return slices.Clone(provinces) }

// SpellProvince gives the official name of a Turkish province from any spelling, its short name or its plate
// number. Any other place stays as it was typed.
func SpellProvince(typed string) string {
	return cmp.Or(provinceSpellings[BareName(typed)], strings.Join(strings.Fields(typed), " "))
}

// The kinds of outlet.
const (
	National = "national"
	Local    = "local"
	Trade    = "trade"
	Agency   = "agency"
)

// Kinds lists them.
var Kinds = []string{National, Local, Trade, Agency}

// KindNames are for people.
var KindNames = map[string]words.Text{National: "National", Local: "Local", Trade: "Trade", Agency: "Agency", "": "No kind given"}

var kindsInTurkish = map[string]string{
	"ulusal": National, "yaygin": National, "yerel": Local, "bolgesel": Local, "regional": Local,
	"sektorel": Trade, "sektor": Trade, "mesleki": Trade, "ajans": Agency, "haberajansi": Agency, "newsagency": Agency,
}

// ParseKind reads a kind in English or Turkish. Nothing typed is no kind.
func ParseKind(typed string) (string, error) {
	bare := BareName(typed)
	if bare == "" || slices.Contains(Kinds, bare) {
		return bare, nil
	} else if kind, known := kindsInTurkish[bare]; known {
		return kind, nil
	}
	return "", words.Errorf("%q is not a kind of outlet: use national, local, trade or agency (ulusal, yerel, sektörel, ajans)", typed)
}
