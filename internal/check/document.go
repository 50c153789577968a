package check

import (
	"cmp"
	"fmt"
	"strings"

	"medya/internal/feed"
)

// document is a feed both as it is read and as it was written.
type document struct {
	feed.Document
	body []byte
	// tree is zero for a JSON Feed.
	tree feed.Tree
	// listed includes the items that the reader skips.
	listed []item
}

// item is a listed item. Its feed.Item is zero if the reader skips it, and its element nil in a JSON Feed.
type item struct {
	feed.Item
	element  *feed.Element
	position int // 1-based; 0 stands for the feed as a whole
	skipped  bool
}

func (it item) name() string {
	if it.position == 0 {
		return ""
	}
	return cmp.Or(it.ID, it.Link, fmt.Sprintf("item %d", it.position))
}

func readDocument(body []byte, options feed.Options) (*document, error) {
	parsed, err := feed.Parse(body, options)
	if err == nil {
		err = parsed.Unreadable()
	}
	if err != nil {
		return nil, err
	}
	doc := &document{Document: parsed, body: body}
	if parsed.Format == feed.JSONFeed {
		for i, read := range parsed.Items {
			doc.listed = append(doc.listed, item{Item: read, position: i + 1})
		}
		return doc, nil
	}
	doc.tree, err = feed.ParseTree(body, options)
	if err != nil {
		return nil, err
	}
	doc.listed = pair(doc.tree.Items, parsed.Items)
	return doc, nil
}

// pair gives each element its item. Both lists are in file order, but the reader may have skipped some elements.
func pair(elements []*feed.Element, unpaired []feed.Item) []item {
	listed := make([]item, len(elements))
	for i, element := range elements {
		listed[i] = item{element: element, position: i + 1, skipped: true}
		if len(unpaired) >= len(elements)-i || len(unpaired) > 0 && describes(element, unpaired[0]) {
			listed[i].Item, listed[i].skipped, unpaired = unpaired[0], false, unpaired[1:]
		}
	}
	return listed
}

func describes(element *feed.Element, read feed.Item) bool {
	text := element.PlainText()
	return strings.Contains(element.Text(), read.ID) && strings.Contains(text, cmp.Or(read.Title, read.Summary, read.Link))
}

// readItems are the listed items that the reader keeps, in the order of Items.
func (d *document) readItems() []item {
	var kept []item
	for _, it := range d.listed {
		if !it.skipped {
			kept = append(kept, it)
		}
	}
	return kept
}
