package service

import (
	"cmp"
	"context"
	"strings"
	"time"
	"unicode/utf8"

	"medya/internal/feed"
	"medya/internal/match/turkish"
	"medya/internal/match/watch"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/store"
)

// MissedArticle is one that no feed brought.
type MissedArticle struct {
	Title     string    `json:"title"`
	Link      string    `json:"link"`
	Published time.Time `json:"published,omitzero"`
}

// AddMention gives a watch a mention of an article that is never fetched, and fires no alert.
func (s Analyst) AddMention(ctx context.Context, w model.Watch, article MissedArticle) (model.Mention, error) {
	m, err := article.match(w.ID, time.Now().UTC())
	if err != nil {
		return model.Mention{}, err
	}
	id := model.MentionID(m.WatchID, m.Article)
	err = s.edit(ctx, store.CustomersTurn, func(ctx context.Context) ([]model.Change, error) {
		_, watchErr := s.current(ctx, w)
		withdrawn, withdrawnErr := s.store.Withdrawn(ctx, append(address.LinkKeys(m.Link), m.Article))
		ofArticle, articleErr := s.store.MatchesOf(ctx, []uint64{m.Article}, []uint64{w.ID})
		ofLink, linkErr := s.store.MatchesOfLinks(ctx, []uint64{m.LinkKey}, []uint64{m.LinkKey}, []uint64{w.ID})
		keptOut, erasuresErr := s.isKeptOut(ctx, m)
		if err := cmp.Or(watchErr, withdrawnErr, articleErr, linkErr, erasuresErr); err != nil {
			return nil, err
		}
		former, existed := ofArticle[m.Article][w.ID]
		if len(withdrawn) > 0 || keptOut {
			return nil, invalid("that article has been taken down or erased")
		} else if len(ofLink) > 0 || existed && !former.Ended {
			return nil, invalid("the watch has that article already, though it may be hidden")
		} else if existed { // first_seen is part of the row's key
			m.FirstSeen, m.Revised, m.Version = former.FirstSeen, true, max(m.Version, former.Version+1)
		}
		return logged("mention add", id, watchSubject(w)), s.store.SaveFindings(ctx, store.Findings{Matches: []store.Match{m}})
	})
	if err != nil {
		return model.Mention{}, err
	}
	added, _, err := s.Mention(ctx, id)
	return added, err
}

func (a MissedArticle) match(watchID uint64, now time.Time) (store.Match, error) {
	title := strings.Join(strings.Fields(turkish.Clean(strings.ToValidUTF8(a.Title, ""))), " ")
	u, err := address.Parse(a.Link)
	switch {
	case title == "" || utf8.RuneCountInString(title) > feed.MaxTitle:
		return store.Match{}, invalid("a title has 1 to %d characters", feed.MaxTitle)
	case err != nil:
		return store.Match{}, asInvalid(err)
	case !a.Published.IsZero() && (a.Published.Year() < 1970 || a.Published.After(now.Add(24*time.Hour))):
		return store.Match{}, invalid("the date of publication cannot be right")
	}
	link := address.Unwrap(u.String())
	source, article := address.SourceOf(link), feed.ArticleOfLink(link)
	m := store.Match{
		WatchID: watchID, Article: article, Story: article, LinkKey: address.ArticleOf(link).Key(), Source: source, Outlet: address.Publisher(source),
		Title: title, Link: link, FirstSeen: now, FoundAt: now, Version: now.UnixMicro(),
	}
	if !a.Published.IsZero() {
		m.Published = &a.Published
	}
	return m, nil
}

// isKeptOut reports whether a standing erasure covers a typed article.
func (s Analyst) isKeptOut(ctx context.Context, m store.Match) (bool, error) {
	erasures, err := s.store.StandingErasures(ctx)
	index := watch.NewIndex()
	for _, e := range erasures {
		if query, err := watch.ParseErasure(e.Query); err == nil {
			index.Set(uint64(e.ID), query)
		}
	}
	return len(index.Match(watch.Text{Title: m.Title, Link: m.Link, Source: m.Source})) > 0, err
}
