package customer_test

import (
	"net/http"
	"testing"

	"medya/internal/customer/lifecycle"
	"medya/internal/db/dbtest"
	"medya/internal/deliver/digest"
	"medya/internal/service/servicetest"
)

func TestASetUpShowsWhatItFindsBeforeItSaves(t *testing.T) {
	a := servicetest.Open(t)
	a.Publish("kiyi.example", "Lodos zam yaptı", "Lodos Kargo büyüyor", "Karayel Air battı", "Balıkesir'de deprem oldu", "Van'da deprem")
	admin := a.WithAccount("yonetici@example.com", servicetest.As("admin"))
	form := []string{
		"customer", "Lodos", "own", "1. Zefir OR Lodos\n2. Lodos Kargo", "competitors", "Poyraz, Karayel Air",
		"topics", "deprem AND Balıkesir", "alerts", "kriz@lodos.example",
	}
	admin.Post("/set-up?do=preview", form...).Is(http.StatusOK).
		Has("2 articles", "Nothing found", "Karayel Air battı", "deprem &#43; Balıkesir", "do=save", "1. Zefir OR Lodos")
	a.Expect(0, "watches")
	admin.Post("/set-up?do=preview", "customer", "Lodos", "own", "Lodos AND").Is(http.StatusUnprocessableEntity).Has("line that begins with", "Lodos AND")

	admin.Finish(admin.Post("/set-up?do=save", form...))
	dbtest.Same(t, "the coverage", a.Strings("watches", "medya.coverage"), "['Zefir']", "['Zefir','Lodos Kargo']", "['Karayel Air']", "['deprem + Balıkesir']")
	dbtest.Equal(t, "look backs", a.Count("(SELECT DISTINCT look_back_asked FROM medya_data.watches)"), 1)
	dbtest.Same(t, "alerts", a.Strings("(watch_id, customer_id, role)", "medya_data.alerts"), "(0,'Lodos','own')")
}

func TestASetUpThatIsCutOffIsFinished(t *testing.T) {
	for _, table := range []string{"watches", "digests", "users"} {
		t.Run(table, func(t *testing.T) {
			a := servicetest.Open(t)
			allow := a.RefuseWrites(table)
			_, err := a.Admin.Lifecycle.SetUp(t.Context(), lifecycle.SetUp{
				Name: "Lodos", Own: []string{"Lodos", "Zefir"}, AlertEmails: []string{"kriz@lodos.example"}, Clients: []string{"mudur@lodos.example"},
				Digest: digest.Edit{Emails: &[]string{"basin@lodos.example"}},
			})
			dbtest.Refused(t, err, "a worker does the rest")
			allow()
			for range 2 {
				dbtest.Must(t, a.Admin.Lifecycle.FinishSetUps(t.Context()))
			}
			for made, want := range map[string]int{"customers": 1, "watches": 2, "alerts": 1, "digests": 1, "users": 1} {
				dbtest.Equal(t, made, a.Count("medya_data."+made+" FINAL"), want)
			}
			isOwed, err := lifecycle.HasOwedSetUps(t.Context(), a.DB)
			dbtest.Equal(t, "whether any is still owed", isOwed || err != nil, false)
		})
	}
}
