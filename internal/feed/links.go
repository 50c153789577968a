package feed

import (
	"net/url"
	"regexp"
	"strings"

	"medya/internal/model/address"
)

var (
	lineBreaks = strings.NewReplacer("\n", "", "\r", "", "\t", "")
	percent    = regexp.MustCompile(`%(?:[0-9a-fA-F]{2})?`)
)

// firstAddress returns the first candidate that is, or resolves to, an http or https address.
func firstAddress(base *url.URL, candidates []string) string {
	for _, candidate := range candidates {
		if link := webAddress(base, candidate); link != "" {
			return link
		}
	}
	return ""
}

func webAddress(base *url.URL, candidate string) string {
	link := strings.TrimSpace(unescape(candidate))
	if link == "" || link[0] == '#' || len(link) > address.MaxLength {
		return ""
	}
	link = escapeLink(link)
	switch {
	case base != nil && base.Host != "" && strings.HasPrefix(link, base.Host+"/"):
		link = base.Scheme + "://" + link
	case strings.HasPrefix(link, "www."):
		link = "http://" + link
	case base == nil && strings.HasPrefix(link, "//"):
		link = "https:" + link
	}
	u, err := url.Parse(link)
	if err != nil {
		return ""
	}
	if u.IsAbs() {
		link = u.Scheme + link[len(u.Scheme):] // the rest stays as the publisher spelt it
	} else if base != nil {
		u = base.ResolveReference(u)
		link = u.String()
	}
	if u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || len(link) > address.MaxLength {
		return ""
	}
	return link
}

// escapeLink mends what a browser would: line breaks, spaces, and a "%" that starts no escape.
func escapeLink(link string) string {
	if !strings.ContainsAny(link, "\n\r\t %") {
		return link
	}
	return percent.ReplaceAllStringFunc(strings.ReplaceAll(lineBreaks.Replace(link), " ", "%20"), func(escape string) string {
		if escape == "%" {
			return "%25"
		}
		return escape
	})
}

func isWebAddress(text string) bool {
	scheme, _, found := strings.Cut(strings.TrimSpace(text), "://")
	return found && (strings.EqualFold(scheme, "http") || strings.EqualFold(scheme, "https"))
}

func rebase(base *url.URL, reference string) *url.URL {
	u, err := url.Parse(strings.TrimSpace(reference))
	switch {
	case err != nil || len(reference) > address.MaxLength:
		return base
	case base == nil:
		return u
	}
	u = base.ResolveReference(u)
	if len(u.Path) > address.MaxLength {
		return base
	}
	return u
}
