package sheet

import "testing"

func TestWholeNumbersAsPeopleWriteThem(t *testing.T) {
	for _, typed := range []string{"1250000", "1.250.000", "1,250,000", "1 250 000", "1\u00a0250\u00a0000", "1.250.000,00", "1250000.0", "1,25 milyon", "1.25M"} {
		if got, err := WholeNumber(typed); got != 1_250_000 {
			t.Errorf("%s: got %d, %v", typed, got, err)
		}
	}
	for _, typed := range []string{"1,5", "12.50", "1,25E+06", "-3", "çok", "1.250,000", "1.250 bin"} {
		if got, err := WholeNumber(typed); err == nil {
			t.Errorf("%s was read as %d", typed, got)
		}
	}
}
