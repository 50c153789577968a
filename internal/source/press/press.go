// Package press holds the list of Turkey's news outlets, and reads others in its form. README.md credits its sources.
package press

import (
	"cmp"
	_ "embed"
	"errors"
	"io"
	"net/url"
	"slices"
	"strings"

	"medya/internal/caller"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/sheet"
	"medya/internal/words"
)

// BuiltIn is the list that comes with the program.
//
//go:embed turkiye.csv
var BuiltIn []byte

// Sources are the repositories on GitHub from which it was made.
const Sources = "ekizilkaya/yerel-medya-radari, bakinazik/rss, elerot/turkhabermerkezi, fargac/gazeteler-backend, mehmetsentc/mehmetsen"

// MaxRows is the most that a list may have.
const MaxRows = 20_000

// Row is an outlet with one of its feeds. Any of the two addresses may be empty, but not both.
type Row struct {
	Domain   string `json:"domain"`
	Name     string `json:"name"`
	Kind     string `json:"kind"`
	Province string `json:"province"`
	Home     string `json:"home"`
	Feed     string `json:"feed"`
	Timezone string `json:"timezone,omitempty"`
}

// Source is the site to which the row's feeds belong: the home page's host, unless that is not under the outlet's domain.
func (r Row) Source() string {
	if host := address.SourceOf(r.Home); address.Within(host, address.HostOfOutlet(r.Domain)) {
		return host
	}
	return address.HostOfOutlet(r.Domain)
}

var columns = []sheet.Column{
	{IsKey: true, MayBeBlank: true, Names: []string{"domain", "alan adı"}},
	{MayBeBlank: true, Names: []string{"name", "ad", "yayın"}},
	{MayBeBlank: true, Names: []string{"kind", "tür"}},
	{MayBeBlank: true, Names: []string{"province", "il"}},
	{IsKey: true, MayBeBlank: true, IsAddress: true, Names: []string{"home", "ana sayfa", "web sitesi"}},
	{MayBeBlank: true, IsAddress: true, Names: []string{"feed", "akış", "rss"}},
	{MayBeBlank: true, Names: []string{"timezone", "saat dilimi"}},
}

// List has the rows that could be read, and a problem for each other one.
type List struct {
	Rows           []Row
	Problems       []error
	IgnoredColumns []string
}

// Read takes a workbook or CSV.
func Read(content []byte) (list List, err error) {
	table, err := sheet.Read(content, columns...)
	if errors.Is(err, sheet.ErrNoHeader) {
		return list, words.Errorf("%s: the file needs the columns domain, name, kind, province, home and feed", err)
	} else if err != nil {
		return list, err
	} else if len(table.Rows) > MaxRows {
		return list, words.Errorf("the file has more than the limit of %d rows", MaxRows)
	}
	list.IgnoredColumns = table.Ignored
	for _, listed := range table.Rows {
		row, err := rowOf(listed.Cells)
		if err = cmp.Or(listed.Err, listed.CheckWidth(), err); err != nil {
			list.Problems = append(list.Problems, words.Errorf("line %d: %s", listed.Line, err))
		} else {
			list.Rows = append(list.Rows, row)
		}
	}
	return list, nil
}

func rowOf(cells []string) (row Row, err error) {
	var domainErr, kindErr, homeErr, feedErr, zoneErr error
	row = Row{Name: strings.Join(strings.Fields(cells[1]), " "), Province: model.SpellProvince(cells[3]), Timezone: cells[6]}
	row.Domain, domainErr = address.ParseOutlet(cmp.Or(cells[0], cells[4], cells[5]))
	row.Kind, kindErr = model.ParseKind(cells[2])
	if cells[4]+cells[5] == "" {
		cells[4] = cells[0]
	}
	row.Home, homeErr = plainAddress(cells[4])
	row.Feed, feedErr = plainAddress(cells[5])
	if row.Timezone != "" {
		_, zoneErr = model.ParseZone(row.Timezone)
	}
	if row.Name != "" {
		err = caller.CheckName(row.Name)
	}
	return row, cmp.Or(err, domainErr, kindErr, homeErr, feedErr, zoneErr)
}

func plainAddress(typed string) (string, error) {
	if typed == "" {
		return "", nil
	}
	u, err := address.Parse(typed)
	return cmp.Or(u, new(url.URL)).String(), err
}

// Write writes rows as CSV that Read reads back.
func Write(w io.Writer, rows []Row) error {
	file, err := sheet.NewCSV(w, ',')
	err = cmp.Or(err, file.Write("domain", "name", "kind", "province", "home", "feed", "timezone"))
	for _, r := range rows {
		err = cmp.Or(err, file.Write(r.Domain, r.Name, r.Kind, r.Province, r.Home, r.Feed, r.Timezone))
	}
	return cmp.Or(err, file.Close())
}

// Choice picks rows by what was typed. Its zero value picks all.
type Choice struct{ Kinds, Provinces []string }

// Pick lets a kind that is named pass where it has no province, so that one choice has the nationals and a province's papers.
func (c Choice) Pick(rows []Row) (picked []Row, err error) {
	kinds, provinces := map[string]bool{}, map[string]bool{}
	for _, typed := range c.Kinds {
		kind, err := model.ParseKind(typed)
		if err != nil {
			return nil, err
		}
		kinds[kind] = true
	}
	for _, typed := range c.Provinces {
		province := model.SpellProvince(typed)
		if !slices.Contains(model.Provinces(), province) && !slices.ContainsFunc(rows, func(r Row) bool { return r.Province == province }) {
			return nil, words.Errorf("%q is not a province of Turkey", typed)
		}
		provinces[province] = true
	}
	for _, r := range rows {
		isEverywhere := kinds[r.Kind] && r.Province == "" && r.Kind != model.Local
		if (len(kinds) == 0 || kinds[r.Kind]) && (len(provinces) == 0 || provinces[r.Province] || isEverywhere) {
			picked = append(picked, r)
		}
	}
	return picked, nil
}

// Outlets counts the different ones among rows.
func Outlets(rows []Row) int {
	domains := map[string]bool{}
	for _, r := range rows {
		domains[r.Domain] = true
	}
	return len(domains)
}
