package feed

import (
	"bytes"
	"regexp"

	"medya/internal/words"
)

var (
	entityWithinEntity = regexp.MustCompile(`^<!ENTITY[^"']*["'][^"']*[&%][A-Za-z_][\w.-]*;`)
	errEntityBomb      = words.Errorf("the file defines entities in terms of other entities, which is refused")
	errOtherJSON       = words.Errorf("%s: it is JSON without a jsonfeed.org version", ErrNotFeed)
)

// recognise returns the text from its root onwards.
func recognise(text []byte, warn *warnings) (Format, []byte, error) {
	trimmed := bytes.TrimLeft(text, " \t\r\n\ufeff")
	if len(trimmed) == 0 {
		return "", nil, words.Errorf("%s: it is empty", ErrNotFeed)
	}
	if trimmed[0] == '{' {
		if !bytes.Contains(trimmed, []byte("jsonfeed.org")) {
			return "", nil, errOtherJSON
		}
		return JSONFeed, trimmed, nil
	}
	return findRoot(trimmed, warn)
}

// findRoot skips whatever precedes a feed's root element: a PHP notice, or a whole page around it.
func findRoot(text []byte, warn *warnings) (Format, []byte, error) {
	var junk, page bool
	hasChannel := containsAny(text, "<channel", "<item", "<CHANNEL", "<Channel", ":channel")
	for s := (scanner{rest: text}); ; {
		from := s.rest
		tag := s.next()
		var format Format
		switch name := localName(tag.data); {
		case tag.kind == endOfText && page:
			return "", nil, ErrWebPage
		case tag.kind == endOfText:
			return "", nil, ErrNotFeed
		case tag.kind == declaration:
			if entityWithinEntity.Match(tag.data) {
				return "", nil, errEntityBomb
			} else if bytes.HasPrefix(tag.data, []byte("<!ENTITY")) {
				warn.add(0, words.New("the file defines entities of its own, which are not expanded"))
			}
			page = page || containsAny(bytes.ToLower(tag.data), "<!doctype html")
			continue
		case tag.kind != startTag:
			junk = junk || len(bytes.TrimSpace(tag.data)) > 0
			continue
		case named(name, "rss", "rdf") && hasChannel:
			format = RSS
		case named(name, "feed") && (!page || containsAny(tag.attributes, "xmlns")):
			format = Atom
		case named(name, "urlset"):
			format = Sitemap
		case named(name, "sitemapindex"):
			format = SitemapIndex
		default:
			junk, page = true, page || named(name, "html", "head", "body", "div", "link")
			continue
		}
		if junk {
			warn.add(0, words.New("something precedes the root element, and was ignored"))
		}
		return format, from, nil
	}
}
