package web

import (
	"testing"

	"medya/internal/customer"
	"medya/internal/settings"
)

func TestTheAtomAddressIsOneThatOpens(t *testing.T) {
	f := newFixture(t)
	w := f.addWatch("Okur", "okur", "Okur")
	f.addMentions(w, article{source: "a.example", title: "Okur yazdı"})
	token, err := customer.ShareWatch(t.Context(), f.DB, w.ID)
	must(t, err)
	const notServed = "only where a worker has --public-listen"
	shows := func(public string) answer {
		t.Helper()
		return f.get("/?watch=" + formatID(w.ID)).has(">" + public + customer.AtomPath(token) + "<")
	}
	f.PublicURL = ""
	shows("").has(notServed)
	f.getPublic(customer.AtomPath(token)).has(`rel="self" href="http://localhost:8080/watch/`)

	must(t, settings.SavePublicAddress(t.Context(), f.DB, "other", "http://other.example:8381"))
	must(t, settings.SavePublicAddress(t.Context(), f.DB, "this", ""))
	shows("http://other.example:8381").lacks(notServed)
	must(t, settings.SavePublicAddress(t.Context(), f.DB, "other", ""))
	shows("").has(notServed)

	f.PublicListener = "http://127.0.0.2:8381"
	shows("http://127.0.0.2:8381").lacks(notServed)
	f.PublicListener = "http://[::]:8381"
	shows("http://localhost:8381")
	f.PublicURL = "https://bot.example/"
	shows("https://bot.example")
}
