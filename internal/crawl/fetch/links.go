package fetch

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
)

var (
	linkValue     = regexp.MustCompile(`<([^>]*)>((?:"[^"]*"|[^",])*)`)
	linkParameter = regexp.MustCompile(`;\s*([\w*-]+)\s*=\s*(?:"([^"]*)"|([^\s;]+))`)
)

// Link is one entry of a Link header (RFC 8288), or a page's link element.
type Link struct {
	Target, Rel, Type, Title string
}

// Is reports whether a relation is among the link's.
func (l Link) Is(relation string) bool {
	return slices.Contains(strings.Fields(strings.ToLower(l.Rel)), relation)
}

// Links reads the Link headers.
func Links(header http.Header) (links []Link) {
	for _, value := range linkValue.FindAllStringSubmatch(strings.Join(header.Values("Link"), ","), -1) {
		parameters := map[string]string{}
		for _, parameter := range slices.Backward(linkParameter.FindAllStringSubmatch(value[2], -1)) { // the first of a name counts
			parameters[strings.ToLower(parameter[1])] = parameter[2] + parameter[3]
		}
		links = append(links, Link{Target: strings.TrimSpace(value[1]), Rel: parameters["rel"], Type: parameters["type"], Title: parameters["title"]})
	}
	return links
}
