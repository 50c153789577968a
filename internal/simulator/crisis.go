package simulator

import (
	"context"
	"fmt"
	"time"
)

// Report is a headline and its summary.
type Report struct{ Title, Summary string }

// Crisis is one invented occurrence as a dozen newsrooms word it. Two of them reprint another's report.
var Crisis = []Report{
	{
		"Kestane Bank müşterilerinin verileri sızdırıldı iddiası",
		"Kestane Bank müşterilerine ait kimlik ve kart bilgilerinin sızdırıldığı, verilerin bir forumda satışa çıkarıldığı öne sürüldü.",
	},
	{
		"Kestane Bank'ta veri sızıntısı: Kart bilgileri satışa çıktı",
		"Yaklaşık 2 milyon müşterinin kimlik ve kart bilgileri internette bir forumda satışa çıkarıldı. Bankadan henüz açıklama gelmedi.",
	},
	{
		"2 milyon kişinin kart bilgisi çalındı",
		"Siber saldırganlar Kestane Bank'ın 2 milyon müşterisine ait verileri ele geçirdi. Sızan kimlik ve kart bilgileri forumda satılıyor.",
	},
	{
		"Kestane Bank'a siber saldırı: Müşteri verileri sızdı",
		"Kestane Bank'ın sistemlerine giren saldırganların 2 milyon müşterinin kimlik bilgilerini ele geçirdiği bildirildi.",
	},
	{
		"SON DAKİKA: Kestane Bank'ta veri sızıntısı: Kart bilgileri satışa çıktı",
		"Yaklaşık 2 milyon müşterinin kimlik ve kart bilgileri internette bir forumda satışa çıkarıldı.",
	},
	{
		"Bankada büyük sızıntı! Milyonlarca müşteri tedirgin",
		"Kestane Bank'tan sızan müşteri verileri arasında kimlik numaraları ve kart bilgileri de var. Siber saldırının boyutu araştırılıyor.",
	},
	{
		"Hesabı olanlar dikkat: Kestane Bank verileri korsanların elinde",
		"Bilgisayar korsanları, siber saldırıyla ele geçirdikleri 2 milyon müşteriye ait kart bilgilerini satışa çıkardı.",
	},
	{
		"Kestane Bank'ta sızıntı şoku",
		"Bankanın 2 milyon müşterisinin verileri siber saldırı sonucu sızdırıldı. Uzmanlar kart şifrelerinin değiştirilmesini öneriyor.",
	},
	{
		"Kestane Bank'a siber saldırı: Müşteri verileri sızdı - İmbat Postası",
		"Kestane Bank'ın sistemlerine giren saldırganların 2 milyon müşterinin kimlik bilgilerini ele geçirdiği bildirildi.",
	},
	{
		"Müşteri bilgileri forumda satılıyor: Gözler Kestane Bank'ta",
		"Veri sızıntısında 2 milyon kişinin kimlik ve kart bilgilerinin saldırganların eline geçtiği belirtiliyor.",
	},
	{"Kart bilgileriniz sızmış olabilir", "Kestane Bank'a düzenlenen siber saldırıda 2 milyon müşterinin verileri çalındı ve bir forumda satışa sunuldu."},
	{"Kestane Bank'tan 2 milyon müşterinin verisi çalındı", "Sızıntının ardından müşteriler kartlarını iptal ettirmek için şubelere akın etti."},
}

// stageCrisis begins in three papers of one province. After a while it reaches the trade press, the agency and last the national papers.
func stageCrisis(ctx context.Context, server *Server, outlets []Outlet) {
	const begins, staysLocal, step, localReports = 15 * time.Second, 2 * time.Minute, 4 * time.Second, 3
	order := []int{9, 8, 4, 2, 7, 3, 6, 5, 4, 1, 10, 0} // of demoOutlets, for each report
	for i, wait := 0, begins; i < len(Crisis); i, wait = i+1, step {
		if i == localReports {
			wait = staysLocal
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
		outlet := outlets[order[i]]
		link := server.NamedURL(outlet.host, fmt.Sprint("/haber?kriz=", i+1))
		outlet.feed.Publish(Item{ID: link, Link: link, Title: Crisis[i].Title, Summary: Crisis[i].Summary, Published: time.Now()})
	}
}
