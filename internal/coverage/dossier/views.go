package dossier

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/db"
	"medya/internal/match/affair"
	"medya/internal/model"
	"medya/internal/settings"
	"medya/internal/source"
)

// How a release was picked up.
const Verbatim, Rewritten = "verbatim", "rewritten"

// Member is one of a dossier's articles.
type Member struct {
	coverage.Article
	Kind          string `json:"kind" doc:"The outlet's."`
	Province      string `json:"province"`
	Reach         uint64 `json:"reach"`
	Pickup        string `json:"pickup,omitempty" enum:"verbatim,rewritten"`
	BeforeEmbargo bool   `json:"before_embargo,omitempty"`
	// At is when it came out, as far as is known. For a date without a time it is that day's end, so that nobody is accused by a guess.
	At         time.Time `json:"at"`
	IsDateOnly bool      `json:"date_only,omitempty"`

	text affair.Article
}

// View is a dossier with its articles and its figures.
type View struct {
	Dossier
	Articles []Member `json:"articles" doc:"The oldest first."`
	Proposed []Member `json:"proposed,omitempty" doc:"Those that may belong. Not for clients."`
	Notes    []Note   `json:"notes"`
	Figures
	// Now is when it was read, in the stored zone.
	Now time.Time `json:"-"`
}

// List gives a customer's dossiers, or those of all that the actor has.
func (s Reader) List(ctx context.Context, customer string) ([]Dossier, error) {
	owner, ownerErr := s.customers.FindOrAll(ctx, customer)
	all, err := ReadDossiers(ctx, s.db, 0)
	all = slices.DeleteFunc(all, func(d Dossier) bool {
		return !s.caller.Sees(d.CustomerID) || owner.ID != "" && d.CustomerID != owner.ID || s.isClient() && !d.Shared
	})
	for i := range all {
		all[i] = s.redacted(all[i])
	}
	if err := cmp.Or(ownerErr, err); err != nil {
		return nil, err
	}
	return all, nil
}

func (s Reader) redacted(d Dossier) Dossier {
	if s.isClient() {
		d.Query, d.Messages, d.SentTo = "", nil, nil
	}
	return d
}

// Find goes by an ID or a name. The customer may be empty.
func (s Reader) Find(ctx context.Context, customer, name string) (Dossier, error) {
	d, err := s.findWhole(ctx, customer, name)
	return s.redacted(d), err
}

func (s Reader) findWhole(ctx context.Context, customer, name string) (Dossier, error) {
	ref, err := s.coverage.Dossier(ctx, customer, name)
	if err != nil {
		return Dossier{}, err
	}
	found, err := ReadDossiers(ctx, s.db, ref.ID)
	if len(found) == 0 {
		return Dossier{}, cmp.Or[error](err, &caller.NotFoundError{Noun: caller.ADossier, Name: name})
	}
	return found[0], err
}

// Show gives a dossier as its client would see it, whoever asks.
func (s Reader) Show(ctx context.Context, customer, name string) (View, error) {
	d, err := s.findWhole(ctx, customer, name)
	if err != nil {
		return View{}, err
	}
	view, err := Read(ctx, s.db, d, true)
	view.Query, view.Messages, view.SentTo = "", nil, nil
	return view, err
}

// Show fills a dossier first, and has what only the staff see.
func (s Analyst) Show(ctx context.Context, customer, name string) (View, error) {
	d, err := s.findWhole(ctx, customer, name)
	if err != nil {
		return View{}, err
	} else if err := s.fill(ctx, d); err != nil {
		return View{}, err
	}
	return Read(ctx, s.db, d, false)
}

// Read needs no rights.
func Read(ctx context.Context, conn *db.DB, d Dossier, forClient bool) (View, error) {
	filter := coverage.OfCustomer(d.CustomerID)
	filter.OnDay, filter.ForClient, filter.Dossier = true, forClient, d.Ref()
	q, queryErr := coverage.NewQuery(ctx, conn, filter)
	zone, zoneErr := settings.ReadZone(ctx, conn)
	notes, notesErr := readNotes(ctx, conn, d.ID)
	if err := cmp.Or(queryErr, zoneErr, notesErr); err != nil {
		return View{}, err
	}
	view := View{Dossier: d, Articles: []Member{}, Notes: []Note{}, Now: time.Now().In(zone)}
	for _, note := range notes {
		if !forClient {
			view.Notes = append(view.Notes, note)
		} else if note.Who = ""; note.Kind == Statement {
			view.Notes = append(view.Notes, note)
		}
	}
	if err := view.readEntries(ctx, conn, q); err != nil {
		return View{}, err
	} else if err := view.readReceivers(ctx, conn, q); err != nil {
		return View{}, err
	}
	view.count()
	if forClient {
		return view, nil
	}
	return view, view.readProposed(ctx, conn, q)
}

func (v *View) entryOf(a coverage.Article, outlets source.Outlets) Member {
	outlet := outlets.Of(a.Outlet)
	e := Member{Article: a, Kind: outlet.Kind, Province: outlet.Province, Reach: outlet.ReachOf(a.Audience, a.Medium == coverage.Online), At: a.Appeared}
	if a.Appeared.Sub(a.Dated) > day { // it was found late
		e.At = a.Dated
	}
	for _, dated := range []time.Time{a.Dated.UTC(), a.Dated.In(v.Now.Location())} {
		if end := time.Date(dated.Year(), dated.Month(), dated.Day(), 23, 59, 59, 0, v.Now.Location()); model.IsMidnight(dated) {
			e.At, e.IsDateOnly = slices.MinFunc([]time.Time{end, a.FirstSeen}, time.Time.Compare), a.FeedID == 0 || a.FirstSeen.After(end)
		}
	}
	return e
}

func (v *View) readEntries(ctx context.Context, conn *db.DB, q coverage.Query) error {
	texts, err := readTexts(ctx, conn, q, v.Began)
	if err != nil {
		return err
	}
	ofArticle, isCopy := map[uint64]affair.Article{}, affair.Copies(v.Release)
	for _, text := range texts {
		ofArticle[text.ID] = text
	}
	err = q.EachArticle(ctx, false, func(a coverage.Article) error {
		e := v.entryOf(a, q.Outlets())
		if e.text = ofArticle[a.Number]; e.text.ID == 0 { // there were too many to read
			e.text = affair.Article{ID: a.Number, Outlet: a.Outlet, Title: a.Title, At: a.Dated}
		}
		if v.Kind == Release && isCopy(e.text) {
			e.Pickup = Verbatim
		} else if v.Kind == Release {
			e.Pickup = Rewritten
		}
		e.BeforeEmbargo = e.At.Before(v.Embargo)
		v.Articles = append(v.Articles, e)
		return nil
	})
	slices.SortStableFunc(v.Articles, func(a, b Member) int { return a.At.Compare(b.At) })
	return err
}

func (v *View) readProposed(ctx context.Context, conn *db.DB, q coverage.Query) error {
	const mostProposed = 200
	members, err := readMembers(ctx, conn, v.ID)
	if err != nil {
		return err
	}
	doubtful := slices.DeleteFunc(slices.Collect(maps.Values(members)), func(row memberRow) bool { return row.verdict() != affair.Doubtful })
	slices.SortFunc(doubtful, func(a, b memberRow) int { return cmp.Compare(b.Version, a.Version) })
	var numbers []uint64
	for _, row := range doubtful[:min(len(doubtful), mostProposed)] {
		numbers = append(numbers, row.Article)
	}
	articles, err := q.ArticlesByNumber(ctx, numbers)
	for _, a := range articles {
		v.Proposed = append(v.Proposed, v.entryOf(a, q.Outlets()))
	}
	slices.SortFunc(v.Proposed, func(a, b Member) int { return cmp.Or(b.At.Compare(a.At), cmp.Compare(a.ID, b.ID)) })
	return err
}
