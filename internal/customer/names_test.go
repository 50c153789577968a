package customer

import (
	"testing"
)

func TestSlipsInANameAreNoticed(t *testing.T) {
	const known = "Türk Telekom"
	for typed, want := range map[string]bool{
		"Turk Telekom": true, "TürkTelekom": true, "Türk Telkom": true, "Türk Teleokm": true, "Türk Telecom": true, "Türk Telekomm": true,
		"Türk Traktör": false, "Telekom": false, "Türk Telefon": false,
	} {
		if got := oneSlipApart(bareLetters(typed), bareLetters(known)); got != want {
			t.Errorf("%s: got %v", typed, got)
		}
	}
}
