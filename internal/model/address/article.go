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
	if numbered := article.Numbered(); numbered.Sure && !numbered.Doubtful { // a columnist's number would take all the columns
		keys = append(keys, numbered.Key)
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// IsOpaque reports whether the link ends in a code, and not in words or a number.
func (a Article) IsOpaque() bool {
	name := path.Base(a.path)
	isCode := strings.LastIndexFunc(name, unicode.IsUpper) > 0 && !strings.ContainsFunc(name, isSlugSeparator)
	return isCode || isToken(name) && slugWords(name) < 2
}
