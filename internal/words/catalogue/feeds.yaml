# crawl/crawler
stored_address_feed_damaged:
  en: the stored address of feed %d is damaged
  tr: "%d numaralı akışın kayıtlı adresi bozuk"

# crawl/discover/discover
the_sitemap_is_empty:
  en: the sitemap is empty
  tr: site haritası boş
a_comment_feed:
  en: a comment feed
  tr: yorum akışı
the_same_items_as:
  en: the same items as %s
  tr: "%s ile aynı haberler"
with_cause:
  en: "%s: %s"
  tr: "%s: %s"

# crawl/discover/linked
n_more_linked_feeds_beyond_first:
  en: "%d more linked feeds, beyond the first %d"
  tr: ilk %[2]d akıştan sonraki %[1]d akış bağlantısı
n_more_links_after_led_to:
  en: "%d more links, after %d that led to web pages"
  tr: web sayfasına çıkan %[2]d bağlantıdan sonraki %[1]d bağlantı

# crawl/discovery
an_operator_removed_it:
  en: "%s: an operator removed it"
  tr: "%s: bir operatör kaldırdı"
feeds_found_started_now:
  en: "feeds found: %d; started now: %d"
  tr: "bulunan akış: %d; şimdi başlatılan: %d"
feed_dead_replacement_may:
  en: the feed is dead; a replacement may be %s
  tr: "akış artık çalışmıyor; yerini şu almış olabilir: %s"
or:
  en: "%s or %s"
  tr: "%s ya da %s"
no_feed:
  en: "no feed: %s"
  tr: "akış yok: %s"
no_feed_all_candidates_were:
  en: "no feed: all %d candidates were passed over"
  tr: "akış yok: %d adayın hepsi elendi"
no_feed_page_links_to:
  en: "no feed: the page links to none, and the common addresses have none"
  tr: "akış yok: sayfada akış bağlantısı, yaygın adreslerde de akış bulunamadı"

# crawl/fetch/body
body_compressed_more_than_times:
  en: the body is compressed more than %d times over
  tr: içerik üst üste %d kereden fazla sıkıştırılmış
download_broke_off_server_closed:
  en: "the download broke off: the server closed the connection before the end of the body"
  tr: "indirme yarıda kesildi: sunucu içerik bitmeden bağlantıyı kapattı"
body_sent_as_could_not:
  en: "the body, sent as %s, could not be unpacked: %s"
  tr: "%s olarak gönderilen içerik açılamadı: %s"
the_download_broke_off:
  en: "the download broke off: %s"
  tr: "indirme yarıda kesildi: %s"

# crawl/fetch/challenge
site_asks_for_browser_check:
  en: the site asks for a browser check, which Medya does not try to pass
  tr: site tarayıcı doğrulaması istiyor; Medya bunu aşmaya çalışmaz
with_remark:
  en: "%s (%s)"
  tr: "%s (%s)"

# crawl/fetch/client
server_has_more_feeds_than:
  en: the server has more feeds than turns, so they share them
  tr: sunucudaki akışlar aynı sırayı paylaşıyor
hosts_feeds_share_turns_its:
  en: the host's feeds share the turns that its Crawl-delay allows
  tr: sitenin akışları Crawl-delay’in izin verdiği sırayı paylaşıyor
robots_txt_disallows_it:
  en: robots.txt disallows it (%s)
  tr: robots.txt izin vermiyor (%s)
is_blocked:
  en: "%s is blocked"
  tr: "%s engellendi"

# crawl/fetch/exchange
the_host_answered_429:
  en: the host answered 429
  tr: sunucu 429 yanıtı verdi
address_cannot_requested:
  en: the address cannot be requested
  tr: bu adrese istek gönderilemiyor
no_complete_answer_within:
  en: no complete answer within %s
  tr: "%s içinde tam bir yanıt gelmedi"
server_closed_connection_without_answer:
  en: the server closed the connection without an answer
  tr: sunucu yanıt vermeden bağlantıyı kapattı
bad_request:
  en: Bad Request
  tr: Geçersiz istek
unauthorized:
  en: Unauthorized
  tr: Kimlik doğrulaması gerekli
forbidden:
  en: Forbidden
  tr: Erişim yasak
not_found_feeds:
  en: Not Found
  tr: Bulunamadı
method_not_allowed:
  en: Method Not Allowed
  tr: Yönteme izin verilmiyor
not_acceptable:
  en: Not Acceptable
  tr: Kabul edilemez
request_timeout:
  en: Request Timeout
  tr: İstek zaman aşımına uğradı
gone:
  en: Gone
  tr: Kalıcı olarak kaldırılmış
too_many_requests:
  en: Too Many Requests
  tr: Çok fazla istek
internal_server_error:
  en: Internal Server Error
  tr: Sunucu hatası
bad_gateway:
  en: Bad Gateway
  tr: Hatalı ağ geçidi
service_unavailable:
  en: Service Unavailable
  tr: Hizmet kullanılamıyor
gateway_timeout:
  en: Gateway Timeout
  tr: Ağ geçidi zaman aşımına uğradı
http:
  en: HTTP %d
  tr: HTTP %d
side_by_side:
  en: "%s %s"
  tr: "%s %s"

# crawl/fetch/issuers
its_issuers_certificate_could_not:
  en: "%s; its issuer's certificate could not be fetched: %s"
  tr: "%s; sertifikayı veren kuruluşun sertifikası alınamadı: %s"
answer_not_certificate:
  en: the answer is not a certificate
  tr: yanıt bir sertifika değil

# crawl/fetch/network
private_addresses_are_refused_without:
  en: private addresses are refused without --allow-private
  tr: özel ağ adreslerine istek gönderilmez
name_does_not_exist:
  en: the name %s does not exist
  tr: "%s diye bir alan adı yok"

# crawl/fetch/outage
our_own_network_was_down:
  en: our own network was down when the request began
  tr: istek başladığında kendi ağımız çalışmıyordu
requests_cannot_leave_machine:
  en: "requests cannot leave this machine: %s"
  tr: "istekler bu makineden çıkamıyor: %s"
no_sites_name_can_looked:
  en: "no site's name can be looked up: %s"
  tr: "hiçbir sitenin alan adı çözümlenemiyor: %s"
no_site_answers:
  en: "no site answers: %s"
  tr: "hiçbir site yanıt vermiyor: %s"

# crawl/fetch/proxy
not_address_such_as_http:
  en: "%s is not an address such as http://user:password@proxy.example:3128; percent-encode any punctuation in the password"
  tr: "%s ayarı geçerli bir vekil sunucu adresi değil"
proxy_wants_another_user_name:
  en: the proxy %s wants another user name or password
  tr: "%s vekil sunucusu başka bir kullanıcı adı ya da parola istiyor"
proxy_did_not_connect_to:
  en: "the proxy did not connect to the site: it answered %s"
  tr: "vekil sunucu siteye bağlanmadı, yanıtı: %s"
proxy_closed_connection:
  en: the proxy %s closed the connection
  tr: "%s vekil sunucusu bağlantıyı kapattı"
proxy_cannot_reached:
  en: "the proxy %s cannot be reached: %s"
  tr: "%s vekil sunucusuna ulaşılamıyor: %s"

# crawl/fetch/redirects
more_than_redirects:
  en: more than %d redirects
  tr: yönlendirme sayısı %d sınırını aştı
redirects_to_what_may_article:
  en: it redirects to what may be an article, which is not requested
  tr: haber sayfası olabilecek bir adrese yönlendiriyor; böyle adresler istenmez
redirect_leads_to_no_usable:
  en: a redirect leads to no usable address
  tr: bir yönlendirme kullanılamayan bir adrese çıkıyor

# crawl/fetch/robots
robots_txt_is_unreachable:
  en: "robots.txt is unreachable: %s"
  tr: "robots.txt dosyasına ulaşılamıyor: %s"

# crawl/fetch/turns
next_turn_at:
  en: "%s; the next turn is at %s"
  tr: "%s; sıradaki okuma: %s"

# crawl/move
feed_move:
  en: feed move
  tr: Akış taşındı
a_permanent_redirect:
  en: a permanent redirect
  tr: kalıcı bir yönlendirme

# crawl/poll
feed_resume_tries_again:
  en: "%s: `feed resume` tries it again"
  tr: "%s: sürdürülürse yeniden denenir"
feed_not_due:
  en: the feed is not due
  tr: akışın okunma zamanı gelmedi
redirect_was_not_followed:
  en: "a redirect was not followed: %s"
  tr: "bir yönlendirme izlenmedi: %s"
no_fault_sites:
  en: "it is no fault of the site's: %s"
  tr: "sorun siteden kaynaklanmıyor: %s"
http_304_not_modified_to:
  en: HTTP 304 Not Modified, to a request that was not conditional
  tr: koşulsuz bir isteğe HTTP 304 (değişmedi) yanıtı geldi

# crawl/reason
not_polled:
  en: "not polled: %s"
  tr: "okunmuyor: %s"
has_moved_to_feed_already:
  en: it has moved to a feed that is already read
  tr: zaten okunan bir akışa taşındı
stopped_at_failure_in_row:
  en: stopped at failure %d in a row
  tr: art arda %d. hatada durduruldu
robots_txt_disallows_it_feeds:
  en: robots.txt disallows it
  tr: robots.txt izin vermiyor
the_site_is_blocked:
  en: the site is blocked
  tr: site engellendi
an_operator_paused_it:
  en: an operator paused it
  tr: bir operatör duraklattı
waiting_after_failure_in_row:
  en: waiting %s after failure %d in a row
  tr: üst üste %[2]d. hatadan sonra %[1]s bekleniyor
its_hub_has_missed_items:
  en: its hub has missed items
  tr: WebSub merkezi haber atladı
polls_come_later_because:
  en: "%s; polls come later because %s"
  tr: "%s; okumalar gecikiyor, çünkü %s"
its_validators_are_distrusted_because:
  en: its validators are distrusted because a 304 hid news
  tr: bir 304 yanıtı haber gizlediği için koşullu istek gönderilmiyor

# crawl/robots/robots
robots_txt_itself_always_allowed:
  en: robots.txt itself is always allowed
  tr: robots.txt dosyasının kendisine her zaman izin verilir
line:
  en: "line %d: %s: %s"
  tr: "%d. satır: %s: %s"
no_rule_matches:
  en: no rule matches
  tr: eşleşen kural yok

# crawl/schedule/audience
has_no_active_follower:
  en: it has no active follower
  tr: etkin takipçisi yok
has_been_silent_for_year:
  en: it has been silent for a year
  tr: bir yıldır sessiz
has_been_silent_for_30:
  en: it has been silent for 30 days
  tr: 30 gündür sessiz
its_hub_pushes_news_so:
  en: its hub pushes the news, so polls are a fallback
  tr: haberleri WebSub ile geliyor, okumalar yalnızca yedek
it_is_boosted:
  en: it is boosted
  tr: hızlandırıldı
n_items_in_30_days:
  en: "%d items in 30 days"
  tr: 30 günde %d haber
fewer_than_3_active_followers:
  en: fewer than 3 active followers
  tr: etkin takipçi sayısı 3’ün altında
follower_on_paid_plan:
  en: a follower on a paid plan
  tr: ücretli pakette bir takipçisi var

# crawl/schedule/schedule
feed_over_5_mb:
  en: the feed is over 5 MB
  tr: akış 5 MB’tan büyük
feed_over_2_mb:
  en: the feed is over 2 MB
  tr: akış 2 MB’tan büyük
robots_txt_sets_crawl_delay:
  en: robots.txt sets a Crawl-delay
  tr: robots.txt bir Crawl-delay belirtiyor
sites_owner_asked_for:
  en: the site's owner asked for it
  tr: site sahibi böyle istedi
an_operator_boosted_it:
  en: an operator boosted it
  tr: bir operatör hızlandırdı
has_not_been_read_yet_feeds:
  en: it has not been read yet
  tr: henüz okunmadı
every_item_was_new_last:
  en: every item was new last time
  tr: son okumada tüm haberler yeniydi
it_answers_slowly:
  en: it answers slowly
  tr: yavaş yanıt veriyor
it_has_answered_429:
  en: it has answered 429
  tr: 429 yanıtı verdi
every:
  en: "every %s: %s"
  tr: "%s arayla okunuyor: %s"
less_than_one_item_day:
  en: less than one item a day
  tr: günde birden az haber
about_one_item_day:
  en: about one item a day
  tr: günde yaklaşık bir haber
about_items_a_day:
  en: about %.0f items a day
  tr: günde yaklaşık %.0f haber

# crawl/schedule/status
moved_to:
  en: moved to %s
  tr: "%s adresine taşındı"

# crawl/spool
download_no_longer_in_workers:
  en: the download is no longer in this worker's memory
  tr: indirilen içerik artık bu işçi sürecinin belleğinde değil

# feed/characters
control_characters_xml_forbids_were:
  en: control characters that XML forbids were removed
  tr: XML’in yasakladığı denetim karakterleri çıkarıldı

# feed/clock
date_has_unknown_or_ambiguous:
  en: a date has an unknown or ambiguous zone, so the default was used; see `feed set --timezone`
  tr: bir tarihin saat dilimi bilinmiyor ya da belirsiz, varsayılan dilim kullanıldı; saatler yanlışsa akışı düzenleyip saat dilimini yazın

# feed/dates
date_could_not_read:
  en: a date could not be read
  tr: bir tarih okunamadı
date_could_day_first_or:
  en: a date could be day first or month first, and was read month first because it has AM or PM
  tr: bir tarihte gün de ay da önde olabilir; AM ya da PM içerdiği için ay önde sayıldı
date_could_day_first_or_month:
  en: a date could be day first or month first, and was read day first
  tr: bir tarihte gün de ay da önde olabilir; gün önde sayıldı

# feed/decode
body_over_limit_mb:
  en: the body is over the limit of %d MB
  tr: içerik %d MB sınırını aşıyor
gzip_file_damaged_feeds:
  en: "the gzip file is damaged: %s"
  tr: "gzip dosyası bozuk: %s"
feed_states_unknown_charset:
  en: the feed states an unknown charset
  tr: akış bilinmeyen bir karakter kümesi belirtiyor
header_says_and_file_says:
  en: the header says %s and the file says %s, so the header was followed
  tr: HTTP başlığı %s, dosya ise %s diyor; HTTP başlığına uyuldu
is_not_a_charset:
  en: "%q is not a charset"
  tr: "%q bir karakter kümesi değil"
decode:
  en: "decode %s: %s"
  tr: "%s çözülemedi: %s"
some_bytes_are_not_valid:
  en: some bytes are not valid %s
  tr: bazı baytlar geçerli %s değil
feed_labelled_but_looks_like:
  en: the feed is labelled %s but looks like UTF-8
  tr: akış %s olarak etiketlenmiş ama UTF-8’e benziyor
if_letters_look_wrong_use:
  en: "%s; if letters look wrong, use `feed set --charset`"
  tr: "%s; harfler bozuk görünüyorsa akışı düzenleyip karakter kümesini yazın"

# feed/feed
body_not_feed_or_sitemap:
  en: the body is not a feed or a sitemap
  tr: içerik bir akış ya da site haritası değil
body_web_page_not_feed:
  en: the body is a web page, not a feed
  tr: içerik bir akış değil, web sayfası
body_sitemap_index_which_lists:
  en: the body is a sitemap index, which lists no news itself
  tr: içerik bir site haritası dizini; kendisi haber listelemiyor
body_sitemap_without_news_entries:
  en: the body is a sitemap without news entries
  tr: içerik, haber kaydı olmayan bir site haritası

# feed/json
jsons_items_not_list:
  en: the JSON's "items" is not a list
  tr: JSON’daki "items" bir liste değil
json_damaged_or_nested_too:
  en: the JSON is damaged or nested too deeply before its first item ends
  tr: JSON, ilk haber bitmeden bozuluyor ya da çok derin iç içe geçiyor
file_cut_off_or_damaged:
  en: the file is cut off or damaged after item %d
  tr: dosya %d. haberden sonra kesiliyor ya da bozuluyor
too_damaged_to_read_and:
  en: too damaged to read, and skipped
  tr: okunamayacak kadar bozuk olduğu için atlandı

# feed/mend
feed_has_more_than_limit:
  en: the feed has more than the limit of %d items
  tr: akış %d haber sınırını aşıyor
something_follows_root_element_and:
  en: something follows the root element, and was ignored
  tr: kök öğeden sonra gelen içerik yok sayıldı
a_is_not_escaped:
  en: a "<" is not escaped
  tr: bir "<" kaçışsız yazılmış
cdata_section_not_closed:
  en: a CDATA section is not closed
  tr: bir CDATA bölümü kapatılmamış
an_is_not_escaped:
  en: an "&" is not escaped
  tr: bir "&" kaçışsız yazılmış
a_closes_nothing:
  en: a "]]>" closes nothing
  tr: bir "]]>" hiçbir şeyi kapatmıyor
element_not_closed:
  en: an element is not closed
  tr: bir öğe kapatılmamış
elements_are_nested_deeper_than:
  en: elements are nested deeper than the limit of %d
  tr: iç içe öğeler %d düzey sınırını aşıyor
item_or_header_has_more:
  en: an item or the header has more than the limit of %d elements
  tr: bir haber ya da üst bilgi %d öğe sınırını aşıyor
end_tag_closes_nothing:
  en: an end tag closes nothing
  tr: bir bitiş etiketi hiçbir şeyi kapatmıyor

# feed/reader
file_cut_off_before_its:
  en: the file is cut off before its first item ends
  tr: dosya ilk haber bitmeden kesiliyor
file_cut_off_after_item:
  en: the file is cut off after item %d
  tr: dosya %d. haberden sonra kesiliyor
feeds_header_could_not_read:
  en: the feed's header could not be read
  tr: akışın üst bilgisi okunamadı
none_feeds_items_could_read:
  en: none of the feed's items could be read
  tr: akıştaki haberlerin hiçbiri okunamadı
no_http_or_https_address:
  en: no http or https address, so skipped
  tr: http ya da https adresi olmadığı için atlandı
no_news_title_so_skipped:
  en: no news title, so skipped
  tr: haber başlığı olmadığı için atlandı
no_title_description_or_link:
  en: no title, description or link, so skipped
  tr: başlığı, açıklaması ve bağlantısı olmadığı için atlandı
no_http_or_https_link:
  en: no http or https link
  tr: http ya da https bağlantısı yok
no_title_feeds:
  en: no title
  tr: başlık yok

# feed/recognise
file_defines_entities_in_terms:
  en: the file defines entities in terms of other entities, which is refused
  tr: dosya, varlıkları (entity) başka varlıklarla tanımlıyor; bu kabul edilmez
json_without_jsonfeed_org_version:
  en: "%s: it is JSON without a jsonfeed.org version"
  tr: "%s: jsonfeed.org sürümü belirtmeyen bir JSON"
it_is_empty:
  en: "%s: it is empty"
  tr: "%s: boş"
file_defines_entities_its_own:
  en: the file defines entities of its own, which are not expanded
  tr: dosya kendi varlıklarını (entity) tanımlıyor; bunlar açılmadı
something_precedes_root_element_and:
  en: something precedes the root element, and was ignored
  tr: kök öğeden önce gelen içerik yok sayıldı

# feed/tree
json_feed_has_no_elements:
  en: a JSON Feed has no elements
  tr: JSON Feed’de XML öğesi bulunmaz

# feed/warnings
item:
  en: "item %d: %s"
  tr: "%d. haber: %s"
item_and_later_ones:
  en: "item %d and later ones: %s"
  tr: "%d. haber ve sonraki bazıları: %s"
