package web

import (
	"net/http"
	"slices"
	"testing"
	"time"
)

func TestAChosenLanguageIsRemembered(t *testing.T) {
	pages := Private(Config{})
	cookie := ask(t, pages, "/nowhere?lang=tr", nil).has("Bulunamadı").Header().Get("Set-Cookie")
	ask(t, pages, "/nowhere", nil, "Cookie", cookie, "Accept-Language", "en").has("Bulunamadı")
	ask(t, pages, "/nowhere", nil, "Accept-Language", "de").is(http.StatusNotFound).has("Not found")
}

func TestDaysBeginAtMidnightAcrossAChangeOfClocks(t *testing.T) {
	berlin, err := time.LoadLocation("Europe/Berlin")
	must(t, err)
	starts := newTimeline(time.Date(2026, 3, 1, 0, 0, 0, 0, berlin), time.Date(2026, 4, 10, 12, 0, 0, 0, berlin)).starts
	if len(starts) != 41 || slices.ContainsFunc(starts, func(start time.Time) bool { return start.Hour() != 0 }) {
		t.Errorf("got %v", starts)
	}
}
