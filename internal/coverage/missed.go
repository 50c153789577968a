package coverage

import (
	"cmp"
	"context"
	"strings"
	"time"
	"unicode/utf8"

	"medya/internal/caller"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/feed"
	"medya/internal/match/concern"
	"medya/internal/match/turkish"
	"medya/internal/match/watch"
	"medya/internal/model/address"
	"medya/internal/settings"
	"medya/internal/words"
)

// MissedArticle is one that no feed brought.
type MissedArticle struct {
	Title     string    `json:"title"`
	Link      string    `json:"link"`
	Published time.Time `json:"published,omitzero"`
}

// AddMention gives a watch a mention of an article that is never fetched, and fires no alert.
func (s Analyst) AddMention(ctx context.Context, w customer.Watch, article MissedArticle) (Mention, error) {
	zone, err := settings.ReadZone(ctx, s.db)
	if err != nil {
		return Mention{}, err
	}
	m, err := article.match(w.ID, time.Now().UTC(), zone)
	if err != nil {
		return Mention{}, err
	}
	query, err := watch.ParseStored(w.Query)
	if err != nil {
		return Mention{}, err
	}
	m.SetWords(query.WordsIn(watch.Text{Title: m.Title}), m.Title, concern.Read(m.Title, ""))
	err = s.caller.Edit(ctx, db.CoverageLock(customer.Key(w.CustomerID)), func(ctx context.Context) ([]caller.Change, error) {
		_, watchErr := s.customers.CurrentWatch(ctx, w)
		withdrawn, withdrawnErr := ReadWithdrawn(ctx, s.db, append(address.LinkKeys(m.Link), m.Article))
		keptOut, erasuresErr := ReadKeptOut(ctx, s.db)
		if err := cmp.Or(watchErr, withdrawnErr, erasuresErr); err != nil {
			return nil, err
		} else if len(withdrawn) > 0 || keptOut(m) {
			return nil, ErrWithdrawn
		} else if err := s.joinStored(ctx, &m, w); err != nil {
			return nil, err
		}
		return caller.ChangesOfID("mention add", MentionID(m.WatchID, m.Article), words.New("a mention"), words.Verbatim(customer.WatchSubject(w))),
			SaveFindings(ctx, s.db, Findings{Matches: []Match{m}})
	})
	if err != nil {
		return Mention{}, err
	}
	return s.Mention(ctx, MentionID(m.WatchID, m.Article))
}

// joinStored makes a typed mention one of the article that the customer has under that link, if it has one, whichever feed brought it.
func (s Analyst) joinStored(ctx context.Context, m *Match, w customer.Watch) error {
	directory, directoryErr := customer.ReadDirectory(ctx, s.db)
	ofLink, linkErr := ReadMatchesOfLinks(ctx, s.db, []uint64{m.LinkKey}, []uint64{m.LinkKey})
	if err := cmp.Or(directoryErr, linkErr); err != nil {
		return err
	}
	hasIt := caller.Invalid("the watch has that article already, though it may be hidden")
	for _, other := range ofLink {
		if other.WatchID == w.ID {
			return hasIt
		} else if directory.Watch(other.WatchID).CustomerID == w.CustomerID {
			m.Article = other.Article
		}
	}
	ofArticle, err := ReadMatchesOf(ctx, s.db, []uint64{m.Article}, nil)
	for _, other := range ofArticle[m.Article] {
		if directory.Watch(other.WatchID).CustomerID == w.CustomerID {
			m.Story, m.Event, m.Dated = other.Story, other.Event, other.Dated
		}
	}
	if former, existed := ofArticle[m.Article][w.ID]; existed && !former.Ended {
		return hasIt
	} else if existed { // both times are part of the row's key
		m.FirstSeen, m.Dated, m.SwitchedAt, m.Revised, m.Version = former.FirstSeen, former.Dated, m.FoundAt, true, max(m.Version, former.Version+1)
	}
	return err
}

func (a MissedArticle) match(watchID uint64, now time.Time, zone *time.Location) (Match, error) {
	title, titleErr := ParseTitle(a.Title)
	u, err := address.Parse(a.Link)
	switch {
	case titleErr != nil:
		return Match{}, titleErr
	case err != nil:
		return Match{}, caller.AsInvalid(err)
	case !a.Published.IsZero() && (a.Published.Year() < 1970 || a.Published.After(now.Add(24*time.Hour))):
		return Match{}, caller.Invalid("the date of publication cannot be right")
	}
	link := address.Unwrap(u.String())
	source, article := address.SourceOf(link), feed.ArticleOfLink(link)
	m := Match{
		WatchID: watchID, Article: article, Story: article, LinkKey: address.ArticleOf(link).Key(), Source: source, Outlet: address.OutletOf(link),
		Title: title, Link: link, FirstSeen: now, FoundAt: now, Version: now.UnixMicro(),
	}
	if !a.Published.IsZero() {
		m.Published = &a.Published
	}
	m.Dated = DateOf(m.Published, now, zone)
	return m, nil
}

// ErrWithdrawn refuses to bring an article back.
var ErrWithdrawn = caller.Invalid("that article has been taken down or erased")

// ParseTitle puts a typed one on one line.
func ParseTitle(typed string) (string, error) {
	title := strings.Join(strings.Fields(turkish.Clean(strings.ToValidUTF8(typed, ""))), " ")
	if title == "" || utf8.RuneCountInString(title) > feed.MaxTitle {
		return "", caller.Invalid("a title has 1 to %d characters", feed.MaxTitle)
	}
	return title, nil
}

// ReadKeptOut gives the test of whether a standing erasure covers an article that no feed brought.
func ReadKeptOut(ctx context.Context, conn *db.DB) (func(Match) bool, error) {
	erasures, err := ReadStandingErasures(ctx, conn)
	index := watch.NewIndex()
	for _, e := range erasures {
		if query, err := watch.ParseErasure(e.Query); err == nil {
			index.Set(uint64(e.ID), query)
		}
	}
	return func(m Match) bool {
		return len(erasures) > 0 && len(index.Match(watch.Text{Title: m.Title, Link: m.Link, Source: m.Source})) > 0
	}, err
}
