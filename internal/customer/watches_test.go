package customer_test

import (
	"cmp"
	"errors"
	"testing"
	"time"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db/dbtest"
	"medya/internal/service/servicetest"
)

func TestAWatchLooksBackWhenItIsAddedAndEdited(t *testing.T) {
	a := servicetest.Open(t)
	a.Publish("kiyi.example", "Şehri sel bastı", "Şehirde kar yağışı", "Köyde sel")
	_, err := a.Admin.Customers.AddWatch(t.Context(), customer.Watch{Name: "bozuk", Query: "şehir (sel"})
	dbtest.Refused(t, err, "at character 7")
	w := a.Watch("belediye", "kent", "şehir")
	a.Expect(1, "mentions WHERE watch = 'kent' AND words = ['Şehirde']")
	edit := func(edit customer.WatchEdit) {
		saved, err := a.Admin.Customers.EditWatch(t.Context(), w, edit)
		dbtest.Must(t, err)
		w = saved.Watch
	}

	edit(customer.WatchEdit{Query: new("sel")})
	a.Expect(3, "mentions WHERE watch = 'kent'")
	edit(customer.WatchEdit{Rematch: true})
	a.Expect(0, "mentions WHERE watch = 'kent' AND title = 'Şehirde kar yağışı'")
	a.Expect(2, "mentions WHERE watch = 'kent'")
}

func TestNamesAreOneWhateverTheirCase(t *testing.T) {
	a, ctx := servicetest.Open(t), t.Context()
	a.Publish("kiyi.example", "Şehri sel bastı", "Şehirde kar yağışı", "Köyde sel")
	a.Watch("belediye", "kent", "sel")
	_, err := a.Admin.Customers.AddWatch(ctx, customer.Watch{Customer: "belediye", Name: "kent", Query: "sel"})
	dbtest.Refused(t, err, "exists already")

	const saved = "\ufeffTakipler;;\r\nMüşteri;Ad;Sorgu\r\nvalilik;kent;\"\"\"kar yağışı\"\" OR köy\"\r\n;;\r\nvalilik;bozuk;NOT sel\r\n"
	imported, err := a.Admin.Customers.ImportWatches(ctx, []byte(saved), "")
	dbtest.Refused(t, cmp.Or(err, errors.Join(imported.Problems...)), "line 5: the query has nothing positive")
	a.Expect(2, "mentions WHERE customer = 'valilik'")
	imported, err = a.Admin.Customers.ImportWatches(ctx, []byte("customer,name,query\nVALİLİK,kent,köy\n"), "")
	dbtest.Must(t, err)
	dbtest.Equal(t, "added and changed", [2]int{imported.Added, imported.Changed}, [2]int{0, 1})
	_, err = a.Admin.Customers.AddWatch(ctx, customer.Watch{Customer: "Valilik", Name: "kent", Query: "sel"})
	dbtest.Refused(t, err, "exists already")
	_, err = a.Admin.Customers.Add(ctx, "VALILIK", customer.Free)
	dbtest.Refused(t, err, "exists already")
	_, err = a.Admin.Customers.Watch(ctx, "", "kent")
	dbtest.Refused(t, err, "ambiguous")

	shown, err := a.Admin.Customers.Find(ctx, "valilik")
	dbtest.Must(t, cmp.Or(err, a.Admin.Lifecycle.Remove(ctx, shown)))
	a.Expect(0, "mentions WHERE customer = 'valilik'")
	dbtest.Equal(t, "the other customer's mentions", len(a.Mentions(coverage.Choice{Watch: "kent", Since: time.Now().Add(-24 * time.Hour)})), 2)
	dbtest.Equal(t, "those of a site given by an address", len(a.Mentions(coverage.Choice{Watch: "kent", Source: "https://kiyi.example/rss"})), 2)
}
