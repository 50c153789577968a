package customer_test

import (
	"net/http"
	"testing"

	"medya/internal/customer"
	"medya/internal/db/dbtest"
	"medya/internal/deliver/digest"
	"medya/internal/service/servicetest"
	"medya/internal/web/webtest"
)

func TestAPausedCustomerIsSentNothing(t *testing.T) {
	a := servicetest.Open(t)
	paused, active := a.Webhook(a.Watch("Duran", "vapur", "vapur")), a.Webhook(a.Watch("Süren", "vapur", "vapur"))
	_, err := a.Admin.Digests.Add(t.Context(), "Duran", digest.Edit{Emails: &[]string{"ozet@duran.example"}})
	dbtest.Must(t, err)
	client, program := a.WithAccount("duran@example.com", servicetest.As("client", "Duran")), a.WithToken("duran", servicetest.As("client", "Duran"))
	setPaused := func(paused bool) {
		_, err := a.Admin.Customers.Set(t.Context(), "duran", customer.Edit{Paused: &paused})
		dbtest.Must(t, err)
	}

	setPaused(true)
	dbtest.Equal(t, "the session has ended", client.Get("/").AsksToSignIn(), true)
	client.SignIn("duran@example.com", webtest.Password).Is(http.StatusForbidden).Has("paused")
	program.Get("/api/v1/mentions").Is(http.StatusForbidden)
	_, _, err = a.Admin.Digests.Send(t.Context(), "Duran")
	dbtest.Refused(t, err, "paused")
	a.Publish("kiyi.example", "Vapur seferleri durdu")
	dbtest.Same(t, "during the pause", paused())

	setPaused(false)
	a.Publish("kiyi.example", "Vapur seferleri başladı")
	dbtest.Equal(t, "calls to the other customer", len(active()), 2)
	dbtest.Same(t, "what the paused customer was sent", paused(), "mention Vapur seferleri başladı")
	client.Get("/?view=all").Has(`id="total">2<`)
}
