package starter

import (
	"context"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"medya/internal/coverage"
	"medya/internal/deliver/export"
	"medya/internal/words"
)

// sheetFlags ask for a list as a file that spreadsheets open.
type sheetFlags struct {
	asCSV                         bool
	workbook, separator, language string
}

func (f *sheetFlags) bind(cmd *cobra.Command) {
	f.language = words.English
	cmd.Flags().BoolVar(&f.asCSV, "csv", false, "print CSV")
	separatorFlag(cmd, &f.separator)
	cmd.Flags().StringVar(&f.workbook, "xlsx", "", "write an Excel workbook to this `file`")
	cmd.Flags().Var(choice(&f.language, "en", "tr"), "language", "that of the headings of --csv and --xlsx")
	notFromEnvironment(cmd, "language") // a variable that is set for digests must not change what a script reads
	exclusive(cmd, "csv", "json")
}

func (f *sheetFlags) isAsked() bool { return f.asCSV || f.workbook != "" }

func (f *sheetFlags) write(ctx context.Context, s *session, filter coverage.Filter, byArticle bool) error {
	layout := export.Layout{Format: export.CSV, Language: words.Language(f.language), Separator: rune(f.separator[0]), ByArticle: byArticle}
	if f.asCSV {
		return s.service.Exports.Write(ctx, s.out, filter, layout)
	}
	layout.Format = export.XLSX
	return writeFile(f.workbook, func(w io.Writer) error { return s.service.Exports.Write(ctx, w, filter, layout) })
}

func coverageCommand(a *app) *cobra.Command {
	var flags mentionFlags
	var file sheetFlags
	cmd := command("coverage", "Show each of a customer's articles once, by its day, oldest first",
		"medya coverage --customer thy --since 7d\nmedya coverage --customer thy --search 'uçak NOT kargo' --xlsx ucak.xlsx",
		a.connected(func(ctx context.Context, s *session, _ []string) error {
			filter, err := flags.resolve(ctx, s)
			if filter.OnDay = true; err != nil {
				return err
			} else if file.isAsked() {
				return file.write(ctx, s, filter, true)
			}
			q, err := s.service.Coverage.Articles(ctx, filter)
			if err != nil {
				return err
			} else if a.json {
				return q.EachArticle(ctx, false, func(article coverage.Article) error { return a.printJSON(article) })
			}
			var articles []coverage.Article
			if err := q.EachArticle(ctx, false, func(article coverage.Article) error { articles = append(articles, article); return nil }); err != nil {
				return err
			}
			return list(a, articles, "No articles.", []string{"ID", "DAY", "WATCHES", "TONE", "OUTLET", "TITLE", "LINK"}, func(one coverage.Article) []string {
				return []string{one.ID, one.Day, strings.Join(one.Watches, ", "), one.Tone, one.OutletLabel(), one.Title, one.Link}
			})
		}))
	flags.bind(cmd, "dated")
	file.bind(cmd)
	exclusive(cmd, "csv", "xlsx")
	cmd.AddCommand(coverageImportCommand(a), coverageImportsCommand(a), coverageUndoCommand(a), coverageCorrectCommand(a), coverageRevisionsCommand(a))
	return cmd
}

func coverageRevisionsCommand(a *app) *cobra.Command {
	var choice coverage.Choice
	cmd := command("revisions", "List the latest headlines that publishers have edited, and the articles that they have withdrawn",
		"medya coverage revisions --customer thy", a.connected(func(ctx context.Context, s *session, _ []string) error {
			filter, err := s.service.Coverage.Filter(ctx, choice)
			if err != nil {
				return err
			}
			revisions, err := s.service.Coverage.Revisions(ctx, filter, 0)
			if err != nil {
				return err
			}
			return list(a, revisions, "No change has been seen.", []string{"AT", "CUSTOMER", "OUTLET", "WHAT", "BEFORE", "NOW"}, func(r coverage.RevisionView) []string {
				return []string{s.clock(&r.At), r.Customer, r.OutletName, r.Kind, r.FormerTitle, r.Title}
			})
		}))
	customerFlag(cmd, &choice.Customer, "only this `customer`'s")
	dossierFlag(cmd, &choice.Dossier, "only those in the dossier of this `name`")
	return cmd
}
