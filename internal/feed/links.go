package feed

import (
	"net/url"
	"path"
	"regexp"
	"strings"

	"medya/internal/address"
)

var (
	imageURLElement = regexp.MustCompile(`(?is)<url>(.*?)</url>`)
	lineBreaks      = strings.NewReplacer("\n", "", "\r", "", "\t", "")
	barePercent     = regexp.MustCompile(`%([^0-9a-fA-F]|[0-9a-fA-F][^0-9a-fA-F]|[0-9a-fA-F]?$)`)
)

// firstAddress returns the first candidate that is, or resolves to, an http or https address.
func firstAddress(base *url.URL, candidates []string) string {
	for _, candidate := range candidates {
		link := strings.TrimSpace(unescape(candidate))
		if link == "" || len(link) > address.MaxLength {
			continue
		}
		if strings.ContainsAny(link, "\n\r\t") {
			link = lineBreaks.Replace(link)
		}
		link = strings.ReplaceAll(link, " ", "%20")
		if strings.Contains(link, "%") {
			link = barePercent.ReplaceAllString(link, "%25$1")
		}
		if strings.HasPrefix(link, "www.") {
			link = "http://" + link
		} else if base == nil && strings.HasPrefix(link, "//") {
			link = "https:" + link
		}
		u, err := url.Parse(link)
		if err != nil {
			continue
		}
		if u.IsAbs() {
			link = u.Scheme + link[len(u.Scheme):] // the rest stays as the publisher spelt it
		} else if base != nil {
			u = base.ResolveReference(u)
			link = u.String()
		}
		if (u.Scheme == "http" || u.Scheme == "https") && u.Host != "" {
			return link
		}
	}
	return ""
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
	return base.ResolveReference(u)
}

// isImage goes by the stated type. Without one, whatever is not plainly another kind of file is a picture.
func isImage(location, kind string) bool {
	if kind = strings.ToLower(strings.TrimSpace(kind)); kind != "" && kind != "application/octet-stream" {
		return strings.HasPrefix(kind, "image")
	}
	file, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(location)), "?")
	switch path.Ext(file) {
	case ".mp3", ".mp4", ".m4a", ".m4v", ".m3u8", ".mov", ".ogg", ".webm", ".flv", ".swf", ".pdf", ".zip", ".doc", ".docx":
		return false
	}
	return true
}

// imageElement reads an item's own image element: an address, a url child as in a channel, or an img tag.
func imageElement(content string) string {
	if match := imageURLElement.FindStringSubmatch(content); match != nil {
		return match[1]
	} else if strings.Contains(content, "<") {
		return imageIn(content, nil)
	} else if !strings.ContainsAny(content, "./") {
		return ""
	}
	return content
}

// imageIn finds the first picture in HTML that is not a tracking pixel.
func imageIn(markup string, base *url.URL) string {
	if !strings.Contains(markup, "<img") && !strings.Contains(markup, "<IMG") {
		return ""
	}
	s := scanner{rest: []byte(markup)}
	for t := s.next(); t.kind != endOfText; t = s.next() {
		if t.kind != startTag || !named(t.data, "img") {
			continue
		}
		var sources []string
		pixel := false
		for name, value, rest := nextAttribute(t.attributes); name != nil; name, value, rest = nextAttribute(rest) {
			if named(name, "src", "data-src") {
				sources = append(sources, string(value))
			}
			pixel = pixel || named(name, "width", "height") && named(value, "0", "1", "1px")
		}
		if image := firstAddress(base, sources); image != "" && !pixel {
			return image
		}
	}
	return ""
}
