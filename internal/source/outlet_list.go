package source

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"medya/internal/caller"
	"medya/internal/model"
	"medya/internal/sheet"
	"medya/internal/words"
)

var outletColumns = []sheet.Column{
	{IsKey: true, IsAddress: true, Names: []string{
		"domain", "alan adi", "alanadi", "website", "web site", "web sitesi", "web adresi", "internet sitesi",
		"site adresi", "url", "address", "adres", "link", "site", "web",
	}},
	{MayBeBlank: true, Names: []string{
		"name", "outlet name", "outlet", "yayin adi", "mecra adi", "site adi", "ad", "adi", "isim", "yayin", "mecra", "kaynak", "title",
	}},
	{MayBeBlank: true, Names: []string{"kind", "type", "tür", "türü", "yayin türü", "mecra türü", "tip", "kapsam"}},
	{MayBeBlank: true, Names: []string{"province", "il", "ili", "şehir", "city"}},
	{MayBeBlank: true, Names: []string{"reach", "audience", "erişim", "aylik erişim", "günlük erişim", "ziyaretçi", "tiraj"}},
	{MayBeBlank: true, Names: []string{"tier", "kademe", "seviye", "önem"}},
	{MayBeBlank: true, Names: []string{"rate", "tarife", "birim fiyat", "reklam eşdeğeri", "reklam değeri", "advertising value", "ave"}},
}

// OutletImport is what came of a list of outlets.
type OutletImport struct {
	Changed        int      `json:"changed"`
	Unchanged      int      `json:"unchanged"`
	Bad            int      `json:"bad"`
	IgnoredColumns []string `json:"ignored_columns,omitempty"`
	// UnknownProvinces were stored as they were typed, and are none of Turkey's.
	UnknownProvinces []string `json:"unknown_provinces,omitempty"`
	Problems         []error  `json:"-"`
}

// ImportOutlets sets what a workbook or a CSV file says of outlets. An empty cell changes nothing.
func (s Admin) ImportOutlets(ctx context.Context, content []byte) (result OutletImport, err error) {
	table, err := sheet.Read(content, outletColumns...)
	if errors.Is(err, sheet.ErrNoHeader) {
		return result, caller.Invalid("%s: the file needs the column domain (alan adı), and may have name, kind, province and reach (ad, tür, il, erişim)", err)
	} else if err != nil {
		return result, caller.AsInvalid(err)
	}
	result.IgnoredColumns = table.Ignored
	err = s.editOutlets(ctx, func(outlets Outlets) (changed []Outlet, changes []caller.Change, _ error) {
		for _, o := range result.apply(table.Rows, outlets) {
			if o == outlets.Of(o.Domain) {
				result.Unchanged++
				continue
			}
			changed, changes = append(changed, o), append(changes, outletChange("outlet import", o)...)
			if o.Province != "" && !slices.Contains(model.Provinces(), o.Province) && !slices.Contains(result.UnknownProvinces, o.Province) {
				result.UnknownProvinces = append(result.UnknownProvinces, o.Province)
			}
		}
		result.Changed, result.Bad = len(changed), len(result.Problems)
		return changed, changes, nil
	})
	return result, err
}

// apply gives the outlets as the rows would have them, and notes the rows that cannot be read.
func (r *OutletImport) apply(rows []sheet.Row, outlets Outlets) (listed []Outlet) {
	type first struct{ line, place int }
	met := map[string]first{}
	for _, row := range rows {
		domain, domainErr := parseOutlet(row.Cells[0])
		o := outlets.Of(domain)
		earlier, repeated := met[o.Domain]
		if repeated {
			o = listed[earlier.place]
		}
		err := cmp.Or(row.Err, row.CheckWidth(), domainErr, editOf(row).apply(&o))
		if err == nil && repeated && o != listed[earlier.place] {
			err = words.Errorf("line %d says something else of the outlet %s", earlier.line, o.Domain)
		}
		if err != nil {
			r.Problems = append(r.Problems, words.Errorf("line %d: %s", row.Line, err))
		} else if !repeated {
			met[o.Domain], listed = first{row.Line, len(listed)}, append(listed, o)
		}
	}
	return listed
}

func editOf(row sheet.Row) OutletEdit {
	given := func(column int) *string {
		if row.Cells[column] == "" {
			return nil
		}
		return &row.Cells[column]
	}
	return OutletEdit{Name: given(1), Kind: given(2), Province: given(3), Reach: given(4), Tier: given(5), Rate: given(6)}
}
