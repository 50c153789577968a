# deliver/channel/email
e_mail:
  en: E-mail
  tr: E-posta
unsubscribe_from_this_alert:
  en: Unsubscribe from this alert
  tr: Bu uyarının aboneliğinden çıkın
there_are_in_all_first:
  en: There are %d in all. The first are below, and the attached file has every one.
  tr: Toplam %d yansıma var. İlkleri aşağıda, tamamı ekteki dosyadadır.
alert_could_not_laid_out:
  en: the alert could not be laid out
  tr: uyarı iletisi oluşturulamadı
details:
  en: Details
  tr: Ayrıntılar
mentions_mail:
  en: mentions
  tr: yansimalar
urgent:
  en: URGENT
  tr: ACİL

# deliver/channel/notification
mention_was_taken_down:
  en: A mention was taken down
  tr: Bir yansıma yayından kaldırıldı
no_title_mail:
  en: (no title)
  tr: (başlıksız)
see_how_has_spread:
  en: See how it has spread
  tr: Nasıl yayıldığını görün
and_more:
  en: and %d more
  tr: ve %d yayın daha
spike_mentions_in_hour:
  en: "Spike: %d mentions in an hour"
  tr: "Ani artış: bir saatte %d yansıma"
may_bad_news_for:
  en: "May be bad news for %s: %s"
  tr: "%s için kötü haber olabilir: %s"

# deliver/channel/wording
n_national_outlets:
  en: "%d national outlets"
  one: "%d national outlet"
  tr: "%d ulusal yayın"
n_local_outlets:
  en: "%d local outlets"
  one: "%d local outlet"
  tr: "%d yerel yayın"
n_trade_outlets:
  en: "%d trade outlets"
  one: "%d trade outlet"
  tr: "%d sektörel yayın"
n_agency_outlets:
  en: "%d agency outlets"
  one: "%d agency outlet"
  tr: "%d ajans türünde yayın"
first_among_national_outlets:
  en: first among national outlets
  tr: ulusal yayınlar arasında ilk
first_among_local_outlets:
  en: first among local outlets
  tr: yerel yayınlar arasında ilk
first_among_trade_outlets:
  en: first among trade outlets
  tr: sektörel yayınlar arasında ilk
first_among_agency_outlets:
  en: first among agency outlets
  tr: ajans türünde yayınlar arasında ilk
spreading_now_in:
  en: "Spreading: now in %s"
  tr: "Yayılıyor: şu an %sda"
about:
  en: about %.0f
  tr: yaklaşık %.0f
fewer_than_one:
  en: fewer than one
  tr: birden az
n_mentions_from_in_hour_to:
  en: "%d mentions from %s in the hour to %s. That hour of a %s usually brings %s."
  tr: "%[3]s itibarıyla son bir saatte %[2]sda %[1]d yansıma çıktı. %[4]s günleri bu saatte genellikle %[5]s yansıma çıkar."
test_your_news_alert:
  en: This is a test of your news alert.
  tr: Bu, haber uyarınızın deneme iletisidir.
there_are_in_all_too_many:
  en: There are %d in all, too many to post here. The link leads to every one.
  tr: Toplam %d yansıma var. Buraya sığmadığı için tamamını bağlantıda bulabilirsiniz.

# deliver/digest/edition
test:
  en: "[Test] %s"
  tr: "[Deneme] %s"
to_approve:
  en: "[To approve] %s"
  tr: "[Onay bekliyor] %s"
reminder_to_approve:
  en: "[Reminder: to approve] %s"
  tr: "[Hatırlatma: onay bekliyor] %s"
unsubscribe_from_this_digest:
  en: Unsubscribe from this digest
  tr: Bu bültenin aboneliğinden çıkın
digest_waiting_for_your_approval:
  en: This digest is waiting for your approval, and is not sent without it.
  tr: Bu bülten onayınızı bekliyor. Siz onaylamadan gönderilmeyecek.
digest_waiting_for_your_approval_and:
  en: This digest is waiting for your approval, and is sent anyway on %s.
  tr: Bu bülten onayınızı bekliyor. Onaylanmazsa da %s itibarıyla gönderilecek.
review_and_approve:
  en: Review and approve
  tr: İnceleyin ve onaylayın
media_digest:
  en: Media digest
  tr: Medya bülteni
no_new_articles_were_found:
  en: No new articles were found in this period.
  tr: Bu dönemde takip ettiğiniz konularla ilgili yeni bir habere rastlanmadı.
each_article_counted_once_those:
  en: Each article is counted once. Those that are not listed are behind the links to more. Times are in %s.
  tr: "Her haber bir kez sayılır. Bültene sığmayan haberlere “daha” bağlantılarından ulaşabilirsiniz. Saat dilimi: %s."
report_on_last_month_and:
  en: The report on last month and the list of its articles are attached.
  tr: Geçen ayın raporu ve haber listesi ektedir.
media_digest_mail:
  en: "%s media digest, %s: %s"
  tr: "%s medya bülteni, %s: %s"
no_new_article_names:
  en: No new article names %s.
  tr: "%s hakkında yeni haber yok."
and_more_events:
  en: and %d more events
  one: and %d more event
  tr: ve %d olay daha
highlights:
  en: Highlights
  tr: Öne çıkanlar
n_events:
  en: "%d events"
  one: "%d event"
  tr: "%d olay"
n_articles_in_earlier_sections:
  en: "%d articles in earlier sections"
  one: "%d article in an earlier section"
  tr: "%d haber önceki bölümlerde"
no_new_articles:
  en: no new articles
  tr: yeni haber yok

# deliver/digest/edition_events
also_in:
  en: Also in
  tr: Diğer yayınlar
matched:
  en: Matched
  tr: Haberde geçen
editors_pick:
  en: Editor’s pick
  tr: Editörün seçimi
and_more_articles:
  en: and %d more articles
  one: and %d more article
  tr: ve %d haber daha
published_on:
  en: published on %s
  tr: "%s tarihli"
see_it_on_the_map:
  en: See it on the map
  tr: Haritada gör
n_papers_in_have_this:
  en: "%d papers in %s have this, and no national outlet yet"
  tr: "%[2]s basınında %[1]d gazete yazdı, henüz hiçbir ulusal yayında yok"
a_new_turn_in:
  en: A new turn, in %s
  tr: "Yeni gelişme: %s"
the_first_national_outlet:
  en: "The first national outlet: %s"
  tr: "İlk ulusal yayın: %s"
it_has_doubled_to:
  en: It has doubled, to %s
  tr: "İkiye katlandı: %s"
discord:
  en: Discord
  tr: Discord
teams:
  en: Teams
  tr: Teams
that_is_the_address_of:
  en: "that is the address of an Office 365 connector, which Microsoft has ended: make one with Workflows in Teams"
  tr: "bu, Microsoft’un kapattığı Office 365 bağlayıcılarının adresi: Teams’te İş Akışları ile yeni bir adres oluşturun"
telegram:
  en: Telegram
  tr: Telegram
a_telegram_chat_is_new:
  en: a Telegram chat is new, a public channel’s @name, or a number
  tr: Telegram için adresi boş bırakın ya da herkese açık bir kanalın @adını yazın
that_is_not_a_telegram:
  en: that is not a Telegram bot’s token, which has digits, a colon and letters
  tr: bu bir Telegram botunun anahtarı değil; anahtar rakamlar, iki nokta ve harflerden oluşur
no_telegram_bot_is_set:
  en: "no Telegram bot is set: an admin sets one on the page Mail and Telegram"
  tr: "Telegram botu ayarlanmamış: bir yönetici E-posta ve Telegram sayfasından ayarlayabilir"
telegram_knows_no_such_chat:
  en: Telegram knows no such chat, or the bot is not in it
  tr: Telegram böyle bir sohbet tanımıyor ya da bot o sohbette değil
telegram_has_refused_the_bots:
  en: Telegram has refused the bot’s token
  tr: Telegram, botun anahtarını kabul etmedi
held_during_the_quiet_hours:
  en: "Held during the quiet hours: %d. The link leads to every one."
  tr: Sessiz saatlerde %d bildirim birikti. Hepsi bu bağlantıda.
no_mail_server_is_set:
  en: "no mail server is set: an admin sets one on the page Mail and Telegram, or gives the workers --smtp-url"
  tr: "posta sunucusu ayarlanmamış: bir yönetici E-posta ve Telegram sayfasından ayarlayabilir"
another_program_reads_this_bots:
  en: "another program reads this bot’s messages: give Medya a bot of its own"
  tr: "bu botun iletilerini başka bir program okuyor: Medya için ayrı bir bot oluşturun"
n_papers_in_had_this:
  en: "%d papers in %s had this first, and now %s has it"
  tr: Önce %[2]s basınında %[1]d gazete yazdı; şimdi %[3]s de yazıyor
