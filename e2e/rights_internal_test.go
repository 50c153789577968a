package e2e

import (
	"fmt"
	"maps"
	"net/http"
	"regexp"

	"medya/internal/web/webtest"
)

// addInternalWatch gives the first customer a competitor's watch that is made internal after its Atom address was handed out.
// It finds four articles alone, which are merged in pairs so that there is something to undo, and shares a fifth.
func (w *walk) addInternalWatch(p site) {
	w.run("watch", "add", "ajanstakip", "Gizlihaber OR şubesi", "--customer", "Kestanebank", "--role", "competitor")
	_, url := p.serve("/ajans", "Gizlihaber zam yaptı", "Gizlihaber dava açtı", "Yangında Gizlihaber izi", "Borsa Gizlihaber'i konuşuyor")
	w.feed("add", url)
	w.await(5, "mentions WHERE watch = 'ajanstakip'")

	atom := lines[struct{ URL string }](w.stack, "watch", "feed", "ajanstakip")[0].URL
	webtest.New(w.t, &atom).Get("").Is(http.StatusOK).Has("Gizlihaber")
	w.run("watch", "edit", "ajanstakip", "--internal")
	webtest.New(w.t, &atom).Get("").Is(http.StatusNotFound)

	admin := w.caller("admin")
	admin.api.Send(http.MethodPut, "/api/v1/watches/ajanstakip/feed", "").Is(http.StatusUnprocessableEntity)
	alone := lines[struct{ ID, Event string }](w.stack, "mentions", "--watch", "ajanstakip", "--search", "Gizlihaber")
	for i, name := range []string{"UNDO", "PAGEUNDO"} {
		merged := admin.api.Send(http.MethodPost, "/api/v1/events/merge", fmt.Sprintf(`{"events": [%q, %q]}`, alone[2*i].ID, alone[2*i+1].ID))
		w.real[name], w.guessed[name] = fmt.Sprint(webtest.Decoded[struct{ Undo int64 }](merged).Undo), "1111111111111111"
	}
	w.internal = maps.Clone(w.real)
	maps.Copy(w.internal, map[string]string{
		"WATCHNAME": "ajanstakip", "WATCHID": webtest.Decoded[struct{ ID string }](admin.api.Get("/api/v1/watches/ajanstakip")).ID,
		"MENTION": alone[0].ID, "EVENT": alone[0].Event, "ARTICLE": admin.articleOf(alone[0].ID),
	})
}

// guessedOfFirst has the first customer's name with things that are nobody's.
func (w *walk) guessedOfFirst() map[string]string {
	guessed := maps.Clone(w.guessed)
	guessed["CUSTOMER"] = w.real["CUSTOMER"]
	return guessed
}

func (c *caller) articleOf(mentionID string) string {
	return webtest.Decoded[struct{ ID string }](c.api.Get("/api/v1/coverage/" + mentionID)).ID
}

func (c *caller) reportOf(eventID string) string {
	return regexp.MustCompile(`data-key="` + eventID + `"[^>]*data-seen="(\w+)`).FindStringSubmatch(c.pages.Get("/?view=all").Body)[1]
}
