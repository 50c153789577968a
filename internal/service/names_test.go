package service

import (
	"fmt"
	"strings"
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

func TestAnExactSpellingWinsAmongNamesThatDifferInCase(t *testing.T) {
	itself := func(name string) string { return name }
	for typed, want := range map[string]string{"ışık": "IŞIK", "thy": "thy", "THY": "THY", "Thy": "ambiguous", "yok": "not found"} {
		got, err := pick(AWatch, typed, []string{"IŞIK", "THY", "thy"}, itself, itself)
		if got != want && !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %q, %v; want %s", typed, got, err, want)
		}
	}
}
