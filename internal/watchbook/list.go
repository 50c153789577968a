package watchbook

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"medya/internal/model"
	"medya/internal/sheet"
)

var columns = []sheet.Column{
	{Required: true, Names: []string{"query", "sorgu", "keywords", "anahtar kelimeler", "anahtar kelime"}},
	{Names: []string{"name", "watch", "ad", "adi", "isim", "takip"}},
	{Names: []string{"customer", "client", "müşteri"}},
}

// ReadList reads watches from CSV, and gives a problem for each row that is not one. A watch without a
// name is named after its query.
func ReadList(content []byte, customer string, spell func(customer string) string) (watches []model.Watch, problems []error, err error) {
	text, err := sheet.Text(content)
	if err != nil {
		return nil, nil, err
	}
	if strings.Count(text, "\n") > sheet.MaxRows {
		return nil, nil, sheet.ErrTooManyRows
	}
	rows, err := sheet.Read(text, columns...)
	if err != nil {
		return nil, nil, fmt.Errorf("%w: the file needs the columns name and query, and may have customer", err)
	}
	type first struct {
		line  int
		query string
	}
	met := map[[2]string]first{}
	oneLine := func(cell string) string { return strings.Join(strings.Fields(cell), " ") }
	for _, row := range rows {
		w := model.Watch{Query: row.Cells[0], Name: oneLine(cmp.Or(row.Cells[1], row.Cells[0])), Customer: spell(cmp.Or(oneLine(row.Cells[2]), customer))}
		key, err := [2]string{w.Customer, w.Name}, cmp.Or(row.Err, Check(w))
		earlier, repeated := met[key]
		switch {
		case len(row.Extra) > 0:
			err = errors.New("the row has more cells than the header: put a cell that holds the separator in quotes")
		case err == nil && repeated && earlier.query != w.Query:
			err = fmt.Errorf("line %d gives the watch %q another query", earlier.line, w.Name)
		}
		if err != nil {
			problems = append(problems, fmt.Errorf("line %d: %w", row.Line, err))
		} else if !repeated {
			watches, met[key] = append(watches, w), first{row.Line, w.Query}
		}
	}
	return watches, problems, nil
}
