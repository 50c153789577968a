# Dossiers, early warnings, and what publishers changed.
a_crisis_file_has_no:
  en: a crisis file has no release, embargo or list of outlets
  tr: kriz dosyasında basın bülteni, ambargo ya da yayın listesi olmaz
a_release_has_at_most:
  en: a release has at most %d characters
  tr: basın bülteni en çok %d karakter olabilir
a_release_goes_to_at:
  en: a release goes to at most %d outlets
  tr: basın bülteninin listesinde en çok %d yayın olabilir
the_release_is_empty_paste:
  en: "the release is empty: paste its headline and its text"
  tr: "basın bülteni boş: başlığını ve metnini yapıştırın"
at_most_n_articles_or:
  en: at most %d articles or events can be named at once
  tr: bir seferde en çok %d haber ya da olay seçilebilir
that_article_is_another_customers:
  en: that article is another customer’s
  tr: bu haber başka bir müşterinin
shared_with_the_client:
  en: shared with the client
  tr: müşteriyle paylaşıldı
dossier_edit:
  en: dossier edit
  tr: dosya düzenleme
dossier_take:
  en: dossier take
  tr: dosyaya haber alma
dossier_drop:
  en: dossier drop
  tr: dosyadan haber çıkarma
dossier_remove:
  en: dossier remove
  tr: dosya kaldırma
a_note_is_a_statement:
  en: a note is a statement or a call
  tr: not ya açıklama ya da görüşme olur
a_dossier_has_up_to:
  en: a dossier has up to %d notes, of 1 to %d characters
  tr: bir dosyada en çok %d not olur; her biri 1 ile %d karakter arasındadır
that_time_cannot_be_right:
  en: that time cannot be right
  tr: bu tarih doğru olamaz
dossier_note:
  en: dossier note
  tr: dosya notu
dossier_add:
  en: dossier add
  tr: dosya açma
a_dossier_starts_from_a:
  en: a dossier starts from a release, a query, an event or an article
  tr: dosya bir basın bülteninden, sorgudan, olaydan ya da haberden başlar
a_customer_has_at_most:
  en: "a customer has at most %d open dossiers: close one"
  tr: "bir müşterinin en çok %d açık dosyası olabilir: birini kapatın"
press_release:
  en: Press release
  tr: Basın bülteni
crisis_file:
  en: Crisis file
  tr: Kriz dosyası
in_its_own_words:
  en: In its own words
  tr: Aynen
rewritten:
  en: Rewritten
  tr: Yeniden yazılmış
it_is_dying_down:
  en: It is dying down.
  tr: Konu sönüyor.
it_is_growing:
  en: It is growing.
  tr: Konu büyüyor.
it_is_holding_steady:
  en: It is holding steady.
  tr: Konu aynı hızla sürüyor.
no_article_has_been_found:
  en: No article has been found yet.
  tr: Henüz haber bulunmadı.
it_has_in:
  en: It has %s in %s.
  tr: Dosyada %s ve %s var.
the_first_was_on:
  en: The first was %s, on %s.
  tr: "İlk yazan: %s (%s)."
in_the_releases_own_words:
  en: "In the release’s own words: %d. Rewritten: %d."
  tr: "Bülteni aynen kullanan haber: %d. Yeniden yazan: %d."
there_has_been_nothing_since:
  en: There has been nothing since %s.
  tr: "%s tarihinden beri yeni haber yok."
outlets_by_kind:
  en: Outlets by kind
  tr: Türüne göre yayınlar
ran_it_before_the_embargo:
  en: Ran it before the embargo
  tr: Ambargodan önce verenler
were_sent_it_and_have:
  en: Were sent it, and have not run it
  tr: Gönderildi, yer vermedi
were_sent_it_and_cannot:
  en: Were sent it, and cannot be read
  tr: Gönderildi, izleyemiyoruz
our_statement:
  en: Our statement
  tr: Açıklamamız
in_detail:
  en: In detail
  tr: Ayrıntılar
who_ran_it:
  en: Who ran it
  tr: Kimler yer verdi
after:
  en: After
  tr: Süre
pick_up:
  en: Pick-up
  tr: Kullanım
our_call:
  en: Our call
  tr: Görüşmemiz
a_new_turn:
  en: A new turn
  tr: Yeni gelişme
add_to_the_timeline:
  en: Add to the timeline
  tr: Zaman çizelgesine ekle
what_we_said_or_did:
  en: What we said or did
  tr: Ne dedik, ne yaptık
clients_never_see_a_call:
  en: Clients never see a call.
  tr: Müşteri kullanıcıları görüşmeleri hiçbir zaman görmez.
leave_it_empty_for_now:
  en: Leave it empty for now.
  tr: Şu an için boş bırakın.
outlets_by_province:
  en: Outlets by province
  tr: İllere göre yayınlar
do_these_belong:
  en: Do these belong?
  tr: Bunlar da bu dosyaya mı ait?
pick_ups_are_looked_for:
  en: Pick-ups are looked for among the articles that the customer’s watches find.
  tr: Bülten, müşterinin takiplerinin bulduğu haberler arasında aranır.
before_the_embargo:
  en: Before the embargo
  tr: Ambargodan önce
the_customers_clients_see_it:
  en: The customer’s clients see it, but for calls and doubtful articles.
  tr: Müşteri kullanıcıları dosyayı görür; görüşmeleri ve şüpheli haberleri görmez.
it_takes_in_no_more:
  en: It takes in no more by itself.
  tr: Artık kendiliğinden haber almaz.
remove_this_dossier:
  en: Remove this dossier?
  tr: Bu dosya kaldırılsın mı?
its_notes_and_its_alerts:
  en: Its notes and its alerts go with it. The articles stay the customer’s, and published links go on working.
  tr: Notları ve uyarıları da silinir. Haberler müşteride kalır, yayımlanmış bağlantılar çalışmayı sürdürür.
the_dossiers_name:
  en: The dossier’s name
  tr: Dosyanın adı
one_on_each_line_as:
  en: "One on each line, as a name and the words that show it: New routes = hat OR sefer"
  tr: "Her satıra bir tane; adı ve onu gösteren sözcükler: Yeni hatlar = hat OR sefer"
all_of_the_customers_articles:
  en: All of the customer’s articles that it finds are taken in, and so are the affair’s later events.
  tr: Müşterinin bu sorguya uyan bütün haberleri ve konunun sonraki olayları dosyaya alınır.
leave_it_empty_to_begin:
  en: Leave it empty to begin with the chosen news, or else a week ago.
  tr: Boş kalırsa seçilen haberden, haber seçilmediyse bir hafta öncesinden başlar.
the_release:
  en: The release
  tr: Basın bülteninin metni
paste_it_with_its_headline:
  en: Paste it with its headline on the first line.
  tr: Başlığı ilk satırda olacak biçimde yapıştırın.
under_embargo_until:
  en: Under embargo until
  tr: Ambargonun bitişi
sent_out_at:
  en: Sent out at
  tr: Gönderilme zamanı
sent_to:
  en: Sent to
  tr: Gönderildiği yerler
one_outlet_on_each_line:
  en: One outlet on each line, by its name, its site or its mail address.
  tr: "Her satıra bir yayın: adı, sitesi ya da e-posta adresi."
start_the_dossier:
  en: Start the dossier
  tr: Dosyayı oluştur
take_in:
  en: Take in
  tr: Dosyaya al
or_choose_a_dossier_that:
  en: Or choose a dossier that is there
  tr: Ya da var olan bir dosyayı seçin
no_dossier_is_here:
  en: No dossier is here.
  tr: Burada dosya yok.
who_picked_up_our_release:
  en: Who picked up our release? How bad is it now? A dossier gathers the articles by itself.
  tr: Bültenimize kim yer verdi? Kriz şu an ne durumda? Dosya, haberleri kendiliğinden toplar.
follow_a_press_release:
  en: Follow a press release
  tr: Basın bülteni izle
shared_with_the_client_2:
  en: Shared with the client
  tr: Müşteriyle paylaşıldı
the_agencys_alone:
  en: The agency’s alone
  tr: Yalnızca ajans görür
closed:
  en: Closed
  tr: Kapalı
publish_as_a_link:
  en: Publish as a link
  tr: Bağlantı olarak yayımla
the_article_was_withdrawn:
  en: The article was withdrawn
  tr: Haber geri çekildi
the_headline_was_edited:
  en: The headline was edited
  tr: Başlık değiştirildi
the_name_was_taken_out:
  en: The name was taken out
  tr: Ad haberden çıkarıldı
no_change_has_been_seen:
  en: No change has been seen.
  tr: Bir değişiklik görülmedi.
what_happened:
  en: What happened
  tr: Ne oldu
first_seen_on_its_text:
  en: First seen on %s. Its text is not kept.
  tr: "İlk görülme: %s. Metni saklanmıyor."
before_2:
  en: "Before: %s"
  tr: "Önceki: %s"
there_is_no_warning_only:
  en: There is no warning. Only outlets that have a province can give one.
  tr: Erken uyarı yok. Yalnızca ili belli olan yayınlar erken uyarı doğurur.
what_may_be_bad_news:
  en: What may be bad news for a customer, in the papers of one province and in no national outlet yet.
  tr: Bir müşteri için kötü olabilecek, tek bir ilin gazetelerinde çıkmış ve henüz ulusal yayınlara ulaşmamış haberler.
the_last_n_hours_have:
  en: The last %d hours have brought %d, against %d in as long before.
  one: The last %d hour has brought %d, against %d in as long before.
  tr: Son %d saatte %d haber çıktı; önceki aynı sürede %d haber çıkmıştı.
