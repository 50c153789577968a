package settings_test

import (
	"testing"
	"time"

	"medya/internal/db/dbtest"
	"medya/internal/settings"
)

func TestRetentionIsReadBackAsItWasSet(t *testing.T) {
	conn := dbtest.Open(t).DB
	for _, unmatched := range []time.Duration{time.Second, 30 * time.Second, 90 * time.Minute, 10 * time.Hour, 72 * time.Hour} {
		want := settings.Retention{Unmatched: unmatched, Matched: 3 * 8760 * time.Hour}
		dbtest.Must(t, settings.Configure(t.Context(), conn, want, time.UTC))
		if got, err := settings.Read(t.Context(), conn); err != nil || got.Retention != want {
			t.Errorf("got %v, %v; want %v", got, err, want)
		}
	}
}
