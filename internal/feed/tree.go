package feed

import (
	"bytes"
	"html"
	"regexp"
	"slices"
	"strings"

	"medya/internal/words"
)

var xmlReference = regexp.MustCompile(`&(?:amp|lt|gt|apos|quot|#[0-9]+|#x[0-9a-fA-F]+);`)

// Tree is an XML document as its publisher wrote it, full text included. It is for the validator:
// nothing in it may be stored.
type Tree struct {
	// Root is the document without its items.
	Root  *Element
	Items []*Element
	// Faults are the breaches of XML's syntax that were mended.
	Faults []string
}

// Element is an XML element. Its methods take nil for an absent one.
type Element struct {
	// Name is spelt as in the file, with its prefix. Space is the namespace declared for that prefix.
	Name, Space string
	Attributes  map[string]string
	Children    []*Element
	// Unescaped lists which of & > ' " stand bare in its own text or attributes.
	Unescaped string

	parent *Element
	text   string
}

// ParseTree reads an uncompressed XML document as leniently as Parse does.
func ParseTree(body []byte, options Options) (Tree, error) {
	text, err := decode(body, options, new(warnings))
	if err != nil {
		return Tree{}, err
	}
	m := mender{warn: new(warnings), keepFullText: true}
	m.format, text, err = recognise(text, m.warn)
	if err != nil {
		return Tree{}, err
	} else if m.format == JSONFeed {
		return Tree{}, words.Errorf("a JSON Feed has no elements")
	}
	if err := m.mend(text, options.URL); err != nil {
		return Tree{}, err
	}
	tree := Tree{Root: buildElements(m.head), Faults: words.AllInEnglish(m.warn.lines())}
	if len(m.items) > 0 {
		wrapper := buildElements(m.document(0, len(m.items)))
		if channel := wrapper.Children[0]; strings.EqualFold(channel.LocalName(), "channel") {
			wrapper = channel
		}
		tree.Items = wrapper.Children
	}
	return tree, nil
}

// DeclaredCharsetFaults says where a body's bytes are not in the charset that the body itself declares.
func DeclaredCharsetFaults(body []byte) []string {
	var warn warnings
	if _, err := decode(body, Options{}, &warn); err != nil {
		return []string{err.Error()}
	}
	faults := words.AllInEnglish(warn.lines())
	for i, fault := range faults {
		faults[i] = strings.TrimSuffix(fault, charsetAdvice)
	}
	return faults
}

// buildElements reads mended XML. All texts are slices of one string, so nesting costs no copies.
func buildElements(wellFormed []byte) *Element {
	var text strings.Builder
	text.Grow(len(wellFormed))
	var textStarts []int
	document := new(Element)
	open := document
	s := scanner{rest: wellFormed}
	for t := s.next(); t.kind != endOfText; t = s.next() {
		switch t.kind {
		case startTag:
			open, textStarts = open.addChild(t), append(textStarts, text.Len())
		case endTag:
			if last := len(textStarts) - 1; last >= 0 {
				open.text = text.String()[textStarts[last]:]
				open, textStarts = open.parent, textStarts[:last]
			}
		case cdataToken:
			text.Write(t.data)
		case textToken, strayBracket:
			open.noteUnescaped(t.data)
			text.WriteString(unescape(string(t.data)))
		case declaration, endOfText:
		}
	}
	if len(document.Children) == 0 {
		return document
	}
	return document.Children[0]
}

func (e *Element) addChild(tag token) *Element {
	child := &Element{Name: string(tag.data), parent: e}
	for name, value, rest := nextAttribute(tag.attributes); name != nil; name, value, rest = nextAttribute(rest) {
		if child.Attributes == nil {
			child.Attributes = map[string]string{}
		}
		child.noteUnescaped(value)
		child.Attributes[string(name)] = strings.TrimSpace(xmlReference.ReplaceAllStringFunc(string(value), html.UnescapeString))
	}
	if prefix, _, found := strings.Cut(child.Name, ":"); found {
		for scope := child; scope != nil && child.Space == ""; scope = scope.parent {
			child.Space = scope.Attributes["xmlns:"+prefix]
		}
	}
	e.Children = append(e.Children, child)
	return child
}

func (e *Element) noteUnescaped(source []byte) {
	if bytes.IndexByte(source, '&') >= 0 {
		source = xmlReference.ReplaceAll(source, nil)
	}
	for _, special := range `&>'"` {
		if bytes.ContainsRune(source, special) && !strings.ContainsRune(e.Unescaped, special) {
			e.Unescaped += string(special)
		}
	}
}

// LocalName is the name without its prefix.
func (e *Element) LocalName() string {
	if e == nil {
		return ""
	}
	return e.Name[strings.IndexByte(e.Name, ':')+1:]
}

// Text is the character data of the element and its descendants, trimmed.
func (e *Element) Text() string {
	if e == nil {
		return ""
	}
	return strings.TrimSpace(e.text)
}

// PlainText is what a reader would see of the text, which may be HTML.
func (e *Element) PlainText() string { return plainText(e.Text()) }

// Where lists the children that pass a test.
func (e *Element) Where(test func(*Element) bool) []*Element {
	if e == nil {
		return nil
	}
	var found []*Element
	for _, child := range e.Children {
		if test(child) {
			found = append(found, child)
		}
	}
	return found
}

// All lists the children that have one of the names, spelt exactly so.
func (e *Element) All(names ...string) []*Element {
	return e.Where(func(child *Element) bool { return slices.Contains(names, child.Name) })
}

// Child is the first of All, or nil.
func (e *Element) Child(names ...string) *Element {
	if found := e.All(names...); found != nil {
		return found[0]
	}
	return nil
}

// Walk visits the element and its descendants in document order.
func (e *Element) Walk(visit func(*Element)) {
	if e == nil {
		return
	}
	visit(e)
	for _, child := range e.Children {
		child.Walk(visit)
	}
}
