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
spike_mentions_in_hour:
  en: "Spike: %d mentions in an hour"
  tr: "Ani artış: bir saatte %d yansıma"
may_bad_news_for:
  en: "May be bad news for %s: %s"
  tr: "%s için kötü haber olabilir: %s"

# deliver/channel/password_link
choose_your_password:
  en: choose your password
  tr: parolanızı belirleyin
choose_your_medya_password:
  en: Choose your Medya password
  tr: Medya parolanızı belirleyin
link_works_once_until_if:
  en: The link works once, until %s. If you did not ask for it, there is nothing to do.
  tr: "Bağlantı bir kez kullanılabilir. Son geçerlilik: %s. Bunu siz istemediyseniz bir şey yapmanız gerekmez."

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
test_medya_alert:
  en: This is a test of a Medya alert.
  tr: Bu, bir Medya uyarısının denemesidir.
there_are_in_all_too:
  en: There are %d in all, too many to post here. Medya's pages have every one.
  tr: Toplam %d yansıma var. Buraya sığmadığı için tamamı Medya sayfalarındadır.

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
also_in:
  en: Also in
  tr: Diğer yayınlar
matched:
  en: Matched
  tr: Haberde geçen
each_article_counted_and_shown:
  en: Each article is counted and shown once. Times show when an article was first seen (%s).
  tr: Her haber bir kez sayılır ve bir kez gösterilir. Saatler, haberin ilk görüldüğü anı gösterir (%s).
report_on_last_month_and:
  en: The report on last month and the list of its articles are attached.
  tr: Geçen ayın raporu ve haber listesi ektedir.
media_digest_mail:
  en: "%s media digest, %s: %s"
  tr: "%s medya bülteni, %s: %s"
n_events:
  en: "%d events"
  one: "%d event"
  tr: "%d olay"
n_articles_in_earlier_sections:
  en: "%d articles in earlier sections"
  one: "%d article in an earlier section"
  tr: "%d haber önceki bölümlerde"
and_more_events:
  en: and %d more events
  one: and %d more event
  tr: ve %d olay daha
and_more:
  en: and %d more
  tr: ve %d yayın daha
published_on:
  en: published on %s
  tr: "%s tarihli"
no_new_articles:
  en: no new articles
  tr: yeni haber yok
