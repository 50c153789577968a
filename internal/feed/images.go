package feed

import (
	"path"
	"regexp"
	"strings"
)

var imageURLElement = regexp.MustCompile(`(?is)<url>(.*?)</url>`)

// isImage goes by the stated type. Without one, whatever is not plainly another kind of file is a picture.
func isImage(location, kind string) bool {
	kind = strings.ToLower(strings.TrimSpace(kind))
	if kind != "" && kind != "application/octet-stream" {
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
func imageElement(content string) []string {
	if !strings.ContainsAny(content, "./") {
		return nil
	} else if !strings.Contains(content, "<") {
		return []string{content}
	} else if match := imageURLElement.FindStringSubmatch(content); match != nil {
		return match[1:]
	}
	return imagesIn(content)
}

// imagesIn lists the sources of the pictures in HTML, without tracking pixels.
func imagesIn(markup string) (images []string) {
	if !strings.Contains(markup, "<img") && !strings.Contains(markup, "<IMG") {
		return nil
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
		if !pixel {
			images = append(images, sources...)
		}
	}
	return images
}
