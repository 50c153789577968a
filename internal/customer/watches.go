package customer

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"medya/internal/caller"
	"medya/internal/db"
	"medya/internal/match/watch"
	"medya/internal/model"
	"medya/internal/temporal"
	"medya/internal/words"
)

// CheckWatch says what is wrong with a watch.
func CheckWatch(w Watch) error {
	if err := cmp.Or(caller.CheckName(w.Name), caller.CheckName(w.Customer)); err != nil {
		return err
	}
	_, err := watch.Parse(w.Query)
	return cmp.Or(err, checkRole(w.Role))
}

var rolesInTurkish = map[string]string{
	"kendi": Own, "kendisi": Own, "marka": Own, "kurum": Own,
	"rakip": Competitor, "konu": Topic, "gundem": Topic, "sektor": Topic,
}

// spellRole reads a role in English or Turkish, and leaves what is neither for checkRole to refuse.
func spellRole(typed string) string {
	bare := model.BareName(typed)
	return cmp.Or(rolesInTurkish[bare], bare, strings.TrimSpace(typed))
}

func checkRole(role string) error {
	if role != "" && !slices.Contains(WatchRoles, role) {
		return caller.Invalid("a watch's role is own, competitor or topic")
	}
	return nil
}

// WatchSubject names a watch in the log of changes.
func WatchSubject(w Watch) string { return w.Customer + "/" + w.Name }

var roleNames = map[string]words.Text{Own: "own", Competitor: "competitor", Topic: "topic"}

func watchChange(action words.Text, w Watch) []caller.Change {
	detail := []words.Message{words.Verbatim(fmt.Sprintf("%.1000s", w.Query))}
	if w.InShareOfVoice() {
		detail = append(detail, words.New(roleNames[w.Role]))
	}
	if w.FollowedOnly {
		detail = append(detail, words.New("followed feeds only"))
	}
	if w.Rematch {
		detail = append(detail, words.New("rematched"))
	}
	return caller.Changes(action, WatchSubject(w), words.Join("%s (%s)", detail...))
}

func roleChange(former, w Watch) []caller.Change {
	return caller.Changes("watch edit", WatchSubject(w), words.New("role %s, from %s", roleNames[w.Role], roleNames[former.Role]))
}

// Watches lists a customer's watches, or everyone's.
func (s Reader) Watches(ctx context.Context, customer string) ([]Watch, error) {
	c, err := s.FindOrAll(ctx, customer)
	if err != nil {
		return nil, err
	}
	watches, err := ReadWatches(ctx, s.db, c.ID, "")
	return s.VisibleWatches(watches), err
}

// Watch finds a watch by its name in any letter case, or by its ID. The customer is needed if several use that name.
func (s Reader) Watch(ctx context.Context, customer, name string) (Watch, error) {
	c, err := s.FindOrAll(ctx, customer)
	if err != nil {
		return Watch{}, err
	}
	named, err := ReadWatches(ctx, s.db, c.ID, name)
	if err != nil {
		return Watch{}, err
	}
	named = s.VisibleWatches(named)
	if id, err := strconv.ParseUint(name, 16, 64); err == nil && len(named) == 0 {
		if w, err := s.WatchByID(ctx, id); err != nil || c.ID == "" || c.ID == w.CustomerID {
			return w, err
		}
	}
	return caller.Pick(caller.AWatch, name, named, func(w Watch) string { return w.Name }, WatchSubject)
}

// WatchByID finds a watch whatever it is called by now.
func (s Reader) WatchByID(ctx context.Context, id uint64) (Watch, error) {
	return s.CurrentWatch(ctx, Watch{ID: id, Name: fmt.Sprintf("%016x", id)})
}

// CurrentWatch reads a watch again. An edit starts from that, and not from the copy that its author was shown.
func (s Reader) CurrentWatch(ctx context.Context, shown Watch) (Watch, error) {
	watches, err := ReadWatchesByID(ctx, s.db, shown.ID)
	found := s.VisibleWatches(slices.Collect(maps.Values(watches)))
	if err != nil || len(found) == 0 {
		return Watch{}, cmp.Or[error](err, &caller.NotFoundError{Noun: caller.AWatch, Name: shown.Name})
	}
	return found[0], nil
}

// checkNameIsFree refuses a watch whose name another of its customer's has.
func (s Analyst) checkNameIsFree(ctx context.Context, w Watch) error {
	named, err := ReadWatches(ctx, s.db, w.CustomerID, w.Name)
	for _, other := range named {
		if other.ID != w.ID {
			return &caller.ExistsError{Noun: caller.AWatch, Name: other.Name, Customer: other.Customer}
		}
	}
	return err
}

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

// AddWatch saves a new watch from its Customer, Name, Query, Role and FollowedOnly, and adds the customer if need be.
func (s Analyst) AddWatch(ctx context.Context, draft Watch) (SavedWatch, error) {
	watches := []Watch{
		{
			Customer: cmp.Or(draft.Customer, s.Usual()), Name: draft.Name, Query: draft.Query,
			Role: cmp.Or(spellRole(draft.Role), Topic), FollowedOnly: draft.FollowedOnly,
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
	Query, Role  *string
	FollowedOnly *bool
	// Rematch also drops the past mentions that the watch no longer matches.
	Rematch bool
	// MadeFrom is the query that Query was derived from, if it was. Another's edit since then is not overwritten.
	MadeFrom string
}

// Apply changes the fields that were given.
func (e WatchEdit) Apply(w *Watch) error {
	caller.SetIfGiven(&w.FollowedOnly, e.FollowedOnly)
	if e.Role != nil {
		w.Role = cmp.Or(spellRole(*e.Role), w.Role)
	}
	if e.Query == nil {
		return checkRole(w.Role)
	}
	if e.MadeFrom != "" && e.MadeFrom != w.Query {
		return &caller.NotFoundError{Noun: caller.AProposal, Name: *e.Query}
	}
	w.Query = *e.Query
	return CheckWatch(*w)
}

// onlyRole reports whether the edit names a role, and leaves what the watch finds as it is.
func (e WatchEdit) onlyRole(w Watch) bool {
	return e.Role != nil && !e.Rematch && (e.Query == nil || *e.Query == w.Query) && (e.FollowedOnly == nil || *e.FollowedOnly == w.FollowedOnly)
}

// EditWatch changes a watch and starts its look back, which a new role alone does not need.
func (s Analyst) EditWatch(ctx context.Context, shown Watch, edit WatchEdit) (SavedWatch, error) {
	var before map[uint64]bool
	if edit.Rematch {
		var err error
		before, err = ReadMentionedArticles(ctx, s.db, []uint64{shown.ID})
		if err != nil {
			return SavedWatch{}, err
		}
	}
	onlyRole := false
	w, err := s.editWatch(ctx, shown, func(_ context.Context, w *Watch) ([]caller.Change, error) {
		former := *w
		if err := edit.Apply(w); err != nil {
			return nil, err
		}
		onlyRole = edit.onlyRole(former)
		if onlyRole {
			return roleChange(former, *w), nil
		}
		w.LookBackAsked, w.Rematch = time.Now().UnixMicro(), edit.Rematch
		return watchChange("watch edit", *w), nil
	})
	if err != nil {
		return SavedWatch{}, err
	} else if onlyRole {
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

// WatchChoices lists at most limit of a customer's watches, or of everyone's, without their queries.
func (s Reader) WatchChoices(ctx context.Context, customer string, limit int) ([]Watch, error) {
	return readWatchChoices(ctx, s.db, s.caller.Actor.Scope(), customer, limit)
}

// VisibleWatches also keeps the queries, which are the agency's own work, from a client.
func (s Reader) VisibleWatches(all []Watch) []Watch {
	watches := caller.Visible(s.caller, all, func(w Watch) string { return w.CustomerID })
	for i := range watches {
		if s.caller.Actor.Role == caller.Client {
			watches[i].Query, watches[i].FollowedOnly = "", false
		}
	}
	return watches
}

// Reassign is this package's part of moving a watch. leave is called under the lock, before the watch changes hands.
func (s Analyst) Reassign(ctx context.Context, shown Watch, customer string, leave func(context.Context, Watch) error) (SavedWatch, error) {
	if err := caller.CheckName(customer); err != nil {
		return SavedWatch{}, err
	}
	var set *customerSet
	w, err := s.editWatch(ctx, shown, func(ctx context.Context, w *Watch) (_ []caller.Change, err error) {
		former := *w
		set, err = s.placeWith(ctx, w, customer)
		if err == nil && w.CustomerID != former.CustomerID {
			err = leave(ctx, former)
		}
		return caller.Changes("watch move", WatchSubject(*w), words.New("from %s", former.Customer)), err
	})
	if err != nil {
		return SavedWatch{}, err
	}
	return s.saved(ctx, w, set.added)
}
