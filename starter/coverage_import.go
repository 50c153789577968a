package starter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"medya/internal/coverage/outside"
	"medya/internal/sheet"
)

func coverageImportCommand(a *app) *cobra.Command {
	var upload outside.Upload
	var columns []string
	var dates string
	var preview, yes bool
	cmd := command("import FILE", "Add print, television, radio and online coverage from a clipping service's workbook or CSV file",
		"medya coverage import kupurler.xlsx --customer thy --preview\nmedya coverage import tv.csv --customer thy --medium tv --column 'title=Haber Metni'",
		a.connected(func(ctx context.Context, s *session, args []string) (err error) {
			var contentErr, columnsErr error
			upload.FileName, upload.Dates = args[0], sheet.DateOrder(dates)
			upload.Content, contentErr = a.readInput(args[0], maxFile)
			if upload.Columns, columnsErr = outside.ParseColumns(columns); contentErr != nil || columnsErr != nil {
				return cmp.Or(contentErr, columnsErr)
			}
			if in, isFile := a.in.(*os.File); preview || !yes && isFile && isTerminal(in) {
				if err := s.previewUpload(ctx, upload, preview); err != nil || preview {
					return err
				}
			}
			result, err := s.service.Outside.Import(ctx, upload)
			if err != nil {
				return explainUpload(upload, err)
			}
			s.noteLeftOut(result)
			if result.Added > 0 {
				s.note("`medya coverage undo %s` takes them away again.", result.ID)
			}
			return cmp.Or(badLines(result.Problems),
				s.report(result, "Added %s to %s; %d known already.", plural(result.Added, "article"), result.Customer, result.Known))
		}))
	customerFlag(cmd, &upload.Customer, "the `customer` whose coverage it is")
	cmd.Flags().StringArrayVar(&columns, "column", nil, "read a field from a column, as `FIELD=HEADING`; it is remembered for such files")
	cmd.Flags().Var(choice(&dates, string(sheet.DayFirst), string(sheet.MonthFirst)), "dates", "how 03/04/2026 is meant, if the file does not show it")
	cmd.Flags().StringVar(&upload.Medium, "medium", "", "the `medium` of rows that name none: online, print, tv or radio")
	cmd.Flags().StringVar(&upload.Watch, "watch", "", "give rows in which no watch finds its words to the watch of this `name`")
	cmd.Flags().BoolVar(&preview, "preview", false, "only show what would be added")
	yesFlag(cmd, &yes)
	return cmd
}

func explainUpload(upload outside.Upload, err error) error {
	if question, found := errors.AsType[*outside.QuestionError](err); found {
		return fmt.Errorf("%s: %w, with --column or --dates. Its headings are: %.400s", upload.FileName, err, strings.Join(question.SoFar.Layout.Headings, ", "))
	}
	return fmt.Errorf("%s: %w", upload.FileName, err)
}

// previewUpload asks whether to go on, unless the preview is all that is wanted.
func (s *session) previewUpload(ctx context.Context, upload outside.Upload, isAll bool) error {
	result, err := s.service.Outside.Preview(ctx, upload)
	if err != nil {
		return explainUpload(upload, err)
	}
	s.noteLeftOut(result)
	if len(result.Problems) > 0 {
		s.note("%s cannot be read:\n%s", plural(len(result.Problems), "line"), firstFew(result.Problems))
	}
	if !s.json {
		header := []string{"DAY", "MEDIUM", "OUTLET", "PLACE", "REACH", "VALUE", "TONE", "WATCHES", "TITLE"}
		err = list(s.app, result.Sample, "Nothing is new.", header, func(row outside.Sample) []string {
			return []string{
				row.Day, row.Medium, row.Outlet, row.Place, fmt.Sprint(row.Audience), fmt.Sprintf("%.2f", row.Value), row.Tone, strings.Join(row.Watches, ", "), row.Title,
			}
		})
	}
	const outcome = "This would add %s to %s; %d known already."
	if isAll || err != nil {
		return cmp.Or(err, s.report(result, outcome, plural(result.Added, "article"), result.Customer, result.Known))
	}
	return s.confirm(result.Added == 0, outcome, plural(result.Added, "article"), result.Customer, result.Known)
}

func (s *session) noteLeftOut(result outside.Result) {
	s.noteIgnoredColumns(result.IgnoredColumns)
	if result.Remembered {
		s.note("The columns are assigned as for an earlier file.")
	}
	if len(result.IgnoredSheets) > 0 {
		s.note("Warning: these sheets have no headlines and dates, and are not read: %.400s", strings.Join(result.IgnoredSheets, ", "))
	}
	if result.Withdrawn > 0 {
		s.note("Left out, as taken down or erased: %s.", plural(result.Withdrawn, "row"))
	}
	if result.Unmatched > 0 {
		s.note("Warning: no watch finds its words in %s, such as %q. They are left out, unless --watch names one for them.",
			plural(result.Unmatched, "row"), result.UnmatchedTitles[0])
	}
}

func coverageImportsCommand(a *app) *cobra.Command {
	var customer string
	cmd := command("imports", "List the spreadsheets that were imported", "medya coverage imports --customer thy",
		a.connected(func(ctx context.Context, s *session, _ []string) error {
			imports, err := s.service.Outside.List(ctx, customer)
			if err != nil {
				return err
			}
			return list(a, imports, "No imports.", []string{"ID", "CUSTOMER", "AT", "WHO", "ARTICLES", "FILE"}, func(one outside.Import) []string {
				return []string{one.ID.String(), one.Customer, s.clock(&one.At), one.Who, fmt.Sprint(one.Articles), one.File}
			})
		}))
	customerFlag(cmd, &customer, "only this `customer`'s")
	return cmd
}

func coverageUndoCommand(a *app) *cobra.Command {
	var yes bool
	cmd := command("undo ID", "Take away all that an import added", "medya coverage undo 3f9c2a7be01d4c55",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			found, err := s.service.Outside.Find(ctx, args[0])
			if err != nil {
				return err
			} else if err := s.confirm(yes, "This takes %s of %s from %s.", plural(found.Articles, "article"), found.File, found.Customer); err != nil {
				return err
			} else if found, err = s.service.Outside.Undo(ctx, args[0]); err != nil {
				return err
			}
			return s.report(found, "Took %s from %s.", plural(found.Articles, "article"), found.Customer)
		}))
	yesFlag(cmd, &yes)
	return cmd
}

func coverageCorrectCommand(a *app) *cobra.Command {
	var title, link, date, outlet, medium, place, reach, value string
	var cmd *cobra.Command
	cmd = command("correct ID", "Correct an article that was typed in or imported", "medya coverage correct 9b1f03c2a47d5e6809aa41c7 --date 2026-03-04 --place 7",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			article, err := s.service.Outside.Correct(ctx, args[0], outside.Correction{
				Title: ifGiven(cmd, "title", title), Link: ifGiven(cmd, "link", link), Date: ifGiven(cmd, "date", date), Outlet: ifGiven(cmd, "outlet", outlet),
				Medium: ifGiven(cmd, "medium", medium), Place: ifGiven(cmd, "place", place), Reach: ifGiven(cmd, "reach", reach), Value: ifGiven(cmd, "value", value),
			})
			if err != nil {
				return err
			}
			return s.report(article, "Corrected: %s, %s, %s", article.Day, article.OutletLabel(), article.Title)
		}))
	cmd.Flags().StringVar(&title, "title", "", "its `headline`")
	cmd.Flags().StringVar(&link, "link", "", "its `address`")
	cmd.Flags().StringVar(&date, "date", "", "its `date`, with or without a time")
	cmd.Flags().StringVar(&outlet, "outlet", "", "its `outlet`, by name or domain")
	cmd.Flags().StringVar(&medium, "medium", "", "its `medium`: online, print, tv or radio")
	cmd.Flags().StringVar(&place, "place", "", "its `page` or duration")
	cmd.Flags().StringVar(&reach, "reach", "", "its audience, as a `number`")
	cmd.Flags().StringVar(&value, "value", "", "its advertising value, in `lira`")
	cmd.MarkFlagsOneRequired("title", "link", "date", "outlet", "medium", "place", "reach", "value")
	return cmd
}
