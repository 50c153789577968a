package web

import (
	"maps"
	"net/http"
	"net/url"
	"slices"

	"medya/internal/account"
)

// A form that is sent after its session has ended travels through the sign-in page, so that nothing of a stranger's is stored.

// formToKeep leaves out a file, which a page cannot hold, and a form with passwords.
func formToKeep(v *visit) string {
	const mostHeld = 1 << 20
	_ = v.r.ParseForm() // what could be read will do
	if v.r.URL.Query().Has(onceField) && v.r.ContentLength < mostHeld {
		_ = v.r.ParseMultipartForm(mostHeld)
	}
	if v.r.Method != http.MethodPost || !v.r.Form.Has(onceField) || v.r.PostForm.Has("password") {
		return ""
	}
	return v.r.PostForm.Encode()
}

// offerKeptForm asks before it is sent, since someone else may have signed in.
func offerKeptForm(v *visit, ticket account.Ticket, to, kept string) error {
	fields, _ := url.ParseQuery(kept) // formToKeep has written it
	again := &form{Do: "again", To: to, Buttons: []action{{Text: v.say("Send it now"), Class: "primary"}}, Cancel: "/"}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		for _, value := range fields[name] {
			again.Fields = append(again.Fields, hidden(name, value))
		}
	}
	if err := beginSession(v, ticket); err != nil {
		return err
	}
	return v.show(screen{Heading: v.say("You are signed in again"), IsNarrow: true, Cards: []card{{
		Text: v.say("The form that you filled in has not been sent yet. A file must be chosen again."), Form: again,
	}}})
}
