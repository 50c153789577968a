package feed

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html/atom"

	"medya/internal/model/address"
)

// A description often holds more than the article's own words: a link to read on, cards for other articles,
// and a footer that names the site. Their names would be false mentions.

const (
	readOnWords = `(?:Haberin|Yazının|HABERİN) (?i:devam[ıI]|detay|ayr[ıI]nt[ıI]|tamam[ıI])\pL*(?i: i[çc]in t[ıI]kla\pL*| oku\pL*)?|` +
		`(?:Devam|DEVAM|Detay|DETAY|Ayrıntı|AYRINTI|Tamam)\pL* (?i:(?:okumak )?[iİ][çc][iİ]n t[ıI]kla\pL*|oku\pL*|` +
		`haberde)|Okumaya devam e\pL+|Daha fazla(?:sı)? (?:oku\pL*|için tıkla\pL*)|` +
		`(?i:read (?:more|on|the rest|the full \pL+)|continue reading)|Читать (?:далее|дальше|полностью)`
	otherArticleWords = `(?:[iİIı]lg[iİ]l[iİ]|benzer|önerilen|d[iİ]ğer) (?:haber|yaz[ıI]|[iİ]çer[iİ]k|` +
		`başl[ıI]k)(?:ler|lar)?|[iİIı]lg[iİ]n[iİ]z[iİ] çekeb[iİ]l[iİ]r|` +
		`bun(?:u|lar[ıI]) da oku\pL*|ayr[ıI]ca (?:bak[ıI]n[ıI]z|oku\pL*)|related(?: ` +
		`(?:posts?|articles?|stories|story|news))?|read also|also read|see also|читайте также`
)

var (
	readOnLink = regexp.MustCompile(`^\PL*(?:` + readOnWords + `|(?i:devam[ıI]?|detay(?:lar)?|more|t[ıI]klay[ıI]n(?:[ıI]z)?)\PL*$)`)
	readOnEnd  = regexp.MustCompile(`[\[(]?(?:` + readOnWords + `|Devamı)\PL*$`)
	// A label stands alone or before a colon, so that a sentence may still begin "İlgili haber yalanlandı".
	labelledBlock = regexp.MustCompile(`(?i)^\PL*(?:` + otherArticleWords + `)\s*(?:[:|»>–-]|\PL*$)`)
	labelAtEnd    = regexp.MustCompile(`(?i)(?:` + otherArticleWords + `)\s*[:|»>–-]+\s*$`)
	footerWords   = regexp.MustCompile(`(?i)appeared first on|first appeared on|was first (?:posted|published)|originally (?:appeared|published) (?:on|at)|` +
		`ilk (?:önce|olarak|kez) .{1,120}(?:ortaya çıktı|yayınlan|yayımlan|göründü|görüldü|yer aldı|paylaşıl)|появил\pL+ сначала на`)
	footerLead = regexp.MustCompile(`(?i)(?:the (?:post|article)|bu (?:yazı|haber|içerik)\pL*|yazı|сообщение)?\PL*$`)
	// Words in the class, id or data-type of a card. The doubtful ones may also wrap the article's own teaser.
	cardClass = regexp.MustCompile(
		`(?i)(?:^|[^a-z])(?:related|ilgili|iliskili|benzer|onerilen|recommend|read-?also|also-?read|read-?more|` +
			`more-link|outbrain|taboola|yarpp|crp_|feedflare|insert-content)`)
	doubtfulClass = regexp.MustCompile(`(?i)(?:^|[^a-z])(?:card|teaser|promo|embedded-(?:content|news|post)|news-?box|haber-?kutu)`)
)

// ownWords gives an item's summary from its description.
func ownWords(description string, item Item) string {
	if !strings.Contains(description, "<") && strings.Contains(description, "&lt;") {
		description = unescape(description) // it was escaped twice
	}
	markup := description
	if strings.Contains(description, "<") {
		markup = withoutAsides(description, item, true)
		if strings.TrimSpace(withoutTags(markup)) == "" {
			markup = withoutAsides(description, item, false)
		}
	}
	return cutAtWord(withoutEnding(withoutNotices(longSummaryText(markup)), item.Title), MaxSummary)
}

// withoutEnding removes a footer and an invitation to read on from text that may have lost its markup.
func withoutEnding(text, title string) string {
	// Only the end is searched, because regular expressions are slow beside the rest of parsing.
	const readOnLength, footerLength = 50, 200
	if at := strings.LastIndex(text, title); at >= 0 && title != "" {
		after := text[at+len(title):]
		if place := footerWords.FindStringIndex(after[:min(len(after), footerLength)]); place != nil && len(strings.Fields(after[:place[0]])) <= 3 && at > 0 {
			text = strings.TrimSpace(withoutLead(text[:at]))
		}
	}
	from := max(len(text)-readOnLength, 0)
	if place := readOnEnd.FindStringIndex(text[from:]); place != nil {
		text = strings.TrimSpace(text[:from+place[0]])
	}
	return text
}

// withoutLead removes the words with which a footer begins, and keeps the full stop before them.
func withoutLead(text string) string {
	lead := footerLead.FindString(text)
	if !strings.ContainsFunc(lead, unicode.IsLetter) {
		return text
	}
	return strings.TrimSuffix(text, lead)
}

// block is a paragraph, or whatever else stands between two tags that break the line.
type block struct {
	markup []byte
	// own is the text outside links to other pages, and linked that within them.
	own, linked []byte
	hasLink     bool
}

// asideFilter copies markup block by block, leaving out what is not the article's.
type asideFilter struct {
	item     Item
	doubtful bool
	scanner  scanner
	kept     []byte
	block    block
}

func withoutAsides(markup string, item Item, doubtful bool) string {
	f := asideFilter{item: item, doubtful: doubtful, scanner: scanner{rest: []byte(markup)}}
	for len(f.kept) < 8*longestDescription {
		from := f.scanner.rest
		t := f.scanner.next()
		raw := from[:len(from)-len(f.scanner.rest)]
		switch element := elementOf(t); {
		case t.kind == endOfText:
			f.endBlock()
			return string(f.kept)
		case t.kind == startTag && !t.selfClosed && f.isCard(t, element):
			f.content(t)
			f.block.markup = append(f.block.markup, ' ')
		case t.kind == startTag && !t.selfClosed && element == atom.A:
			f.link(t)
		case element != 0 && !isInline(element) && element != atom.Img:
			f.endBlock()
			f.kept = append(f.kept, raw...)
		default:
			f.block.markup = append(f.block.markup, raw...)
			if t.kind == textToken {
				f.block.own = append(f.block.own, raw...)
			}
		}
	}
	return string(f.kept)
}

func attribute(t token, names ...string) string {
	var values []string
	for name, value, rest := nextAttribute(t.attributes); name != nil; name, value, rest = nextAttribute(rest) {
		if named(name, names...) {
			values = append(values, string(value))
		}
	}
	return strings.Join(values, " ")
}

func (f *asideFilter) isCard(t token, element atom.Atom) bool {
	if element == atom.Aside || element == atom.Nav {
		return true
	} else if slices.Contains([]atom.Atom{atom.Video, atom.Audio, atom.Iframe, atom.Object}, element) { // their text is for browsers that cannot play them
		return bytes.Contains(f.scanner.rest[:min(len(f.scanner.rest), 2000)], append([]byte("</"), t.data...))
	} else if element == 0 || element == atom.Img || element == atom.Br || element == atom.Hr || len(t.attributes) == 0 {
		return false
	}
	class := strings.ReplaceAll(attribute(t, "class", "id", "data-type"), "h-card", "") // that marks a person's name
	return class != "" && (cardClass.MatchString(class) || noticeClass.MatchString(class) || f.doubtful && doubtfulClass.MatchString(class))
}

// content takes all up to the end of the element that has just begun.
func (f *asideFilter) content(start token) []byte {
	from := f.scanner.rest
	for depth := 1; ; {
		before := f.scanner.rest
		t := f.scanner.next()
		same := bytes.EqualFold(t.data, start.data)
		if t.kind == startTag && same && !t.selfClosed {
			depth++
		} else if t.kind == endTag && same {
			depth--
		}
		if depth == 0 || t.kind == endOfText {
			return from[:len(from)-len(before)]
		}
	}
}

func (f *asideFilter) link(start token) {
	b, inner := &f.block, f.content(start)
	text := plainText(string(inner))
	if isTagOrAccount(b.own, text, attribute(start, "class")) {
		b.markup, b.own = append(b.markup, inner...), append(b.own, text...)
		return
	} else if readOnLink.MatchString(text) {
		b.markup = append(b.markup, ' ')
		return
	}
	const labelLength = 60
	if label := labelAtEnd.Find(b.own[max(len(b.own)-labelLength, 0):]); label != nil {
		b.markup = append(b.markup[:max(bytes.LastIndex(b.markup, bytes.TrimRight(label, " :|»>–-")), 0)], ' ')
		return
	}
	// A link that begins with a capital begins a word, whatever it is glued to.
	last, _ := utf8.DecodeLastRune(b.own)
	if first, _ := utf8.DecodeRuneInString(text); unicode.IsUpper(first) && (unicode.IsLetter(last) || unicode.IsDigit(last)) {
		b.markup = append(b.markup, ' ')
	}
	b.markup, b.hasLink = append(b.markup, inner...), true
	href := unescape(attribute(start, "href"))
	if text == f.item.Title || href == f.item.Wrapper || address.ArticleOf(href).Key() == address.ArticleOf(f.item.Link).Key() {
		b.own = append(b.own, text...)
	} else {
		b.linked = append(append(b.linked, text...), ' ')
	}
}

func (f *asideFilter) endBlock() {
	const longestLabel, longestFooter = 60, 600
	b := f.block
	f.block = block{}
	own := bytes.TrimSpace(b.own)
	isHeadline := !bytes.ContainsFunc(bytes.ReplaceAll(own, []byte("&nbsp;"), nil), unicode.IsLetter) && len(bytes.Fields(b.linked)) >= 3
	isLabelled := labelledBlock.Match(own[:min(len(own), longestLabel)])
	isFooter := b.hasLink && len(own) < longestFooter && f.isFooter(b)
	if !isHeadline && !isLabelled && !isFooter {
		f.kept = append(f.kept, b.markup...)
	}
}

// isFooter recognises a block that says no more than where the article first appeared.
func (f *asideFilter) isFooter(b block) bool {
	const mostOtherWords = 4
	text := plainText(string(b.markup))
	place := footerWords.FindStringIndex(text)
	if place == nil {
		return false
	}
	before := strings.Replace(text[:place[0]], f.item.Title, "", 1)
	isEnglishForm := strings.HasPrefix(before, "The post ")
	return isEnglishForm || before != text[:place[0]] && len(strings.Fields(before)) <= mostOtherWords ||
		strings.HasPrefix(before, "Bu ") && len(strings.Fields(before)) <= 2
}
