package customer

import (
	"cmp"
	"context"
	"strings"
	"time"

	"medya/internal/caller"
	"medya/internal/db"
	"medya/internal/temporal"
	"medya/internal/words"
)

// SavedWatch is a watch that is in force for the next poll.
type SavedWatch struct {
	Watch
	NewCustomers []Added
	// FollowsNothing is set for a watch that is limited to its customer's feeds, when there are none.
	FollowsNothing bool
	LookBack       PendingLookBack
}

func (s Analyst) saved(ctx context.Context, w Watch, added []Added) (SavedWatch, error) {
	caller.AwaitMirrors()
	result := SavedWatch{Watch: w, NewCustomers: added}
	if !w.FollowedOnly {
		return result, nil
	}
	follows, err := ReadFollowers(ctx, s.db, w.CustomerID)
	result.FollowsNothing = len(follows) == 0
	return result, err
}

func (s Analyst) savedWithLookBack(ctx context.Context, w Watch, added []Added) (SavedWatch, error) {
	result, err := s.saved(ctx, w, added)
	if err == nil {
		result.LookBack, err = s.startLookBack(ctx, w.LookBackAsked, w.Rematch)
	}
	return result, err
}

// AddWatch saves a new watch from its Customer, Name, Query, Role, Voice, Internal and FollowedOnly, and adds the customer if need be.
func (s Analyst) AddWatch(ctx context.Context, draft Watch) (SavedWatch, error) {
	watches := []Watch{
		{
			Customer: cmp.Or(draft.Customer, s.Usual()), Name: draft.Name, Query: draft.Query,
			Role: cmp.Or(spellRole(draft.Role), usualRole(draft.Voice)), Voice: strings.TrimSpace(draft.Voice),
			Internal: draft.Internal, FollowedOnly: draft.FollowedOnly,
		},
	}
	w := &watches[0]
	if err := CheckWatch(*w); err != nil {
		return SavedWatch{}, err
	}
	var set *customerSet
	err := s.caller.Edit(ctx, db.CustomersLock, func(ctx context.Context) (_ []caller.Change, err error) {
		set, err = s.placeWith(ctx, w, w.Customer)
		if err != nil {
			return nil, err
		}
		w.LookBackAsked = time.Now().UnixMicro()
		return watchChange("watch add", *w), SaveWatches(ctx, s.db, watches)
	})
	if err != nil {
		return SavedWatch{}, err
	}
	return s.savedWithLookBack(ctx, *w, set.added)
}

// placeWith gives a watch to a customer, who is added if need be, unless the watch's name is taken there.
func (s Analyst) placeWith(ctx context.Context, w *Watch, customer string) (*customerSet, error) {
	set, err := s.readCustomers(ctx)
	if err != nil {
		return nil, err
	}
	c := set.findOrAdd(customer)
	if !s.caller.Sees(c.ID) {
		return nil, &caller.NotFoundError{Noun: caller.ACustomer, Name: customer}
	}
	w.CustomerID, w.Customer = c.ID, c.Name
	if err := s.checkNameIsFree(ctx, *w); err != nil {
		return nil, err
	}
	return set, s.saveAdded(ctx, set)
}

// editWatch changes a watch as it is now, under the lock. change returns what to log.
func (s Analyst) editWatch(ctx context.Context, shown Watch, change func(context.Context, *Watch) ([]caller.Change, error)) (Watch, error) {
	watches := make([]Watch, 1)
	err := s.caller.Edit(ctx, db.CustomersLock, func(ctx context.Context) (_ []caller.Change, err error) {
		watches[0], err = s.CurrentWatch(ctx, shown)
		if err != nil {
			return nil, err
		}
		changes, err := change(ctx, &watches[0])
		if err != nil {
			return nil, err
		}
		return changes, SaveWatches(ctx, s.db, watches)
	})
	return watches[0], err
}

// WatchEdit names what to change. A nil field stays.
type WatchEdit struct {
	Query, Role, Voice     *string
	FollowedOnly, Internal *bool
	// Rematch also drops the past mentions that the watch no longer matches.
	Rematch bool
	// MadeFrom is the query that Query was derived from, if it was. Another's edit since then is not overwritten.
	MadeFrom string
}

// Apply changes the fields that were given.
func (e WatchEdit) Apply(w *Watch) error {
	caller.SetIfGiven(&w.FollowedOnly, e.FollowedOnly)
	caller.SetIfGiven(&w.Internal, e.Internal)
	if e.Role != nil {
		w.Role = cmp.Or(spellRole(*e.Role), w.Role)
	}
	if e.Voice != nil && strings.TrimSpace(*e.Voice) != w.Voice {
		w.Voice = strings.TrimSpace(*e.Voice)
		if e.Role == nil && w.Role == Topic {
			w.Role = usualRole(w.Voice)
		}
	} else if w.Role != Competitor {
		w.Voice = ""
	}
	if e.Query == nil {
		return checkRole(*w)
	}
	if e.MadeFrom != "" && e.MadeFrom != w.Query {
		return &caller.NotFoundError{Noun: caller.AProposal, Name: *e.Query}
	}
	w.Query = *e.Query
	return CheckWatch(*w)
}

// onlyStanding reports whether the edit names a role, a voice or who sees the watch, and leaves what it finds as it is.
func (e WatchEdit) onlyStanding(w Watch) bool {
	return (e.Role != nil || e.Voice != nil || e.Internal != nil) && !e.Rematch &&
		(e.Query == nil || *e.Query == w.Query) && (e.FollowedOnly == nil || *e.FollowedOnly == w.FollowedOnly)
}

// EditWatch changes a watch and starts its look back, unless it finds the same as before.
func (s Analyst) EditWatch(ctx context.Context, shown Watch, edit WatchEdit) (SavedWatch, error) {
	var before map[uint64]bool
	if edit.Rematch {
		var err error
		before, err = ReadMentionedArticles(ctx, s.db, []uint64{shown.ID})
		if err != nil {
			return SavedWatch{}, err
		}
	}
	onlyStanding := false
	w, err := s.editWatch(ctx, shown, func(_ context.Context, w *Watch) ([]caller.Change, error) {
		former := *w
		if err := edit.Apply(w); err != nil {
			return nil, err
		}
		onlyStanding = edit.onlyStanding(former)
		if onlyStanding {
			return standingChange(former, *w), nil
		}
		w.LookBackAsked, w.Rematch = time.Now().UnixMicro(), edit.Rematch
		return watchChange("watch edit", *w), nil
	})
	if err != nil {
		return SavedWatch{}, err
	} else if onlyStanding {
		return SavedWatch{Watch: w}, nil
	}
	result, err := s.savedWithLookBack(ctx, w, nil)
	result.LookBack.watchID, result.LookBack.before = w.ID, before
	return result, err
}

// RenameWatch keeps the watch's ID, and with that its mentions, alerts and Atom address.
func (s Analyst) RenameWatch(ctx context.Context, shown Watch, name string) (Watch, error) {
	return s.editWatch(ctx, shown, func(ctx context.Context, w *Watch) ([]caller.Change, error) {
		former := w.Name
		w.Name = name
		return caller.Changes("watch rename", WatchSubject(*w), words.New("from %s", former)), cmp.Or(caller.CheckName(name), s.checkNameIsFree(ctx, *w))
	})
}

// Decline notes that an exception which was proposed for the watch is not wanted.
func (s Analyst) Decline(ctx context.Context, shown Watch, proposal string) error {
	_, err := s.editWatch(ctx, shown, func(_ context.Context, w *Watch) ([]caller.Change, error) {
		w.Declined = strings.TrimSpace(w.Declined + " " + proposal)
		return caller.Changes("watch tune", WatchSubject(*w), words.New("declined an exception")), nil
	})
	return err
}

// RemoveWatch ends a watch with its mentions and alerts. Items left unmatched fall under the short retention again.
func (s Analyst) RemoveWatch(ctx context.Context, shown Watch) error {
	_, err := s.editWatch(ctx, shown, func(_ context.Context, w *Watch) ([]caller.Change, error) {
		w.Removed, w.Rematch = true, false
		return watchChange("watch remove", *w), nil
	})
	if err != nil {
		return err
	}
	caller.AwaitMirrors()
	s.caller.WakeWorkflows(ctx, temporal.SweepWorkflow)
	return nil
}

// Reassign is this package's part of moving a watch. leave is called under the lock, before the watch changes hands.
func (s Analyst) Reassign(ctx context.Context, shown Watch, customer string, leave func(ctx context.Context, former, moved Watch) error) (SavedWatch, error) {
	if err := caller.CheckName(customer); err != nil {
		return SavedWatch{}, err
	}
	var set *customerSet
	w, err := s.editWatch(ctx, shown, func(ctx context.Context, w *Watch) (_ []caller.Change, err error) {
		former := *w
		set, err = s.placeWith(ctx, w, customer)
		if err == nil && w.CustomerID != former.CustomerID {
			err = leave(ctx, former, *w)
		}
		return caller.Changes("watch move", WatchSubject(*w), words.New("from %s", former.Customer)), err
	})
	if err != nil {
		return SavedWatch{}, err
	}
	return s.saved(ctx, w, set.added)
}
