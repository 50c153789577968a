package source

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"slices"
	"time"

	"medya/internal/caller"
	"medya/internal/db"
	"medya/internal/model/address"
	"medya/internal/source/press"
	"medya/internal/temporal"
	"medya/internal/words"
)

// PressImport is what came of a press list, in outlets.
type PressImport struct {
	Added int `json:"added"`
	Known int `json:"known"`
	// LeftAlone counts those that are blocked, or of which an operator has paused or removed an address.
	LeftAlone      int      `json:"left_alone"`
	Bad            int      `json:"bad"`
	IgnoredColumns []string `json:"ignored_columns,omitempty"`
	Problems       []error  `json:"-"`
}

// AddPress starts the chosen outlets of a list in the background. It may be repeated, also with a later list, and undoes no edit.
func (s Admin) AddPress(ctx context.Context, content []byte, choice press.Choice) (result PressImport, err error) {
	list, err := press.Read(content)
	if err != nil {
		return result, caller.AsInvalid(err)
	}
	rows, err := choice.Pick(list.Rows)
	if err != nil {
		return result, caller.AsInvalid(err)
	} else if len(rows)+len(list.Problems) == 0 {
		return result, caller.Invalid("the list has no such outlet")
	}
	err = s.caller.Edit(ctx, db.FeedsLock, func(ctx context.Context) ([]caller.Change, error) {
		install, err := readInstall(ctx, s.db, rows)
		if err != nil {
			return nil, err
		}
		plan := install.plan(rows, time.Now())
		if result = plan.result; len(plan.addresses) == 0 {
			return nil, nil
		}
		return []caller.Change{{Action: "press add", Subject: words.New("%d outlets", result.Added)}}, plan.save(ctx, s.db)
	})
	result.Bad, result.Problems, result.IgnoredColumns = len(list.Problems), list.Problems, list.IgnoredColumns
	if err == nil {
		caller.AwaitMirrors()
		s.caller.WakeWorkflows(ctx, temporal.RosterWorkflow)
	}
	return result, err
}

// PressLeft counts the outlets of the built-in list, and those of them that have never been added.
func (s Analyst) PressLeft(ctx context.Context) (left, total int, err error) {
	list, listErr := press.Read(press.BuiltIn)
	brought, broughtErr := readPressAddresses(ctx, s.db)
	had := map[string]bool{}
	for _, a := range brought {
		had[a.Domain] = true
	}
	total = press.Outlets(list.Rows)
	return press.Outlets(slices.DeleteFunc(list.Rows, func(r press.Row) bool { return had[r.Domain] })), total, cmp.Or(listErr, broughtErr)
}

// install is what a list is compared with.
type install struct {
	// brought has the addresses of earlier lists, and said the latest of them for each outlet.
	brought map[uint64]pressAddress
	said    map[string]pressAddress
	// feeds and pages have the list's addresses that are known, by address.FeedKey.
	feeds map[uint64]Feed
	pages map[uint64]bool
	// stopped has the sites of which an operator has paused or removed a feed, and named the outlets whose feeds one has named.
	stopped, named map[string]bool
	rules          SiteRules
	outlets        Outlets
}

type pressPlan struct {
	outlets   []Outlet
	feeds     []Feed
	pages     []HomePage
	addresses []pressAddress
	result    PressImport
}

func (in install) plan(rows []press.Row, now time.Time) (p pressPlan) {
	var domains []string
	rowsOf := map[string][]press.Row{}
	for _, row := range rows {
		if rowsOf[row.Domain] == nil {
			domains = append(domains, row.Domain)
		}
		rowsOf[row.Domain] = append(rowsOf[row.Domain], row)
	}
	for _, domain := range domains {
		first, before := rowsOf[domain][0], len(p.feeds)+len(p.pages)
		if o, changed := in.described(first); changed {
			p.outlets = append(p.outlets, o)
		}
		isLeftAlone := slices.ContainsFunc(rowsOf[domain], in.isLeftAlone)
		hasFeed := slices.ContainsFunc(rowsOf[domain], func(row press.Row) bool { return row.Feed != "" })
		for _, row := range rowsOf[domain] {
			row.Name, row.Kind, row.Province = first.Name, first.Kind, first.Province
			in.planRow(&p, row, hasFeed, isLeftAlone, now)
		}
		switch {
		case isLeftAlone:
			p.result.LeftAlone++
		case len(p.feeds)+len(p.pages) > before:
			p.result.Added++
		default:
			p.result.Known++
		}
	}
	return p
}

func (in install) isLeftAlone(row press.Row) bool {
	feedKey, homeKey := address.FeedKey(row.Feed), address.FeedKey(row.Home)
	isFeedRemoved := in.feeds[feedKey].Removed && !in.brought[feedKey].Replaced
	isHomeRemoved := row.Home != "" && in.brought[homeKey].Added && !in.pages[homeKey]
	return isFeedRemoved || isHomeRemoved || in.stopped[row.Source()] || in.rules.For(row.Source(), address.SourceOf(row.Home), address.SourceOf(row.Feed)).Blocked
}

func (in install) planRow(p *pressPlan, row press.Row, hasFeed, isLeftAlone bool, now time.Time) {
	for _, listed := range []string{row.Feed, row.Home} {
		u, err := url.Parse(listed)
		if err != nil || listed == "" {
			continue
		}
		key := address.FeedKey(listed)
		was := in.brought[key]
		is := was
		is.URLKey, is.Domain, is.Source, is.Name, is.Kind, is.Province = key, row.Domain, row.Source(), row.Name, row.Kind, row.Province
		switch _, isFeed := in.feeds[key]; {
		case isLeftAlone || isFeed || in.pages[key]:
		case listed == row.Feed:
			f := NewFeed(u, row.Source(), now)
			f.Timezone = row.Timezone
			p.feeds, in.feeds[key], is.Added = append(p.feeds, f), f, true
		default:
			page := NewHomePage(u, "", nil, now)
			page.Source, page.Standby = row.Source(), hasFeed
			p.pages, in.pages[key], is.Added = append(p.pages, page), true, true
		}
		if is != was {
			p.addresses, in.brought[key] = append(p.addresses, is), is
		}
	}
}

// described gives an outlet what the list says of it, wherever it still has what the list said before.
func (in install) described(row press.Row) (o Outlet, changed bool) {
	known, said := cmp.Or(in.outlets[row.Domain], Outlet{Domain: row.Domain}), in.said[row.Domain]
	follow := func(present, before, now string) string {
		if present == before {
			return cmp.Or(now, present)
		}
		return present
	}
	o = known
	o.Kind, o.Province = follow(o.Kind, said.Kind, row.Kind), follow(o.Province, said.Province, row.Province)
	if !in.named[row.Domain] {
		o.Name = follow(o.Name, said.Name, row.Name)
	}
	return o, o != known && known.MergedInto == ""
}

// save writes the list's own record last, so that a run which was cut off is completed by the next.
func (p pressPlan) save(ctx context.Context, conn *db.DB) error {
	if err := SaveOutlets(ctx, conn, p.outlets...); err != nil {
		return err
	} else if err := errors.Join(SaveHomePages(ctx, conn, p.pages...), AddFeeds(ctx, conn, p.feeds...)); err != nil {
		return err
	}
	return savePressAddresses(ctx, conn, p.addresses...)
}
