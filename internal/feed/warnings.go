package feed

import "fmt"

// warnings groups a document's faults, so that one fault in 500 items is one line.
type warnings []warning

type warning struct {
	message          string
	firstItem, items int
}

// add notes a fault in the item at a 1-based position, or in the document as a whole if that is 0.
func (w *warnings) add(item int, message string) {
	for i := range *w {
		if known := &(*w)[i]; known.message == message {
			if item > known.firstItem {
				known.items++
			}
			return
		}
	}
	*w = append(*w, warning{message: message, firstItem: item, items: 1})
}

func (w warnings) lines() []string {
	var lines []string
	for _, fault := range w {
		switch {
		case fault.firstItem == 0:
			lines = append(lines, fault.message)
		case fault.items == 1:
			lines = append(lines, fmt.Sprintf("item %d: %s", fault.firstItem, fault.message))
		default:
			lines = append(lines, fmt.Sprintf("item %d and later ones: %s", fault.firstItem, fault.message))
		}
	}
	return lines
}
