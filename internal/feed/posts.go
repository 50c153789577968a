package feed

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// Posts come from social networks, and through bridges from messaging apps.

var (
	// noticeClass marks what an app shows in place of media, and a bridge copies.
	noticeClass = regexp.MustCompile(`(?i)not[_-]?supported|unsupported|view[_-]in[_-]|open[_-]in[_-]`)
	// notice has the same where the markup is lost, and what feed makers sign their work with.
	notice = regexp.MustCompile(`(?:Please open|Open) \pL+ to (?:view|see|watch) this (?:post|video|media|message|photo|story)\.?|VIEW IN \p{Lu}+|` +
		`This (?:media|message|video) is not supported (?:in|by) your (?:browser|version of \pL+)\.?|(?:Media|Video) is too big\.?|` +
		`Your browser does not support (?:the )?(?:HTML5 )?(?:video|audio)(?: tag| element)?\.?|Tarayıcınız (?:\pL+ ){1,3}desteklem(?:iyor|emektedir)\.?|` +
		`Bu (?:gönderiyi|videoyu|mesajı) (?:görmek|görüntülemek|izlemek) için (?:lütfen )?[\pL'’]+ (?:uygulamasını )?açın\.?|` +
		`\(Feed generated with [\pL.]+\)|\[Original post on [\w.-]+\]`)
	// noticeWords spare nearly all texts the slow search.
	noticeWords = []string{" this ", "VIEW IN", "not support", "too big", "desteklem", " açın", "Feed generated", "[Original"}
)

func withoutNotices(text string) string {
	if !slices.ContainsFunc(noticeWords, func(word string) bool { return strings.Contains(text, word) }) {
		return text
	}
	return tidy(notice.ReplaceAllString(text, " "))
}

// isTagOrAccount recognises a link that is a word of its post. Some networks put the # or the @ before the link, and some show no @.
func isTagOrAccount(before []byte, text, class string) bool {
	last, _ := utf8.DecodeLastRune(before)
	first, _ := utf8.DecodeRuneInString(text)
	return last == '#' || last == '@' || strings.ContainsRune("#@$", first) && !strings.Contains(text, " ") ||
		strings.Contains(class, "mention") || strings.Contains(class, "hashtag")
}
