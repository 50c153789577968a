package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"medya/internal/caller"
	"medya/internal/crawl/discover"
	"medya/internal/db"
	"medya/internal/feed/feedlist"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/temporal"
	"medya/internal/words"
)

// FeedImport is what came of a list of feeds.
type FeedImport struct {
	Feeds     int `json:"feeds"`
	HomePages int `json:"home_pages"`
	// Known counts those that were there already, and Updated those of them that the list changed.
	Known          int      `json:"known"`
	Updated        int      `json:"updated"`
	Skipped        int      `json:"skipped"`
	Bad            int      `json:"bad"`
	IgnoredColumns []string `json:"ignored_columns,omitempty"`
	// Skips and Problems have a line for each that is counted as skipped and as bad.
	Skips    []words.Message `json:"-"`
	Problems []error         `json:"-"`
	// Repairs has a line for each outline that was read although it is not valid XML.
	Repairs []words.Message `json:"repairs,omitempty"`

	sites map[string]bool
}

// ImportOptions apply to every address of a list.
type ImportOptions struct {
	Tags     []string
	Schedule string
	// Update gives known feeds the name, tags and schedule that the list has for them. What it leaves empty stays.
	Update bool
}

// ImportFeeds adds the feeds and home pages of an OPML file, a table or a plain list. They start in the background.
func (s Admin) ImportFeeds(ctx context.Context, content []byte, options ImportOptions) (FeedImport, error) {
	list, err := feedlist.Read(content)
	if err != nil {
		return FeedImport{}, caller.AsInvalid(err)
	}
	result, err := s.ImportEntries(ctx, list.Entries, options)
	result.Bad, result.Problems, result.IgnoredColumns = len(list.Problems), list.Problems, list.IgnoredColumns
	result.sites = map[string]bool{}
	for _, entry := range list.Entries {
		if result.sites[address.SourceOf(entry.URL.String())] = true; entry.Mended {
			result.Repairs = append(result.Repairs,
				words.New("line %d: the outline is not valid XML, and was read as %s, named %q", entry.Line, entry.URL, fmt.Sprintf("%.80s", entry.Name)))
		}
	}
	return result, err
}

// ImportEntries does that for a list that has been read.
func (s Admin) ImportEntries(ctx context.Context, entries []feedlist.Entry, options ImportOptions) (result FeedImport, err error) {
	if err := caller.CheckTagLists(&options.Tags); err != nil {
		return result, err
	}
	// Other edits can take the lock between two chunks.
	const chunkSize = 2000
	done := s.caller.CountProgress("Importing", len(entries))
	for chunk := range slices.Chunk(entries, chunkSize) {
		err := s.caller.Edit(ctx, db.FeedsLock, func(ctx context.Context) ([]caller.Change, error) {
			return s.importChunk(ctx, chunk, options, &result)
		})
		if err != nil {
			return result, err
		}
		done(len(chunk))
	}
	err = s.describeOutlets(ctx, entries)
	s.caller.WakeWorkflows(ctx, temporal.RosterWorkflow)
	return result, err
}

// describeOutlets gives outlets the kind and the name that a list of feeds has for them, unless they have one.
func (s Admin) describeOutlets(ctx context.Context, entries []feedlist.Entry) error {
	if !slices.ContainsFunc(entries, func(entry feedlist.Entry) bool { return entry.Outlet != feedlist.Outlet{} }) {
		return nil
	}
	return s.editOutlets(ctx, func(outlets Outlets) (changed []Outlet, changes []caller.Change, _ error) {
		for _, entry := range entries {
			known := outlets.Of(cmp.Or(entry.Outlet.Domain, address.OutletOf(entry.URL.String())))
			o := known
			o.Name, o.Kind = cmp.Or(o.Name, entry.Outlet.Name), cmp.Or(o.Kind, entry.Outlet.Kind)
			if o != known {
				outlets[o.Domain], changed, changes = o, append(changed, o), append(changes, outletChange("feed import", o)...)
			}
		}
		return changed, changes, nil
	})
}

func (s Admin) importChunk(ctx context.Context, entries []feedlist.Entry, options ImportOptions, result *FeedImport) (changes []caller.Change, err error) {
	var urls []string
	for _, entry := range entries {
		urls = append(urls, entry.URL.String())
	}
	feeds, feedsErr := ReadFeedsByURL(ctx, s.db, urls...)
	pages, pagesErr := readHomePageKeys(ctx, s.db)
	rules, rulesErr := ReadSiteRules(ctx, s.db)
	if err := errors.Join(feedsErr, pagesErr, rulesErr); err != nil {
		return nil, err
	}
	var added, updated []Feed
	var newPages []HomePage
	for i, entry := range entries {
		key, source, tags := address.FeedKey(urls[i]), address.Source(entry.URL), model.Tags(slices.Concat(entry.Tags, options.Tags))
		switch known, isFeed := feeds[key]; {
		case isFeed && known.Removed:
			result.Skips = append(result.Skips, words.New("line %d: skipped, because an operator removed %s; `medya feed add` brings it back", entry.Line, urls[i]))
		case isFeed || pages[key]:
			result.Known++
			if f, changed := options.updated(known, entry); isFeed && changed {
				updated, changes = append(updated, f), append(changes, caller.Changes("feed import --update", f.URL)...)
			}
		case rules.For(source).Blocked:
			result.Skips = append(result.Skips, words.New("line %d: skipped, because %s is blocked", entry.Line, source))
		case entry.IsFeed || discover.LooksLikeFeed(entry.URL):
			f := NewFeed(entry.URL, source, time.Now())
			f.Name, f.Tags, f.Schedule, f.Timezone = entry.Name, tags, options.Schedule, entry.Timezone
			added, changes = append(added, f), append(changes, caller.Changes("feed import", f.URL)...)
		default: // if it turns out to be a feed, discovery starts it as one
			page := NewHomePage(entry.URL, entry.Name, tags, time.Now())
			page.Schedule = options.Schedule
			newPages, changes = append(newPages, page), append(changes, caller.Changes("feed import", page.URL, words.New("a home page"))...)
		}
	}
	result.Feeds, result.HomePages = result.Feeds+len(added), result.HomePages+len(newPages)
	result.Updated, result.Skipped = result.Updated+len(updated), len(result.Skips)
	return changes, errors.Join(AddFeeds(ctx, s.db, added...), SaveFeeds(ctx, s.db, updated...), SaveHomePages(ctx, s.db, newPages...))
}

func (o ImportOptions) updated(known Feed, entry feedlist.Entry) (f Feed, changed bool) {
	f = known
	if len(entry.Tags) > 0 {
		f.Tags = entry.Tags
	}
	f.Name, f.Schedule, f.Tags = cmp.Or(entry.Name, f.Name), cmp.Or(o.Schedule, f.Schedule), model.Tags(slices.Concat(f.Tags, o.Tags))
	f.Timezone = cmp.Or(entry.Timezone, f.Timezone)
	return f, o.Update && (f.Name != known.Name || f.Timezone != known.Timezone || f.Schedule != known.Schedule || !slices.Equal(f.Tags, known.Tags))
}

// FeedList lists the feeds and home pages in the form that an import reads.
func (s Analyst) FeedList(ctx context.Context) (listed []feedlist.Listed, err error) {
	feeds, feedsErr := readFeedViews(ctx, s.db, FeedFilter{})
	pages, pagesErr := ReadHomePages(ctx, s.db, "")
	isFeed := map[string]bool{}
	for _, f := range feeds {
		listed, isFeed[f.URL] = append(listed, feedlist.Listed{URL: f.URL, Name: f.Name, Tags: f.Tags, IsFeed: true}), true
	}
	for _, page := range pages {
		if !isFeed[page.URL] && !page.Standby {
			listed = append(listed, feedlist.Listed{URL: page.URL, Name: page.Name, Tags: page.Tags})
		}
	}
	return listed, errors.Join(feedsErr, pagesErr)
}

// AwaitFirstPolls returns once no feed of a list's sites waits for its first poll, and gives up if there is no worker.
func (s Admin) AwaitFirstPolls(ctx context.Context, imported FeedImport) error {
	return s.caller.AwaitNone(ctx, "Reading the new feeds", func() (int, error) { return readUnreadFeeds(ctx, s.db, imported.sites) })
}
