package address

import (
	"net"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// The keys in this file are stored, and decide an article's ID. A change that gives one link another key makes
// its article new to feeds that have not listed it yet.

var (
	editionHost = regexp.MustCompile(`^(www\d*|m|mobil|mobile|wap|amp|touch)\.`)
	// editionPath is a folder or an ending that marks the AMP or mobile edition of a page.
	editionPath   = regexp.MustCompile(`(?i)^/(m|mobil|mobile)(/)|/amp(?:html)?(/|$)|[.,_]amp(\.html?$|$)`)
	sessionInPath = regexp.MustCompile(`(?i);(jsessionid|phpsessid|sid|sessionid)=[^/]*|/\(\w\([\w-]+\)\)`)
	// beside names the parameters that say where, when or on what a link was followed, and not which page it is.
	beside = regexp.MustCompile(`^(ref|refer+er|ref_?(src|source)|src|source|from|via|origin|kaynak|rss|feed|partner|campaign|cmp|smid|oc|` +
		`amp|outputtype|mobile?|phpsessid|jsessionid|aspsessionid\w*|session_?id|sessid|oturum|cfid|cftoken|` +
		`_|_t|nocache|cachebust(er)?|cb|rand|rnd|(pk|mtm|at|ns|itm)_\w+)$`)
	digits   = regexp.MustCompile(`\d+`)
	idName   = regexp.MustCompile(`(?i)^(p|\w*id|no|haber)$`)
	dateLike = regexp.MustCompile(`^((19|20)\d\d((0[1-9]|1[0-2])(([0-2]\d|3[01])(([01]\d|2[0-3])([0-5]\d){0,2})?)?)?|` +
		`([0-2]\d|3[01])([0-2]\d|3[01])(19|20)\d\d|(0[1-9]|1[0-2])20\d\d|(19|20)\d\d(19|20)\d\d|` +
		`([0-2]\d|3[01])(0[1-9]|1[0-2])[23]\d|[23]\d(0[1-9]|1[0-2])([0-2]\d|3[01]))$`)
	// opaqueID follows the slug on sites whose articles have no number.
	opaqueID = regexp.MustCompile(`,([\w-]{16,})$`)
)

// Article is a link without what differs between the addresses of one article.
type Article struct {
	host, port, path string
	parameters       []string
	// Fragment is empty for one that only tracks the reader.
	Fragment string
}

// ArticleOf drops the marks of a mobile or AMP edition, sessions and referrers. It is zero for no link.
func ArticleOf(link string) Article {
	u, err := url.Parse(link)
	if err != nil || link == "" {
		return Article{}
	}
	a := Article{host: strings.ToLower(u.Hostname()), port: u.Port(), path: u.Path}
	if bare := editionHost.ReplaceAllString(a.host, ""); len(bare) >= len(Publisher(a.host)) {
		a.host = bare
	}
	if strings.ContainsAny(a.path, ";(") {
		a.path = sessionInPath.ReplaceAllString(a.path, "")
	}
	if lower := strings.ToLower(a.path); strings.Contains(lower, "amp") || strings.HasPrefix(lower, "/m") { // the search is slow
		if rest := editionPath.ReplaceAllString(a.path, "$2$3$4"); strings.Trim(rest, "/") != "" {
			a.path = rest
		}
	}
	for parameter := range strings.SplitSeq(u.RawQuery, "&") {
		name, value, _ := strings.Cut(strings.ToLower(parameter), "=")
		// Some sites number their articles in "ref" or "source".
		isNumber := len(value) > 2 && strings.Trim(value, "0123456789") == "" && (name == "ref" || name == "src" || name == "source")
		if parameter != "" && !isTracking(name) && (isNumber || !beside.MatchString(name)) && !isAMPSwitch(name, value) {
			a.parameters = append(a.parameters, parameter)
		}
	}
	slices.Sort(a.parameters)
	if !strings.Contains(u.Fragment, "=") {
		a.Fragment = u.Fragment
	}
	return a
}

func isAMPSwitch(name, value string) bool {
	return value == "amp" || name == "m" && (value == "0" || value == "1") // the latter is Blogger's mobile edition
}

// Key is the LinkKey of the plain address.
func (a Article) Key() uint64 {
	if a.host == "" {
		return 0
	}
	plain := url.URL{Scheme: "https", Host: strings.TrimSuffix(net.JoinHostPort(a.host, a.port), ":"), Path: a.path, RawQuery: strings.Join(a.parameters, "&")}
	return LinkKey(plain.String())
}

// Numbered is the key of a link without the words that a headline put into it.
type Numbered struct {
	Key uint64
	// Sure is set for a number too long and too odd to be anything but the article's own.
	Sure bool
}

// Numbered is zero for a link without both a slug and a number that may be the article's.
func (a Article) Numbered() Numbered {
	segments := strings.Split(strings.Trim(a.path, "/"), "/")
	number, place := a.number(segments)
	if number == "" {
		return Numbered{}
	}
	hasSlug := false
	for i, segment := range segments {
		switch words := slugWords(segment); {
		case i == place && words >= 2:
			segments[i], hasSlug = number, true
		case i != place && (words >= 3 || words == 2 && i == len(segments)-1):
			segments[i], hasSlug = "", true
		}
	}
	if !hasSlug {
		return Numbered{}
	}
	return Numbered{
		Key:  Hash(slices.Concat([]string{"numbered", Publisher(a.host), a.port, strings.Join(segments, "/")}, a.parameters)...),
		Sure: len(number) >= 6 && !strings.HasSuffix(number, "000"),
	}
}

// number finds the last one that is no date and stands at an end of its segment. place is -1 for a parameter's.
func (a Article) number(segments []string) (number string, place int) {
	mayBeID := func(text string) bool {
		return len(text) >= 3 && digits.FindString(text) == text && !dateLike.MatchString(text)
	}
	for _, parameter := range a.parameters {
		if name, value, _ := strings.Cut(parameter, "="); idName.MatchString(name) && mayBeID(value) {
			return value, -1
		}
	}
	for i, segment := range slices.Backward(segments) {
		segment = strings.TrimSuffix(segment, path.Ext(segment))
		if id := opaqueID.FindStringSubmatch(segment); id != nil && id[1] != strings.ToLower(id[1]) {
			return id[1], i
		}
		parts := strings.FieldsFunc(segment, isSlugSeparator)
		if len(parts) == 0 {
			continue
		}
		// A letter or two may mark the number, as in -h123456 and -123456h.
		last := parts[len(parts)-1]
		if bare := strings.TrimFunc(last, unicode.IsLetter); mayBeID(bare) && len(last)-len(bare) <= 2 {
			return last, i
		} else if mayBeID(parts[0]) {
			return parts[0], i
		}
	}
	return "", 0
}

func isSlugSeparator(r rune) bool { return strings.ContainsRune("-_,+ ", r) }

func slugWords(segment string) (words int) {
	for _, part := range strings.FieldsFunc(segment, isSlugSeparator) {
		if !strings.ContainsFunc(strings.TrimSuffix(part, path.Ext(part)), unicode.IsDigit) {
			words++
		}
	}
	return words
}

// Outline is the link without its subdomain and without whatever looks like a token. Different articles may
// share that, so it tells something only together with their text.
func (a Article) Outline() (outline string, hadToken bool) {
	parts := []string{Publisher(a.host), a.port}
	for _, part := range slices.Concat(strings.Split(strings.Trim(a.path, "/"), "/"), a.parameters) {
		if _, value, isParameter := strings.Cut(part, "="); isToken(part) && !isParameter || isParameter && (isToken(value) || isTimestamp(value)) {
			hadToken = true
		} else {
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, "/"), hadToken
}

// isToken reports whether text has a run of letters and digits that no person would write.
func isToken(text string) bool {
	const shortest = 6
	return slices.ContainsFunc(strings.FieldsFunc(text, isSlugSeparator), func(run string) bool {
		changes := 0
		for i := 1; i < len(run); i++ {
			before, now := rune(run[i-1]), rune(run[i])
			if unicode.IsDigit(before) != unicode.IsDigit(now) || unicode.IsLower(before) && unicode.IsUpper(now) {
				changes++
			}
		}
		isHex := len(run) >= 8 && changes > 0 && strings.Trim(run, "0123456789abcdef") == ""
		return len(run) >= shortest && changes >= 3 || isHex
	})
}

func isTimestamp(text string) bool {
	seconds, _, _ := strings.Cut(text, ".")
	return len(seconds) >= 10 && digits.FindString(seconds) == seconds
}

// LinkKeys lists every key under which an erasure of a link must hold.
func LinkKeys(link string) []uint64 {
	target := Unwrap(link)
	article := ArticleOf(target)
	keys := []uint64{LinkKey(link), LinkKey(target), article.Key()}
	if numbered := article.Numbered(); numbered.Sure {
		keys = append(keys, numbered.Key)
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}
