// Package words holds all that Medya says to people, in English and Turkish, and writes numbers and dates for each.
//
// Code gives a text in English, and the catalogue has its Turkish. Language.Say is for what is read at once.
// A Message is for what is stored, or is made before its reader is known.
package words

import (
	"database/sql/driver"
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// Text is the English of an entry in the catalogue, with the verbs of package fmt. A test finds every constant
// of this type, and fails if the catalogue lacks it.
type Text string

// Value implements driver.Valuer.
func (t Text) Value() (driver.Value, error) { return string(t), nil }

// Scan implements sql.Scanner.
func (t *Text) Scan(value any) error {
	*t = Text(fmt.Sprint(value))
	return nil
}

// Language is Turkish or English. Any other value is taken for English.
type Language string

// The languages, as they are stored.
const (
	Turkish = "tr"
	English = "en"
)

// Tag is the language for golang.org/x/text.
func (l Language) Tag() language.Tag {
	if l == Turkish {
		return language.Turkish
	}
	return language.English
}

func (l Language) printer() *message.Printer {
	return message.NewPrinter(l.Tag(), message.Catalog(loadCatalogue().translations))
}

// Say translates a text. Numbers, durations, errors, messages and texts among the arguments are put into the language too.
func (l Language) Say(text Text, args ...any) string {
	worded := make([]any, len(args))
	for i, arg := range args {
		switch arg := arg.(type) {
		case Text:
			worded[i] = l.Say(arg)
		case Message:
			worded[i] = arg.In(l)
		case error:
			worded[i] = Of(arg).In(l)
		case time.Duration:
			worded[i] = l.ExactDuration(arg)
		case Roughly:
			worded[i] = l.Duration(time.Duration(arg))
		case time.Time:
			worded[i] = l.Date(arg, "2 Jan 2006 15:04 (UTC-07)")
		default:
			worded[i] = arg
		}
	}
	return l.printer().Sprintf(string(text), worded...)
}

// Sentence gives a phrase a capital and a full stop. A first word that is an address keeps its case.
func (l Language) Sentence(phrase string) string {
	if phrase == "" {
		return ""
	}
	firstWord, _, _ := strings.Cut(phrase, " ")
	first, size := utf8.DecodeRuneInString(phrase)
	switch {
	case strings.ContainsAny(firstWord, "./@"):
	case l == Turkish:
		first = unicode.TurkishCase.ToUpper(first)
	default:
		first = unicode.ToUpper(first)
	}
	return strings.TrimSuffix(string(first)+phrase[size:], ".") + "."
}
