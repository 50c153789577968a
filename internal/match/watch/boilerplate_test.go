package watch

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestBoilerplate(t *testing.T) {
	const bulletin = "Günün özeti | Piyasalarda günün gelişmeleri. "
	const ofTheLeague, report = " | Kestane Süper Lig'in ilk haftası oynandı.", " | Kestane'nin yeni şubesi törenle açıldı."
	for name, test := range map[string]struct {
		query string
		// Each text is a report of its own, and a day after the one before unless isOneDay.
		texts    []string
		isOneDay bool
		want     string
	}{
		"a sponsor's line, with either apostrophe": {
			query: "Kestane", texts: []string{bulletin + "Kestane'nin katkılarıyla…", bulletin + "Kestane’nin katkılarıyla", bulletin + "Kestane'nin katkılarıyla."},
			want: `sponsor 3 NOT within:"Kestane'nin katkılarıyla"`,
		},
		"a league, but for where the name stands alone too": {
			query: "Kestane", texts: []string{"Gol" + ofTheLeague, "Ceza" + ofTheLeague, "Derbi" + ofTheLeague, "Kestane büyüdü" + ofTheLeague}, isOneDay: true,
			want: `name 3 NOT within:"Kestane Süper Lig"`,
		},
		"a longer name": {
			query: "Turna", texts: []string{"Turna Köyü'nde hasat", "Yol Turna Köyü'ne vardı", "Okul Turna Köyü için yapıldı"}, want: `name 3 NOT within:"Turna Köyü"`,
		},
		"other countries' ministries, each met once": {
			query: `"Tarım Bakanlığı"`, texts: []string{
				"Rusya Tarım Bakanlığı kota koydu", "Fas Tarım Bakanlığı uyardı", "Irak'taki Tarım Bakanlığı açıkladı", "Türkiye Tarım Bakanlığı destek verdi",
				"Irak'a Tarım Bakanlığı heyeti gitti",
			},
			want: `abroad 3 NOT within:("Fas Tarım Bakanlığı" OR "Irak'taki Tarım Bakanlığı" OR "Rusya Tarım Bakanlığı")`,
		},
		"a sentence of every day": {
			query: "Kestane", texts: slices.Repeat([]string{bulletin + "Kurları her sabah Kestane ekranından alıyoruz."}, 3),
			want: `sentence 3 NOT within:"her sabah Kestane ekranından alıyoruz"`,
		},
		"not an agency's report in three papers": {query: "Kestane", texts: []string{"Açılış" + report, "Tören" + report, "Şube" + report}, isOneDay: true},
		"not its own managers or its full name": {
			query: "Kestane", texts: []string{
				"Kestane Genel Müdürü konuştu", "Kestane Genel Müdürü gitti", "Kestane Genel Müdürü döndü",
				"Kestane Holding büyüdü", "Kestane Holding aldı", "Kestane Holding sattı",
			},
		},
		"not what has come twice": {query: "Kestane", texts: []string{"Gol" + ofTheLeague, "Ceza" + ofTheLeague}},
	} {
		t.Run(name, func(t *testing.T) {
			query, err := Parse(test.query)
			if err != nil {
				t.Fatal(err)
			}
			var samples []Sample
			for i, text := range test.texts {
				title, summary, _ := strings.Cut(text, " | ")
				sample := Sample{Text: Text{Title: title, Summary: summary}, Report: uint64(i)}
				if !test.isOneDay {
					sample.Day = strconv.Itoa(i)
				}
				samples = append(samples, sample)
			}
			var got []string
			for _, found := range query.Boilerplate(samples) {
				got = append(got, fmt.Sprint(found.Why, " ", found.Removes, " ", found.Exception))
			}
			if strings.Join(got, "; ") != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestAnExcerptHasOnlyTheWordsAroundTheHit(t *testing.T) {
	for text, want := range map[string]string{
		"Kestane büyüdü.":   "Kestane büyüdü.",
		"Kestanelik yandı.": "",
		"1 2 3 4 5 6 7 8, Kestane, 1 2 3 4 5 6 7 8 9 10 Kestane": "…3 4 5 6 7 8, Kestane, 1 2 3 4 5 6 7 8 9…",
	} {
		if got := Excerpt(text, []string{"Kestane"}); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
