package web

// messagesInTurkish translates the messages of other packages, each without the cause that may follow it.
// The English has the verbs of verbPatterns, and the Turkish takes every value as %s.
var messagesInTurkish = map[string]string{
	// Requests
	"the address cannot be requested":       "bu adrese istek gönderilemiyor",
	"the name %s does not exist":            "%s diye bir alan adı yok",
	"the name %s could not be looked up":    "%s alan adı çözümlenemedi",
	"no complete answer within %s":          "%s içinde tam bir yanıt gelmedi",
	"more than %d redirects":                "yönlendirme sayısı %s sınırını aştı",
	"a redirect leads to no usable address": "bir yönlendirme kullanılamayan bir adrese çıkıyor",
	"a redirect was not followed":           "bir yönlendirme izlenmedi",
	"%s is blocked":                         "%s engellendi",
	"robots.txt is unreachable":             "robots.txt dosyasına ulaşılamıyor",
	"the download broke off":                "indirme yarıda kesildi",
	"the answer is not a certificate":       "yanıt bir sertifika değil",

	"the server closed the connection without an answer":             "sunucu yanıt vermeden bağlantıyı kapattı",
	"the server closed the connection before the end of the body":    "sunucu içerik bitmeden bağlantıyı kapattı",
	"the body is compressed more than %d times over":                 "içerik üst üste %s kereden fazla sıkıştırılmış",
	"the body, sent as %v, could not be unpacked":                    "%s olarak gönderilen içerik açılamadı",
	"its issuer's certificate could not be fetched":                  "sertifikayı veren kuruluşun sertifikası alınamadı",
	"private addresses are refused without --allow-private":          "--allow-private olmadan özel ağ adreslerine istek gönderilmez",
	"it redirects to what may be an article, which is not requested": "haber sayfası olabilecek bir adrese yönlendiriyor; böyle adresler istenmez",
	"HTTP 304 Not Modified, to a request that was not conditional":   "koşulsuz bir isteğe HTTP 304 (değişmedi) yanıtı geldi",

	// Polls that did not take place
	"the feed is not due":                "akışın okunma zamanı gelmedi",
	"`feed resume` tries it again":       "sürdürülürse yeniden denenir",
	"the host answered 429":              "sunucu 429 yanıtı verdi",
	"the next turn is at %s":             "sıra %s anında gelecek",
	"it is no fault of the site's":       "sorun siteden kaynaklanmıyor",
	"requests cannot leave this machine": "istekler bu makineden çıkamıyor",
	"no site's name can be looked up":    "hiçbir sitenin alan adı çözümlenemiyor",
	"no site answers":                    "hiçbir site yanıt vermiyor",
	"the proxy %s cannot be reached":     "%s vekil sunucusuna ulaşılamıyor",
	"the proxy %s closed the connection": "%s vekil sunucusu bağlantıyı kapattı",

	"the proxy %s wants another user name or password":      "%s vekil sunucusu başka bir kullanıcı adı ya da parola istiyor",
	"the proxy did not connect to the site: it answered %v": "vekil sunucu siteye bağlanmadı, yanıtı: %s",
	"Our own network is down (%s). No feed is blamed. Check the connection, resolver, proxy and limit of open files; polling resumes by itself.":                "Kendi ağımız çalışmıyor (%s). Bu hiçbir akışın hatası sayılmaz. Bağlantıya, DNS’e, vekil sunucuya ve açık dosya sınırına bakın; okumalar kendiliğinden sürer.",
	"Most polls begin late. Unless it is catching up after a stop, the machine is too small for these feeds: add cores or workers, or lengthen --min-interval.": "Okumaların çoğu geç başlıyor. Bir kesintinin ardından açığı kapatmıyorsa makine bu akışlara yetmiyor: çekirdek ya da işçi süreci ekleyin veya --min-interval değerini büyütün.",

	"our own network was down when the request began":              "istek başladığında kendi ağımız çalışmıyordu",
	"the server has more feeds than turns, so they share them":     "sunucuda çok akış olduğu için sırayı paylaşıyorlar",
	"the host's feeds share the turns that its Crawl-delay allows": "sitenin akışları Crawl-delay’in izin verdiği sırayı paylaşıyor",
	"the stored address of feed %d is damaged":                     "%s numaralı akışın kayıtlı adresi bozuk",
	"the download is no longer in this worker's memory":            "indirilen içerik artık bu sunucunun belleğinde değil",

	// Discovery
	"feeds found: %d; started now: %d":   "bulunan akış: %s; şimdi başlatılan: %s",
	"no feed":                            "akış yok",
	"all %d candidates were passed over": "%s adayın hepsi elendi",
	"the site is blocked":                "site engellendi",
	"the sitemap is empty":               "site haritası boş",
	"a comment feed":                     "yorum akışı",
	"the same items as %s":               "%s ile aynı haberler",
	"an operator removed it":             "bir operatör kaldırdı",

	"the feed is dead; a replacement may be %v":                  "akış artık çalışmıyor; yerini şu almış olabilir: %s",
	"the page links to none, and the common addresses have none": "sayfada akış bağlantısı, yaygın adreslerde de akış bulunamadı",
	"%d more linked feeds, beyond the first %d":                  "ilk %[2]s akıştan sonraki %[1]s akış bağlantısı",
	"%d more links, after %d that led to web pages":              "web sayfasına çıkan %[2]s bağlantıdan sonraki %[1]s bağlantı",

	// Bodies that cannot be read
	"the body is not a feed or a sitemap": "içerik bir akış ya da site haritası değil",
	"the body is a web page, not a feed":  "içerik bir akış değil, web sayfası",
	"it is empty":                         "boş",
	"the body is over the limit of %d MB": "içerik %s MB sınırını aşıyor",
	"the gzip file is damaged":            "gzip dosyası bozuk",
	"%q is not a charset":                 "%s bir karakter kümesi değil",
	"decode %s":                           "%s çözülemedi",
	`the JSON's "items" is not a list`:    `JSON’daki "items" bir liste değil`,
	"a JSON Feed has no elements":         "JSON Feed’de XML öğesi bulunmaz",

	"it is JSON without a jsonfeed.org version":                    "jsonfeed.org sürümü belirtmeyen bir JSON",
	"the body is a sitemap index, which lists no news itself":      "içerik bir site haritası dizini; kendisi haber listelemiyor",
	"the body is a sitemap without news entries":                   "içerik, haber kaydı olmayan bir site haritası",
	"the feed has more than the limit of %d items":                 "akış %s haber sınırını aşıyor",
	"elements are nested deeper than the limit of %d":              "iç içe öğeler %s düzey sınırını aşıyor",
	"an item or the header has more than the limit of %d elements": "bir haber ya da üst bilgi %s öğe sınırını aşıyor",
	"the file is cut off before its first item ends":               "dosya ilk haber bitmeden kesiliyor",
	"none of the feed's items could be read":                       "akıştaki haberlerin hiçbiri okunamadı",

	"the JSON is damaged or nested too deeply before its first item ends":    "JSON, ilk haber bitmeden bozuluyor ya da çok derin iç içe geçiyor",
	"the file defines entities in terms of other entities, which is refused": "dosya, varlıkları (entity) başka varlıklarla tanımlıyor; bu kabul edilmez",

	// Warnings
	"item %d":                              "%s. haber",
	"item %d and later ones":               "%s. haber ve sonraki bazıları",
	"no title":                             "başlık yok",
	"no http or https link":                "http ya da https bağlantısı yok",
	"no http or https address, so skipped": "http ya da https adresi olmadığı için atlandı",
	"no news title, so skipped":            "haber başlığı olmadığı için atlandı",
	"too damaged to read, and skipped":     "okunamayacak kadar bozuk olduğu için atlandı",
	"the file is cut off after item %d":    "dosya %s. haberden sonra kesiliyor",
	"the feed's header could not be read":  "akışın üst bilgisi okunamadı",
	`a "<" is not escaped`:                 `bir "<" kaçışsız yazılmış`,
	`an "&" is not escaped`:                `bir "&" kaçışsız yazılmış`,
	`a "]]>" closes nothing`:               `bir "]]>" hiçbir şeyi kapatmıyor`,
	"a CDATA section is not closed":        "bir CDATA bölümü kapatılmamış",
	"an element is not closed":             "bir öğe kapatılmamış",
	"an end tag closes nothing":            "bir bitiş etiketi hiçbir şeyi kapatmıyor",
	"a date could not be read":             "bir tarih okunamadı",
	"the feed states an unknown charset":   "akış bilinmeyen bir karakter kümesi belirtiyor",
	"some bytes are not valid utf-8":       "bazı baytlar geçerli UTF-8 değil",
	"some bytes are not valid %s":          "bazı baytlar geçerli %s değil",

	"no title, description or link, so skipped":                    "başlığı, açıklaması ve bağlantısı olmadığı için atlandı",
	"the file is cut off or damaged after item %d":                 "dosya %s. haberden sonra kesiliyor ya da bozuluyor",
	"control characters that XML forbids were removed":             "XML’in yasakladığı denetim karakterleri çıkarıldı",
	"something precedes the root element, and was ignored":         "kök öğeden önce gelen içerik yok sayıldı",
	"something follows the root element, and was ignored":          "kök öğeden sonra gelen içerik yok sayıldı",
	"the file defines entities of its own, which are not expanded": "dosya kendi varlıklarını (entity) tanımlıyor; bunlar açılmadı",
	"the feed is labelled %s but looks like UTF-8":                 "akış %s olarak etiketlenmiş ama UTF-8’e benziyor",
	"if letters look wrong, use `feed set --charset`":              "harfler bozuk görünüyorsa `feed set --charset` kullanın",
	"see `feed set --timezone`":                                    "bkz. `feed set --timezone`",

	"the header says %s and the file says %s, so the header was followed": "HTTP başlığı %s, dosya ise %s diyor; HTTP başlığına uyuldu",
	"a date has an unknown or ambiguous zone, so the default was used":    "bir tarihin saat dilimi bilinmiyor ya da belirsiz; varsayılan dilim kullanıldı",
	"a date could be day first or month first, and was read day first":    "bir tarihte gün de ay da önde olabilir; gün önde sayıldı",

	"a date could be day first or month first, and was read month first because it has AM or PM": "bir tarihte gün de ay da önde olabilir; AM ya da PM içerdiği için ay önde sayıldı",

	// What people type
	"the address is longer than %d bytes": "adres %s bayttan uzun",
	"%q is not a web address":             "%s bir web adresi değil",
	"%q is not an http or https address":  "%s bir http ya da https adresi değil",
	"%s is not a port":                    "%s bir port numarası değil",
	"%q is not a domain name":             "%s bir alan adı değil",
	"%q is neither yes nor no":            "%s ne evet ne de hayır",

	"an address with a user name or password is not accepted": "kullanıcı adı ya da parola içeren adres kabul edilmez",
	"%q is not a time zone such as Europe/Istanbul":           "%s, Europe/Istanbul gibi bir saat dilimi değil",
	"%q is not a whole number such as 1250000 or 1.250.000":   "%s, 1250000 ya da 1.250.000 gibi bir tam sayı değil",
	"%q is not an e-mail address like name@example.com":       "%s, ad@example.com gibi bir e-posta adresi değil",

	"%q is not a kind of outlet: use national, local, trade or agency (ulusal, yerel, sektörel, ajans)": "%s bir yayın türü değil: ulusal, yerel, sektörel ya da ajans yazın",

	// Lists
	"line %d":                   "%s. satır",
	"no header was found":       "başlık satırı bulunamadı",
	"a quote is not closed":     "bir tırnak kapatılmamış",
	"there is no address":       "adres yok",
	"the file holds no address": "dosyada adres yok",

	`this is a workbook: save it as "CSV UTF-8"`:            `bu bir çalışma kitabı: "CSV UTF-8" olarak kaydedin`,
	"the file has more than the limit of %d rows":           "dosya %s satır sınırını aşıyor",
	"the list has more than the limit of %d addresses":      "liste %s adres sınırını aşıyor",
	"this is a feed or a web page, not a list of addresses": "bu bir adres listesi değil, akış ya da web sayfası",
	"folders are nested deeper than the limit of %d":        "iç içe klasörler %s düzey sınırını aşıyor",
	"the file is damaged: it breaks off here":               "dosya bozuk: burada kesiliyor",

	`line %d is not UTF-8: save the file as "CSV UTF-8" or as UTF-8 text`: `%s. satır UTF-8 değil: dosyayı "CSV UTF-8" ya da UTF-8 metin olarak kaydedin`,
	"the file declares a charset that is not known; save it as UTF-8":     "dosya bilinmeyen bir karakter kümesi belirtiyor; UTF-8 olarak kaydedin",

	"there is more than one address; give each a line, and write a space within one as %20":       "birden çok adres var; her birini ayrı satıra, adres içindeki boşluğu da %%20 olarak yazın",
	`this outline is damaged, and was left out; within a value, write < as &lt; and " as &quot;`:  `bu kayıt bozuk olduğu için alınmadı; değerlerin içinde < yerine &lt;, " yerine &quot; yazın`,
	"this outline is not UTF-8, and was left out; save the file as UTF-8, or declare its charset": "bu kayıt UTF-8 olmadığı için alınmadı; dosyayı UTF-8 olarak kaydedin ya da karakter kümesini belirtin",

	// Deliveries
	"no answer came in time":             "zamanında yanıt gelmedi",
	"the answer is not valid HTTP":       "yanıt geçerli HTTP değil",
	"the answer is not valid SMTP":       "yanıt geçerli SMTP değil",
	"%s answered %v":                     "%s şu yanıtı verdi: %s",
	"mail server %s":                     "e-posta sunucusu %s",
	"the connection was refused with %d": "bağlantı %s koduyla reddedildi",
	"it offers no usable way to sign in": "kullanılabilir bir oturum açma yöntemi sunmuyor",
	"failed while %v":                    "şu adımda başarısız oldu: %s",
	"the alert could not be laid out":    "uyarı iletisi oluşturulamadı",
	"encoding the Slack message":         "Slack iletisi kodlanamadı",
	"encoding the alert":                 "uyarı kodlanamadı",
	"signing the alert":                  "uyarı imzalanamadı",

	"the server does not speak TLS on that port":                      "sunucu bu portta TLS kullanmıyor",
	"the connection was closed without an answer":                     "bağlantı yanıt gelmeden kapandı",
	"the receiver's address is not an http or https URL":              "alıcının adresi bir http ya da https adresi değil",
	"the webhook's secret is not whsec_ followed by base64":           "webhook’un gizli anahtarı whsec_ ile başlayan bir base64 değil",
	"the user and password in --smtp-url were refused with %d":        "--smtp-url içindeki kullanıcı adı ve parola %s koduyla reddedildi",
	"it offers no STARTTLS, and the password is not sent unencrypted": "STARTTLS sunmuyor; parola şifrelenmeden gönderilmez",

	"the XOAUTH2 token was refused with %d":                                "XOAUTH2 anahtarı %s koduyla reddedildi",
	"token_url= in --smtp-url gave no token":                               "--smtp-url içindeki token_url= anahtar vermedi",
	"token_url= in --smtp-url refused the client with %d":                  "--smtp-url içindeki token_url= istemciyi %s koduyla reddetti",
	"for a relay of your own, add ca=FILE or tls=unverified to --smtp-url": "kendi aktarıcınız için --smtp-url adresine ca=DOSYA ya da tls=unverified ekleyin",

	"no mail server is set: start `medya up` or the workers with MEDYA_SMTP_URL or --smtp-url": "e-posta sunucusu ayarlanmamış: `medya up` ya da `medya worker` komutunu MEDYA_SMTP_URL ya da --smtp-url ile başlatın",

	"an e-mail address has at most %d characters": "bir e-posta adresi en çok %s karakter olabilir",

	"a line is longer than the limit of %d MB":     "bir satır %s MB sınırından uzun",
	"the file has more than the limit of %d cells": "dosyada %s hücre sınırından fazlası var",
	"a feed has at most %d tags":                   "bir akışın en çok %s etiketi olabilir",

	"No mail goes out, and it is tried again":         "E-posta gönderilemiyor, yeniden denenecek",
	"The daily backup has failed, and is tried again": "Günlük yedek alınamadı, yeniden denenecek",
	"The last backup is more than two days old.":      "Son yedek iki günden eski.",
	"A restore has begun and not finished, so data is missing and no daily backup is made. Unless it is still running, run it again.": "Bir geri yükleme başladı ama bitmedi, bu yüzden veriler eksik ve günlük yedek alınmıyor. Hâlâ sürmüyorsa yeniden çalıştırın.",
	"Alerts and digests that fail or have a receiver switched off":                                                                    "Gönderilemeyen ya da alıcısı kapatılmış uyarı ve bültenler",
}

// composedInTurkish does the same for messages that our code puts together from parts, and for Go's own.
var composedInTurkish = map[string]string{
	"moved to %s":            "%s adresine taşındı",
	"the feed is stopped":    "akış durduruldu",
	"the feed is disallowed": "akışa robots.txt izin vermiyor",
	"the feed is paused":     "akış duraklatıldı",
	"the feed is blocked":    "akış engellendi",
	"the feed is idle":       "akışın etkin takipçisi yok",
	"the feed is removed":    "akış kaldırıldı",

	"robots.txt disallows it (line %d: %v)": "robots.txt izin vermiyor (%s. satır: %s)",
	"no complete answer within %ds":         "%s saniye içinde tam bir yanıt gelmedi",
	"the message was refused with %v":       "ileti %s koduyla reddedildi",
	"a recipient was refused with %v":       "bir alıcı %s koduyla reddedildi",

	"the receiver has asked to be left alone for another %s": "alıcı %s daha beklenmesini istedi",

	"the sender (from= in --smtp-url) was refused with %v": "gönderen (--smtp-url içindeki from=) %s koduyla reddedildi",

	"HTTP 400 Bad Request":           "HTTP 400 Geçersiz istek",
	"HTTP 401 Unauthorized":          "HTTP 401 Kimlik doğrulaması gerekli",
	"HTTP 403 Forbidden":             "HTTP 403 Erişim yasak",
	"HTTP 404 Not Found":             "HTTP 404 Bulunamadı",
	"HTTP 405 Method Not Allowed":    "HTTP 405 Yönteme izin verilmiyor",
	"HTTP 406 Not Acceptable":        "HTTP 406 Kabul edilemez",
	"HTTP 408 Request Timeout":       "HTTP 408 İstek zaman aşımına uğradı",
	"HTTP 410 Gone":                  "HTTP 410 Kalıcı olarak kaldırılmış",
	"HTTP 429 Too Many Requests":     "HTTP 429 Çok fazla istek",
	"HTTP 500 Internal Server Error": "HTTP 500 Sunucu hatası",
	"HTTP 502 Bad Gateway":           "HTTP 502 Hatalı ağ geçidi",
	"HTTP 503 Service Unavailable":   "HTTP 503 Hizmet kullanılamıyor",
	"HTTP 504 Gateway Timeout":       "HTTP 504 Ağ geçidi zaman aşımına uğradı",

	"dial tcp %s":                       "%s adresine bağlanılamadı",
	"read tcp %s":                       "%s bağlantısından okunamadı",
	"connect: connection refused":       "bağlantı reddedildi",
	"connect: no route to host":         "sunucuya giden bir yol yok",
	"connect: network is unreachable":   "ağa ulaşılamıyor",
	"read: connection reset by peer":    "bağlantıyı karşı taraf kesti",
	"i/o timeout":                       "zaman aşımı",
	"unexpected EOF":                    "veri beklenmedik bir yerde bitti",
	"net/http: TLS handshake timeout":   "TLS el sıkışması zaman aşımına uğradı",
	"tls: failed to verify certificate": "sertifika doğrulanamadı",

	"x509: certificate signed by unknown authority":     "sertifikayı tanınmayan bir kuruluş imzalamış",
	"x509: certificate has expired or is not yet valid": "sertifikanın süresi dolmuş ya da henüz başlamamış",
	"x509: certificate is valid for %v, not %s":         "sertifika %[2]s için değil, %[1]s için geçerli",
	"current time %s is after %s":                       "şu an %s, bitişi %s",
	"current time %s is before %s":                      "şu an %s, başlangıcı %s",

	"none of the watches that it is to show is left: choose its sections again": "göstereceği takiplerin hiçbiri kalmadı: bölümlerini yeniden seçin",
	"the approver has no account with which to approve it":                      "onaylayanın onay verebileceği bir hesabı yok",
}
