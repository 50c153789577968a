package coverage

import (
	"encoding/binary"
	"encoding/hex"
)

// A mention's ID mixes its watch's with the article's number. The IDs of an article and of an event tell whose they are,
// so that only that customer's rows need be read.

// eventBits are those of an event's key that the event has a part in. The others are the customer's alone.
const eventBits = 1<<48 - 1

// MentionID gives the ID of a watch's mention of an article.
func MentionID(watchID, article uint64) string { return FormatKey(watchID ^ article) }

// EventKey gives a customer's key for the event that an article began.
func EventKey(customerKey, event uint64) uint64 { return customerKey ^ event&eventBits }

func isEventOf(customerKey, eventKey uint64) bool { return customerKey^eventKey <= eventBits }

// FormatKey writes the key of a mention, a story or an event as people see it.
func FormatKey(key uint64) string {
	return hex.EncodeToString(binary.LittleEndian.AppendUint64(nil, key))
}

// ParseKey is the reverse of FormatKey.
func ParseKey(id string) (key uint64, ok bool) {
	digits, err := hex.DecodeString(id)
	if err != nil || len(digits) != 8 {
		return 0, false
	}
	return binary.LittleEndian.Uint64(digits), true
}

func parseKeys(ids []string) (keys []uint64) {
	for _, id := range ids {
		if key, ok := ParseKey(id); ok {
			keys = append(keys, key)
		}
	}
	return keys
}

// ArticleID gives the ID of a customer's article.
func ArticleID(customerKey, article uint64) string {
	return FormatKey(article) + customerPart(customerKey)
}

func customerPart(customerKey uint64) string { return FormatKey(customerKey)[8:] }

const articleIDLength = 24

// IsArticleID tells an article's ID from a mention's.
func IsArticleID(id string) bool { return len(id) == articleIDLength }
