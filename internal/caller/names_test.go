package caller

import (
	"fmt"
	"strings"
	"testing"
)

func TestAnExactSpellingWinsAmongNamesThatDifferInCase(t *testing.T) {
	itself := func(name string) string { return name }
	for typed, want := range map[string]string{"ışık": "IŞIK", "thy": "thy", "THY": "THY", "Thy": "ambiguous", "yok": "not found"} {
		got, err := Pick(AWatch, typed, []string{"IŞIK", "THY", "thy"}, itself, itself)
		if got != want && !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %q, %v; want %s", typed, got, err, want)
		}
	}
}
