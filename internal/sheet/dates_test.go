package sheet

import (
	"errors"
	"testing"
	"time"
)

var istanbul = time.FixedZone("", 3*3600)

func TestDatesAsPeopleWriteThem(t *testing.T) {
	for want, spellings := range map[string][][2]string{
		"2026-03-04 00:00": {
			{"04.03.2026"}, {"4.3.26"}, {"2026-03-04"}, {"2026/3/4"}, {"20260304"}, {"04/03/2026"}, {"4 Mart 2026"}, {"4 MART 2026 Çarşamba"}, {"04-Mar-26"},
			{"March 4th, 2026"}, {"Wed, 04 Mar 2026"}, {"46085"}, {"04.03.2026 00:00:00"},
		},
		"2026-03-04 18:30": {
			{"04.03.2026 18:30"}, {"2026-03-04T15:30:00Z"}, {"2026-03-04 16:30:00+01:00"}, {"04/03/2026 6:30 PM"}, {"46085.770833333"}, {"46085,770833333"},
			{"04.03.2026", "18:30"}, {"04.03.2026", "18.30"}, {"04.03.2026", "18:30 - 19:00"}, {"46085", "0.77083333333"},
		},
		"": {{"31.02.2026"}, {"Mart 2026"}, {"dün"}, {"04.03"}, {"2026"}, {"04.03.2026 25:00"}, {"04.03.2026", "akşam"}, {"4 Mart Nisan 2026"}, {""}},
	} {
		for _, cells := range spellings {
			got, err := Dates{Order: DayFirst, Zone: istanbul, DayZero: usualDayZero}.Read(cells[0], cells[1])
			if (err != nil) != (want == "") || err == nil && got.In(istanbul).Format("2006-01-02 15:04") != want {
				t.Errorf("%q: got %v, %v", cells, got, err)
			}
		}
	}
}

func TestAColumnShowsWhetherItsDayComesFirst(t *testing.T) {
	for _, tt := range []struct {
		given DateOrder
		cells []string
		want  time.Month
	}{
		{"", []string{"03/04/2026", "13/04/2026"}, time.April},
		{"", []string{"03/04/2026", "03/13/2026"}, time.March},
		{DayFirst, []string{"03/04/2026", "03/13/2026"}, time.March},
		{MonthFirst, []string{"03/04/2026"}, time.March},
		{MonthFirst, []string{"03.04.2026"}, time.April},
		{"", []string{"04/04/2026"}, time.April},
		{"", []string{"03/04/2026"}, 0},
		{"", []string{"03/04/2026", "13/04/2026", "03/13/2026"}, 0},
	} {
		dates := Dates{Order: tt.given, Zone: istanbul}
		for _, cell := range tt.cells {
			dates.Learn(cell)
		}
		isUnclear := errors.As(dates.Settle(), new(UnclearOrderError))
		if got, _ := dates.Read(tt.cells[0], ""); isUnclear != (tt.want == 0) || !isUnclear && got.Month() != tt.want {
			t.Errorf("%v: got %v, unclear: %v", tt, got, isUnclear)
		}
	}
}

func TestAmountsInEitherLanguage(t *testing.T) {
	const refused = -1
	for _, tt := range []struct {
		column []string
		want   float64
	}{
		{[]string{"12.500,50 TL"}, 12500.5}, {[]string{"₺12,500.50"}, 12500.5}, {[]string{"12500.5"}, 12500.5}, {[]string{"12 500,5"}, 12500.5},
		{[]string{"12.500"}, 12500}, {[]string{"12,500"}, 12500}, {[]string{"1,25 milyon"}, 1250000}, {[]string{""}, 0}, {[]string{"0.125"}, 0.125},
		{[]string{"123.456", "1234.5"}, 123.456}, {[]string{"123,456", "1.234,5"}, 123.456}, {[]string{"123.456", "1.234,5"}, 123456},
		{[]string{"123,456", "1234.5"}, 123456}, {[]string{"$500"}, refused}, {[]string{"-5"}, refused}, {[]string{"1.2.3"}, refused},
		{[]string{"1.25075E+03"}, 1250.75}, {[]string{"1,25E+06"}, refused},
	} {
		var amounts Amounts
		for _, cell := range tt.column {
			amounts.Learn(cell)
		}
		if got, err := amounts.Read(tt.column[0]); (err != nil) != (tt.want == refused) || err == nil && got != tt.want {
			t.Errorf("%q: got %v, %v", tt.column, got, err)
		}
	}
}
