package starter

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"medya/internal/caller"
)

// note tells the person at the terminal something that is no part of the result.
func (a *app) note(format string, args ...any) { fmt.Fprintf(a.errOut, format+"\n", args...) }

// mostListed is how many of a file's bad lines, or of warnings about its lines, are printed.
const mostListed = 20

// firstFew gives the first lines of a list, each cut to a readable length, and counts the rest.
func firstFew[Line any](lines []Line) string {
	var shown []string
	for _, line := range lines[:min(len(lines), mostListed)] {
		shown = append(shown, fmt.Sprintf("%.400s", fmt.Sprint(line)))
	}
	if more := len(lines) - mostListed; more > 0 {
		shown = append(shown, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(shown, "\n")
}

func (a *app) noteFirstFew(lines []string) {
	if len(lines) > 0 {
		a.note("%s", firstFew(lines))
	}
}

func (a *app) noteIgnoredColumns(names []string) {
	if len(names) > 0 {
		a.note("These columns were ignored: %.400s", fmt.Sprintf("%q", names))
	}
}

// badLines is the error of an import that could not read every line.
func badLines(problems []error) error {
	if len(problems) == 0 {
		return nil
	}
	return fmt.Errorf("%s could not be read, and the rest was imported:\n%s", plural(len(problems), "line"), firstFew(problems))
}

// report prints a result: the value with --json, and otherwise the sentence.
func (a *app) report(value any, format string, args ...any) error {
	if a.json {
		return a.printJSON(value)
	}
	_, err := fmt.Fprintf(a.out, format+"\n", args...)
	return err
}

func (a *app) printJSON(value any) error {
	encoder := json.NewEncoder(a.out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// table aligns rows of cells. A cell cannot break out of its row or steer the terminal.
type table struct{ *tabwriter.Writer }

func (a *app) table(header ...string) table {
	t := table{tabwriter.NewWriter(a.out, 0, 0, 2, ' ', 0)}
	if header != nil {
		t.row(header...)
	}
	return t
}

func (t table) row(cells ...string) {
	for i, cell := range cells {
		cells[i] = strings.Map(func(r rune) rune {
			if r < ' ' || 0x7f <= r && r <= 0x9f {
				return ' '
			}
			return r
		}, cell)
	}
	fmt.Fprintln(t, strings.Join(cells, "\t"))
}

// field adds a labelled line for each value that is not empty.
func (t table) field(label string, values ...string) {
	for _, value := range values {
		if value != "" {
			t.row(label, value)
		}
	}
}

// list prints rows as JSON or as a table, or the hint if there are none.
func list[Row any](a *app, rows []Row, hint string, header []string, cells func(Row) []string) error {
	if a.json {
		for _, row := range rows {
			if err := a.printJSON(row); err != nil {
				return err
			}
		}
		return nil
	} else if len(rows) == 0 {
		a.note("%s", hint)
		return nil
	}
	t := a.table(header...)
	for _, row := range rows {
		t.row(cells(row)...)
	}
	return t.Flush()
}

func (s *session) clock(t *time.Time) string {
	if t == nil || t.IsZero() {
		return "-"
	}
	return t.In(s.zone).Format(time.DateTime)
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	} else if strings.HasSuffix(noun, "ch") || strings.HasSuffix(noun, "ss") {
		noun += "e"
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func isTerminal(stream io.Writer) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// progress tells of long work on standard error.
func (a *app) progress() caller.Progress {
	return caller.Progress{
		Waiting:  func(what string, soFar time.Duration) { a.note("%s (%s so far)", what, soFar.Round(time.Second)) },
		Counting: a.progressBar,
	}
}

// progressBar is redrawn only now and then if standard error is a log.
func (a *app) progressBar(what string, total int) (done func(n int)) {
	redraw := 2 * time.Second
	if isTerminal(a.errOut) {
		redraw = 100 * time.Millisecond
	}
	bar := progressbar.NewOptions(max(total, 1), progressbar.OptionSetWriter(a.errOut), progressbar.OptionSetDescription(what),
		progressbar.OptionShowCount(), progressbar.OptionThrottle(redraw), progressbar.OptionSetVisibility(total >= 20),
		progressbar.OptionOnCompletion(func() { fmt.Fprintln(a.errOut) }))
	return func(n int) { _ = bar.Add(n) }
}

// confirm asks before data is destroyed, unless --yes was given.
func (a *app) confirm(yes bool, format string, args ...any) error {
	if yes {
		return nil
	}
	fmt.Fprintf(a.errOut, format+" Go on? [y/N] ", args...)
	answer, _ := bufio.NewReader(a.in).ReadString('\n')
	switch strings.ToLower(strings.TrimSpace(answer)) {
	case "y", "yes", "e", "evet":
		return nil
	}
	return errors.New("nothing was changed; --yes goes on without asking")
}

// writeFile replaces a file only once its new content is whole.
func writeFile(path string, write func(io.Writer) error) error {
	if existing, err := os.Stat(path); err == nil && existing.IsDir() {
		return fmt.Errorf("%s is a folder: name a file", path)
	}
	draft, err := os.OpenFile(path+".part", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if err := errors.Join(write(draft), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

// readInput reads a file, or standard input for "-", refusing more than limit bytes.
func (a *app) readInput(path string, limit int) ([]byte, error) {
	source := a.in
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		source = file
	}
	content, err := io.ReadAll(io.LimitReader(source, int64(limit)+1))
	if len(content) > limit {
		return nil, fmt.Errorf("%s is over the limit of %d MB", path, limit>>20)
	}
	return content, err
}

// buffered spares a long output a write for each line, unless a person is reading it.
func (a *app) buffered(print func() error) error {
	if isTerminal(a.out) {
		return print()
	}
	plain, buffer := a.out, bufio.NewWriter(a.out)
	a.out = buffer
	defer func() { a.out = plain }()
	return errors.Join(print(), buffer.Flush())
}
