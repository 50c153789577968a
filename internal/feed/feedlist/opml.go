package feedlist

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"medya/internal/feed"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/words"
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

// readOPML takes the names of the folders around a feed for its tags. Each outline is parsed alone, so that
// damage to one costs no other.
func (c *collector) readOPML(content []byte) error {
	text, err := opmlText(content)
	if err != nil {
		return err
	}
	var folders []string
	for tag := range outlineTags(text) {
		if tag.closing {
			folders = folders[:max(len(folders)-1, 0)]
			continue
		}
		folder := ""
		if tag.err != nil {
			c.problem(tag.line, tag.err)
		} else {
			folder = c.addOutline(tag, folders)
		}
		if !tag.empty {
			folders = append(folders, folder)
		}
		if len(folders) > maxFolderDepth {
			return words.Errorf("line %d: folders are nested deeper than the limit of %d", tag.line, maxFolderDepth)
		}
	}
	return nil
}

func opmlText(content []byte) (string, error) {
	text := withoutBOM(content)
	_, declared := feed.Charsets(text, "")
	if len(text) != len(content) || declared == "" || declared == "utf-8" { // a byte order mark outranks the declaration
		return string(text), nil
	}
	encoding, _ := charset.Lookup(declared)
	if encoding == nil {
		return "", words.Errorf("the file declares a charset that is not known; save it as UTF-8")
	}
	return encoding.NewDecoder().String(string(text))
}

// addOutline adds an outline that has an address. Any other is a folder, whose name it returns.
func (c *collector) addOutline(outline outlineTag, folders []string) (folder string) {
	value := func(name string) string {
		if i := slices.IndexFunc(outline.attributes, func(a xml.Attr) bool { return strings.EqualFold(a.Name.Local, name) }); i >= 0 {
			return norm.NFC.String(strings.TrimSpace(outline.attributes[i].Value))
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
		c.problem(outline.line, err)
	} else {
		extras.Mended = outline.mended
		c.add(outline.line, listed, extras)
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
		extras.Outlet.Domain = address.SiteOf(domain)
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
