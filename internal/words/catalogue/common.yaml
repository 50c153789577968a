# words/errors
as_it_is:
  en: "%s"
  tr: "%s"
and_also:
  en: "%s; %s"
  tr: "%s; %s"
connection_refused:
  en: connection refused
  tr: bağlantı reddedildi
connection_reset_by_peer:
  en: connection reset by peer
  tr: bağlantıyı karşı taraf kesti
no_route_to_host:
  en: no route to host
  tr: sunucuya giden bir yol yok
network_is_unreachable:
  en: network is unreachable
  tr: ağa ulaşılamıyor
no_space_left_on_device:
  en: no space left on device
  tr: diskte yer kalmadı
too_many_open_files:
  en: too many open files
  tr: açık dosya sınırı aşıldı
permission_denied:
  en: permission denied
  tr: erişim izni yok
unexpected_eof:
  en: unexpected EOF
  tr: veri beklenmedik bir yerde bitti
gzip_file_damaged:
  en: the gzip file is damaged
  tr: gzip dosyası bozuk
it_was_cancelled:
  en: it was cancelled
  tr: iptal edildi
server_does_not_speak_tls:
  en: the server does not speak TLS on that port
  tr: sunucu bu portta TLS kullanmıyor
could_not_be_reached:
  en: "%s could not be reached: %s"
  tr: "%s adresine bağlanılamadı: %s"
the_connection_to_failed:
  en: "the connection to %s failed: %s"
  tr: "%s bağlantısı koptu: %s"
name_could_not_looked_up:
  en: the name %s could not be looked up
  tr: "%s alan adı çözümlenemedi"
certificate_could_not_verified:
  en: "the certificate could not be verified: %s"
  tr: "sertifika doğrulanamadı: %s"
signed_by_unknown_authority:
  en: it is signed by an unknown authority
  tr: tanınmayan bir kuruluş imzalamış
not_valid_for:
  en: it is not valid for %s
  tr: "%s için geçerli değil"
valid_only_from_to:
  en: it is valid only from %s to %s
  tr: yalnızca %s ile %s arasında geçerli
it_is_not_valid:
  en: it is not valid
  tr: geçerli değil
no_answer_came_in_time:
  en: no answer came in time
  tr: zamanında yanıt gelmedi

# words/formats
percent:
  en: "%s%%"
  tr: "%%%s"
january:
  en: January
  tr: Ocak
february:
  en: February
  tr: Şubat
march:
  en: March
  tr: Mart
april:
  en: April
  tr: Nisan
may:
  en: May
  tr: Mayıs
june:
  en: June
  tr: Haziran
july:
  en: July
  tr: Temmuz
august:
  en: August
  tr: Ağustos
september:
  en: September
  tr: Eylül
october:
  en: October
  tr: Ekim
november:
  en: November
  tr: Kasım
december:
  en: December
  tr: Aralık
sunday:
  en: Sunday
  tr: Pazar
monday:
  en: Monday
  tr: Pazartesi
tuesday:
  en: Tuesday
  tr: Salı
wednesday:
  en: Wednesday
  tr: Çarşamba
thursday:
  en: Thursday
  tr: Perşembe
friday:
  en: Friday
  tr: Cuma
saturday:
  en: Saturday
  tr: Cumartesi
date_in_digits:
  en: "2006-01-02 15:04"
  tr: "02.01.2006 15:04"
n_d:
  en: "%d d"
  tr: "%d gün"
n_h:
  en: "%d h"
  tr: "%d sa"
n_min:
  en: "%d min"
  tr: "%d dk"
n_s:
  en: "%d s"
  tr: "%d sn"
n_days:
  en: "%d days"
  one: "%d day"
  tr: "%d gün"
in:
  en: in %s
  tr: "%s sonra"
just_now:
  en: just now
  tr: az önce
ago:
  en: "%s ago"
  tr: "%s önce"
