package customer

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strconv"
	"strings"
	"time"

	"medya/internal/caller"
	"medya/internal/db"
	"medya/internal/model"
	"medya/internal/sheet"
	"medya/internal/words"
)

var watchColumns = []sheet.Column{
	{IsKey: true, Names: []string{"query", "sorgu", "keywords", "anahtar kelimeler", "anahtar kelime"}},
	{Names: []string{"name", "watch", "ad", "adi", "isim", "takip"}},
	{Names: []string{"customer", "client", "müşteri"}},
	{Names: []string{"followed only", "yalnizca takip edilenler"}},
	{Names: []string{"role", "rol", "rolü"}},
	{Names: []string{"voice", "ses"}},
	{Names: []string{"internal", "dahili", "iç kullanım"}},
}

// listedWatch is a row of a list of watches.
type listedWatch struct {
	Watch
	// These are nil where the row does not say.
	followedOnly, internal *bool
}

// readWatchList gives a problem for each row that is not one. A watch without a
// name is named after its query.
func readWatchList(rows []sheet.Row, customer string, spell func(customer string) string) (watches []listedWatch, problems []error) {
	type first struct {
		line  int
		query string
	}
	met := map[[2]string]first{}
	oneLine := func(cell string) string { return strings.Join(strings.Fields(cell), " ") }
	for _, row := range rows {
		w := Watch{Query: row.Cells[0], Name: oneLine(cmp.Or(row.Cells[1], row.Cells[0])), Customer: spell(cmp.Or(oneLine(row.Cells[2]), customer))}
		w.Role, w.Voice = spellRole(row.Cells[4]), oneLine(row.Cells[5])
		if w.Voice != "" {
			w.Role = cmp.Or(w.Role, Competitor)
		}
		internal, internalErr := sheet.YesOrNo(row.Cells[6])
		followedOnly, answerErr := sheet.YesOrNo(row.Cells[3])
		key, err := [2]string{w.Customer, model.FoldName(w.Name)}, cmp.Or(row.Err, row.CheckWidth(), CheckWatch(w), answerErr, internalErr)
		earlier, repeated := met[key]
		if err == nil && repeated && earlier.query != w.Query {
			err = words.Errorf("line %d gives the watch %q another query", earlier.line, w.Name)
		}
		if err != nil {
			problems = append(problems, words.Errorf("line %d: %s", row.Line, err))
		} else if !repeated {
			watches, met[key] = append(watches, listedWatch{w, followedOnly, internal}), first{row.Line, w.Query}
		}
	}
	return watches, problems
}

// WatchImport is what came of a list of watches.
type WatchImport struct {
	Added          int      `json:"added"`
	Changed        int      `json:"changed"`
	Unchanged      int      `json:"unchanged"`
	IgnoredColumns []string `json:"ignored_columns,omitempty"`
	// Queries are those of all rows that could be read.
	Queries      []string        `json:"-"`
	Problems     []error         `json:"-"`
	NewCustomers []Added         `json:"-"`
	LookBack     PendingLookBack `json:"-"`

	needsLookBack bool
}

// ImportWatches adds and changes the watches in a workbook or a CSV file. customer is that of rows that name none.
func (s Analyst) ImportWatches(ctx context.Context, content []byte, customer string) (result WatchImport, err error) {
	table, err := sheet.Read(content, watchColumns...)
	if errors.Is(err, sheet.ErrNoHeader) {
		return result, caller.Invalid("%s: the file needs the columns name and query, and may have customer", err)
	} else if err != nil {
		return result, caller.AsInvalid(err)
	}
	firstSpelling := map[string]string{}
	listed, problems := readWatchList(table.Rows, cmp.Or(customer, s.Usual()), func(typed string) string {
		key := model.FoldName(typed)
		firstSpelling[key] = cmp.Or(firstSpelling[key], typed)
		return firstSpelling[key]
	})
	result.Problems, result.IgnoredColumns = problems, table.Ignored
	err = s.saveTogether(ctx, listed, &result)
	return result, err
}

// PutWatches adds some watches at once, with one look back. Those that exist are changed, so it may be repeated.
func (s Analyst) PutWatches(ctx context.Context, watches []Watch) error {
	listed := make([]listedWatch, len(watches))
	for i, w := range watches {
		listed[i].Watch = w
	}
	return s.saveTogether(ctx, listed, &WatchImport{})
}

func (s Analyst) saveTogether(ctx context.Context, listed []listedWatch, result *WatchImport) error {
	var asked int64
	err := s.caller.Edit(ctx, db.CustomersLock, func(ctx context.Context) ([]caller.Change, error) {
		asked = time.Now().UnixMicro()
		return s.saveListed(ctx, listed, asked, result)
	})
	if err != nil || !result.needsLookBack {
		return err
	}
	caller.AwaitMirrors()
	result.LookBack, err = s.startLookBack(ctx, asked, false)
	return err
}

func (s Analyst) saveListed(ctx context.Context, listed []listedWatch, asked int64, result *WatchImport) (changes []caller.Change, err error) {
	set, customersErr := s.readCustomers(ctx)
	stored, watchesErr := ReadWatches(ctx, s.db, "", "")
	if err := cmp.Or(customersErr, watchesErr); err != nil {
		return nil, err
	}
	exact, folded := map[[2]string]Watch{}, map[[2]string]Watch{}
	for _, w := range stored {
		exact[[2]string{w.CustomerID, w.Name}], folded[[2]string{w.CustomerID, model.FoldName(w.Name)}] = w, w
	}
	var toSave []Watch
	for _, row := range listed {
		c := set.findOrAdd(row.Customer)
		if !s.caller.Sees(c.ID) {
			return nil, &caller.NotFoundError{Noun: caller.ACustomer, Name: row.Customer}
		}
		old := cmp.Or(exact[[2]string{c.ID, row.Name}], folded[[2]string{c.ID, model.FoldName(row.Name)}])
		w := cmp.Or(old, Watch{CustomerID: c.ID, Customer: c.Name, Name: row.Name})
		w.Query, result.Queries = row.Query, append(result.Queries, row.Query)
		caller.SetIfGiven(&w.FollowedOnly, row.followedOnly)
		findsTheSame := w == old
		w.Role, w.Voice = cmp.Or(row.Role, w.Role), cmp.Or(row.Voice, w.Voice)
		if w.Role != Competitor {
			w.Voice = ""
		}
		caller.SetIfGiven(&w.Internal, row.internal)
		action := words.Text("watch edit")
		switch {
		case w == old:
			result.Unchanged++
			continue
		case findsTheSame:
			result.Changed++
			toSave, changes = append(toSave, w), append(changes, standingChange(old, w)...)
			continue
		case old.ID == 0:
			action = "watch add"
			result.Added++
		default:
			result.Changed++
		}
		w.LookBackAsked, w.Rematch, result.needsLookBack = asked, false, true
		toSave, changes = append(toSave, w), append(changes, watchChange(action, w)...)
	}
	result.NewCustomers = set.added
	if err := s.saveAdded(ctx, set); err != nil {
		return nil, err
	}
	return changes, SaveWatches(ctx, s.db, toSave)
}

// WriteWatchList writes watches as CSV that ImportWatches reads back.
func WriteWatchList(w io.Writer, watches []Watch, separator rune) error {
	file, err := sheet.NewCSV(w, separator)
	err = cmp.Or(err, file.Write("customer", "name", "query", "followed_only", "role", "voice", "internal"))
	for _, one := range watches {
		err = cmp.Or(err, file.Write(one.Customer, one.Name, one.Query, strconv.FormatBool(one.FollowedOnly), one.Role, one.Voice, strconv.FormatBool(one.Internal)))
	}
	return cmp.Or(err, file.Close())
}
