package feed

import (
	"bytes"
	"html"
	"net/url"
	"slices"

	"medya/internal/words"
)

const (
	// maxElements bounds an item, or a feed's header, because gofeed spends two maps on every foreign element.
	maxElements = 20_000
	// maxWrapperTag bounds, in bytes, a tag that is repeated around every piece.
	maxWrapperTag = 4 << 10
)

type openElement struct {
	name, tag []byte
	base      *url.URL // from xml:base, which gofeed resolves wrongly
}

// mender rewrites a damaged document as a well-formed one, and warns of each fault.
type mender struct {
	mended
	format Format
	warn   *warnings
	// keepFullText is for the validator, which measures it.
	keepFullText bool
	open         []openElement
	// Each depth is that of the open item, prose field or full-text field, or 0 outside one.
	itemDepth, proseDepth, skipDepth int
	item                             mendedItem
	headElements, itemElements       int
	// optionalEnds counts the HTML tags that were closed on sight, whose own end tags may still come.
	optionalEnds int
}

var (
	errTooManyItems = words.Errorf("the feed has more than the limit of %d items", MaxItems)
	itemNames       = map[Format]string{RSS: "item", Atom: "entry", Sitemap: "url", SitemapIndex: "sitemap"}
)

func (m *mender) mend(text []byte, location *url.URL) error {
	m.base = location
	m.body = make([]byte, 0, len(text))
	for s := (scanner{rest: withoutControls(text, m.warn)}); ; {
		switch t := s.next(); t.kind {
		case endOfText:
			m.cutOff = true
			m.dropOpenItem()
			m.closeTo(0)
			return nil
		case startTag:
			if err := m.start(t); err != nil {
				return err
			}
		case endTag:
			m.end(t.data)
		case declaration:
		case textToken, cdataToken, strayBracket:
			m.text(t)
		}
		if len(m.open) == 0 {
			if hasContent(s) {
				m.warn.add(0, words.New("something follows the root element, and was ignored"))
			}
			return nil
		}
		s.parent = m.open[len(m.open)-1].name
	}
}

func hasContent(s scanner) bool {
	for t := s.next(); t.kind != endOfText; t = s.next() {
		if t.kind != declaration && len(bytes.TrimSpace(t.data)) > 0 {
			return true
		}
	}
	return false
}

// out is where the text being read belongs.
func (m *mender) out() *[]byte {
	if m.itemDepth > 0 {
		return &m.body
	}
	return &m.head
}

func (m *mender) write(parts ...[]byte) {
	if m.skipDepth > 0 {
		return
	}
	out := m.out()
	for _, part := range parts {
		*out = append(*out, part...)
	}
}

func (m *mender) fault(text words.Text) {
	if m.skipDepth > 0 {
		return
	} else if m.itemDepth > 0 {
		m.warn.add(len(m.items)+1, words.New(text))
	} else {
		m.warn.add(0, words.New(text))
	}
}

func (m *mender) text(t token) {
	switch {
	case m.skipDepth > 0:
	case t.kind == strayBracket:
		m.fault(`a "<" is not escaped`)
		m.write([]byte("&lt;"))
	case t.kind == cdataToken:
		if t.unfinished {
			m.fault("a CDATA section is not closed")
		}
		m.write(cdataStart, t.data, cdataEnd)
	default:
		if hasBareAmpersand(t.data) {
			m.fault(`an "&" is not escaped`)
		}
		if bytes.Contains(t.data, cdataEnd) {
			m.fault(`a "]]>" closes nothing`)
			t.data = bytes.ReplaceAll(t.data, cdataEnd, []byte(" "))
		}
		m.write(t.data)
	}
}

// unclosedInHTML lists the tags that HTML lets stand without an end tag.
func unclosedInHTML(name []byte) bool {
	return named(name, "br", "p", "img", "hr", "li", "td", "tr", "input", "meta", "wbr")
}

func (m *mender) start(t token) error {
	isItem := named(localName(t.data), itemNames[m.format]) && (m.format != RSS || named(t.data, "item", "rss:item"))
	if isItem && m.itemDepth > 0 && (len(m.open) == m.itemDepth || m.proseDepth > 0) && bytes.EqualFold(t.data, m.open[m.itemDepth-1].name) {
		m.fault("an element is not closed")
		m.closeTo(m.itemDepth - 1)
	}
	if isItem && m.itemDepth == 0 {
		if len(m.items) == MaxItems {
			return errTooManyItems
		}
		m.startItem()
	}
	if len(m.open) == MaxDepth {
		return words.Errorf("elements are nested deeper than the limit of %d", MaxDepth)
	}
	if err := m.count(); err != nil {
		return err
	}
	depth := len(m.open) + 1
	if m.itemDepth > 0 && depth == m.itemDepth+1 {
		name := localName(t.data)
		isFullText := named(name, "encoded", "full-text") || named(t.data, "content", "turbo:content", "atom:content")
		if isFullText && !m.keepFullText {
			m.skipDepth = depth
		}
		if isFullText || named(name, "title", "description", "summary") {
			m.proseDepth = depth
		}
	}
	m.open = append(m.open, m.writeTag(t))
	if m.itemDepth == depth || m.itemDepth == depth-1 && named(localName(t.data), "link") {
		m.item.base = m.open[depth-1].base
	}
	if t.selfClosed {
		m.closeTo(depth - 1)
	} else if unclosedInHTML(t.data) {
		m.optionalEnds++
		m.closeTo(depth - 1)
	}
	return nil
}

func (m *mender) count() error {
	counter := &m.headElements
	if m.itemDepth > 0 {
		counter = &m.itemElements
	}
	if m.skipDepth == 0 {
		*counter++
	}
	if *counter > maxElements {
		return words.Errorf("an item or the header has more than the limit of %d elements", maxElements)
	}
	return nil
}

func (m *mender) startItem() {
	if m.opening == nil {
		for i, ancestor := range m.open {
			if i == 0 || i == 1 && named(localName(ancestor.name), "channel") {
				if len(ancestor.tag) > maxWrapperTag {
					ancestor.tag = slices.Concat([]byte("<"), ancestor.name, []byte(">"))
				}
				m.opening = append(m.opening, ancestor.tag...)
				m.closing = slices.Concat([]byte("</"), ancestor.name, []byte(">"), m.closing)
			}
		}
	}
	m.itemElements, m.optionalEnds = 0, 0
	m.itemDepth, m.item = len(m.open)+1, mendedItem{start: len(m.body)}
}

func (m *mender) writeTag(t token) openElement {
	element := openElement{name: t.data, base: m.base}
	if len(m.open) > 0 {
		element.base = m.open[len(m.open)-1].base
	}
	if m.skipDepth > 0 {
		return element
	}
	out := m.out()
	start := len(*out)
	m.write([]byte("<"), t.data)
	for name, value, rest := nextAttribute(t.attributes); name != nil; name, value, rest = nextAttribute(rest) {
		switch {
		case named(name, "xml:base"):
			element.base = rebase(element.base, html.UnescapeString(string(value)))
		case named(name, "xmlns") && named(t.data, "rss", "channel", "item", "feed"):
			// gofeed passes over whatever is in a default namespace that it does not know.
		default:
			if bytes.IndexByte(value, '"') >= 0 {
				value = bytes.ReplaceAll(value, []byte(`"`), []byte("&quot;"))
			}
			m.write([]byte(" "), name, []byte(`="`), value, []byte(`"`))
		}
	}
	m.write([]byte(">"))
	element.tag = (*out)[start:]
	return element
}

func (m *mender) end(name []byte) {
	if unclosedInHTML(name) {
		if m.optionalEnds > 0 {
			m.optionalEnds--
		} else if m.proseDepth == 0 {
			m.fault("an end tag closes nothing")
		}
		m.write([]byte(" "))
		return
	}
	for depth := len(m.open); depth > 0; depth-- {
		if !bytes.EqualFold(m.open[depth-1].name, name) {
			continue
		}
		if depth < m.itemDepth && !named(localName(name), "channel", "rss", "rdf", "feed", "urlset", "sitemapindex") {
			break
		}
		if depth < len(m.open) && (m.proseDepth == 0 || depth < m.proseDepth) {
			m.fault("an element is not closed")
		}
		m.closeTo(depth - 1)
		return
	}
	m.fault("an end tag closes nothing")
}

func (m *mender) closeTo(depth int) {
	for len(m.open) > depth {
		closed := len(m.open)
		m.write([]byte("</"), m.open[closed-1].name, []byte(">"))
		m.open = m.open[:closed-1]
		if closed == m.skipDepth {
			m.skipDepth = 0
		}
		if closed == m.proseDepth {
			m.proseDepth = 0
		}
		if closed == m.itemDepth {
			m.item.end = len(m.body)
			m.items, m.itemDepth = append(m.items, m.item), 0
		}
	}
}

func (m *mender) dropOpenItem() {
	if m.itemDepth > 0 {
		m.open = m.open[:m.itemDepth-1]
		m.itemDepth, m.proseDepth, m.skipDepth = 0, 0, 0
	}
}
