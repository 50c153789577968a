package source

import "testing"

func TestAnOutletsNameIsTakenFromATitle(t *testing.T) {
	for title, want := range map[string]string{
		"Ege Postası - Son Dakika İzmir Haberleri":        "Ege Postası",
		"İzmir Haberleri | EGE POSTASI Gazetesi":          "EGE POSTASI Gazetesi",
		"Gündem » Ege Postası RSS Servisi":                "Ege Postası",
		"Son dakika İzmir ve Ege Postası yerel haber ağı": "Ege Postası",
		"Kıyının Sesi – Güncel Haberler":                  "Kıyının Sesi",
		"RSS":                                             "",
		"Son Dakika":                                      "",
		"İzmir Haberleri":                                 "",
		"www.egepostasi.example":                          "",
		"Bu alan adı şu anda satışa çıkarılmıştır":        "",
	} {
		if got := NameIn(title, "egepostasi.example"); got.Name != want {
			t.Errorf("%s: got %q, want %q", title, got.Name, want)
		}
	}
	if got := NameIn("Son Dakika Haberleri", "sondakika.example"); got.Name != "Son Dakika" || got.Guess != LikeDomain {
		t.Errorf("a name made of fillers: got %+v", got)
	}
}
