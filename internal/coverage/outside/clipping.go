package outside

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/sheet"
	"medya/internal/words"
)

// clipping is a row that could be read. Equal ones are one row that a file has twice.
type clipping struct {
	title, link, outletName, medium, place, tone, keyword string
	// dated is in Unix seconds, and value in hundredths of a lira.
	dated           int64
	audience, value uint64
}

// cells are a row's, by field.
type cells sheet.Row

func (c cells) of(field Field) string { return c.Cells[slices.Index(Fields, field)] }

// isTotal reports whether it is the sum that many sheets end with.
func (c cells) isTotal() bool {
	label := model.BareName(c.of(Title) + c.of(Date) + c.of(Outlet) + c.of(Medium))
	return slices.Contains([]string{"toplam", "geneltoplam", "aratoplam", "total", "grandtotal", "subtotal"}, label)
}

// rowReader reads the rows of one sheet.
type rowReader struct {
	dates        sheet.Dates
	reach, value sheet.Amounts
	// medium is for the rows that name none.
	medium string
	now    time.Time
}

func (r *rowReader) learn(rows []sheet.Row) error {
	for _, row := range rows {
		r.dates.Learn(cells(row).of(Date))
		r.reach.Learn(cells(row).of(Reach))
		r.value.Learn(cells(row).of(Value))
	}
	return r.dates.Settle()
}

func (r *rowReader) read(row sheet.Row) (clipping, error) {
	if err := cmp.Or(row.Err, row.CheckWidth()); err != nil {
		return clipping{}, err
	}
	in := cells(row)
	title, titleErr := coverage.ParseTitle(in.of(Title))
	if in.of(Title) == "" {
		titleErr = words.Errorf("the headline is missing")
	}
	dated, dateErr := r.readDate(in.of(Date), in.of(Time))
	link, linkErr := parseLink(cmp.Or(in.of(Link), row.Target))
	place, placeErr := parsePlace(in.of(Page), in.of(Duration))
	medium, mediumErr := r.readMedium(in, link)
	tone, toneErr := parseTone(in.of(Tone))
	reach, reachErr := r.reach.Read(in.of(Reach))
	value, valueErr := r.value.Read(in.of(Value))
	outlet, outletErr := parseOutletName(in.of(Outlet), medium == coverage.Online && link != "")
	return clipping{
		title: title, link: link, outletName: outlet, medium: medium, place: place, tone: tone, keyword: in.of(Keyword),
		dated: dated.Unix(), audience: uint64(math.Round(reach)), value: inHundredths(value),
	}, cmp.Or(titleErr, dateErr, linkErr, placeErr, mediumErr, outletErr, toneErr, reachErr, valueErr)
}

func inHundredths(lira float64) uint64 { return uint64(math.Round(100 * lira)) }

func (r *rowReader) readDate(date, timeOfDay string) (time.Time, error) {
	const earliestYear = 1990
	dated, err := r.dates.Read(date, timeOfDay)
	switch {
	case date == "":
		return dated, words.Errorf("the date is missing")
	case err != nil:
		return dated, err
	case dated.Year() < earliestYear || model.StartOfDay(dated.In(r.dates.Zone)).After(r.now):
		return dated, words.Errorf("the date %s cannot be right", dated.Format(time.DateOnly))
	case dated.After(r.now): // later today, as a programme's time may be
		return model.StartOfDay(dated.In(r.dates.Zone)), nil
	}
	return dated, nil
}

func (r *rowReader) readMedium(in cells, link string) (string, error) {
	named, err := coverage.ParseMedium(in.of(Medium))
	switch medium := cmp.Or(named, r.medium); {
	case medium != "" || err != nil:
		return medium, err
	case in.of(Duration) == "" && strings.Trim(in.of(Page), "0123456789,- ") == "" && in.of(Page) != "":
		return coverage.Print, nil
	case in.of(Duration)+in.of(Page) == "" && link != "":
		return coverage.Online, nil
	}
	return "", words.Errorf("the medium is missing: add a column for it, or choose one for the whole file")
}

func parseLink(typed string) (string, error) {
	if typed == "" || model.BareName(typed) == "yok" {
		return "", nil
	}
	u, err := address.Parse(typed)
	if err != nil || !strings.Contains(typed, ".") && !strings.Contains(typed, "://") {
		return "", words.Errorf("%q is not a web address", typed)
	}
	return address.Unwrap(u.String()), nil
}

func parseOutletName(typed string, mayBeEmpty bool) (string, error) {
	name := strings.Join(strings.Fields(typed), " ")
	if model.BareName(name) != "" {
		return name, caller.CheckName(name)
	} else if !mayBeEmpty {
		return "", words.Errorf("the outlet is missing")
	}
	return "", nil
}

// zeroFraction is what a column of numbers may give a page.
var zeroFraction = regexp.MustCompile(`[.,]0+$`)

func parsePlace(page, duration string) (string, error) {
	const longest = 60
	place := strings.Join(strings.Fields(cmp.Or(strings.TrimLeft(zeroFraction.ReplaceAllString(page, ""), "0"), duration)), " ")
	if length, isStored := sheet.StoredLength(cmp.Or(duration, page)); isStored && (page == "" || duration == "") {
		if seconds := int(length.Seconds()); seconds > 0 {
			return fmt.Sprintf("%02d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60), nil
		}
		return "", nil
	} else if strings.Contains(page, ":") { // a duration in a column for both
		place = page
	}
	if utf8.RuneCountInString(place) > longest {
		return "", words.Errorf("a page or a duration has at most %d characters", longest)
	}
	return place, nil
}

var toneSigns = map[string]string{"+": coverage.Positive, "1": coverage.Positive, "+1": coverage.Positive, "0": coverage.Neutral, "-1": coverage.Negative}

func parseTone(typed string) (string, error) {
	if tone := toneSigns[typed]; tone != "" {
		return tone, nil
	} else if model.BareName(typed) == "" && typed != "" {
		typed = "unknown"
	}
	return coverage.StoredTone(typed)
}
