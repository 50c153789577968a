package customer

import (
	"strings"
	"testing"
)

func TestALineIsReadAsItWasMeant(t *testing.T) {
	const own, rival = Own, Competitor
	for _, tt := range []struct{ role, field, line, want string }{
		{own, "", "Lodos Hava Yolları", `Lodos Hava Yolları = "Lodos Hava Yolları"`},
		{own, "org:", "Lodos Hava Yolları OR LHY", `Lodos Hava Yolları = org:"Lodos Hava Yolları" OR org:"LHY"`},
		{own, "", "Lodos veya Poyraz ya da Karayel", `Lodos = "Lodos" OR "Poyraz" OR "Karayel"`},
		{own, "", "Lodos, Lodos Kargo; LHY / lodos", `Lodos = "Lodos" OR "Lodos Kargo" OR "LHY"`},
		{own, "", "deprem AND Balıkesir", `deprem + Balıkesir = "deprem" AND "Balıkesir"`},
		{own, "", "deprem AND (Balıkesir, Sındırgı) NOT tatbikat", `deprem + Balıkesir = "deprem" AND ("Balıkesir" OR "Sındırgı") NOT "tatbikat"`},
		{own, "org:", "title:Lodos OR uçuş*", `Lodos = title:Lodos OR uçuş*`},
		{own, "", "TARIM VE ORMAN BAKANLIĞI", `TARIM VE ORMAN BAKANLIĞI = "TARIM VE ORMAN BAKANLIĞI"`},
		{own, "", "1. Lodos", `Lodos = "Lodos"`},
		{own, "", "12) Lodos", `Lodos = "Lodos"`},
		{own, "", "2.Lodos", `Lodos = "Lodos"`},
		{own, "", "• Lodos", `Lodos = "Lodos"`},
		{own, "", "- “3. Havalimanı”", `3. Havalimanı = "3. Havalimanı"`},
		{own, "", "15 Temmuz Derneği", `15 Temmuz Derneği = "15 Temmuz Derneği"`},
		{own, "", " , ", ""},
		{rival, "", "Poyraz, Karayel Air, Meltem", `Poyraz = "Poyraz"; Karayel Air = "Karayel Air"; Meltem = "Meltem"`},
		{rival, "", "PHY, Poyraz Hava Yolları, Poyraz", `PHY = "PHY" OR "Poyraz Hava Yolları" OR "Poyraz"`},
		{rival, "", "Türk Lodos, Türk Poyraz (Kuzey)", `Türk Lodos = "Türk Lodos"; Türk Poyraz = "Türk Poyraz" OR "Kuzey"`},
		{rival, "", "Poyraz OR Kuzey Air", `Poyraz = "Poyraz" OR "Kuzey Air"`},
	} {
		var got []string
		for _, w := range WatchesOfLine(tt.line, tt.role, tt.field) {
			got = append(got, w.Name+" = "+w.Query)
		}
		if strings.Join(got, "; ") != tt.want {
			t.Errorf("%s: got %s, want %s", tt.line, strings.Join(got, "; "), tt.want)
		}
	}
}
