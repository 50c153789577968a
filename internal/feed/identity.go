package feed

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"medya/internal/model/address"
)

// Aliases are further keys by which an item is known when its link changes. A zero one is absent.
type Aliases [4]uint64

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
)

// Page is the key of the item's plain address, or 0 if other items share that.
func (a Aliases) Page() uint64 { return a[byPlainAddress] }

// sharedLinkItems is how many headlines must have one link before it is taken for a section's or a live
// page's, and not an article's. Two are usually one article before and after an edit.
const sharedLinkItems = 3

// sameDay is how much later than it was first seen an item may be dated, by a wrong zone, and still be that item.
const sameDay = 12 * time.Hour

// identity holds those of an item's keys that tell it from the others in its listing.
type identity struct {
	id, link uint64
	aliases  Aliases
	// article is the key that the item shares with the publisher's other feeds, if there is one.
	article uint64
}

// headlines counts the different headlines under each key of a listing.
type headlines struct {
	met   map[[2]uint64]bool
	count map[uint64]int
}

func (h *headlines) add(key, headline uint64) {
	if key != 0 && !h.met[[2]uint64{key, headline}] {
		h.met[[2]uint64{key, headline}] = true
		h.count[key]++
	}
}

func keysOf(item Item) (keys identity) {
	keys.link = address.LinkKey(item.Link)
	if item.ID != "" {
		keys.id = address.Hash(item.ID)
	}
	article := address.ArticleOf(item.Link)
	keys.aliases[byPlainAddress], keys.article = article.Key(), article.Key()
	if keys.article == 0 {
		return keys
	}
	if article.Fragment != "" {
		keys.aliases[byFragment] = address.Hash(hex(keys.article), article.Fragment)
	}
	published := strconv.FormatInt(item.Published.Unix(), 10)
	switch numbered := article.Numbered(); {
	case numbered.Sure:
		keys.aliases[byNumber], keys.article = numbered.Key, numbered.Key
	case numbered.Key != 0 && item.Summary != "": // a short number may be a sum or a section's, so more must agree
		keys.aliases[byNumber] = address.Hash(hex(numbered.Key), item.Summary)
	case numbered.Key != 0 && !item.Published.IsZero():
		keys.aliases[byNumber] = address.Hash(hex(numbered.Key), published)
	}
	if outline, hadToken := article.Outline(); hadToken { // the token may be all that tells two days' articles apart
		keys.aliases[byText] = address.Hash(outline, item.Title, item.Summary, published)
	} else if item.Title != "" {
		keys.aliases[byText] = address.Hash(outline, item.Title)
	}
	return keys
}

func hex(key uint64) string { return strconv.FormatUint(key, 16) }

// usableIdentities leaves out the keys that a listing has under different headlines: those are different items.
func usableIdentities(items []Item) []identity {
	identities := make([]identity, len(items))
	under := headlines{map[[2]uint64]bool{}, map[uint64]int{}}
	for i, item := range items {
		keys := keysOf(item)
		identities[i] = keys
		// Two versions of one item, as their ID and dates show, are one headline. So is an item beside its takedown.
		headline := address.Hash(item.Title)
		if keys.id != 0 && !item.Updated.IsZero() {
			headline = keys.id
		}
		for _, key := range keys.aliases {
			under.add(key, headline)
		}
	}
	for i := range identities {
		identities[i].dropShared(under.count)
	}
	dropSharedIDs(items, identities)
	return identities
}

func (it *identity) dropShared(headlinesUnder map[uint64]int) {
	plain, fragment := it.aliases[byPlainAddress], it.aliases[byFragment]
	if headlinesUnder[it.aliases[byNumber]] > 1 {
		it.aliases[byNumber], it.article = 0, plain
	}
	switch {
	case headlinesUnder[plain] <= 1:
	case headlinesUnder[fragment] == 1:
		it.standAlone()
	case headlinesUnder[plain] < sharedLinkItems:
		it.link, it.aliases = 0, Aliases{}
	default:
		it.link, it.aliases, it.article = 0, Aliases{}, 0
	}
}

// standAlone makes an entry of a live page an article of its own.
func (it *identity) standAlone() {
	fragment := it.aliases[byFragment]
	it.link, it.aliases, it.article = fragment, Aliases{byFragment: fragment}, fragment
}

// dropSharedIDs leaves out an ID that is on several articles.
func dropSharedIDs(items []Item, identities []identity) {
	contentOfID, shared := map[uint64]uint64{}, map[uint64]bool{}
	for i, item := range items {
		id, content := identities[i].id, cmp.Or(identities[i].aliases[byPlainAddress], identities[i].link)
		if id == 0 || item.OnlyExpiry { // that may stand beside the item that it ends
			continue
		}
		if content == 0 && item.Updated.IsZero() {
			content = address.Hash(item.Title)
		}
		if other, met := contentOfID[id]; met && other != content {
			shared[id] = true
		}
		contentOfID[id] = content
	}
	for i := range identities {
		if shared[identities[i].id] {
			identities[i].id = 0
		}
	}
}

// reconciler finds the record of each listed item.
type reconciler struct {
	listing    Listing
	publisher  string
	identities []identity
	// listed has the IDs and links in the listing.
	listed                       map[uint64]bool
	byKey, byID, byLink, byAlias map[uint64]Record
	// byOldText has the records from before there were aliases.
	byOldText map[uint64]Record
}

func newReconciler(listing Listing, known []Record) reconciler {
	r := reconciler{
		listing: listing, publisher: address.Publisher(listing.Source), identities: usableIdentities(listing.Items), listed: map[uint64]bool{},
		byKey: map[uint64]Record{}, byID: map[uint64]Record{}, byLink: map[uint64]Record{}, byAlias: map[uint64]Record{}, byOldText: map[uint64]Record{},
	}
	for _, it := range r.identities {
		r.listed[it.id], r.listed[it.link] = true, true
	}
	delete(r.listed, 0)
	keepNewest := func(index map[uint64]Record, key uint64, record Record) {
		if key != 0 && record.Version >= index[key].Version {
			index[key] = record
		}
	}
	for _, record := range known {
		r.byKey[record.Key] = record
		keepNewest(r.byID, record.IDKey, record)
		keepNewest(r.byLink, record.LinkKey, record)
		for _, alias := range record.Aliases {
			keepNewest(r.byAlias, alias, record)
		}
		if record.Aliases == (Aliases{}) && record.LinkKey != 0 && record.Unlisted.IsZero() {
			keepNewest(r.byOldText, record.TextKey, record)
		}
	}
	return r
}

// identify finds the record of the i-th item, and returns it as it was and with its present keys.
func (r reconciler) identify(i int) (before, after Record) {
	item, it := r.listing.Items[i], r.identities[i]
	before, found := r.find(item, it)
	if fragment := it.aliases[byFragment]; found && isAnotherEntry(item, it, before) {
		before, found = Record{}, false
		it.standAlone()
	} else if found && fragment != 0 && before.LinkKey == fragment {
		it.standAlone()
	}
	after = before
	if !found {
		after.Key = r.freeKey(item, it)
		after.Article = address.Hash(r.publisher, hex(it.article))
		if it.article == 0 {
			after.Article = address.Hash(hex(r.listing.FeedID), hex(after.Key))
		}
	}
	after.IDKey = it.id
	if it.link != 0 {
		after.LinkKey, after.Aliases = it.link, it.aliases
	}
	return before, after
}

// isAnotherEntry recognises a live page's next entry in a feed that lists only one of them at a time.
func isAnotherEntry(item Item, it identity, known Record) bool {
	fragment, knownFragment := it.aliases[byFragment], known.Aliases[byFragment]
	samePage := it.aliases[byPlainAddress] == known.Aliases[byPlainAddress]
	return fragment != 0 && knownFragment != 0 && fragment != knownFragment && samePage && (it.id == 0 || it.id != known.IDKey) && textKey(item) != known.TextKey
}

func (r reconciler) find(item Item, it identity) (Record, bool) {
	if record, found := r.byID[it.id]; found {
		return record, true
	}
	// A record is free if the item that it stood for is not listed under its own keys.
	idIsFree := func(record Record) bool { return it.id == 0 || !r.listed[record.IDKey] }
	isFree := func(record Record) bool {
		return idIsFree(record) && (record.LinkKey == it.link || !r.listed[record.LinkKey])
	}
	if record, found := r.byAlias[it.aliases[byFragment]]; found && idIsFree(record) {
		return record, true
	}
	// The link decides when its former ID has left the feed: IDs that change with each fetch or to https.
	for _, link := range []uint64{it.link, address.LinkKey(item.Wrapper)} {
		if record, found := r.byLink[link]; found && it.link != 0 && idIsFree(record) {
			return record, true
		}
	}
	for _, alias := range it.aliases {
		if record, found := r.byAlias[alias]; found && isFree(record) {
			return record, true
		}
	}
	return r.findByText(item, it, isFree)
}

// findByText is for an item that has no key of its own, or has only now come to share its link.
func (r reconciler) findByText(item Item, it identity, isFree func(Record) bool) (Record, bool) {
	isThatOld := func(record Record) bool { return item.Published.Before(record.FirstSeen.Add(sameDay)) }
	if record, found := r.byKey[dayKey(item)]; found && it.id == 0 && it.link == 0 {
		return record, true
	}
	if record, found := r.byKey[address.Hash(item.Title, item.Link)]; found && it.id == 0 && isThatOld(record) {
		return record, true
	}
	link := address.LinkKey(item.Link)
	if record, found := r.byLink[link]; found && link != it.link && record.TextKey == textKey(item) && isFree(record) && isThatOld(record) {
		return record, true
	}
	record, found := r.byOldText[textKey(item)]
	if found && it.link != 0 && !r.listed[record.LinkKey] && isFree(record) && !item.Published.IsZero() && isThatOld(record) {
		return record, true
	}
	return Record{}, false
}

// dayKey tells one headline's days apart.
func dayKey(item Item) uint64 {
	if item.Published.IsZero() {
		return address.Hash(item.Title, item.Link)
	}
	return address.Hash(item.Title, item.Link, item.Published.Format(time.DateOnly))
}

func textKey(item Item) uint64 { return address.Hash(item.Title, item.Summary) }

func (r reconciler) freeKey(item Item, it identity) uint64 {
	key := cmp.Or(it.id, it.link, dayKey(item))
	// A key outlives the ID it was made from, which a feed may since have given to another article.
	for _, taken := r.byKey[key]; taken; _, taken = r.byKey[key] {
		key = address.Hash(hex(key), hex(it.link))
	}
	return key
}

// LookupKeys lists the keys by which Reconcile may look for a listing's items among those that have left the feed.
func LookupKeys(listing Listing) (keys []uint64) {
	for _, item := range listing.Items {
		it := keysOf(item)
		keys = append(append(keys, it.aliases[:]...), it.id, it.link, address.LinkKey(item.Wrapper), dayKey(item), address.Hash(item.Title, item.Link))
	}
	slices.Sort(keys)
	return slices.DeleteFunc(slices.Compact(keys), func(key uint64) bool { return key == 0 })
}

// NeedsAllRecords reports whether the records found by LookupKeys are too few. That is so when a new item's own key is
// taken, because the key that it gets instead may be any record's.
func NeedsAllRecords(listing Listing, found []Record) bool {
	r, keys := newReconciler(listing, found), LookupKeys(listing)
	for i := range listing.Items {
		before, after := r.identify(i)
		if _, isOwn := slices.BinarySearch(keys, after.Key); before.Key == 0 && !isOwn {
			return true
		}
	}
	return false
}

// FormerArticles lists the IDs that a new item's article has if it was first met before there were aliases, or
// under a link whose number said nothing. One of those that is in use outranks the ID that Reconcile gave.
func FormerArticles(listing Listing, change Change) (articles []uint64) {
	plain := change.After.Aliases[byPlainAddress]
	if !change.Before.FirstSeen.IsZero() || plain == 0 {
		return nil
	}
	for _, link := range []uint64{change.After.LinkKey, plain, address.LinkKey(change.Item.Wrapper)} {
		article := address.Hash(address.Publisher(listing.Source), hex(link))
		if link != 0 && article != change.After.Article && !slices.Contains(articles, article) {
			articles = append(articles, article)
		}
	}
	return articles
}

// ArticleOfLink gives the ID that an article gets when its publisher's own feed lists it.
func ArticleOfLink(link string) uint64 {
	return address.Hash(address.Publisher(address.SourceOf(link)), hex(keysOf(Item{Link: link}).article))
}

// ErasureKeys lists the keys of a listed item that an operator's erasure of a link may have.
func ErasureKeys(change Change) []uint64 {
	keys := []uint64{address.LinkKey(change.Item.Link), address.LinkKey(change.Item.Wrapper), change.After.Aliases[byPlainAddress], change.After.Aliases[byNumber]}
	return slices.DeleteFunc(keys, func(key uint64) bool { return key == 0 })
}
