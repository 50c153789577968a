package address

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// The keys in this file are stored, as those in article.go are.

var (
	digits   = regexp.MustCompile(`\d+`)
	idName   = regexp.MustCompile(`(?i)^(p|\w*id|no|haber)$`)
	dateLike = regexp.MustCompile(`^((19|20)\d\d((0[1-9]|1[0-2])(([0-2]\d|3[01])(([01]\d|2[0-3])([0-5]\d){0,2})?)?)?|` +
		`([0-2]\d|3[01])([0-2]\d|3[01])(19|20)\d\d|(0[1-9]|1[0-2])20\d\d|(19|20)\d\d(19|20)\d\d|` +
		`([0-2]\d|3[01])(0[1-9]|1[0-2])[23]\d|[23]\d(0[1-9]|1[0-2])([0-2]\d|3[01]))$`)
	// opaqueID follows the slug on sites whose articles have no number.
	opaqueID     = regexp.MustCompile(`,([\w-]{16,})$`)
	authorFolder = regexp.MustCompile(`(?i)yazar|author|columnist|k[oö][sş]e|profil`)
)

// Numbered is what a link says by the number in it.
type Numbered struct {
	// Number is empty for a link without one that may be the article's.
	Number string
	// Key is that of the link without the words that a headline put into it. It is zero if there are none.
	Key uint64
	// Sure is set for a number too long and too odd to be a sum or a section's.
	Sure bool
	// Doubtful is set where the number stands as a columnist's does, or in the middle of the slug.
	Doubtful bool
}

// Numbered finds the number.
func (a Article) Numbered() Numbered {
	segments := a.segments()
	last := len(segments) - 1
	number, place := a.number(segments)
	n := Numbered{Number: number}
	if number == "" {
		n.Number, n.Doubtful, place = numberInSlug(segments[last]), true, last
	} else if place < last {
		isNamed := place >= 0 && slugWords(segments[place]) >= 2
		isOfAuthor := slices.ContainsFunc(segments[:last], authorFolder.MatchString) || slices.ContainsFunc(a.parameters, authorFolder.MatchString)
		n.Doubtful = isNamed || isOfAuthor
	}
	if n.Number == "" {
		return Numbered{}
	}
	hasSlug := false
	for i, segment := range segments {
		switch words := slugWords(segment); {
		case i == place && words >= 2:
			segments[i], hasSlug = n.Number, true
		case i != place && (words >= 3 || words == 2 && i == last):
			segments[i], hasSlug = "", true
		}
	}
	if hasSlug {
		n.Key = Hash(slices.Concat([]string{"numbered", Publisher(a.host), a.port, strings.Join(segments, "/")}, a.parameters)...)
		n.Sure = isLongAndOdd(n.Number)
	}
	return n
}

func (a Article) segments() []string { return strings.Split(strings.Trim(a.path, "/"), "/") }

func isLongAndOdd(number string) bool { return len(number) >= 6 && !strings.HasSuffix(number, "000") }

func mayBeID(text string) bool {
	return len(text) >= 3 && strings.Trim(text, "0123456789") == "" && !dateLike.MatchString(text)
}

// number finds the last one that is no date and stands at an end of its segment. place is -1 for a parameter's.
func (a Article) number(segments []string) (number string, place int) {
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

// numberInSlug finds a long one that a word or two follow, as in -5170343-spor, -5170343-son-dakika and -5170343haberi.
func numberInSlug(segment string) string {
	parts := strings.FieldsFunc(strings.TrimSuffix(segment, path.Ext(segment)), isSlugSeparator)
	for _, part := range slices.Backward(parts[max(len(parts)-3, 0):]) {
		if number := strings.TrimRightFunc(part, unicode.IsLetter); isLongAndOdd(number) && mayBeID(number) {
			return number
		}
	}
	return ""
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

// Ending is what stays of a link without a number when it moves to another section or domain: its last part, and any dates.
func (a Article) Ending() string {
	name := path.Base(a.path)
	return strings.Join(slices.Concat([]string{strings.TrimSuffix(name, path.Ext(name))}, a.parameters, digits.FindAllString(a.path, -1)), "/")
}

// IsHome reports whether the link leads to no page but the site's first.
func (a Article) IsHome() bool {
	return a.host != "" && strings.Trim(a.path, "/") == "" && a.parameters == nil
}

// MayBeSection reports whether the link has neither a number nor a headline's words, as /duyurular has not.
func (a Article) MayBeSection() bool {
	return a.parameters == nil && !strings.ContainsFunc(a.path, unicode.IsDigit) && slugWords(path.Base(a.path)) < 3
}

// MayBeHeadline reports whether the link ends in more than one word.
func (a Article) MayBeHeadline() bool { return slugWords(path.Base(a.path)) > 1 }
