package starter

import (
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
)

func reportCommand(a *app) *cobra.Command {
	var since, until, page, workbook string
	language := "tr"
	cmd := command("report CUSTOMER", "Give a customer's figures for a period, and write them as HTML and as a workbook",
		"medya report banka\nmedya report banka --since 2026-03-01 --until 2026-03-31 --html mart.html --xlsx mart.xlsx\n"+
			"medya report banka --since 7d --html . --language en",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			choice, now := report.Choice{Customer: args[0]}, time.Now().In(s.zone)
			var sinceErr, untilErr error
			choice.Since, sinceErr = parseMoment(since, false, now)
			choice.Until, untilErr = parseMoment(until, true, now)
			if err := errors.Join(sinceErr, untilErr); err != nil {
				return err
			}
			r, err := s.service.Reports.Read(ctx, choice)
			if err != nil {
				return err
			}
			err = errors.Join(s.writeReport(ctx, r, page, report.HTML, language), s.writeReport(ctx, r, workbook, report.XLSX, language))
			if err != nil {
				return err
			} else if a.json {
				return a.printJSON(r)
			}
			return s.printReport(r)
		}))
	cmd.Flags().StringVar(&since, "since", "", "first seen since this date, `time` or duration ago (default 30 days before the end)")
	cmd.Flags().StringVar(&until, "until", "", "first seen until this date (included), `time` or duration ago (default today)")
	cmd.Flags().StringVar(&page, "html", "", "write the report to this `file`; in a folder, it is named after customer and period")
	cmd.Flags().StringVar(&workbook, "xlsx", "", "write an Excel workbook to this `file` or folder")
	cmd.Flags().Var(choice(&language, "tr", "en"), "language", "that of the files")
	return cmd
}

// writeReport does nothing without a path.
func (s *session) writeReport(ctx context.Context, r report.Report, path, format, language string) error {
	if path == "" {
		return nil
	}
	if existing, err := os.Stat(path); err == nil && existing.IsDir() {
		path = filepath.Join(path, r.FileName(format, language))
	}
	if err := writeFile(path, func(w io.Writer) error { return s.service.Reports.Write(ctx, w, r, format, language) }); err != nil {
		return err
	}
	s.note("Wrote %s.", path)
	return nil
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
		s.note("The records do not cover the period before, so its figures may be too low.")
	}
	if len(r.ShareOfVoice) > 1 && r.ComparedSince.After(r.Since) {
		s.note("Share of voice is counted from %s, since when all voices have been watched.", s.clock(&r.ComparedSince))
	}
	if !r.HasOwn() {
		s.note("No watch of %s has the role own. `medya watch edit NAME --role own` gives it one.", r.Customer)
	}
	return t.Flush()
}
