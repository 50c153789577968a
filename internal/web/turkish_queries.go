package web

import (
	"fmt"

	"medya/internal/match/watch"
)

// mistake says what is wrong with a query.
func (l language) mistake(e *watch.SyntaxError) string {
	if format, found := mistakesInTurkish[e.Format]; found && l == turkish {
		return fmt.Sprintf(format, e.Args...)
	}
	return e.Problem
}

// mistakesInTurkish translates the query language's errors. A test checks that none is missing.
var mistakesInTurkish = map[string]string{
	"the query is empty": "sorgu boş",
	"the query is longer than the limit of %d characters": "sorgu en çok %d karakter olabilir",
	"the query is nested deeper than the limit of %d":     "sorguda en çok %d düzey iç içe geçebilir",
	"this quote is not closed":                            "bu tırnak kapatılmamış",
	"this bracket is not closed":                          "bu parantez kapatılmamış",
	"this bracket closes nothing":                         "bu parantez hiç açılmamış",
	"a word or a phrase is missing at the end":            "sonda bir sözcük ya da söz öbeği eksik",
	"a word or a phrase is missing before %s":             "%s öncesinde bir sözcük ya da söz öbeği eksik",
	"a word cannot be both exact (=) and loose (~)":       "bir sözcük hem birebir (=) hem esnek (~) aranamaz",
	"* may only end a word, after at least %d letters":    "* yalnızca sözcüğün sonuna, en az %d harften sonra konabilir",
	"write NOT before a word to leave it out":             "bir sözcüğü dışarıda bırakmak için önüne NOT yazın",
	"write OR between alternatives":                       "seçeneklerin arasına OR yazın",
	"write NEAR/n or ONEAR/n, in capitals":                "büyük harflerle NEAR/n ya da ONEAR/n yazın",
	"org: needs a whole name, without *":                  "org: adın tamamını ister, * ile kullanılamaz",
	"url: needs at least %d characters of the link":       "url: için bağlantının en az %d karakteri gerekir",
	"%s needs one name; write OR between alternatives":    "%s tek bir ad ister; seçeneklerin arasına OR yazın",

	"site: needs a domain name, as in site:gazete.com.tr":              "site: bir alan adı ister, örneğin site:gazete.com.tr",
	"kind: is one of national, local, trade and agency":                "kind: şunlardan biri olmalı: national (ulusal), local (yerel), trade (sektörel), agency (ajans)",
	"within: comes right after one NOT, as in %s":                      "within: tek bir NOT’un hemen ardından gelir, örneğin %s",
	"within: takes a phrase, a NEAR or an OR list of them":             "within: bir söz öbeği, bir NEAR ya da bunların OR listesini alır",
	"NOT within: needs the word that it narrows, as in %s":             "NOT within: daralttığı sözcükle birlikte yazılır, örneğin %s",
	"%s needs the most words between, from 0 to %d, as in %[1]s/3":     "%s, arada en çok kaç sözcük olabileceğini ister (0 ile %d arası), örneğin %[1]s/3",
	"there is no word here; the operators are AND, OR, NOT and NEAR/n": "burada sözcük yok; işleçler AND, OR, NOT ve NEAR/n",

	"the query has nothing positive to match: NOT can only narrow what something else finds": "sorguda aranacak bir şey yok: NOT yalnızca başka bir sözcüğün bulduklarını daraltır",

	"%s joins words, phrases and OR lists of them, but not AND, NOT, or a field such as site:": "%s sözcükleri, söz öbeklerini ve bunların OR listelerini bağlar; AND, NOT ya da site: gibi bir alanı bağlamaz",

	"the fields are org:, within:, title:, site:, url:, tag:, kind: and province:; put anything else with a colon in quotes": "alanlar şunlardır: kurum:, içinde:, title:, site:, url:, etiket:, tür: ve il:; iki nokta içeren başka her şeyi tırnak içine alın",
}
