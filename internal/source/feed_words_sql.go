package source

import (
	"context"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/net/idna"
	"golang.org/x/text/unicode/norm"

	"medya/internal/db"
	"medya/internal/model"
)

// withAddresses gives each feed its present and former addresses, both as they are sent and as people write them.
const withAddresses = ` LEFT JOIN (
	SELECT feed_id AS addressed, arrayStringConcat(groupArray(url
		|| if(position(url, '%') > 0, ' ' || decodeURLComponent(url), '')
		|| if(position(url, 'xn--') > 0, ' ' || transform(domain(url), CAST(? AS Array(String)), CAST(? AS Array(String)), '')
			|| decodeURLComponent(pathFull(url)), '')), ' ') AS addresses
	FROM medya_data.feed_addresses GROUP BY feed_id) AS a ON addressed = feed_id`

// readEncodedHosts lists the feeds' hosts that are in Punycode, and how each is read. The built-in ClickHouse cannot decode them.
func readEncodedHosts(ctx context.Context, conn *db.DB) (encoded, readable []string, err error) {
	encoded, err = db.Column[string](ctx, conn, "SELECT DISTINCT domain(url) AS value FROM medya_data.feed_addresses WHERE position(url, 'xn--') > 0")
	for _, host := range encoded {
		decoded, _ := idna.ToUnicode(host) // what cannot be decoded is left as it is
		readable = append(readable, decoded)
	}
	return encoded, readable, err
}

// readFeedsWithWords is the FROM and WHERE of the feeds that have every word of a text: at the start of a word of their
// name or of an address, or in a tag that the text holds whole. Folding a pattern costs far less than folding every feed.
func readFeedsWithWords(ctx context.Context, conn *db.DB, text string) (from string, args []any, err error) {
	words := strings.Fields(norm.NFC.String(text))
	if len(words) == 0 {
		return "medya_data.feeds ", nil, nil
	}
	patterns := make([]string, len(words))
	for i, word := range words {
		patterns[i] = anySpelling(word)
	}
	wholeTag := "(?i)^(?: (?:" + strings.Join(patterns, "|") + "))+$"
	var c db.Conditions
	for i, word := range words {
		c.Add(true, "(match(' ' || name || ' ' || source || ' ' || addresses, ?) OR arrayExists(t -> match(' ' || t || ' ', ?), whole_tags))",
			atWordStart(word), "(?i) "+patterns[i]+" ")
	}
	from = "(SELECT *, arrayFilter(t -> match(' ' || t, ?), tags) AS whole_tags FROM medya_data.feeds) AS f" + withAddresses + c.Where()
	encoded, readable, err := readEncodedHosts(ctx, conn)
	return from, append([]any{wholeTag, encoded, readable}, c.Args...), err
}

// addressTrimmings are the parts of a pasted address in which it may differ from the feed's own.
var addressTrimmings = regexp.MustCompile(`(?i)^(?:https?://)?(?:www\.)?(.+?)/?$`)

func atWordStart(word string) string {
	word = addressTrimmings.ReplaceAllString(word, "$1")
	if first := []rune(word)[0]; !unicode.IsLetter(first) && !unicode.IsDigit(first) {
		return "(?i)" + anySpelling(word)
	}
	return `(?i)[^\pL\pN]` + anySpelling(word)
}

// spellings has, for each bare Latin, Greek or Cyrillic letter, all that differ from it only in case and marks.
var spellings = func() map[string]string {
	letters := map[string]string{}
	for r := 'A'; r <= 'ӿ'; r++ {
		if unicode.IsLetter(r) {
			letters[model.BareName(string(r))] += string(r)
		}
	}
	return letters
}()

// anySpelling is a pattern for a word with or without marks on its letters.
func anySpelling(word string) string {
	var pattern strings.Builder
	for _, r := range word {
		if letters := spellings[model.BareName(string(r))]; strings.ContainsRune(letters, r) {
			pattern.WriteString("[" + letters + "]")
		} else {
			pattern.WriteString(regexp.QuoteMeta(string(r)))
		}
	}
	return pattern.String()
}
