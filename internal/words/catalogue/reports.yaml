# deliver/export/export
id:
  en: id
  tr: Kimlik
customer_reports:
  en: customer
  tr: Müşteri
watch_reports:
  en: watch
  tr: Takip
source:
  en: source
  tr: Site
title:
  en: title
  tr: Başlık
link_reports:
  en: link
  tr: Bağlantı
published:
  en: published
  tr: Yayımlanma
first_seen:
  en: first_seen
  tr: İlk görülme
words:
  en: words
  tr: Eşleşen sözcükler
story:
  en: story
  tr: Haber grubu
outlet_reports:
  en: outlet
  tr: Alan adı
outlet_name:
  en: outlet_name
  tr: Yayın
tags:
  en: tags
  tr: Etiketler
tone_reports:
  en: tone
  tr: Ton
"yes":
  en: "yes"
  tr: evet
"no":
  en: "no"
  tr: hayır
day:
  en: day
  tr: gün
watches_reports:
  en: watches
  tr: takipler
event:
  en: event
  tr: olay
in_headline:
  en: in_headline
  tr: Başlıkta
medium_reports:
  en: medium
  tr: Mecra
place:
  en: place
  tr: Sayfa ya da süre

# deliver/report/charts
articles_reports:
  en: Articles %s
  tr: "%s haber sayısı"
share_of_voice_reports:
  en: Share of voice %s
  tr: "%s ses payı"

# deliver/report/document
totals:
  en: Totals
  tr: Toplamlar
selected_articles:
  en: Selected articles
  tr: Seçilen haberler
negative_news:
  en: Negative news
  tr: Olumsuz haberler
largest_events:
  en: Largest events
  tr: En büyük olaylar
by_medium:
  en: By medium
  tr: Mecralara göre
by_the_outlets_tier:
  en: By the outlet’s tier
  tr: Yayın kademesine göre
headline_or_passing_mention:
  en: Headline or passing mention
  tr: Başlıkta ya da metinde anılma
national_and_local:
  en: National and local
  tr: Ulusal ve yerel
how_this_is_counted:
  en: How this is counted
  tr: Nasıl sayılıyor?
media_summary:
  en: Media summary
  tr: Medya özeti

# deliver/report/draft
in_reports:
  en: "%s in %s"
  tr: "%[2]sda %[1]s"
report_has_only_articles_tagged:
  en: This report has only the articles tagged “%s”.
  tr: Bu rapor yalnızca “%s” etiketli haberleri kapsıyor.
no_article_about_was_found:
  en: No article about %s was found in this period.
  tr: Bu dönemde %s hakkında habere rastlanmadı.
nothing_was_found_in_period:
  en: Nothing was found in this period.
  tr: Bu dönemde haber bulunmadı.
in_period_was_named_in:
  en: In this period %s was named in %s.
  tr: Bu dönemde %s hakkında %s yer aldı.
in_period_subjects_are_watched:
  en: In this period the subjects that are watched had %s.
  tr: Bu dönemde takip edilen konularda %s yer aldı.
period_before_had_none:
  en: The period before had none.
  tr: Önceki dönemde hiç haber çıkmamıştı.
as_many_as_in_period:
  en: That is as many as in the period before.
  tr: Haber sayısı önceki dönemle aynı kaldı.
the_period_before_had:
  en: The period before had %s.
  tr: Önceki dönemde %s çıkmıştı.
more_than_in_period_before:
  en: That is %s more than in the period before, which had %s.
  tr: Haber sayısı önceki döneme (%[2]s) göre %[1]s arttı.
fewer_than_in_period_before:
  en: That is %s fewer than in the period before, which had %s.
  tr: Haber sayısı önceki döneme (%[2]s) göre %[1]s azaldı.
by_medium_that_is:
  en: By medium, that is %s.
  tr: Mecralara göre dağılımda %s haber var.
n_online:
  en: "%d online"
  tr: internette %d
n_in_print:
  en: "%d in print"
  tr: basında %d
n_on_television:
  en: "%d on television"
  tr: televizyonda %d
n_on_the_radio:
  en: "%d on the radio"
  tr: radyoda %d
and:
  en: "%s and %s"
  tr: "%s ve %s"
name_was_in_headline:
  en: The name was in the headline of %s (%s).
  tr: "%sde (%s) ad başlıkta geçti."
news_spread_furthest_was_with:
  en: The news that spread furthest was “%s”, with %s.
  tr: En geniş yankıyı “%s” başlıklı gelişme buldu (%s).
competitors_news_was_spread_furthest:
  en: Of the competitors’ news it was “%s” that spread furthest, with %s.
  tr: Rakiplerin gündeminde “%s” başlıklı gelişme öne çıktı (%s).
all_negative_news_was_on:
  en: "All negative news was on one matter: “%s” (%s)."
  tr: Dönemin tek olumsuz konusu “%s” oldu (%s).
negative_news_spread_furthest_was:
  en: The negative news that spread furthest was “%s” (%s).
  tr: En çok yayılan olumsuz konu “%s” oldu (%s).
among_negative_news_was:
  en: Among the negative news was “%s” (%s).
  tr: Olumsuz konulardan biri “%s” oldu (%s).
busiest_day_was_with:
  en: The busiest day was %s, with %s.
  tr: En yoğun gün %[2]sle %[1]s oldu.
busiest_month_was_with:
  en: The busiest month was %s, with %s.
  tr: En yoğun ay %[2]sle %[1]s oldu.
outlet_with_most_articles_was:
  en: The outlet with most articles was %s (%s).
  tr: En çok haber yapan yayın %s oldu (%s).
key_message_was_in:
  en: The key message “%s” was in %s (%s).
  tr: “%s” ana mesajı %sde (%s) yer buldu.
key_messages_was_carried_most:
  en: Of the key messages, “%s” was carried most, in %s (%s).
  tr: Ana mesajlar arasında en çok “%s” yer buldu (%s, %s).
n_positive:
  en: "%d positive"
  tr: "%d olumlu"
n_neutral:
  en: "%d neutral"
  tr: "%d nötr"
by_tone_articles_are:
  en: By tone, the articles are %s.
  tr: Ton dağılımında %s haber var.
by_tone_articles_were_rated:
  en: By tone, the articles that were rated are %s.
  tr: Tonu değerlendirilenler arasında %s haber var.
led_in_share_voice_with:
  en: "%s led in share of voice, with %s."
  tr: Ses payında %s, %s ile ilk sırada yer aldı.
shared_lead_in_share_voice:
  en: "%s shared the lead in share of voice, with %s each."
  tr: Ses payında ilk sırayı %[2]s ile %[1]s paylaştı.
followed_with:
  en: "%s followed with %s."
  tr: İkinci sırada %[2]s ile %[1]s var.
had_a_share_of:
  en: "%s had a share of %s."
  tr: "%s için bu oran %s oldu."
these_shares_are_counted_from:
  en: These shares are counted from %s.
  tr: Bu paylar %s tarihinden itibaren hesaplandı.

# deliver/report/files
reports_format_pdf_html_xlsx:
  en: a report’s format is pdf, html, xlsx or png, and a published one has no workbook
  tr: raporun biçimi pdf, html, xlsx ya da png olabilir; yayımlanmış raporun Excel dosyası yoktur
report_reports:
  en: report
  tr: rapor

# deliver/report/html
download_as_pdf:
  en: Download as PDF
  tr: PDF olarak indir
save_as_a_picture:
  en: Save as a picture
  tr: Resim olarak kaydet

# deliver/report/picture
report_has_no_chart_but:
  en: "this report has no chart %q, but these: %s"
  tr: "bu raporda %q adlı grafik yok; olanlar: %s"

# deliver/report/profile
no_section_report_they_are:
  en: "%q is no section of a report: they are %s"
  tr: "raporda %q adlı bölüm yok; bölümler: %s"
key_messages_sections_left_out:
  en: "key messages: %d, sections left out: %d"
  tr: "ana mesaj: %d, çıkarılan bölüm: %d"
report_set:
  en: report set
  tr: rapor ayarları değişti

# deliver/report/prospect
companys_name_missing:
  en: the company’s name is missing
  tr: şirketin adı yazılmamış
comparison_has_1_to_competitors:
  en: a comparison has 1 to %d competitors
  tr: karşılaştırmada 1 ile %d arasında rakip olmalı
these_names_are_in_over:
  en: these names are in over %d articles, so one of them must be a common word
  tr: "bu adlar çok fazla haberde geçiyor (sınır: %d); biri gündelik bir sözcük olmalı"
media_comparison:
  en: Media comparison
  tr: Medya karşılaştırması
comparison:
  en: comparison
  tr: karsilastirma
from_headlines_and_summaries_online:
  en: From the headlines and summaries of online news.
  tr: İnternet haberlerinin başlık ve özetlerine dayanır.

# deliver/report/published
report_publish:
  en: report publish
  tr: rapor yayımlandı
report_revoke:
  en: report revoke
  tr: rapor bağlantısı iptal edildi
report_remove:
  en: report remove
  tr: rapor arşivden kaldırıldı

# deliver/report/sections
share:
  en: Share
  tr: Pay
before:
  en: Before
  tr: Önceki
share_before:
  en: Share before
  tr: Önceki pay
change:
  en: Change
  tr: Değişim
share_without:
  en: Share without
  tr: Tonsuz oranı
events:
  en: Events
  tr: Olaylar
these_are_first_reports:
  en: These are the first %s of %s.
  tr: "Yalnızca ilk %s tanesi gösteriliyor. Toplam: %s."
published_first_by:
  en: Published first by
  tr: İlk yayımlayan
these_are_largest_events_with:
  en: These are the largest events, with %s of %s articles.
  tr: En büyük olaylar gösteriliyor (%s / %s haber).
other_outlets:
  en: Other outlets
  tr: Diğer yayınlar
in_the_text:
  en: In the text
  tr: Metinde
key_message:
  en: Key message
  tr: Ana mesaj
value:
  en: Value
  tr: Değer
total:
  en: Total
  tr: Toplam
by_rates_and_values_has:
  en: By the rates and values that %s has supplied, which cover %s of %s articles.
  tr: "%s tarafından sağlanan tarife ve değerlere dayanır. Değeri bilinen haber: %s / %s."
the_agency_reports:
  en: the agency
  tr: Ajans

# deliver/report/summary
headline_has_been_removed:
  en: "[This headline has been removed]"
  tr: "[Bu başlık kaldırıldı]"
summary_has_at_most_characters:
  en: a summary has at most %d characters
  tr: özet en çok %d karakter olabilir
has_changed_summary_meanwhile_shown:
  en: "%s has changed the summary meanwhile: it is shown below, and saving again replaces it"
  tr: özeti bu arada %s değiştirdi; son hâli aşağıda, yeniden kaydederseniz sizinki geçerli olur
report_summary:
  en: report summary
  tr: rapor özeti düzenlendi

# deliver/report/tables
this_period:
  en: This period
  tr: Bu dönem
n_outlets_were_watched_in_period:
  en: "%d outlets were watched in this period."
  one: "%d outlet was watched in this period."
  tr: Bu dönemde %d yayın izlendi.
period_has_not_ended_yet:
  en: The period has not ended yet.
  tr: Dönem henüz bitmedi.
one_medium_in_only_one:
  en: One medium (%s) is in only one of the two periods, so there is no comparison with the period before.
  tr: Bir mecra (%s) iki dönemin yalnızca birinde bulunduğu için önceki dönemle karşılaştırma yapılmadı.
not_all_watches_reach_back:
  en: Not all watches reach back before %s, so there is no comparison with the period before.
  tr: Takiplerin hepsi %s tarihinden öncesine uzanmadığı için önceki dönemle karşılaştırma yapılmadı.
records_begin_on_so_there:
  en: Records begin on %s, so there is no comparison with the period before.
  tr: Kayıtlar %s tarihinde başladığı için önceki dönemle karşılaştırma yapılmadı.
print_and_broadcast_news_was:
  en: Print and broadcast news was not collected for every competitor, which lowers their share of voice.
  tr: Basın, televizyon ve radyo haberleri her rakip için derlenmediğinden bu rakiplerin ses payı düşük görünür.
reach_leaves_out_outlets_whose:
  en: "Reach leaves out the outlets whose audience is not known: %s of %s."
  tr: "Kitlesi bilinmeyen yayınlar erişime katılmadı: %s / %s."
media_report:
  en: Media report
  tr: Medya raporu
compared_with:
  en: Compared with %s
  tr: "Karşılaştırılan dönem: %s"
made_on_times_are_in:
  en: Made on %s. Times are in %s.
  tr: "Hazırlanma: %s. Saat dilimi: %s."

# deliver/report/wording
by_hour:
  en: by hour
  tr: Saatlik
by_day:
  en: by day
  tr: Günlük
by_week:
  en: by week
  tr: Haftalık
by_month:
  en: by month
  tr: Aylık
by_year:
  en: by year
  tr: Yıllık
article_counted_once_however_many_watches:
  en: An article is counted once, however many watches found it, on the day of its publication, or else on the day when it was first seen.
  tr: Bir haber, kaç takip bulmuş olursa olsun bir kez sayılır. Yayımlandığı güne, o bilinmiyorsa ilk görüldüğü güne yazılır.
articles_about_one_occurrence_are:
  en: The articles about one occurrence are one event.
  tr: Aynı gelişmeyi anlatan haberler tek bir olaydır.
sum_outlets_audiences_each_outlet_counted:
  en: The sum of the outlets’ audiences, each outlet counted once in each medium. It is not the number of people who read the articles.
  tr: Yayınların kitlelerinin toplamıdır; her yayın, her mecrada bir kez sayılır. Haberleri okuyan kişi sayısı değildir.
article_carries_message_if_words:
  en: An article carries a message if the words for it are in its headline or in its summary.
  tr: Mesaj için belirlenen sözcükler başlığında ya da özetinde geçen haber, o mesajı taşıyor sayılır.
set_by_analysts_by_their:
  en: Set by analysts, by their rules or by the clipping service. It is never guessed.
  tr: Analistler, onların kuralları ya da kupür servisi belirler. Tahmin edilmez.
articles_about_customer_or_about:
  en: The articles about the customer or about a competitor, as a share of those about all of them, over the time in which all were
    watched. An article that names two of them counts for both. Topics are left out.
  tr: Hepsinin takip edildiği süre içinde, müşteri ya da bir rakip hakkındaki haberlerin, hepsi hakkındaki haberler içindeki payı.
    İkisini birden anan haber ikisi için de sayılır. Konular dahil değildir.

# deliver/report/workbook
yyyy_mm_dd_hh_mm:
  en: yyyy-mm-dd hh:mm
  tr: "dd\\.mm\\.yyyy hh:mm"
list_has_first_articles:
  en: The list has the first %s of %s articles.
  tr: "Listede ilk %s haber var. Toplam: %s."

# deliver/report/workbook_articles
article_list:
  en: Article list
  tr: Haber listesi
section:
  en: Section
  tr: Bölüm
first_seen_reports:
  en: First seen
  tr: İlk görülme
open:
  en: Open
  tr: Aç
this_report_has_only_the:
  en: This report has only the articles of the dossier “%s”.
  tr: Bu raporda yalnızca “%s” dosyasındaki haberler yer alıyor.
the_text_is_empty:
  en: the text is empty
  tr: metin boş
has_edited_the_summary_so:
  en: "%s has edited the summary, so it can only be added to"
  tr: özeti %s düzenlemiş; yalnızca ekleme yapılabilir
and_n_others:
  en: and %d others
  one: and %d other
  tr: ve %d tane daha
