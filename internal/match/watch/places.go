package watch

import (
	"net/url"
	"slices"
	"strings"

	"medya/internal/match/turkish"
	"medya/internal/model"
	"medya/internal/model/address"
)

// AsksForPlaces reports whether any query asks where an item is from.
func (ix *Index) AsksForPlaces() bool { return ix.placeTerms > 0 }

// label is the text of a leaf that asks for a tag, a kind or a province.
func label(field, value string) string {
	if field == "tag:" {
		return field + model.TagKey(value)
	}
	return field + model.BareName(value)
}

func (ix *Index) noteLabel(e *evaluation, field, value string) {
	if value == "" {
		return
	}
	if term, asked := ix.byLeaf[leaf{op: opLabel, text: label(field, value)}]; asked {
		e.note(term, 0)
	}
}

func (ix *Index) notePlaces(e *evaluation, text Text) {
	ix.noteLabel(e, "kind:", text.Kind)
	ix.noteLabel(e, "province:", text.Province)
	for _, tag := range text.Tags {
		ix.noteLabel(e, "tag:", tag)
	}
	link, hosts := comparableLink(text.Link), hostsOf(text)
	try := func(part string) {
		for _, k := range ix.lookUp(keyOfBytes(part)) {
			if ix.terms.items[k.term].leaf.isAt(link, hosts) {
				e.note(k.term, 0)
			}
		}
	}
	for _, host := range hosts {
		for more := true; more; _, host, more = strings.Cut(host, ".") {
			try(host)
		}
	}
	for i := 0; i+minURLPart <= len(link); i++ {
		try(link[i : i+minURLPart])
	}
}

func (l leaf) isAt(link string, hosts []string) bool {
	return l.op == opURL && strings.Contains(link, l.text) ||
		l.op == opSite && slices.ContainsFunc(hosts, func(host string) bool { return address.Within(host, l.text) })
}

// hostsOf gives the feed's site and the link's, which differ where a feed is served from elsewhere.
func hostsOf(text Text) []string {
	if u, err := url.Parse(text.Link); err == nil {
		return []string{text.Source, address.Source(u)}
	}
	return []string{text.Source}
}

func comparableLink(link string) string {
	if plain, err := url.PathUnescape(link); err == nil {
		link = plain
	}
	return turkish.Plain(link)
}
