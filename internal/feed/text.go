package feed

import (
	"html"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"medya/internal/match/turkish"

	"golang.org/x/net/html/atom"
	"golang.org/x/text/unicode/norm"
)

// Text below firstCombiningMark, as Turkish is, is always composed.
const firstCombiningMark = '\u0300'

// A name needs its semicolon, or "Ar&Ge" and "&copy=2" would be taken for entities.
var entity = regexp.MustCompile(`&(?:#[0-9]{1,8}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});`)

// plainText is what a reader would see of a piece of HTML.
func plainText(markup string) string {
	return tidy(unescape(unescape(withoutTags(markup))))
}

// longestDescription is as much as is read of one. Some are whole articles, of which only the start can reach the summary.
const longestDescription = 40 * MaxSummary

func summaryText(markup string) string { return cutAtWord(longSummaryText(markup), MaxSummary) }

// longSummaryText also removes tags that were escaped twice: in a description they are never meant as text.
func longSummaryText(markup string) string {
	text := strings.TrimSpace(withoutTags(markup))
	if len(text) > longestDescription {
		text = strings.ToValidUTF8(text[:longestDescription], "")
	}
	return tidy(unescape(withoutTags(unescape(text))))
}

// elementOf is 0 for a token that is not one of HTML's own tags.
func elementOf(t token) atom.Atom {
	if t.kind != startTag && t.kind != endTag {
		return 0
	}
	return atom.Lookup([]byte(strings.ToLower(string(localName(t.data)))))
}

func isInline(element atom.Atom) bool {
	switch element {
	case atom.A, atom.B, atom.I, atom.U, atom.S, atom.Em, atom.Strong, atom.Span, atom.Font, atom.Sub, atom.Sup,
		atom.Small, atom.Big, atom.Mark, atom.Abbr, atom.Code, atom.Cite, atom.Q, atom.Wbr, atom.Ins, atom.Del:
		return true
	}
	return false
}

func unescape(text string) string {
	if !strings.Contains(text, "&") {
		return text
	}
	return entity.ReplaceAllStringFunc(text, func(reference string) string {
		// The library would read "&copyx;" as "©x;".
		if plain := html.UnescapeString(reference); plain == ";" || !strings.HasSuffix(plain, ";") {
			return plain
		}
		return reference
	})
}

// withoutTags removes HTML's own tags. Other angle brackets are text: "enflasyon <%10", "<Dune> vizyonda".
func withoutTags(markup string) string {
	if !strings.Contains(markup, "<") {
		return markup
	}
	var text strings.Builder
	var hidden []byte // the open element whose content is not text
	for s := (scanner{rest: []byte(markup)}); ; {
		from := s.rest
		t := s.next()
		switch {
		case t.kind == endOfText:
			return text.String()
		case hidden != nil:
			if t.kind == endTag && strings.EqualFold(string(t.data), string(hidden)) {
				hidden = nil
			}
		case t.kind == startTag || t.kind == endTag:
			switch element := elementOf(t); element {
			case 0:
				if t.kind == startTag && !t.selfClosed && !containsAny(from[:len(from)-len(s.rest)], "=", ":", "-") {
					text.Write(from[:len(from)-len(s.rest)])
				}
			case atom.Script, atom.Style:
				if t.kind == startTag && !t.selfClosed {
					hidden = t.data
				}
			default:
				if !isInline(element) {
					text.WriteByte(' ')
				}
			}
		case t.kind == strayBracket && isCutOffTag(s.rest):
			return text.String()
		case t.kind == declaration:
			_, after, _ := strings.Cut(string(t.data), ">")
			if !strings.HasPrefix(string(t.data), "<!--") {
				text.WriteString(after)
			}
		default:
			text.Write(t.data)
		}
	}
}

// isCutOffTag recognises the end of a description that was shortened in the middle of a tag.
func isCutOffTag(rest []byte) bool {
	name := rest[:nameLength(rest)]
	return len(name) > 0 && len(rest) < 2000 && atom.Lookup(name) != 0 && containsAny(rest, `="`) && !containsAny(rest, ">")
}

// tidy collapses white space, drops what is invisible, and composes accents.
func tidy(text string) string {
	tidied := make([]byte, 0, len(text))
	var highest rune
	for _, r := range text {
		switch {
		case ' ' < r && r < 0x7f:
			tidied = append(tidied, byte(r))
		case unicode.IsSpace(r):
			if len(tidied) > 0 && tidied[len(tidied)-1] != ' ' {
				tidied = append(tidied, ' ')
			}
		case r > 0x9f && !turkish.IsInvisible(r):
			tidied = utf8.AppendRune(tidied, r)
			if r < '‐' || r > '…' { // dashes and quotes compose with nothing
				highest = max(highest, r)
			}
		}
	}
	text = strings.TrimSuffix(string(tidied), " ")
	if highest < firstCombiningMark {
		return text
	}
	return norm.NFC.String(text)
}

// cutAtWord shortens text to at most limit characters.
func cutAtWord(text string, limit int) string {
	if len(text) <= limit || utf8.RuneCountInString(text) <= limit {
		return text
	}
	end := 0
	for range limit {
		_, size := utf8.DecodeRuneInString(text[end:])
		end += size
	}
	if space := strings.LastIndexByte(text[:end+1], ' '); space > 0 {
		end = space
	}
	return strings.Clone(text[:end])
}
