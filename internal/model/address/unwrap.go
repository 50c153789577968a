package address

import (
	"encoding/base64"
	"encoding/binary"
	"net/url"
	"regexp"
	"strings"
)

// maxWrappers bounds redirects within redirects.
const maxWrappers = 3

var (
	// redirectPath ends the path of a page whose only job is to send the reader on.
	redirectPath = regexp.MustCompile(`(?i)(^/?$|(click|redir|yonlendir|track)[^/]*/?$|/(url|l|r|rd|go|git|out|away|link|jump|exit|ref|news_url)(\.\w+)?/?$)`)
	targetNames  = []string{"url", "u", "q", "uddg", "target", "dest", "destination", "redirect", "redirect_url", "to", "link", "r", "goto"}
	yahooTarget  = regexp.MustCompile(`/RU=([^/]+)/R[A-Z]=`)
	ampCachePath = regexp.MustCompile(`^/(?:[cv]|amp)/(s/)?([^/]+\.[^/]+/.*)`)
	// A Google News ID of the older kind is a message whose fourth field is the address: 0x22, its length, its bytes.
	googleNewsID = regexp.MustCompile(`/articles/(CBMi[\w-]+)$`)
)

// Unwrap returns the address to which a link leads, if the link itself holds that, and else the link.
func Unwrap(link string) string {
	for range maxWrappers {
		u, err := url.Parse(link)
		if err != nil {
			break
		}
		target := targetOf(u)
		if parsed, err := url.Parse(target); err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Hostname() == "" {
			break
		}
		link = target
	}
	return link
}

func targetOf(u *url.URL) string {
	host := strings.ToLower(u.Hostname())
	if Within(host, "cdn.ampproject.org") || strings.HasPrefix(Publisher(host), "google.") {
		if cached := ampCachePath.FindStringSubmatch(u.EscapedPath()); cached != nil && cached[1] != "" {
			return "https://" + cached[2]
		} else if cached != nil {
			return "http://" + cached[2]
		}
	}
	if id := googleNewsID.FindStringSubmatch(u.Path); id != nil {
		return addressInID(id[1])
	}
	if inPath := yahooTarget.FindStringSubmatch(u.EscapedPath()); inPath != nil {
		target, _ := url.PathUnescape(inPath[1]) // a damaged one is no target
		return target
	}
	if u.RawQuery == "" || !redirectPath.MatchString(u.Path) {
		return ""
	}
	query := u.Query()
	for _, name := range targetNames {
		if target := query.Get(name); strings.HasPrefix(target, "http") {
			return target
		}
	}
	return ""
}

func addressInID(id string) string {
	const header = 3
	message, err := base64.RawURLEncoding.DecodeString(id)
	if err != nil || len(message) < header {
		return ""
	}
	length, size := binary.Uvarint(message[header:])
	if rest := message[header+max(size, 0):]; size > 0 && length <= uint64(len(rest)) {
		return string(rest[:length])
	}
	return ""
}
