package feed

import (
	"cmp"
	"slices"
	"strings"

	ext "github.com/mmcdole/gofeed/extensions"
)

// extensions are an item's foreign elements. They are found by local name, because feeds choose their own
// prefixes and misspell namespaces.
type extensions []vocabulary

// vocabulary holds the elements that have one prefix, by name.
type vocabulary struct {
	prefix   string
	elements map[string][]ext.Extension
}

func newExtensions(byPrefix ext.Extensions) extensions {
	e := make(extensions, 0, len(byPrefix))
	for prefix, elements := range byPrefix {
		e = append(e, vocabulary{prefix, elements})
	}
	slices.SortFunc(e, func(a, b vocabulary) int { return cmp.Compare(a.prefix, b.prefix) })
	return e
}

func (e extensions) all(name string) []ext.Extension {
	var found []ext.Extension
	for _, v := range e {
		found = append(found, v.elements[name]...)
	}
	return found
}

func (e extensions) text(name string) string { return firstValue(e.all(name)) }

func firstValue(elements []ext.Extension) string {
	for _, element := range elements {
		if element.Value != "" {
			return element.Value
		}
	}
	return ""
}

// link returns the address of the first atom:link with that relation.
func (e extensions) link(rel string) string {
	for _, link := range e.all("link") {
		if strings.EqualFold(link.Attrs["rel"], rel) && link.Attrs["href"] != "" {
			return link.Attrs["href"]
		}
	}
	return ""
}

func (e extensions) expiry() string { return cmp.Or(e.text("expirationDate"), e.text("valid")) }

// mediaDescription is that of the item, its group or its video. A picture's is only a caption.
func (e extensions) mediaDescription() string {
	descriptions := e.all("description")
	for _, holder := range slices.Concat(e.all("group"), e.all("content")) {
		if holder.Name == "group" || !isImage(holder.Attrs["url"], cmp.Or(holder.Attrs["medium"], holder.Attrs["type"])) {
			descriptions = append(descriptions, holder.Children["description"]...)
		}
	}
	return firstValue(descriptions)
}

// images lists Media RSS pictures: whole ones, then thumbnails, those of videos and groups too.
func (e extensions) images() []string {
	contents, thumbnails := e.all("content"), e.all("thumbnail")
	for _, group := range e.all("group") {
		contents = append(contents, group.Children["content"]...)
		thumbnails = append(thumbnails, group.Children["thumbnail"]...)
	}
	var images []string
	for _, content := range contents {
		if isImage(content.Attrs["url"], cmp.Or(content.Attrs["medium"], content.Attrs["type"])) {
			images = append(images, content.Attrs["url"])
		}
		thumbnails = append(thumbnails, content.Children["thumbnail"]...)
	}
	for _, picture := range slices.Concat(thumbnails, e.all("image")) {
		images = append(images, cmp.Or(picture.Attrs["url"], picture.Attrs["href"]))
		images = append(images, imageElement(picture.Value)...)
	}
	return images
}
