package outside

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/model"
	"medya/internal/settings"
	"medya/internal/sheet"
	"medya/internal/words"
)

// Upload is a spreadsheet of coverage, and what a person has said of it.
type Upload struct {
	Customer, FileName string
	Content            []byte
	Layout
	// Medium is for rows that name none, and Watch for those in which no watch finds its words. Both may be empty.
	Medium, Watch string
}

// mostShown bounds the examples of a Result.
const mostShown = 12

// Result is what came of an upload, or would. Each row is in one of Added, Known, Unmatched, Withdrawn and Bad.
type Result struct {
	ID        model.SenderID `json:"id,omitempty" doc:"That of the import, if anything was added."`
	Customer  string         `json:"customer"`
	Rows      int            `json:"rows"`
	Added     int            `json:"added"`
	Known     int            `json:"known" doc:"The customer has them already, or the file has them twice."`
	Unmatched int            `json:"unmatched" doc:"Left out, as no watch finds its words in them."`
	Withdrawn int            `json:"withdrawn" doc:"Left out, as they have been taken down or erased."`
	Bad       int            `json:"bad"`
	Assigned  int            `json:"assigned" doc:"Those of the added that went to the watch for the rest."`
	Media     map[string]int `json:"media" doc:"The added, by medium."`
	FirstDay  string         `json:"first_day,omitempty"`
	LastDay   string         `json:"last_day,omitempty"`

	Columns         map[Field]string `json:"columns" doc:"The heading that each field was read from."`
	Remembered      bool             `json:"remembered,omitempty" doc:"Set if columns were assigned as for an earlier file."`
	IgnoredColumns  []string         `json:"ignored_columns,omitempty"`
	IgnoredSheets   []string         `json:"ignored_sheets,omitempty"`
	Sample          []Sample         `json:"sample"`
	UnmatchedTitles []string         `json:"unmatched_titles,omitempty" doc:"The first few."`
	// Layout is the one that the file was read by.
	Layout   Layout  `json:"-"`
	Problems []error `json:"-"`
}

// Sample is a row as it was understood.
type Sample struct {
	Day    string `json:"day"`
	Outlet string `json:"outlet_name"`
	Title  string `json:"title"`
	Link   string `json:"link"`
	Tone   string `json:"tone"`
	coverage.Clipping
	Watches []string `json:"watches"`
}

// QuestionError refuses a file until a person has said more of its Layout. It is a caller.InvalidError.
type QuestionError struct {
	Question words.Message
	// SoFar has the file's headings, and the columns that were recognised.
	SoFar *Result
}

func (e *QuestionError) Error() string { return e.Question.String() }

func (e *QuestionError) Unwrap() error { return caller.Invalid("%s", e.Question) }

// Preview says what Import would do.
func (s Analyst) Preview(ctx context.Context, upload Upload) (Result, error) {
	done, err := s.caller.AdmitUpload(ctx)
	if err != nil {
		return Result{}, err
	}
	defer done()
	p, err := s.plan(ctx, upload)
	if err != nil {
		return Result{}, err
	}
	p.describe()
	return *p.result, nil
}

// Import adds all of a file's new rows, or none.
func (s Analyst) Import(ctx context.Context, upload Upload) (Result, error) {
	done, err := s.caller.AdmitUpload(ctx)
	if err != nil {
		return Result{}, err
	}
	defer done()
	p, err := s.plan(ctx, upload)
	if err != nil {
		return Result{}, err
	} else if err := p.joinEvents(ctx, s.caller.CountProgress("articles", len(p.fresh))); err != nil {
		return Result{}, err
	}
	err = s.caller.Edit(ctx, db.CoverageLock(customer.Key(p.owner.ID)), func(ctx context.Context) ([]caller.Change, error) {
		return s.store(ctx, p, upload.FileName)
	})
	return *p.result, err
}

func (s Analyst) plan(ctx context.Context, upload Upload) (*plan, error) {
	owner, ownerErr := s.customers.Find(ctx, cmp.Or(upload.Customer, s.customers.Usual()))
	zone, zoneErr := settings.ReadZone(ctx, s.db)
	if err := cmp.Or(ownerErr, zoneErr); err != nil {
		return nil, err
	}
	filter := coverage.OfCustomer(owner.ID)
	filter.OnDay, filter.WithHidden = true, true
	q, err := coverage.NewQuery(ctx, s.db, filter)
	var fallback customer.Watch
	if err == nil && upload.Watch != "" {
		fallback, err = s.customers.Watch(ctx, owner.Name, upload.Watch)
	}
	if err != nil {
		return nil, err
	} else if len(q.Watches()) == 0 {
		return nil, caller.Invalid("%s has no watch yet, and every article needs one", owner.Name)
	}
	p := &plan{db: s.db, owner: owner, q: q, zone: zone, result: &Result{Customer: owner.Name, Columns: map[Field]string{}}}
	clippings, err := s.readFile(ctx, upload, time.Now().In(zone), p.result)
	if err != nil {
		return nil, err
	} else if p.outlets, err = newOutletFinder(ctx, s.db, clippings); err != nil {
		return nil, err
	}
	p.identify(clippings)
	withdrawnErr := p.dropWithdrawn(ctx)
	h, heldErr := p.dropHeld(ctx)
	return p, cmp.Or(withdrawnErr, heldErr, p.findWatches(h, fallback.ID))
}

func (s Analyst) readFile(ctx context.Context, upload Upload, now time.Time, result *Result) ([]clipping, error) {
	medium, mediumErr := coverage.ParseMedium(upload.Medium)
	if !slices.Contains([]sheet.DateOrder{"", sheet.DayFirst, sheet.MonthFirst}, upload.Dates) {
		return nil, caller.Invalid("dates are day-first or month-first")
	}
	file, err := sheet.OpenUpTo(upload.Content, MostRows)
	if err := cmp.Or(mediumErr, caller.AsInvalid(err)); err != nil {
		return nil, err
	}
	layout := upload.Layout
	layout.Headings = headingsOf(file, layout)
	if missing := layout.missingIn(layout.Headings); missing != "" {
		return nil, caller.Invalid("the file has no column %q", missing)
	}
	earlier, err := readLayouts(ctx, s.db)
	if at := slices.IndexFunc(earlier, func(l Layout) bool { return l.suits(layout.Headings) }); at >= 0 {
		columns := map[Field]string{}
		for field, heading := range earlier[at].Columns {
			if !hasHeading(slices.Collect(maps.Values(layout.Columns)), heading) || heading == "" {
				columns[field] = heading
			}
		}
		maps.Copy(columns, layout.Columns)
		layout.Columns, layout.Dates, result.Remembered = columns, cmp.Or(layout.Dates, earlier[at].Dates), upload.isEmpty()
	}
	if result.Layout = layout; err != nil {
		return nil, err
	}
	return fileReader{layout, medium, now, result}.read(file)
}

// store looks again at what may have changed while the file was read.
func (s Analyst) store(ctx context.Context, p *plan, fileName string) ([]caller.Change, error) {
	directory, directoryErr := customer.ReadDirectory(ctx, s.db)
	h, heldErr := p.dropHeld(ctx)
	if err := cmp.Or(directoryErr, heldErr, p.dropWithdrawn(ctx)); err != nil {
		return nil, err
	} else if slices.ContainsFunc(p.q.Watches(), func(w customer.Watch) bool { return directory.Watch(w.ID).CustomerID != p.owner.ID }) {
		return nil, caller.Invalid("a watch was removed or moved meanwhile, so nothing was added: try again")
	} else if p.describe(); len(p.fresh) == 0 {
		return nil, nil
	}
	now := time.Now().UTC().Truncate(time.Millisecond)
	record := newImportRow(p.owner, fileName, s.caller.Actor.Name, p.result.Layout, now)
	begins := model.StartOfDay(p.fresh[0].Dated.In(p.zone))
	watchIDs, outlets := p.covered(directory)
	if err := cmp.Or(saveImport(ctx, s.db, &record), p.outlets.saveNames(ctx, s.db, outlets)); err != nil {
		return nil, err
	} else if err := p.save(ctx, record.ID, h, now); err != nil {
		return nil, err
	}
	p.result.ID, record.Watches, record.Begins = record.ID, watchIDs, begins
	return importChange("coverage import", record.ID, p.owner.Name, p.result.Added), saveImport(ctx, s.db, &record)
}

func importChange(action words.Text, id model.SenderID, owner string, articles int) []caller.Change {
	return caller.ChangesOfID(action, id.String(), words.New("an upload"), words.Verbatim(owner), words.New("%d articles", articles))
}
