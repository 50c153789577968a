package desk_test

import (
	"fmt"
	"html"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db/dbtest"
	"medya/internal/service/servicetest"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

func TestTheWorstComeFirst(t *testing.T) {
	a := servicetest.Open(t)
	for _, name := range []string{"Sakin", "Okunmamış", "Yayılan", "Davalı", "Kazalı", "Duran"} {
		a.AddWatch(customer.Watch{Customer: name, Name: name, Query: name, Role: customer.Own})
	}
	a.AddWatch(customer.Watch{Customer: "Okunmamış", Name: "rakip", Query: "Davalı", Role: customer.Competitor})
	a.Publish("bir.example", "Davalı hakkında soruşturma", "Kazalı fabrikasında patlama", "Duran iflas etti", "Okunmamış şube açtı")
	for _, site := range []string{"bir.example", "iki.example", "uc.example"} {
		a.Publish(site, "Yayılan bu yıl yüz yeni mağaza açacağını ve iki bin kişiyi işe alacağını duyurdu")
	}
	_, err := a.Admin.Customers.Set(t.Context(), "Duran", customer.Edit{Paused: new(true)})
	dbtest.Must(t, err)
	lines := func(analyst string) string {
		entries, err := a.Admin.Desk.Entries(t.Context(), analyst, time.Now())
		dbtest.Must(t, err)
		var all []string
		for _, e := range entries {
			all = append(all, fmt.Sprint(e.Customer, " ", e.Unread, e.Concerns, e.Negative, e.Spreading))
		}
		return strings.Join(all, ", ")
	}
	dbtest.Equal(t, "unread, concerns, negative and spreading", lines(""),
		"Kazalı 1 1 0 0, Davalı 1 1 0 0, Yayılan 1 0 0 1, Okunmamış 2 0 0 0, Sakin 0 0 0 0, Duran 1 1 0 0")

	limited := a.WithAccount("dar@example.com", servicetest.As("analyst", "Davalı", "Sakin"))
	analyst := a.WithAccount("genel@example.com", servicetest.As("analyst"))
	a.Invite("basin@example.com", servicetest.As("client", "Sakin"))
	_, err = a.Admin.Accounts.Assign(t.Context(), "Sakin", "basin@example.com")
	dbtest.Refused(t, err, "not an analyst")
	_, err = a.Admin.Accounts.Assign(t.Context(), "Sakin", "GENEL@example.com")
	dbtest.Must(t, err)
	dbtest.Equal(t, "an assigned analyst's", lines("genel@example.com"), "Sakin 0 0 0 0")
	dbtest.Equal(t, "one whose account names them", lines("dar@example.com"), "Davalı 1 1 0 0")
	limited.Get("/").Has("Davalı", "Legal trouble").Lacks("Kazalı")

	var round []string
	for next := "/next"; len(round) < 10; {
		list, err := url.Parse(analyst.Get(next).Is(http.StatusSeeOther).Header.Get("Location"))
		if dbtest.Must(t, err); list.Path == "/desk" {
			break
		}
		round = append(round, list.Query().Get("customer"))
		next = html.UnescapeString(regexp.MustCompile(`id="next" href="([^"]+)"`).FindStringSubmatch(analyst.Get(list.String()).Body)[1])
	}
	dbtest.Equal(t, "a round in which nothing is read", strings.Join(round, " "), "Kazalı Davalı Yayılan Okunmamış")

	for name, tone := range map[string]*string{"Davalı": new(coverage.Negative), "Kazalı": nil} {
		_, err = a.Admin.Coverage.Triage(t.Context(), coverage.Filter{}, coverage.Named(a.Articles(coverage.Choice{Customer: name})[0].ID),
			coverage.TriageEdit{Tone: tone})
		dbtest.Must(t, err)
	}
	dbtest.Equal(t, "after one is confirmed and one passed over", lines(""),
		"Davalı 0 0 1 0, Yayılan 1 0 0 1, Okunmamış 2 0 0 0, Kazalı 0 0 0 0, Sakin 0 0 0 0, Duran 1 1 0 0")
}
