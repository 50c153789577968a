package feed

import (
	"medya/internal/words"
)

// warnings groups a document's faults, so that one fault in 500 items is one line.
type warnings []warning

type warning struct {
	message   words.Message
	firstItem int
	repeated  bool
}

// add notes a fault in the item at a 1-based position, or in the document as a whole if that is 0.
func (w *warnings) add(item int, message words.Message) {
	for i := range *w {
		if known := &(*w)[i]; known.message == message {
			known.repeated = known.repeated || item > known.firstItem
			return
		}
	}
	*w = append(*w, warning{message: message, firstItem: item})
}

func (w warnings) lines() []words.Message {
	var lines []words.Message
	for _, fault := range w {
		switch {
		case fault.firstItem == 0:
			lines = append(lines, fault.message)
		case !fault.repeated:
			lines = append(lines, words.New("item %d: %s", fault.firstItem, fault.message))
		default:
			lines = append(lines, words.New("item %d and later ones: %s", fault.firstItem, fault.message))
		}
	}
	return lines
}
