package address

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// blogHosts give each publication a subdomain. The public suffix list has others, such as blogspot.com.
var blogHosts = strings.Fields(`wordpress.com substack.com medium.com tumblr.com ghost.io beehiiv.com blogspot.com blogspot.com.tr blogcu.com
	livejournal.com dreamwidth.org typepad.com weebly.com over-blog.com hashnode.dev micro.blog bearblog.dev mataroa.blog posthaven.com
	home.blog news.blog art.blog edublogs.org hatenablog.com squarespace.com webnode.com.tr tr.gg podbean.com libsyn.com`)

// accountPaths find the publication in a path, on the platforms that give it no subdomain.
var accountPaths = func() map[string]*regexp.Regexp {
	first, beforePost := regexp.MustCompile(`^/([^/]{2,})(?:/|$)`), regexp.MustCompile(`^/([^/]+)/(?:status|posts|videos)/`)
	return map[string]*regexp.Regexp{
		"youtube.com": regexp.MustCompile(`^/((?:channel|user|c)/[^/]+)`), "bsky.app": regexp.MustCompile(`^/(profile/[^/]+)`),
		"t.me": regexp.MustCompile(`^/(?:s/)?([^/]{2,})`), "x.com": beforePost, "twitter.com": beforePost, "facebook.com": beforePost,
		"medium.com": first, "write.as": first, "dev.to": first, "buttondown.com": first, "soundcloud.com": first,
	}
}()

// videoHosts have links that do not say whose a video is. Its feed does.
var videoHosts = strings.Fields("youtube.com youtu.be dailymotion.com vimeo.com rumble.com twitch.tv bitchute.com izlesene.com")

var (
	channelPath      = regexp.MustCompile(`^/(?:channel|video-channels|c)/[^/]+`)
	postPath         = regexp.MustCompile(`^/@[^/]+(?:/\d+|/(?:video|post|photo|statuses)/[^/]+)?/?$`)
	sharedNewsletter = regexp.MustCompile(`^open\.substack\.com/pub/([a-z0-9-]+)`)
)

// SiteOf is the registered domain of a host, or a blog's own name under a platform's.
func SiteOf(host string) string {
	publisher := Publisher(host)
	blog, isBelow := strings.CutSuffix(host, "."+publisher)
	if blog = blog[strings.LastIndexByte(blog, '.')+1:]; isBelow && blog != "www" && slices.Contains(blogHosts, publisher) {
		return blog + "." + publisher
	}
	return publisher
}

// OutletOf names the publication that a link belongs to: its site, with the account's path if that is a platform. It is empty for no link.
func OutletOf(link string) string {
	u, err := url.Parse(link)
	if err != nil {
		return ""
	}
	host, _ := Host(Source(u)) // empty for what is no host
	site := SiteOf(host)
	first, _, _ := strings.Cut(strings.TrimPrefix(u.Path, "/"), "/")
	if newsletter := sharedNewsletter.FindStringSubmatch(host + u.Path); newsletter != nil {
		return newsletter[1] + ".substack.com"
	}
	// A paper may have its authors under /@name too, but gives their articles words and not just a number.
	isPlatform := slices.Contains(blogHosts, site) || slices.Contains(videoHosts, site) || postPath.MatchString(u.Path)
	if name, isAccount := strings.CutPrefix(strings.ToLower(first), "@"); isAccount && isPlatform && name != "" && site != "" {
		if blog := name + "." + site; slices.Contains(blogHosts, site) && hostName.MatchString(blog) { // medium.com/@name is name.medium.com
			return blog
		}
		return site + "/@" + name
	}
	if pattern := accountPaths[site]; pattern != nil {
		if account := pattern.FindStringSubmatch(u.Path); account != nil {
			return site + "/" + account[1]
		}
	}
	return site
}

// ChannelOf names the channel whose page is home, if link is a video on the same platform.
func ChannelOf(home, link string) string {
	page, homeErr := url.Parse(home)
	video, linkErr := url.Parse(link)
	if homeErr != nil || linkErr != nil {
		return ""
	}
	site := SiteOf(Source(page))
	isWatchPage := video.Path == "/watch" || strings.HasPrefix(video.Path, "/w/") || strings.HasPrefix(video.Path, "/videos/watch/")
	if !slices.Contains(videoHosts, site) || !slices.Contains(videoHosts, SiteOf(Source(video))) {
		if channel := channelPath.FindString(page.Path); channel != "" && isWatchPage && page.Host == video.Host { // a platform that anyone can host
			return site + channel
		}
		return ""
	}
	if outlet := OutletOf(home); outlet != site {
		return outlet
	} else if name := strings.TrimSuffix(strings.Trim(page.Path, "/"), "/videos"); name != "" && page.RawQuery == "" {
		return site + "/" + name
	}
	return ""
}

// ParseOutlet reads a typed domain, address or outlet.
func ParseOutlet(typed string) (string, error) {
	u, err := Parse(strings.TrimPrefix(strings.TrimSpace(typed), "*."))
	if err != nil {
		return "", err
	}
	outlet, name := OutletOf(u.String()), strings.Trim(u.Path, "/")
	isPlatform := accountPaths[outlet] != nil || slices.Contains(videoHosts, outlet)
	if name != "" && u.RawQuery == "" && !strings.Contains(outlet, "/") && (isPlatform || channelPath.FindString(u.Path) == "/"+name) {
		return outlet + "/" + name, nil
	}
	return outlet, nil
}

// HostOfOutlet leaves out an account's path.
func HostOfOutlet(outlet string) string {
	host, _, _ := strings.Cut(outlet, "/")
	return host
}

// Serves reports whether a host is the outlet's own, or its platform's.
func Serves(host, outlet string) bool {
	site, its := SiteOf(host), HostOfOutlet(outlet)
	return site == its || site == Publisher(its)
}
