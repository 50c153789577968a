package web

// inTurkish translates the pages' English. A test checks that nothing is missing.
var inTurkish = joined(pagesInTurkish, triageInTurkish, reportInTurkish, managingInTurkish, adminInTurkish, deliveryInTurkish, refusalsInTurkish)

var pagesInTurkish = map[string]string{
	"Sign in":                     "Giriş yap",
	"Sign out":                    "Çıkış yap",
	"You are signed out.":         "Çıkış yaptınız.",
	"E-mail address":              "E-posta adresi",
	"Password":                    "Parola",
	"Forgotten your password?":    "Parolanızı mı unuttunuz?",
	"Forgotten password":          "Parolamı unuttum",
	"Use the operator’s password": "Yönetici parolasıyla gir",
	"Go on without an account":    "Hesapsız devam et",
	"Send me a link":              "Bağlantı gönder",
	"Choose a password":           "Parolanızı belirleyin",
	"Save and sign in":            "Kaydet ve giriş yap",
	"Your account":                "Hesabınız",
	"Present password":            "Şimdiki parola",
	"The same again":              "Yeni parola (tekrar)",
	"Change the password":         "Parolayı değiştir",
	"Not allowed":                 "İzin yok",

	"New password, of at least %d characters":         "Yeni parola (en az %d karakter)",
	"That is not your present password.":              "Şimdiki parolanız bu değil.",
	"The address or the password is wrong.":           "Adres ya da parola yanlış.",
	"This account is paused. Please ask your agency.": "Bu hesap duraklatıldı. Lütfen ajansınıza başvurun.",
	"A password has %d to %d characters.":             "Parola %d ile %d karakter arasında olmalı.",
	"The two passwords are not the same.":             "İki parola aynı değil.",
	"Your account may not do that.":                   "Hesabınızın bunu yapma yetkisi yok.",
	"Choose one of your customers.":                   "Müşterilerinizden birini seçin.",

	"There have been too many tries. Try again in %d seconds.":            "Çok fazla deneme yapıldı. %d saniye sonra yeniden deneyin.",
	"This link has been used, or has expired. You can ask for a new one.": "Bu bağlantı kullanılmış ya da süresi dolmuş. Yenisini isteyebilirsiniz.",
	"Your password is changed, and you are signed out everywhere else.":   "Parolanız değişti ve diğer bütün oturumlarınız kapatıldı.",

	"If that address has an account, a link is on its way, and works for an hour. If none comes, ask your agency for one.": "Bu adresin bir hesabı varsa, bir saat geçerli bir bağlantı gönderiliyor. Gelmezse ajansınızdan isteyin.",

	// The frame
	"Skip to the content": "İçeriğe geç",
	"Sections":            "Bölümler",
	"Mentions":            "Yansımalar",
	"Try a query":         "Sorgu dene",
	"Feeds":               "Akışlar",
	"Times are in %s.":    "Saat dilimi: %s",
	"Pages":               "Sayfalar",
	"Page %d":             "Sayfa %d",
	"Previous":            "Önceki",
	"Next":                "Sonraki",
	"in %s":               "%s sonra",
	"%s ago":              "%s önce",
	"just now":            "az önce",
	"%.0f%%":              "%%%.0f",
	"day":                 "gün",
	"mention":             "yansıma",
	"outlet":              "yayın",
	"article":             "haber",
	"feed":                "akış",

	// Events
	"Latest events":   "Son olaylar",
	"Timeline":        "Zaman çizelgesi",
	"Published first": "İlk yayımlayan",
	"Last seen":       "Son görülme",
	"Outlets so far":  "O ana kadarki yayınlar",
	"No kind given":   "Türü belirtilmemiş",
	"within %s":       "%s içinde",
	"reprint":         "kopya",
	"Take out":        "Olaydan çıkar",

	"The form could not be read.":             "Form okunamadı.",
	"The mention is now an event of its own.": "Yansıma artık ayrı bir olay.",

	"by publication time where that is believable, else by first seen":        "inandırıcıysa yayım saatine, değilse ilk görülmeye göre",
	"These are one event now, and later reports of any of them will join it.": "Bunlar artık tek bir olay; sonraki haberleri de bu olaya eklenecek.",

	// Errors
	"That did not work": "İşlem yapılamadı",
	"Not found":         "Bulunamadı",
	"Back to the start": "Başa dön",
	"The worker’s log has the cause. Try again in a moment.":      "Nedeni sunucunun günlüğünde. Biraz sonra yeniden deneyin.",
	"There is nothing at this address. It may have been removed.": "Bu adreste bir şey yok. Kaldırılmış olabilir.",
	"The format must be csv or xlsx.":                             "Biçim csv ya da xlsx olmalı.",

	// Mentions
	"What is being said, and where.": "Nerede, ne konuşuluyor?",
	"Customer":                       "Müşteri",
	"All customers":                  "Tümü",
	"Watch":                          "Takip",
	"All watches":                    "Tümü",
	"Outlet":                         "Yayın",
	"All outlets":                    "Tümü",
	"Period":                         "Dönem",
	"Last 15 minutes":                "Son 15 dakika",
	"Last hour":                      "Son 1 saat",
	"Last 24 hours":                  "Son 24 saat",
	"Last 7 days":                    "Son 7 gün",
	"Last 30 days":                   "Son 30 gün",
	"Last 90 days":                   "Son 90 gün",
	"Last year":                      "Son 1 yıl",
	"To":                             "Bitiş",
	"Apply":                          "Uygula",
	"Clear":                          "Temizle",
	"Outlets":                        "Yayınlar",
	"Watches":                        "Takipler",
	"Peak":                           "Zirve",
	"Over time":                      "Zaman içinde",
	"each bar is %s":                 "her çubuk %s",
	"Others":                         "Diğerleri",
	"Export":                         "Dışa aktar",
	"Hide":                           "Gizle",
	"Undo":                           "Geri al",
	"No title":                       "Başlıksız",
	"also matched":                   "ayrıca eşleşen",
	"Watches side by side":           "Takiplerin karşılaştırması",
	"Top outlets":                    "En çok yer veren yayınlar",
	"Atom feed":                      "Atom akışı",
	"Create an address":              "Adres oluştur",
	"Revoke the address":             "Adresi iptal et",
	"No mentions here":               "Burada yansıma yok",
	"Nothing is being watched yet":   "Henüz bir takip yok",

	"These are the first %d. An export has them all.":            "İlk %d tanesi gösteriliyor. Tümü için dışa aktarın.",
	"Anyone who has this address can read the watch’s mentions.": "Bu adresi bilen herkes takibin yansımalarını okuyabilir.",
	"It is served only where a worker has --public-listen.":      "Yalnızca --public-listen ile başlatılan sunucularda yayınlanır.",

	"Follow this watch in a feed reader, at a secret address that you can revoke.":         "Bu takibi, iptal edebileceğiniz gizli bir adresle akış okuyucunuzdan izleyin.",
	"The watch is saved. Mentions from the last few days may take a moment to appear.":     "Takip kaydedildi. Son günlerin yansımalarının görünmesi biraz sürebilir.",
	"Try a longer period or fewer filters. New mentions appear as soon as a feed is read.": "Daha uzun bir dönem ya da daha az filtre deneyin. Yeni yansımalar akış okunur okunmaz görünür.",

	"A watch is a saved query: a brand, a person, a topic. Try one on the latest news and save it, and its mentions will gather here.": "Takip, kaydedilmiş bir sorgudur: bir marka, bir kişi, bir konu. Son haberlerde deneyip kaydedin, yansımaları burada toplansın.",

	// Trying a query
	"Query":                             "Sorgu",
	"Try":                               "Dene",
	"The query has a mistake:":          "Sorguda hata var:",
	"The latest %d":                     "En yeni %d haber",
	"Nothing matched":                   "Eşleşen haber yok",
	"Results appear here":               "Sonuçlar burada görünür",
	"Save as a watch":                   "Takip olarak kaydet",
	"Name":                              "Ad",
	"Save the watch":                    "Takibi kaydet",
	"How to write a query":              "Sorgu nasıl yazılır?",
	"A word, with any Turkish suffixes": "Bir sözcük, aldığı eklerle birlikte",
	"A phrase":                          "Bir söz öbeği",
	"Both, and either":                  "İkisi birden; ikisinden biri",
	"The first without the second":      "İlki geçsin, ikincisi geçmesin",
	"Within five words of each other":   "En çok beş sözcük arayla",
	"In the title only":                 "Yalnızca başlıkta",

	"Narrow it down":        "Daraltın",
	"Counted in %s":         "%s içinde sayıldı",
	"Only the organisation": "Yalnızca kurum",
	"Leave out":             "Çıkar",
	"keeps %s":              "%s kalır",
	"removes %s":            "%s elenir",
	"Add the exception":     "İstisnayı ekle",

	"The organisation, not a person, a place or a word": "Kişi, yer ya da sözcük değil, o adı taşıyan kurum",
	"The word, except inside that phrase":               "Sözcük, o öbeğin içinde geçtiği yerler dışında",
	"The exception is added. Past mentions stay.":       "İstisna eklendi. Geçmiş yansımalar duruyor.",
	"“%s” is in %d of the mentions that were hidden.":   "“%s”, gizlenen yansımaların %d tanesinde geçiyor.",
	"This exception leaves out no other mention:":       "Şu istisna başka hiçbir yansımayı elemiyor:",

	"This exception would also have left out %d that are not hidden:": "Şu istisna, gizlenmemiş %d yansımayı da elerdi:",

	"This customer already has a watch of that name.":                         "Bu müşterinin aynı adda bir takibi zaten var.",
	"“%s” is searched for as a word. The operator is %s.":                     "“%s” bir sözcük olarak aranıyor. İşleç için %s yazın.",
	"This query matches so much that the count covers only the last %s.":      "Bu sorgu çok fazla haberle eşleştiği için yalnızca son %s sayıldı.",
	"See what it would have found in the last %s, then save it as a watch.":   "Son %s içinde neler bulacağını görün, sonra takip olarak kaydedin.",
	"You can still save it, and it will catch what is published from now on.": "Yine de kaydedebilirsiniz; bundan sonra yayımlananları yakalar.",
	"Titles and summaries are searched. Trying a query stores nothing.":       "Başlıklarda ve özetlerde aranır. Denemek hiçbir şeyi kaydetmez.",

	"There was not time to search everything, so this is only a part. A saved watch looks at it all.": "Süre her şeyi aramaya yetmedi; bu, sonuçların bir bölümü. Kaydedilen takip tümüne bakar.",

	// Feeds
	"Stopped":                        "Durduruldu",
	"Backing off":                    "Yeniden denenecek",
	"Disallowed":                     "İzin verilmiyor",
	"Unusually silent":               "Olağan dışı sessiz",
	"Possible gap":                   "Olası boşluk",
	"Active":                         "Etkin",
	"Idle":                           "Boşta",
	"Paused":                         "Duraklatıldı",
	"Blocked":                        "Engellendi",
	"Changed":                        "Değişti",
	"Pushed":                         "İletildi",
	"Unchanged":                      "Değişmedi",
	"Failed":                         "Başarısız",
	"%s to look at, listed first":    "ilgi bekleyen %s akış en üstte",
	"none needs attention":           "ilgi bekleyen yok",
	"Search":                         "Ara",
	"Name, address or tag":           "Ad, adres ya da etiket",
	"State":                          "Durum",
	"All":                            "Tümü",
	"Feed":                           "Akış",
	"Interval":                       "Aralık",
	"Items a day":                    "Günlük haber",
	"Last item":                      "Son haber",
	"No feeds match":                 "Eşleşen akış yok",
	"Show all feeds":                 "Tüm akışları göster",
	"No feeds yet":                   "Henüz akış yok",
	"This outlet’s mentions":         "Bu yayının yansımaları",
	"Workflow in Temporal":           "Temporal’daki iş akışı",
	"The last poll failed:":          "Son okuma başarısız oldu:",
	"It has not been read yet":       "Henüz okunmadı",
	"Last poll":                      "Son okuma",
	"Next poll":                      "Sonraki okuma",
	"Failures in a row":              "Art arda hata",
	"Polls in the last 48 hours":     "Son 48 saatteki okumalar",
	"No polls in the last 48 hours.": "Son 48 saatte okuma yapılmadı.",
	"No polls":                       "Okuma yok",
	"Warnings":                       "Uyarılar",
	"Latest polls":                   "Son okumalar",
	"Time":                           "Zaman",
	"Outcome":                        "Sonuç",
	"New":                            "Yeni",
	"Updated":                        "Güncellenen",
	"Bytes":                          "Bayt",
	"Took":                           "Süre",

	"It answers, but has published nothing for much longer than is usual for it.":      "Yanıt veriyor, ancak alışılandan çok daha uzun süredir haber yayımlamadı.",
	"In a poll of the last 24 hours every item was new, so some may have been missed.": "Son 24 saatteki bir okumada tüm haberler yeniydi; bazıları kaçmış olabilir.",

	// Outlets
	"Kind":          "Tür",
	"All kinds":     "Tüm türler",
	"National":      "Ulusal",
	"Local":         "Yerel",
	"Trade":         "Sektörel",
	"Agency":        "Ajans",
	"Province":      "İl",
	"All provinces": "Tüm iller",
	"Any tag":       "Tüm etiketler",

	// Limits
	"The database does not answer. Try again in a moment.":          "Veritabanı yanıt vermiyor. Biraz sonra yeniden deneyin.",
	"Too many exports are being downloaded. Try again in a moment.": "Şu anda çok fazla dosya indiriliyor. Biraz sonra yeniden deneyin.",
	"An export holds at most %s. Choose a shorter period.":          "Bir dosyaya en çok %s sığar. Daha kısa bir dönem seçin.",

	"That needs more memory or time than a page may take. Choose a shorter period, or one customer.": "Bu, bir sayfaya ayrılandan fazla bellek ya da süre istiyor. Daha kısa bir dönem ya da tek bir müşteri seçin.",

	// The page for site owners
	"For site owners":         "Site sahipleri için",
	"Why %s visits your site": "%s sitenizi neden ziyaret ediyor?",
	"What we read":            "Neleri okuyoruz?",
	"What we keep":            "Neleri saklıyoruz?",
	"How often we come":       "Ne sıklıkta geliyoruz?",
	"How to stop us":          "Bizi nasıl durdurursunuz?",
	"Our addresses":           "Adreslerimiz",
	"Whom to write to":        "Kime yazabilirsiniz?",

	"Our requests come from these addresses.":                       "İsteklerimiz şu adreslerden gelir.",
	"Your server gets one request from us at a time.":               "Sunucunuza aynı anda yalnızca bir istek göndeririz.",
	"We leave %s between requests.":                                 "İstekler arasında %s bekleriz.",
	"An item that no customer is looking for is deleted within %s.": "Hiçbir müşterinin aramadığı haber %s içinde silinir.",
	"An item that mentions what a customer follows is kept for %s.": "Bir müşterinin takip ettiği konudan söz eden haber %s saklanır.",

	"We read news feeds to tell our customers when they are mentioned. They see your headline, with a link to your page. In your logs we look like this:": "Müşterilerimize kendilerinden söz edildiğini bildirmek için haber akışlarını okuyoruz. Müşterilerimiz başlığınızı ve sayfanıza giden bağlantıyı görür. Kayıtlarınızda şöyle görünürüz:",

	"Feeds, news sitemaps and robots.txt, and the WebSub hub that a feed names. If your server leaves out an intermediate certificate, we ask its issuer for it. We never request an article or an image. A cookie that you set in a redirect is sent back until the redirects end, and then forgotten.": "Akışları, haber site haritalarını, robots.txt dosyasını ve bir akışın belirttiği WebSub merkezini. Sunucunuz bir ara sertifikayı göndermezse onu sertifikayı veren kuruluştan isteriz. Haber sayfası ya da görsel istemeyiz. Bir yönlendirmede verdiğiniz çerezi yönlendirmeler bitene kadar geri gönderir, sonra unuturuz.",

	"To find your feeds, when your site is added and about once a month, we also request your home page, the feeds that it announces, its other links whose label or address says that they are feeds, one page that lists your feeds and the feeds on it, a few common feed addresses and some of your sitemaps, ordinary ones included. Once three such links have led to other web pages, we follow no more.": "Akışlarınızı bulmak için, siteniz eklendiğinde ve ayda bir kadar, ana sayfanızı, orada duyurulan akışları, etiketi ya da adresi akış olduğunu söyleyen diğer bağlantıları, akışlarınızı listeleyen bir sayfayı ve o sayfadaki akışları, yaygın birkaç akış adresini ve sıradan olanlar dahil bazı site haritalarınızı da isteriz. Bu bağlantılardan üçü başka web sayfalarına çıkarsa kalanları izlemeyiz.",

	"A request that gets no answer at all is tried once more from %s.": "Hiç yanıt alamayan bir isteği %s adresinden bir kez daha deneriz.",

	"Of each item: the title, up to 500 characters of the summary, the link, the date and the image’s address. Never the full text.": "Her haberin başlığını, özetinin en çok 500 karakterini, bağlantısını, tarihini ve görselinin adresini. Tam metni hiçbir zaman saklamayız.",

	"To take an item down, list its ID with an expiry in the past (dcterms:valid) and an update date newer than its last (dcterms:modified). Once we have read that, it leaves our pages at once, and our database within a day.": "Bir haberi kaldırmak için kimliğini, geçmiş bir bitiş tarihiyle (dcterms:valid) ve öncekinden yeni bir güncelleme tarihiyle (dcterms:modified) listeleyin. Bunu okuduğumuzda haber sayfalarımızdan hemen, veritabanımızdan bir gün içinde kalkar.",

	"A news feed is read at intervals between %s and %s, depending on how much it publishes, and less often if it is large or you ask for that. Each failure doubles the wait, up to %s, and after %d in a row we only try once a month.": "Bir haber akışını, yayın sıklığına göre %s ile %s arasında değişen aralıklarla; büyükse ya da siz isterseniz daha seyrek okuruz. Her hata beklemeyi ikiye katlar (en çok %s); art arda %d hatadan sonra yalnızca ayda bir deneriz.",

	"A feed that we read for its followers is usually read every 30 minutes to 8 hours, every 10 minutes at the most, and daily or weekly once it falls silent. Without followers it is not read. Each failure doubles the wait.": "Takipçileri için okuduğumuz bir akışı genellikle 30 dakika ile 8 saat arasında, en sık 10 dakikada bir; sessizleşince günde ya da haftada bir okuruz. Takipçisi yoksa okumayız. Her hata beklemeyi ikiye katlar.",

	"Our requests are conditional, but for one after a day of 304s, and for as long as your validators do not change with your news.": "İsteklerimiz koşulludur. Yalnızca bir gün boyunca 304 aldıktan sonra bir kez ve doğrulayıcılarınız haberlerinizle birlikte değişmediği sürece koşulsuz isteriz.",

	"We obey Crawl-delay (up to an hour) and Retry-After (up to a day). A feed is fetched once for all our customers.": "Crawl-delay (bir saate kadar) ve Retry-After (bir güne kadar) değerlerine uyarız. Bir akış, tüm müşterilerimiz için bir kez indirilir.",

	"Add these two lines to your robots.txt. They take effect within 24 hours.": "robots.txt dosyanıza şu iki satırı ekleyin. En geç 24 saat içinde geçerli olur.",

	"Write to us if you would like us to come less often, stay away, read another address or erase something.": "Daha seyrek gelmemizi, hiç gelmememizi, başka bir adresi okumamızı ya da bir içeriği silmemizi isterseniz bize yazın.",

	// Advice on a feed
	"What was last found:":                "Son durum:",
	"Open that feed":                      "O akışı aç",
	"It is not read until it is resumed.": "Sürdürülene kadar okunmaz.",

	"Waiting to try again after failure %d in a row": "Art arda %d. hatadan sonra yeniden denemek için bekleniyor",

	"The site is blocked, so none of its feeds is read until the block is lifted.": "Site engellendi; engel kaldırılana kadar hiçbir akışı okunmaz.",

	"It has moved for good to an address that is a feed of its own here, so this one can be removed.": "Burada ayrı bir akış olarak kayıtlı bir adrese kalıcı olarak taşındı; bu akış kaldırılabilir.",

	"The feed to which it moved has been removed. Resume this one to have it read at the new address.": "Taşındığı akış kaldırılmış. Yeni adresinden okunması için bu akışı sürdürün.",

	"If the address works again, resume the feed. If it is gone, add the site’s home page to find its present feeds.": "Adres yeniden çalışıyorsa akışı sürdürün. Artık yoksa güncel akışlarını bulmak için sitenin ana sayfasını ekleyin.",

	"The site’s robots.txt forbids this address, so it is not requested. Ask the site’s owner to allow %s, or for another feed. Resuming helps only once robots.txt has changed.": "Sitenin robots.txt dosyası bu adresi yasakladığı için istek gönderilmiyor. Site sahibinden %s için izin ya da başka bir akış isteyin. Sürdürmek ancak robots.txt değiştikten sonra işe yarar.",
}

// reasonsInTurkish translates the clauses of feeds' reasons, in which %s stands for a number or a duration.
var reasonsInTurkish = map[string]string{
	"every %s":                       "%s arayla okunuyor",
	"not polled":                     "okunmuyor",
	"about %s items a day":           "günde yaklaşık %s haber",
	"about one item a day":           "günde yaklaşık bir haber",
	"less than one item a day":       "günde birden az haber",
	"an operator boosted it":         "bir operatör hızlandırdı",
	"an operator paused it":          "bir operatör duraklattı",
	"it has not been read yet":       "henüz okunmadı",
	"every item was new last time":   "son okumada tüm haberler yeniydi",
	"it answers slowly":              "yavaş yanıt veriyor",
	"it has answered %s":             "%s yanıtı verdi",
	"the feed is over %s MB":         "akış %s MB’tan büyük",
	"robots.txt sets a Crawl-delay":  "robots.txt bir Crawl-delay belirtiyor",
	"robots.txt disallows it":        "robots.txt izin vermiyor",
	"the site's owner asked for it":  "site sahibi böyle istedi",
	"the site is blocked":            "site engellendi",
	"stopped at failure %s in a row": "art arda %s. hatada durduruldu",
	"its hub has missed items":       "WebSub merkezi haber atladı",
	"it has no active follower":      "etkin takipçisi yok",
	"it has been silent for a year":  "bir yıldır sessiz",
	"it has been silent for %s days": "%s gündür sessiz",
	"it is boosted":                  "hızlandırıldı",
	"%s items in %s days":            "%[2]s günde %[1]s haber",
	"fewer than %s active followers": "etkin takipçi sayısı %s altında",
	"a follower on a paid plan":      "ücretli planda bir takipçisi var",
	"its hub pushes the news":        "haberleri WebSub ile geliyor",
	"so polls are a fallback":        "okumalar yalnızca yedek",
	"so they share them":             "sırayı paylaşıyorlar",

	"its validators are distrusted because a %s hid news":           "bir %s yanıtı haber gizlediği için koşullu istek gönderilmiyor",
	"polls come later because the host answered %s":                 "sunucu %s yanıtı verdiği için okumalar gecikiyor",
	"it has moved to a feed that is already read":                   "zaten okunan bir akışa taşındı",
	"polls come later because the server has more feeds than turns": "sunucuda çok akış olduğu için okumalar gecikiyor",

	"polls come later because the host's feeds share the turns that its Crawl-delay allows": "sitenin akışları Crawl-delay’in izin verdiği sırayı paylaştığı için okumalar gecikiyor",
}
