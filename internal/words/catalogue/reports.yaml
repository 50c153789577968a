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

# deliver/report/charts
articles_reports:
  en: Articles %s
  tr: "%s haber sayısı"
share_of_voice_reports:
  en: Share of voice %s
  tr: "%s ses payı"

# deliver/report/files
report_reports:
  en: report
  tr: rapor

# deliver/report/html
media_report:
  en: Media report
  tr: Medya raporu
how_this_is_counted:
  en: How this is counted
  tr: Nasıl sayılıyor?

# deliver/report/reports
reports_format_html_or_xlsx:
  en: a report's format is html or xlsx
  tr: raporun biçimi html ya da xlsx olur

# deliver/report/tables
all_articles:
  en: All articles
  tr: Tüm haberler
this_period:
  en: This period
  tr: Bu dönem
before:
  en: Before
  tr: Önceki
change:
  en: Change
  tr: Değişim
events:
  en: Events
  tr: Olaylar
nothing_was_found_in_period:
  en: Nothing was found in this period.
  tr: Bu dönemde haber bulunmadı.
n_outlets_were_watched_in_period:
  en: "%d outlets were watched in this period."
  one: "%d outlet was watched in this period."
  tr: Bu dönemde %d yayın izlendi.
period_has_not_ended_yet:
  en: The period has not ended yet.
  tr: Dönem henüz bitmedi.
not_all_watches_reach_back:
  en: Not all watches reach back before %s, so there is no comparison with the period before.
  tr: Takiplerin hepsi %s tarihinden öncesine uzanmadığı için önceki dönemle karşılaştırma yapılmadı.
records_begin_on_so_there:
  en: Records begin on %s, so there is no comparison with the period before.
  tr: Kayıtlar %s tarihinde başladığı için önceki dönemle karşılaştırma yapılmadı.
reach_leaves_out_outlets_whose:
  en: "Reach leaves out the outlets whose audience is not known: %s of %s."
  tr: "Kitlesi bilinmeyen yayınlar erişime katılmadı: %s / %s."
share:
  en: Share
  tr: Pay
share_before:
  en: Share before
  tr: Önceki pay
share_without:
  en: Share without
  tr: Tonsuz oranı
no_article_has_been_given:
  en: No article has been given a tone.
  tr: Hiçbir habere ton verilmedi.
national_and_local:
  en: National and local
  tr: Ulusal ve yerel
these_are_first_reports:
  en: These are the first %s of %s.
  tr: "Yalnızca ilk %s tanesi gösteriliyor. Toplam: %s."
largest_events:
  en: Largest events
  tr: En büyük olaylar
published_first_by:
  en: Published first by
  tr: İlk yayımlayan
date:
  en: Date
  tr: Tarih
selected_articles:
  en: Selected articles
  tr: Seçilen haberler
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
sum_outlets_audiences_each_outlet:
  en: The sum of the outlets’ audiences, each outlet counted once. It is not the number of people who read the articles.
  tr: Yayınların kitlelerinin toplamıdır; her yayın bir kez sayılır. Haberleri okuyan kişi sayısı değildir.
articles_about_customer_or_about:
  en: The articles about the customer or about a competitor, as a share of those about all of them, over the time in which all were
    watched. An article that names two of them counts for both. Topics are left out.
  tr: Hepsinin takip edildiği süre içinde, müşteri ya da bir rakip hakkındaki haberlerin, hepsi hakkındaki haberler içindeki payı.
    İkisini birden anan haber ikisi için de sayılır. Konular dahil değildir.
set_by_analysts_or_by:
  en: Set by analysts or by their rules. It is never guessed.
  tr: Analistler ya da onların kuralları belirler; hiçbir zaman tahmin edilmez.

# deliver/report/workbook
summary:
  en: Summary
  tr: Özet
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
