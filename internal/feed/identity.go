package feed

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"medya/internal/model/address"
)

// Aliases are further keys by which an item is known when its link changes. A zero one is absent.
type Aliases [5]uint64

// The places in Aliases, the surest first.
const (
	// byFragment is the plain address with its fragment.
	byFragment = iota
	// byPlainAddress leaves out the edition, the session and the referrer.
	byPlainAddress
	// byNumber leaves out the slug.
	byNumber
	// byText leaves out the subdomain and any token, and has the headline in their place.
	byText
	// byEnding leaves out the domain and the section. It has the headline, with the number or else the slug.
	byEnding
)

// Page is the key of the item's plain address, or 0 if other items share that.
func (a Aliases) Page() uint64 { return a[byPlainAddress] }

// identity holds those of an item's keys that tell it from the others in its listing.
type identity struct {
	id, link uint64
	aliases  Aliases
	// article is the key that the item shares with the publisher's other feeds, if there is one.
	article uint64
	// sharedLink takes the place of link where other articles have that too.
	sharedLink uint64
	text       uint64
	wording    Wording
	address    address.Article
	numbered   address.Numbered
	// idIsPlace is set where the IDs only count the entries of the list.
	idIsPlace bool
	// hasStockSummary is set where the listing has that under other headlines too, as it may have "Read on".
	hasStockSummary, isTakedown bool
}

func keysOf(item Item) identity {
	keys := identity{link: address.LinkKey(item.Link), text: textKey(item), address: address.ArticleOf(item.Link)}
	keys.numbered = keys.address.Numbered()
	keys.wording = wordingOf(item, keys.numbered.Number)
	if item.ID != "" {
		keys.id = address.Hash(item.ID)
	}
	keys.article = keys.address.Key()
	keys.aliases[byPlainAddress] = keys.article
	if keys.article == 0 {
		return keys
	}
	if keys.address.Fragment != "" {
		keys.aliases[byFragment] = address.Hash(hex(keys.article), keys.address.Fragment)
	}
	published := strconv.FormatInt(item.Published.Unix(), 10)
	switch {
	case keys.numbered.Sure:
		keys.aliases[byNumber], keys.article = keys.numbered.Key, keys.numbered.Key
	case keys.numbered.Key != 0 && item.Summary != "": // a short number may be a sum or a section's, so more must agree
		keys.aliases[byNumber] = address.Hash(hex(keys.numbered.Key), item.Summary)
	case keys.numbered.Key != 0 && !item.Published.IsZero():
		keys.aliases[byNumber] = address.Hash(hex(keys.numbered.Key), published)
	}
	if outline, hadToken := keys.address.Outline(); hadToken { // the token may be all that tells two days' articles apart
		keys.aliases[byText] = address.Hash(outline, item.Title, item.Summary, published)
	} else if item.Title != "" {
		keys.aliases[byText] = address.Hash(outline, item.Title)
	}
	if ending := keys.numbered.Number; item.Title != "" {
		if ending == "" {
			ending = keys.address.Ending()
		}
		keys.aliases[byEnding] = address.Hash("ending", ending, item.Title, item.relayedFrom())
	}
	return keys
}

func hex(key uint64) string { return strconv.FormatUint(key, 16) }

func textKey(item Item) uint64 { return address.Hash(item.Title, item.Summary) }

// dayKey tells one headline's days apart.
func dayKey(item Item) uint64 {
	if item.Published.IsZero() {
		return address.Hash(item.Title, item.Link)
	}
	return address.Hash(item.Title, item.Link, item.Published.Format(time.DateOnly))
}

// usableIdentities leaves out the keys that a listing has under different headlines: those are different items.
// sharedBefore has the links that were seen to be shared in earlier listings.
func usableIdentities(items []Item, sharedBefore map[uint64]bool) []identity {
	identities := make([]identity, len(items))
	under, stockUnder, underSummary := newCounter(), newCounter(), newCounter()
	for i, item := range items {
		keys := keysOf(item)
		identities[i] = keys
		// Two versions of one item, as their ID and dates show, are one headline. So is an item beside its takedown.
		headline, report := uint64(keys.wording.Title), keys.text
		if keys.id != 0 && !item.Updated.IsZero() {
			headline, report = keys.id, keys.id
		}
		for _, key := range keys.aliases[:byText] {
			under.add(key, headline)
		}
		underSummary.add(uint64(keys.wording.Summary), headline)
		if keys.address.MayBeSection() {
			stockUnder.add(keys.aliases[byPlainAddress], report)
		}
	}
	for i := range identities {
		it := &identities[i]
		plain := it.aliases[byPlainAddress]
		it.hasStockSummary = underSummary.count[uint64(it.wording.Summary)] > 1
		if under.count[it.aliases[byNumber]] > 1 {
			it.aliases[byNumber], it.article = 0, plain
		}
		switch {
		case under.count[plain] <= 1 && stockUnder.count[plain] <= 1 && !sharedBefore[it.link]:
		case under.count[it.aliases[byFragment]] == 1:
			it.standAlone()
		default:
			it.shareLink()
		}
	}
	dropSharedIDs(items, identities)
	markPlaces(items, identities)
	return identities
}

// counter counts the different values under each key.
type counter struct {
	met   map[[2]uint64]bool
	count map[uint64]int
}

func newCounter() counter { return counter{map[[2]uint64]bool{}, map[uint64]int{}} }

func (c counter) add(key, value uint64) {
	if key != 0 && !c.met[[2]uint64{key, value}] {
		c.met[[2]uint64{key, value}] = true
		c.count[key]++
	}
}

// standAlone makes an entry of a live page an article of its own.
func (it *identity) standAlone() {
	fragment := it.aliases[byFragment]
	it.link, it.aliases, it.article = fragment, Aliases{byFragment: fragment}, fragment
}

// shareLink is for an item whose link says nothing about which article it is.
func (it *identity) shareLink() {
	it.sharedLink, it.link, it.aliases, it.article = cmp.Or(it.sharedLink, it.link), 0, Aliases{}, 0
}

// dropSharedIDs leaves out an ID that is on several articles.
func dropSharedIDs(items []Item, identities []identity) {
	contents := newCounter()
	for i, item := range items {
		it := identities[i]
		content := cmp.Or(it.aliases[byPlainAddress], it.link)
		if content == 0 && item.Updated.IsZero() {
			content = it.text
		}
		if !item.OnlyExpiry { // that may stand beside the item that it ends
			contents.add(it.id, content)
		}
	}
	for i, item := range items {
		// An ID that only repeats a shared link is no better than that.
		if it := &identities[i]; contents.count[it.id] > 1 || it.sharedLink != 0 && item.ID == item.Link && item.Expires.IsZero() {
			it.id = 0
		}
	}
}

// markPlaces recognises IDs that end in 0, 1, 2 and so on, or in 1, 2, 3.
func markPlaces(items []Item, identities []identity) {
	countsFrom := func(first int) bool {
		for i, item := range items {
			number, err := strconv.Atoi(item.ID[len(strings.TrimRight(item.ID, "0123456789")):])
			if err != nil || number != first+i {
				return false
			}
		}
		return len(items) > 1
	}
	if countsFrom(0) || countsFrom(1) {
		for i := range identities {
			identities[i].idIsPlace = true
		}
	}
}

// LookupKeys lists the keys by which Reconcile may look for a listing's items among those that have left the feed.
func LookupKeys(listing Listing) (keys []uint64) {
	for _, item := range listing.Items {
		it := keysOf(item)
		keys = append(append(keys, it.aliases[:]...), it.id, it.link, it.text, address.LinkKey(item.Wrapper), dayKey(item), address.Hash(item.Title, item.Link))
	}
	slices.Sort(keys)
	return slices.DeleteFunc(slices.Compact(keys), func(key uint64) bool { return key == 0 })
}

// NeedsAllRecords reports whether the records found by LookupKeys are too few. That is so when a new item's own key is
// taken, because the key that it gets instead may be any record's.
func NeedsAllRecords(listing Listing, found []Record, now time.Time) bool {
	keys := LookupKeys(listing)
	return slices.ContainsFunc(identify(listing, found, now), func(item identified) bool {
		_, isOwn := slices.BinarySearch(keys, item.after.Key)
		return item.before.Key == 0 && !isOwn
	})
}

// FormerArticles lists the IDs that a new item's article has if it was first met before there were aliases, or
// under a link whose number said nothing. One of those that is in use outranks the ID that Reconcile gave.
func FormerArticles(listing Listing, change Change) (articles []uint64) {
	plain := change.After.Aliases[byPlainAddress]
	if !change.Before.FirstSeen.IsZero() || plain == 0 {
		return nil
	}
	for _, link := range []uint64{change.After.LinkKey, plain, address.LinkKey(change.Item.Wrapper)} {
		article := articleID(listing.Source, link)
		if link != 0 && article != change.After.Article && !slices.Contains(articles, article) {
			articles = append(articles, article)
		}
	}
	return articles
}

// articleID has the feed's publisher in it, so that no site can take down another's article.
func articleID(source string, key uint64) uint64 {
	return address.Hash(address.Publisher(source), hex(key))
}

// ArticleOfLink gives the ID that an article gets when its publisher's own feed lists it.
func ArticleOfLink(link string) uint64 {
	return articleID(address.SourceOf(link), keysOf(Item{Link: link}).article)
}

// ErasureKeys lists the keys of a listed item that an operator's erasure of a link may have.
// Older erasures of a column hold its columnist's number too, which must not keep out the later columns.
func ErasureKeys(listing Listing, change Change) []uint64 {
	link, number := address.ArticleOf(change.Item.Link), change.After.Aliases[byNumber]
	if change.After.Article != articleID(listing.Source, number) && link.Numbered().Doubtful {
		number = 0
	}
	keys := []uint64{address.LinkKey(change.Item.Link), address.LinkKey(change.Item.Wrapper), link.Key(), number}
	return slices.DeleteFunc(keys, func(key uint64) bool { return key == 0 })
}
