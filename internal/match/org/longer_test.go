package org

import (
	"strings"
	"testing"
)

func TestLongerNames(t *testing.T) {
	// Between them the names are unknown and long, unknown and foreign, a surname and an everyday word.
	const unknown, notPersonal, anyName = "Kestane Lodos", "Kestane Lodos Pusula", "Kestane Lodos Pusula Tosun"
	tests := []struct {
		names, text string
		want        bool
	}{
		{anyName + " Munzur", "{} Elektrik Dağıtım A.Ş. duyuru yayımladı", true},
		{anyName + " Munzur", "Açıklamayı {} Elektrik Perakende Satış AŞ yaptı", true},
		{anyName, "{} Demir Çelik San. ve Tic. A.Ş. taşındı", true},
		{anyName, "{} ENTEGRE SANAYİ VE TİCARET ANONİM ŞİRKETİ", true},
		{anyName, "{} Girişim Sermayesi Yatırım Ortaklığı toplandı", true},
		{anyName, "Duyuruyu {} Dış Ticaret yaptı", true},
		{anyName, "Duyuruyu {} Dağıtım yaptı", true},
		{anyName, "Köprüyü {} Mühendislik çizdi", true},
		{anyName, "{} Pay kullanıma açıldı", true},
		{notPersonal, "{} Yakamoz hisseleri yükseldi", true},
		{notPersonal, "Perakende devi {} Yakamoz kapandı", true},
		{unknown, "Törende {} Yakamoz Genel Müdürü de vardı", true},

		{anyName, "Poliçeyi Anadolu {} Sigorta kesti", true},
		{anyName, "Töreni Yakamoz {} Lojistik düzenledi", true},
		{anyName, "İhaleyi Dutsan {} kazandı", true},
		{anyName, "Yakamoz Holding'in payı arttı ve Yakamoz {} büyüdü", true},
		{anyName, "Binayı Mehmet {} İnşaat Ltd. Şti. yaptı", true},
		{unknown, "Poliçeyi Doğa {} Sigorta kesti", true},

		{anyName, "Toplantıda Mehmet {} Enerji Bakanı ile görüştü", false},
		{anyName, "Dün Vali {} Dut Gıda A.Ş. tesisini gezdi", false},
		{"Munzur Kestane Tosun", "Dün {} Ticaret ve Sanayi Odası toplandı", false},
		{"Munzur Tosun", "Dün {} Sağlık Müdürü uyardı", false},
		{anyName, "Dün {} Mahallesi Dut Gıda A.Ş. ile anlaştı", false},
		{anyName, "Dün {} Dağı'nda kar vardı", false},
		{anyName, "Dün Balıkesir {} yolu kapandı", false},
		{"Kestane Pusula Tosun", "Dün {} Yakamoz evlendi", false},
		{"Tosun", "Fındık üreticisi Şehmus {} dert yandı", false},
		{"Tosun", "Dün Şehmus {} Başkan seçildi", false},
		{"Pusula", "Dün Yeni {} Partisi kuruldu", false},
		{"Pusula", "{} Satış Rekoru Kırdı", false},
	}
	for _, tt := range tests {
		for name := range strings.FieldsSeq(tt.names) {
			text := strings.ReplaceAll(tt.text, "{}", name)
			if got := means(t, name, text, ""); got != tt.want {
				t.Errorf("%s in %q: got %t", name, text, got)
			}
		}
	}
}
