package customer

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"medya/internal/model"
)

// People paste lists, and write some lines as they would for a search engine. Each line is read as what it was most likely meant to be.
var (
	listMarker = regexp.MustCompile(`^\s*(\d{1,3}\s*[.)–-]\s+|\d{1,3}\)|[-–•*·]\s+|•)`)
	// A number that runs into its name, as in 1.Lodos, but not into more digits.
	tightNumber = regexp.MustCompile(`^\s*\d{1,3}\.(\pL)`)
	lineToken   = regexp.MustCompile(`(?i:\bya da\b)|[^\s"(),;]*"[^"]*"|[(),;]|[^\s"(),;]+`)
	operator    = regexp.MustCompile(`^(AND|OR|NOT|O?NEAR(/\d+)?)$`)
	// A token that is in the query language already, and is left as it is.
	written = regexp.MustCompile(`^[=~]|^\pL+:\S|^\pL+:$|\*$`)
)

var (
	straightQuotes = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "«", `"`, "»", `"`)
	orInWords      = []string{"veya", "yada", "or"}
	separators     = []string{",", ";", "/", "|"}
)

// part is a name, or else an operator, a bracket or a separator.
type part struct {
	text   string
	isName bool
	// isWritten marks a name that is in the query language.
	isWritten bool
}

func partsOf(line string) (parts []part) {
	line = tightNumber.ReplaceAllString(listMarker.ReplaceAllString(straightQuotes.Replace(line), ""), "$1")
	inWords := false
	for _, token := range lineToken.FindAllString(line, -1) {
		wasInWords := inWords
		inWords = false
		switch {
		case slices.Contains(orInWords, strings.ReplaceAll(strings.ToLower(token), " ", "")):
			parts = append(parts, part{text: "OR"})
		case slices.Contains(separators, token):
			parts = append(parts, part{text: ","})
		case operator.MatchString(token) || token == "(" || token == ")":
			parts = append(parts, part{text: token})
		case written.MatchString(token):
			parts = append(parts, part{token, true, true})
		case strings.Contains(token, `"`):
			parts = append(parts, part{text: strings.TrimSpace(strings.ReplaceAll(token, `"`, "")), isName: true})
		case wasInWords:
			parts[len(parts)-1].text, inWords = parts[len(parts)-1].text+" "+token, true
		default:
			parts, inWords = append(parts, part{text: token, isName: true}), true
		}
	}
	return slices.DeleteFunc(parts, func(p part) bool { return p.text == "" })
}

// query puts a field, such as org:, before a name.
func (p part) query(field string) string {
	if p.isName && !p.isWritten {
		return field + `"` + p.text + `"`
	} else if p.text == "," {
		return "OR"
	}
	return p.text
}

// bare is a name without the marks of the query language.
func (p part) bare() string {
	if !p.isWritten {
		return p.text
	}
	return strings.Trim(p.text[strings.Index(p.text, ":")+1:], `=~*"`)
}

// WatchesOfLine gives one watch, or for a list of competitors one each, since a share of voice is what they are there for.
func WatchesOfLine(line, role, field string) (watches []Watch) {
	parts := partsOf(line)
	if slices.ContainsFunc(parts, func(p part) bool { return p.isWritten || !p.isName && operator.MatchString(p.text) }) {
		return []Watch{watchOfQuery(parts, role, field)}
	}
	var groups [][]part
	for i, p := range parts {
		if !p.isName {
			continue
		}
		at := slices.IndexFunc(groups, func(group []part) bool {
			return role != Competitor || slices.ContainsFunc(group, func(other part) bool { return areSpellings(other.text, p.text) })
		})
		if i > 0 && parts[i-1].text == "(" { // as in Türk Hava Yolları (THY)
			at = len(groups) - 1
		}
		if at < 0 {
			groups = append(groups, []part{p})
		} else if !slices.ContainsFunc(groups[at], func(other part) bool { return model.TagKey(other.text) == model.TagKey(p.text) }) {
			groups[at] = append(groups[at], part{text: "OR"}, p)
		}
	}
	for _, group := range groups {
		watches = append(watches, watchOfQuery(group, role, field))
	}
	return watches
}

// watchOfQuery names a watch after what it must have: its first name, and those that AND or NEAR add.
func watchOfQuery(parts []part, role, field string) Watch {
	var terms, names []string
	joined := "AND"
	for _, p := range parts {
		terms = append(terms, p.query(field))
		if p.isName && (joined == "AND" || strings.Contains(joined, "NEAR")) {
			names = append(names, p.bare())
		} else if !p.isName && p.text != "(" && p.text != ")" && joined != "NOT" {
			joined = p.text
		}
	}
	query := strings.NewReplacer("( ", "(", " )", ")").Replace(strings.Join(terms, " "))
	return Watch{Name: cmp.Or(strings.Join(model.Tags(names), " + "), query), Role: role, Query: query}
}

// areSpellings guesses whether two names are of one company: one begins the other, they begin with the same word, or one is the other's initials.
func areSpellings(a, b string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	short, longWords := model.BareName(a), strings.Fields(b)
	initials := ""
	for _, word := range longWords {
		if letter, _ := utf8.DecodeRuneInString(model.BareName(word)); word != "ve" {
			initials += string(letter)
		}
	}
	first := model.BareName(longWords[0])
	isTelling := first != "turk" && first != "turkiye"
	return short == initials || isTelling && first == model.BareName(append(strings.Fields(a), "")[0]) ||
		len(short) > 3 && strings.HasPrefix(model.BareName(b), short)
}
