package source

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"medya/internal/caller"
	"medya/internal/model"
	"medya/internal/sheet"
	"medya/internal/words"
)

var outletColumns = []sheet.Column{
	{Required: true, Names: []string{
		"domain", "alan adi", "alanadi", "website", "web site", "web sitesi", "web adresi", "internet sitesi",
		"site adresi", "url", "address", "adres", "link", "site", "web",
	}},
	{Names: []string{"name", "outlet name", "outlet", "yayin adi", "mecra adi", "site adi", "ad", "adi", "isim", "yayin", "mecra", "kaynak", "title"}},
	{Names: []string{"kind", "type", "tür", "türü", "yayin türü", "mecra türü", "tip", "kapsam"}},
	{Names: []string{"province", "il", "ili", "şehir", "city"}},
	{Names: []string{"reach", "audience", "erişim", "aylik erişim", "günlük erişim", "ziyaretçi", "tiraj"}},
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

// ImportOutlets sets what a CSV file says of outlets. An empty cell changes nothing.
func (s Admin) ImportOutlets(ctx context.Context, content []byte) (result OutletImport, err error) {
	text, err := sheet.Text(content)
	if err != nil {
		return result, caller.AsInvalid(err)
	} else if strings.Count(text, "\n") > sheet.MaxRows {
		return result, caller.AsInvalid(sheet.ErrTooManyRows)
	}
	rows, err := sheet.Read(text, outletColumns...)
	if err != nil {
		return result, caller.Invalid("%s: the file needs the column domain (alan adı), and may have name, kind, province and reach (ad, tür, il, erişim)", err)
	}
	result.IgnoredColumns = sheet.IgnoredColumns(content, outletColumns...)
	err = s.editOutlets(ctx, func(outlets Outlets) (changed []Outlet, changes []caller.Change, _ error) {
		for _, o := range result.apply(rows, outlets) {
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
		err := cmp.Or(row.Err, domainErr, editOf(row).apply(&o))
		switch {
		case len(row.Extra) > 0:
			err = words.Errorf("the row has more cells than the header: put a cell that holds the separator in quotes")
		case err == nil && repeated && o != listed[earlier.place]:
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
		if sheet.IsBlank(row.Cells[column]) {
			return nil
		}
		return &row.Cells[column]
	}
	return OutletEdit{Name: given(1), Kind: given(2), Province: given(3), Reach: given(4)}
}
