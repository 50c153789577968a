package coverage_test

import (
	"cmp"
	"net/http"
	"net/url"
	"testing"

	"medya/internal/coverage"
	"medya/internal/db/dbtest"
	"medya/internal/service/servicetest"
)

func TestCustomersShareARule(t *testing.T) {
	a := servicetest.Open(t)
	for _, name := range []string{"Bir", "İki", "Üç"} {
		a.Watch(name, "lodos", "Lodos")
	}
	a.Publish("kiyi.example", "Lodos ihale ilanı")
	tagged := func(tag string) []string { return a.Strings("customer", "medya.coverage WHERE has(tags, '"+tag+"')") }
	admin, limited := a.WithAccount("a@example.com", servicetest.As("admin")), a.WithAccount("b@example.com", servicetest.As("analyst", "Bir"))

	admin.Send(http.MethodPost, "/rules?do=rule", url.Values{"query": {"ilan"}, "tag": {"ilan"}, "customers": {"Bir", "İki"}}.Encode()).Is(http.StatusSeeOther)
	dbtest.Same(t, "past articles", tagged("ilan"), "Bir", "İki")
	admin.Get("/rules").Has("Bir, İki")
	limited.Get("/rules").Has("Bir").Lacks("İki")
	rules, err := a.Admin.Coverage.Rules(t.Context(), "İki")
	dbtest.Must(t, err)
	admin.Send(http.MethodPost, "/rules/"+rules[0].ID.String()+"?do=share",
		url.Values{"customers": {"Bir", "Üç"}, "was_customers": {"Bir\nİki"}}.Encode()).Is(http.StatusSeeOther)
	a.Publish("kiyi.example", "Lodos satış ilanı")
	dbtest.Same(t, "after it has changed hands", tagged("ilan"), "Bir", "Bir", "İki", "Üç", "Üç")

	limited.Post("/rules?do=rule", "query", "ihale", "tag", "ihale", "all", "true").Is(http.StatusForbidden)
	ofAll, err := a.Admin.Coverage.AddRule(t.Context(), coverage.Rule{AllCustomers: true, Query: "ihale", Tag: "ihale"})
	dbtest.Must(t, err)
	limited.Post("/rules/" + ofAll.ID.String() + "?do=remove").Is(http.StatusForbidden)
	gone, err := a.Admin.Customers.Find(t.Context(), "Üç")
	dbtest.Must(t, cmp.Or(err, a.Admin.Lifecycle.Remove(t.Context(), gone)))
	a.Watch("Dört", "lodos", "Lodos")
	dbtest.Same(t, "a rule of all, with a later customer", tagged("ihale"), "Bir", "İki", "Dört")
}
