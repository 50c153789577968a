package account_test

import (
	"net/http"
	"sync"
	"testing"

	"medya/internal/account"
	"medya/internal/db/dbtest"
	"medya/internal/service/servicetest"
	"medya/internal/web/webtest"
)

func TestTwoAdminsCannotRemoveEachOther(t *testing.T) {
	a := servicetest.Open(t)
	admins := map[string]*webtest.Visitor{
		"bir@ikili.example": a.WithAccount("iki@ikili.example", servicetest.As("admin")),
		"iki@ikili.example": a.WithAccount("bir@ikili.example", servicetest.As("admin")),
	}
	var removing sync.WaitGroup
	for other, admin := range admins {
		removing.Go(func() { _, _ = admin.Try(http.MethodPost, "/user?do=remove&email="+other, "") })
	}
	removing.Wait()
	dbtest.Equal(t, "admins left", countUsers(t, a), 1)
}

func TestAllCustomersIsAChoice(t *testing.T) {
	a := servicetest.Open(t)
	const save = "/user?do=save&email=tek@example.com"
	addCustomer(t, a, "Tek")
	addCustomer(t, a, "Gizli")
	pages, program, analyst := a.WithAccount("yonetici@example.com", servicetest.As("admin")), a.WithToken("secim",
		servicetest.As("admin")), a.WithAccount("tek@example.com", servicetest.As("analyst", "Tek"))
	undecided := account.AccessEdit{Role: new("analyst")}
	dbtest.Refused(t, addUser(t, a, "herkes@example.com", undecided), "or all customers")
	pages.Post("/users?do=add", "new_email", "herkes@example.com", "role", "analyst").Is(http.StatusUnprocessableEntity)
	program.Send(http.MethodPatch, "/api/v1/users/tek@example.com", `{"customers": []}`).Is(http.StatusUnprocessableEntity)
	removeCustomer(t, a, "Tek")
	pages.Post(save, "role", "analyst").Is(http.StatusSeeOther)
	analyst.Get("/customers").Lacks("Gizli")
	dbtest.Must(t, setUser(t, a, "tek@example.com", servicetest.As("admin")))
	dbtest.Refused(t, setUser(t, a, "tek@example.com", undecided), "or all customers")
	pages.Post(save, "role", "analyst", "all_customers", "true", "customers", "Gizli").Is(http.StatusUnprocessableEntity)
	pages.Post(save, "role", "analyst", "all_customers", "true").Is(http.StatusSeeOther)
	analyst.Get("/customers").Has("Gizli")
	dbtest.Equal(t, "users, without the refused one", countUsers(t, a), 2)
}

func TestARemovedCustomersNameIsNoHeir(t *testing.T) {
	a := servicetest.Open(t)
	a.Watch("Giden", "eski", "eski")
	client, analyst := a.WithToken("giden", servicetest.As("client", "Giden")), a.WithToken("gidenin analisti", servicetest.As("analyst", "Giden"))
	removeCustomer(t, a, "Giden")
	a.Watch("Giden", "yeni", "yeni")
	client.Get("/api/v1/watches").Is(http.StatusForbidden)
	analyst.Get("/api/v1/watches").Has(`"watches":[]`)
}
