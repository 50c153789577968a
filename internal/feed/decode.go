package feed

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"mime"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"medya/internal/words"
)

var declaredCharset = regexp.MustCompile(`(?i)<\?xml[^>]*?encoding\s*=\s*["']\s*([\w.:-]+)`)

// TooLargeError reports a body over the limit of that many bytes.
type TooLargeError int

func (e TooLargeError) Error() string { return e.Message().String() }

// Message implements words.Worded.
func (e TooLargeError) Message() words.Message {
	return words.New("the body is over the limit of %d MB", int(e>>20))
}

// Unzip unpacks a body that is a gzip file, as sitemaps often are, and returns any other as it is.
func Unzip(body []byte, limit int) ([]byte, error) {
	if !bytes.HasPrefix(body, []byte{0x1f, 0x8b}) {
		return body, nil
	}
	unzipped, err := gzip.NewReader(bytes.NewReader(body))
	if err != nil {
		return nil, words.Errorf("the gzip file is damaged: %s", err)
	}
	unzipped.Multistream(false)
	plain, err := io.ReadAll(io.LimitReader(unzipped, int64(limit)+1))
	if len(plain) > limit {
		return nil, TooLargeError(limit)
	}
	// A cut-off file is read as far as it goes, and the parser warns of the cut.
	if err != nil && !errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, words.Errorf("the gzip file is damaged: %s", err)
	}
	return plain, nil
}

// Charsets returns the standard names of the charsets in the Content-Type and in the XML declaration.
// A name is empty if none is stated, and "unknown" if it is not one.
func Charsets(body []byte, contentType string) (served, declared string) {
	if _, parameters, err := mime.ParseMediaType(contentType); err == nil && parameters["charset"] != "" {
		served = CharsetName(parameters["charset"])
	}
	if match := declaredCharset.FindSubmatch(body[:min(len(body), 4096)]); match != nil {
		declared = CharsetName(string(match[1]))
		if strings.HasPrefix(declared, "utf-16") { // it was just read as ASCII
			declared = "utf-8"
		}
	}
	return served, declared
}

// UnknownCharset is the name of every label that names no charset.
const UnknownCharset = "unknown"

// CharsetName gives the standard name for a charset's label.
func CharsetName(label string) string {
	if _, name := charset.Lookup(label); name != "" {
		return name
	}
	return UnknownCharset
}

// decode reads body in the charset that is stated for it. It does not guess; it warns.
func decode(body []byte, options Options, warn *warnings) ([]byte, error) {
	served, declared := Charsets(body, options.ContentType)
	name := "utf-8"
	for _, stated := range []string{declared, served} {
		if stated == UnknownCharset {
			warn.add(0, withCharsetAdvice("the feed states an unknown charset"))
		} else if stated != "" {
			name = stated
		}
	}
	if options.Charset != "" {
		name, *warn = CharsetName(options.Charset), nil
	} else if served == name && declared != "" && declared != UnknownCharset && declared != name {
		warn.add(0, withCharsetAdvice("the header says %s and the file says %s, so the header was followed", served, declared))
	}
	encoding, _ := charset.Lookup(name)
	if encoding == nil {
		return nil, words.Errorf("%q is not a charset", options.Charset)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.NewDecoder()), body)
	if err != nil {
		return nil, words.Errorf("decode %s: %s", name, err)
	}
	replacement := []byte(string(utf8.RuneError))
	switch {
	case !utf8.Valid(text): // after a byte order mark the library passes bytes through unchecked
		warn.add(0, withCharsetAdvice("some bytes are not valid %s", "utf-8"))
		text = bytes.ToValidUTF8(text, replacement)
	case name != "utf-8" && len(text) > len(body) && utf8.Valid(body):
		warn.add(0, withCharsetAdvice("the feed is labelled %s but looks like UTF-8", name))
	case bytes.Count(text, replacement) > bytes.Count(body, replacement):
		warn.add(0, withCharsetAdvice("some bytes are not valid %s", name))
	}
	return text, nil
}

const charsetAdvice = "; if letters look wrong, use `feed set --charset`"

func withCharsetAdvice(text words.Text, args ...any) words.Message {
	return words.New("%s"+charsetAdvice, words.New(text, args...))
}
