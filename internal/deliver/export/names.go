package export

import (
	"mime"
	"strings"
	"time"
	"unicode"

	"medya/internal/model"
)

// FileName joins whose a file is, what it holds and its days, as in kestane-bank-rapor-2026-03-01_2026-03-31.xlsx.
// The owner may be empty, and so may the span's start.
func FileName(owner, content string, span model.Span, format string) string {
	const longestOwner = 60
	var words []string
	for _, word := range strings.FieldsFunc(owner, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("-_/", r) }) {
		if bare := model.BareName(word); bare != "" {
			words = append(words, bare)
		}
	}
	letters := []rune(strings.Join(words, "-"))
	first, days := span.Since.Format(time.DateOnly), span.Last().Format(time.DateOnly)
	if !span.Since.IsZero() && first != days {
		days = first + "_" + days
	}
	name := strings.TrimRight(string(letters[:min(len(letters), longestOwner)]), "-") + "-" + content + "-" + days + "." + format
	return strings.TrimPrefix(name, "-")
}

// Disposition is the Content-Disposition under which a browser saves a file.
func Disposition(name string) string {
	return mime.FormatMediaType("attachment", map[string]string{"filename": name})
}

// FileName names an export of a customer's or a watch's mentions.
func (l Layout) FileName(owner string, span model.Span) string {
	return FileName(owner, l.Language.Say("mentions"), span, l.Format)
}
