package feed

import (
	"bytes"
	"strings"
)

// maxNameLength bounds the work that is repeated for an element's name.
const maxNameLength = 128

type tokenKind int

const (
	endOfText tokenKind = iota
	textToken
	cdataToken
	startTag
	endTag
	strayBracket // a "<" that starts no tag
	declaration  // a comment, a processing instruction or a part of a DOCTYPE
)

type token struct {
	kind tokenKind
	// data is a tag's name, or the content of any other token.
	data       []byte
	attributes []byte
	selfClosed bool
	unfinished bool
}

// scanner splits damaged XML into tokens in linear time, where encoding/xml would give up.
type scanner struct {
	rest []byte
	// parent is the name of the open element, whose end tag also ends an unfinished CDATA section.
	parent []byte
}

var (
	cdataStart, cdataEnd     = []byte("<![CDATA["), []byte("]]>")
	commentStart, commentEnd = []byte("<!--"), []byte("-->")
)

func (s *scanner) next() token {
	switch {
	case len(s.rest) == 0:
		return token{}
	case s.rest[0] != '<':
		return token{kind: textToken, data: s.take(s.nextBracket(0))}
	case bytes.HasPrefix(s.rest, cdataStart):
		return s.cdata()
	case bytes.HasPrefix(s.rest, commentStart):
		if length := bytes.Index(s.spanAfter(commentStart), commentEnd); length >= 0 {
			return token{kind: declaration, data: s.take(len(commentStart) + length + len(commentEnd))}
		}
	case bytes.HasPrefix(s.rest, []byte("<!")), bytes.HasPrefix(s.rest, []byte("<?")):
		span := s.rest[:s.nextBracket(1)]
		if end := bytes.LastIndexByte(span, '>'); end >= 0 {
			return token{kind: declaration, data: s.take(end + 1)}
		} else if bytes.HasPrefix(span, []byte("<!DOCTYPE")) {
			return token{kind: declaration, data: s.take(len(span))}
		}
	default:
		if tag, ok := s.tag(); ok {
			return tag
		}
	}
	return token{kind: strayBracket, data: s.take(1)}
}

func (s *scanner) take(n int) []byte {
	taken := s.rest[:n]
	s.rest = s.rest[n:]
	return taken
}

func (s *scanner) nextBracket(from int) int {
	if i := bytes.IndexByte(s.rest[from:], '<'); i >= 0 {
		return from + i
	}
	return len(s.rest)
}

// spanAfter is the text between the opener that comes next and its next occurrence. Looking no further
// for the closer keeps one unfinished section from swallowing the following ones.
func (s *scanner) spanAfter(opener []byte) []byte {
	span, _, _ := bytes.Cut(s.rest[len(opener):], opener)
	return span
}

func (s *scanner) cdata() token {
	span := s.spanAfter(cdataStart)
	s.take(len(cdataStart))
	if length := bytes.Index(span, cdataEnd); length >= 0 {
		return token{kind: cdataToken, data: s.take(length + len(cdataEnd))[:length]}
	}
	span, _, parentEnds := bytes.Cut(span, append([]byte("</"), s.parent...))
	// Otherwise the next opener is part of the content, as in a quoted script, or the file is cut off.
	return token{kind: cdataToken, data: s.take(len(span)), unfinished: parentEnds}
}

func (s *scanner) tag() (token, bool) {
	tag, start := token{kind: startTag}, 1
	if len(s.rest) > 1 && s.rest[1] == '/' {
		tag.kind, start = endTag, 2
	}
	nameEnd := start + nameLength(s.rest[start:])
	if nameEnd == start || nameEnd > maxNameLength || nameEnd == len(s.rest) || !strings.ContainsRune(" \t\r\n/>", rune(s.rest[nameEnd])) {
		return tag, false
	}
	tag.data = s.rest[start:nameEnd]
	span := s.rest[nameEnd:s.nextBracket(nameEnd)]
	length := tagEnd(span)
	if length < 0 { // an attribute's quote is never closed
		length = bytes.IndexByte(span, '>')
		if length < 0 {
			return tag, false
		}
	}
	tag.attributes, tag.selfClosed = bytes.CutSuffix(span[:length], []byte("/"))
	s.take(nameEnd + length + 1)
	return tag, true
}

// tagEnd finds the first ">" outside a quoted value.
func tagEnd(span []byte) int {
	var quote, previous byte
	for i, c := range span {
		switch {
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '>':
			return i
		case previous == '=' && (c == '"' || c == '\''):
			quote = c
		}
		if c > ' ' {
			previous = c
		}
	}
	return -1
}

// nameLength measures an ASCII name with at most one prefix.
func nameLength(text []byte) int {
	start := 0
	for i, c := range text {
		switch {
		case 'a' <= c|0x20 && c|0x20 <= 'z', c == '_':
		case i > start && ('0' <= c && c <= '9' || c == '-' || c == '.'):
		case c == ':' && i > 0 && start == 0:
			start = i + 1
		case i == start:
			return 0
		default:
			return i
		}
	}
	return len(text)
}

// nextAttribute returns the first attribute in text, with a nil name when there is none left.
func nextAttribute(text []byte) (name, value, rest []byte) {
	for len(text) > 0 {
		length := nameLength(text)
		if length == 0 { // white space, or a word that is no name
			end := bytes.IndexAny(text, " \t\r\n\"'")
			if end < 0 {
				break
			}
			text = text[end+1:]
			continue
		}
		name, text = text[:length], bytes.TrimLeft(text[length:], " \t\r\n")
		if len(text) < 2 || text[0] != '=' {
			continue
		}
		text = bytes.TrimLeft(text[1:], " \t\r\n")
		end := []byte(" ")
		if len(text) > 0 && (text[0] == '"' || text[0] == '\'') {
			end, text = text[:1], text[1:]
		}
		value, rest, _ = bytes.Cut(text, end)
		return name, value, rest
	}
	return nil, nil, nil
}

func localName(name []byte) []byte { return name[bytes.IndexByte(name, ':')+1:] }

func named(name []byte, candidates ...string) bool {
	for _, candidate := range candidates {
		if len(name) == len(candidate) && strings.EqualFold(string(name), candidate) {
			return true
		}
	}
	return false
}

func containsAny(text []byte, parts ...string) bool {
	for _, part := range parts {
		if bytes.Contains(text, []byte(part)) {
			return true
		}
	}
	return false
}
