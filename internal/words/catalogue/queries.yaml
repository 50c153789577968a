# match/watch/lex
quote_not_closed:
  en: this quote is not closed
  tr: bu tırnak kapatılmamış

# match/watch/mistakes
query_has_mistake_queries:
  en: "the query has a mistake: %s"
  tr: "sorguda hata var: %s"
there_no_word_here_operators:
  en: there is no word here; the operators are AND, OR, NOT and NEAR/n
  tr: burada sözcük yok; işleçler AND, OR, NOT ve NEAR/n
write_not_before_word_to:
  en: write NOT before a word to leave it out
  tr: bir sözcüğü dışarıda bırakmak için önüne NOT yazın
write_or_between_alternatives:
  en: write OR between alternatives
  tr: seçeneklerin arasına OR yazın
write_near_n_or_onear:
  en: write NEAR/n or ONEAR/n, in capitals
  tr: büyük harflerle NEAR/n ya da ONEAR/n yazın
fields_are_org_within_title:
  en: "the fields are org:, within:, title:, site:, url:, tag:, kind: and province:; put anything else with a colon in quotes"
  tr: "alanlar şunlardır: kurum:, içinde:, title:, site:, url:, etiket:, tür: ve il:; iki nokta içeren başka her şeyi tırnak içine alın"

# match/watch/operands
site_needs_domain_name_as:
  en: "site: needs a domain name, as in site:gazete.com.tr"
  tr: "site: bir alan adı ister, örneğin site:gazete.com.tr"
url_needs_at_least_characters:
  en: "url: needs at least %d characters of the link"
  tr: "url: için bağlantının en az %d karakteri gerekir"
may_only_end_word_after:
  en: "* may only end a word, after at least %d letters"
  tr: "* yalnızca sözcüğün sonuna, en az %d harften sonra konabilir"
org_needs_whole_name_without:
  en: "org: needs a whole name, without *"
  tr: "org: adın tamamını ister, * ile kullanılamaz"
kind_one_national_local_trade:
  en: "kind: is one of national, local, trade and agency"
  tr: "kind: şunlardan biri olmalı: national (ulusal), local (yerel), trade (sektörel), agency (ajans)"
needs_one_name_write_or:
  en: "%s needs one name; write OR between alternatives"
  tr: "%s tek bir ad ister; seçeneklerin arasına OR yazın"

# match/watch/parse
query_longer_than_limit_characters:
  en: the query is longer than the limit of %d characters
  tr: sorgu en çok %d karakter olabilir
the_query_is_empty:
  en: the query is empty
  tr: sorgu boş
this_bracket_closes_nothing:
  en: this bracket closes nothing
  tr: bu parantez hiç açılmamış
query_has_nothing_positive_to:
  en: "the query has nothing positive to match: NOT can only narrow what something else finds"
  tr: "sorguda aranacak bir şey yok: NOT yalnızca başka bir sözcüğün bulduklarını daraltır"
not_within_needs_word_narrows:
  en: "NOT within: needs the word that it narrows, as in %s"
  tr: "NOT within: daralttığı sözcükle birlikte yazılır, örneğin %s"
query_nested_deeper_than_limit:
  en: the query is nested deeper than the limit of %d
  tr: sorguda en çok %d düzey iç içe geçebilir
within_comes_right_after_one:
  en: "within: comes right after one NOT, as in %s"
  tr: "within: tek bir NOT’un hemen ardından gelir, örneğin %s"
within_takes_phrase_near_or:
  en: "within: takes a phrase, a NEAR or an OR list of them"
  tr: "within: bir söz öbeği, bir NEAR ya da bunların OR listesini alır"
needs_most_words_between_from:
  en: "%s needs the most words between, from 0 to %d, as in %[1]s/3"
  tr: "%s, arada en çok kaç sözcük olabileceğini ister (0 ile %d arası), örneğin %[1]s/3"
joins_words_phrases_and_or:
  en: "%s joins words, phrases and OR lists of them, but not AND, NOT, or a field such as site:"
  tr: "%s sözcükleri, söz öbeklerini ve bunların OR listelerini bağlar; AND, NOT ya da site: gibi bir alanı bağlamaz"
word_cannot_both_exact_and:
  en: a word cannot be both exact (=) and loose (~)
  tr: bir sözcük hem birebir (=) hem esnek (~) aranamaz
bracket_not_closed:
  en: this bracket is not closed
  tr: bu parantez kapatılmamış
word_or_phrase_missing_at:
  en: a word or a phrase is missing at the end
  tr: sonda bir sözcük ya da söz öbeği eksik
word_or_phrase_missing_before:
  en: a word or a phrase is missing before %s
  tr: "%s öncesinde bir sözcük ya da söz öbeği eksik"
