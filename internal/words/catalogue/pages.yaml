# model/period
last_15_minutes:
  en: Last 15 minutes
  tr: Son 15 dakika
last_hour:
  en: Last hour
  tr: Son 1 saat
last_24_hours:
  en: Last 24 hours
  tr: Son 24 saat
last_7_days:
  en: Last 7 days
  tr: Son 7 gün
last_30_days:
  en: Last 30 days
  tr: Son 30 gün
last_90_days:
  en: Last 90 days
  tr: Son 90 gün
last_year:
  en: Last year
  tr: Son 1 yıl
not_time_zone_such_as:
  en: "%q is not a time zone such as Europe/Istanbul"
  tr: "%q, Europe/Istanbul gibi bir saat dilimi değil"

# web/alerts
each_mention:
  en: Each mention
  tr: Her yansıma
each_story_without_its_reprints:
  en: Each story, without its reprints
  tr: Her haber grubu, kopyaları hariç
each_event:
  en: Each event
  tr: Her olay
never:
  en: Never
  tr: Hiçbir zaman
only_very_large_ones:
  en: Only very large ones
  tr: Yalnızca çok büyük olanlarda
large_ones:
  en: Large ones
  tr: Büyük olanlarda
smaller_ones_too:
  en: Smaller ones too
  tr: Daha küçüklerinde de
all_watches:
  en: All watches
  tr: Tümü
own_news:
  en: Own news
  tr: Kurum haberleri
competitors:
  en: Competitors
  tr: Rakipler
topics:
  en: Topics
  tr: Konular
system:
  en: System
  tr: Sistem
alerts_and_digests:
  en: Alerts and digests
  tr: Uyarılar ve bültenler
those_fail_come_first_add:
  en: Those that fail come first. Add one on its customer’s page.
  tr: Hata verenler başta. Yenisini müşterinin sayfasından ekleyin.
goes_to:
  en: Goes to
  tr: Alıcı
watch:
  en: Watch
  tr: Takip
tells_of:
  en: Tells of
  tr: Neyi bildirir
delivery:
  en: Delivery
  tr: Teslim
no_alert_is_here:
  en: No alert is here.
  tr: Burada uyarı yok.
alerts:
  en: Alerts
  tr: Uyarılar
stopped_feeds_failing_receivers_and:
  en: Stopped feeds, failing receivers and troubles of our own
  tr: Duran akışlar, hata veren alıcılar ve kendi arızalarımız
spreading_to:
  en: Spreading to %s
  tr: "Yayılma: %s"
n_outlets:
  en: "%d outlets"
  one: "%d outlet"
  tr: "%d yayın"
spikes:
  en: Spikes
  tr: Ani artışlar
only_concerns:
  en: Only concerns
  tr: Yalnızca riskli haberler
address:
  en: Address
  tr: Adres
secret_leave_empty_to_keep:
  en: It is secret. Leave this empty to keep %s
  tr: "Adres gizlidir. Boş bırakırsanız şu adres kalır: %s"
language_of_its_messages:
  en: Language of its messages
  tr: İletilerin dili
from_outlets_kind:
  en: From outlets of this kind
  tr: Şu türdeki yayınlardan
all_kinds:
  en: All kinds
  tr: Tüm türler
urgent_when_event_reaches_many:
  en: Urgent when an event reaches this many outlets
  tr: Bir olay şu kadar yayına ulaşınca acil bildir
and_again_each_time_doubles:
  en: And again each time that doubles.
  tr: Sayı her ikiye katlandığında yeniden bildirilir.
urgent_at_spikes:
  en: Urgent at spikes
  tr: Ani artışlarda acil bildir
when_watch_runs_far_above:
  en: When the watch runs far above its normal for that hour.
  tr: Takip, o saatin olağan düzeyini çok aştığında.
several_e_mail_addresses_with:
  en: Several e-mail addresses, with commas between them, each get an alert.
  tr: Virgülle ayrılmış e-posta adreslerinin her birine ayrı bir uyarı eklenir.
add_an_alert:
  en: Add an alert
  tr: Uyarı ekle
only_the_watch:
  en: Only the watch %s
  tr: Yalnızca %s adlı takip
watches:
  en: Watches
  tr: Takipler
choice_several_takes_in_watches:
  en: A choice of several takes in the watches that are added later, and no internal one.
  tr: Birden çok takibi kapsayan bir seçime sonradan eklenen takipler de girer; ajans içi takipler girmez.
add_the_alert:
  en: Add the alert
  tr: Uyarıyı ekle
saved:
  en: Saved.
  tr: Kaydedildi.
go_on:
  en: Go on
  tr: Devam
receiver_checks_each_call_with:
  en: The receiver checks each call with this secret. It is shown only now.
  tr: Alıcı her çağrıyı bu anahtarla doğrular. Anahtar yalnızca şimdi gösterilir.
signing_secret:
  en: Signing secret
  tr: İmza anahtarı
its_recipient_has_unsubscribed:
  en: Its recipient has unsubscribed.
  tr: Alıcısı abonelikten çıktı.
paused_tells_nothing_found_until:
  en: "Paused: it tells of nothing that is found until it is resumed."
  tr: "Duraklatıldı: sürdürülene kadar bulunanları bildirmez."
its_customer_paused_so_sends:
  en: Its customer is paused, so it sends nothing.
  tr: Müşterisi duraklatıldığı için hiçbir şey göndermez.
sends_nothing_because_tells_concerns:
  en: It sends nothing, because it tells of concerns and its recipient is a client.
  tr: Riskli haberleri bildirdiği ve alıcısı bir müşteri kullanıcısı olduğu için hiçbir şey göndermiyor.
sends_nothing_because_its_watch:
  en: It sends nothing, because its watch is internal and its recipient is a client.
  tr: Takibi ajans içi, alıcısı ise müşteri kullanıcısı olduğu için hiçbir şey göndermez.
its_receiver_has_refused_for:
  en: Its receiver has refused it for good. Switch it on again, or give it another address, and it sends what it has missed.
  tr: Alıcısı kalıcı olarak reddetti. Yeniden açarsanız ya da başka bir adres verirseniz kaçırdıklarını gönderir.
learning_what_normal_until:
  en: It is learning what is normal until %s.
  tr: "Olağan düzeyi öğreniyor. Hazır olacağı zaman: %s."
make_new_signing_secret:
  en: Make a new signing secret
  tr: Yeni bir imza anahtarı üret
save:
  en: Save
  tr: Kaydet
save_and_send_test:
  en: Save and send a test
  tr: Kaydet ve deneme gönder
alert:
  en: "Alert: %s"
  tr: "Uyarı: %s"
remove:
  en: Remove
  tr: Kaldır
settings:
  en: Settings
  tr: Ayarlar
remove_this_alert:
  en: Remove this alert?
  tr: Bu uyarı kaldırılsın mı?
its_address_forgotten_and_what:
  en: Its address is forgotten, and what it has not yet delivered is never sent.
  tr: Adresi unutulur; henüz teslim etmedikleri gönderilmez.

# web/archive
report:
  en: Report
  tr: Rapor
published_on_pages:
  en: Published on
  tr: Yayımlanma
no_report_has_been_published:
  en: No report has been published yet.
  tr: Henüz yayımlanmış rapor yok.
link:
  en: Link
  tr: Bağlantı
revoke_the_link:
  en: Revoke the link
  tr: Bağlantıyı iptal et
revoked:
  en: Revoked
  tr: İptal edildi
archive:
  en: Archive
  tr: Arşiv
link_opens_without_signing_in:
  en: A link opens without signing in. The customer’s clients also find these reports in their own archive.
  tr: Bağlantı giriş yapmadan açılır. Müşterinin kullanıcıları bu raporları kendi arşivlerinde de görür.
customer:
  en: Customer
  tr: Müşteri
period:
  en: Period
  tr: Dönem
take_report_out_archive:
  en: Take this report out of the archive?
  tr: Bu rapor arşivden kaldırılsın mı?
remove_for_good:
  en: Remove for good
  tr: Kalıcı olarak kaldır
link_stops_working_for_good:
  en: The link stops working for good. The report stays in the customer’s archive.
  tr: Bağlantı bir daha açılmaz. Rapor müşterinin arşivinde kalır.
revoke_this_reports_link:
  en: Revoke this report’s link?
  tr: Bu raporun bağlantısı iptal edilsin mi?
take_out_archive_too:
  en: Take it out of the archive too
  tr: Arşivden de kaldır

# web/article
set_by_a_rule:
  en: Set by a rule.
  tr: Bir kural belirledi.
as_spreadsheet_had:
  en: As the spreadsheet had it.
  tr: Yüklenen dosyadaki gibi.
set_by:
  en: Set by %s.
  tr: "Belirleyen: %s."
tone_for:
  en: Tone for %s
  tr: "%s için ton"
may_bad_news:
  en: "It may be bad news: %s, “%s”"
  tr: "Kötü haber olabilir: %s, “%s”"
note:
  en: Note
  tr: Not
clients_never_see_it:
  en: Clients never see it.
  tr: Müşteri kullanıcıları notu hiçbir zaman görmez.
for_the_report:
  en: For the report
  tr: Rapor için
hidden:
  en: Hidden
  tr: Gizlenen
hidden_from_these_watches_alone:
  en: "It is hidden from these watches alone: %s"
  tr: "Yalnızca şu takiplerde gizli: %s"
back:
  en: Back
  tr: Geri
headline:
  en: Headline
  tr: Başlık
date:
  en: Date
  tr: Tarih
outlet:
  en: Outlet
  tr: Yayın
medium:
  en: Medium
  tr: Mecra
page_or_duration:
  en: Page or duration
  tr: Sayfa ya da süre
reach:
  en: Reach
  tr: Erişim
advertising_value:
  en: Advertising value
  tr: Reklam eşdeğeri
correct_the_article:
  en: Correct the article
  tr: Haberi düzelt
correct:
  en: Correct
  tr: Düzelt

# web/customers
customers:
  en: Customers
  tr: Müşteriler
rules:
  en: Rules
  tr: Kurallar
compare_a_prospect:
  en: Compare a prospect
  tr: Aday müşteri
state:
  en: State
  tr: Durum
no_customer_is_here:
  en: No customer is here.
  tr: Burada müşteri yok.
active:
  en: Active
  tr: Etkin
paused:
  en: Paused
  tr: Duraklatıldı
mentions:
  en: Mentions
  tr: Yansımalar
set_up_a_customer:
  en: Set up a customer
  tr: Müşteri kur
upload_coverage:
  en: Upload coverage
  tr: Kupür listesi yükle
add_a_digest:
  en: Add a digest
  tr: Bülten ekle
paused_still_matched_but_sent:
  en: "Paused: it is still matched, but is sent nothing, and its clients cannot sign in."
  tr: "Duraklatıldı: haberleri toplanıyor, ama hiçbir şey gönderilmiyor ve kullanıcıları giriş yapamıyor."
name:
  en: Name
  tr: Ad
still_matched_but_sent_nothing:
  en: It is still matched, but is sent nothing, and its clients cannot sign in.
  tr: Haberleri toplanır, ama hiçbir şey gönderilmez ve kullanıcıları giriş yapamaz.
not_named:
  en: Not named
  tr: Belirtilmedi
its_analyst:
  en: Its analyst
  tr: Sorumlu analist
role:
  en: Role
  tr: Rol
query:
  en: Query
  tr: Sorgu
nothing_being_watched_yet:
  en: Nothing is being watched yet
  tr: Henüz bir takip yok
proposed_exceptions:
  en: Proposed exceptions
  tr: Önerilen istisnalar
add_a_watch:
  en: Add a watch
  tr: Takip ekle
internal:
  en: Internal
  tr: Ajans içi
remove_pages:
  en: Remove %s?
  tr: "%s kaldırılsın mı?"
its_alerts_digests_and_rules:
  en: Its alerts, digests and rules go too, and its clients can no longer sign in. Pausing it keeps everything.
  tr: Uyarıları, bültenleri ve kuralları da silinir; kullanıcıları artık giriş yapamaz. Duraklatırsanız her şey saklanır.

# web/delivery
switched_off:
  en: Switched off
  tr: Kapatıldı
unsubscribed:
  en: Unsubscribed
  tr: Abonelikten çıktı
kept_from_the_client:
  en: Kept from the client
  tr: Müşteriden gizli
failed:
  en: Failed
  tr: Başarısız
no_mail_server:
  en: No mail server
  tr: E-posta sunucusu yok
nothing_sent_yet:
  en: Nothing sent yet
  tr: Henüz gönderim yok
delivered:
  en: Delivered
  tr: Teslim edildi
waiting_for_approval:
  en: Waiting for approval
  tr: Onay bekliyor
last_delivered:
  en: Last delivered
  tr: Son teslim
last_error:
  en: Last error
  tr: Son hata
failures_in_a_row:
  en: Failures in a row
  tr: Art arda hata
resume:
  en: Resume
  tr: Sürdür
pause:
  en: Pause
  tr: Duraklat
they_have_asked_for_again:
  en: They have asked for it again
  tr: Kendisi yeniden istedi
switch_on_again:
  en: Switch on again
  tr: Yeniden aç

# web/desk
all_customers:
  en: All customers
  tr: Tümü
mine:
  en: Mine
  tr: Benim müşterilerim
desk:
  en: Desk
  tr: Masa
no_digest:
  en: No digest
  tr: Bülteni yok

# web/digests
every_day:
  en: Every day
  tr: Her gün
on_mondays:
  en: On Mondays
  tr: Pazartesileri
on_1st_month:
  en: On the 1st of the month
  tr: Her ayın 1’inde
remind_the_approver:
  en: Remind the approver
  tr: Onaylayana hatırlat
send_it_anyway:
  en: Send it anyway
  tr: Yine de gönder
when:
  en: When
  tr: Ne zaman
no_digest_is_here:
  en: No digest is here.
  tr: Burada bülten yok.
digests:
  en: Digests
  tr: Bültenler
e_mail_addresses_with_commas:
  en: E-mail addresses, with commas between them.
  tr: Virgülle ayrılmış e-posta adresleri.
how_often:
  en: How often
  tr: Sıklık
at:
  en: At
  tr: Saat
language:
  en: Language
  tr: Dil
time_zone:
  en: Time zone
  tr: Saat dilimi
attach_report_on_month_before:
  en: Attach the report on the month before
  tr: Önceki ayın raporunu ekle
for_monthly_digest_report_shows_all:
  en: For a monthly digest. The report shows all of the customer’s watches but the internal ones.
  tr: Aylık bülten içindir. Rapor, müşterinin ajans içi olanlar dışındaki bütün takiplerini gösterir.
approver:
  en: Approver
  tr: Onaylayan
address_mailed_draft_and_digest:
  en: This address is mailed a draft, and the digest waits for approval. Leave it empty to send at once.
  tr: Bu adrese bir taslak gider ve bülten onay bekler. Beklemeden gönderilmesi için boş bırakın.
deadline:
  en: Deadline
  tr: Onay için son saat
hour_after_draft_if_empty:
  en: An hour after the draft, if empty.
  tr: Boşsa taslaktan bir saat sonra.
at_the_deadline:
  en: At the deadline
  tr: O saatte onaylanmamışsa
add_the_digest:
  en: Add the digest
  tr: Bülteni ekle
digest:
  en: "Digest: %s"
  tr: "Bülten: %s"
save_the_note:
  en: Save the note
  tr: Notu kaydet
editors_note:
  en: Editor’s note
  tr: Editörün notu
stands_at_top_next_digest:
  en: It stands at the top of the next digest only.
  tr: Yalnızca sıradaki bültenin başında yer alır.
the_next_digest:
  en: The next digest
  tr: Sıradaki bülten
preview:
  en: Preview
  tr: Önizle
send_test_to_me:
  en: Send a test to me
  tr: Bana deneme gönder
send_it_now:
  en: Send it now
  tr: Şimdi gönder
approve_and_send:
  en: Approve and send
  tr: Onayla ve gönder
has_what_was_found_until:
  en: It has what was found until %s. What you hide, merge or note before approving goes into it.
  tr: "%s itibarıyla bulunanları içerir. Onaylamadan önce gizledikleriniz, birleştirdikleriniz ve notunuz bültene yansır."
paused_once_resumed_next_digest:
  en: Paused. Once it is resumed, the next digest covers the pause too.
  tr: Duraklatıldı. Sürdürüldüğünde ilk bülten bu arayı da kapsar.
sent_nothing:
  en: Sent nothing
  tr: Gönderilmeyenler
send_a_test:
  en: Send a test
  tr: Deneme gönder
address_for_a_test:
  en: Address for a test
  tr: Denemenin gideceği adres
never_shown:
  en: Never shown
  tr: Hiç gösterilmeyenler
clients_still_see_these_in:
  en: Clients still see these in the pages. To keep a watch from them, make it internal on its own page.
  tr: Müşteri kullanıcıları bunları sayfalarda yine de görür. Bir takibi onlardan gizlemek için kendi sayfasında ajans içi yapın.
sections:
  en: Sections
  tr: Bölümler
number_watches_to_show_only:
  en: "Number the watches to show only those, in that order. With no numbers all are shown: own news, competitors, topics."
  tr: "Takipleri numaralarsanız yalnızca onlar, o sırayla gösterilir. Numara yoksa hepsi gösterilir: kendi haberleri, rakipler, konular."
send_this_digest_now:
  en: Send this digest now?
  tr: Bu bülten şimdi gönderilsin mi?
covers_everything_since_last_one:
  en: It covers everything since the last one, and the next begins where this one ends.
  tr: Son bültenden bu yana olanları kapsar; sonraki, bunun bittiği yerden başlar.
remove_this_digest:
  en: Remove this digest?
  tr: Bu bülten kaldırılsın mı?

# web/erasures
one_article_by_its_link:
  en: One article, by its link
  tr: Bağlantısı verilen tek haber
all_sites_articles_by_its:
  en: All of a site’s articles, by its domain
  tr: Alan adı verilen sitenin bütün haberleri
whatever_matches_a_query:
  en: Whatever matches a query
  tr: Bir sorguyla eşleşen her şey
what_to_erase:
  en: What to erase
  tr: Ne silinecek
link_domain_or_query:
  en: The link, the domain or the query
  tr: Bağlantı, alan adı ya da sorgu
keep_later_articles_out_too:
  en: Keep later articles out too
  tr: Sonradan çıkacak haberler de alınmasın
for_query_stands_until_lifted:
  en: For a query. It stands until it is lifted.
  tr: Sorgular içindir. Kaldırılana kadar geçerlidir.
since:
  en: Since
  tr: Başlangıç
reason:
  en: Reason
  tr: Gerekçe
no_query_keeps_later_articles:
  en: No query keeps later articles out.
  tr: Yeni haberleri dışarıda tutan bir sorgu yok.
lift:
  en: Lift
  tr: Kaldır
erasures:
  en: Erasures
  tr: Silme işlemleri
erasure_deletes_articles_for_every:
  en: An erasure deletes articles for every customer, and cannot be undone.
  tr: Silme işlemi haberleri bütün müşterilerden siler ve geri alınamaz.
erase_articles:
  en: Erase articles
  tr: Haber sil
show_what_would_go:
  en: Show what would go
  tr: Silinecekleri göster
erasures_that_stand:
  en: Erasures that stand
  tr: Süren silme işlemleri
time:
  en: Time
  tr: Zaman
articles:
  en: Articles
  tr: Haberler
nothing_has_been_erased:
  en: Nothing has been erased.
  tr: Henüz hiçbir şey silinmedi.
past_erasures:
  en: Past erasures
  tr: Geçmiş silme işlemleri
later_articles_match_are_kept:
  en: Later articles that match are kept out too, until this is lifted.
  tr: Bu işlem kaldırılana kadar, sonradan çıkıp eşleşen haberler de alınmaz.
later_articles_are_not_covered:
  en: Later articles are not covered. To stop them, block the site.
  tr: Sonradan çıkacak haberleri kapsamaz. Onlar için siteyi engelleyin.
later_articles_are_not_covered_though:
  en: Later articles are not covered, though they may have the same headline.
  tr: Başlıkları aynı olsa bile, sonradan çıkacak haberleri kapsamaz.
no_alert_or_digest_has:
  en: No alert or digest has sent any of them.
  tr: Hiçbiri bir uyarıyla ya da bültenle gönderilmemiş.
inferred_recipients_were_not_yet:
  en: "Inferred: recipients were not yet recorded then."
  tr: "Tahminidir: o tarihte alıcılar henüz kaydedilmiyordu."
digest_pages:
  en: Digest
  tr: Bülten
gets_retractions:
  en: Gets retractions
  tr: Geri çekme bildirimi alır
who_has_been_sent_them:
  en: Who has been sent them
  tr: Kimlere gönderilmişti
only_webhook_still_on_gets:
  en: Only a webhook that is still on gets retractions. Tell the others yourself.
  tr: Yalnızca hâlâ açık olan webhook’lara geri çekme bildirimi gider. Diğerlerine siz haber verin.
erase_for_good:
  en: Erase for good
  tr: Kalıcı olarak sil
erase_these_articles:
  en: Erase these articles?
  tr: Bu haberler silinsin mi?
who:
  en: Who
  tr: Kim
domain:
  en: Domain
  tr: Alan adı
erased:
  en: Erased
  tr: Silindi
lift_this_erasure:
  en: Lift this erasure?
  tr: Bu silme işlemi kaldırılsın mı?
later_articles_come_in_again:
  en: Later articles come in again, and the query is forgotten. What was erased stays erased.
  tr: Yeni haberler yeniden alınır ve sorgu unutulur. Silinenler geri gelmez.

# web/events
these_are_one_event_now:
  en: These are one event now, and later reports of any of them will join it.
  tr: Bunlar artık tek bir olay; sonraki haberleri de bu olaya eklenecek.
article_now_event_its_own:
  en: The article is now an event of its own.
  tr: Haber artık ayrı bir olay.
no_title:
  en: No title
  tr: Başlıksız
no_kind_given:
  en: No kind given
  tr: Türü belirtilmemiş

# web/export
format_must_csv_or_xlsx:
  en: The format must be csv or xlsx.
  tr: Biçim csv ya da xlsx olmalı.
too_many_exports_are_being:
  en: Too many exports are being downloaded. Try again in a moment.
  tr: Şu anda çok fazla dosya indiriliyor. Biraz sonra yeniden deneyin.
export_holds_at_most_choose:
  en: An export holds at most %s. Choose a shorter period.
  tr: Bir dosyaya en çok %s sığar. Daha kısa bir dönem seçin.
n_articles:
  en: "%d articles"
  one: "%d article"
  tr: "%d haber"

# web/feed_advice
if_address_works_again_resume:
  en: If the address works again, resume the feed. If it is gone, add the site’s home page to find its present feeds.
  tr: Adres yeniden çalışıyorsa akışı sürdürün. Artık yoksa güncel akışlarını bulmak için sitenin ana sayfasını ekleyin.
sites_robots_txt_forbids_address:
  en: The site’s robots.txt forbids this address, so it is not requested. Ask the site’s owner to allow %s, or for another feed.
    Resuming helps only once robots.txt has changed.
  tr: Sitenin robots.txt dosyası bu adresi yasakladığı için istek gönderilmiyor. Site sahibinden %s için izin ya da başka bir akış
    isteyin. Sürdürmek ancak robots.txt değiştikten sonra işe yarar.
site_blocked_so_none_its:
  en: The site is blocked, so none of its feeds is read until the block is lifted.
  tr: Site engellendi; engel kaldırılana kadar hiçbir akışı okunmaz.
not_read_until_resumed:
  en: It is not read until it is resumed.
  tr: Sürdürülene kadar okunmaz.
answers_but_has_published_nothing:
  en: It answers, but has published nothing for much longer than is usual for it.
  tr: Yanıt veriyor, ancak alışılandan çok daha uzun süredir haber yayımlamadı.
in_poll_last_24_hours:
  en: In a poll of the last 24 hours every item was new, so some may have been missed.
  tr: Son 24 saatteki bir okumada tüm haberler yeniydi; bazıları kaçmış olabilir.
feed_to_which_moved_has:
  en: The feed to which it moved has been removed. Resume this one to have it read at the new address.
  tr: Taşındığı akış kaldırılmış. Yeni adresinden okunması için bu akışı sürdürün.
has_moved_for_good_to:
  en: It has moved for good to an address that is a feed of its own here, so this one can be removed.
  tr: Burada ayrı bir akış olarak kayıtlı bir adrese kalıcı olarak taşındı; bu akış kaldırılabilir.
waiting_to_try_again_after:
  en: Waiting to try again after failure %d in a row
  tr: Art arda %d. hatadan sonra yeniden denemek için bekleniyor
has_not_been_read_yet:
  en: It has not been read yet
  tr: Henüz okunmadı

# web/feed_edits
feeds:
  en: Feeds
  tr: Akışlar
what_are_we_missing:
  en: What are we missing?
  tr: Neleri kaçırıyoruz?
outlets:
  en: Outlets
  tr: Yayınlar
owners_requests:
  en: Owners’ requests
  tr: Site sahiplerinin istekleri
tags_with_commas_between_them:
  en: Tags, with commas between them
  tr: Etiketler, virgülle ayrılmış
reason_for_the_log:
  en: Reason, for the log
  tr: Gerekçe (kayıtlara geçer)
add_feeds:
  en: Add feeds
  tr: Akış ekle
one_address:
  en: One address
  tr: Tek adres
add:
  en: Add
  tr: Ekle
feed_news_sitemap_or_home:
  en: A feed, a news sitemap, or a home page on which to look for them.
  tr: Bir akış, bir haber site haritası ya da bunların aranacağı bir ana sayfa.
name_if_not_feeds_own:
  en: Name, if not the feed’s own
  tr: Ad (akışın kendi adı değilse)
a_list:
  en: A list
  tr: Liste
upload:
  en: Upload
  tr: Yükle
file:
  en: File
  tr: Dosya
excel_csv_opml_or_address:
  en: Excel, CSV, OPML, or an address on each line. At most %d MB.
  tr: Excel, CSV, OPML ya da her satırda bir adres. En çok %d MB.
give_known_feeds_names_and:
  en: Give known feeds the names and tags of the list
  tr: Bilinen akışlara listedeki adları ve etiketleri ver
feed:
  en: Feed
  tr: Akış
first_poll:
  en: First poll
  tr: İlk okuma
was_known_already_or_read:
  en: It was known already, or is read a little later.
  tr: Zaten biliniyordu ya da biraz sonra okunacak.
added:
  en: Added
  tr: Eklendi
passed_over:
  en: Passed over
  tr: Atlanan
these_are_first:
  en: These are the first %d of %d.
  tr: İlk %d satır gösteriliyor; toplam %d.
they_start_in_background_each:
  en: They start in the background, each server in its turn.
  tr: Arka planda, her sunucu kendi sırasıyla okunmaya başlar.
new_feeds:
  en: New feeds
  tr: Yeni akışlar
new_home_pages:
  en: New home pages
  tr: Yeni ana sayfalar
known_already:
  en: Known already
  tr: Zaten bilinen
updated:
  en: Updated
  tr: Güncellenen
could_not_be_read:
  en: Could not be read
  tr: Okunamayan
the_list_is_read:
  en: The list is read
  tr: Liste okundu
warnings:
  en: Warnings
  tr: Dikkat edilecekler
columns_were_not_used:
  en: Columns that were not used
  tr: Kullanılmayan sütunlar
poll_now:
  en: Poll now
  tr: Şimdi oku
edit:
  en: Edit
  tr: Düzenle
edit_the_feed:
  en: Edit the feed
  tr: Akışı düzenle
character_set:
  en: Character set
  tr: Karakter kümesi
only_if_its_letters_come:
  en: Only if its letters come out wrong, such as windows-1254.
  tr: Yalnızca harfler bozuk çıkıyorsa; örneğin windows-1254.
only_if_its_dates_come:
  en: Only if its dates come out wrong, such as UTC.
  tr: Yalnızca tarihler yanlış çıkıyorsa; örneğin UTC.
read_at_another_address:
  en: Read it at another address
  tr: Başka bir adresten oku
move:
  en: Move
  tr: Taşı
its_items_and_its_history:
  en: Its items and its history stay.
  tr: Haberleri ve geçmişi korunur.
remove_this_feed:
  en: Remove this feed?
  tr: Bu akış kaldırılsın mı?
no_longer_read_mentions_brought:
  en: It is no longer read. The mentions that it brought stay.
  tr: Artık okunmaz. Getirdiği yansımalar kalır.

# web/feeds
resume_them_all:
  en: Resume them all
  tr: Hepsini sürdür
stopped:
  en: Stopped
  tr: Durduruldu
backing_off:
  en: Backing off
  tr: Yeniden denenecek
disallowed:
  en: Disallowed
  tr: İzin verilmiyor
unusually_silent:
  en: Unusually silent
  tr: Olağan dışı sessiz
possible_gap:
  en: Possible gap
  tr: Olası boşluk
idle:
  en: Idle
  tr: Boşta
blocked:
  en: Blocked
  tr: Engellendi
changed:
  en: Changed
  tr: Değişti
pushed:
  en: Pushed
  tr: İletildi
unchanged:
  en: Unchanged
  tr: Değişmedi
no_polls:
  en: No polls
  tr: Okuma yok

# web/first_admin
link_has_been_used_or:
  en: This link has been used, or is not the right one.
  tr: Bu bağlantı kullanılmış ya da doğru değil.
sign_in:
  en: Sign in
  tr: Giriş yap
make_the_first_admin:
  en: Make the first admin
  tr: İlk yöneticiyi oluşturun

# web/form
not_whole_number:
  en: “%s” is not a whole number.
  tr: “%s” bir tam sayı değil.
choose_a_file:
  en: Choose a file.
  tr: Bir dosya seçin.
over_limit_mb:
  en: That is over the limit of %d MB.
  tr: "%d MB sınırı aşıldı."
form_could_not_read:
  en: The form could not be read.
  tr: Form okunamadı.
removed:
  en: Removed.
  tr: Kaldırıldı.
the_test_was_delivered:
  en: The test was delivered.
  tr: Deneme teslim edildi.
the_digest_was_sent:
  en: The digest was sent.
  tr: Bülten gönderildi.
lifted:
  en: Lifted.
  tr: Kaldırıldı.
the_address_is_revoked:
  en: The address is revoked.
  tr: Adres iptal edildi.
restored:
  en: Restored.
  tr: Geri getirildi.
noted_as_looked_at:
  en: Noted as looked at.
  tr: Bakıldı olarak işaretlendi.
it_has_been_polled:
  en: It has been polled.
  tr: Akış okundu.
watch_saved_mentions_from_last:
  en: The watch is saved. Mentions from the last few days may take a moment to appear.
  tr: Takip kaydedildi. Son günlerin yansımalarının görünmesi biraz sürebilir.
exception_added_past_mentions_stay:
  en: The exception is added. Past mentions stay.
  tr: İstisna eklendi. Geçmiş yansımalar duruyor.
will_not_proposed_again:
  en: It will not be proposed again.
  tr: Bir daha önerilmeyecek.
the_round_is_finished:
  en: The round is finished.
  tr: Tur tamamlandı.
articles_changed:
  en: "Articles changed: %d."
  tr: "Değişen haber sayısı: %d."
rule_saved_past_articles_changed:
  en: "The rule is saved. Past articles that it changed: %d."
  tr: "Kural kaydedildi. Değiştirdiği geçmiş haber sayısı: %d."
watch_moved_and_has_no:
  en: "The watch is moved, and has no Atom address. Alerts that were removed: %d."
  tr: "Takip taşındı ve artık Atom adresi yok. Kaldırılan uyarı sayısı: %d."
feed_could_not_read_cause:
  en: The feed could not be read. The cause is on this page.
  tr: Akış okunamadı. Nedeni bu sayfada yazıyor.
saved_feeds_covers:
  en: "Saved. Feeds that it covers: %d."
  tr: "Kaydedildi. Kapsadığı akış sayısı: %d."
saved_but_covers_no_feed:
  en: It is saved, but covers no feed. Check the domain’s spelling.
  tr: Kaydedildi, ancak hiçbir akışı kapsamıyor. Alan adının yazılışını denetleyin.
it_is_undone:
  en: It is undone.
  tr: Geri alındı.
file_no_longer_kept_choose:
  en: The file is no longer kept. Choose it again.
  tr: Dosya artık saklanmıyor. Yeniden seçin.
published_its_link_first_below:
  en: It is published. Its link is the first below.
  tr: Rapor yayımlandı. Bağlantısı listenin en üstünde.
outlets_added:
  en: "Outlets added: %d."
  tr: "Eklenen yayın: %d."
feeds_resumed:
  en: "Feeds resumed: %d."
  tr: "Sürdürülen akış: %d."

# web/gaps
being_read:
  en: Being read
  tr: Okunuyor
not_tried_yet:
  en: Not tried yet
  tr: Henüz denenmedi
refuses_us:
  en: Refuses us
  tr: Bizi geri çeviriyor
does_not_answer:
  en: Does not answer
  tr: Yanıt vermiyor
has_no_feed:
  en: Has no feed
  tr: Akışı yok
n_outlets_are_being_read:
  en: "%d of %d outlets are being read."
  tr: "%[2]d yayından %[1]d tanesi okunuyor."
outlets_are_still_to_tried:
  en: "Outlets that are still to be tried: %d. Each server is asked in its turn, and this page renews itself."
  tr: "Denenmeyi bekleyen yayın: %d. Her sunucuya sırayla gidilir; bu sayfa kendiliğinden yenilenir."
outlets_are_read_those_in:
  en: Outlets that are read, of those in each province. Green is three in four or more, and red is none.
  tr: Her ilde kaç yayından kaçının okunduğu. Yeşil en az dörtte üçü, kırmızı hiçbiri demektir.
what_to_do:
  en: What to do
  tr: Ne yapmalı
no_outlet_is_here:
  en: No outlet is here.
  tr: Burada yayın yok.
all_outlets:
  en: All outlets
  tr: Tümü
last_item:
  en: Last item
  tr: Son haber
open_the_site:
  en: Open the site
  tr: Siteyi aç
letter:
  en: Letter
  tr: Mektup
look_for_feeds:
  en: Look for feeds
  tr: Akış ara
server:
  en: Server
  tr: Sunucu
one_round_takes:
  en: One round takes
  tr: Hepsini okuma süresi
shared_servers:
  en: Shared servers
  tr: Ortak sunucular
server_gets_one_request_at:
  en: A server gets one request at a time, so its outlets’ news can reach you up to one round late.
  tr: Bir sunucuya aynı anda tek istek gider. Bu yüzden oradaki yayınların haberleri en çok bu süre kadar gecikebilir.
stop_looking_for_feeds_here:
  en: Stop looking for feeds here?
  tr: Bu adreste artık akış aranmasın mı?

# web/imports
uploaded:
  en: Uploaded
  tr: Yüklendi
nothing_has_been_uploaded_yet:
  en: Nothing has been uploaded yet.
  tr: Henüz dosya yüklenmedi.
undo:
  en: Undo
  tr: Geri al
print_television_and_radio:
  en: Print, television and radio
  tr: Basın, televizyon ve radyo
upload_spreadsheet_clipping_service_or:
  en: Upload the spreadsheet of a clipping service or of a former monitor. You are shown what it would add before anything is stored.
  tr: Kupür servisinin ya da önceki takip şirketinin listesini yükleyin. Kaydetmeden önce nelerin ekleneceğini görürsünüz.
excel_or_csv_with_headline:
  en: Excel or CSV with a headline, a date and an outlet in each row. At most %d rows and %d MB.
  tr: Her satırında başlık, tarih ve yayın bulunan Excel ya da CSV dosyası. En çok %d satır ve %d MB.
earlier_uploads:
  en: Earlier uploads
  tr: Önceki yüklemeler
rows:
  en: Rows
  tr: Satır
without_name_in_headline:
  en: Without the name in the headline
  tr: Başlığında ad geçmeyen
found_by_no_watch_and:
  en: Found by no watch, and left out
  tr: Hiçbir takibe uymadığı için alınmayan
taken_down_or_erased:
  en: Taken down or erased
  tr: Yayından kaldırılmış ya da silinmiş
sheets_were_not_used:
  en: Sheets that were not used
  tr: Kullanılmayan sayfalar
03_04_2026_means:
  en: 03/04/2026 means
  tr: 03/04/2026 hangi gün?
what_the_file_shows:
  en: What the file shows
  tr: Dosyadan anlaşılsın
3_april:
  en: 3 April
  tr: 3 Nisan
4_march:
  en: 4 March
  tr: 4 Mart
medium_rows_name_none:
  en: Medium of rows that name none
  tr: Mecrası yazmayan satırlar
rows_no_watch_finds_go:
  en: Rows that no watch finds go to
  tr: Hiçbir takibe uymayan satırlar
leave_them_out:
  en: Leave them out
  tr: Alınmasın
preview_again:
  en: Preview again
  tr: Yeniden önizle
what_you_assign_remembered_for:
  en: What you assign is remembered for the next file with these headings.
  tr: Seçimleriniz, aynı sütun başlıklarını taşıyan sonraki dosyalar için hatırlanır.
new_articles:
  en: New articles
  tr: Yeni haber
add_articles:
  en: Add %d articles
  one: Add %d article
  tr: "%d haberi ekle"
what_file_would_add:
  en: What the file would add
  tr: Dosyadan eklenecekler
columns:
  en: Columns
  tr: Sütunlar
tone:
  en: Tone
  tr: Ton
some_them_as_they_were:
  en: Some of them, as they were understood
  tr: Birkaç satır, okunduğu hâliyle
undo_this_upload:
  en: Undo this upload?
  tr: Bu yükleme geri alınsın mı?
take_them_away:
  en: Take them away
  tr: Haberleri kaldır
its_articles_leave_pages_digests:
  en: Its articles leave the pages, the digests and new reports. Published reports stay as they are.
  tr: Bu dosyayla gelen haberler sayfalardan, bültenlerden ve yeni raporlardan kalkar. Yayımlanmış raporlar değişmez.

# web/jobs
you_have_these_running_wait:
  en: You have %d of these running. Wait for one to end.
  tr: Süren %d işiniz var. Birinin bitmesini bekleyin.
report_no_longer_kept_log:
  en: That report is no longer kept. The log of changes has what was done.
  tr: Bu rapor artık saklanmıyor. Yapılanlar değişiklik kayıtlarında yazılı.
working:
  en: Working…
  tr: Sürüyor…
page_renews_itself_work_goes:
  en: This page renews itself. The work goes on if you leave.
  tr: Bu sayfa kendiliğinden yenilenir. Ayrılsanız da iş sürer.

# web/kept_form
you_are_signed_in_again:
  en: You are signed in again
  tr: Yeniden giriş yaptınız
form_you_filled_in_has:
  en: The form that you filled in has not been sent yet. A file must be chosen again.
  tr: Doldurduğunuz form henüz gönderilmedi. Dosya seçtiyseniz yeniden seçmeniz gerekir.

# web/letter
a_letter_to:
  en: A letter to %s
  tr: "%s için mektup"
copy_into_mail_address_usually:
  en: Copy it into a mail. The address is usually on the site’s imprint page.
  tr: Metni bir e-postaya kopyalayın. Adres çoğunlukla sitenin künye sayfasında yazar.
there_nothing_to_ask_for:
  en: There is nothing to ask for any more.
  tr: Artık istenecek bir şey yok.
dear_editors_of:
  en: Dear editors of %s,
  tr: Sayın %s yetkilileri,
we_follow_news_for_our:
  en: We follow the news for our clients, and would like to show them your headlines, each with a link to your page. Our program reads
    only RSS feeds and news sitemaps, one request at a time. It never copies an article.
  tr: Müşterilerimiz için haberleri izliyoruz ve başlıklarınızı, sayfanıza giden bağlantıyla birlikte onlara göstermek istiyoruz.
    Programımız yalnızca RSS akışlarını ve haber site haritalarını okur, aynı anda tek istek gönderir. Haberlerinizin metnini
    kopyalamaz.
we_could_find_no_working:
  en: We could find no working feed at %s. If you have one, could you tell us its address? If not, most publishing systems can switch one on.
  tr: "%s adresinde çalışan bir akış bulamadık. Varsa adresini bildirebilir misiniz? Yoksa çoğu haber yazılımında bir ayarla açılabilir."
your_robots_txt_does_not:
  en: "Your robots.txt does not let it read %s. If you agree, these two lines would:"
  tr: "robots.txt dosyanız %s adresini okumasına izin vermiyor. Uygun görürseniz şu iki satırı eklemeniz yeterli:"
its_requests_for_are_turned:
  en: "Its requests for %s are turned away, most likely by a firewall. If you agree, could you ask whoever runs your site to let it read
    your feeds? It can be known by this:"
  tr: "%s adresine gönderdiği istekler, büyük olasılıkla bir güvenlik duvarı tarafından geri çevriliyor. Uygun görürseniz sitenizi
    yöneten kişiden akışlarınızı okumasına izin vermesini isteyebilir misiniz? Programımız şu bilgilerle tanınır:"
more_about_it:
  en: "More about it: %s"
  tr: "Ayrıntılı bilgi: %s"
with_thanks:
  en: With thanks,
  tr: Teşekkür eder, iyi çalışmalar dileriz.
our_addresses:
  en: Our addresses
  tr: Adreslerimiz

# web/outlets
national:
  en: National
  tr: Ulusal
local:
  en: Local
  tr: Yerel
trade:
  en: Trade
  tr: Sektörel
agency:
  en: Agency
  tr: Ajans
kind:
  en: Kind
  tr: Tür
province:
  en: Province
  tr: İl
add_an_outlet:
  en: Add an outlet
  tr: Yayın ekle
excel_or_csv_with_column_domain:
  en: Excel or CSV with the column domain, and any of name, kind, province, reach, tier and rate. An empty cell changes nothing.
  tr: Alan adı sütunu olan Excel ya da CSV dosyası; ad, tür, il, erişim, kademe ve tarife sütunları da olabilir. Boş hücre bir şeyi değiştirmez.
no_tier:
  en: No tier
  tr: Kademesi yok
tier:
  en: Tier %d
  tr: "%d. kademe"
tier_pages:
  en: Tier
  tr: Kademe
rate:
  en: Rate
  tr: Tarife
advertising_value_one_article_in:
  en: The advertising value of one article, in lira.
  tr: Bir haberin reklam eşdeğeri (TL).
no_other_domain_counts_as:
  en: No other domain counts as this outlet.
  tr: Bu yayından sayılan başka bir alan adı yok.
make_outlet_its_own:
  en: Make it an outlet of its own
  tr: Ayrı bir yayın yap
its_other_domains:
  en: Its other domains
  tr: Öteki alan adları
then_counts_as_outlet_in:
  en: It then counts as this outlet, in past mentions too.
  tr: Geçmiş yansımalarda da bu yayından sayılır.
outlet_known_already_give_name:
  en: This outlet is known already. Give it the name %s?
  tr: Bu yayın zaten kayıtlı. Adı %s olarak değiştirilsin mi?
stored_as_typed_but_no:
  en: Stored as typed, but no province of Turkey
  tr: Yazıldığı gibi kaydedildi, ama Türkiye’nin bir ili değil

# web/owners
for_site_owners:
  en: For site owners
  tr: Site sahipleri için

# web/press
medya_comes_with_outlets_in:
  en: Medya comes with %d outlets in all 81 provinces.
  tr: Medya, 81 ilin tamamından %d yayınlık hazır bir listeyle gelir.
not_added_yet_what_you:
  en: "Not added yet: %d. What you have paused, removed or edited stays so."
  tr: "Henüz eklenmeyen: %d. Duraklattığınız, kaldırdığınız ya da düzenlediğiniz hiçbir şey değişmez."
provinces_with_commas_between_them:
  en: Provinces, with commas between them
  tr: İller (virgülle ayırın)
leave_empty_for_local_papers:
  en: Leave it empty for the local papers of all provinces.
  tr: Bütün illerin yerel basını için boş bırakın.
start_reading:
  en: Start reading
  tr: Okumaya başla
list_draws_on_bas_n:
  en: "The list draws on that of Basın İlan Kurumu, and on these public lists: %s."
  tr: "Liste, Basın İlan Kurumunun listesine ve şu açık listelere dayanır: %s."
turkeys_press:
  en: Turkey’s press
  tr: Türkiye basını
tick_at_least_one_kind:
  en: Tick at least one kind.
  tr: En az bir tür seçin.

# web/problems
query_has_mistake:
  en: "The query has a mistake: %s"
  tr: "Sorguda hata var: %s"
customer_already_has_watch_name:
  en: This customer already has a watch of that name.
  tr: Bu müşterinin aynı adda bir takibi zaten var.
alert_sends_same_to_address:
  en: An alert that sends the same to that address exists already.
  tr: Bu adrese aynı şeyi gönderen bir uyarı zaten var.
exists_already:
  en: “%s” exists already.
  tr: “%s” zaten var.
was_not_found_someone_may:
  en: It was not found. Someone may have removed it meanwhile.
  tr: Bulunamadı. Bu arada biri kaldırmış olabilir.
was_not_found:
  en: “%s” was not found.
  tr: “%s” bulunamadı.
several_have_name_give_one:
  en: "Several have that name. Give one of these: %s"
  tr: "Bu adı taşıyan birden çok kayıt var. Şunlardan birini yazın: %s"
gave_no_feed_to_add:
  en: "%s gave no feed to add: %s"
  tr: "%s adresinden eklenecek bir akış çıkmadı: %s"
it_was_not_polled:
  en: "It was not polled: %s"
  tr: "Okunmadı: %s"
it_was_not_delivered:
  en: "It was not delivered: %s"
  tr: "Teslim edilemedi: %s"
no_worker_is_running:
  en: No worker is running.
  tr: Çalışan bir işçi süreci yok.
connection_to_database_dropped_during:
  en: The connection to the database dropped during the edit. Look at how things stand, and try again.
  tr: Düzenleme sırasında veritabanı bağlantısı koptu. Son duruma bakıp yeniden deneyin.

# web/proposals
in_mentions_were_hidden_pages:
  en: “%s” is in %d of the %d mentions that were hidden.
  tr: “%[1]s”, gizlenen %[3]d yansımanın %[2]d tanesinde geçiyor.
sponsors_line_in_latest_mentions:
  en: “%s” is a sponsor’s line, in %d of the latest %d mentions.
  tr: “%[1]s” bir sponsor satırı; son %[3]d yansımanın %[2]d tanesinde geçiyor.
in_sentence_keeps_coming_in:
  en: “%s” is in a sentence that keeps coming, in %d of the latest %d mentions.
  tr: “%[1]s” hep yinelenen bir cümlede; son %[3]d yansımanın %[2]d tanesinde geçiyor.
name_something_else_in_latest:
  en: “%s” is the name of something else, in %d of the latest %d mentions.
  tr: “%[1]s” başka bir şeyin adı; son %[3]d yansımanın %[2]d tanesinde geçiyor.
other_countries_bodies_are_in:
  en: Other countries’ bodies (%s) are in %d of the latest %d mentions.
  tr: Başka ülkelerin kurumları (%[1]s) son %[3]d yansımanın %[2]d tanesinde geçiyor.

# web/render
that_did_not_work:
  en: That did not work
  tr: İşlem yapılamadı
workers_log_has_cause_try:
  en: The worker’s log has the cause. Try again in a moment.
  tr: Nedeni işçi sürecinin günlüğünde. Biraz sonra yeniden deneyin.
not_found:
  en: Not found
  tr: Bulunamadı
there_nothing_at_address_may:
  en: There is nothing at this address. It may have been removed.
  tr: Bu adreste bir şey yok. Kaldırılmış olabilir.
not_allowed:
  en: Not allowed
  tr: İzin yok
your_account_may_not_do:
  en: Your account may not do that.
  tr: Hesabınızın bunu yapma yetkisi yok.
there_have_been_too_many:
  en: There have been too many tries. Try again in %d seconds.
  tr: Çok fazla deneme yapıldı. %d saniye sonra yeniden deneyin.
database_does_not_answer_try:
  en: The database does not answer. Try again in a moment.
  tr: Veritabanı yanıt vermiyor. Biraz sonra yeniden deneyin.
needs_more_memory_or_time:
  en: That needs more memory or time than a page may take. Choose a shorter period, or one customer.
  tr: Bu, bir sayfaya ayrılandan fazla bellek ya da süre istiyor. Daha kısa bir dönem ya da tek bir müşteri seçin.

# web/report
edit_the_summary:
  en: Edit the summary
  tr: Özeti düzenle
publish:
  en: Publish
  tr: Yayımla
logo_messages_and_sections:
  en: Logo, messages and sections
  tr: Logo, mesajlar ve bölümler

# web/report_edits
summary:
  en: Summary
  tr: Özet
sentences_you_leave_as_they:
  en: Sentences that you leave as they are go on following the figures. Figures that you type do not. The customer’s clients see it once it is saved.
  tr: Dokunmadığınız cümleler rakamlarla birlikte güncellenir; sizin yazdığınız rakamlar güncellenmez. Kaydettiğiniz anda müşteri de görür.
go_back_to_draft:
  en: Go back to the draft
  tr: Taslağa dön
as_saved_now:
  en: As it is saved now
  tr: Kayıtlı son hâli
section_empty_never_printed:
  en: A section that is empty is never printed.
  tr: Boş bölümler zaten basılmaz.
the_customers_logo:
  en: The customer’s logo
  tr: Müşterinin logosu
key_messages:
  en: Key messages
  tr: Ana mesajlar
one_on_each_line_with:
  en: "One on each line, with the words that show it: Green finance = yeşil OR sürdürülebilir*"
  tr: "Her satıra bir mesaj ve onu gösteren sözcükler: Yeşil finans = yeşil OR sürdürülebilir*"
holds_for_all_its_reports:
  en: This holds for all of its reports, but not for those that are published already.
  tr: Bu ayarlar müşterinin tüm raporlarında geçerlidir; yayımlanmış olanlar değişmez.
png_jpeg_or_gif_at:
  en: PNG, JPEG or GIF, at most %d KB.
  tr: PNG, JPEG ya da GIF; en çok %d KB.
remove_present_logo_by_pixels:
  en: Remove the present logo, of %d by %d pixels
  tr: Şimdiki logoyu (%d × %d piksel) kaldır
show:
  en: Show
  tr: Göster
company:
  en: Company
  tr: Şirket
its_names_with_commas_between:
  en: Its names, with commas between them.
  tr: Adlarını virgülle ayırarak yazın.
one_on_each_line_and:
  en: One on each line, and at most five.
  tr: Her satıra bir rakip; en çok beş.
one_page_sets_company_beside:
  en: One page that sets a company beside its competitors, from the news of the last few days. Nothing is stored.
  tr: Son birkaç günün haberlerinden, bir şirketi rakipleriyle karşılaştıran tek sayfa. Hiçbir şey kaydedilmez.

# web/requests
stay_away:
  en: Stay away
  tr: Hiç gelmeyin
come_at_most_every_30:
  en: Come at most every 30 minutes
  tr: En sık 30 dakikada bir gelin
come_at_most_every_hour:
  en: Come at most every hour
  tr: En sık saatte bir gelin
come_at_most_every_6:
  en: Come at most every 6 hours
  tr: En sık 6 saatte bir gelin
come_at_most_once_day:
  en: Come at most once a day
  tr: En sık günde bir gelin
what_was_asked:
  en: What was asked
  tr: İstek
no_site_blocked_or_slowed:
  en: No site is blocked or slowed.
  tr: Engellenen ya da yavaşlatılan site yok.
what_sites_owner_asks_for:
  en: What a site’s owner asks for holds for its subdomains too.
  tr: Site sahibinin isteği, alt alan adları için de geçerlidir.
at_least_between_two_polls:
  en: At least %s between two polls
  tr: İki okuma arasında en az %s
grant_a_request:
  en: Grant a request
  tr: Bir isteği uygula
lift_this_request:
  en: Lift this request?
  tr: Bu istek kaldırılsın mı?
do_so_only_if_sites:
  en: Do so only if the site’s owner agrees.
  tr: Bunu yalnızca site sahibi kabul ediyorsa yapın.

# web/row_edits
colleague_has_changed_event_meanwhile:
  en: A colleague has changed this event meanwhile, so that was not saved. Load the list again.
  tr: Bir çalışma arkadaşınız bu olayı az önce değiştirdiği için işlem kaydedilmedi. Listeyi yeniden yükleyin.

# web/rows
published_found:
  en: published %s, found %s
  tr: yayımlanma %s, bulunma %s

# web/rules
what_it_does:
  en: What it does
  tr: Ne yapar
rule_tags_sets_tone_or:
  en: A rule tags, sets the tone of or hides the mentions that match its query, past ones too.
  tr: Bir kural, sorgusuyla eşleşen yansımaları etiketler, tonunu belirler ya da gizler. Geçmiştekilere de uygulanır.
give_to_others:
  en: Give to others
  tr: Başkalarına da ver
add_the_rule:
  en: Add the rule
  tr: Kuralı ekle
tag:
  en: Tag
  tr: Etiket
hide:
  en: Hide
  tr: Gizle
remove_this_rule:
  en: Remove this rule?
  tr: Bu kural kaldırılsın mı?
what_has_done_to_past:
  en: What it has done to past mentions stays.
  tr: Geçmiş yansımalarda yaptıkları kalır.
all_customers_also_those_are:
  en: All customers, also those that are added later
  tr: Tüm müşteriler, sonradan eklenenler de
rule:
  en: Rule
  tr: Kural

# web/screen
shown_here:
  en: Shown here
  tr: Burada gösterilen
previous:
  en: Previous
  tr: Önceki
next:
  en: Next
  tr: Sonraki
what_goes:
  en: What goes
  tr: Silinecekler
read_the_mentions:
  en: Read the mentions
  tr: Yansımaları okuyun

# web/selection
all:
  en: All
  tr: Tümü
not_looked_at:
  en: Not looked at
  tr: Bakılmamış
concerns:
  en: Concerns
  tr: Riskli
no_outlet_has_name_or:
  en: No outlet has the name or the domain “%s”.
  tr: Adı ya da alan adı “%s” olan bir yayın yok.
watch_another_customers_so_all:
  en: The watch “%s” is another customer’s, so all of this one’s are shown.
  tr: “%s” takibi başka bir müşterinin; bu yüzden bu müşterinin bütün takipleri gösteriliyor.

# web/set_up
1_the_customer:
  en: 1. The customer
  tr: 1. Müşteri
each_line_below_becomes_watch_put:
  en: Each line below becomes a watch. Put other spellings on the same line, after commas, or use OR, AND and NOT. Turkish suffixes are found by themselves.
  tr: Aşağıdaki her satır bir takip olur. Başka yazılışları aynı satıra virgülle ekleyin ya da OR, AND ve NOT kullanın. Türkçe ekler kendiliğinden bulunur.
its_own_names_brands_products:
  en: "Its own names: brands, products, managers"
  tr: "Kendi adları: markalar, ürünler, yöneticiler"
put_its_main_name_first:
  en: Put its main name first.
  tr: Asıl adını en başa yazın.
2_around_it:
  en: 2. Around it
  tr: 2. Çevresi
different_names_on_one_line:
  en: Different names on one line become a competitor each. Join them with OR if they are one.
  tr: Bir satırdaki farklı adların her biri ayrı bir rakip olur. Aynı rakibin adlarıysa OR ile birleştirin.
its_own_and_its_competitors:
  en: Its own and its competitors’ names are all those of organisations
  tr: Kendi adlarının ve rakiplerinin hepsi kurum adı
people_places_and_ordinary_words:
  en: People, places and ordinary words of the same spelling are then left out.
  tr: Aynı yazılan kişiler, yerler ve sıradan sözcükler dışarıda kalır.
3_who_gets_what:
  en: 3. Who gets what
  tr: 3. Kime ne gidecek
e_mail_addresses_with_commas_between:
  en: E-mail addresses, with commas between them. Each may be left empty.
  tr: Virgülle ayrılmış e-posta adresleri. Her biri boş bırakılabilir.
told_at_once_each_event:
  en: Told at once of each event in its own news, and of crises
  tr: Kendi haberlerindeki her olayı ve krizleri anında öğrenecekler
sent_the_digest:
  en: Sent the digest
  tr: Bülteni alacaklar
invited_to_read_its_mentions:
  en: Invited to read its mentions on these pages
  tr: Yansımaları bu sayfalarda okumaya davet edilecekler
show_what_it_finds:
  en: Show what it finds
  tr: Neler bulduğunu göster
set_it_up:
  en: Set it up
  tr: Kur
in_last_few_days:
  en: In the last few days
  tr: Son birkaç günde
what_would_be_watched:
  en: What would be watched
  tr: Takip edilecekler
nothing_saved_yet_mend_any:
  en: Nothing is saved yet. Mend any line that finds the wrong things, and then set it up.
  tr: Henüz hiçbir şey kaydedilmedi. Yanlış haberler bulan satırları düzeltin, sonra kurulumu tamamlayın.
nothing_found:
  en: Nothing found
  tr: Hiçbir şey bulunamadı
there_was_not_time_to:
  en: There was not time to search everything, so this is only a part. A saved watch looks at it all.
  tr: Süre her şeyi aramaya yetmedi; bu, sonuçların bir bölümü. Kaydedilen takip tümüne bakar.
is_set_up:
  en: "%s is set up"
  tr: "%s kuruldu"
what_next:
  en: What next
  tr: Sırada ne var
its_watches_are_looking_through:
  en: Its watches are looking through the last few days. Read what they find, and narrow any that finds too much.
  tr: Takipleri son birkaç günü tarıyor. Bulduklarını okuyun; fazla haber bulanı daraltın.
new_customers_name_nearly_if:
  en: The new customer’s name is nearly that of %s. If that was a slip, move its watches there.
  tr: Yeni müşterinin adı %s adına çok benziyor. Bu bir yazım hatasıysa takiplerini oraya taşıyın.
no_feeds_yet:
  en: No feeds yet
  tr: Henüz akış yok
add_feed_or_sites_home:
  en: Add a feed or a site’s home page, or upload a list.
  tr: Bir akış ya da bir sitenin ana sayfasını ekleyin veya bir liste yükleyin.

# web/sharing
revoke_atom_address:
  en: Revoke the Atom address of %s?
  tr: "%s takibinin Atom adresi iptal edilsin mi?"
every_feed_reader_has_stops:
  en: Every feed reader that has it stops getting mentions, and it never works again.
  tr: Bu adresi kullanan okuyuculara artık yansıma gitmez ve adres bir daha çalışmaz.
revoke_the_address:
  en: Revoke the address
  tr: Adresi iptal et

# web/sign_in
not_your_present_password:
  en: That is not your present password.
  tr: Şimdiki parolanız bu değil.
address_or_password_wrong:
  en: The address or the password is wrong.
  tr: Adres ya da parola yanlış.
account_paused_please_ask_your:
  en: This account is paused. Please ask your agency.
  tr: Bu hesap duraklatıldı. Lütfen ajansınıza başvurun.
password_has_to_characters:
  en: A password has %d to %d characters.
  tr: Parola %d ile %d karakter arasında olmalı.
two_passwords_are_not_same:
  en: The two passwords are not the same.
  tr: İki parola aynı değil.
your_session_has_ended_sign:
  en: Your session has ended. Sign in, and what you typed can still be sent.
  tr: Oturumunuz sona erdi. Giriş yapın; yazdıklarınızı yine gönderebilirsiniz.
nobody_has_account_yet_to:
  en: Nobody has an account yet. To make the first admin, open the link that Medya printed when it started. The command “medya status” shows it again.
  tr: Henüz kimsenin hesabı yok. İlk yöneticiyi oluşturmak için Medya’nın açılırken yazdığı bağlantıyı açın. Medya’yı çalıştıran kişi
    bağlantıyı yeniden görebilir.
you_are_signed_out:
  en: You are signed out.
  tr: Çıkış yaptınız.
forgotten_password:
  en: Forgotten password
  tr: Parolamı unuttum
if_address_has_account_link:
  en: If that address has an account, a link is on its way, and works for an hour. If none comes, ask your agency for one.
  tr: Bu adresin bir hesabı varsa, bir saat geçerli bir bağlantı gönderiliyor. Gelmezse ajansınızdan isteyin.
link_has_been_used_or_has:
  en: This link has been used, or has expired. You can ask for a new one.
  tr: Bu bağlantı kullanılmış ya da süresi dolmuş. Yenisini isteyebilirsiniz.
choose_a_password:
  en: Choose a password
  tr: Parolanızı belirleyin
your_password_changed_and_you:
  en: Your password is changed, and you are signed out everywhere else.
  tr: Parolanız değişti ve diğer bütün oturumlarınız kapatıldı.
your_account:
  en: Your account
  tr: Hesabınız

# web/signing
signed_requests:
  en: Signed requests
  tr: İmzalı istekler
requests_to_publishers_are_not:
  en: Requests to publishers are not signed. With a public https address they would be, and Cloudflare could let Medya in.
  tr: Yayıncılara giden istekler imzalanmıyor. Dışarıya açık bir https adresi verilirse imzalanır ve Cloudflare Medya’yı tanıyabilir.
requests_to_publishers_are_signed:
  en: Requests to publishers are signed. Register the address below once, in Cloudflare’s Bot Submission Form.
  tr: Yayıncılara giden istekler imzalanıyor. Aşağıdaki adresi Cloudflare’in “Bot Submission Form” sayfasında bir kez kaydettirin.
signing_key:
  en: Signing key
  tr: İmza anahtarı
takes_over_at:
  en: Takes over at %s
  tr: Sıradaki anahtar (%s)
replace_the_key:
  en: Replace the key
  tr: Anahtarı değiştir
replace_the_signing_key:
  en: Replace the signing key?
  tr: İmza anahtarı değiştirilsin mi?
new_key_published_now_and:
  en: The new key is published now and signs from tomorrow, so that no site refuses us meanwhile.
  tr: Yeni anahtar şimdi duyurulur, yarın kullanılmaya başlar. Böylece arada hiçbir site bizi geri çevirmez.
key_has_leaked_withdraw_at:
  en: "The key has leaked: withdraw it at once"
  tr: "Anahtar başkasının eline geçti: hemen geri çek"

# web/system
action:
  en: Action
  tr: İşlem
subject:
  en: Subject
  tr: Konu
nothing_has_been_changed_yet:
  en: Nothing has been changed yet.
  tr: Henüz bir değişiklik yapılmadı.
and_more_pages:
  en: "%s and %d more"
  tr: "%s ve %d tane daha"
changes:
  en: Changes
  tr: Değişiklikler
every_edit_under_name_command:
  en: Every edit, under the name of the command that does the same.
  tr: Yapılan her değişiklik, en yenisi başta.
the_token:
  en: the token %s
  tr: "%s anahtarı"
medya_itself:
  en: Medya itself
  tr: Medya’nın kendisi
someone_without_an_account:
  en: someone without an account
  tr: hesabı olmayan biri
workers:
  en: Workers
  tr: İşçi süreçleri
polls_in_last_day:
  en: Polls in the last day
  tr: Son bir gündeki okumalar
nobody_told_stopped_feeds_failing:
  en: Nobody is told of stopped feeds, failing receivers or troubles of our own.
  tr: Duran akışlar, hata veren alıcılar ve kendi arızalarımız kimseye bildirilmiyor.
days_for_which_mentions_are:
  en: Days for which mentions are kept
  tr: Yansımaların saklandığı gün sayısı
last_backup:
  en: Last backup
  tr: Son yedek
none_has_been_made_here:
  en: None has been made here.
  tr: Burada henüz yedek alınmadı.
read_back_without_fault_at:
  en: "%s, read back without fault at %s"
  tr: "%s; %s tarihinde sorunsuz okundu"
mentions_must_kept_for_some:
  en: Mentions must be kept for some days.
  tr: Yansımaların saklanacağı gün sayısı sıfır olamaz.
keep_mentions_for_only:
  en: Keep mentions for only %s?
  tr: Yansımalar yalnızca %s saklansın mı?
delete_for_good:
  en: Delete for good
  tr: Kalıcı olarak sil
mentions_are_deleted_now:
  en: Mentions that are deleted now
  tr: Şimdi silinecek yansımalar
colour:
  en: Colour
  tr: Renk
logo:
  en: Logo
  tr: Logo
the_agency:
  en: The agency
  tr: Ajans
all_clients_see_carries_its:
  en: "All that clients see carries its name and its logo: reports, mail and these pages."
  tr: "Müşterilerin gördüğü her şey ajansın adını ve logosunu taşır: raporlar, e-postalar ve bu sayfalar."

# web/templates/accounts
new_password_at_least_characters:
  en: New password, of at least %d characters
  tr: Yeni parola (en az %d karakter)
the_same_again:
  en: The same again
  tr: Yeni parola (tekrar)
e_mail_address:
  en: E-mail address
  tr: E-posta adresi
password:
  en: Password
  tr: Parola
forgotten_your_password:
  en: Forgotten your password?
  tr: Parolanızı mı unuttunuz?
use_the_operators_password:
  en: Use the operator’s password
  tr: Yönetici parolasıyla gir
go_on_without_account:
  en: Go on without an account
  tr: Hesapsız devam et
no_mail_server_set_so:
  en: No mail server is set, so no link can be mailed. An admin of your agency can give you one.
  tr: E-posta sunucusu ayarlanmadığı için bağlantı gönderilemiyor. Ajansınızdaki bir yönetici size bağlantı verebilir.
send_me_a_link:
  en: Send me a link
  tr: Bağlantı gönder
save_and_sign_in:
  en: Save and sign in
  tr: Kaydet ve giriş yap
account_may_do_everything_and:
  en: This account may do everything, and invites the others.
  tr: Bu hesap her şeyi yapabilir ve diğer kullanıcıları davet eder.
present_password:
  en: Present password
  tr: Şimdiki parola
change_the_password:
  en: Change the password
  tr: Parolayı değiştir

# web/templates/desk
unread_events_customers_have_them:
  en: "Unread events: %d. Customers that have them: %d."
  tr: "%[2]d müşteride bakılmamış %[1]d olay var."
everything_here_has_been_looked:
  en: Everything here has been looked at
  tr: Buradaki her şeye bakıldı
customers_whose_news_looks_bad:
  en: "Customers whose news looks bad: %d."
  tr: "%d müşterinin haberleri kötü görünüyor."
search:
  en: Search
  tr: Ara
begin_the_round:
  en: Begin the round
  tr: Tura başla
n_unread:
  en: "%d unread"
  tr: "%d bakılmamış"
n_own:
  en: "%d own"
  tr: "%d kendi"
nothing_unread:
  en: Nothing unread
  tr: Hepsine bakıldı
n_concerns:
  en: "%d concerns"
  one: "%d concern"
  tr: "%d riskli"
n_negative:
  en: "%d negative"
  tr: "%d olumsuz"
n_spreading:
  en: "%d spreading"
  tr: "%d yayılıyor"
down_up:
  en: down, up
  tr: aşağı, yukarı
open_pages:
  en: open
  tr: aç
next_customer:
  en: next customer
  tr: sonraki müşteri

# web/templates/error
back_to_the_start:
  en: Back to the start
  tr: Başa dön

# web/templates/event
published_first:
  en: Published first
  tr: İlk yayımlayan
within:
  en: within %s
  tr: "%s içinde"
last_seen:
  en: Last seen
  tr: Son görülme
outlets_so_far:
  en: Outlets so far
  tr: O ana kadarki yayınlar
timeline:
  en: Timeline
  tr: Zaman çizelgesi
by_publication_time_where_believable:
  en: by publication time where that is believable, else by first seen
  tr: inandırıcıysa yayım saatine, değilse ilk görülmeye göre
n_reprints:
  en: "%d reprints"
  one: "%d reprint"
  tr: "%d kopya"
these_are_first_export_has:
  en: These are the first %d. An export has them all.
  tr: İlk %d tanesi gösteriliyor. Tümü için dışa aktarın.
take_out:
  en: Take out
  tr: Olaydan çıkar

# web/templates/feed
this_outlets_mentions:
  en: This outlet’s mentions
  tr: Bu yayının yansımaları
workflow_in_temporal:
  en: Workflow in Temporal
  tr: Temporal’daki iş akışı
the_last_poll_failed:
  en: "The last poll failed:"
  tr: "Son okuma başarısız oldu:"
what_was_last_found:
  en: "What was last found:"
  tr: "Son durum:"
open_that_feed:
  en: Open that feed
  tr: O akışı aç
last_poll:
  en: Last poll
  tr: Son okuma
next_poll:
  en: Next poll
  tr: Sonraki okuma
polls_in_last_48_hours:
  en: Polls in the last 48 hours
  tr: Son 48 saatteki okumalar
no_polls_in_last_48:
  en: No polls in the last 48 hours.
  tr: Son 48 saatte okuma yapılmadı.
latest_polls:
  en: Latest polls
  tr: Son okumalar
outcome:
  en: Outcome
  tr: Sonuç
new:
  en: New
  tr: Yeni
bytes:
  en: Bytes
  tr: Bayt
took:
  en: Took
  tr: Süre

# web/templates/feeds
n_feeds:
  en: "%d feeds"
  one: "%d feed"
  tr: "%d akış"
to_look_at_listed_first:
  en: "%s to look at, listed first"
  tr: ilgi bekleyen %s akış en üstte
none_needs_attention:
  en: none needs attention
  tr: ilgi bekleyen yok
name_address_or_tag:
  en: Name, address or tag
  tr: Ad, adres ya da etiket
sites_for_which_no_feed:
  en: "Sites for which no feed has been found so far: %d."
  tr: "Şimdiye dek akışı bulunamayan site: %d."
feeds_wait_for_their_first:
  en: "Feeds that wait for their first poll: %d."
  tr: "İlk okumasını bekleyen akışlar: %d."
interval:
  en: Interval
  tr: Aralık
items_a_day:
  en: Items a day
  tr: Günlük haber
no_feeds_match:
  en: No feeds match
  tr: Eşleşen akış yok
show_all_feeds:
  en: Show all feeds
  tr: Tüm akışları göster
start_turkeys_press_with_one:
  en: Start Turkey’s press with one click, add a site, or upload a list.
  tr: Türkiye basınını tek tıkla başlatın, bir site ekleyin ya da liste yükleyin.

# web/templates/frame
skip_to_the_content:
  en: Skip to the content
  tr: İçeriğe geç
try_a_query:
  en: Try a query
  tr: Sorgu dene
admin:
  en: Admin
  tr: Yönetici
sign_out:
  en: Sign out
  tr: Çıkış yap
times_are_in:
  en: Times are in %s.
  tr: "Saat dilimi: %s"
in_this_section:
  en: In this section
  tr: Bu bölümde
not_in_the_headline:
  en: not in the headline
  tr: başlıkta geçmiyor
also_matched:
  en: also matched
  tr: ayrıca eşleşen
pages:
  en: Pages
  tr: Sayfalar
page:
  en: Page %d
  tr: Sayfa %d
hidden_from_pages_exports_and_digests:
  en: Hidden from pages, exports and digests.
  tr: Sayfalardan, dışa aktarımlardan ve bültenlerden gizlendi.
there_nothing_to_undo:
  en: There is nothing to undo.
  tr: Geri alınacak bir şey yok.
no_longer_in_list:
  en: It is no longer in this list.
  tr: Artık bu listede değil.
medya_does_not_answer_so:
  en: Medya does not answer, so that was not saved.
  tr: Medya yanıt vermiyor; bu işlem kaydedilmedi.
your_session_has_ended_so:
  en: Your session has ended, so that was not saved. Sign in in another tab, and try again.
  tr: Oturumunuz sona erdiği için bu işlem kaydedilmedi. Başka bir sekmede giriş yapıp yeniden deneyin.

# web/templates/mentions
what_being_said_and_where:
  en: What is being said, and where.
  tr: Nerede, ne konuşuluyor?
add_a_missed_article:
  en: Add a missed article
  tr: Kaçan bir haberi ekle
edit_the_watch:
  en: Edit the watch
  tr: Takibi düzenle
try:
  en: Try
  tr: Dene
hidden_from_pages_exports_and:
  en: "Hidden from pages, exports and digests: %s."
  tr: "Sayfalardan, dışa aktarımlardan ve bültenlerden gizlendi: %s."
watch_saved_query_brand_person:
  en: "A watch is a saved query: a brand, a person, a topic. Try one on the latest news and save it, and its mentions will gather here."
  tr: "Takip, kaydedilmiş bir sorgudur: bir marka, bir kişi, bir konu. Son haberlerde deneyip kaydedin, yansımaları burada toplansın."
words_phrase_or_not:
  en: Words, “a phrase”, OR, NOT
  tr: Sözcükler, “bir söz öbeği”, OR, NOT
the_dates_below:
  en: The dates below
  tr: Aşağıdaki tarihler
more_filters:
  en: More filters
  tr: Diğer süzgeçler
the_name_is:
  en: The name is
  tr: Adın geçtiği yer
anywhere:
  en: Anywhere
  tr: Her yer
in_the_headline:
  en: In the headline
  tr: Başlıkta
not_in_the_headline_pages:
  en: Not in the headline
  tr: Başlıkta değil
all_media:
  en: All media
  tr: Tüm mecralar
all_provinces:
  en: All provinces
  tr: Tüm iller
any_tag:
  en: Any tag
  tr: Tüm etiketler
any_tone:
  en: Any tone
  tr: Her ton
no_tone:
  en: No tone
  tr: Ton yok
from:
  en: From
  tr: Başlangıç
to:
  en: To
  tr: Bitiş
apply:
  en: Apply
  tr: Uygula
clear:
  en: Clear
  tr: Temizle
n_only_for_the_agency:
  en: "%d only for the agency"
  tr: "%d tanesi yalnızca ajans için"
peak:
  en: Peak
  tr: Zirve
over_time:
  en: Over time
  tr: Zaman içinde
each_bar_is:
  en: each bar is %s
  tr: her çubuk %s
others:
  en: Others
  tr: Diğerleri
days_before_last_three_were:
  en: The days before the last three were counted at %s.
  tr: "Son üç günden öncesinin sayıldığı saat: %s."
lists:
  en: Lists
  tr: Listeler
filters:
  en: Filters
  tr: Süzgeçler
own_news_and_concerns_first:
  en: Own news and concerns first
  tr: Önce kendi haberleri ve riskli olanlar
latest_events:
  en: Latest events
  tr: Son olaylar
export:
  en: Export
  tr: Dışa aktar
no_mentions_here:
  en: No mentions here
  tr: Burada yansıma yok
try_longer_period_or_fewer:
  en: Try a longer period or fewer filters. New mentions appear as soon as a feed is read.
  tr: Daha uzun bir dönem ya da daha az filtre deneyin. Yeni yansımalar akış okunur okunmaz görünür.
word_with_capital_taken_for:
  en: A word with a capital is taken for a name. Write ordinary words in small letters.
  tr: Büyük harfle başlayan sözcük özel ad sayılır. Sıradan sözcükleri küçük harfle yazın.
next_customer_pages:
  en: Next customer
  tr: Sonraki müşteri
i_have_looked_at_page:
  en: I have looked at this page
  tr: Bu sayfaya baktım
i_have_looked_at_these:
  en: I have looked at these; next customer
  tr: Bunlara baktım, sonraki müşteri
atom_feed:
  en: Atom feed
  tr: Atom akışı
anyone_who_has_address_can:
  en: Anyone who has this address can read the watch’s mentions.
  tr: Bu adresi bilen herkes takibin yansımalarını okuyabilir.
served_only_where_worker_has:
  en: It is served only where a worker has --public-listen.
  tr: Bu adres, Medya’yı çalıştıran kişi herkese açık sayfaları açınca çalışır.
follow_watch_in_feed_reader:
  en: Follow this watch in a feed reader, at a secret address that you can revoke.
  tr: Bu takibi, iptal edebileceğiniz gizli bir adresle akış okuyucunuzdan izleyin.
create_an_address:
  en: Create an address
  tr: Adres oluştur
side_by_side_pages:
  en: Side by side
  tr: Yan yana
share_of_voice:
  en: Share of voice
  tr: Ses payı
share_voice_counted_from_since:
  en: Share of voice is counted from %s, since when all voices have been watched.
  tr: "Ses payı, bütün tarafların takip edildiği şu tarihten beri sayılır: %s."
top_outlets:
  en: Top outlets
  tr: En çok yer veren yayınlar

# web/templates/owners
why_visits_your_site:
  en: Why %s visits your site
  tr: "%s sitenizi neden ziyaret ediyor?"
we_read_news_feeds_to_tell:
  en: We read news feeds to tell our customers when they are mentioned. They see your headline, with a link to your page.
  tr: Müşterilerimize kendilerinden söz edildiğini bildirmek için haber akışlarını okuyoruz. Müşterilerimiz başlığınızı ve sayfanıza giden bağlantıyı görür.
in_your_logs_we_look:
  en: "In your logs we look like this:"
  tr: "Kayıtlarınızda şöyle görünürüz:"
our_requests_are_signed_with:
  en: "Our requests are signed with Web Bot Auth. The public keys are here:"
  tr: "İsteklerimiz Web Bot Auth ile imzalanır. Açık anahtarlarımız şu adrestedir:"
what_we_read:
  en: What we read
  tr: Neleri okuyoruz?
feeds_news_sitemaps_and_robots_txt:
  en: Feeds, news sitemaps and robots.txt, and the WebSub hub that a feed names.
  tr: Akışları, haber site haritalarını, robots.txt dosyasını ve bir akışın belirttiği WebSub merkezini.
if_your_server_leaves_out:
  en: If your server leaves out an intermediate certificate, we ask its issuer for it.
  tr: Sunucunuz bir ara sertifikayı göndermezse onu sertifikayı veren kuruluştan isteriz.
we_never_request_article_or:
  en: We never request an article or an image.
  tr: Haber sayfası ya da görsel istemeyiz.
cookie_you_set_in_redirect:
  en: A cookie that you set in a redirect is sent back until the redirects end, and then forgotten.
  tr: Bir yönlendirmede verdiğiniz çerezi yönlendirmeler bitene kadar geri gönderir, sonra unuturuz.
to_find_your_feeds_when:
  en: "To find your feeds, when your site is added, when its feeds fail, and about once a month, we also request:"
  tr: "Siteniz eklendiğinde, akışları okunamadığında ve yaklaşık ayda bir, akışlarınızı bulmak için şunları da isteriz:"
your_home_page_and_feeds:
  en: Your home page, and the feeds that it announces.
  tr: Ana sayfanızı ve orada duyurulan akışları.
its_other_links_whose_label:
  en: Its other links whose label or address says that they are feeds. Once three such links have led to other web pages, we follow no more.
  tr: Etiketi ya da adresi akış olduğunu söyleyen diğer bağlantıları. Bu bağlantılardan üçü başka web sayfalarına çıkarsa kalanları izlemeyiz.
one_page_lists_your_feeds:
  en: One page that lists your feeds, and the feeds on it.
  tr: Akışlarınızı listeleyen bir sayfayı ve o sayfadaki akışları.
few_common_feed_addresses_and:
  en: A few common feed addresses and some of your sitemaps, ordinary ones included.
  tr: Yaygın birkaç akış adresini ve sıradan olanlar dahil bazı site haritalarınızı.
what_we_keep:
  en: What we keep
  tr: Neleri saklıyoruz?
each_item_title_up_to:
  en: "Of each item: the title, up to 500 characters of the summary, the link, the date and the image’s address. Never the full text."
  tr: Her haberin başlığını, özetinin en çok 500 karakterini, bağlantısını, tarihini ve görselinin adresini. Tam metni hiçbir zaman saklamayız.
summary_never_passed_on_to:
  en: The summary is never passed on to customers. Our own staff see the few words of it around a name, to check the match.
  tr: Özet müşterilere hiçbir zaman iletilmez. Eşleşmeyi denetlemek için kendi çalışanlarımız özetin yalnızca adın çevresindeki birkaç sözcüğünü görür.
item_no_customer_looking_for:
  en: An item that no customer is looking for is deleted within %s.
  tr: Hiçbir müşterinin aramadığı haber %s içinde silinir.
item_mentions_what_customer_follows:
  en: An item that mentions what a customer follows is kept for %s.
  tr: Bir müşterinin takip ettiği konudan söz eden haber %s saklanır.
to_take_item_down_list_its:
  en: To take an item down, list its ID with an expiry in the past (dcterms:valid) and an update date newer than its last (dcterms:modified).
  tr: Bir haberi kaldırmak için kimliğini, geçmiş bir bitiş tarihiyle (dcterms:valid) ve öncekinden yeni bir güncelleme tarihiyle
    (dcterms:modified) listeleyin.
once_we_have_read_leaves:
  en: Once we have read that, it leaves our pages at once, and our database within a day.
  tr: Bunu okuduğumuzda haber sayfalarımızdan hemen, veritabanımızdan bir gün içinde kalkar.
how_often_we_come:
  en: How often we come
  tr: Ne sıklıkta geliyoruz?
news_feed_read_at_intervals_between:
  en: A news feed is read at intervals between %s and %s, depending on how much it publishes, and less often if it is large or you ask for that.
  tr: Bir haber akışını, yayın sıklığına göre %s ile %s arasında değişen aralıklarla; büyükse ya da siz isterseniz daha seyrek okuruz.
each_failure_doubles_wait_up:
  en: Each failure doubles the wait, up to %s, and after %d in a row we only try once a month.
  tr: Her hata beklemeyi ikiye katlar (en çok %s); art arda %d hatadan sonra yalnızca ayda bir deneriz.
feed_we_read_for_its_followers:
  en: A feed that we read for its followers is usually read every 30 minutes to 8 hours, and every 10 minutes at the most.
  tr: Takipçileri için okuduğumuz bir akışı genellikle 30 dakika ile 8 saat arasında, en sık 10 dakikada bir okuruz.
once_falls_silent_read_daily:
  en: Once it falls silent it is read daily or weekly. Without followers it is not read. Each failure doubles the wait.
  tr: Sessizleşince günde ya da haftada bir okuruz. Takipçisi yoksa okumayız. Her hata beklemeyi ikiye katlar.
your_server_gets_one_request:
  en: Your server gets one request from us at a time.
  tr: Sunucunuza aynı anda yalnızca bir istek göndeririz.
we_leave_between_requests:
  en: We leave %s between requests.
  tr: İstekler arasında %s bekleriz.
request_gets_no_answer_at:
  en: A request that gets no answer at all is tried once more from %s.
  tr: Hiç yanıt alamayan bir isteği %s adresinden bir kez daha deneriz.
our_requests_are_conditional_but:
  en: Our requests are conditional, but for one after a day of 304s, and for as long as your validators do not change with your news.
  tr: İsteklerimiz koşulludur. Yalnızca bir gün boyunca 304 aldıktan sonra bir kez ve doğrulayıcılarınız haberlerinizle birlikte
    değişmediği sürece koşulsuz isteriz.
we_obey_crawl_delay_up:
  en: We obey Crawl-delay (up to an hour) and Retry-After (up to a day). A feed is fetched once for all our customers.
  tr: Crawl-delay (bir saate kadar) ve Retry-After (bir güne kadar) değerlerine uyarız. Bir akış, tüm müşterilerimiz için bir kez indirilir.
how_to_stop_us:
  en: How to stop us
  tr: Bizi nasıl durdurursunuz?
add_these_two_lines_to:
  en: Add these two lines to your robots.txt. They take effect within 24 hours.
  tr: robots.txt dosyanıza şu iki satırı ekleyin. En geç 24 saat içinde geçerli olur.
our_requests_come_from_these:
  en: Our requests come from these addresses.
  tr: İsteklerimiz şu adreslerden gelir.
whom_to_write_to:
  en: Whom to write to
  tr: Kime yazabilirsiniz?
write_to_us_if_you:
  en: Write to us if you would like us to come less often, stay away, read another address or erase something.
  tr: Daha seyrek gelmemizi, hiç gelmememizi, başka bir adresi okumamızı ya da bir içeriği silmemizi isterseniz bize yazın.

# web/templates/portal
latest_articles:
  en: Latest articles
  tr: Son haberler
all_articles:
  en: All articles
  tr: Tüm haberler
your_reports:
  en: Your reports
  tr: Raporlarınız

# web/templates/proposals
exception_would_have_left_out:
  en: "This exception would have left out %d that are not hidden:"
  tr: "Bu istisna, gizlenmemiş %d yansımayı dışarıda bırakırdı:"
exception_leaves_out_no_other:
  en: "This exception leaves out no other mention:"
  tr: "Şu istisna başka hiçbir yansımayı elemiyor:"
add_and_hide_unread:
  en: Add it, and hide %d unread
  tr: Ekle ve bakılmamış %d haberi gizle
add_the_exception:
  en: Add the exception
  tr: İstisnayı ekle
no_keep_these:
  en: No, keep these
  tr: Hayır, bunlar kalsın
no_context_keeps_bringing_news:
  en: No context keeps bringing news that is not about the name.
  tr: Adla ilgisiz haber getirip duran bir bağlam yok.

# web/templates/report
n_articles_may_bad_news_and:
  en: "%d articles may be bad news, and have no tone yet. The report lists only what is marked negative."
  one: "%d article may be bad news, and has no tone yet. The report lists only what is marked negative."
  tr: Olumsuz olabilecek %d haberin tonu henüz seçilmedi. Raporda yalnızca olumsuz olarak işaretlenenler listelenir.
read_them:
  en: Read them
  tr: Haberleri oku
share_voice_needs_watch_for:
  en: Share of voice needs a watch for the customer’s own name, and one for a competitor.
  tr: Ses payı için müşterinin kendi adına bir takip, bir de rakip takibi gerekir.

# web/templates/rows
choose:
  en: Choose
  tr: Seç
confirm_as_negative:
  en: Confirm as negative
  tr: Olumsuz olarak onayla
latest:
  en: latest %s
  tr: sonuncusu %s
reprint:
  en: reprint
  tr: kopya
mixed_tone:
  en: Mixed tone
  tr: Karışık ton
n_new:
  en: "%d new"
  tr: "%d yeni"
publisher_has_since_removed_name:
  en: The publisher has since removed the name
  tr: Yayın, adı sonradan haberden çıkardı
restore:
  en: Restore
  tr: Geri getir
looked_at:
  en: Looked at
  tr: Bakıldı
looked_at_and_on:
  en: looked at, and on
  tr: bakıldı, sonraki
up:
  en: up
  tr: önceki
positive_neutral_negative:
  en: positive, neutral, negative
  tr: olumlu, nötr, olumsuz
star:
  en: star
  tr: yıldız
tag_pages:
  en: tag
  tr: etiket
last_tag_again:
  en: last tag again
  tr: son etiket
hide_edits:
  en: hide
  tr: gizle
edit_pages:
  en: edit
  tr: düzenle
unfold:
  en: unfold
  tr: genişlet
undo_pages:
  en: undo
  tr: geri al
desk_pages:
  en: desk
  tr: masa
for_the_ticked:
  en: For the ticked
  tr: Seçilenler için
add_the_note:
  en: Add the note
  tr: Notu ekle
merge:
  en: Merge
  tr: Birleştir

# web/templates/screen
provinces:
  en: Provinces
  tr: İller
cancel:
  en: Cancel
  tr: Vazgeç

# web/templates/try
see_what_would_have_found:
  en: See what it would have found in the last %s, then save it as a watch.
  tr: Son %s içinde neler bulacağını görün, sonra takip olarak kaydedin.
query_has_mistake_pages:
  en: "The query has a mistake:"
  tr: "Sorguda hata var:"
searched_for_as_word_operator:
  en: “%s” is searched for as a word. The operator is %s.
  tr: “%s” bir sözcük olarak aranıyor. İşleç için %s yazın.
query_matches_so_much_count:
  en: This query matches so much that the count covers only the last %s.
  tr: Bu sorgu çok fazla haberle eşleştiği için yalnızca son %s sayıldı.
the_latest:
  en: The latest %d
  tr: En yeni %d haber
nothing_matched:
  en: Nothing matched
  tr: Eşleşen haber yok
you_can_still_save_and:
  en: You can still save it, and it will catch what is published from now on.
  tr: Yine de kaydedebilirsiniz; bundan sonra yayımlananları yakalar.
results_appear_here:
  en: Results appear here
  tr: Sonuçlar burada görünür
titles_and_summaries_are_searched:
  en: Titles and summaries are searched. Trying a query stores nothing.
  tr: Başlıklarda ve özetlerde aranır. Denemek hiçbir şeyi kaydetmez.
narrow_it_down:
  en: Narrow it down
  tr: Daraltın
counted_in:
  en: Counted in %s
  tr: "%s içinde sayıldı"
only_the_organisation:
  en: Only the organisation
  tr: Yalnızca kurum
keeps:
  en: keeps %s
  tr: "%s kalır"
leave_out:
  en: Leave out
  tr: Çıkar
removes:
  en: removes %s
  tr: "%s elenir"
save_as_a_watch:
  en: Save as a watch
  tr: Takip olarak kaydet
save_the_watch:
  en: Save the watch
  tr: Takibi kaydet
how_to_write_query:
  en: How to write a query
  tr: Sorgu nasıl yazılır?
word_with_any_turkish_suffixes:
  en: A word, with any Turkish suffixes
  tr: Bir sözcük, aldığı eklerle birlikte
a_phrase:
  en: A phrase
  tr: Bir söz öbeği
organisation_not_person_place_or:
  en: The organisation, not a person, a place or a word
  tr: Kişi, yer ya da sözcük değil, o adı taşıyan kurum
word_except_inside_phrase:
  en: The word, except inside that phrase
  tr: Sözcük, o öbeğin içinde geçtiği yerler dışında
both_and_either:
  en: Both, and either
  tr: İkisi birden; ikisinden biri
first_without_second:
  en: The first without the second
  tr: İlki geçsin, ikincisi geçmesin
within_five_words_each_other:
  en: Within five words of each other
  tr: En çok beş sözcük arayla
in_the_title_only:
  en: In the title only
  tr: Yalnızca başlıkta

# web/templates/unsubscribe
you_have_unsubscribed:
  en: You have unsubscribed
  tr: Abonelikten çıktınız
these_mails_no_longer_go:
  en: These mails no longer go to %s. To get them again, ask whoever sent them.
  tr: Bu iletiler artık %s adresine gönderilmiyor. Yeniden almak için gönderene başvurun.
unsubscribe:
  en: Unsubscribe
  tr: Abonelikten çık
digest_goes_to:
  en: The digest of %s goes to %s.
  tr: "%s bülteni %s adresine gönderiliyor."
alert_for_goes_to:
  en: The alert for %s goes to %s.
  tr: "%s uyarısı %s adresine gönderiliyor."
send_it_no_more:
  en: Send it no more
  tr: Artık gönderilmesin

# web/tokens
last_used:
  en: Last used
  tr: Son kullanım
no_token_is_here:
  en: No token is here.
  tr: Burada anahtar yok.
tokens:
  en: Tokens
  tr: API anahtarları
token_lets_program_use_api:
  en: A token lets a program use the API.
  tr: Anahtar, bir programın API’yi kullanmasını sağlar.
the_apis_reference:
  en: The API’s reference
  tr: API belgeleri
revoke:
  en: Revoke
  tr: İptal et
make_a_token:
  en: Make a token
  tr: Anahtar üret
copy_now_because_not_shown:
  en: Copy it now, because it is not shown again.
  tr: Şimdi kopyalayın; bir daha gösterilmez.
token:
  en: Token
  tr: Anahtar
revoke_pages:
  en: Revoke %s?
  tr: "%s iptal edilsin mi?"
program_uses_token_shut_out:
  en: The program that uses this token is shut out at once.
  tr: Bu anahtarı kullanan programın erişimi hemen kesilir.

# web/triage
positive:
  en: Positive
  tr: Olumlu
neutral:
  en: Neutral
  tr: Nötr
negative:
  en: Negative
  tr: Olumsuz
write_the_tag_first:
  en: Write the tag first.
  tr: Önce etiketi yazın.
write_note_first_added_to:
  en: Write the note first. It is added to what the ticked ones have.
  tr: Önce notu yazın. Not, işaretli haberlerin notlarına eklenir.

# web/try
choose_one_your_customers:
  en: Choose one of your customers.
  tr: Müşterilerinizden birini seçin.

# web/users
analyst:
  en: Analyst
  tr: Analist
client:
  en: Client
  tr: Müşteri kullanıcısı
metrics:
  en: Metrics
  tr: Ölçümler
users:
  en: Users
  tr: Kullanıcılar
for_analyst_covers_later_customers:
  en: For an analyst. It covers later customers too.
  tr: Analist içindir. Sonradan eklenen müşterileri de kapsar.
client_or_analyst_sees_only:
  en: A client or an analyst sees only these. An admin needs none.
  tr: Müşteri kullanıcısı ya da analist yalnızca bunları görür. Yönetici için seçim gerekmez.
there_no_user_begin_with:
  en: There is no user. Begin with an admin for yourself.
  tr: Kullanıcı yok. Kendiniz için bir yönetici ekleyerek başlayın.
invited:
  en: Invited
  tr: Davet edildi
invite_someone:
  en: Invite someone
  tr: Birini davet et
invite:
  en: Invite
  tr: Davet et
give_them_link_at_which:
  en: Give them this link, at which to choose a password. It is shown only now.
  tr: Parolasını belirlemesi için bu bağlantıyı kendisine iletin. Bağlantı yalnızca şimdi gösterilir.
works_once_until:
  en: Works once, until
  tr: Tek kullanımlık; son geçerlilik
they_have_been_mailed_link:
  en: They have been mailed a link at which to choose a password. This one works too.
  tr: Parolasını belirleyeceği bağlantı e-postayla gönderildi. Aşağıdaki de geçerlidir.
these_pages_now_need_you:
  en: These pages now need you to sign in. Choose your password before you leave.
  tr: Bu sayfalar artık giriş yapmanızı istiyor. Ayrılmadan önce parolanızı belirleyin.
reset_the_password:
  en: Reset the password
  tr: Parolayı sıfırla
reset_the_password_of:
  en: Reset the password of %s?
  tr: "%s için parola sıfırlansın mı?"
they_are_signed_out_present:
  en: They are signed out, the present password stops working, and you get a link at which they choose a new one.
  tr: Oturumu kapanır, şimdiki parolası geçersiz olur ve yenisini belirleyeceği bağlantı size gösterilir.
they_are_signed_out_at:
  en: They are signed out at once. What they did stays in the log of changes.
  tr: Oturumu hemen kapanır. Yaptıkları değişiklik kayıtlarında kalır.
language_of_the_mail:
  en: Language of the mail
  tr: E-postanın dili

# web/watches
own_name:
  en: Own name
  tr: Kendi adı
competitor:
  en: Competitor
  tr: Rakip
topic:
  en: Topic
  tr: Konu
preview_the_change:
  en: Preview the change
  tr: Değişikliği önizle
what_it_looks_for:
  en: What it looks for
  tr: Ne arıyor
name_and_role:
  en: Name and role
  tr: Ad ve rol
voice:
  en: Voice
  tr: Taraf
give_all_watches_one_competitor:
  en: Give all watches of one competitor its name here, and they count as one.
  tr: Bir rakibin bütün takiplerinde buraya onun adını yazarsanız hepsi tek taraf sayılır.
for_agencys_own_work_its:
  en: For the agency’s own work. Its name, and what it alone finds, reach no client.
  tr: Ajansın kendi çalışması içindir. Adı da yalnızca onun bulduğu haberler de müşteriye ulaşmaz.
add_the_article:
  en: Add the article
  tr: Haberi ekle
page_never_fetched_and_no:
  en: The page is never fetched, and no alert is sent.
  tr: Sayfa hiçbir zaman indirilmez ve uyarı gönderilmez.
published_if_you_know_when:
  en: Published, if you know when
  tr: Yayımlanma zamanı (biliyorsanız)
move_to_another_customer:
  en: Move to another customer
  tr: Başka bir müşteriye taşı
its_mentions_go_along_its:
  en: Its mentions go along. Its alerts and its Atom address end, because they lead to the present customer.
  tr: Yansımaları da taşınır. Uyarıları ve Atom adresi şimdiki müşteriye ulaştığı için kaldırılır.
would_added_from_last_few:
  en: "Would be added from the last few days: %s"
  tr: "Son birkaç günden eklenecek: %s"
no_longer_matched_of:
  en: "No longer matched: %s of %s"
  tr: "Artık eşleşmeyen: %s / %s"
n_mentions:
  en: "%d mentions"
  one: "%d mention"
  tr: "%d yansıma"
also_delete_past_mentions_no:
  en: "Also delete the past mentions that no longer match: %d"
  tr: "Artık eşleşmeyen geçmiş yansımaları da sil: %d"
otherwise_they_stay_and_only:
  en: Otherwise they stay, and only new articles go by the new query.
  tr: İşaretlemezseniz kalırlar; yeni sorgu yalnızca yeni haberlere uygulanır.
query_has_changed_since_preview:
  en: The query has changed since the preview, so nothing is saved yet. This is what it would delete now.
  tr: Sorgu önizlemeden sonra değişti, bu yüzden henüz kaydedilmedi. Şimdi silinecek olanlar aşağıda.
times_are_written_like_2026:
  en: Times are written like 2026-01-31T08:30.
  tr: Zaman 2026-01-31T08:30 biçiminde yazılır.
its_mentions_go_with_and:
  en: Its mentions go with it, and so do the articles that no other watch found. To change what it finds, edit its query instead.
  tr: Yansımaları ve başka hiçbir takibin bulmadığı haberler de onunla birlikte silinir. Bulduklarını değiştirmek istiyorsanız sorgusunu düzenleyin.
early_warning:
  en: Early warning
  tr: Erken uyarı
early_warnings:
  en: Early warnings
  tr: Erken uyarılar
dossiers:
  en: Dossiers
  tr: Dosyalar
open_the_dossier:
  en: Open the dossier
  tr: Dosyayı aç
start_a_crisis_file:
  en: Start a crisis file
  tr: Kriz dosyası aç
dossier:
  en: Dossier
  tr: Dosya
only_what_may_be_bad:
  en: Only what may be bad news, with early warnings from the provinces. That is a guess, so send it to the agency alone.
  tr: Yalnızca kötü haber olabilecekler ve illerden gelen erken uyarılar. Bu bir tahmindir; yalnızca ajansa gönderin.
a_new_turn_the_first:
  en: A new turn, the first national outlet, a doubling
  tr: Yeni gelişme, ilk ulusal yayın, ikiye katlanma
it_sends_nothing_because_its:
  en: It sends nothing, because its dossier is not shared and its recipient is a client.
  tr: Dosyası paylaşılmadığı ve alıcısı bir müşteri kullanıcısı olduğu için hiçbir şey göndermiyor.
only_spreading_spikes_and_early:
  en: Only spreading, spikes and early warnings
  tr: Yalnızca yayılma, ani artış ve erken uyarılar
what_publishers_changed:
  en: What publishers changed
  tr: Yayıncıların değiştirdikleri
put_into_a_dossier:
  en: Put into a dossier
  tr: Dosyaya ekle
is_not_a_date_and:
  en: “%s” is not a date and time.
  tr: “%s” bir tarih ve saat değil.
spreading:
  en: Spreading
  tr: Yayılma
quiet_hours:
  en: Quiet hours
  tr: Sessiz saatler
like_22_00_08_00:
  en: Like 22:00-08:00. What comes meanwhile is sent as one message afterwards.
  tr: Örneğin 22:00-08:00. Bu arada gelenler, sonrasında tek iletiyle gönderilir.
sent_even_in_quiet_hours:
  en: Sent even in quiet hours
  tr: Sessiz saatlerde de gönderilsin
there_is_no_telegram_bot:
  en: There is no Telegram bot yet. An admin sets one on the page Mail and Telegram.
  tr: Henüz Telegram botu yok. Bir yönetici E-posta ve Telegram sayfasından ayarlayabilir.
connect_a_group:
  en: Connect a group
  tr: Grup bağla
connect_a_chat:
  en: Connect a chat
  tr: Sohbet bağla
connect_me:
  en: Connect me
  tr: Beni bağla
open_a_link_and_press:
  en: Open a link and press Start, or send it to whoever should get the news. A test message follows in a few seconds.
  tr: Bağlantıyı açıp Başlat’a basın ya da haberleri alacak kişiye gönderin. Birkaç saniye içinde bir deneme iletisi gelir.
for_a_person:
  en: For a person
  tr: Kişi için
for_a_group:
  en: For a group
  tr: Grup için
to_post_in_a_channel:
  en: To post in a channel that has the bot
  tr: Botun bulunduğu kanala yazılacak ileti
for_telegram_leave_it_empty:
  en: For Telegram, leave it empty.
  tr: Telegram için boş bırakın.
for_quiet_hours_leave_it:
  en: For quiet hours. Leave it empty for %s.
  tr: Sessiz saatler için. Boş kalırsa %s kullanılır.
no_chat_is_connected_yet_2:
  en: No chat is connected yet
  tr: Henüz sohbet bağlanmadı
no_mail_goes_out_yet:
  en: No mail goes out yet, because no mail server is set. An admin sets one on the page Mail and Telegram.
  tr: Posta sunucusu ayarlanmadığı için henüz e-posta gitmiyor. Bir yönetici E-posta ve Telegram sayfasından ayarlayabilir.
it_is_saved_and_never:
  en: It is saved, and never shown. Leave this empty to keep it.
  tr: Kayıtlı ve hiçbir zaman gösterilmez. Aynı kalması için boş bırakın.
mail_server_2:
  en: Mail server
  tr: Posta sunucusu
invitations_alerts_and_digests_are:
  en: Invitations, alerts and digests are sent through it. Your mail provider gives these details.
  tr: Davetler, uyarılar ve bültenler buradan gönderilir. Bu bilgileri e-posta sağlayıcınız verir.
port:
  en: Port
  tr: Bağlantı noktası
usually_587_or_465:
  en: Usually 587, or 465.
  tr: Genellikle 587 ya da 465.
user_name:
  en: User name
  tr: Kullanıcı adı
senders_address:
  en: Sender’s address
  tr: Gönderen adresi
leave_it_empty_if_that:
  en: Leave it empty if that is the user name.
  tr: Kullanıcı adıyla aynıysa boş bırakın.
send_a_test_to:
  en: Send a test to
  tr: Deneme iletisi gidecek adres
whoever_runs_medya_has_given:
  en: Whoever runs Medya has given it a mail server, which is used in place of this one.
  tr: Medya’yı çalıştıran kişi başka bir posta sunucusu tanımlamış; bunun yerine o kullanılıyor.
in_telegram_write_newbot_to:
  en: In Telegram, write /newbot to @BotFather, and paste the token that it gives you.
  tr: Telegram’da @BotFather’a /newbot yazın ve verdiği anahtarı buraya yapıştırın.
the_bots_token:
  en: The bot’s token
  tr: Botun anahtarı
it_is_never_shown_again:
  en: It is never shown again. An empty one removes it.
  tr: Bir daha gösterilmez. Boş kaydederseniz silinir.
bot:
  en: Bot
  tr: Bot
telegram_has_not_accepted_the:
  en: Telegram has not accepted the token yet. Reload this page in a moment, and check the token if this stays.
  tr: Telegram anahtarı henüz kabul etmedi. Biraz sonra sayfayı yenileyin; bu yazı kalırsa anahtarı denetleyin.
mail_and_telegram:
  en: Mail and Telegram
  tr: E-posta ve Telegram
guide:
  en: Guide
  tr: Kılavuz
