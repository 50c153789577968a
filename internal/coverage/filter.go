package coverage

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"medya/internal/caller"
	"medya/internal/customer"
	"medya/internal/match/watch"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/source"
)

// Filter picks mentions, and with them their articles. Its zero value picks all that are not hidden.
type Filter struct {
	// Scope and ForClient are set by the Reader, to what the asker may see.
	Scope caller.Scope
	// ForClient leaves out internal watches, notes, who set what, and feeds' tags.
	ForClient bool
	// Customer is a name. WatchIDs picks nothing if it is empty but not nil.
	Customer    string
	WatchID     uint64
	WatchIDs    []uint64
	Role, Voice string
	// Tag is the article's, or its feed's. Tone may be NoTone. Search is a query in the watches' language.
	Tag, Tone, Search string
	// Unread picks those that nobody has looked at. Hidden picks the hidden ones in place of the others, and WithHidden beside them.
	Marked, Unread, Hidden, WithHidden bool
	// Concerns picks what may be bad news for the customer, or for the competitors that Role, Voice or the watches name.
	Concerns   bool
	InHeadline *bool
	// Shown is for an edit from a list.
	Shown *Shown
	// OwnFirst lists events as they should be read: by role, and within each the concerns, the headlines and the widest first.
	OwnFirst bool
	// Outlet is a domain that is not merged into another.
	Source, Outlet, Kind, Province string
	// Since and Until go by when the item was first seen, or with OnDay by the article's day. Until is exclusive.
	Since, Until time.Time
	OnDay        bool
	// FoundSince goes by when the mention was made, which for a look back is much later.
	FoundSince time.Time
	// ByArticle has Tone go by an article's leading voice, and lets the staff's Search read summaries.
	ByArticle bool
	// InSummaries lets that Search read them for a client too, who must then be shown no more than a count.
	InSummaries bool
	// Limit keeps only that many of the latest.
	Limit   int
	Medium  string
	Uploads Uploads
	Dossier DossierRef
}

// Uploads says which of the articles that came from spreadsheets a filter picks.
type Uploads int

// RecentUploads are those that were news when they came.
const (
	AllUploads Uploads = iota
	RecentUploads
	NoUploads
)

// Shown limits a filter to what a person had on the screen. That stays picked when it no longer has the filter's tag, tone or mark,
// or is no longer unread, so that a row can be edited twice.
type Shown struct {
	At time.Time
	// Reports, unless it is nil, has the wordings that were shown. Their later reprints are among them.
	Reports []uint64
}

// OfCustomer picks all of the coverage of the customer with an ID.
func OfCustomer(id string) Filter {
	return Filter{Scope: caller.Scope{Limited: true, CustomerIDs: []string{id}}, ByArticle: true}
}

func (f Filter) shows(w customer.Watch) bool {
	isOfDossier := f.Dossier.ID == 0 || f.Dossier.CustomerID == w.CustomerID
	return isOfDossier && f.Scope.Has(w.CustomerID) && (f.Customer == "" || f.Customer == w.Customer) && (!f.ForClient || !w.Internal)
}

func (f Filter) picks(w customer.Watch) bool {
	_, isListed := slices.BinarySearch(f.WatchIDs, w.ID) // a Query has sorted them
	namesNoWatch := f.WatchID == 0 && f.WatchIDs == nil && f.Role+f.Voice == ""
	if f.Concerns && (w.Role == customer.Topic || namesNoWatch && w.Role != customer.Own) {
		return false
	}
	return f.shows(w) && (f.WatchID == 0 || f.WatchID == w.ID) && (f.WatchIDs == nil || isListed) &&
		(f.Role == "" || f.Role == w.Role) && (f.Voice == "" || w.InShareOfVoice() && caller.SameName(f.Voice, w.VoiceName()))
}

// Choice picks by what a person typed. Empty fields pick all.
type Choice struct {
	Customer, Watch, Role, Voice, Tag, Source string
	// Outlet is a domain or a name.
	Outlet, Kind, Province           string
	Tone, Search, Medium, Dossier    string
	Marked, Unread, Hidden, Concerns bool
	// InHeadline is "true" or "false".
	InHeadline string
	// Until is exclusive.
	Since, Until time.Time
	Limit        int
}

// Filter finds what a choice names, and refuses one that can pick nothing.
func (s Reader) Filter(ctx context.Context, choice Choice) (Filter, error) {
	filter := Filter{Since: choice.Since, Until: choice.Until, Limit: choice.Limit}
	if !choice.Until.IsZero() && choice.Since.After(choice.Until) {
		return filter, ErrBackwards
	} else if choice.Limit < 0 {
		return filter, caller.Invalid("the limit cannot be negative")
	}
	if choice.Source != "" {
		source, err := address.ParseSource(choice.Source)
		if err != nil {
			return filter, caller.AsInvalid(err)
		}
		filter.Source = source
	}
	if err := s.Narrow(ctx, &filter, choice); err != nil {
		return filter, err
	}
	c, err := s.customers.FindOrAll(ctx, choice.Customer)
	filter.Customer = c.Name
	if err != nil || choice.Watch == "" {
		return filter, err
	}
	w, err := s.customers.Watch(ctx, c.Name, choice.Watch)
	filter.WatchID = w.ID
	return filter, err
}

const longestSearch = 1000

// Narrow puts into a filter all of a choice but its customer, watch, source, period and limit.
func (s Reader) Narrow(ctx context.Context, filter *Filter, choice Choice) error {
	if (choice.Hidden || choice.Unread || choice.Concerns) && s.caller.Actor.Role == caller.Client {
		return caller.ErrForbidden
	} else if utf8.RuneCountInString(choice.Search) > longestSearch {
		return caller.Invalid("a search has at most %d characters", longestSearch)
	}
	kind, kindErr := model.ParseKind(choice.Kind)
	tone, toneErr := parseTone(choice.Tone)
	role, roleErr := customer.ParseRole(choice.Role)
	medium, mediumErr := ParseMedium(choice.Medium)
	filter.Kind, filter.Province, filter.Tag, filter.Tone = kind, model.SpellProvince(choice.Province), choice.Tag, tone
	filter.Search, filter.Marked, filter.Unread, filter.Hidden = strings.TrimSpace(choice.Search), choice.Marked, choice.Unread, choice.Hidden
	filter.Role, filter.Voice, filter.Concerns, filter.Medium = role, choice.Voice, choice.Concerns, medium
	if inHeadline, err := strconv.ParseBool(choice.InHeadline); err == nil {
		filter.InHeadline = &inHeadline
	} else if choice.InHeadline != "" {
		return caller.Invalid("whether the name is in the headline is true or false")
	}
	var searchErr error
	if filter.Search != "" {
		_, searchErr = watch.Parse(filter.Search)
	}
	var dossierErr error
	if choice.Dossier != "" {
		filter.Dossier, dossierErr = s.Dossier(ctx, choice.Customer, choice.Dossier)
	}
	if err := cmp.Or(caller.AsInvalid(kindErr), toneErr, roleErr, mediumErr, searchErr, dossierErr); err != nil || choice.Outlet == "" {
		return err
	}
	outlet, err := s.sources.Outlet(ctx, choice.Outlet)
	filter.Outlet = cmp.Or(outlet.Domain, choice.Outlet)
	return err
}

// Within limits a filter to what the actor may see.
func (s Reader) Within(filter Filter) Filter {
	filter.Scope = s.caller.Actor.Scope()
	if s.caller.Actor.Role == caller.Client {
		filter.ForClient, filter.Hidden, filter.WithHidden, filter.Unread, filter.Concerns = true, false, false, false, false
	}
	return filter
}

// HasTag reports whether any feed or article has a tag, so that a mistyped one need not pass for a quiet day.
func (s Analyst) HasTag(ctx context.Context, tag string) (bool, error) {
	return source.IsTagInUse(ctx, s.db, tag)
}
