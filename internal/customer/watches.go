package customer

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"medya/internal/caller"
	"medya/internal/match/watch"
	"medya/internal/model"
	"medya/internal/words"
)

// CheckWatch says what is wrong with a watch.
func CheckWatch(w Watch) error {
	if err := cmp.Or(caller.CheckName(w.Name), caller.CheckName(w.Customer)); err != nil {
		return err
	}
	_, err := watch.Parse(w.Query)
	return cmp.Or(err, checkRole(w))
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

// ParseRole reads a role in English or Turkish. Nothing typed gives "".
func ParseRole(typed string) (string, error) {
	role := spellRole(typed)
	if role != "" && !slices.Contains(WatchRoles, role) {
		return "", caller.Invalid("a watch's role is own, competitor or topic")
	}
	return role, nil
}

func checkRole(w Watch) error {
	if _, err := ParseRole(w.Role); err != nil || w.Voice == "" {
		return err
	} else if w.Role != Competitor {
		return caller.Invalid("only a competitor's watch is given a voice: own watches are one voice already, and a topic has none")
	}
	return caller.CheckName(w.Voice)
}

// usualRole is that of a new watch that is given none.
func usualRole(voice string) string {
	if voice != "" {
		return Competitor
	}
	return Topic
}

// WatchSubject names a watch in the log of changes.
func WatchSubject(w Watch) string { return w.Customer + "/" + w.Name }

// RoleNames has the roles as the log of changes says them.
var RoleNames = map[string]words.Text{Own: "own", Competitor: "competitor", Topic: "topic"}

func watchChange(action words.Text, w Watch) []caller.Change {
	detail := []words.Message{words.Verbatim(fmt.Sprintf("%.1000s", w.Query))}
	if w.InShareOfVoice() {
		detail = append(detail, words.New(RoleNames[w.Role]))
	}
	if w.Voice != "" {
		detail = append(detail, words.New("voice %q", w.Voice))
	}
	if w.Internal {
		detail = append(detail, words.New("internal"))
	}
	if w.FollowedOnly {
		detail = append(detail, words.New("followed feeds only"))
	}
	if w.Rematch {
		detail = append(detail, words.New("rematched"))
	}
	return caller.Changes(action, WatchSubject(w), words.Join("%s (%s)", detail...))
}

// standingChange is for an edit that leaves what the watch finds as it is.
func standingChange(former, w Watch) []caller.Change {
	var details []words.Message
	if w.Voice != former.Voice {
		details = append(details, words.New("voice %q", w.VoiceName()))
	}
	if w.Internal && !former.Internal {
		details = append(details, words.New("internal"))
	} else if w.Internal != former.Internal {
		details = append(details, words.New("no longer internal"))
	}
	if w.Role != former.Role || len(details) == 0 {
		details = append(details, words.New("role %s, from %s", RoleNames[w.Role], RoleNames[former.Role]))
	}
	return caller.Changes("watch edit", WatchSubject(w), details...)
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

func (s Reader) allVisible(ctx context.Context) ([]Watch, error) {
	directory, err := ReadDirectory(ctx, s.db)
	if err != nil {
		return nil, err
	}
	return s.VisibleWatches(slices.Clone(directory.Watches)), nil
}

// WatchChoices lists at most limit of a customer's watches, or of everyone's, in order.
func (s Reader) WatchChoices(ctx context.Context, customer string, limit int) ([]Watch, error) {
	watches, err := s.allVisible(ctx)
	watches = slices.DeleteFunc(watches, func(w Watch) bool { return customer != "" && w.Customer != customer })
	return watches[:min(len(watches), limit)], err
}

// VisibleWatches also keeps the internal watches and all queries, which are the agency's own work, from a client.
func (s Reader) VisibleWatches(all []Watch) []Watch {
	watches := caller.Visible(s.caller, all, func(w Watch) string { return w.CustomerID })
	if s.caller.Actor.Role != caller.Client {
		return watches
	}
	for i := range watches {
		watches[i].Query, watches[i].FollowedOnly = "", false
	}
	return slices.DeleteFunc(watches, func(w Watch) bool { return w.Internal })
}
