package starter

import (
	"fmt"
	"strings"
	"testing"
)

func TestGroupNamesItemsByTheirLines(t *testing.T) {
	const file = `{"first_seen":"2026-03-01T09:00:00Z","source":"a.example","title":"Ovacık barajında su seviyesi yüzde 9'a indi",` +
		`"summary":"Kuraklık Ovacık barajını vurdu."}

{"first_seen":"2026-03-01T09:05:00","source":"b.example","title":"Kıyıspor yeni teknik direktörünü açıkladı","published":null}
{"first_seen":"2026-03-01 09:10:00.250","source":"c.example","title":"Ovacık barajında su seviyesi yüzde 9'a indi"}
{"first_seen":"2026-03-01T12:20:00+03:00","source":"d.example","title":"Kuraklık alarmı: Ovacık barajı kuruyor",` +
		`"summary":"Barajdaki su seviyesi yüzde 9 olarak ölçüldü."}`
	grouped, err := groupLines(t.Context(), []byte(file))
	var got []string
	for _, g := range grouped {
		got = append(got, fmt.Sprint(g.Item, g.Story, g.Event))
	}
	if want := "1 1 1, 3 3 3, 4 1 1, 5 5 1"; err != nil || strings.Join(got, ", ") != want {
		t.Errorf("got %v, %v; want %s", got, err, want)
	}
	for _, bad := range []string{`{"title":"Tarihsiz"}`, "başlık"} {
		if _, err := groupLines(t.Context(), []byte("\n"+bad)); err == nil || !strings.Contains(err.Error(), "line 2") {
			t.Errorf("%s: got %v, want an error that names the line", bad, err)
		}
	}
}
