package coverage

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"medya/internal/caller"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/model"
	"medya/internal/words"
)

// mostUndone keeps an Undo small enough for a form.
const mostUndone = 10_000

// Undo says what one edit has changed. It travels with the page, so it needs no table and any worker can carry it out.
// A forged one can do nothing that its analyst could not do by an edit.
type Undo struct {
	// At is when the edit was made, and Since when the oldest of its articles was first seen.
	At, Since time.Time
	Hiding    int64
	Steps     []undoStep
	articles  int
}

// undoStep is for the articles of a customer that the edit has changed alike.
type undoStep struct {
	CustomerKey       uint64
	Articles, Reports []uint64
	Before, After     undoable
}

// undoable is the part of a Decision that can be taken back.
type undoable struct {
	Tags                        []string
	Marked                      bool
	Negative, Positive, Neutral []uint64
}

func undoableOf(d Decision) undoable {
	return undoable{d.Tags, d.Marked, d.Negative, d.Positive, d.Neutral}
}

func (u undoable) decision() Decision {
	return Decision{Tags: u.Tags, Marked: u.Marked, Negative: u.Negative, Positive: u.Positive, Neutral: u.Neutral}
}

func (u undoable) equals(other undoable) bool { return u.decision().saysTheSame(other.decision()) }

func (u *Undo) note(t target, former, edited Decision) {
	before, after := undoableOf(former), undoableOf(edited)
	if before.equals(after) {
		return
	} else if u.articles++; u.articles > mostUndone {
		return
	}
	at := slices.IndexFunc(u.Steps, func(s undoStep) bool {
		return s.CustomerKey == former.CustomerKey && s.Before.equals(before) && s.After.equals(after)
	})
	if at < 0 {
		at, u.Steps = len(u.Steps), append(u.Steps, undoStep{CustomerKey: former.CustomerKey, Before: before, After: after})
	}
	step := &u.Steps[at]
	step.Articles, u.Since = append(step.Articles, t.Article), earlier(u.Since, t.FirstSeen)
	if !slices.Contains(step.Reports, t.Story) {
		step.Reports = append(step.Reports, t.Story)
	}
}

// String is empty if there is nothing to take back, or too much.
func (u Undo) String() string {
	if u.Hiding == 0 && u.Steps == nil || u.articles > mostUndone {
		return ""
	}
	text, _ := json.Marshal(u) // it has nothing that JSON cannot say
	return string(text)
}

// edit takes back those parts of the step that an article still has as the step left them.
func (step undoStep) edit(now Decision, directory *customer.Directory, watches []customer.Watch) TriageEdit {
	before, after := step.Before.decision(), step.After.decision()
	edit := TriageEdit{AddTags: model.WithoutTags(before.Tags, after.Tags), RemoveTags: model.WithoutTags(after.Tags, before.Tags), Tones: map[uint64]string{}}
	if now.Marked == after.Marked {
		edit.Marked = &before.Marked
	}
	for _, w := range watches {
		if voice := directory.VoiceOf(w); now.toneOf(voice) == after.toneOf(voice) {
			edit.Tones[w.ID] = before.toneOf(voice)
		}
	}
	return edit
}

// stepOf finds an article's step, or for a reprint that has come since, that of its earlier copies.
func (u Undo) stepOf(customerKey uint64, t target) (undoStep, bool) {
	at := slices.IndexFunc(u.Steps, func(s undoStep) bool { return s.CustomerKey == customerKey && slices.Contains(s.Articles, t.Article) })
	if at < 0 {
		at = slices.IndexFunc(u.Steps, func(s undoStep) bool { return s.CustomerKey == customerKey && slices.Contains(s.Reports, t.Story) })
	}
	if at < 0 {
		return undoStep{}, false
	}
	return u.Steps[at], true
}

// Undo takes back an edit, also from the reprints that have taken it over. What a colleague has changed since stays.
func (s Analyst) Undo(ctx context.Context, written string) error {
	var u Undo
	if json.Unmarshal([]byte(written), &u) != nil {
		return caller.Invalid("that cannot be undone")
	}
	ctx = context.WithoutCancel(ctx)
	if u.Hiding != 0 {
		if err := s.UndoHiding(ctx, u.Hiding); err != nil {
			return err
		}
	}
	q, err := s.Articles(ctx, Filter{WithHidden: true, Since: u.Since.Add(-eventReach)})
	if err != nil {
		return err
	}
	var owners, articles, reports []uint64
	for _, step := range u.Steps {
		owners, articles, reports = append(owners, step.CustomerKey), append(articles, step.Articles...), append(reports, step.Reports...)
	}
	q = q.ofCustomers(func(key uint64) bool { return slices.Contains(owners, key) })
	mentions, err := q.readChosen(ctx, "(article IN "+db.Keys(articles)+" OR found_at >= "+db.Moment(u.At)+")", "story IN "+db.Keys(reports))
	if err != nil {
		return err
	}
	targets, by := selector{q}.targetsOf(nil, mentions), s.caller.Actor.Name
	undoing := decider{Query: q, by: by, change: func(d Decision, t target) (Decision, error) {
		step, found := u.stepOf(d.CustomerKey, t)
		if !found {
			return d, nil
		}
		return step.edit(d, q.facts.directory, t.watches).apply(d, q.facts.directory, t.watches, by)
	}}
	if err := undoing.decideAll(ctx, targets); err != nil || undoing.result.Changed == 0 {
		return err
	}
	first := ArticleID(customer.Key(targets[0].watches[0].CustomerID), targets[0].Article)
	what := words.New("%s (%s)", words.Text("an article"), watchesOf(targets))
	return s.caller.Log(ctx, caller.ChangesOfID("article triage", first, what, words.New("undone"))...)
}

// StillHidden counts what UndoHiding would put back.
func (s Analyst) StillHidden(ctx context.Context, undo int64) (int, error) {
	q, err := s.Articles(ctx, Filter{})
	if err != nil {
		return 0, err
	}
	hidden, err := q.readHiddenWith(ctx, undo)
	return len(hidden), err
}

// UndoHiding puts back just what one edit hid, with the reprints that have followed it.
func (s Analyst) UndoHiding(ctx context.Context, undo int64) error {
	q, err := s.Articles(ctx, Filter{})
	if err != nil {
		return err
	}
	hidden, err := q.readHiddenWith(ctx, undo)
	if err != nil {
		return err
	}
	names := map[uint64]string{}
	for _, w := range q.watches {
		names[w.ID], names[customer.Key(w.CustomerID)] = customer.WatchSubject(w), w.Customer
	}
	var changes []caller.Change
	stamp, err := nextStamp(ctx, s.db)
	for i, h := range hidden {
		hidden[i].Hidden, hidden[i].Who, hidden[i].Version = false, s.caller.Actor.Name, stamp
		if i < mostSelected {
			what := words.New("%s (%s)", words.Text("an article"), words.Verbatim(names[h.Owner]))
			changes = append(changes, caller.ChangesOfID("article unhide", ArticleID(h.Owner, h.Article), what, words.New("undone"))...)
		}
	}
	if err != nil {
		return err
	} else if err := db.Insert(ctx, s.db, "hidden", hidden...); err != nil {
		return err
	}
	return s.caller.Log(ctx, changes...)
}
