package outside

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"medya/internal/coverage"
	"medya/internal/db"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/source"
)

// outletFinder gives clippings the outlets that feeds would give them, where it can.
type outletFinder struct {
	labels *source.OutletLabels
	// byName has "" for a name that several outlets have.
	byName map[string]string
	// viewers are sites whose links a file gives for several outlets, as a clipping service's own.
	viewers map[string]bool
	// newNames are for the outlets that have none yet.
	newNames map[string]string
}

func newOutletFinder(ctx context.Context, conn *db.DB, clippings []clipping) (*outletFinder, error) {
	labels, err := source.ReadOutletLabels(ctx, conn)
	if err != nil {
		return nil, err
	}
	f := &outletFinder{labels, map[string]string{}, map[string]bool{}, map[string]string{}}
	for domain, name := range labels.All() {
		label, _, _ := strings.Cut(domain, ".")
		key := model.BareName(cmp.Or(name, label))
		if other, isTaken := f.byName[key]; !isTaken || source.IsOffline(other) {
			f.byName[key] = domain
		} else if !source.IsOffline(domain) {
			f.byName[key] = ""
		}
	}
	firstName := map[string]string{}
	for _, c := range clippings {
		if c.link == "" || c.outletName == "" {
			continue
		}
		site, name := address.OutletOf(c.link), model.BareName(c.outletName)
		label, _, _ := strings.Cut(model.FoldName(site), ".")
		if first, isMet := firstName[site]; !isMet {
			firstName[site] = name
		} else if first != name && !strings.Contains(name, model.BareName(label)) && !strings.Contains(first, model.BareName(label)) {
			f.viewers[site] = true
		}
	}
	return f, nil
}

func (f *outletFinder) outletOf(c clipping) string {
	site, name := "", model.BareName(c.outletName)
	if c.medium == coverage.Online && c.link != "" {
		site = address.OutletOf(c.link)
	}
	if name == "" || f.labels.Has(site) && !f.viewers[site] {
		return site
	} else if known := f.byName[name]; known != "" && (!source.IsOffline(known) || site == "" || f.viewers[site]) {
		return known
	} else if domain, isDomain := domainIn(c.outletName); isDomain {
		return domain
	}
	if site == "" || f.viewers[site] {
		site = offlineDomain(name)
	}
	if f.byName[name] = site; f.labels.Of(site) == site && f.newNames[site] == "" {
		f.newNames[site] = c.outletName
	}
	return site
}

// domainIn takes "ege.example" for a domain, and "T.C. Resmî Gazete" for a name.
func domainIn(name string) (domain string, isDomain bool) {
	if !strings.Contains(strings.Trim(name, "."), ".") || strings.Contains(name, " ") {
		return "", false
	}
	domain, err := address.ParseOutlet(name)
	return domain, err == nil
}

// offlineDomain is the same for every spelling of a name, so that each file finds the same outlet.
func offlineDomain(bareName string) string {
	const longestLabel = 63
	if len(bareName) > longestLabel || strings.Trim(bareName, "abcdefghijklmnopqrstuvwxyz0123456789") != "" {
		bareName = fmt.Sprintf("%016x", address.Hash(bareName))
	}
	return bareName + source.OfflineEnding
}

func (f *outletFinder) saveNames(ctx context.Context, conn *db.DB, used map[string]bool) error {
	var names []source.OutletName
	for domain, name := range f.newNames {
		if used[domain] {
			names = append(names, source.OutletName{Domain: domain, Name: name})
		}
	}
	return source.SaveOutletNames(ctx, conn, names...)
}

func (f *outletFinder) nameOf(outlet string) string {
	return cmp.Or(f.newNames[outlet], f.labels.Of(outlet))
}
