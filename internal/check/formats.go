package check

import (
	"net/url"
	"path"
	"regexp"
	"strings"
	"time"

	"medya/internal/feed"
)

var (
	// The standard library's table is not used, because it depends on the host's files.
	typeOfExtension = map[string]string{
		".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".png": "image/png", ".gif": "image/gif", ".webp": "image/webp",
		".avif": "image/avif", ".svg": "image/svg+xml", ".bmp": "image/bmp", ".ico": "image/x-icon", ".tif": "image/tiff", ".tiff": "image/tiff",
		".mp4": "video/mp4", ".webm": "video/webm", ".mov": "video/quicktime", ".flv": "video/x-flv",
		".mp3": "audio/mpeg", ".pdf": "application/pdf",
	}
	typeAliases = map[string]string{
		"image/jpg": "image/jpeg", "image/pjpeg": "image/jpeg", "image/vnd.microsoft.icon": "image/x-icon",
		"audio/mp3": "audio/mpeg", "audio/mp4": "video/mp4", "audio/webm": "video/webm",
	}

	rfc822Date = regexp.MustCompile(
		`^(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun), ?)?(\d\d? [A-Za-z]{3}) (\d\d|\d{4}) (\d\d:\d\d)(?::[0-5]\d)? (?:[+-][01]\d[0-5]\d|UT|GMT|[ECMP][SD]T|Z)$`)
	// Seconds and the offset's colon may be absent, as they are in aggregators' own samples.
	rfc3339Date = regexp.MustCompile(`^\d{4}-\d\d-\d\dT\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)$`)
)

// webAddress is nil for anything but a full http or https address.
func webAddress(link string) *url.URL {
	u, err := url.Parse(link)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" {
		return nil
	}
	return u
}

// typeOfAddress is empty if the address does not show what it leads to.
func typeOfAddress(link string) string {
	if u := webAddress(link); u != nil {
		return typeOfExtension[strings.ToLower(path.Ext(u.Path))]
	}
	return ""
}

func declaredType(enclosure *feed.Element) string {
	mediaType, _, _ := strings.Cut(enclosure.Attributes["type"], ";")
	return strings.ToLower(strings.TrimSpace(mediaType))
}

func isRFC822(date string) bool {
	parts := rfc822Date.FindStringSubmatch(strings.Join(strings.Fields(date), " "))
	if parts == nil {
		return false
	}
	layout := "2 Jan 2006 15:04"
	if len(parts[2]) == 2 {
		layout = "2 Jan 06 15:04"
	}
	_, err := time.Parse(layout, strings.Join(parts[1:], " "))
	return err == nil
}
