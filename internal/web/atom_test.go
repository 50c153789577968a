package web

import (
	"testing"

	"medya/internal/model"
)

func TestTheAtomAddressIsOneThatOpens(t *testing.T) {
	f := newFixture(t)
	w := f.addWatch("Okur", "okur", "Okur")
	f.addMentions(w, report{source: "a.example", title: "Okur yazdı"})
	token, err := f.Store.ShareWatch(t.Context(), w.ID)
	must(t, err)
	const notServed = "only where a worker has --public-listen"
	shows := func(public string) answer {
		t.Helper()
		return f.get("/?watch=" + formatID(w.ID)).has(">" + public + model.AtomPath(token) + "<")
	}
	f.PublicURL = ""
	shows("").has(notServed)
	f.getPublic(model.AtomPath(token)).has(`rel="self" href="http://localhost:8080/watch/`)

	must(t, f.Store.SavePublicAddress(t.Context(), "other", "http://other.example:8381"))
	must(t, f.Store.SavePublicAddress(t.Context(), "this", ""))
	shows("http://other.example:8381").lacks(notServed)
	must(t, f.Store.SavePublicAddress(t.Context(), "other", ""))
	shows("").has(notServed)

	f.PublicListener = "http://127.0.0.2:8381"
	shows("http://127.0.0.2:8381").lacks(notServed)
	f.PublicListener = "http://[::]:8381"
	shows("http://localhost:8381")
	f.PublicURL = "https://bot.example/"
	shows("https://bot.example")
}
