package feed

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"

	"medya/internal/words"
)

var characterReference = regexp.MustCompile(`&#(?:[0-9]+|[xX][0-9a-fA-F]+);`)

// withoutControls removes the characters that XML forbids, written out or as references.
func withoutControls(text []byte, warn *warnings) []byte {
	const warning = "control characters that XML forbids were removed"
	if slices.ContainsFunc(text, func(c byte) bool { return forbidden(rune(c)) }) || containsAny(text, "\ufffe", "\uffff") {
		warn.add(0, words.New(warning))
		text = bytes.Map(func(r rune) rune {
			if r == '\v' || r == '\f' {
				return ' '
			} else if forbidden(r) {
				return -1
			}
			return r
		}, text)
	}
	if !containsAny(text, "&#") {
		return text
	}
	return characterReference.ReplaceAllFunc(text, func(reference []byte) []byte {
		if !forbiddenReference(reference) {
			return reference
		}
		warn.add(0, words.New(warning))
		return []byte(" ")
	})
}

func forbidden(r rune) bool {
	return r < ' ' && r != '\t' && r != '\n' && r != '\r' || r == 0xfffe || r == 0xffff
}

func forbiddenReference(reference []byte) bool {
	digits, base := reference[2:len(reference)-1], 10
	if digits[0]|0x20 == 'x' {
		digits, base = digits[1:], 16
	}
	code, err := strconv.ParseInt(string(digits), base, 32)
	return err != nil || forbidden(rune(code))
}

func hasBareAmpersand(text []byte) bool {
	for {
		_, after, found := bytes.Cut(text, []byte("&"))
		if !found {
			return false
		}
		text = after
		if n := nameLength(after); !bytes.HasPrefix(after, []byte("#")) && (n == 0 || n == len(after) || after[n] != ';') {
			return true
		}
	}
}
