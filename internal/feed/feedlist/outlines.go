package feedlist

import (
	"cmp"
	"encoding/xml"
	"errors"
	"iter"
	"regexp"
	"strings"
	"unicode/utf8"

	"medya/internal/words"
)

var (
	// landmark is where reading can begin again, whatever came before.
	landmark    = regexp.MustCompile(`(?i)<!--|<!\[CDATA\[|</?(\w+:)?outline[\s/>]|</(\w+:)?opml\b`)
	nextOutline = regexp.MustCompile(`(?i)</?(\w+:)?outline[\s/>]|</(\w+:)?body>\s*</(\w+:)?opml\b`)
	soundTag    = regexp.MustCompile(`^(<[\w:]+(?:\s+[\w:.-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'))*\s*/?>)\s*(?:<|$)`)
	// tagEnd is followed by nothing but other elements' ends and comments, up to the next outline.
	tagEnd           = regexp.MustCompile(`(?s)["']\s*/?>(?:\s|</[\w:]+>|<!--.*?(?:-->|$))*$`)
	attributeName    = regexp.MustCompile(`^\s*([\w:.-]+)\s*=\s*`)
	nextAttribute    = regexp.MustCompile(`^(\s*$|\s*[\w:.-]+\s*=\s*["'])`)
	feedAttribute    = regexp.MustCompile(`(?i)^\s+xmlUrl\s*=\s*["']`)
	anyFeedAttribute = regexp.MustCompile(`(?i)xmlUrl\s*=`)
	// swallowed is what a value holds when its closing quote is missing.
	swallowed = regexp.MustCompile(`\s[\w:.-]+\s*=\s*["']|</`)
	// embeddedTag is HTML within a value. Its quotes do not end the value.
	embeddedTag  = regexp.MustCompile(`^<\w+(\s+[\w:-]+(\s*=\s*("[^"<>]*"|'[^'<>]*'|[^\s"'<>]+))?)*\s*/?>`)
	valueEscaper = strings.NewReplacer(`"`, "&quot;", "<", "&lt;", ">", "&gt;")

	errCutOff  = words.Errorf("the file is damaged: it breaks off here")
	errDamaged = words.Errorf(`this outline is damaged, and was left out; within a value, write < as &lt; and " as &quot;`)
	errNotUTF8 = words.Errorf("this outline is not UTF-8, and was left out; save the file as UTF-8, or declare its charset")
)

// outlineTag is the start or the end of an outline.
type outlineTag struct {
	line       int
	attributes []xml.Attr
	// empty is set for a start that is its own end.
	closing, empty bool
	mended         bool
	err            error
}

// outlineTags finds the outlines in a file that need not be valid XML: exporters paste names and descriptions in unescaped.
func outlineTags(text string) iter.Seq[outlineTag] {
	return func(yield func(outlineTag) bool) {
		line, needsEnd := 1, strings.Contains(strings.ToLower(text[:min(len(text), 16<<10)]), "<opml")
		skip := func(length int) {
			line, text = line+strings.Count(text[:length], "\n"), text[length:]
		}
		for found := landmark.FindStringIndex(text); found != nil; found = landmark.FindStringIndex(text) {
			mark := strings.ToLower(text[found[0]:found[1]])
			skip(found[0])
			tag, length := outlineTag{closing: true}, len(mark)
			switch {
			case strings.HasPrefix(mark, "<!"):
				skip(asideLength(text))
				continue
			case strings.HasSuffix(mark, "opml"):
				needsEnd = false
				skip(length)
				continue
			case !strings.HasPrefix(mark, "</"):
				tag, length = readOutline(text)
			}
			tag.line = line
			if !yield(tag) || errors.Is(tag.err, errCutOff) {
				return
			}
			skip(length)
		}
		if needsEnd {
			yield(outlineTag{line: line + strings.Count(strings.TrimRight(text, " \r\n"), "\n"), empty: true, err: errCutOff})
		}
	}
}

// asideLength measures the comment or CDATA section with which text starts. One without an end takes the rest.
func asideLength(text string) int {
	end := "]]>"
	if strings.HasPrefix(text, "<!--") {
		end = "-->"
	}
	_, rest, _ := strings.Cut(text, end)
	return len(text) - len(rest)
}

// readOutline reads the tag with which text starts, and says how long it is.
func readOutline(text string) (tag outlineTag, length int) {
	next := nextOutline.FindStringIndex(text[1:])
	if next != nil {
		text = text[:1+next[0]]
	}
	var markup string
	if sound := soundTag.FindStringSubmatch(text); sound != nil {
		markup, length = sound[1], len(sound[1])
	} else if end := findTagEnd(text); end > 0 {
		markup, length, tag.mended = mend(text[:end]), end, true
	} else if next == nil {
		return outlineTag{empty: true, err: errCutOff}, len(text)
	} else {
		return outlineTag{empty: true, err: errDamaged}, len(text)
	}
	tag.empty = strings.HasSuffix(text[:length], "/>")
	decoder := xml.NewDecoder(strings.NewReader(markup))
	decoder.Strict, decoder.Entity = false, xml.HTMLEntity
	token, err := decoder.Token()
	if element, ok := token.(xml.StartElement); ok && err == nil {
		tag.attributes = element.Attr
	} else if !utf8.ValidString(text[:length]) {
		tag.err = errNotUTF8
	} else {
		tag.err = errDamaged
	}
	return tag, length
}

// findTagEnd gives the length of a tag whose values may hold a ">", or 0 if it has no end.
func findTagEnd(text string) int {
	if end := tagEnd.FindStringIndex(text); end != nil {
		return end[0] + strings.IndexByte(text[end[0]:], '>') + 1
	}
	return strings.LastIndexByte(text, '>') + 1
}

// mend writes a tag again with its values escaped. It is empty if the feed's address cannot be told for sure.
func mend(tag string) string {
	_, rest, _ := strings.Cut(strings.Map(spaceForControl, tag), " ")
	rest = strings.TrimSuffix(strings.TrimSuffix(rest, ">"), "/")
	var mended strings.Builder
	lacksAddress := anyFeedAttribute.MatchString(tag)
	for strings.TrimSpace(rest) != "" {
		name := attributeName.FindStringSubmatch(rest)
		if name == nil || !utf8.ValidString(tag) {
			return ""
		}
		var value string
		value, rest = cutValue(rest[len(name[0]):])
		if strings.EqualFold(name[1], "xmlUrl") {
			lacksAddress = swallowed.MatchString(value)
		}
		mended.WriteString(" " + name[1] + `="` + valueEscaper.Replace(value) + `"`)
	}
	if lacksAddress {
		return ""
	}
	return "<outline" + mended.String() + ">"
}

func spaceForControl(r rune) rune { return max(r, ' ') }

// cutValue ends a value at the quote that another attribute, or nothing, follows.
func cutValue(text string) (value, rest string) {
	if text == "" || text[0] != '"' && text[0] != '\'' {
		value, rest, _ = strings.Cut(text, " ")
		return value, rest
	}
	for i := 1; i < len(text); i++ {
		switch {
		case text[i] == '<':
			i += cmp.Or(len(embeddedTag.FindString(text[i:])), 1) - 1
		case text[i] == text[0] && nextAttribute.MatchString(text[i+1:]):
			return text[1:i], text[i+1:]
		case text[i] == ' ' && text[i-1] != ' ' && feedAttribute.MatchString(text[i:]): // the closing quote is missing
			return text[1:i], text[i:]
		}
	}
	return text[1:], ""
}
