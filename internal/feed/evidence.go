package feed

import (
	"cmp"
	"hash/crc32"
	"strings"
	"time"

	"medya/internal/model/address"
)

// Keys only say which known item a listed one may be. Its headline, summary and date then say whether it is.
// Where they leave that open it is taken for another, since two mentions are better than a lost one.

// sameDay is how much later than it was first seen an item may be dated, by a wrong zone, and still be that item.
const sameDay = 12 * time.Hour

// Wording is what a record keeps of an item's text and date. It is zero in records of the first two releases.
type Wording struct {
	// Title and Summary are checksums, and Summary is zero for none.
	Title, Summary uint32
	// Shape is that of the link without its number, or zero if it has none.
	Shape uint32
	// Published is in Unix seconds, and zero for no date.
	Published int64
}

func wordingOf(item Item, number string) Wording {
	w := Wording{Title: max(crc32.ChecksumIEEE([]byte(item.Title)), 1), Summary: crc32.ChecksumIEEE([]byte(item.Summary))}
	if number != "" {
		w.Shape = crc32.ChecksumIEEE([]byte(strings.ReplaceAll(item.Link, number, "")))
	}
	if !item.Published.IsZero() {
		w.Published = item.Published.Unix()
	}
	return w
}

type agreement int

const (
	unknown agreement = iota
	same
	differs
)

func agreementOf[T comparable](a, b T) agreement {
	switch none := *new(T); {
	case a == none || b == none:
		return unknown
	case a == b:
		return same
	}
	return differs
}

// evidence compares a listed item with a known one.
type evidence struct {
	link, shape, title, summary, date agreement
	// sameText is set if both the title and the summary are, and daysApart if the dates are far from each other.
	sameText, daysApart bool
	// onlyDay is set where a date has no time, so that many articles have it.
	onlyDay bool
}

func weigh(item Item, it identity, known Record) evidence {
	now, then := it.wording, known.Wording
	e := evidence{
		link: agreementOf(it.link, known.LinkKey), shape: agreementOf(now.Shape, then.Shape), sameText: it.text == known.TextKey,
		title: agreementOf(now.Title, then.Title), summary: agreementOf(now.Summary, then.Summary), date: agreementOf(now.Published, then.Published),
	}
	if plain := it.aliases[byPlainAddress]; plain != 0 && plain == known.Aliases[byPlainAddress] {
		e.link = same
	}
	if it.hasStockSummary && e.summary == same {
		e.summary = unknown
	}
	hour, minute, second := item.Published.Clock()
	e.onlyDay = hour+minute+second == 0
	e.daysApart = e.date == differs && item.Published.Sub(time.Unix(then.Published, 0)).Abs() >= sameDay
	if then == (Wording{}) { // all that is known is the text as a whole, and when it was first seen
		e.daysApart = item.Published.After(known.FirstSeen.Add(sameDay))
		if e.sameText {
			e.title, e.summary = same, agreementOf(now.Summary, now.Summary)
		} else if e.daysApart {
			e.title = differs
		}
		if e.daysApart {
			e.date = differs
		} else if e.sameText && now.Published != 0 {
			e.date = same
		}
	}
	return e
}

// isAllNew reports whether the headline is new, and neither the summary nor the time says that it is only an edit.
func (e evidence) isAllNew() bool {
	return e.title == differs && e.summary != same && (e.date != same || e.onlyDay && e.summary == differs)
}

// outweighsID is for an ID that has been given to another article, or is only a place in the list.
func (e evidence) outweighsID(it identity) bool {
	if e.link == same || e.summary == same {
		return false
	}
	restDiffers := e.summary == differs || e.date == differs
	return e.isAllNew() && (e.link == differs || restDiffers) || e.link == differs && e.summary == differs && e.daysApart ||
		it.idIsPlace && restDiffers && (e.title == differs || e.link == differs || e.summary == differs && e.date == differs)
}

// outweighsLink is for notices that lead to one page. Without IDs to go by, an article's own page may be rewritten whole.
func (e evidence) outweighsLink(it identity, known Record) bool {
	if it.address.IsHome() && it.aliases[byFragment] == 0 {
		return e.title == differs && e.summary != same
	}
	hasOtherID := agreementOf(it.id, known.IDKey) == differs
	isSection := it.address.MayBeSection() && (!it.address.MayBeHeadline() || e.summary == differs || e.daysApart)
	return (hasOtherID || isSection) && e.isAllNew() && (e.summary == differs || e.date == differs) ||
		hasOtherID && it.address.MayBeSection() && e.summary == differs && (e.title == differs || e.date == differs)
}

// outweighsNumber asks for more where the number can hardly be anything but the article's, as sitemaps redate an edit.
func (e evidence) outweighsNumber(it identity) bool {
	if it.numbered.Doubtful {
		return e.isAllNew() || e.title == differs && e.daysApart || e.summary == differs && (e.title == differs || e.date == differs)
	}
	return e.isAllNew() && (e.summary == differs || e.daysApart)
}

// outweighsEnding is for a headline that comes back, such as a column's or the list of pharmacies on duty.
func (e evidence) outweighsEnding(it identity) bool {
	if it.numbered.Sure && !it.numbered.Doubtful {
		return e.summary == differs && e.date == differs
	}
	return e.date == differs || e.summary == differs && e.date != same
}

// isSameReport holds whatever became of the link and the ID. A short headline without a summary is too little to go by.
// Links that differ in nothing but their numbers are two, as a court's notices of one morning are.
func (e evidence) isSameReport(item Item) bool {
	const fewestWords = 4
	return e.sameText && e.date == same && (e.shape != same || e.link == same) &&
		(item.Summary != "" || len(strings.Fields(item.Title)) >= fewestWords && !e.onlyDay)
}

// asRecord lets the rules for one feed's items compare those of two feeds.
func asRecord(item Item) Record {
	it := keysOf(item)
	return Record{LinkKey: it.link, Aliases: it.aliases, TextKey: it.text, Wording: it.wording}
}

// AreOneArticle reports whether two of an outlet's feeds list one article under different links.
func AreOneArticle(a, b Item) bool {
	it, known := keysOf(a), asRecord(b)
	e := weigh(a, it, known)
	return e.isSameReport(a) || agreementOf(it.aliases[byEnding], known.Aliases[byEnding]) == same && !e.outweighsEnding(it)
}

// OwnArticle gives an item another ID than the one that it shares with another feed's item, if the two have only a number or a page in common.
func OwnArticle(listing Listing, item, other Item) (article uint64, isAnother bool) {
	it, known := keysOf(item), asRecord(other)
	if e := weigh(item, it, known); e.link == same {
		return sharedLinkArticle(listing, it), e.outweighsLink(it, known)
	} else if agreementOf(it.aliases[byNumber], known.Aliases[byNumber]) == same {
		return articleID(listing.Source, it.aliases[byPlainAddress]), e.outweighsNumber(it)
	}
	return 0, false
}

// sharedLinkArticle is the same in each of the publisher's feeds that lists the notice in the same words.
func sharedLinkArticle(listing Listing, it identity) uint64 {
	return articleID(listing.Source, address.Hash(hex(cmp.Or(it.sharedLink, it.link)), hex(it.text), hex(uint64(it.wording.Published))))
}
