package watch

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"medya/internal/model"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	wordToken
	phraseToken
	openToken
	closeToken
	andToken
	orToken
	notToken
	nearToken
	// markToken is "=", "~" or a field's name with its colon. It applies to what follows.
	markToken
)

type token struct {
	kind   tokenKind
	text   string
	offset int
}

const quotes = `"“”„«»`

var (
	// fields gives each field's name from its spellings, as model.FoldName has them.
	fields = map[string]string{
		"title": "title:", "site": "site:", "url": "url:", "tag": "tag:", "kind": "kind:", "province": "province:",
		"org": "org:", "within": "within:", "kurum": "org:", "içinde": "within:",
		"etiket": "tag:", "tür": "kind:", "il": "province:",
	}
	operators = map[string]tokenKind{"AND": andToken, "OR": orToken, "NOT": notToken, "NEAR": nearToken, "ONEAR": nearToken}
)

// advance reads the next token.
func (p *parser) advance() error {
	rest := strings.TrimLeftFunc(p.query[p.end:], unicode.IsSpace)
	first, length := utf8.DecodeRuneInString(rest)
	t := token{offset: len(p.query) - len(rest), text: rest[:length]}
	switch {
	case rest == "":
	case first == '(':
		t.kind = openToken
	case first == ')':
		t.kind = closeToken
	case first == '=' || first == '~':
		t.kind = markToken
	case strings.ContainsRune(quotes, first):
		inside := strings.IndexAny(rest[length:], quotes)
		if inside < 0 {
			return p.fail(t.offset, "this quote is not closed")
		}
		_, closing := utf8.DecodeRuneInString(rest[length+inside:])
		t.kind, t.text = phraseToken, rest[length:length+inside]
		length += inside + closing
	default:
		length = strings.IndexFunc(rest, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("()"+quotes, r) })
		if length < 0 {
			length = len(rest)
		}
		t.kind, t.text = wordToken, rest[:length]
		if name, _, _ := strings.Cut(t.text, "/"); operators[name] == nearToken || operators[t.text] != endToken {
			t.kind = operators[name]
		} else if name, _, isField := strings.Cut(t.text, ":"); isField && fields[model.FoldName(name)] != "" {
			length = len(name) + 1
			t.kind, t.text = markToken, fields[model.FoldName(name)]
		}
	}
	p.token, p.end = t, t.offset+length
	return nil
}
