package account_test

import (
	"cmp"
	"testing"

	"medya/internal/account"
	"medya/internal/customer"
	"medya/internal/db/dbtest"
	"medya/internal/service/servicetest"
	"medya/internal/words"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

func addCustomer(t *testing.T, a *servicetest.Agency, name string) {
	_, err := a.Admin.Customers.Add(t.Context(), name, customer.Free)
	dbtest.Must(t, err)
}

func removeCustomer(t *testing.T, a *servicetest.Agency, name string) {
	shown, err := a.Admin.Customers.Find(t.Context(), name)
	dbtest.Must(t, cmp.Or(err, a.Admin.Lifecycle.Remove(t.Context(), shown)))
}

func addUser(t *testing.T, a *servicetest.Agency, email string, access account.AccessEdit) error {
	_, err := a.Admin.Accounts.AddUser(t.Context(), email, access, words.Turkish)
	return err
}

func setUser(t *testing.T, a *servicetest.Agency, email string, access account.AccessEdit) error {
	_, err := a.Admin.Accounts.SetUser(t.Context(), email, access)
	return err
}

func countUsers(t *testing.T, a *servicetest.Agency) int {
	users, err := a.Admin.Accounts.Users(t.Context())
	dbtest.Must(t, err)
	return len(users)
}
