# account/access
role_must_admin_analyst_or:
  en: the role must be admin, analyst or client
  tr: rol yönetici, analist ya da müşteri kullanıcısı olmalı
only_analyst_or_client_can:
  en: only an analyst or a client can be limited to customers
  tr: yalnızca analistler ve müşteri kullanıcıları müşterilerle sınırlanabilir
client_cannot_have_all_customers:
  en: a client cannot have all customers
  tr: bir müşteri kullanıcısı tüm müşterileri göremez
client_needs_customer:
  en: a client needs a customer
  tr: müşteri kullanıcısı için bir müşteri seçilmeli
choose_either_some_customers_or:
  en: choose either some customers or all customers
  tr: ya bazı müşterileri ya da tüm müşterileri seçin
choose_analysts_customers_or_all:
  en: choose the analyst's customers, or all customers
  tr: analistin müşterilerini ya da tüm müşterileri seçin
admin_edits:
  en: admin
  tr: yönetici
analyst_edits:
  en: analyst
  tr: analist
client_edits:
  en: client
  tr: müşteri kullanıcısı
metrics_edits:
  en: metrics
  tr: ölçümler
for_all_customers:
  en: "%s for all customers"
  tr: "%s: tüm müşteriler"
for_no_customer:
  en: "%s for no customer"
  tr: "%s: müşterisi yok"
for:
  en: "%s for %s"
  tr: "%s: %s"

# account/analysts
no_analyst:
  en: no analyst
  tr: sorumlu analist yok
analyst_2:
  en: analyst %s
  tr: sorumlu analist %s
not_analyst_who_sees_customer:
  en: "%s is not an analyst who sees that customer"
  tr: "%s bu müşteriyi gören bir analist değil"
customer_set:
  en: customer set
  tr: Müşteri düzenlendi

# account/first_admin
user_add:
  en: user add
  tr: Kullanıcı eklendi

# account/invitation
no_worker_serves_pages_so:
  en: "no worker serves the pages, so a link would lead nowhere: start one with --web-listen"
  tr: sayfaları sunan bir işçi süreci olmadığı için bağlantı hiçbir yere çıkmaz

# account/passwords
user_password:
  en: user password
  tr: Parola belirlendi

# account/tokens
token_add:
  en: token add
  tr: Anahtar oluşturuldu
token_remove:
  en: token remove
  tr: Anahtar iptal edildi

# account/users
only_another_admin_can_remove:
  en: only another admin can remove you, or change your role
  tr: sizi ancak başka bir yönetici kaldırabilir ya da rolünüzü değiştirebilir
user_set:
  en: user set
  tr: Kullanıcı düzenlendi
user_reset:
  en: user reset
  tr: Parola sıfırlandı
user_remove:
  en: user remove
  tr: Kullanıcı kaldırıldı

# caller/changes
list:
  en: "%s, %s"
  tr: "%s, %s"
search_has_at_most_words:
  en: a search has at most %d words
  tr: bir arama en çok %d sözcük olabilir

# caller/errors
no_worker_running_start_medya:
  en: "no worker is running: start `medya worker`"
  tr: çalışan bir işçi süreci yok

# caller/names
name_must_one_line_1:
  en: a name must be one line of 1 to %d characters, with no space around it
  tr: ad, başında ve sonunda boşluk olmayan, 1 ile %d karakter arasında tek bir satır olmalı
name_at_most_tags_each:
  en: name at most %d tags, each of at most %d characters
  tr: en çok %d etiket yazın; her biri en çok %d karakter olabilir

# coverage/articles_sql
limit_must_from_1_to:
  en: the limit must be from 1 to %d
  tr: sınır 1 ile %d arasında olmalı

# coverage/cursor
cursor_not_one_earlier_page:
  en: the cursor is not one that an earlier page gave
  tr: imleç, önceki bir sayfanın verdiği imleç değil
hidden_mentions_have_no_cursor:
  en: hidden mentions have no cursor
  tr: gizlenen yansımaların imleci yoktur

# coverage/dates
period_not_one_15m_1h:
  en: the period is not one of 15m, 1h, 24h, 7d, 30d, 90d and 1y
  tr: dönem, sunulan seçeneklerden biri değil
dates_are_written_like_2026:
  en: dates are written like 2026-01-31
  tr: tarihler 2026-01-31 biçiminde yazılır
date_must_in_years_to:
  en: a date must be in the years %s to %s
  tr: tarih %s ile %s yılları arasında olmalı
period_ends_before_begins:
  en: the period ends before it begins
  tr: dönem, başlamadan bitiyor

# coverage/erasure_plan
erasure_goes_by_only_one:
  en: an erasure goes by only one of a link, a site and a query
  tr: silme işlemi bağlantı, site ve sorgudan yalnızca biriyle yapılır
only_erasure_by_query_can:
  en: "only an erasure by query can stand: a link stays erased anyway, and a site can be blocked"
  tr: "yalnızca sorguyla silme sürekli olabilir: silinen bağlantı zaten geri gelmez, site ise engellenebilir"
a_link_on:
  en: a link on %s
  tr: "%s sitesindeki bir bağlantı"
the_site:
  en: the site %s
  tr: "%s sitesi"
a_query:
  en: a query
  tr: bir sorgu

# coverage/erasures
item_erase:
  en: item erase
  tr: Haberler silindi
held_items:
  en: "held items: %d"
  tr: "silinen haber: %d"
item_erase_from_now_on:
  en: item erase --from-now-on
  tr: Sonraki haberler de silinecek
erasure_lift:
  en: erasure lift
  tr: Silme işlemi kaldırıldı

# coverage/events
at_most_events_can_merged:
  en: at most %d events can be merged at once
  tr: Bir seferde en çok %d olay birleştirilebilir.
choose_at_least_two_different:
  en: choose at least two different events to merge
  tr: Birleştirmek için en az iki farklı olay seçin.
only_events_one_customer_can:
  en: only the events of one customer can be merged
  tr: yalnızca aynı müşterinin olayları birleştirilebilir
event_merge:
  en: event merge
  tr: Olaylar birleştirildi
into_another_event:
  en: into another event
  tr: başka bir olayla
an_event:
  en: an event
  tr: bir olay
article_only_one_its_event:
  en: that article is the only one of its event
  tr: bu haber, olayının tek haberi
an_article:
  en: an article
  tr: bir haber
event_detach:
  en: event detach
  tr: Yansıma olaydan çıkarıldı
out_of_its_event:
  en: out of its event
  tr: kendi başına bir olay oldu
cannot_undone_because_has_been:
  en: that cannot be undone, because it has been undone already or the event has been changed since
  tr: "geri alınamıyor: ya zaten geri alınmış ya da olay o zamandan beri değişmiş"
event_undo:
  en: event undo
  tr: Olay değişikliği geri alındı

# coverage/filter
limit_cannot_negative:
  en: the limit cannot be negative
  tr: sınır eksi olamaz
search_has_at_most_characters:
  en: a search has at most %d characters
  tr: bir arama en çok %d karakter olabilir
whether_name_in_headline_true:
  en: whether the name is in the headline is true or false
  tr: adın başlıkta geçip geçmediği true ya da false olarak yazılır

# coverage/medium
online:
  en: Online
  tr: İnternet
print:
  en: Print
  tr: Basın
television:
  en: Television
  tr: Televizyon
radio:
  en: Radio
  tr: Radyo
p:
  en: p. %s
  tr: s. %s
no_medium_write_online_print:
  en: "%q is no medium: write online, print, tv or radio"
  tr: "%q bir mecra değil: internet, basın, TV ya da radyo yazın"

# coverage/missed
mention_add:
  en: mention add
  tr: Yansıma eklendi
a_mention:
  en: a mention
  tr: bir yansıma
watch_has_article_already_though:
  en: the watch has that article already, though it may be hidden
  tr: bu haber takipte zaten var; gizlenmiş olabilir
date_publication_cannot_right:
  en: the date of publication cannot be right
  tr: yayımlanma tarihi doğru olamaz
article_has_been_taken_down:
  en: that article has been taken down or erased
  tr: bu haber yayından kaldırılmış ya da silinmiş
title_has_1_to_characters:
  en: a title has 1 to %d characters
  tr: başlık 1 ile %d karakter arasında olmalı

# coverage/outside/clipping
the_headline_is_missing:
  en: the headline is missing
  tr: başlık yazılmamış
the_date_is_missing:
  en: the date is missing
  tr: tarih yazılmamış
date_cannot_right:
  en: the date %s cannot be right
  tr: "%s tarihi doğru olamaz"
medium_missing_add_column_for:
  en: "the medium is missing: add a column for it, or choose one for the whole file"
  tr: "mecra yazılmamış: bir mecra sütunu ekleyin ya da dosyanın tamamı için mecra seçin"
not_web_address:
  en: "%q is not a web address"
  tr: "%q bir web adresi değil"
the_outlet_is_missing:
  en: the outlet is missing
  tr: yayın yazılmamış
page_or_duration_has_at:
  en: a page or a duration has at most %d characters
  tr: sayfa ya da süre en çok %d karakter olabilir

# coverage/outside/columns
time_of_day:
  en: Time of day
  tr: Saat
page_edits:
  en: Page
  tr: Sayfa
duration:
  en: Duration
  tr: Süre
keyword:
  en: Keyword
  tr: Anahtar kelime
column_assigned_as_field_heading:
  en: a column is assigned as FIELD=HEADING, and the fields are %s
  tr: "sütun ALAN=BAŞLIK biçiminde atanır; alanlar: %s"

# coverage/outside/correction
coverage_correct:
  en: coverage correct
  tr: haber düzeltildi
feed_has_brought_article_so:
  en: a feed has brought this article, so only its publisher can change it
  tr: bu haber bir akıştan geldi; yalnızca yayıncısı değiştirebilir

# coverage/outside/file
file_has_more_than_limit_rows:
  en: the file has more than the limit of %d rows
  tr: dosya %d satır sınırını aşıyor
no_columns_for_headline_and:
  en: "no columns for the headline and the date were found: assign them by hand"
  tr: "başlık ve tarih sütunları bulunamadı: bunları siz seçin"
line_edits:
  en: "line %d: %s"
  tr: "%d. satır: %s"

# coverage/outside/imports
coverage_undo:
  en: coverage undo
  tr: yükleme geri alındı

# coverage/outside/upload
has_no_watch_yet_and:
  en: "%s has no watch yet, and every article needs one"
  tr: "%s için henüz takip yok; her haberin bir takibi olmalı"
dates_are_day_first_or:
  en: dates are day-first or month-first
  tr: tarihlerde ya gün ya ay önce gelir
file_has_no_column:
  en: the file has no column %q
  tr: dosyada %q sütunu yok
watch_was_removed_or_moved:
  en: "a watch was removed or moved meanwhile, so nothing was added: try again"
  tr: "bu arada bir takip kaldırıldığı ya da taşındığı için haber eklenmedi: yeniden deneyin"
coverage_import:
  en: coverage import
  tr: kupür listesi yüklendi
an_upload:
  en: an upload
  tr: bir yükleme

# coverage/query_search
search_finds_over_articles_narrow:
  en: "the search finds over %d articles: narrow it, or choose a customer or a shorter period"
  tr: "arama %d haberden fazlasını buluyor: daraltın, bir müşteri ya da daha kısa bir dönem seçin"

# coverage/rules
tag_edits:
  en: tag %q
  tr: "etiket: %q"
tone_edits:
  en: tone %s
  tr: "ton: %s"
rule_must_tag_set_tone:
  en: a rule must tag, set a tone or hide
  tr: kural etiketlemeli, ton belirlemeli ya da gizlemeli
customer_has_at_most_rules:
  en: a customer has at most %d rules
  tr: bir müşterinin en çok %d kuralı olabilir
rule_add:
  en: rule add
  tr: Kural eklendi
choose_some_customers_or_all:
  en: choose some customers, or all customers
  tr: birkaç müşteri ya da tüm müşterileri seçin
all_customers_have_rule_already:
  en: all customers have that rule already
  tr: bu kural zaten tüm müşterilerde var
a_rule:
  en: a rule
  tr: bir kural
rule_remove:
  en: rule remove
  tr: Kural kaldırıldı

# coverage/triage_edit
tone_positive_neutral_negative_or:
  en: the tone is positive, neutral, negative or none
  tr: ton olumlu, nötr ya da olumsuz olur veya hiç olmaz
has_changed_note_meanwhile_to:
  en: "%s has changed the note meanwhile, to “%s”. Save again to replace that with yours"
  tr: "%s bu arada notu şöyle değiştirdi: “%s”. Yerine kendi notunuzu yazmak için yeniden kaydedin"
note_has_at_most_characters:
  en: a note has at most %d characters
  tr: not en çok %d karakter olabilir
article_has_at_most_tags:
  en: an article has at most %d tags, each of at most %d characters
  tr: bir haberin en çok %d etiketi olabilir, her biri en çok %d karakter

# coverage/triage_edits
choose_from_1_to_articles:
  en: choose from 1 to %d articles or events
  tr: 1 ile %d arasında haber ya da olay seçin

# coverage/triage_log
positive_edits:
  en: positive
  tr: olumlu
neutral_edits:
  en: neutral
  tr: nötr
negative_edits:
  en: negative
  tr: olumsuz
none:
  en: none
  tr: yok
mention_triage:
  en: mention triage
  tr: Yansıma değerlendirildi
mention_hide:
  en: mention hide
  tr: Yansıma gizlendi
mention_unhide:
  en: mention unhide
  tr: Yansıma geri getirildi
a_story:
  en: a story
  tr: bir haber grubu
story_triage:
  en: story triage
  tr: Haber grubu değerlendirildi
story_hide:
  en: story hide
  tr: Haber grubu gizlendi
story_unhide:
  en: story unhide
  tr: Haber grubu geri getirildi
article_triage:
  en: article triage
  tr: Haber değerlendirildi
article_hide:
  en: article hide
  tr: Haber gizlendi
article_unhide:
  en: article unhide
  tr: Haber geri getirildi
event_triage:
  en: event triage
  tr: Olay değerlendirildi
event_hide:
  en: event hide
  tr: Olay gizlendi
event_unhide:
  en: event unhide
  tr: Olay geri getirildi
add_tags:
  en: add tags %s
  tr: "eklenen etiketler: %s"
for_the_whole_customer:
  en: for the whole customer
  tr: müşterinin tüm takiplerinde
marked_true:
  en: marked true
  tr: rapor için seçildi
marked_false:
  en: marked false
  tr: rapordan çıkarıldı
note_edits:
  en: note
  tr: not yazıldı
remove_tags:
  en: remove tags %s
  tr: "çıkarılan etiketler: %s"
tags_edits:
  en: tags %s
  tr: "etiketler: %s"

# coverage/undo
that_cannot_be_undone:
  en: that cannot be undone
  tr: bu işlem geri alınamıyor
undone:
  en: undone
  tr: geri alındı

# customer/atom
internal_watch_has_no_atom:
  en: an internal watch has no Atom feed, because anyone who has the address could read it
  tr: ajans içi bir takibin Atom akışı olmaz, çünkü adresi bilen herkes okuyabilir
watch_feed:
  en: watch feed
  tr: Takibin Atom adresi oluşturuldu
address_was_revoked_already_and:
  en: that address was revoked already, and the watch has a newer one, which is left as it is
  tr: o adres zaten iptal edilmiş; takibin yeni adresine dokunulmadı
watch_feed_revoke:
  en: watch feed --revoke
  tr: Takibin Atom adresi iptal edildi

# customer/customer
the_free_plan:
  en: the free plan
  tr: ücretsiz paket
the_pro_plan:
  en: the pro plan
  tr: profesyonel paket
the_team_plan:
  en: the team plan
  tr: ekip paketi

# customer/customers
choose_at_most_customers:
  en: choose at most %d customers
  tr: en çok %d müşteri seçin
plan_must_free_pro_or:
  en: the plan must be free, pro or team
  tr: paket ücretsiz, profesyonel ya da ekip olmalı
customer_rename:
  en: customer rename
  tr: Müşterinin adı değişti
from_edits:
  en: from %s
  tr: "önceki: %s"
customer_pause:
  en: customer pause
  tr: Müşteri duraklatıldı
customer_resume:
  en: customer resume
  tr: Müşteri sürdürüldü
active_false:
  en: "active: false"
  tr: etkin değil
active_true:
  en: "active: true"
  tr: etkin

# customer/follows
on_free_plan_and_only:
  en: "%s is on the free plan, and only pro and team may boost a feed"
  tr: "%s ücretsiz pakette; akışları yalnızca profesyonel paket ve ekip paketi hızlandırabilir"
customer_unfollow:
  en: customer unfollow
  tr: Müşteri akışı izlemeyi bıraktı
customer_follow:
  en: customer follow
  tr: Müşteri akışı izlemeye başladı
customer_follow_boost:
  en: customer follow --boost
  tr: Müşteri akışı hızlandırarak izlemeye başladı

# customer/lifecycle/move_watch
alert_remove:
  en: alert remove
  tr: Uyarı kaldırıldı

# customer/lifecycle/remove
customer_remove:
  en: customer remove
  tr: Müşteri kaldırıldı
with_watches:
  en: with %d watches
  tr: "%d takibiyle birlikte"

# customer/lifecycle/set_up
set_up_needs_one_customers:
  en: a set-up needs one of the customer's own names, and takes at most %d lines of a kind
  tr: kurulum için müşterinin en az bir kendi adı gerekir; her türden en çok %d satır yazılabilir
line_has_at_most_characters:
  en: a line has at most %d characters
  tr: bir satır en çok %d karakter olabilir
line_begins_with_has_mistake:
  en: "the line that begins with %q has a mistake: %s"
  tr: "%q diye başlayan satırda bir yanlış var: %s"
begins_two_lines:
  en: "%q begins two lines"
  tr: iki satır %q ile başlıyor

# customer/names
customer_add:
  en: customer add
  tr: Müşteri eklendi

# customer/watch_edits
watch_add:
  en: watch add
  tr: Takip eklendi
watch_edit:
  en: watch edit
  tr: Takip düzenlendi
watch_rename:
  en: watch rename
  tr: Takibin adı değişti
watch_tune:
  en: watch tune
  tr: takibi daraltma
declined_an_exception:
  en: declined an exception
  tr: bir istisna reddedildi
watch_remove:
  en: watch remove
  tr: Takip kaldırıldı
watch_move:
  en: watch move
  tr: Takip taşındı

# customer/watch_list
line_gives_watch_another_query:
  en: line %d gives the watch %q another query
  tr: "%d. satır %q takibine başka bir sorgu veriyor"
file_needs_columns_name_and:
  en: "%s: the file needs the columns name and query, and may have customer"
  tr: "%s: dosyada ad ve sorgu sütunları olmalı; müşteri sütunu da olabilir"

# customer/watches
watchs_role_own_competitor_or:
  en: a watch's role is own, competitor or topic
  tr: takibin rolü kendi adı, rakip ya da konu olur
only_competitors_watch_given_voice:
  en: "only a competitor's watch is given a voice: own watches are one voice already, and a topic has none"
  tr: "taraf yalnızca rakip takiplerine verilir: müşterinin kendi takipleri zaten tek taraftır, konuların ise tarafı olmaz"
own:
  en: own
  tr: kendi adı
competitor_edits:
  en: competitor
  tr: rakip
topic_edits:
  en: topic
  tr: konu
voice_edits:
  en: voice %q
  tr: "taraf: %q"
internal_edits:
  en: internal
  tr: ajans içi
followed_feeds_only:
  en: followed feeds only
  tr: yalnızca izlenen akışlarda
rematched:
  en: rematched
  tr: geçmişe de uygulandı
no_longer_internal:
  en: no longer internal
  tr: artık ajans içi değil
role_from:
  en: role %s, from %s
  tr: "rol: %s, önceki: %s"

# deliver/alert/alerts
the_system:
  en: the system
  tr: sistem
an_alert:
  en: an alert
  tr: bir uyarı
to_edits:
  en: "%s to %s"
  tr: "%s, alıcı: %s"
role_for_alert_whole_customer:
  en: a role is for the alert of a whole customer
  tr: rol yalnızca bir müşterinin tamamını kapsayan uyarılar içindir
client_and_concerns_are_guesses:
  en: "%s is a client, and concerns are guesses for the agency alone"
  tr: "%s bir müşteri kullanıcısı; riskli haberler ise yalnızca ajansa gösterilen tahminlerdir"
client_and_watch_internal:
  en: "%s is a client, and the watch is internal"
  tr: "%s bir müşteri kullanıcısı, takip ise ajans içi"
at_most_alerts_can_added:
  en: at most %d alerts can be added at once
  tr: bir seferde en çok %d uyarı eklenebilir
alert_add:
  en: alert add
  tr: Uyarı eklendi
watchs_alert_for_people_in:
  en: a watch's alert for people is in tr or en, and other alerts are in en
  tr: bir takibin kişilere giden uyarısı Türkçe ya da İngilizce, diğer uyarılar İngilizce olur
only_webhook_has_signing_secret:
  en: only a webhook has a signing secret
  tr: yalnızca webhook’ların imza anahtarı olur
alert_edit:
  en: alert edit
  tr: Uyarı düzenlendi
has_unsubscribed:
  en: "%s has unsubscribed"
  tr: "%s abonelikten çıktı"

# deliver/alert/pace
receiver_has_asked_to_left:
  en: the receiver has asked to be left alone for another %s
  tr: alıcı %s daha beklenmesini istedi

# deliver/alert/pauses
alert_pause:
  en: alert pause
  tr: Uyarı duraklatıldı
alert_resume:
  en: alert resume
  tr: Uyarı sürdürüldü

# deliver/alert/rounds
other_alerts_are_waiting_for:
  en: other alerts are waiting for the same receiver
  tr: başka uyarılar da aynı alıcıyı bekliyor

# deliver/alert/trigger
per_mention:
  en: per mention
  tr: her yansımada
per_story:
  en: per story
  tr: her haber grubunda
per_event:
  en: per event
  tr: her olayda
spikes_low:
  en: spikes (low)
  tr: yalnızca çok büyük ani artışlarda
spikes_normal:
  en: spikes (normal)
  tr: büyük ani artışlarda
spikes_high:
  en: spikes (high)
  tr: küçük ani artışlarda da
national_only:
  en: national only
  tr: yalnızca ulusal yayınlar
local_only:
  en: local only
  tr: yalnızca yerel yayınlar
trade_only:
  en: trade only
  tr: yalnızca sektörel yayınlar
agency_only:
  en: agency only
  tr: yalnızca ajanslar
concerns_only:
  en: concerns only
  tr: yalnızca riskli haberler
from_outlets:
  en: from %d outlets
  tr: "%d yayından başlayarak"

# deliver/alert/trigger_edits
alert_fires_per_mention_story:
  en: an alert fires per mention, story or event, or per none of them
  tr: uyarı her yansımada, haber grubunda ya da olayda gönderilir veya hiçbirinde gönderilmez
sensitivity_low_normal_or_high:
  en: the sensitivity is low, normal or high
  tr: duyarlılık düşük, normal ya da yüksek olabilir
number_outlets_must_from_1:
  en: the number of outlets must be from 1 to %d
  tr: yayın sayısı 1 ile %d arasında olmalı
spikes_count_all_mentions_so:
  en: spikes count all mentions, so they need an alert that is not limited to concerns
  tr: ani artışlar tüm yansımaları sayar; bunun için riskli haberlerle sınırlı olmayan bir uyarı gerekir
nothing_would_fire_alert:
  en: nothing would fire that alert
  tr: bu uyarıyı hiçbir şey tetiklemez
events_outlets_and_spikes_are_for:
  en: events, outlets and spikes are for the alert of a watch or a customer
  tr: olaylar, yayın sayısı ve ani artışlar yalnızca bir takibin ya da müşterinin uyarıları içindir
topic_has_no_concerns_give:
  en: "a topic has no concerns: give the watch the role own or competitor"
  tr: konu takiplerinde riskli haber aranmaz; takibin rolünü kendi adı ya da rakip yapın

# deliver/digest/approval
approver_has_no_account_with:
  en: the approver has no account with which to approve it
  tr: onaylayanın onay verebileceği bir hesabı yok

# deliver/digest/courier
none_watches_to_show_left:
  en: "none of the watches that it is to show is left: choose its sections again"
  tr: "göstereceği takiplerin hiçbiri kalmadı: bölümlerini yeniden seçin"

# deliver/digest/digests
daily:
  en: daily %s %s
  tr: her gün %s (%s)
weekly:
  en: weekly %s %s
  tr: her pazartesi %s (%s)
monthly:
  en: monthly %s %s
  tr: her ayın 1’inde %s (%s)
the_digest_of:
  en: the digest of %s
  tr: "%s bülteni"
digest_add:
  en: digest add
  tr: Bülten eklendi
digest_edit:
  en: digest edit
  tr: Bülten düzenlendi
digest_remove:
  en: digest remove
  tr: Bülten kaldırıldı
digest_send:
  en: digest send
  tr: Bülten gönderildi
digest_approve:
  en: digest approve
  tr: Bülten onaylandı
paused_and_sent_nothing:
  en: "%s is paused, and is sent nothing"
  tr: "%s duraklatıldığı için hiçbir şey gönderilmez"
the_digest_is_paused:
  en: the digest is paused
  tr: bülten duraklatılmış
all_digests_recipients_are_switched:
  en: all of the digest's recipients are switched off
  tr: bültenin bütün alıcıları kapalı
digest_not_waiting_for_approval:
  en: the digest is not waiting for approval
  tr: bülten onay beklemiyor
mentions_edits:
  en: "mentions: %d"
  tr: "yansıma: %d"
test_needs_address_to_go:
  en: a test needs an address to go to
  tr: denemenin gideceği bir adres gerekli
digest_pause:
  en: digest pause
  tr: Bülten duraklatıldı
digest_resume:
  en: digest resume
  tr: Bülten sürdürüldü
is_not_switched_off:
  en: "%s is not switched off"
  tr: "%s kapatılmış değil"

# deliver/digest/edit
could_not_approve_approver_needs:
  en: "%s could not approve it: the approver needs an account as an admin, or as an analyst for %s"
  tr: "%s onay veremez: onaylayanın yönetici ya da %s için analist hesabı olmalı"
digest_has_at_most_recipients:
  en: a digest has at most %d recipients
  tr: bir bültenin en çok %d alıcısı olabilir
digest_daily_weekly_or_monthly:
  en: a digest is daily, weekly or monthly
  tr: bülten günlük, haftalık ya da aylık olur
digests_language_tr_or_en:
  en: a digest's language is tr or en
  tr: bültenin dili tr ya da en olur
digest_needs_recipient:
  en: a digest needs a recipient
  tr: bültenin bir alıcısı olmalı
only_monthly_digest_can_carry:
  en: only a monthly digest can carry the report
  tr: rapor yalnızca aylık bültene eklenebilir
editors_note_may_have_at:
  en: the editor's note may have at most %d letters
  tr: editörün notu en çok %d harf olabilir
only_digest_with_approver_has:
  en: only a digest with an approver has a deadline
  tr: yalnızca onaylayanı olan bültenin son saati olur
deadline_must_leave_time_after:
  en: the deadline must leave time after %s, when the draft is made
  tr: son saat, taslağın hazırlandığı %s saatinden sonra olmalı
at_its_deadline_digest_can:
  en: at its deadline a digest can remind or send
  tr: son saatte ya hatırlatılır ya da bülten gönderilir
not_time_day_such_as:
  en: "%q is not a time of day such as 08:30"
  tr: "%q, 08:30 gibi bir saat değil"
watch_internal_so_no_digest:
  en: the watch %q is internal, so no digest shows it
  tr: "%q adlı takip ajans içi olduğu için hiçbir bültende yer almaz"
report_shows_all_customers_watches_but:
  en: the report shows all of a customer's watches but the internal ones, so a digest that leaves out %q cannot carry it
  tr: rapor, müşterinin ajans içi olanlar dışındaki bütün takiplerini gösterir; bu yüzden %q adlı takibi dışarıda bırakan bir bültene eklenemez
choose_at_most_watches:
  en: choose at most %d watches
  tr: en çok %d takip seçin

# deliver/unsubscribe/unsubscribe
unsubscribe_edits:
  en: unsubscribe
  tr: Alıcı abonelikten çıktı

# feed/feedlist/feedlist
list_has_more_than_limit:
  en: the list has more than the limit of %d addresses
  tr: liste %d adres sınırını aşıyor
there_more_than_one_address:
  en: there is more than one address; give each a line, and write a space within one as %%20
  tr: birden çok adres var; her birini ayrı satıra, adres içindeki boşluğu da %%20 olarak yazın
file_holds_no_address:
  en: the file holds no address
  tr: dosyada adres yok
feed_or_web_page_not:
  en: this is a feed or a web page, not a list of addresses
  tr: bu bir adres listesi değil, akış ya da web sayfası
there_is_no_address:
  en: there is no address
  tr: adres yok
feed_has_at_most_tags:
  en: a feed has at most %d tags
  tr: bir akışın en çok %d etiketi olabilir

# feed/feedlist/opml
line_folders_are_nested_deeper:
  en: "line %d: folders are nested deeper than the limit of %d"
  tr: "%d. satır: iç içe klasörler %d düzey sınırını aşıyor"
file_declares_charset_not_known:
  en: the file declares a charset that is not known; save it as UTF-8
  tr: dosya bilinmeyen bir karakter kümesi belirtiyor; UTF-8 olarak kaydedin

# feed/feedlist/outlines
file_damaged_breaks_off_here:
  en: "the file is damaged: it breaks off here"
  tr: "dosya bozuk: burada kesiliyor"
outline_damaged_and_was_left:
  en: this outline is damaged, and was left out; within a value, write < as &lt; and " as &quot;
  tr: bu kayıt bozuk olduğu için alınmadı; değerlerin içinde < yerine &lt;, " yerine &quot; yazın
outline_not_utf_8_and:
  en: this outline is not UTF-8, and was left out; save the file as UTF-8, or declare its charset
  tr: bu kayıt UTF-8 olmadığı için alınmadı; dosyayı UTF-8 olarak kaydedin ya da karakter kümesini belirtin

# match/concern/concern
accident_or_death:
  en: Accident or death
  tr: Kaza veya ölüm
data_breach:
  en: Data breach
  tr: Veri ihlali
recall:
  en: Recall
  tr: Geri çağırma
legal_trouble:
  en: Legal trouble
  tr: Hukuki sorun
labour_dispute:
  en: Labour dispute
  tr: İşçi sorunu
protest:
  en: Protest
  tr: Protesto
outage:
  en: Outage
  tr: Kesinti
money_trouble:
  en: Money trouble
  tr: Mali sorun
price_rise:
  en: Price rise
  tr: Zam
reputation:
  en: Reputation
  tr: İtibar

# model/address/address
address_longer_than_bytes:
  en: the address is longer than %d bytes
  tr: adres %d bayttan uzun
not_http_or_https_address:
  en: "%q is not an http or https address"
  tr: "%q bir http ya da https adresi değil"
address_with_user_name_or:
  en: an address with a user name or password is not accepted
  tr: kullanıcı adı ya da parola içeren adres kabul edilmez
not_web_address_edits:
  en: "%q is not a web address: %s"
  tr: "%q bir web adresi değil: %s"
not_web_address_not_port:
  en: "%q is not a web address: %s is not a port"
  tr: "%q bir web adresi değil: %s bir port numarası değil"
not_domain_name:
  en: "%q is not a domain name"
  tr: "%q bir alan adı değil"

# model/feed_state
the_feed_is_active:
  en: the feed is active
  tr: akış etkin
the_feed_is_backoff:
  en: the feed is backoff
  tr: akış yeniden denenmeyi bekliyor
the_feed_is_stopped:
  en: the feed is stopped
  tr: akış durduruldu
the_feed_is_paused:
  en: the feed is paused
  tr: akış duraklatıldı
the_feed_is_disallowed:
  en: the feed is disallowed
  tr: akışa robots.txt izin vermiyor
the_feed_is_blocked:
  en: the feed is blocked
  tr: akış engellendi
the_feed_is_idle:
  en: the feed is idle
  tr: akışın etkin takipçisi yok
the_feed_is_removed:
  en: the feed is removed
  tr: akış kaldırıldı

# model/provinces
not_kind_outlet_use_national:
  en: "%q is not a kind of outlet: use national, local, trade or agency (ulusal, yerel, sektörel, ajans)"
  tr: "%q bir yayın türü değil: ulusal, yerel, sektörel ya da ajans yazın"

# settings/agency
agencys_name_may_have_at:
  en: the agency's name may have at most %d letters
  tr: ajansın adı en çok %d harf olabilir
the_agencys_name:
  en: the agency's name %q
  tr: "ajansın adı: %q"
settings_set:
  en: settings set
  tr: Ayarlar değişti
logo_false:
  en: "logo: false"
  tr: logo yok
logo_true:
  en: "logo: true"
  tr: logo var

# settings/letterhead
colour_written_like_12868c:
  en: "a colour is written like #12868c"
  tr: "renk #12868c gibi yazılır"
logo_must_png_jpeg_or_gif:
  en: the logo must be a PNG, JPEG or GIF picture of at most %d KB and 4000 × 4000 pixels
  tr: logo en çok %d KB ve 4000 × 4000 piksel boyutunda bir PNG, JPEG ya da GIF olmalı

# settings/settings
keep_unmatched_must_at_least:
  en: "--keep-unmatched must be at least 1s"
  tr: eşleşmeyen haberler en az bir saniye saklanmalı
keep_matched_shorter_than_keep:
  en: "--keep-matched %s is shorter than --keep-unmatched %s"
  tr: yansımaların saklanma süresi (%s), eşleşmeyen haberlerinkinden (%s) kısa olamaz
keep_matched_may_at_most:
  en: "--keep-matched may be at most 50 years"
  tr: yansımalar en çok 50 yıl saklanabilir
timezone:
  en: "--timezone: %s"
  tr: "%s"
mentions_are_kept_for_other:
  en: mentions are kept for %s, other items for %s, in the zone %s
  tr: yansımalar %s, diğer haberler %s saklanır; saat dilimi %s

# settings/signing_keys
signing_key_damaged:
  en: the signing key %s is damaged
  tr: "%s imza anahtarı bozuk"
key_rotate:
  en: key rotate
  tr: imza anahtarı değiştirme

# sheet/amounts
not_number_such_as_12500:
  en: "%q is not a number such as 12500 or 12.500,50"
  tr: "%q, 12500 ya da 12.500,50 gibi bir sayı değil"

# sheet/cells
neither_yes_nor_no:
  en: "%q is neither yes nor no"
  tr: "%q ne evet ne de hayır"
cell_holds_spreadsheets_error_type:
  en: "a cell holds the spreadsheet’s error %s: type its text again, with ' before it if it begins with = + - or @"
  tr: "bir hücrede %s hatası var: metni yeniden yazın; = + - ya da @ ile başlıyorsa başına ' koyun"
not_whole_number_such_as:
  en: "%q is not a whole number such as 1250000 or 1.250.000"
  tr: "%q, 1250000 ya da 1.250.000 gibi bir tam sayı değil"

# sheet/csv
quote_not_closed_edits:
  en: a quote is not closed
  tr: bir tırnak kapatılmamış

# sheet/dates
date_may_have_day_or:
  en: "the date %s may have the day or the month first: say which"
  tr: "%s tarihinde gün de ay da önce gelebilir: hangisi olduğunu seçin"
not_date_such_as_31:
  en: "%q is not a date such as 31.01.2026"
  tr: "%q, 31.01.2026 gibi bir tarih değil"
not_time_such_as_14:
  en: "%q is not a time such as 14:30"
  tr: "%q, 14:30 gibi bir saat değil"

# sheet/sheet
no_header_was_found:
  en: no header was found
  tr: başlık satırı bulunamadı
json_which_not_read_give:
  en: "this is JSON, which is not read: give a workbook or a CSV file"
  tr: "bu bir JSON dosyası ve okunamaz: Excel ya da CSV dosyası verin"
row_has_more_cells_than:
  en: "the row has more cells than the header: put a cell that holds the separator in quotes"
  tr: "satırda başlıktakinden çok hücre var: ayırıcı içeren hücreyi tırnak içine alın"
not_in_table_with_header:
  en: this is not in a table with a header that is known
  tr: bu satır, başlığı tanınan bir tablonun içinde değil
sheets_and_both_hold_list:
  en: "the sheets %q and %q both hold a list: put all rows on one sheet, or hide the other"
  tr: "%q ve %q sayfalarının ikisinde de liste var: satırları tek sayfada toplayın ya da ötekini gizleyin"

# sheet/text
workbook_save_as_csv_utf:
  en: "this is a workbook: save it as \"CSV UTF-8\""
  tr: "bu bir çalışma kitabı: \"CSV UTF-8\" olarak kaydedin"
line_not_utf_8_save:
  en: "line %d is not UTF-8: save the file as \"CSV UTF-8\" or as UTF-8 text"
  tr: "%d. satır UTF-8 değil: dosyayı \"CSV UTF-8\" ya da UTF-8 metin olarak kaydedin"
file_has_more_than_limit:
  en: the file has more than the limit of %d cells
  tr: dosyada %d hücre sınırından fazlası var
line_longer_than_limit_mb:
  en: a line is longer than the limit of %d MB
  tr: bir satır %d MB sınırından uzun

# sheet/workbook
workbook_over_limit_mb_when:
  en: the workbook is over the limit of %d MB when it is unpacked
  tr: çalışma kitabı açıldığında %d MB sınırını aşıyor
workbook_damaged_has_password_or:
  en: "this workbook is damaged, has a password, or is of another kind: save it as .xlsx"
  tr: "bu çalışma kitabı bozuk, parolalı ya da başka bir türde: .xlsx olarak kaydedin"
sheet_cannot_read:
  en: "the sheet %q cannot be read: %s"
  tr: "%q sayfası okunamıyor: %s"

# source/feed_edits
name_feeds_either_by_their:
  en: name the feeds either by their addresses or with a flag; --help has examples
  tr: akışları ya adresleriyle ya da etiketleriyle belirtin
feed_pause:
  en: feed pause
  tr: Akış duraklatıldı
feed_resume:
  en: feed resume
  tr: Akış sürdürüldü
boost_lasts_at_most_7d:
  en: a boost lasts at most 7d
  tr: hızlandırma en çok 7 gün sürer
feed_boost:
  en: feed boost
  tr: Akış hızlandırıldı
add_tag:
  en: "--add-tag %s"
  tr: "eklenen etiketler: %s"
charset:
  en: "--charset %s"
  tr: "karakter kümesi: %s"
name_edits:
  en: "--name %s"
  tr: "ad: %s"
remove_tag:
  en: "--remove-tag %s"
  tr: "çıkarılan etiketler: %s"
the_usual_one:
  en: the usual one
  tr: varsayılan
by_its_pace_news:
  en: by its pace of news
  tr: haber sıklığına göre
by_its_followers:
  en: by its followers
  tr: takipçilerine göre
schedule:
  en: "--schedule %s"
  tr: "okuma düzeni: %s"
tags_2:
  en: "--tags %s"
  tr: "etiketler: %s"
timezone_edits:
  en: "--timezone %s"
  tr: "saat dilimi: %s"
there_nothing_to_set_give:
  en: "there is nothing to set: give --name, --add-tag, --remove-tag, --tags, --schedule, --charset or --timezone (--tag only picks feeds)"
  tr: değiştirilecek bir şey verilmedi
not_charset_such_as_utf:
  en: "%q is not a charset such as utf-8 or windows-1254"
  tr: "%q, utf-8 ya da windows-1254 gibi bir karakter kümesi değil"
tag_cannot_both_added_and:
  en: a tag cannot be both added and removed
  tr: bir etiket aynı anda hem eklenip hem kaldırılamaz
feed_set:
  en: feed set
  tr: Akış düzenlendi
already_read_as_feed_its:
  en: "%s is already read as a feed of its own: remove one of the two"
  tr: "%s zaten ayrı bir akış olarak okunuyor: ikisinden birini kaldırın"
feed_remove:
  en: feed remove
  tr: Akış kaldırıldı

# source/feed_list
line_outline_not_valid_xml:
  en: "line %d: the outline is not valid XML, and was read as %s, named %q"
  tr: "%d. satır: kayıt geçerli XML değil; %s adresi ve %q adıyla okundu"
feed_import:
  en: feed import
  tr: Listeden eklendi
line_skipped_because_operator_removed:
  en: "line %d: skipped, because an operator removed %s; `medya feed add` brings it back"
  tr: "%d. satır: %s daha önce kaldırıldığı için atlandı; geri getirmek için akışı tek adres olarak ekleyin"
feed_import_update:
  en: feed import --update
  tr: Akış listeden güncellendi
line_skipped_because_blocked:
  en: "line %d: skipped, because %s is blocked"
  tr: "%d. satır: %s engellendiği için atlandı"
a_home_page:
  en: a home page
  tr: bir ana sayfa

# source/feeds
feed_add:
  en: feed add
  tr: Akış eklendi
keeps_its_name:
  en: "%s keeps its name, %q"
  tr: "%s akışının adı değişmedi: %q"

# source/gaps
its_feeds_were_removed:
  en: its feeds were removed
  tr: akışları kaldırılmış
says_we_come_too_often:
  en: It says that we come too often. Medya slows down by itself; if that does not help, write to the publisher.
  tr: Çok sık geldiğimizi söylüyor. Medya kendiliğinden yavaşlar; yetmezse yayıncıya yazın.
ask_publisher_to_let_medya:
  en: Ask the publisher to let Medya in. Medya has a letter ready, and never tries to get round a refusal.
  tr: Yayıncıdan izin isteyin; mektup hazır. Medya engeli aşmaya çalışmaz.
open_site_if_has_moved:
  en: Open the site. If it has moved, add its new address; if it has closed, remove it. Medya goes on trying.
  tr: Siteyi açıp bakın. Taşındıysa yeni adresini ekleyin, kapandıysa kaldırın. Medya denemeyi sürdürür.
ask_publisher_for_rss_feed:
  en: Ask the publisher for an RSS feed or a news sitemap, or add one that you know. Medya looks again each month.
  tr: Yayıncıdan RSS akışı ya da haber site haritası isteyin; adresini biliyorsanız ekleyin. Medya her ay yeniden bakar.
open_site_if_has_newer:
  en: "Open the site. If it has newer articles, its feed was abandoned: look for another."
  tr: "Siteyi açıp bakın. Daha yeni haberler varsa bu akış bırakılmış demektir: başka bir akış arayın."

# source/outlet_list
file_needs_column_domain_alan:
  en: "%s: the file needs the column domain (alan adı), and may have name, kind, province and reach (ad, tür, il, erişim)"
  tr: "%s: dosyada “alan adı” sütunu olmalı; ad, tür, il ve erişim sütunları da olabilir"
outlet_import:
  en: outlet import
  tr: Yayın listeden güncellendi
line_says_something_else_outlet:
  en: line %d says something else of the outlet %s
  tr: "%d. satır, %s yayını için başka bir şey söylüyor"

# source/outlets
no_tier_write_1_2:
  en: "%q is no tier: write 1, 2 or 3"
  tr: "%q bir kademe değil: 1, 2 ya da 3 yazın"
national_edits:
  en: national
  tr: ulusal
local_edits:
  en: local
  tr: yerel
trade_edits:
  en: trade
  tr: sektörel
agency_edits:
  en: agency
  tr: ajans
name_kind_province_reach:
  en: name %q, kind %q, province %q, reach %d
  tr: "ad: %q, tür: %q, il: %q, erişim: %d"
tier_rate:
  en: tier %d, rate %d
  tr: kademe %d, tarife %d
outlet_set:
  en: outlet set
  tr: Yayın düzenlendi
and_are_one_outlet_already:
  en: "%s and %s are one outlet already"
  tr: "%s ile %s zaten aynı yayın"
outlet_merge:
  en: outlet merge
  tr: Yayınlar birleştirildi
into:
  en: into %s
  tr: "katıldığı yayın: %s"
not_merged_into_another_outlet:
  en: "%s is not merged into another outlet"
  tr: "%s başka bir yayınla birleştirilmemiş"
outlet_unmerge:
  en: outlet unmerge
  tr: Yayın ayrıldı

# source/press/press
file_needs_columns_domain_name:
  en: "%s: the file needs the columns domain, name, kind, province, home and feed"
  tr: "%s: dosyada alan adı, ad, tür, il, ana sayfa ve akış sütunları olmalı"
not_province_turkey:
  en: "%q is not a province of Turkey"
  tr: "%q diye bir il yok"

# source/press_list
list_has_no_such_outlet:
  en: the list has no such outlet
  tr: listede böyle bir yayın yok
press_add:
  en: press add
  tr: basın listesini ekleme

# source/press_list_sql
sites_feeds_were_found_elsewhere:
  en: the site’s feeds were found elsewhere
  tr: sitenin akışları başka adreste bulundu
its_feed_leads_there:
  en: its feed leads there
  tr: akışı oraya götürüyor

# source/sites
site_discover:
  en: site discover
  tr: Sitede akış arandı
site_block:
  en: site block
  tr: Site engellendi
site_unblock:
  en: site unblock
  tr: Sitenin engeli kaldırıldı
has_no_block_its_own:
  en: "%s has no block of its own: `medya site list` shows the blocks"
  tr: "%s için ayrı bir engel yok"
site_slow:
  en: site slow
  tr: Sitenin okunma sıklığı değişti
ending_many_owners_sites_give:
  en: "%s is the ending of many owners' sites: give one site's whole name"
  tr: "%s pek çok sitenin ortak uzantısı: tek bir sitenin tam adını yazın"

# system/database
the_backup_of:
  en: the backup of %s
  tr: "%s tarihli yedek"
restore_edits:
  en: restore
  tr: Yedek geri yüklendi
merged_false:
  en: "merged: false"
  tr: boş bir veritabanına
merged_true:
  en: "merged: true"
  tr: var olan verilerin üzerine

# system/lanes
number_lanes_must_from_1:
  en: the number of lanes must be from 1 to %d
  tr: şerit sayısı 1 ile %d arasında olmalı
lanes:
  en: lanes
  tr: Şerit sayısı değişti

# worker/worker
a_workers_flags:
  en: a worker's flags
  tr: işçi sürecinin açılış ayarları
there_may_be_at_most:
  en: there may be at most %d key messages
  tr: en çok %d ana mesaj olabilir
an_alert_is_for_a:
  en: an alert is for a dossier, or for watches
  tr: uyarı ya bir dosya ya da takipler için olur
is_a_client_and_the:
  en: "%s is a client, and the dossier is not shared"
  tr: "%s bir müşteri kullanıcısı, dosya ise paylaşılmış değil"
what_is_new_in_a:
  en: what is new in a dossier
  tr: dosyadaki yenilikler
early_warnings_2:
  en: early warnings
  tr: erken uyarılar
a_dossiers_alert_tells_of:
  en: a dossier’s alert tells of a new turn, a first national outlet and a doubling, and of nothing else
  tr: dosya uyarısı yalnızca yeni gelişmeyi, ilk ulusal yayını ve ikiye katlanmayı bildirir
no_chat_is_connected_yet:
  en: "no chat is connected yet: open the alert’s link in Telegram"
  tr: "henüz bir sohbet bağlanmadı: uyarının bağlantısını Telegram’da açın"
quiet_hours_can_let_through:
  en: quiet hours can let through concerns, spreading and spikes
  tr: sessiz saatlerde yalnızca riskli haberler, yayılma ve ani artışlar geçebilir
quiet_hours_are_two_different:
  en: quiet hours are two different times, like 22:00-08:00
  tr: sessiz saatler iki farklı saatle yazılır, örneğin 22:00-08:00
quiet_hours_are_for_people:
  en: quiet hours are for people, and a webhook has none
  tr: sessiz saatler insanlar içindir; webhook için olmaz
this_is_a_test_of:
  en: This is a test of the mail server.
  tr: Bu, posta sunucusunun deneme iletisidir.
settings_telegram:
  en: settings telegram
  tr: Telegram ayarı
give_the_user_and_the:
  en: give the user and the password together, and the password again if you change the server or the user
  tr: kullanıcı adını ve parolayı birlikte girin; sunucuyu ya da kullanıcıyı değiştirirseniz parolayı yeniden yazın
a_mail_server_has_a:
  en: a mail server has a name like smtp.example.com, and a port from 1 to 65535
  tr: posta sunucusunun adı smtp.example.com gibi, bağlantı noktası ise 1 ile 65535 arasında olur
settings_mail:
  en: settings mail
  tr: posta ayarı
