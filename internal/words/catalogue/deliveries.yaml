# deliver/channel/channel
not_way_in_which_alert:
  en: "%q is not a way in which an alert can be sent"
  tr: "%q bir uyarı kanalı değil"
receiver_must_http_or_https:
  en: the receiver must be an http or https address, without a user name or password
  tr: alıcı, kullanıcı adı ve parola içermeyen bir http ya da https adresi olmalı

# deliver/channel/http
receivers_address_not_http_or:
  en: the receiver's address is not an http or https URL
  tr: alıcının adresi bir http ya da https adresi değil
answered:
  en: "%s answered %s"
  tr: "%s şu yanıtı verdi: %s"
answer_not_valid_http:
  en: the answer is not valid HTTP
  tr: yanıt geçerli HTTP değil
connection_was_closed_without_answer:
  en: the connection was closed without an answer
  tr: bağlantı yanıt gelmeden kapandı

# deliver/channel/invitation
your_media_monitoring_account_ready:
  en: Your media monitoring account is ready
  tr: Medya takip hesabınız hazır
account_has_been_opened_for:
  en: An account has been opened for you in the media monitoring service.
  tr: Medya takip hizmetinde sizin için bir hesap açıldı.
choose_a_new_password:
  en: Choose a new password
  tr: Yeni parolanızı belirleyin
new_password_was_requested_for:
  en: A new password was requested for your media monitoring account.
  tr: Medya takip hesabınız için yeni parola istendi.
password_your_media_monitoring_account:
  en: The password of your media monitoring account has been reset.
  tr: Medya takip hesabınızın parolası sıfırlandı.
has_opened_account_for_you:
  en: "%s has opened an account for you in its media monitoring service."
  tr: "%s, medya takip hizmetinde sizin için bir hesap açtı."
there_you_can_follow_news:
  en: There you can follow the news about %s, and read your reports.
  tr: Bu hesapla %s hakkındaki haberleri izleyebilir, raporlarınızı okuyabilirsiniz.
if_you_were_not_expecting:
  en: If you were not expecting this mail, you can ignore it.
  tr: Bu e-postayı beklemiyorduysanız dikkate almayabilirsiniz.
choose_your_password_deliveries:
  en: Choose your password
  tr: Parolanızı belirleyin
hello:
  en: Hello,
  tr: Merhaba,
you_sign_in_with_your:
  en: You sign in with your e-mail address, %s, and a password that you choose.
  tr: E-posta adresiniz (%s) ve belirleyeceğiniz parolayla giriş yapabilirsiniz.
link_works_once_until:
  en: The link works once, until %s.
  tr: "Bağlantı bir kez kullanılabilir. Son geçerlilik: %s."
if_button_does_not_work:
  en: "If the button does not work, copy this address into your browser: %s"
  tr: "Düğme çalışmazsa bu adresi tarayıcınıza kopyalayın: %s"

# deliver/channel/letter
e_mail_address_has_at:
  en: an e-mail address has at most %d characters
  tr: bir e-posta adresi en çok %d karakter olabilir
not_e_mail_address_like:
  en: "%q is not an e-mail address like name@example.com"
  tr: "%q, ad@example.com gibi bir e-posta adresi değil"
mail_server:
  en: "mail server %s: %s"
  tr: "e-posta sunucusu %s: %s"

# deliver/channel/oauth
token_url_in_smtp_url:
  en: token_url= in --smtp-url refused the client with %d
  tr: e-posta ayarındaki yetkilendirme adresi isteği %d koduyla reddetti
token_url_in_smtp_url_gave:
  en: "token_url= in --smtp-url gave no token: %s"
  tr: "e-posta ayarındaki yetkilendirme adresi anahtar vermedi: %s"

# deliver/channel/slack
slack:
  en: Slack
  tr: Slack
encoding_the_slack_message:
  en: "encoding the Slack message: %s"
  tr: "Slack iletisi kodlanamadı: %s"

# deliver/channel/smtp_session
exchange_with_broke_off:
  en: the exchange with it broke off
  tr: sunucuyla konuşma yarıda kesildi
message_was_refused_with:
  en: the message was refused with %s
  tr: ileti %s koduyla reddedildi
sender_from_in_smtp_url:
  en: the sender (from= in --smtp-url) was refused with %s
  tr: e-posta ayarındaki gönderen %s koduyla reddedildi
recipient_was_refused_with:
  en: a recipient was refused with %s
  tr: bir alıcı %s koduyla reddedildi
for_relay_your_own_add:
  en: "%s; for a relay of your own, add ca=FILE or tls=unverified to --smtp-url"
  tr: "%s; aktarıcı sizinse Medya’yı çalıştıran kişi onun sertifikasını e-posta ayarına ekleyebilir"
xoauth2_token_was_refused_with:
  en: the XOAUTH2 token was refused with %d
  tr: XOAUTH2 anahtarı %d koduyla reddedildi
user_and_password_in_smtp:
  en: the user and password in --smtp-url were refused with %d
  tr: e-posta ayarındaki kullanıcı adı ve parola %d koduyla reddedildi
connection_was_refused_with:
  en: the connection was refused with %d
  tr: bağlantı %d koduyla reddedildi
offers_no_usable_way_to:
  en: it offers no usable way to sign in
  tr: kullanılabilir bir oturum açma yöntemi sunmuyor
offers_no_starttls_and_password:
  en: it offers no STARTTLS, and the password is not sent unencrypted
  tr: STARTTLS sunmuyor; parola şifrelenmeden gönderilmez
answer_not_valid_smtp:
  en: the answer is not valid SMTP
  tr: yanıt geçerli SMTP değil

# deliver/channel/webhook
webhook:
  en: Webhook
  tr: Webhook
webhooks_secret_not_whsec_followed:
  en: the webhook's secret is not whsec_ followed by base64
  tr: webhook’un gizli anahtarı whsec_ ile başlayan bir base64 değil
encoding_the_alert:
  en: "encoding the alert: %s"
  tr: "uyarı kodlanamadı: %s"
signing_the_alert:
  en: "signing the alert: %s"
  tr: "uyarı imzalanamadı: %s"

# system/health/health
clickhouse_does_not_answer_so:
  en: ClickHouse does not answer, so nothing is polled or shown. Look at its log. Work resumes when it is back.
  tr: ClickHouse yanıt vermediği için hiçbir şey okunmuyor ve gösterilmiyor. Günlüğüne bakın. Geri gelince iş kendiliğinden sürer.
temporal_does_not_answer_so:
  en: Temporal does not answer, so nothing is polled or sent. Look at its log. Work resumes when it is back.
  tr: Temporal yanıt vermediği için hiçbir şey okunmuyor ve gönderilmiyor. Günlüğüne bakın. Geri gelince iş kendiliğinden sürer.
disk_full_so_nothing_polled:
  en: The disk is full, so nothing is polled or stored. Free some space, and work resumes by itself.
  tr: Disk dolduğu için hiçbir şey okunmuyor ve saklanmıyor. Yer açılınca iş kendiliğinden sürer.
disk_has_only_mb_left:
  en: The disk has only %d MB left. Free some space, or polling will stop.
  tr: Diskte yalnızca %d MB yer kaldı. Yer açılmazsa okumalar duracak.
our_own_network_down_no:
  en: Our own network is down (%s). No feed is blamed. Check the connection, resolver, proxy and limit of open files; polling resumes by itself.
  tr: Kendi ağımız çalışmıyor (%s). Bu hiçbir akışın hatası sayılmaz. Bağlantıya, DNS’e, vekil sunucuya ve açık dosya sınırına bakın;
    okumalar kendiliğinden sürer.

# system/health/punctuality
most_polls_begin_late_unless:
  en: "Most polls begin late. Unless it is catching up after a stop, the machine is too small for these feeds: add cores or workers, or
    lengthen --min-interval."
  tr: "Okumaların çoğu geç başlıyor. Bir kesintinin ardından açığı kapatmıyorsa makine bu akışlara yetmiyor: çekirdek ya da işçi süreci
    eklenmeli veya akışlar daha seyrek okunmalı."

# system/health/stored
no_mail_goes_out_and:
  en: "No mail goes out, and it is tried again: %s"
  tr: "E-posta gönderilemiyor, yeniden denenecek: %s"
daily_backup_has_failed_and:
  en: "The daily backup has failed, and is tried again: %s"
  tr: "Günlük yedek alınamadı, yeniden denenecek: %s"
last_backup_more_than_two:
  en: The last backup is more than two days old.
  tr: Son yedek iki günden eski.
restore_has_begun_and_not:
  en: A restore has begun and not finished, so data is missing and no daily backup is made. Unless it is still running, run it again.
  tr: Bir geri yükleme başladı ama bitmedi, bu yüzden veriler eksik ve günlük yedek alınmıyor. Hâlâ sürmüyorsa yeniden çalıştırın.
alerts_and_digests_fail_or:
  en: "Alerts and digests that fail or have a receiver switched off: %d"
  tr: "Gönderilemeyen ya da alıcısı kapatılmış uyarı ve bültenler: %d"
