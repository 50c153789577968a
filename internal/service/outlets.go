package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/sheet"
	"medya/internal/store"
	"medya/internal/store/mirror"
)

// parseOutlet takes an outlet's domain from a typed domain or address.
func parseOutlet(typed string) (string, error) {
	source, err := address.ParseSource(typed)
	return address.Publisher(source), asInvalid(err)
}

// Outlets lists those that have a feed, a name or a setting.
func (s Analyst) Outlets(ctx context.Context) ([]model.OutletView, error) {
	return s.store.OutletViews(ctx)
}

// Outlet finds an outlet by any of its domains, or by its name in any spelling. A domain need not be known.
func (s *Service) Outlet(ctx context.Context, typed string) (model.OutletView, error) {
	domain, notDomain := parseOutlet(typed)
	if notDomain == nil {
		outlets, err := s.store.Outlets(ctx)
		if err != nil {
			return model.OutletView{}, err
		}
		return s.outletView(ctx, outlets.Of(domain).Domain)
	}
	all, err := s.store.OutletViews(ctx)
	if err != nil {
		return model.OutletView{}, err
	}
	found, err := pick(AnOutlet, model.BareName(typed), all,
		func(o model.OutletView) string { return model.BareName(o.Name) }, func(o model.OutletView) string { return o.Domain })
	if errors.Is(err, model.ErrNotFound) {
		err = &NotFoundError{AnOutlet, typed}
	}
	return found, err
}

func (s *Service) outletView(ctx context.Context, domain string) (model.OutletView, error) {
	views, err := s.store.OutletViews(ctx, domain)
	return append(views, model.OutletView{Domain: domain, Name: domain})[0], err
}

// OutletEdit names what to change, as it was typed. A nil field stays, and an empty one is cleared.
type OutletEdit struct {
	Name, Kind, Province, Reach *string
}

func (e OutletEdit) apply(o *model.Outlet) (err error) {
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
	for _, name := range []string{o.Name, o.Province} {
		if name != "" {
			err = cmp.Or(err, checkName(name))
		}
	}
	return asInvalid(err)
}

func outletChange(action string, o model.Outlet) []model.Change {
	return logged(action, o.Domain, fmt.Sprintf("name %q, kind %q, province %q, reach %d", o.Name, o.Kind, o.Province, o.Reach))
}

// editOutlets stores what edit returns in the turn, and returns once that is in force for the next poll.
func (s Admin) editOutlets(ctx context.Context, edit func(model.Outlets) ([]model.Outlet, []model.Change, error)) error {
	err := s.edit(ctx, store.FeedsTurn, func(ctx context.Context) ([]model.Change, error) {
		outlets, err := s.store.Outlets(ctx)
		if err != nil {
			return nil, err
		}
		changed, changes, err := edit(outlets)
		if err != nil {
			return nil, err
		}
		return changes, s.store.SaveOutlets(ctx, changed...)
	})
	if err == nil {
		mirror.AwaitWorkers()
	}
	return err
}

// SetOutlet changes an outlet, which need not be known yet.
func (s Admin) SetOutlet(ctx context.Context, typed string, edit OutletEdit) (model.OutletView, error) {
	shown, err := s.Outlet(ctx, typed)
	if err != nil {
		return shown, err
	}
	err = s.editOutlets(ctx, func(outlets model.Outlets) ([]model.Outlet, []model.Change, error) {
		o := outlets.Of(shown.Domain)
		err := edit.apply(&o)
		return []model.Outlet{o}, outletChange("outlet set", o), err
	})
	if err != nil {
		return shown, err
	}
	return s.Outlet(ctx, shown.Domain)
}

// MergeOutlet makes a domain count as another outlet, in past mentions too. That outlet takes what it lacks from this one.
func (s Admin) MergeOutlet(ctx context.Context, typed, typedTarget string) (model.OutletView, error) {
	domain, domainErr := parseOutlet(typed)
	target, targetErr := s.Outlet(ctx, typedTarget)
	if err := cmp.Or(domainErr, targetErr); err != nil {
		return target, err
	}
	err := s.editOutlets(ctx, func(outlets model.Outlets) (changed []model.Outlet, _ []model.Change, _ error) {
		merged, into := cmp.Or(outlets[domain], model.Outlet{Domain: domain}), outlets.Of(target.Domain)
		if into.Domain == domain {
			return nil, nil, invalid("%s and %s are one outlet already", typed, typedTarget)
		}
		into.Kind, into.Province, into.Reach = cmp.Or(into.Kind, merged.Kind), cmp.Or(into.Province, merged.Province), cmp.Or(into.Reach, merged.Reach)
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
		return append(changed, merged), logged("outlet merge", domain, "into "+into.Domain), nil
	})
	if err != nil {
		return target, err
	}
	return s.Outlet(ctx, target.Domain)
}

// UnmergeOutlet makes a domain an outlet of its own again.
func (s Admin) UnmergeOutlet(ctx context.Context, typed string) (model.OutletView, error) {
	domain, err := parseOutlet(typed)
	if err != nil {
		return model.OutletView{}, err
	}
	err = s.editOutlets(ctx, func(outlets model.Outlets) ([]model.Outlet, []model.Change, error) {
		o := outlets[domain]
		if o.MergedInto == "" {
			return nil, nil, invalid("%s is not merged into another outlet", domain)
		}
		changes := logged("outlet unmerge", domain, "from "+o.MergedInto)
		o.MergedInto = ""
		return []model.Outlet{o}, changes, nil
	})
	if err != nil {
		return model.OutletView{}, err
	}
	return s.outletView(ctx, domain)
}
