package starter

import (
	"fmt"
	"strings"
	"testing"
)

func TestFlagsThatAreRepeatedOrConflictAreRefused(t *testing.T) {
	t.Setenv("MEDYA_SLACK", "https://hooks.example/1")
	const accepted = "no `medya up` is running"
	for line, want := range map[string]string{
		"watch add a b --customer x --customer y":   "--customer is given more than once",
		"watch add a b --customer x --customer x":   accepted,
		"feed add a.example --tag x --tag y":        accepted,
		"mentions --csv --json":                     "--csv and --json cannot be used together",
		"mentions --csv --json=false":               accepted,
		"mentions --xlsx a --separator ;":           "--separator and --xlsx",
		"feed export --csv --format opml":           "--csv and --format",
		"feed set a.example --tags x --add-tag y":   "--add-tag and --tags",
		"alert add a --email a@a.example --slack b": "--email and --slack",
		"alert add a --email a@a.example":           accepted,
		"worker --server-gap 1s --server-gap 2s":    "the last one counts",
	} {
		var said strings.Builder
		err := (&app{out: &said, errOut: &said}).run(t.Context(), append(strings.Fields(line), "--data", t.TempDir()))
		if got := fmt.Sprint(said.String(), err); !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}
