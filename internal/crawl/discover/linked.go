package discover

import (
	"context"
	"errors"
	"net/url"
	"slices"
	"strings"

	"medya/internal/crawl/fetch"
	"medya/internal/feed"
	"medya/internal/model/address"
	"medya/internal/words"
)

// origin is how a candidate came to be tried.
type origin int

const (
	// declared is said to be a feed or a sitemap, in a form meant for programs.
	declared origin = iota
	// shown is a link for readers, which may lead to a list of feeds.
	shown
	guessed
)

// isWebPage also takes a page whose markup is too bare to tell.
func isWebPage(response fetch.Response, err error) bool {
	return errors.Is(err, feed.ErrWebPage) || errors.Is(err, feed.ErrNotFeed) && strings.Contains(response.Header.Get("Content-Type"), "html")
}

// redirectsToArticle is needed because some sites send an unknown address to the article whose name is nearest.
func redirectsToArticle(target *url.URL) bool {
	segments, extension := segmentsOf(target)
	if !mayBeArticle(target) || feedExtension.MatchString(extension) || extension == ".gz" || feedHost.MatchString(target.Hostname()) {
		return false
	}
	return !slices.ContainsFunc(segments, func(segment string) bool { return wordingOf(segment).saysFeed() })
}

// tryLinks requests the first MaxLinkedFeeds different addresses.
func (x *exploration) tryLinks(ctx context.Context, links []link, from origin) {
	met := map[uint64]bool{}
	links = slices.DeleteFunc(slices.Clone(links), func(l link) bool {
		key := keyOf(l.url)
		repeated := met[key] || x.tried[key]
		met[key] = true
		return repeated
	})
	for i, l := range links {
		switch {
		case i == MaxLinkedFeeds:
			x.PassedOver = append(x.PassedOver, words.New("%d more linked feeds, beyond the first %d", len(links)-i, i))
			return
		case from == shown && x.strayPages >= MaxStrayPages:
			x.PassedOver = append(x.PassedOver, words.New("%d more links, after %d that led to web pages", len(links)-i, x.strayPages))
			return
		case commentsLike.MatchString(l.url.RequestURI()) || commentsTitle.MatchString(l.title):
			x.passOver(l.url, words.New("a comment feed"))
		default:
			x.try(ctx, l.url, from, 0)
		}
	}
}

func keyOf(u *url.URL) uint64 {
	if plain, err := address.Parse(u.String()); err == nil {
		u = plain
	}
	return address.FeedKey(u.String())
}

// followList takes a web page for the site's list of feeds, if none has been read and it names one that the
// home page does not. Any other page of the site repeats the home page's header and footer.
func (x *exploration) followList(ctx context.Context, response fetch.Response) (isList bool) {
	if x.listRead || !sameSite(response.URL, x.home.url) {
		return false
	}
	onHome := map[uint64]bool{keyOf(response.URL): true}
	for _, l := range slices.Concat(x.home.announced, x.home.anchors) {
		onHome[keyOf(l.url)] = true
	}
	listed := slices.DeleteFunc(readPage(response).listed(), func(l link) bool { return onHome[keyOf(l.url)] || x.tried[keyOf(l.url)] })
	if len(listed) == 0 {
		return false
	}
	x.listRead = true
	x.tryLinks(ctx, listed, shown)
	return true
}
