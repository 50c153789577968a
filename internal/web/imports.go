package web

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/coverage/outside"
	"medya/internal/customer"
	"medya/internal/sheet"
	"medya/internal/words"
)

// Media are the choices of a menu.
func (v *visit) Media() []option { return v.named(coverage.MediumNames, coverage.Media...) }

func importsPage(name string) string { return link("/imports", nil, "customer", name) }

func importsScreen(v *visit, c customer.Customer, heading string, cards ...card) error {
	return v.show(screen{Under: "customers", Heading: heading, Up: action{Text: c.Name, To: customerPage(c.Name)}, Cards: cards})
}

func showImports(v *visit, c customer.Customer) error {
	imports, err := v.analyst.Outside.List(v.ctx(), c.Name)
	if err != nil {
		return err
	}
	list := &table{Columns: []string{v.say("File"), v.say("Uploaded"), v.say("Articles"), ""}, Empty: v.say("Nothing has been uploaded yet.")}
	imports, list.Pager = onePage(v, imports, func(one outside.Import) string { return one.File })
	for _, one := range imports {
		list.add(cell{Text: one.File}, cell{Text: v.Moment(one.At), Detail: one.Who}, cell{Text: v.Language.Number(one.Articles)},
			cell{Actions: []action{v.asking(v.say("Undo"), "undo", "id", one.ID.String())}})
	}
	return importsScreen(v, c, v.say("Print, television and radio"), card{
		Text: v.say("Upload the spreadsheet of a clipping service or of a former monitor. You are shown what it would add before anything is stored."),
		Form: v.form("import", v.say("Preview"), input("file", "file", v.say("File"), "").required().
			hint(v.say("Excel or CSV with a headline, a date and an outlet in each row. At most %d rows and %d MB.", outside.MostRows, maxUpload>>20))),
	}, card{Title: v.say("Earlier uploads"), Table: list})
}

// previewUpload gives what no watch finds to the customer's own, since a service clips by the whole text.
func previewUpload(v *visit, c customer.Customer) error {
	content, fileErr := v.file()
	watches, watchesErr := v.service.Customers.WatchChoices(v.ctx(), c.Name, 1)
	if err := cmp.Or(fileErr, watchesErr); err != nil {
		return err
	}
	asked := outside.Upload{Customer: c.Name, FileName: v.r.MultipartForm.File["file"][0].Filename, Content: content}
	if len(watches) > 0 && watches[0].Role == customer.Own {
		asked.Watch = watches[0].Name
	}
	return readUpload(v, c, asked, false)
}

// continueUpload imports only what was previewed: with any other choice it previews again.
func continueUpload(v *visit, c customer.Customer) error {
	file := uploadOf(v, v.value("upload"))
	if file == nil {
		return v.done(nil, importsPage(c.Name), "lost")
	}
	asked := outside.Upload{Customer: c.Name, FileName: file.name, Content: file.content, Medium: v.value("medium"), Watch: v.value("watch")}
	asked.Dates, asked.Columns = sheet.DateOrder(v.value("dates")), map[outside.Field]string{}
	for _, field := range outside.Fields {
		if name := "column_" + string(field); v.value(name) != v.value(was+name) || slices.Contains(v.list("assigned", ","), string(field)) {
			asked.Columns[field] = v.value(name)
		}
	}
	isAsShown := v.r.URL.Query().Get("do") == "add"
	for name := range v.r.PostForm {
		if shown, isShown := strings.CutPrefix(name, was); isShown && v.value(shown) != v.value(name) {
			isAsShown = false
		}
	}
	return readUpload(v, c, asked, isAsShown)
}

func readUpload(v *visit, c customer.Customer, asked outside.Upload, imports bool) error {
	file := &upload{asked.FileName, asked.Content}
	if imports {
		file = &upload{}
	}
	return startJobOn(v, file, func(ctx context.Context, progress caller.Progress) (result, error) {
		subject := v.analyst.WithProgress(progress).Outside
		read := subject.Preview
		if imports {
			read = subject.Import
		}
		outcome, err := read(ctx, asked)
		chosen := outside.Upload{Layout: asked.Layout, Medium: asked.Medium, Watch: asked.Watch} // without the file, which the job would then hold on to
		if question, found := errors.AsType[*outside.QuestionError](err); found {
			return func(v *visit) error {
				v.Problem = v.Language.Sentence(v.word(question.Question))
				return showPreview(v, c, chosen, *question.SoFar)
			}, nil
		} else if !imports {
			return func(v *visit) error { return showPreview(v, c, chosen, outcome) }, err
		}
		return func(v *visit) error { return showUploaded(v, c, outcome) }, err
	})
}

func outcomeCards(v *visit, r outside.Result, added string) []card {
	counts := card{ID: "outcome", Facts: []fact{countFact(v, v.say("Rows"), r.Rows), countFact(v, added, r.Added)}}
	if r.Added > 0 {
		var media []string
		for _, medium := range v.Media() {
			if r.Media[medium.Key] > 0 {
				media = append(media, medium.Name+": "+v.Language.Number(r.Media[medium.Key]))
			}
		}
		counts.Facts = append(counts.Facts, fact{Name: v.say("Medium"), Value: strings.Join(media, " · ")},
			fact{Name: v.say("Period"), Value: dayOf(v, r.FirstDay) + " – " + dayOf(v, r.LastDay)})
	}
	for _, left := range []struct {
		name words.Text
		rows int
	}{
		{"Without the name in the headline", r.Assigned}, {"Known already", r.Known}, {"Found by no watch, and left out", r.Unmatched},
		{"Taken down or erased", r.Withdrawn}, {"Could not be read", r.Bad},
	} {
		if left.rows > 0 {
			counts.Facts = append(counts.Facts, countFact(v, v.say(left.name), left.rows))
		}
	}
	return slices.Concat([]card{counts}, remarksCard(v, v.say("Could not be read"), messagesOf(r.Problems, words.Of)),
		remarksCard(v, v.say("Found by no watch, and left out"), messagesOf(r.UnmatchedTitles, words.Verbatim)),
		remarksCard(v, v.say("Sheets that were not used"), messagesOf(r.IgnoredSheets, words.Verbatim)))
}

// dayOf says a date that is given in digits.
func dayOf(v *visit, digits string) string {
	date, _ := time.Parse(time.DateOnly, digits) // a subject has written it
	return v.Language.Date(date, "2 Jan 2006")
}

func showPreview(v *visit, c customer.Customer, chosen outside.Upload, r outside.Result) error {
	watches, err := v.service.Customers.WatchChoices(v.ctx(), c.Name, math.MaxInt)
	if err != nil {
		return err
	}
	var fields []field
	var assigned []string
	for _, column := range outside.Fields {
		fields = append(fields, menu("column_"+string(column), v.say(outside.FieldNames[column]), r.Columns[column],
			append([]option{{"", "—"}}, optionsOf(r.Layout.Headings)...)))
	}
	for column := range maps.Keys(chosen.Columns) {
		assigned = append(assigned, string(column))
	}
	fields = append(fields,
		menu("dates", v.say("03/04/2026 means"), string(r.Layout.Dates),
			[]option{{"", v.say("What the file shows")}, {string(sheet.DayFirst), v.say("3 April")}, {string(sheet.MonthFirst), v.say("4 March")}}),
		menu("medium", v.say("Medium of rows that name none"), chosen.Medium, append([]option{{"", "—"}}, v.Media()...)),
		menu("watch", v.say("Rows that no watch finds go to"), chosen.Watch,
			append([]option{{"", v.say("Leave them out")}}, optionsOf(customer.NamesOf(watches))...)))
	for _, shown := range fields {
		fields = append(fields, hidden(was+shown.Name, shown.Value()))
	}
	choices := v.form("preview", v.say("Preview again"),
		append(fields, hidden("upload", v.r.URL.Query().Get("job")), hidden("assigned", strings.Join(assigned, ",")))...)
	choices.Cancel, choices.Note = importsPage(c.Name), v.say("What you assign is remembered for the next file with these headings.")
	var cards []card
	if v.Problem == "" {
		cards = outcomeCards(v, r, v.say("New articles"))
	}
	if r.Added > 0 {
		cards = append(cards, sampleCard(v, r.Sample))
		choices.Buttons = []action{{Text: v.say("Add %d articles", r.Added), To: v.here("do", "add"), Class: "primary"}, {Text: v.say("Preview again")}}
	}
	return importsScreen(v, c, v.say("What the file would add"), append(cards, card{Title: v.say("Columns"), Form: choices})...)
}

func unbroken(text string) string { return strings.ReplaceAll(text, " ", "\u00a0") }

func sampleCard(v *visit, sample []outside.Sample) card {
	list := &table{Columns: []string{v.say("Headline"), v.say("Date"), v.say("Outlet"), v.say("Reach"), v.say("Advertising value"), v.say("Tone")}}
	for _, row := range sample {
		var reach, value, tone cell
		if row.Audience > 0 {
			reach.Text = v.Language.Number(row.Audience)
		}
		if row.Value > 0 {
			value.Text = unbroken(v.Language.Lira(row.Value))
		}
		if row.Tone != "" {
			tone = cell{Text: v.say(toneNames[row.Tone]), Badge: row.Tone}
		}
		list.add(cell{Text: row.Title, Detail: strings.Join(row.Watches, " · ")}, cell{Text: unbroken(dayOf(v, row.Day))},
			cell{Text: row.Outlet, Detail: cmp.Or(row.Whereabouts(v.Language), v.say(coverage.MediumNames[row.Medium]))}, reach, value, tone)
	}
	return card{ID: "sample", Title: v.say("Some of them, as they were understood"), Table: list}
}

func showUploaded(v *visit, c customer.Customer, r outside.Result) error {
	cards := outcomeCards(v, r, v.say("Added"))
	cards[0].Title, cards[0].Actions = c.Name, []action{{Text: v.say("Earlier uploads"), To: importsPage(c.Name)}}
	if r.Added > 0 {
		cards[0].Actions = append(cards[0].Actions,
			action{Text: v.say("Mentions"), To: link("/", nil, "customer", c.Name, "from", r.FirstDay, "to", r.LastDay), Class: "primary"})
	}
	return importsScreen(v, c, v.say("The list is read"), cards...)
}

func askToUndoImport(v *visit) error {
	found, err := v.analyst.Outside.Find(v.ctx(), v.r.URL.Query().Get("id"))
	if err != nil {
		return err
	}
	return v.confirm("customers", v.say("Undo this upload?"), v.say("Take them away"), card{
		Text:  v.say("Its articles leave the pages, the digests and new reports. Published reports stay as they are."),
		Facts: []fact{{Name: v.say("Customer"), Value: found.Customer}, {Name: v.say("File"), Value: found.File}, countFact(v, v.say("Articles"), found.Articles)},
	})
}

func undoImport(v *visit) error {
	undone, err := v.analyst.Outside.Undo(v.ctx(), v.r.URL.Query().Get("id"))
	return v.done(err, importsPage(undone.Customer), "undone")
}
