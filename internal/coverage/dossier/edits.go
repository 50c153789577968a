package dossier

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/match/affair"
	"medya/internal/model"
	"medya/internal/words"
)

// mostOpen bounds what the workers keep filled for one customer.
const mostOpen = 100

// Add makes a receipt if the edit has a release. Any other is a crisis file, which starts from its query or from the IDs of some articles or events.
func (s Analyst) Add(ctx context.Context, customerName string, edit Edit, from []string) (Dossier, error) {
	owner, err := s.customers.Find(ctx, cmp.Or(customerName, s.customers.Usual()))
	if err != nil {
		return Dossier{}, err
	}
	now := time.Now().UTC().Truncate(time.Millisecond)
	d := Dossier{ID: model.NewSenderID(), CustomerID: owner.ID, Customer: owner.Name, Kind: Crisis, Began: now.Add(-7 * day), AddedAt: now}
	seeds, err := s.articlesOf(ctx, d, from)
	if edit.Release != nil {
		d.Kind, d.Began = Release, now
	} else if len(seeds) > 0 {
		d.Began = slices.MinFunc(seeds, func(a, b coverage.Article) int { return a.Dated.Compare(b.Dated) }).Dated
	}
	if err := cmp.Or(err, edit.apply(&d, now)); err != nil {
		return d, err
	}
	err = s.caller.Edit(ctx, db.CoverageLock(customer.Key(owner.ID)), func(ctx context.Context) ([]caller.Change, error) {
		if err := cmp.Or(s.checkFits(ctx, d), checkStarts(d, seeds)); err != nil {
			return nil, err
		} else if err := saveDossier(ctx, s.db, &d); err != nil {
			return nil, err
		}
		return d.changes("dossier add"), s.saveByHand(ctx, d, seeds, affair.Belongs)
	})
	if err != nil {
		return d, err
	}
	return d, s.fill(ctx, d)
}

func checkStarts(d Dossier, seeds []coverage.Article) error {
	if d.Kind == Crisis && d.Query == "" && len(seeds) == 0 {
		return caller.Invalid("a dossier starts from a release, a query, an event or an article")
	}
	return nil
}

func (d Dossier) changes(action words.Text, details ...words.Message) []caller.Change {
	return caller.Changes(action, d.Customer+"/"+d.Name, details...)
}

func (s Analyst) checkFits(ctx context.Context, d Dossier) error {
	all, err := ReadDossiers(ctx, s.db, 0)
	open := 0
	for _, other := range all {
		if other.CustomerID != d.CustomerID || other.ID == d.ID {
			continue
		} else if caller.SameName(other.Name, d.Name) {
			return &caller.ExistsError{Noun: caller.ADossier, Name: other.Name, Customer: d.Customer}
		} else if !other.IsOver(time.Now()) {
			open++
		}
	}
	if open >= mostOpen && !d.Closed {
		return caller.Invalid("a customer has at most %d open dossiers: close one", mostOpen)
	}
	return err
}

// fill waits for a place among the work that reads days of text.
func (s Analyst) fill(ctx context.Context, d Dossier) error {
	done, err := s.caller.AdmitTrial(ctx)
	if err != nil {
		return err
	}
	defer done()
	return fill(ctx, s.db, d)
}

// Seeds gives the articles that the ID of an article, a mention or an event stands for. There is at least one.
func (s Analyst) Seeds(ctx context.Context, customerName, id string) ([]coverage.Article, error) {
	owner, err := s.customers.Find(ctx, customerName)
	if err != nil {
		return nil, err
	}
	return s.articlesOf(ctx, Dossier{CustomerID: owner.ID}, []string{id})
}

// articlesOf takes the IDs of a customer's articles, mentions and events.
func (s Analyst) articlesOf(ctx context.Context, d Dossier, ids []string) (articles []coverage.Article, err error) {
	const mostAtOnce, mostOfEvent = 200, 2000
	if len(ids) > mostAtOnce {
		return nil, caller.Invalid("at most %d articles or events can be named at once", mostAtOnce)
	}
	q, err := coverage.NewQuery(ctx, s.db, coverage.OfCustomer(d.CustomerID))
	for i := 0; i < len(ids) && err == nil; i++ {
		var events []coverage.Event
		if key, isKey := coverage.ParseKey(ids[i]); isKey {
			if events, err = q.ByEvent().EventsByKey(ctx, []uint64{key}, mostOfEvent); len(events) > 0 {
				articles = append(articles, events[0].Earliest...)
				continue
			}
		}
		article, articleErr := s.coverage.Article(ctx, ids[i])
		if err = cmp.Or(err, articleErr); err == nil && article.Labels[0].CustomerID != d.CustomerID {
			err = caller.Invalid("that article is another customer’s")
		}
		articles = append(articles, article)
	}
	if err != nil {
		return nil, err
	}
	return articles, nil
}

func (s Analyst) saveByHand(ctx context.Context, d Dossier, articles []coverage.Article, verdict affair.Verdict) error {
	rows := make([]memberRow, len(articles))
	for i, a := range articles {
		rows[i] = newMemberRow(d.ID, a.Number, verdict, true)
	}
	return db.Insert(ctx, s.db, "dossier_articles", rows...)
}

// edit changes a dossier as it is under the lock.
func (s Analyst) edit(ctx context.Context, dossierID string, change func(context.Context, *Dossier) ([]caller.Change, error)) (d Dossier, err error) {
	if d, err = s.Find(ctx, "", dossierID); err != nil {
		return d, err
	}
	err = s.caller.Edit(ctx, db.CoverageLock(customer.Key(d.CustomerID)), func(ctx context.Context) ([]caller.Change, error) {
		if d, err = s.Find(ctx, "", d.ID.String()); err != nil {
			return nil, err
		}
		return change(ctx, &d)
	})
	return d, err
}

// Set changes what the edit names. With another release, query or time, all that no person has placed is weighed anew.
func (s Analyst) Set(ctx context.Context, dossierID string, edit Edit) (Dossier, error) {
	d, err := s.edit(ctx, dossierID, func(ctx context.Context, d *Dossier) ([]caller.Change, error) {
		before := *d
		members, err := readMembers(ctx, s.db, d.ID)
		if err := cmp.Or(err, edit.apply(d, time.Now()), s.checkFits(ctx, *d)); err != nil {
			return nil, err
		}
		var reset []memberRow
		for article, row := range members {
			if !row.ByHand && !d.Closed && (d.Release != before.Release || d.Query != before.Query || !d.Began.Equal(before.Began)) {
				reset = append(reset, newMemberRow(d.ID, article, affair.Apart, false))
			}
		}
		var sharing words.Message
		if d.Shared {
			sharing = words.New("shared with the client")
		}
		return d.changes("dossier edit", sharing), cmp.Or(db.Insert(ctx, s.db, "dossier_articles", reset...), saveDossier(ctx, s.db, d))
	})
	if err != nil {
		return d, err
	}
	return d, s.fill(ctx, d)
}

// Placed is the answer to Place.
type Placed struct {
	Articles int `json:"articles"`
}

// Place puts articles or whole events into a dossier, or keeps them out of it, for good.
func (s Analyst) Place(ctx context.Context, dossierID string, ids []string, isIn bool) (articles int, err error) {
	_, err = s.edit(ctx, dossierID, func(ctx context.Context, d *Dossier) ([]caller.Change, error) {
		found, err := s.articlesOf(ctx, *d, ids)
		if articles = len(found); err != nil {
			return nil, err
		} else if isIn {
			return d.changes("dossier take", words.New("%d articles", articles)), s.saveByHand(ctx, *d, found, affair.Belongs)
		}
		return d.changes("dossier drop", words.New("%d articles", articles)), s.saveByHand(ctx, *d, found, affair.Apart)
	})
	return articles, err
}

// Remove ends a dossier with its notes and its alerts. The articles stay the customer's.
func (s Analyst) Remove(ctx context.Context, dossierID string) error {
	_, err := s.edit(ctx, dossierID, func(ctx context.Context, d *Dossier) ([]caller.Change, error) {
		marker := Dossier{ID: d.ID, CustomerID: d.CustomerID, Began: d.Began, AddedAt: d.AddedAt, Removed: true, Version: d.Version}
		return d.changes("dossier remove"), saveDossier(ctx, s.db, &marker)
	})
	return err
}

// AddNote puts a statement or a call on the timeline, at the present moment unless it has a time.
func (s Analyst) AddNote(ctx context.Context, dossierID string, note Note) (Note, error) {
	const longestNote, mostNotes = 2000, 500
	note.ID, note.Who, note.At = model.NewSenderID(), s.caller.Actor.Name, cmp.Or(note.At, time.Now()).Truncate(time.Millisecond)
	note.Text = strings.Join(strings.Fields(strings.ToValidUTF8(note.Text, "")), " ")
	_, err := s.edit(ctx, dossierID, func(ctx context.Context, d *Dossier) ([]caller.Change, error) {
		notes, err := readNotes(ctx, s.db, d.ID)
		switch {
		case err != nil:
			return nil, err
		case note.Kind != Statement && note.Kind != Call:
			return nil, caller.Invalid("a note is a statement or a call")
		case note.Text == "" || utf8.RuneCountInString(note.Text) > longestNote || len(notes) >= mostNotes:
			return nil, caller.Invalid("a dossier has up to %d notes, of 1 to %d characters", mostNotes, longestNote)
		case note.At.Year() < coverage.FirstYear || note.At.Year() > coverage.LastYear:
			return nil, caller.Invalid("that time cannot be right")
		}
		return d.changes("dossier note"), db.Insert(ctx, s.db, "dossier_notes", noteRow{d.ID, note.ID, note.At, note.Kind, note.Text, note.Who, false, 1})
	})
	return note, err
}

// RemoveNote takes one off the timeline.
func (s Analyst) RemoveNote(ctx context.Context, dossierID string, id string) error {
	_, err := s.edit(ctx, dossierID, func(ctx context.Context, d *Dossier) ([]caller.Change, error) {
		notes, readErr := readNotes(ctx, s.db, d.ID)
		idOf := func(n Note) string { return n.ID.String() }
		note, err := caller.Pick(caller.ANote, id, notes, idOf, idOf)
		if err := cmp.Or(readErr, err); err != nil {
			return nil, err
		}
		return d.changes("dossier note"), db.Insert(ctx, s.db, "dossier_notes", noteRow{Dossier: d.ID, ID: note.ID, At: note.At, Removed: true, Version: 2})
	})
	return err
}
