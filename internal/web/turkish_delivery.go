package web

// deliveryInTurkish translates what the pages say of receivers, of a digest's making and of unsubscribing.
var deliveryInTurkish = map[string]string{
	// Receivers
	"Switched off":                    "Kapatıldı",
	"Switch on again":                 "Yeniden aç",
	"Unsubscribed":                    "Abonelikten çıktı",
	"Sent nothing":                    "Gönderilmeyenler",
	"No mail server":                  "E-posta sunucusu yok",
	"Language of mail and Slack":      "E-posta ve Slack dili",
	"They have asked for it again":    "Kendisi yeniden istedi",
	"Its recipient has unsubscribed.": "Alıcısı abonelikten çıktı.",

	"Paused: it tells of nothing that is found until it is resumed.":         "Duraklatıldı: sürdürülene kadar bulunanları bildirmez.",
	"Paused. Once it is resumed, the next digest covers the pause too.":      "Duraklatıldı. Sürdürüldüğünde ilk bülten bu arayı da kapsar.",
	"Several e-mail addresses, with commas between them, each get an alert.": "Virgülle ayrılmış e-posta adreslerinin her birine ayrı bir uyarı eklenir.",

	"No mail goes out yet, because no mail server is set. Whoever runs Medya gives it one with --smtp-url.":                  "E-posta sunucusu ayarlanmadığı için henüz e-posta gitmiyor. Medya’yı çalıştıran kişi bunu --smtp-url ile ayarlar.",
	"Its receiver has refused it for good. Switch it on again, or give it another address, and it sends what it has missed.": "Alıcısı kalıcı olarak reddetti. Yeniden açarsanız ya da başka bir adres verirseniz kaçırdıklarını gönderir.",

	// Digests
	"The next digest":      "Sıradaki bülten",
	"Editor’s note":        "Editörün notu",
	"Save the note":        "Notu kaydet",
	"Address for a test":   "Denemenin gideceği adres",
	"Sections":             "Bölümler",
	"Never shown":          "Hiç gösterilmeyenler",
	"Approver":             "Onaylayan",
	"Approve and send":     "Onayla ve gönder",
	"Waiting for approval": "Onay bekliyor",
	"Deadline":             "Onay için son saat",
	"At the deadline":      "O saatte onaylanmamışsa",
	"Remind the approver":  "Onaylayana hatırlat",
	"Send it anyway":       "Yine de gönder",
	"The agency":           "Ajans",
	"Logo":                 "Logo",

	"For a monthly digest. The report shows all of the customer’s watches.": "Aylık bültenler içindir. Rapor, müşterinin bütün takiplerini gösterir.",
	"Attach the report on the month before":                                 "Önceki ayın raporunu ekle",
	"An hour after the draft, if empty.":                                    "Boşsa taslaktan bir saat sonra.",
	"It stands at the top of the next digest only.":                         "Yalnızca sıradaki bültenin başında yer alır.",
	"For watches that are only for the agency’s own use.":                   "Yalnızca ajansın kendi işi için tutulan takipler.",
	"PNG, JPEG or GIF, at most %d KB.":                                      "PNG, JPEG ya da GIF; en çok %d KB.",
	"Remove the present logo, of %d by %d pixels":                           "Şimdiki logoyu (%d × %d piksel) kaldır",
	"Mail goes out under its name, and digests carry its logo.":             "E-postalar ajansın adıyla gider, bültenlerde logosu yer alır.",

	"It has what was found until %s. What you hide, merge or note before approving goes into it.":                         "%s itibarıyla bulunanları içerir. Onaylamadan önce gizledikleriniz, birleştirdikleriniz ve notunuz bültene yansır.",
	"This address is mailed a draft, and the digest waits for approval. Leave it empty to send at once.":                  "Bu adrese bir taslak gider ve bülten onay bekler. Beklemeden gönderilmesi için boş bırakın.",
	"Number the watches to show only those, in that order. With no numbers all are shown: own news, competitors, topics.": "Takipleri numaralarsanız yalnızca onlar, o sırayla gösterilir. Numara yoksa hepsi gösterilir: kendi haberleri, rakipler, konular.",

	// Unsubscribing
	"Unsubscribe":                  "Abonelikten çık",
	"Send it no more":              "Artık gönderilmesin",
	"You have unsubscribed":        "Abonelikten çıktınız",
	"The digest of %s goes to %s.": "%s medya takip raporu %s adresine gönderiliyor.",
	"The alert for %s goes to %s.": "%s uyarısı %s adresine gönderiliyor.",

	"These mails no longer go to %s. To get them again, ask whoever sent them.": "Bu iletiler artık %s adresine gönderilmiyor. Yeniden almak için gönderene başvurun.",

	// The service's refusals
	"%s has unsubscribed":                             "%s abonelikten çıktı",
	"%s is not switched off":                          "%s kapatılmış değil",
	"the digest is paused":                            "bülten duraklatılmış",
	"a test needs an address to go to":                "denemenin gideceği bir adres gerekli",
	"the digest is not waiting for approval":          "bülten onay beklemiyor",
	"all of the digest's recipients are switched off": "bültenin bütün alıcıları kapalı",
	"only a monthly digest can carry the report":      "rapor yalnızca aylık bültene eklenebilir",
	"only a digest with an approver has a deadline":   "yalnızca onaylayanı olan bültenin son saati olur",
	"at its deadline a digest can remind or send":     "son saatte ya hatırlatılır ya da bülten gönderilir",
	"the editor's note may have at most %d letters":   "editörün notu en çok %d harf olabilir",
	"the agency's name may have at most %d letters":   "ajansın adı en çok %d harf olabilir",

	"the report shows all of a customer's watches, so a digest that leaves one out cannot carry it": "rapor müşterinin bütün takiplerini gösterdiği için, bir takibi dışarıda bırakan bültene eklenemez",

	"the deadline must leave time after %s, when the draft is made":               "son saat, taslağın hazırlandığı %s saatinden sonra olmalı",
	"the logo must be a PNG, JPEG or GIF picture of at most %d KB":                "logo en çok %d KB boyutunda bir PNG, JPEG ya da GIF olmalı",
	"a watch's alert by mail or Slack is in tr or en, and other alerts are in en": "bir takibin e-posta ya da Slack uyarısı tr ya da en, diğer uyarılar en dilinde olur",
}
