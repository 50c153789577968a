package report

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"medya/internal/caller"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/words"
)

// A stored summary has tokens in place of the drafted sentences that the analyst left as they were, and of the headlines that it quotes.
// So those sentences stay true when news arrives, and a headline that is erased leaves the summary too.
const tokenStart, tokenEnd = "\uE000", "\uE001"

var (
	sentenceTokens = regexp.MustCompile(tokenStart + `([a-z]+)` + tokenEnd)
	headlineTokens = regexp.MustCompile(tokenStart + `(\d+)` + tokenEnd)
)

func token(name string) string { return tokenStart + name + tokenEnd }

func headlineToken(article uint64) string { return token(strconv.FormatUint(article, 10)) }

func articleOfToken(digits string) uint64 {
	article, _ := strconv.ParseUint(digits, 10, 64) // any other is no article's
	return article
}

// summary has the sentences as they are now, and tokens for the headlines.
func (l layout) summary() string {
	text, drafted := l.edited.Text, l.draft()
	if text == "" {
		for _, paragraph := range draftedParagraphs {
			for _, one := range paragraph {
				text += token(one.key) + " "
			}
			text += "\n"
		}
	}
	return sentenceTokens.ReplaceAllStringFunc(text, func(found string) string { return drafted[strings.Trim(found, tokenStart+tokenEnd)] })
}

// paragraphs makes one of each line, with a cell for each headline and for the text between.
func (l layout) paragraphs(text string) (paragraphs [][]cell) {
	for line := range strings.Lines(text) {
		if line = strings.Join(strings.Fields(line), " "); line == "" {
			continue
		}
		var cells []cell
		quoted := headlineTokens.FindAllStringSubmatch(line, -1)
		for i, between := range headlineTokens.Split(line, -1) {
			if cells = append(cells, cell{Text: between}); i == len(quoted) {
				break
			} else if a, isHeld := l.quoted[articleOfToken(quoted[i][1])]; isHeld {
				cells = append(cells, l.headlineCell(a))
			} else {
				cells = append(cells, goneHeadline(l.wording.Language))
			}
		}
		paragraphs = append(paragraphs, cells)
	}
	return paragraphs
}

func goneHeadline(l words.Language) cell {
	return cell{Text: l.Say("[This headline has been removed]")}
}

func (l layout) plain(text string) string {
	var lines []string
	for _, cells := range l.paragraphs(text) {
		var line strings.Builder
		for _, c := range cells {
			line.WriteString(c.Text)
		}
		lines = append(lines, line.String())
	}
	return strings.Join(lines, "\n\n")
}

func (r *Report) quoteListed() {
	r.quoted = map[uint64]Article{}
	for _, a := range r.Marked {
		r.quoted[a.ID] = a
	}
	for _, e := range slices.Concat(r.LargestEvents, r.Starred, r.Negative) {
		r.quoted[e.First.ID] = e.First
	}
}

// setSummary also reads the headlines that were quoted when they were still among those listed.
func (r *Report) setSummary(ctx context.Context, period period) error {
	r.quoteListed()
	var unlisted []uint64
	for _, found := range headlineTokens.FindAllStringSubmatch(r.edited.Text, -1) {
		if article := articleOfToken(found[1]); r.quoted[article].ID == 0 {
			unlisted = append(unlisted, article)
		}
	}
	others, err := period.ArticlesByNumber(ctx, unlisted)
	for _, a := range others {
		r.quoted[a.Number] = period.articleOf(a)
	}
	r.Summary = r.layout().plain(r.layout().summary())
	return err
}

// Shown is a summary as it stood when someone began to edit it.
type Shown struct {
	// Sentences are the drafted ones, by their keys.
	Sentences map[string]string
	Version   int64
}

// Shown is for the form in which the summary is edited.
func (r Report) Shown() Shown {
	l := r.layout()
	sentences := l.draft()
	for key, text := range sentences {
		sentences[key] = l.plain(text)
	}
	return Shown{sentences, r.edited.Version}
}

// EditedBy names who last edited the summary, if it is not the draft.
func (r Report) EditedBy() string {
	if r.edited.Text == "" {
		return ""
	}
	return r.edited.Who
}

// withTokens turns typed text into what is stored.
func (r Report) withTokens(typed string, shown Shown) string {
	const shortestHeadline = 12 // below which it may be anybody's words
	var lines []string
	for line := range strings.Lines(strings.NewReplacer(tokenStart, "", tokenEnd, "").Replace(strings.ToValidUTF8(typed, ""))) {
		lines = append(lines, strings.Join(strings.Fields(line), " "))
	}
	text := strings.TrimSpace(strings.Join(lines, "\n"))
	for _, one := range slices.Concat(draftedParagraphs...) {
		if said := shown.Sentences[one.key]; said != "" {
			text = strings.Replace(text, said, token(one.key), 1)
		}
	}
	longestFirst := func(a, b Article) int { return cmp.Or(len(b.Title)-len(a.Title), cmp.Compare(a.ID, b.ID)) }
	for _, a := range slices.SortedFunc(maps.Values(r.quoted), longestFirst) {
		if len(a.Title) >= shortestHeadline {
			text = strings.ReplaceAll(text, a.Title, headlineToken(a.ID))
		}
	}
	return text
}

const longestSummary = 6000

// SetSummary stores the text for a period, a tag and a language. An empty one brings the draft back. shown may be nil, for the summary as it is now.
func (s Analyst) SetSummary(ctx context.Context, choice Choice, typed string, shown *Shown) (Report, error) {
	if utf8.RuneCountInString(typed) > longestSummary {
		return Report{}, caller.Invalid("a summary has at most %d characters", longestSummary)
	}
	r, err := s.Read(ctx, choice)
	if err != nil {
		return r, err
	}
	// Any of the period's headlines may be quoted, and must be within an erasure's reach.
	err = r.list(ctx, s.db, MostListed, func(a Article) error {
		if strings.Contains(typed, a.Title) {
			r.quoted[a.ID] = a
		}
		return nil
	})
	if err != nil {
		return r, err
	}
	shown, choice.Span, choice.dossier = cmp.Or(shown, new(r.Shown())), r.Span, r.dossier
	err = s.caller.Edit(ctx, db.CoverageLock(customer.Key(r.CustomerID)), func(ctx context.Context) ([]caller.Change, error) {
		row, err := readSummary(ctx, s.db, r.CustomerID, choice)
		if err != nil {
			return nil, err
		} else if row.Version != shown.Version {
			return nil, caller.Invalid("%s has changed the summary meanwhile: it is shown below, and saving again replaces it", row.Who)
		}
		row.Text, row.Who, row.Version = r.withTokens(typed, *shown), s.caller.Actor.Name, db.NextVersion(row.Version)
		return caller.Changes("report summary", r.Customer, r.periodInLog()), db.Insert(ctx, s.db, "report_summaries", row)
	})
	if err != nil {
		return r, err
	}
	return s.Read(ctx, choice)
}

// DraftSummary loses nobody's words: it adds to a summary that someone has edited, and may replace only Medya's own draft.
func (s Analyst) DraftSummary(ctx context.Context, choice Choice, text string, replaces bool) (Report, error) {
	r, err := s.Read(ctx, choice)
	switch {
	case err != nil:
		return r, err
	case strings.TrimSpace(text) == "":
		return r, caller.Invalid("the text is empty")
	case replaces && r.edited.Text != "":
		return r, caller.Invalid("%s has edited the summary, so it can only be added to", r.edited.Who)
	case !replaces:
		text = r.Summary + "\n\n" + text
	}
	return s.SetSummary(ctx, choice, text, new(r.Shown()))
}

func (r Report) periodInLog() words.Message {
	return words.Verbatim(r.Since.Format(time.DateOnly) + " – " + r.Last().Format(time.DateOnly))
}

type summaryRow struct {
	CustomerID string `ch:"customer"`
	Key        uint64 `ch:"key"`
	Text       string `ch:"text"`
	Who        string `ch:"who"`
	Version    int64  `ch:"version"`
}

// readSummary gives a row without text if there is none.
func readSummary(ctx context.Context, conn *db.DB, customerID string, choice Choice) (summaryRow, error) {
	key := address.Hash(fmt.Sprint(choice.Since.UnixMilli(), choice.Until.UnixMilli(), uint64(choice.dossier.ID)), model.TagKey(choice.Tag), choice.language())
	row, err := db.One[summaryRow](ctx, conn, "SELECT * FROM medya_data.report_summaries FINAL WHERE customer = ? AND key = ?", customerID, key)
	if errors.Is(err, model.ErrNotFound) {
		return summaryRow{CustomerID: customerID, Key: key}, nil
	}
	return row, err
}
