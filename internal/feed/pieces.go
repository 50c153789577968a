package feed

import (
	"net/url"
	"slices"
)

// pieceSize, in bytes, trades the cost of starting a parser against the memory that gofeed takes per element.
const pieceSize = 64 << 10

// mended is a document made well-formed and cut into pieces that parse on their own. One bad item then
// costs no other, and a huge feed is never in gofeed's structures all at once.
type mended struct {
	// head is the document without its items.
	head []byte
	// opening and closing wrap any run of items into a document.
	opening, closing []byte
	body             []byte
	items            []mendedItem
	base             *url.URL
	cutOff           bool
}

type mendedItem struct {
	start, end int // in body
	base       *url.URL
}

// pieceEnd gives the end of the run of items that starts at first.
func (m *mended) pieceEnd(first int) int {
	end := first + 1
	for end < len(m.items) && m.items[end].end-m.items[first].start <= pieceSize {
		end++
	}
	return end
}

// document wraps the items from first up to end.
func (m *mended) document(first, end int) []byte {
	return slices.Concat(m.opening, m.body[m.items[first].start:m.items[end-1].end], m.closing)
}
