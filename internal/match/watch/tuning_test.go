package watch

import (
	"slices"
	"testing"
)

func mustParse(t *testing.T, query string) *Query {
	t.Helper()
	parsed, err := Parse(query)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func TestContexts(t *testing.T) {
	texts := []Text{
		{Title: "FESTİVAL Yeşil Vatan'da tören", Summary: "FESTİVAL Yeşil Vatan sürüyor."},
		{Title: "FESTİVAL YEŞİL VATAN BİTTİ"},
		{Title: "Yeşil Vatan'a Yeşil'den destek"},
		{Title: "Vali Yeşil'e ödül"},
		{Title: "Vali Yeşil ve ekibi"},
		{Title: "Yeşil ve mor"},
		{Title: "Kazanan Yeşil", Summary: "Vatan sağ olsun."},
		{Title: "Yeşil ve sarı"},
	}
	want := []Context{
		{"Yeşil Vatan", 3, 2, `NOT within:"Yeşil Vatan"`, `(Yeşil OR YŞL) NOT within:"Yeşil Vatan"`},
		{"Vali Yeşil", 2, 2, `NOT within:"Vali Yeşil"`, `(Yeşil OR YŞL) NOT within:"Vali Yeşil"`},
	}
	query := mustParse(t, "Yeşil OR YŞL")
	if got := query.Contexts(texts, 2, 5); !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
	if got := query.Contexts(texts, 2, 1); !slices.Equal(got, want[:1]) {
		t.Errorf("with a limit of one: got %+v", got)
	}
	if got := mustParse(t, want[0].Query).Contexts(texts, 2, 5); len(got) != 1 || got[0].Query != want[0].Query+` NOT within:"Vali Yeşil"` {
		t.Errorf("after the first exception: got %+v", got)
	}
}

func TestAContextIsSpeltSoThatItsExceptionFindsIt(t *testing.T) {
	for want, texts := range map[string][]Text{
		"Yeşil Vatan": {{Title: "Yeşil vatan"}, {Title: "Yeşil Vatan"}, {Title: "Yeşil Vatan'da"}},
		"vali Yeşil":  {{Title: "Vali Yeşil"}, {Title: "Vali Yeşil'e"}, {Title: "Eski vali Yeşil"}},
	} {
		if got := mustParse(t, "Yeşil").Contexts(texts, 2, 5); len(got) != 1 || got[0].Phrase != want || got[0].Removes != len(texts) {
			t.Errorf("got %+v, want %s", got, want)
		}
	}
}

func TestOrgGoesBeforeTheNamesThatAQueryIsAbout(t *testing.T) {
	for query, want := range map[string]string{
		`Turna`:                             `org:Turna`,
		`=Turna OR "Turna Hava" OR kuş`:     `org:=Turna OR org:"Turna Hava" OR kuş`,
		`grev (Turna OR TRN) İzmir NOT Van`: `grev (org:Turna OR org:TRN) İzmir NOT Van`,
		`Turna NEAR/3 İzmir`:                `org:Turna NEAR/3 İzmir`,
		`NOT within:"Vali Turna" Turna`:     `NOT within:"Vali Turna" org:Turna`,
		`org:Turna İzmir`:                   ``,
		`faiz province:İzmir`:               ``,
		`Turn*`:                             ``,
	} {
		if got := mustParse(t, query).WithOrg(); got != want {
			t.Errorf("%s: got %s, want %s", query, got, want)
		}
	}
}
