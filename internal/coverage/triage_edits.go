package coverage

import (
	"cmp"
	"context"
	"slices"
	"time"

	"medya/internal/caller"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/words"
)

// TriageResult is what an edit did.
type TriageResult struct {
	// Selected counts the mentions or articles that it applied to, and Changed those that were otherwise before.
	Selected int `json:"selected"`
	Changed  int `json:"changed"`
	// Hiding is for UndoHiding, if any were hidden. Undo takes back that, and the tones, tags and marks too.
	Hiding int64 `json:"-"`
	Undo   Undo  `json:"-"`
}

// Triage edits what a selection names, as far as a filter picks it. Once it has begun, it finishes even if its asker leaves.
func (s Analyst) Triage(ctx context.Context, filter Filter, selection Selection, edit TriageEdit) (result TriageResult, err error) {
	if n := len(slices.Concat(selection.Mentions, selection.Stories, selection.Articles, selection.Events)); n == 0 || n > mostSelected {
		return result, caller.Invalid("choose from 1 to %d articles or events", mostSelected)
	} else if err := edit.check(); err != nil {
		return result, err
	}
	filter.WithHidden = true
	q, err := s.Articles(ctx, filter)
	if err != nil {
		return result, err
	}
	targets, err := selector{q}.selected(ctx, selection, edit.ForCustomer)
	if err != nil {
		return result, err
	}
	ctx, undo := context.WithoutCancel(ctx), Undo{At: time.Now(), Since: time.Now()}
	decider := decider{Query: q, by: s.caller.Actor.Name, hidden: edit.Hidden, countsMentions: edit.ForCustomer}
	decider.change = func(before Decision, t target) (Decision, error) {
		after, err := edit.applyTo(before, t, q.facts.directory, s.caller.Actor.Name)
		after.LookedAt = after.LookedAt || !edit.leavesUnread
		undo.note(t, before, after)
		return after, err
	}
	err = decider.decideAll(ctx, targets)
	if decider.result.Changed > 0 {
		err = cmp.Or(err, s.caller.Log(ctx, edit.logged(selection, watchesOf(targets))...))
	}
	if edit.Hidden != nil && *edit.Hidden {
		undo.Hiding = decider.result.Hiding
	}
	decider.result.Undo = undo
	return decider.result, err
}

func watchesOf(targets []target) words.Message {
	var watches []customer.Watch
	for _, t := range targets {
		watches = append(watches, t.watches...)
	}
	return watchesInWords(watches)
}

// applyTo tones an article's leading voice, or those of all the mentions that were named.
func (e TriageEdit) applyTo(d Decision, t target, directory *customer.Directory, by string) (Decision, error) {
	e.ForCustomer = e.ForCustomer || !t.isWhole
	return e.apply(d, directory, t.watches, by)
}

// articlesPerLock keeps a large edit from holding up the customer's others.
const articlesPerLock = 20_000

// decider carries out one edit.
type decider struct {
	Query
	by     string
	change func(Decision, target) (Decision, error)
	hidden *bool
	// countsMentions has the result count an article for each of its watches.
	countsMentions bool
	result         TriageResult
}

// decideAll takes each customer's lock in turn.
func (e *decider) decideAll(ctx context.Context, targets []target) error {
	for _, ofCustomer := range Fold(targets, func(t target) string { return t.watches[0].CustomerID }) {
		owner := customer.Key(ofCustomer[0].watches[0].CustomerID)
		for some := range slices.Chunk(ofCustomer, articlesPerLock) {
			if err := e.db.WithLock(ctx, db.CoverageLock(owner), func(ctx context.Context) error { return e.decide(ctx, owner, some) }); err != nil {
				return err
			}
		}
	}
	return nil
}

// decide needs the customer's lock. It writes only what changes, so that undoing a hiding leaves hidden what was so before.
func (e *decider) decide(ctx context.Context, customerKey uint64, targets []target) error {
	articles := make([]uint64, len(targets))
	for i, t := range targets {
		articles[i] = t.Article
	}
	stored, err := e.ofCustomers(func(key uint64) bool { return key == customerKey }).readDecided(ctx, articles)
	if err != nil {
		return err
	}
	var decisions []Decision
	var hidings []Hiding
	result := e.result
	for _, t := range targets {
		before := stored.of(customerKey, t.chosenRow)
		after, err := e.change(before, t)
		if err != nil {
			return err
		} else if !after.saysTheSame(before) || after.LookedAt != before.LookedAt {
			after.Version = db.NextVersion(before.Version)
			decisions = append(decisions, after)
		}
		toggled, count := e.toggled(stored, customerKey, t), len(t.watches)
		if t.isWhole && !e.countsMentions {
			count = 1
		}
		hidings, result.Selected = append(hidings, toggled...), result.Selected+count
		if len(toggled) > 0 || !after.saysTheSame(before) {
			result.Changed += count
		}
	}
	if len(hidings) > 0 && result.Hiding == 0 {
		if result.Hiding, err = nextStamp(ctx, e.db); err != nil {
			return err
		}
	}
	for i := range hidings {
		hidings[i].Version = result.Hiding
	}
	if err := db.Insert(ctx, e.db, "hidden", hidings...); err != nil {
		return err
	}
	e.result = result
	return db.Insert(ctx, e.db, "decisions", decisions...)
}

// toggled gives the hidings that an article needs. Putting back one of its mentions puts it back for its customer too.
func (e *decider) toggled(stored decided, customerKey uint64, t target) (hidings []Hiding) {
	if e.hidden == nil {
		return nil
	}
	owners := append(customer.IDsOf(t.watches), customerKey)
	if *e.hidden && t.isWhole {
		owners = []uint64{customerKey}
	} else if *e.hidden {
		owners = customer.IDsOf(t.watches)
	}
	for _, owner := range owners {
		if stored.isHidden(owner, t.Article) != *e.hidden {
			hidings = append(hidings, Hiding{Owner: owner, Article: t.Article, Hidden: *e.hidden, Who: e.by})
		}
	}
	return hidings
}

// HiddenBy says who has hidden an article from its customer, if anyone has, and which of its watches have it hidden alone.
func (s Analyst) HiddenBy(ctx context.Context, a Article) (whole Hiding, alone []customer.Watch, err error) {
	q, err := NewQuery(ctx, s.db, OfCustomer(a.Labels[0].CustomerID))
	if err != nil || len(q.customerKeys) == 0 {
		return whole, nil, err
	}
	stored, err := q.readDecided(ctx, []uint64{a.Number})
	alone = slices.DeleteFunc(slices.Clone(a.Labels), func(w customer.Watch) bool { return !stored.isHidden(w.ID, a.Number) })
	return stored.hidden[q.customerKeys[0]^a.Number], alone, err
}
