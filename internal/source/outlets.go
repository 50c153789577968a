package source

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strings"

	"medya/internal/caller"
	"medya/internal/db"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/sheet"
	"medya/internal/words"
)

// parseOutlet takes an outlet's domain from a typed domain or address.
func parseOutlet(typed string) (string, error) {
	outlet, err := address.ParseOutlet(typed)
	return outlet, caller.AsInvalid(err)
}

// Outlets lists those that have a feed, a name or a setting.
func (s Analyst) Outlets(ctx context.Context) ([]OutletView, error) {
	return readOutletViews(ctx, s.db)
}

// Outlet finds an outlet by any of its domains, or by its name in any spelling. A domain need not be known.
func (s Reader) Outlet(ctx context.Context, typed string) (OutletView, error) {
	domain, notDomain := parseOutlet(typed)
	if notDomain == nil {
		outlets, err := ReadOutlets(ctx, s.db)
		if err != nil {
			return OutletView{}, err
		}
		return s.outletView(ctx, outlets.Of(domain).Domain)
	}
	all, err := readOutletViews(ctx, s.db)
	if err != nil {
		return OutletView{}, err
	}
	found, err := caller.Pick(caller.AnOutlet, model.BareName(typed), all,
		func(o OutletView) string { return model.BareName(o.Name) }, func(o OutletView) string { return o.Domain })
	if errors.Is(err, model.ErrNotFound) {
		err = &caller.NotFoundError{Noun: caller.AnOutlet, Name: typed}
	}
	return found, err
}

func (s Reader) outletView(ctx context.Context, domain string) (OutletView, error) {
	views, err := readOutletViews(ctx, s.db, domain)
	return append(views, OutletView{Domain: domain, Name: domain})[0], err
}

// OutletEdit names what to change, as it was typed. A nil field stays, and an empty one is cleared.
type OutletEdit struct {
	Name, Kind, Province, Reach, Tier, Rate *string
}

func (e OutletEdit) apply(o *Outlet) (err error) {
	if e.Name != nil {
		o.Name = strings.Join(strings.Fields(*e.Name), " ")
	}
	if e.Province != nil {
		o.Province = model.SpellProvince(*e.Province)
	}
	if e.Kind != nil {
		o.Kind, err = model.ParseKind(*e.Kind)
	}
	if e.Reach != nil && err == nil {
		o.Reach, err = sheet.WholeNumber(*e.Reach)
	}
	if e.Tier != nil && err == nil {
		o.Tier, err = parseTier(*e.Tier)
	}
	if e.Rate != nil && err == nil {
		var lira float64
		lira, err = sheet.Amounts{}.Read(*e.Rate)
		o.Rate = uint64(math.Round(lira))
	}
	for _, name := range []string{o.Name, o.Province} {
		if name != "" {
			err = cmp.Or(err, caller.CheckName(name))
		}
	}
	return caller.AsInvalid(err)
}

// parseTier takes "1", "Tier 1", "1. kademe" or "A".
func parseTier(typed string) (uint8, error) {
	bare := strings.NewReplacer("tier", "", "kademe", "", "seviye", "").Replace(model.BareName(typed))
	for tier, spellings := range [LastTier + 1][]string{{"", "0"}, {"1", "a", "i"}, {"2", "b", "ii"}, {"3", "c", "iii"}} {
		if slices.Contains(spellings, bare) {
			return uint8(tier), nil
		}
	}
	return 0, words.Errorf("%q is no tier: write 1, 2 or 3", typed)
}

var kindNames = map[string]words.Text{model.National: "national", model.Local: "local", model.Trade: "trade", model.Agency: "agency"}

func outletChange(action words.Text, o Outlet) []caller.Change {
	detail := words.New("name %q, kind %q, province %q, reach %d", o.Name, kindNames[o.Kind], o.Province, o.Reach)
	if o.Tier > 0 || o.Rate > 0 {
		return caller.Changes(action, o.Domain, detail, words.New("tier %d, rate %d", int(o.Tier), o.Rate))
	}
	return caller.Changes(action, o.Domain, detail)
}

// editOutlets stores what edit returns under the lock, and returns once that is in force for the next poll.
func (s Admin) editOutlets(ctx context.Context, edit func(Outlets) ([]Outlet, []caller.Change, error)) error {
	err := s.caller.Edit(ctx, db.FeedsLock, func(ctx context.Context) ([]caller.Change, error) {
		outlets, err := ReadOutlets(ctx, s.db)
		if err != nil {
			return nil, err
		}
		changed, changes, err := edit(outlets)
		if err != nil {
			return nil, err
		}
		return changes, SaveOutlets(ctx, s.db, changed...)
	})
	if err == nil {
		caller.AwaitMirrors()
	}
	return err
}

// SetOutlet changes an outlet, which need not be known yet.
func (s Admin) SetOutlet(ctx context.Context, typed string, edit OutletEdit) (OutletView, error) {
	shown, err := s.Outlet(ctx, typed)
	if err != nil {
		return shown, err
	}
	err = s.editOutlets(ctx, func(outlets Outlets) ([]Outlet, []caller.Change, error) {
		o := outlets.Of(shown.Domain)
		err := edit.apply(&o)
		return []Outlet{o}, outletChange("outlet set", o), err
	})
	if err != nil {
		return shown, err
	}
	return s.Outlet(ctx, shown.Domain)
}

// MergeOutlet makes a domain count as another outlet, in past mentions too. That outlet takes what it lacks from this one.
func (s Admin) MergeOutlet(ctx context.Context, typed, typedTarget string) (OutletView, error) {
	domain, domainErr := parseOutlet(typed)
	target, targetErr := s.Outlet(ctx, typedTarget)
	if err := cmp.Or(domainErr, targetErr); err != nil {
		return target, err
	}
	err := s.editOutlets(ctx, func(outlets Outlets) (changed []Outlet, _ []caller.Change, _ error) {
		merged, into := cmp.Or(outlets[domain], Outlet{Domain: domain}), outlets.Of(target.Domain)
		if into.Domain == domain {
			return nil, nil, caller.Invalid("%s and %s are one outlet already", typed, typedTarget)
		}
		into.Kind, into.Province, into.Reach = cmp.Or(into.Kind, merged.Kind), cmp.Or(into.Province, merged.Province), cmp.Or(into.Reach, merged.Reach)
		into.Tier, into.Rate = cmp.Or(into.Tier, merged.Tier), cmp.Or(into.Rate, merged.Rate)
		if target.Name != target.Domain { // so that the other's feeds cannot rename it
			into.Name = target.Name
		}
		merged.MergedInto, changed = into.Domain, append(changed, into)
		for _, o := range outlets {
			if o.MergedInto == domain {
				o.MergedInto = into.Domain
				changed = append(changed, o)
			}
		}
		return append(changed, merged), caller.Changes("outlet merge", domain, words.New("into %s", into.Domain)), nil
	})
	if err != nil {
		return target, err
	}
	return s.Outlet(ctx, target.Domain)
}

// UnmergeOutlet makes a domain an outlet of its own again.
func (s Admin) UnmergeOutlet(ctx context.Context, typed string) (OutletView, error) {
	domain, err := parseOutlet(typed)
	if err != nil {
		return OutletView{}, err
	}
	err = s.editOutlets(ctx, func(outlets Outlets) ([]Outlet, []caller.Change, error) {
		o := outlets[domain]
		if o.MergedInto == "" {
			return nil, nil, caller.Invalid("%s is not merged into another outlet", domain)
		}
		changes := caller.Changes("outlet unmerge", domain, words.New("from %s", o.MergedInto))
		o.MergedInto = ""
		return []Outlet{o}, changes, nil
	})
	if err != nil {
		return OutletView{}, err
	}
	return s.outletView(ctx, domain)
}
