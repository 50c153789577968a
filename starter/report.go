package starter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"medya/internal/deliver/report"
	"medya/internal/words"
)

// reportFlags choose a report.
type reportFlags struct{ since, until, tag, dossier, language string }

func (f *reportFlags) bind(cmd *cobra.Command) {
	f.language = words.Turkish
	cmd.Flags().StringVar(&f.since, "since", "", "dated since this date, `time` or duration ago (default 30 days before the end)")
	cmd.Flags().StringVar(&f.until, "until", "", "dated until this date (included), `time` or duration ago (default today)")
	cmd.Flags().StringVar(&f.tag, "tag", "", "count only the articles with this `tag`")
	notFromEnvironment(cmd, "tag")
	dossierFlag(cmd, &f.dossier, "count only the articles in the dossier of this `name`")
	cmd.Flags().Var(choice(&f.language, "tr", "en"), "language", "that of the summary and the files")
}

func (f *reportFlags) resolve(ctx context.Context, s *session, customer string) (report.Choice, error) {
	choice, now := report.Choice{Customer: customer, Tag: f.tag, Dossier: f.dossier, Language: f.language}, time.Now().In(s.zone)
	var sinceErr, untilErr error
	choice.Since, sinceErr = parseMoment(f.since, false, now)
	choice.Until, untilErr = parseMoment(f.until, true, now)
	return choice, errors.Join(sinceErr, untilErr, s.warnOfUnknownTag(ctx, f.tag))
}

// reportFiles has the paths that were asked for.
type reportFiles struct{ pdf, page, workbook, pictures string }

func (f *reportFiles) bind(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.pdf, "pdf", "", "write a PDF to this `file`; in a folder, it is named after customer and period")
	cmd.Flags().StringVar(&f.page, "html", "", "write a page to this `file` or folder")
	cmd.Flags().StringVar(&f.pictures, "pictures", "", "write each chart as a PNG picture into this `folder`")
}

func (f *reportFiles) write(ctx context.Context, s *session, r report.Report) (err error) {
	document := r.Document()
	write := func(path string, file report.File) {
		if existing, statErr := os.Stat(path); statErr == nil && existing.IsDir() {
			path = filepath.Join(path, file.Name(document.FileName))
		}
		if path == "" || err != nil {
			return
		} else if err = writeFile(path, func(w io.Writer) error { return s.service.Reports.Write(ctx, w, r, file) }); err == nil {
			s.note("Wrote %s.", path)
		}
	}
	write(f.pdf, report.File{Format: report.PDF})
	write(f.page, report.File{Format: report.HTML})
	write(f.workbook, report.File{Format: report.XLSX})
	if f.pictures != "" {
		err = cmp.Or(err, os.MkdirAll(f.pictures, 0o700))
		for _, chart := range document.Pictures() {
			write(f.pictures, report.File{Format: report.PNG, Chart: chart})
		}
	}
	return err
}

func reportCommand(a *app) *cobra.Command {
	var flags reportFlags
	var files reportFiles
	cmd := command("report CUSTOMER", "Give a customer's figures for a period, and write them as PDF, as HTML and as a workbook",
		"medya report banka\nmedya report banka --since 2026-03-01 --until 2026-03-31 --pdf mart.pdf --xlsx mart.xlsx\n"+
			"medya report banka --since 7d --tag kampanya --html . --language en",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			choice, err := flags.resolve(ctx, s, args[0])
			if err != nil {
				return err
			}
			r, err := s.service.Reports.Read(ctx, choice)
			if err != nil {
				return err
			} else if err := files.write(ctx, s, r); err != nil {
				return err
			} else if a.json {
				return a.printJSON(r)
			}
			return s.printReport(r)
		}))
	flags.bind(cmd)
	files.bind(cmd)
	cmd.Flags().StringVar(&files.workbook, "xlsx", "", "write an Excel workbook to this `file` or folder")
	cmd.AddCommand(reportSummaryCommand(a), reportSetCommand(a), reportProspectCommand(a),
		reportPublishCommand(a), reportArchiveCommand(a), reportRevokeCommand(a))
	return cmd
}

func (s *session) printReport(r report.Report) error {
	t := s.table()
	t.row(fmt.Sprintf("%s, from %s until %s (%s)", r.Customer, s.clock(&r.Since), s.clock(&r.Until), r.Timezone))
	t.row()
	t.row("", "ALL", "BEFORE", "OWN", "BEFORE")
	figure := func(name string, values ...uint64) {
		cells := []string{name}
		for _, value := range values {
			cells = append(cells, fmt.Sprint(value))
		}
		t.row(cells...)
	}
	figure("articles", r.Articles, r.Previous.Articles, r.Own.Articles, r.Previous.Own.Articles)
	figure("events", r.Events, r.Previous.Events, r.Own.Events, r.Previous.Own.Events)
	figure("outlets", r.Outlets, r.Previous.Outlets, r.Own.Outlets, r.Previous.Own.Outlets)
	figure("reach", r.Reach, r.Previous.Reach, r.Own.Reach, r.Previous.Own.Reach)
	t.row()
	t.row("VOICE OR TOPIC", "ROLE", "ARTICLES", "BEFORE", "SHARE OF VOICE")
	for _, w := range slices.Concat(r.ShareOfVoice, r.Topics) {
		share := "-"
		if w.Share != nil {
			share = fmt.Sprintf("%.1f%%", 100**w.Share)
		}
		t.row(w.Label, w.Role, fmt.Sprint(w.Articles), fmt.Sprint(w.PreviousArticles), share)
	}
	if !r.Previous.Complete {
		s.note("The period before was not covered alike, so its figures cannot be compared.")
	}
	if len(r.ShareOfVoice) > 1 && r.ComparedSince.After(r.Since) {
		s.note("Share of voice is counted from %s, since when all voices have been watched.", s.clock(&r.ComparedSince))
	}
	if !r.HasOwn() {
		s.note("No watch of %s has the role own. `medya watch edit NAME --role own` gives it one.", r.Customer)
	}
	return t.Flush()
}
