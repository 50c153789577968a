package discover

import (
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"medya/internal/model/address"
)

// A page's links are mostly articles, some of them about RSS, and a request cannot be taken back.
// So a link is judged by its words alone, and one in doubt is left.

// maxLabelWords is how many words may name a feed's subject. A link's text with more is a headline.
const maxLabelWords = 3

var (
	feedWord = regexp.MustCompile(`^(rss\d*|rssler\w*|rssfeeds?|feeds?|atom|syndication|besleme(ler)?i?|akis(lar)?i?)$`)
	// fillerWord may stand beside a feedWord without making a headline of it.
	fillerWord = regexp.MustCompile(`^(xml|json|\d{1,3}|all|our|the|to|via|and|ve|ile|tum|site|web|news|haber(ler)?i?|latest|index|list|liste(si)?|` +
		`servis(ler)?i?(miz)?|services?|hizmet(ler)?i|kaynak(lar)?i?|kaynagi|link(s|ler|leri)?|adres(ler)?i|baglanti(si|lari)|yayin(lar)?i|` +
		`abone|aboneligi|ol|olun|takip|et|edin|subscribe|follow|category|kategori(ler)?i?|page|sayfa(si)?|icon|ikonu|logo|лента|ленты)$`)
	questionWord  = regexp.MustCompile(`^(nedir|nasil|neden|what|how|why)$`)
	feedExtension = regexp.MustCompile(`^\.(rss|atom|rdf|xml)$`)
	feedHost      = regexp.MustCompile(`^(rss|feeds?\d?)\.`)
	feedParameter = regexp.MustCompile(`(?i)(^|&)((rss|feed)(&|$)|feed=(rss|atom|rdf)|(format|type|output|view|page|sayfa|mod|do|action)=(rss|atom|feed)\d?(&|$))`)
	// neverFeed matches pages about a word, XML for other purposes, and the buttons of feed readers, which hold a second address.
	neverFeed  = regexp.MustCompile(`(?i)/(tags?|etiket(ler)?|konu|topics?|wiki)/[^/]*/?$|sitemap|opensearch|manifest|https?(:|%3A)`)
	longNumber = regexp.MustCompile(`\d{4}`)
	plainer    = strings.NewReplacer("ı", "i", "ş", "s", "ğ", "g", "ü", "u", "ö", "o", "ç", "c")
)

// wording sorts the words of a label, or of a segment of a path.
type wording struct {
	feed, filler, other int
	// vague is set where the only word for a feed also means other things, as "atom" and "akış" do.
	vague, question bool
}

func wordingOf(text string) (w wording) {
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for word := range strings.FieldsFuncSeq(plainer.Replace(strings.ToLower(text)), isSeparator) {
		switch {
		case feedWord.MatchString(word):
			w.vague = (w.feed == 0 || w.vague) && (word == "atom" || strings.HasPrefix(word, "akis") || strings.HasPrefix(word, "besleme"))
			w.feed++
		case fillerWord.MatchString(word):
			w.filler++
		default:
			w.other++
			w.question = w.question || questionWord.MatchString(word)
		}
	}
	return w
}

// saysFeed is true of "RSS" and "rss-servisi", and not of "rss-nedir".
func (w wording) saysFeed() bool { return w.feed > 0 && w.other == 0 }

// segmentsOf splits a path, without its extension.
func segmentsOf(u *url.URL) (segments []string, extension string) {
	lower := strings.ToLower(u.Path)
	extension = path.Ext(lower)
	return strings.FieldsFunc(strings.TrimSuffix(lower, extension), func(r rune) bool { return r == '/' }), extension
}

// mayBeArticle reports an address with a headline's words, a date or an article's number in it.
func mayBeArticle(u *url.URL) bool {
	segments, extension := segmentsOf(u)
	for i, segment := range segments {
		w := wordingOf(segment)
		// A feed's file may have a number for a name, as /rss/1042.xml does.
		isFileName := i == len(segments)-1 && feedExtension.MatchString(extension) && w.other == 1
		if w.other >= 3 || w.question || longNumber.MatchString(segment) && !isFileName {
			return true
		}
	}
	return false
}

// isFeedAddress reports an address that says it is a feed's, or a list of feeds.
func isFeedAddress(u *url.URL) bool {
	if mayBeArticle(u) || neverFeed.MatchString(u.RequestURI()) {
		return false
	}
	segments, extension := segmentsOf(u)
	for i, segment := range segments {
		w := wordingOf(segment)
		// The second form is that of /feeds-rss-category-gundem.
		if w.saysFeed() && (!w.vague || i == 0 && segment == "atom" && len(segments) == 1) || w.feed >= 2 {
			return true
		}
	}
	return feedExtension.MatchString(extension) || feedHost.MatchString(u.Hostname()) ||
		feedParameter.MatchString(u.RawQuery) && !longNumber.MatchString(u.RawQuery)
}

// isPlainAddress reports one such as /servisler/abonelik or /rss-gundem, which may be trusted to be what its label says.
func isPlainAddress(u *url.URL) bool {
	segments, _ := segmentsOf(u)
	for i, segment := range segments {
		w := wordingOf(segment)
		if w.other > 1 || w.other == 1 && w.feed > 0 && i > 0 {
			return false
		}
	}
	return len(segments) > 0 && len(segments) <= 2 && !strings.ContainsFunc(u.RequestURI(), unicode.IsDigit) &&
		!mayBeArticle(u) && !neverFeed.MatchString(u.RequestURI())
}

// leadsToFeed judges a link that a reader can follow, on a page of a site.
func (l link) leadsToFeed(site *url.URL, onList bool) bool {
	label := wordingOf(l.title)
	if strings.Contains(l.title, l.url.Host) { // an address is no headline, however many words it has
		label = wording{}
	}
	if label.question || label.other > maxLabelWords {
		return false
	}
	labelled := label.saysFeed() && !label.vague || l.marked && label.other == 0
	if !sameSite(l.url, site) { // the feeds of other sites are theirs, but a service may host this one's
		return isFeedAddress(l.url) && (labelled || feedHost.MatchString(l.url.Hostname()))
	}
	named := wordingOf(l.url.Path)
	return isFeedAddress(l.url) || isPlainAddress(l.url) && (labelled || onList && named.feed > 0 && !named.vague)
}

func sameSite(a, b *url.URL) bool {
	return address.Publisher(address.Source(a)) == address.Publisher(address.Source(b))
}

// offered lists the links to feeds that a page shows its readers.
func (p page) offered() []link {
	return slices.DeleteFunc(slices.Clone(p.anchors), func(l link) bool { return !l.leadsToFeed(p.url, false) })
}

// offeredFor leaves out those that do not name a section, as the whole site's in its footer do not.
func (p page) offeredFor(section string) []link {
	name := strings.TrimSuffix(path.Base(section), path.Ext(section))
	return slices.DeleteFunc(p.offered(), func(l link) bool {
		return !slices.Contains(strings.FieldsFunc(l.url.RequestURI(), func(r rune) bool { return strings.ContainsRune("/.?=&", r) }), name)
	})
}

// listed lists the feeds on a page that is about them, where an address may also be written out.
func (p page) listed() []link {
	shown := slices.DeleteFunc(slices.Concat(p.anchors, p.written), func(l link) bool { return !l.leadsToFeed(p.url, true) })
	return slices.Concat(p.announced, shown)
}
