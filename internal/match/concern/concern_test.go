package concern

import (
	"strings"
	"testing"

	"medya/internal/match/watch"
)

func concernOf(t *testing.T, query, title, summary string) (found Concern) {
	t.Helper()
	parsed, err := watch.Parse(query)
	if err != nil {
		t.Fatal(err)
	}
	index := watch.NewIndex()
	index.Set(1, parsed)
	for _, hit := range index.Match(watch.Text{Title: title, Summary: summary}) {
		found = Read(title, summary).For(hit.Words)
	}
	return found
}

func TestTheKindAndTheWordsThatShowIt(t *testing.T) {
	for text, want := range map[string]Concern{
		"Lodos’a rekor para cezası":                             {Legal, "cezası"},
		"LODOS FABRİKASINDA YANGIN":                             {Accident, "YANGIN"},
		"Lodos 300 kişiyi işten çıkarıyor":                      {Labour, "işten çıkarıyor"},
		"Lodos'un kârı yüzde 40 düştü":                          {Money, "kârı yüzde 40 düştü"},
		"Lodos müşterilerinin verileri sızdı":                   {Breach, "verileri sızdı"},
		"Lodos 12 bin aracı geri çağırıyor":                     {Recall, "geri çağırıyor"},
		"Köylüler Lodos'u protesto etti":                        {Protest, "protesto"},
		"Lodos biletlerine zam geldi":                           {Prices, "zam"},
		"Lodos'tan yolculara özür":                              {Reputation, "özür"},
		"Seferler iptal edildi | Lodos yolcuları bekletiliyor.": {Outage, "Seferler iptal"},
		"Lodos'ta zor gece | Depoda çıkan yangın söndürüldü.":   {Accident, "yangın"},
	} {
		title, summary, _ := strings.Cut(text, " | ")
		if got := concernOf(t, "Lodos", title, summary); got != want {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
}

func TestOnlyTheOneInTroubleHasAConcern(t *testing.T) {
	for text, want := range map[string]string{
		"Lodos, Poyraz'a dava açtı":                             "Poyraz",
		"Lodos'tan Poyraz'a suç duyurusu":                       "Poyraz",
		"Poyraz, Lodos tarafından dava edildi":                  "Poyraz",
		"Lodos verilerine göre Poyraz'ın satışları düştü":       "Poyraz",
		"Lodos Genel Müdürü: Poyraz iflasın eşiğinde":           "Poyraz",
		"Lodos Süper Lig ekibi Poyraz'a ceza":                   "Poyraz",
		"Lodos ve Poyraz hakkında soruşturma":                   "Lodos Poyraz",
		"Lodos'tan yangın bölgesine yardım":                     "",
		"Lodos'a kesilen ceza iptal edildi":                     "",
		"Lodos'un zararı azaldı":                                "",
		"Lodos iklim eylem planını açıkladı":                    "",
		"Lodos çalışanlarına yüzde 40 zam":                      "",
		"Lodos Cezayir'de kazandı":                              "",
		"Lodos'a büyük ödül | Şirket krizde de büyümeyi bildi.": "",
	} {
		title, summary, _ := strings.Cut(text, " | ")
		var got []string
		for _, name := range []string{"Lodos", "Poyraz"} {
			if concernOf(t, name, title, summary).Kind != "" {
				got = append(got, name)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
