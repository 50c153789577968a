package feed

import (
	"bytes"
	"encoding/xml"
)

// sitemapReader matches elements by local name: prefixes vary and namespaces get misspelt.
type sitemapReader struct{}

type sitemapEntry struct {
	Location  string   `xml:"loc"`
	Modified  string   `xml:"lastmod"`
	Title     rawText  `xml:"news>title"`
	Published string   `xml:"news>publication_date"`
	Images    []string `xml:"image>loc"`
}

// rawText is an element's text, with that of any markup left unescaped in it.
type rawText string

func (t *rawText) UnmarshalXML(decoder *xml.Decoder, _ xml.StartElement) error {
	var text []byte
	for depth := 1; depth > 0; {
		token, err := decoder.Token()
		if err != nil {
			return err
		}
		switch token := token.(type) {
		case xml.StartElement:
			depth++
		case xml.EndElement:
			depth--
		case xml.CharData:
			text = append(text, token...)
		}
	}
	*t = rawText(text)
	return nil
}

func (sitemapReader) head(*reader, []byte) error { return nil }

func (sitemapReader) entries(piece []byte) ([]entry, error) {
	var sitemap struct {
		Entries []sitemapEntry `xml:",any"`
	}
	decoder := xml.NewDecoder(bytes.NewReader(piece))
	decoder.Strict = false
	if err := decoder.Decode(&sitemap); err != nil {
		return nil, err
	}
	entries := make([]entry, len(sitemap.Entries))
	for i, e := range sitemap.Entries {
		entries[i] = entry{
			title: string(e.Title), links: []string{e.Location}, images: e.Images,
			published: []string{e.Published, e.Modified},
		}
	}
	return entries, nil
}
