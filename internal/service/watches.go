package service

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"medya/internal/match"
	"medya/internal/match/watch"
	"medya/internal/model"
	"medya/internal/store"
	"medya/internal/store/mirror"
	"medya/internal/temporal"
)

// checkWatch says what is wrong with a watch.
func checkWatch(w model.Watch) error {
	if err := cmp.Or(checkName(w.Name), checkName(w.Customer)); err != nil {
		return err
	}
	_, err := watch.Parse(w.Query)
	return cmp.Or(err, checkRole(w.Role))
}

var rolesInTurkish = map[string]string{
	"kendi": model.Own, "kendisi": model.Own, "marka": model.Own, "kurum": model.Own,
	"rakip": model.Competitor, "konu": model.Topic, "gundem": model.Topic, "sektor": model.Topic,
}

// spellRole reads a role in English or Turkish, and leaves what is neither for checkRole to refuse.
func spellRole(typed string) string {
	bare := model.BareName(typed)
	return cmp.Or(rolesInTurkish[bare], bare, strings.TrimSpace(typed))
}

func checkRole(role string) error {
	if role != "" && !slices.Contains(model.WatchRoles, role) {
		return invalid("a watch's role is own, competitor or topic")
	}
	return nil
}

func watchSubject(w model.Watch) string { return w.Customer + "/" + w.Name }

func watchChange(action string, w model.Watch) []model.Change {
	detail := fmt.Sprintf("%.1000s", w.Query)
	if w.InShareOfVoice() {
		detail += " (" + w.Role + ")"
	}
	if w.FollowedOnly {
		detail += " (followed feeds only)"
	}
	if w.Rematch {
		detail += " (rematched)"
	}
	return logged(action, watchSubject(w), detail)
}

func roleChange(former, w model.Watch) []model.Change {
	return logged("watch edit", watchSubject(w), "role "+w.Role+", from "+former.Role)
}

// Watches lists a customer's watches, or everyone's.
func (s *Service) Watches(ctx context.Context, customer string) ([]model.Watch, error) {
	c, err := s.customerOrAll(ctx, customer)
	if err != nil {
		return nil, err
	}
	watches, err := s.store.Watches(ctx, c.ID, "")
	return s.visibleWatches(watches), err
}

// Watch finds a watch by its name in any letter case, or by its ID. The customer is needed if several use that name.
func (s *Service) Watch(ctx context.Context, customer, name string) (model.Watch, error) {
	c, err := s.customerOrAll(ctx, customer)
	if err != nil {
		return model.Watch{}, err
	}
	named, err := s.store.Watches(ctx, c.ID, name)
	if err != nil {
		return model.Watch{}, err
	}
	named = s.visibleWatches(named)
	if id, err := strconv.ParseUint(name, 16, 64); err == nil && len(named) == 0 {
		if w, err := s.WatchByID(ctx, id); err != nil || c.ID == "" || c.ID == w.CustomerID {
			return w, err
		}
	}
	return pick(AWatch, name, named, func(w model.Watch) string { return w.Name }, watchSubject)
}

// WatchByID finds a watch whatever it is called by now.
func (s *Service) WatchByID(ctx context.Context, id uint64) (model.Watch, error) {
	return s.current(ctx, model.Watch{ID: id, Name: fmt.Sprintf("%016x", id)})
}

// current reads a watch again. An edit starts from that, and not from the copy that its author was shown.
func (s *Service) current(ctx context.Context, shown model.Watch) (model.Watch, error) {
	watches, err := s.store.WatchesByID(ctx, shown.ID)
	found := s.visibleWatches(slices.Collect(maps.Values(watches)))
	if err != nil || len(found) == 0 {
		return model.Watch{}, cmp.Or[error](err, &NotFoundError{AWatch, shown.Name})
	}
	return found[0], nil
}

// checkNameIsFree refuses a watch whose name another of its customer's has.
func (s Analyst) checkNameIsFree(ctx context.Context, w model.Watch) error {
	named, err := s.store.Watches(ctx, w.CustomerID, w.Name)
	for _, other := range named {
		if other.ID != w.ID {
			return &ExistsError{AWatch, other.Name, other.Customer}
		}
	}
	return err
}

// SavedWatch is a watch that is in force for the next poll.
type SavedWatch struct {
	model.Watch
	NewCustomers []NewCustomer
	// FollowsNothing is set for a watch that is limited to its customer's feeds, when there are none.
	FollowsNothing bool
	LookBack       LookBack
}

func (s Analyst) saved(ctx context.Context, w model.Watch, added []NewCustomer) (SavedWatch, error) {
	mirror.AwaitWorkers()
	result := SavedWatch{Watch: w, NewCustomers: added}
	if !w.FollowedOnly {
		return result, nil
	}
	follows, err := s.store.Followers(ctx, w.CustomerID)
	result.FollowsNothing = len(follows) == 0
	return result, err
}

func (s Analyst) savedWithLookBack(ctx context.Context, w model.Watch, added []NewCustomer) (SavedWatch, error) {
	result, err := s.saved(ctx, w, added)
	if err == nil {
		result.LookBack, err = s.startLookBack(ctx, w.LookBackAsked, w.Rematch)
	}
	return result, err
}

// AddWatch saves a new watch from its Customer, Name, Query, Role and FollowedOnly, and adds the customer if need be.
func (s Analyst) AddWatch(ctx context.Context, draft model.Watch) (SavedWatch, error) {
	watches := []model.Watch{{Customer: cmp.Or(draft.Customer, s.usualCustomer()), Name: draft.Name, Query: draft.Query, Role: cmp.Or(spellRole(draft.Role), model.Topic), FollowedOnly: draft.FollowedOnly}}
	w := &watches[0]
	if err := checkWatch(*w); err != nil {
		return SavedWatch{}, err
	}
	var set *customerSet
	err := s.edit(ctx, store.CustomersTurn, func(ctx context.Context) (_ []model.Change, err error) {
		set, err = s.placeWith(ctx, w, w.Customer)
		if err != nil {
			return nil, err
		}
		w.LookBackAsked = time.Now().UnixMicro()
		return watchChange("watch add", *w), s.store.SaveWatches(ctx, watches)
	})
	if err != nil {
		return SavedWatch{}, err
	}
	return s.savedWithLookBack(ctx, *w, set.added)
}

// placeWith gives a watch to a customer, who is added if need be, unless the watch's name is taken there.
func (s Analyst) placeWith(ctx context.Context, w *model.Watch, customer string) (*customerSet, error) {
	set, err := s.readCustomers(ctx)
	if err != nil {
		return nil, err
	}
	c := set.findOrAdd(customer)
	if !s.sees(c.ID) {
		return nil, &NotFoundError{ACustomer, customer}
	}
	w.CustomerID, w.Customer = c.ID, c.Name
	if err := s.checkNameIsFree(ctx, *w); err != nil {
		return nil, err
	}
	return set, s.saveAdded(ctx, set)
}

// editWatch changes a watch as it is now, in the turn. change returns what to log.
func (s Analyst) editWatch(ctx context.Context, shown model.Watch, change func(context.Context, *model.Watch) ([]model.Change, error)) (model.Watch, error) {
	watches := make([]model.Watch, 1)
	err := s.edit(ctx, store.CustomersTurn, func(ctx context.Context) (_ []model.Change, err error) {
		watches[0], err = s.current(ctx, shown)
		if err != nil {
			return nil, err
		}
		changes, err := change(ctx, &watches[0])
		if err != nil {
			return nil, err
		}
		return changes, s.store.SaveWatches(ctx, watches)
	})
	return watches[0], err
}

// WatchEdit names what to change. A nil field stays.
type WatchEdit struct {
	Query, Role  *string
	FollowedOnly *bool
	// Rematch also drops the past mentions that the watch no longer matches.
	Rematch bool
	// madeFrom is the query that Query was derived from, if it was. Another's edit since then is not overwritten.
	madeFrom string
}

func (e WatchEdit) apply(w *model.Watch) error {
	setIfGiven(&w.FollowedOnly, e.FollowedOnly)
	if e.Role != nil {
		w.Role = cmp.Or(spellRole(*e.Role), w.Role)
	}
	if e.Query == nil {
		return checkRole(w.Role)
	}
	if e.madeFrom != "" && e.madeFrom != w.Query {
		return &NotFoundError{AProposal, *e.Query}
	}
	w.Query = *e.Query
	return checkWatch(*w)
}

// onlyRole reports whether the edit names a role, and leaves what the watch finds as it is.
func (e WatchEdit) onlyRole(w model.Watch) bool {
	return e.Role != nil && !e.Rematch && (e.Query == nil || *e.Query == w.Query) && (e.FollowedOnly == nil || *e.FollowedOnly == w.FollowedOnly)
}

// EditWatch changes a watch and starts its look back, which a new role alone does not need.
func (s Analyst) EditWatch(ctx context.Context, shown model.Watch, edit WatchEdit) (SavedWatch, error) {
	var before map[uint64]bool
	if edit.Rematch {
		var err error
		before, err = s.store.MentionedArticles(ctx, []uint64{shown.ID})
		if err != nil {
			return SavedWatch{}, err
		}
	}
	onlyRole := false
	w, err := s.editWatch(ctx, shown, func(_ context.Context, w *model.Watch) ([]model.Change, error) {
		former := *w
		if err := edit.apply(w); err != nil {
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

// Dropping is what a rematch would do.
type Dropping struct {
	// Items are those whose mentions it drops, the newest first, and Of counts all of the watch's.
	Items []model.Text
	Of    int
}

// PreviewRematch changes nothing.
func (s Analyst) PreviewRematch(ctx context.Context, w model.Watch, edit WatchEdit) (dropping Dropping, err error) {
	if err := edit.apply(&w); err != nil {
		return dropping, err
	}
	mentioned, err := s.store.MentionedArticles(ctx, []uint64{w.ID})
	if err != nil {
		return dropping, err
	}
	dropping.Of = len(mentioned)
	err = match.NoLongerMatched(ctx, s.store, w, func(text model.Text) { dropping.Items = append(dropping.Items, text.Listed()) })
	slices.SortFunc(dropping.Items, model.NewestFirst)
	return dropping, err
}

// RenameWatch keeps the watch's ID, and with that its mentions, alerts and Atom address.
func (s Analyst) RenameWatch(ctx context.Context, shown model.Watch, name string) (model.Watch, error) {
	return s.editWatch(ctx, shown, func(ctx context.Context, w *model.Watch) ([]model.Change, error) {
		former := w.Name
		w.Name = name
		return logged("watch rename", watchSubject(*w), "from "+former), cmp.Or(checkName(name), s.checkNameIsFree(ctx, *w))
	})
}

// MovedWatch is a watch that has another customer.
type MovedWatch struct {
	SavedWatch
	// EndedAlerts and EndedAtom say what led to the former customer's people.
	EndedAlerts []model.Alert
	EndedAtom   bool
}

// MoveWatch gives a watch with its mentions to another customer, who is added if need be. Its alerts and its Atom
// address end first, so that the former customer is sent nothing of the new one's.
func (s Analyst) MoveWatch(ctx context.Context, shown model.Watch, customer string) (moved MovedWatch, err error) {
	if err := checkName(customer); err != nil {
		return moved, err
	}
	var set *customerSet
	w, err := s.editWatch(ctx, shown, func(ctx context.Context, w *model.Watch) (_ []model.Change, err error) {
		former := *w
		set, err = s.placeWith(ctx, w, customer)
		if err == nil && w.CustomerID != former.CustomerID {
			moved.EndedAlerts, moved.EndedAtom, err = s.endReceiversOf(ctx, former)
		}
		return logged("watch move", watchSubject(*w), "from "+former.Customer), err
	})
	if err != nil {
		return moved, err
	}
	moved.SavedWatch, err = s.saved(ctx, w, set.added)
	return moved, err
}

func (s Analyst) endReceiversOf(ctx context.Context, w model.Watch) (ended []model.Alert, hadAtom bool, err error) {
	alerts, alertsErr := s.Alerts(ctx)
	token, tokenErr := s.store.WatchToken(ctx, w.ID)
	if err := cmp.Or(alertsErr, tokenErr); err != nil {
		return nil, false, err
	}
	var changes []model.Change
	for _, alert := range alerts {
		if alert.WatchID == w.ID {
			alert.Removed = true
			ended, changes = append(ended, alert), append(changes, alertChange("alert remove", alert)...)
		}
	}
	if token != "" {
		changes = append(changes, logged("watch feed --revoke", watchSubject(w), "")...)
	}
	if err := cmp.Or(s.store.SaveAlert(ctx, ended...), s.store.UnshareWatch(ctx, w.ID)); err != nil {
		return nil, false, err
	}
	return ended, token != "", s.log(ctx, changes...)
}

// RemoveWatch ends a watch with its mentions and alerts. Items left unmatched fall under the short retention again.
func (s Analyst) RemoveWatch(ctx context.Context, shown model.Watch) error {
	_, err := s.editWatch(ctx, shown, func(_ context.Context, w *model.Watch) ([]model.Change, error) {
		w.Removed, w.Rematch = true, false
		return watchChange("watch remove", *w), nil
	})
	if err != nil {
		return err
	}
	mirror.AwaitWorkers()
	s.hurry(ctx, temporal.SweepWorkflow)
	return nil
}
