package feedlist

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"medya/internal/model"
	"medya/internal/model/address"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

const maxFolderDepth = 50

var opmlStart = regexp.MustCompile(`(?i)<(\w+:)?(opml|outline)\b`)

func withoutBOM(content []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), content) // what cannot be decoded fails as XML
	return text
}

func isOPML(content []byte) bool {
	return opmlStart.Match(withoutBOM(content[:min(len(content), 16<<10)]))
}

// readOPML takes the names of the folders around a feed for its tags.
func (c *collector) readOPML(content []byte) error {
	text := withoutBOM(content)
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.Strict, decoder.Entity = false, xml.HTMLEntity
	decoder.CharsetReader = func(label string, input io.Reader) (io.Reader, error) {
		// A byte order mark outranks the declaration, and one that could be read as ASCII is not in UTF-16.
		if len(text) != len(content) || strings.EqualFold(label, "utf-16") {
			return input, nil
		}
		return charset.NewReaderLabel(label, input)
	}
	var folders []string
	for {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil && len(c.entries) == 0 {
			return err
		} else if err != nil {
			c.problem(line, fmt.Errorf("the file is damaged, and nothing after this was read: %w", err))
			return nil
		}
		switch element := token.(type) {
		case xml.StartElement:
			if strings.EqualFold(element.Name.Local, "outline") {
				folders = append(folders, c.addOutline(line, element, folders))
			}
		case xml.EndElement:
			if strings.EqualFold(element.Name.Local, "outline") {
				folders = folders[:len(folders)-1]
			}
		}
		if len(folders) > maxFolderDepth {
			return fmt.Errorf("line %d: folders are nested deeper than the limit of %d", line, maxFolderDepth)
		}
	}
}

// addOutline adds an outline that has an address. Any other is a folder, whose name it returns.
func (c *collector) addOutline(line int, outline xml.StartElement, folders []string) (folder string) {
	value := func(name string) string {
		if i := slices.IndexFunc(outline.Attr, func(a xml.Attr) bool { return strings.EqualFold(a.Name.Local, name) }); i >= 0 {
			return norm.NFC.String(strings.TrimSpace(outline.Attr[i].Value))
		}
		return ""
	}
	listed := Listed{URL: cmp.Or(value("xmlUrl"), value("htmlUrl"), value("url")), Name: cmp.Or(value("title"), value("text")), IsFeed: value("xmlUrl") != ""}
	if listed.URL == "" && !strings.EqualFold(value("type"), "rss") {
		return listed.Name
	}
	if listed.Name == listed.URL {
		listed.Name = ""
	}
	listed.Tags = slices.Concat(folders, strings.FieldsFunc(value("category"), func(r rune) bool { return r == ',' || r == '/' }))
	if extras, err := readExtras(value); err != nil {
		c.problem(line, err)
	} else {
		c.add(line, listed, extras)
	}
	return ""
}

func readExtras(value func(attribute string) string) (extras Extras, err error) {
	extras.Timezone, extras.Outlet.Name = value("timezone"), oneLine(value("outletName"))
	extras.Outlet.Kind, err = model.ParseKind(value("outletKind"))
	if extras.Timezone != "" && err == nil {
		_, err = model.ParseZone(extras.Timezone)
	}
	if domain := value("outlet"); domain != "" && err == nil {
		domain, err = address.ParseSource(domain)
		extras.Outlet.Domain = address.Publisher(domain)
	}
	return extras, err
}

func writeOPML(w io.Writer, list []Listed) error {
	type outline struct {
		Type     string `xml:"type,attr"`
		Text     string `xml:"text,attr"`
		Feed     string `xml:"xmlUrl,attr,omitempty"`
		Page     string `xml:"url,attr,omitempty"`
		Category string `xml:"category,attr,omitempty"`
	}
	document := struct {
		XMLName  xml.Name  `xml:"opml"`
		Version  string    `xml:"version,attr"`
		Title    string    `xml:"head>title"`
		Outlines []outline `xml:"body>outline"`
	}{Version: "2.0", Title: "Medya feeds"}
	for _, listed := range list {
		o := outline{Type: "link", Text: cmp.Or(listed.Name, listed.URL), Page: listed.URL, Category: strings.Join(listed.Tags, ",")}
		if listed.IsFeed {
			o.Type, o.Feed, o.Page = "rss", listed.URL, ""
		}
		document.Outlines = append(document.Outlines, o)
	}
	content, err := xml.MarshalIndent(document, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, content)
	}
	return err
}
