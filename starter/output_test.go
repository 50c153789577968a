package starter

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

func TestManyBadLinesAreCountedAndNotPrinted(t *testing.T) {
	problems := slices.Repeat([]error{errors.New(strings.Repeat("uzun ", 1000))}, 100_000)
	message := badLines(problems).Error()
	if len(message) > 10_000 || !strings.HasPrefix(message, "100000 lines") || !strings.HasSuffix(message, "and 99980 more") {
		t.Errorf("got %d bytes: %.100s", len(message), message)
	}
}
