package feed

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"medya/internal/model/address"
)

var (
	advertCompanies = strings.Fields(`doubleclick googleadservices googlesyndication adform adnxs smartadserver serving-sys taboola outbrain criteo mgid
		gemius admatic adhood reklamstore buysellads pheedo`)
	advertSubdomains = strings.Fields("ad ads adserver adservice adclick pubads reklam banner banners")
	advertPaths      = []string{"/gampad/", "/pagead/", "/aclk", "/adclick", "/ddm/", "/delivery/ck.php", "/adserver/"}
)

func isAdvert(link string) bool {
	u, err := url.Parse(link)
	if err != nil || link == "" {
		return false
	}
	for _, part := range advertPaths {
		if strings.Contains(u.Path, part) {
			return true
		}
	}
	host := address.Source(u)
	publisher := address.Publisher(host)
	name, _, _ := strings.Cut(publisher, ".")
	subdomain, _, _ := strings.Cut(strings.TrimSuffix(host, publisher), ".")
	return slices.Contains(advertCompanies, name) || slices.Contains(advertSubdomains, strings.TrimRight(subdomain, "0123456789"))
}

// ownSites are those of the feed's address and of the home page that it names.
func (r *reader) ownSites() (sites []string) {
	for _, u := range []*url.URL{r.home, r.options.URL} {
		if u != nil {
			sites = append(sites, address.SiteOf(address.Source(u)))
		}
	}
	return sites
}

// channelOf names the channel of a video, by the ID that YouTube gives each entry, or by the page of its author or its feed.
func (r *reader) channelOf(e entry, link string) string {
	if link == "" {
		return ""
	} else if e.channelID != "" {
		return address.SiteOf(address.SourceOf(link)) + "/channel/" + url.PathEscape(cutAtWord(e.channelID, 100))
	}
	if channel := address.ChannelOf(e.authorPage, link); channel != "" || r.home == nil {
		return channel
	}
	return address.ChannelOf(r.home.String(), link)
}

// creditAdverts gives a paid slot to the outlet that carries it, and not to the server that counts its clicks.
func (r *reader) creditAdverts() {
	var carrier string
	for i := range r.doc.Items {
		if item := &r.doc.Items[i]; isAdvert(cmp.Or(item.Wrapper, item.Link)) {
			if carrier == "" {
				carrier = cmp.Or(UsualOutlet(r.doc.Items, ""), cmp.Or(r.ownSites()...))
			}
			item.Outlet = carrier
		}
	}
}

// UsualOutlet is that of most of the items of a site's feed, or "" if none has more than half, as in an aggregator's.
func UsualOutlet(items []Item, site string) string {
	counts, total := map[string]int{}, 0
	for _, item := range items[:min(len(items), 100)] {
		if isAdvert(cmp.Or(item.Wrapper, item.Link)) {
			continue
		} else if total++; item.Source == "" {
			counts[item.OutletIn(site)]++
		}
	}
	for outlet, count := range counts {
		if 2*count > total && (count > 1 || !items[0].Relayed()) {
			return outlet
		}
	}
	return ""
}
