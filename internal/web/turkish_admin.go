package web

// adminInTurkish translates the admins' own pages.
var adminInTurkish = map[string]string{
	// Users and tokens
	"Admin":                     "Yönetici",
	"Analyst":                   "Analist",
	"Client":                    "Müşteri kullanıcısı",
	"Metrics":                   "Ölçümler",
	"Users":                     "Kullanıcılar",
	"Invite someone":            "Birini davet et",
	"Invite":                    "Davet et",
	"Invited":                   "Davet edildi",
	"Works once, until":         "Tek kullanımlık; son geçerlilik",
	"Reset the password":        "Parolayı sıfırla",
	"Reset the password of %s?": "%s için parola sıfırlansın mı?",
	"Token":                     "Anahtar",
	"Tokens":                    "API anahtarları",
	"The API’s reference":       "API belgeleri",
	"No token is here.":         "Burada anahtar yok.",
	"Last used":                 "Son kullanım",
	"Make a token":              "Anahtar üret",
	"Revoke":                    "İptal et",
	"Revoke %s?":                "%s iptal edilsin mi?",

	"A token lets a program use the API.":                   "Anahtar, bir programın API’yi kullanmasını sağlar.",
	"Copy it now, because it is not shown again.":           "Şimdi kopyalayın; bir daha gösterilmez.",
	"The program that uses this token is shut out at once.": "Bu anahtarı kullanan programın erişimi hemen kesilir.",

	"There is no user yet. The first one turns sign-in on, so begin with an admin for yourself.":                  "Henüz kullanıcı yok. İlk kullanıcıyla birlikte giriş zorunlu olur; bu yüzden önce kendinize bir yönetici hesabı açın.",
	"A client needs one. An analyst without any works for them all. An admin has none.":                           "Müşteri kullanıcısı için en az biri gerekir. Hiçbiri seçilmeyen analist hepsine bakar. Yönetici için seçilmez.",
	"Give them this link, at which to choose a password. It is shown only now.":                                   "Parolasını belirlemesi için bu bağlantıyı kendisine iletin. Bağlantı yalnızca şimdi gösterilir.",
	"They have been mailed a link at which to choose a password. This one works too.":                             "Parolasını belirleyeceği bağlantı e-postayla gönderildi. Aşağıdaki de geçerlidir.",
	"These pages now need you to sign in. Choose your password before you leave.":                                 "Bu sayfalar artık giriş yapmanızı istiyor. Ayrılmadan önce parolanızı belirleyin.",
	"They are signed out, the present password stops working, and you get a link at which they choose a new one.": "Oturumu kapanır, şimdiki parolası geçersiz olur ve yenisini belirleyeceği bağlantı size gösterilir.",

	"They are signed out at once. What they did stays in the log of changes.": "Oturumu hemen kapanır. Yaptıkları değişiklik kayıtlarında kalır.",

	// Erasures
	"Erasures":                 "Silme işlemleri",
	"Erase articles":           "Haber sil",
	"What to erase":            "Ne silinecek",
	"One article, by its link": "Bağlantısı verilen tek haber",
	"Whatever matches a query": "Bir sorguyla eşleşen her şey",
	"Show what would go":       "Silinecekleri göster",
	"Articles":                 "Haberler",
	"Who has been sent them":   "Kimlere gönderilmişti",
	"Erase these articles?":    "Bu haberler silinsin mi?",
	"Erase for good":           "Kalıcı olarak sil",
	"Erased":                   "Silindi",
	"Erasures that stand":      "Süren silme işlemleri",
	"Since":                    "Başlangıç",
	"Lift this erasure?":       "Bu silme işlemi kaldırılsın mı?",

	"All of a site’s articles, by its domain":    "Alan adı verilen sitenin bütün haberleri",
	"The link, the domain or the query":          "Bağlantı, alan adı ya da sorgu",
	"Keep later articles out too":                "Sonradan çıkacak haberler de alınmasın",
	"For a query. It stands until it is lifted.": "Sorgular içindir. Kaldırılana kadar geçerlidir.",
	"No alert or digest has sent any of them.":   "Hiçbiri bir uyarıyla ya da bültenle gönderilmemiş.",
	"No query keeps later articles out.":         "Yeni haberleri dışarıda tutan bir sorgu yok.",

	"An erasure deletes articles for every customer, and cannot be undone.":                           "Silme işlemi haberleri bütün müşterilerden siler ve geri alınamaz.",
	"Later articles that match are kept out too, until this is lifted.":                               "Bu işlem kaldırılana kadar, sonradan çıkıp eşleşen haberler de alınmaz.",
	"Later articles are not covered. To stop them, block the site.":                                   "Sonradan çıkacak haberleri kapsamaz. Onlar için siteyi engelleyin.",
	"Later articles are not covered, though they may have the same headline.":                         "Başlıkları aynı olsa bile, sonradan çıkacak haberleri kapsamaz.",
	"Webhooks get retractions. Mail and Slack messages cannot be called back, so tell their readers.": "Webhook’lara geri çekme bildirimi gider. E-posta ve Slack iletileri geri alınamaz; okuyanlara siz haber verin.",

	"Later articles come in again, and the query is forgotten. What was erased stays erased.": "Yeni haberler yeniden alınır ve sorgu unutulur. Silinenler geri gelmez.",

	// The system
	"Changes":                    "Değişiklikler",
	"Who":                        "Kim",
	"Command":                    "Komut",
	"Subject":                    "Konu",
	"System":                     "Sistem",
	"Workers":                    "İşçi süreçleri",
	"Polls in the last day":      "Son bir gündeki okumalar",
	"Keep mentions for only %s?": "Yansımalar yalnızca %s saklansın mı?",
	"Delete for good":            "Kalıcı olarak sil",

	"Nothing has been changed yet.":    "Henüz bir değişiklik yapılmadı.",
	"Days for which mentions are kept": "Yansımaların saklandığı gün sayısı",
	"Mentions that are deleted now":    "Şimdi silinecek yansımalar",

	"Every edit, under the name of the command that does the same.":              "Her değişiklik, aynı işi yapan komutun adıyla.",
	"Nobody is told of stopped feeds, failing receivers or troubles of our own.": "Duran akışlar, hata veren alıcılar ve kendi arızalarımız kimseye bildirilmiyor.",
}
