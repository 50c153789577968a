package dossier_test

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/coverage/dossier"
	"medya/internal/customer"
	"medya/internal/db/dbtest"
	"medya/internal/deliver"
	"medya/internal/deliver/alert"
	"medya/internal/deliver/channel"
	"medya/internal/deliver/report"
	"medya/internal/feed"
	"medya/internal/model"
	"medya/internal/service/servicetest"
	"medya/internal/settings"
	"medya/internal/simulator"
	"medya/internal/source"
	"medya/internal/words"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

func titlesOf(entries []dossier.Member) (titles []string) {
	for _, e := range entries {
		titles = append(titles, e.Title)
	}
	return titles
}

func show(t *testing.T, a *servicetest.Agency, name string) dossier.View {
	t.Helper()
	view, err := a.Admin.Dossiers.Show(t.Context(), "", name)
	dbtest.Must(t, err)
	return view
}

func TestAReleasesReceipt(t *testing.T) {
	a, ctx, sent := servicetest.Open(t), t.Context(), time.Now().Add(-3*time.Hour)
	a.AddWatch(customer.Watch{Customer: "Lodos", Name: "lodos", Query: `"Lodos Havayolları"`, Role: customer.Own})
	a.Outlet("site0.example", model.Local, "Bursa")
	a.Report("site0.example", simulator.Pickups[0], sent.Add(10*time.Minute))
	a.Report("sessiz.example", simulator.Report{Title: "Lodos Havayolları'nın Kars uçağı sis yüzünden gecikti", Summary: "Yolcular terminalde bekledi."}, sent)
	silent, err := source.ReadFeedByURL(ctx, a.DB, "https://sessiz.example/rss")
	dbtest.Must(t, err)
	dbtest.Must(t, source.SaveStatus(a.DB, &source.FeedStatus{
		ID: silent.ID, State: string(model.Active), LastPoll: time.Now(), NewOutletName: &source.OutletName{FeedID: silent.ID, Domain: "sessiz.example"},
	}, nil))
	_, err = a.Admin.Dossiers.Add(ctx, "Lodos", dossier.Edit{
		Name: new("Filo"), Release: new(simulator.DemoRelease), Began: &sent, Embargo: new(sent.Add(time.Hour)),
		Messages: &[]customer.Message{{Name: "Yakıt", Query: "yakıt"}, {Name: "İş", Query: "pilot"}},
		SentTo:   new(dossier.ParseOutlets("site0.example; \"Merkezi, Haber\" <haber@sessiz.example>\r\nBilinmeyen Gazete")),
	}, nil)
	dbtest.Must(t, err)
	for i, pickup := range simulator.Pickups[1:] {
		a.Report(fmt.Sprint("site", i+1, ".example"), pickup, sent.Add(time.Duration(70+i)*time.Minute))
	}
	dbtest.Must(t, (&dossier.Filler{DB: a.DB}).Run(ctx, time.Minute))
	dbtest.Equal(t, "as a filter", len(a.Articles(coverage.Choice{Dossier: "filo"})), 5)
	a.Expect(5, "dossier_articles")

	view := show(t, a, "Filo")
	var pickups, facts []string
	for _, e := range view.Articles {
		pickups = append(pickups, e.Pickup)
	}
	for _, fact := range view.Facts(words.English, 10) {
		facts = append(facts, fact.Name+": "+fact.Text)
	}
	dbtest.Equal(t, "the pick-ups", strings.Join(pickups, " "), "verbatim verbatim verbatim rewritten rewritten")
	dbtest.Same(t, "the facts", facts, "Key messages: Yakıt: 4 / 5 · İş: 1 / 5", "Outlets by kind: No kind given: 4 · Local: 1", "Outlets by province: Bursa: 1",
		"Ran it before the embargo: site0.example", "Were sent it, and have not run it: sessiz.example", "Were sent it, and cannot be read: Bilinmeyen Gazete")

	other := a.Articles(coverage.Choice{Outlet: "sessiz.example"})[0]
	_, takeErr := a.Admin.Dossiers.Place(ctx, "Filo", []string{other.ID}, true)
	_, dropErr := a.Admin.Dossiers.Place(ctx, "Filo", []string{view.Articles[1].ID}, false)
	_, err = a.Admin.Dossiers.Set(ctx, "Filo", dossier.Edit{Release: new(simulator.DemoRelease + " Ayrıntılar ekte.")})
	dbtest.Must(t, cmp.Or(takeErr, dropErr, err))
	titles := titlesOf(show(t, a, "Filo").Articles)
	if len(titles) != 5 || !slices.Contains(titles, other.Title) || slices.Contains(titles, view.Articles[1].Title) {
		t.Errorf("an analyst's choices have not lasted: %q", titles)
	}
	r, err := a.Admin.Reports.Read(ctx, report.Choice{Customer: "Lodos", Dossier: "Filo"})
	dbtest.Must(t, err)
	dbtest.Equal(t, "the report's articles", r.Articles, 5)
}

func openKestane(t *testing.T) *servicetest.Agency {
	a := servicetest.Open(t)
	a.AddWatch(customer.Watch{Customer: "Kestane", Name: "kestane", Query: `"Kestane Bank"`, Role: customer.Own})
	for _, paper := range []string{"bir.example", "iki.example", "uc.example"} {
		a.Outlet(paper, model.Local, "Balıkesir")
	}
	a.Outlet("ulusal.example", model.National, "")
	return a
}

func TestACrisisFromItsProvinceToItsNextTurn(t *testing.T) {
	a, ctx, now := openKestane(t), t.Context(), time.Now()
	warned := a.WebhookFor(alert.About{Customer: "Kestane"}, alert.TriggerEdit{Per: new(alert.PerNothing), Concerns: new(true)})
	warnings := func() []dossier.Warning {
		found, err := a.Admin.Dossiers.Warnings(ctx, time.Now())
		dbtest.Must(t, err)
		return found
	}
	a.Report("bir.example", simulator.Crisis[0], now.Add(-time.Hour))
	a.Report("iki.example", simulator.Crisis[1], now.Add(-50*time.Minute))
	dbtest.Equal(t, "warnings of two papers", len(warnings())+len(warned()), 0)
	a.Report("uc.example", simulator.Crisis[3], now.Add(-40*time.Minute))
	dbtest.Same(t, "the warning's alert", warned(), "warning "+simulator.Crisis[0].Title)
	a.WithAccount("analist@example.com", servicetest.As(caller.Analyst)).Get("/desk").Has("3 papers in Balıkesir have this, and no national outlet yet")

	_, err := a.Admin.Dossiers.Add(ctx, "Kestane", dossier.Edit{Name: new("Sızıntı")}, warnings()[0].Events)
	dbtest.Must(t, err)
	told := a.WebhookFor(alert.About{Dossier: "Sızıntı"}, alert.TriggerEdit{})
	news := func() []string { show(t, a, "Sızıntı"); return told() }
	a.Report("bir.example", simulator.Report{Title: "Kestane Bank yeni şube açtı", Summary: "Açılışa esnaf ve vatandaşlar katıldı."}, now)
	dbtest.Same(t, "what it had before", news())
	a.Outlet("ilgisiz.example", model.National, "")
	a.Report("ilgisiz.example", simulator.Crisis[9], now.Add(-35*time.Minute))
	_, err = a.Admin.Dossiers.Place(ctx, "Sızıntı", []string{a.Articles(coverage.Choice{Outlet: "ilgisiz.example"})[0].ID}, false)
	dbtest.Must(t, err)
	a.Report("ulusal.example", simulator.Crisis[7], now.Add(-30*time.Minute))
	national := "national " + simulator.Crisis[7].Title
	dbtest.Same(t, "a national outlet", news(), national)
	dbtest.Equal(t, "warnings once a national outlet has it", len(warnings()), 0)

	arrest := simulator.Report{
		Title:   "Kestane Bank sızıntısında savcılık üç şüpheliyi tutukladı",
		Summary: "Müşteri verileri ve kart bilgileri soruşturmasında gözaltına alınan üç şüpheli, sevk edildikleri mahkemece cezaevine gönderildi.",
	}
	a.Report("dort.example", arrest, now.Add(-time.Minute))
	last := a.Report("bes.example", arrest, now)
	if moved := a.Articles(coverage.Choice{Outlet: "bes.example"})[0]; moved.Event == show(t, a, "Sızıntı").Articles[0].Event {
		t.Fatalf("%q should be an event of its own", last.Title)
	}
	dbtest.Same(t, "a turn, with which the outlets have doubled", news(), national, "turn "+arrest.Title, "doubling "+arrest.Title)
	dbtest.Equal(t, "told again", len(news())+len(warned()), 4)
	view := show(t, a, "Sızıntı")
	dbtest.Equal(t, "the figures", fmt.Sprint(len(view.Articles), view.Events, view.Trend.Going), "6 2growing")

	dbtest.Must(t, a.Admin.Dossiers.Remove(ctx, "Sızıntı"))
	alerts, err := a.Admin.Alerts.List(ctx)
	dbtest.Must(t, err)
	dbtest.Equal(t, "alerts that are left", len(alerts), 1)
}

func TestReprintsAreNoWarningAndGoodNewsIsNotUrgent(t *testing.T) {
	a := openKestane(t)
	_, err := a.Admin.Alerts.Add(t.Context(), alert.About{Customer: "Kestane"}, []alert.Receiver{{Channel: channel.Email, Target: "kriz@example.com"}},
		alert.TriggerEdit{Outlets: new(3)}, alert.QuietEdit{})
	dbtest.Must(t, err)
	warned := a.WebhookFor(alert.About{Customer: "Kestane"}, alert.TriggerEdit{Per: new(alert.PerNothing), Concerns: new(true)})
	for _, paper := range []string{"bir.example", "iki.example", "uc.example"} {
		a.Report(paper, simulator.Crisis[0], time.Now())
		a.Report(paper, simulator.Report{Title: "Kestane Bank spor şenliği başladı", Summary: "Şenlikte çocuklar on ayrı dalda yarışacak."}, time.Now())
	}
	dbtest.Same(t, "warnings", warned())
	dbtest.Same(t, "the spreads", a.Strings("toString(routine)", "medya_data.escalations"), "false", "true")
	dbtest.Equal(t, "urgent", channel.Notification{Type: channel.TypeSpread, IsRoutine: true}.IsUrgent(), false)
}

func TestADossierIsTheAgencysUntilItIsShared(t *testing.T) {
	a, ctx := openKestane(t), t.Context()
	a.AddWatch(customer.Watch{Customer: "Kestane", Name: "ajans", Query: "korsan", Internal: true})
	a.Report("bir.example", simulator.Crisis[0], time.Now())
	a.Report("iki.example", simulator.Report{Title: "Korsan forumunda yeni ilan"}, time.Now())
	d, err := a.Admin.Dossiers.Add(ctx, "Kestane", dossier.Edit{Name: new("Sızıntı"), Query: new("sızdırıldı OR korsan OR gizlisorgu")}, nil)
	dbtest.Must(t, err)
	_, callErr := a.Admin.Dossiers.AddNote(ctx, "Sızıntı", dossier.Note{Kind: dossier.Call, Text: "Gizli görüşme"})
	_, statementErr := a.Admin.Dossiers.AddNote(ctx, "Sızıntı", dossier.Note{Kind: dossier.Statement, Text: "Kartlar yenileniyor"})
	published, err := a.Admin.Reports.PublishDossier(ctx, "Sızıntı", words.English)
	dbtest.Must(t, cmp.Or(callErr, statementErr, err))
	dbtest.Equal(t, "the staff's articles", len(show(t, a, "Sızıntı").Articles), 2)

	client, page := a.WithAccount("basin@example.com", servicetest.As(caller.Client, "Kestane")), "/dossiers/"+d.ID.String()
	paths := []string{page, page + "/report", "/reports/" + published.ID.String(), "/?dossier=" + d.ID.String()}
	for _, path := range paths {
		client.Get(path).Is(http.StatusNotFound)
	}
	client.Get("/reports").Lacks("Sızıntı")
	_, err = a.Admin.Alerts.Add(ctx, alert.About{Dossier: "Sızıntı"}, []alert.Receiver{{Channel: channel.Email, Target: "basin@example.com"}},
		alert.TriggerEdit{}, alert.QuietEdit{})
	dbtest.Refused(t, err, "not shared")

	_, err = a.Admin.Dossiers.Set(ctx, "Sızıntı", dossier.Edit{Shared: new(true)})
	dbtest.Must(t, err)
	for _, path := range paths {
		client.Get(path).Is(http.StatusOK).Has("verileri").Lacks("Korsan", "Gizli görüşme", "gizlisorgu")
	}
	a.Visitor().Get(strings.TrimPrefix(published.Link, a.Web)).Has("Kartlar yenileniyor", "verileri").Lacks("Korsan", "Gizli görüşme")

	_, addErr := a.Admin.Alerts.Add(ctx, alert.About{Dossier: "Sızıntı"}, []alert.Receiver{{Channel: channel.Email, Target: "basin@example.com"}},
		alert.TriggerEdit{}, alert.QuietEdit{})
	_, err = a.Admin.Dossiers.Set(ctx, "Sızıntı", dossier.Edit{Shared: new(false)})
	alerts, listErr := a.Admin.Alerts.List(ctx)
	dbtest.Must(t, cmp.Or(addErr, err, listErr))
	dbtest.Equal(t, "the client's alert, once it is shared no more", alerts[0].Off, deliver.Internal)
}

func TestADateWithoutATimeBreaksNoEmbargo(t *testing.T) {
	a, midnight := servicetest.Open(t), time.Now().UTC().Truncate(24*time.Hour).AddDate(0, 0, -2)
	a.Watch("Lodos", "lodos", "Lodos")
	a.Report("gun.example", simulator.Pickups[0], midnight)
	_, err := a.Admin.Dossiers.Add(t.Context(), "Lodos",
		dossier.Edit{Name: new("Filo"), Release: new(simulator.DemoRelease), Began: new(midnight.Add(5 * time.Hour)), Embargo: new(midnight.Add(7 * time.Hour))}, nil)
	dbtest.Must(t, err)
	view := show(t, a, "Filo")
	dbtest.Equal(t, "before the embargo", view.Articles[0].BeforeEmbargo, false)
	dbtest.Equal(t, "how soon", view.Delay(words.English, view.Articles[0]), midnight.Format("2 Jan"))
}

func TestWhatPublishersChanged(t *testing.T) {
	a, ctx := openKestane(t), t.Context()
	revisions := func() (lines []string) {
		found, err := a.Admin.Coverage.Revisions(ctx, coverage.Filter{}, 0)
		dbtest.Must(t, err)
		for _, r := range found {
			lines = append(lines, strings.TrimSpace(r.Kind+" "+r.FormerTitle))
		}
		return lines
	}
	edit := func(site, before, after string) feed.Item {
		item := a.Report(site, simulator.Report{Title: before}, time.Now().Add(-time.Hour))
		item.Title, item.Updated = after, time.Now().Add(-time.Minute)
		a.List(site, item)
		return item
	}
	swept := func(want ...string) {
		t.Helper()
		dbtest.Same(t, "at once", revisions(), want...)
		stored, err := settings.Read(ctx, a.DB)
		dbtest.Must(t, cmp.Or(err, coverage.Sweep(ctx, a.DB, stored.Retention)))
		dbtest.Same(t, "after the sweep", revisions(), want...)
		dbtest.Equal(t, "former wordings on disk", a.Count("medya_data.revisions WHERE title != ''"), strings.Count(fmt.Sprint(want), "edited"))
	}
	withdrawn := edit("bir.example", "Kestane Bank battı", "Kestane Bank zorda")
	edit("iki.example", "Kestane Bank müdürü Falanca yakalandı", "Kestane Bank müdürü yakalandı")
	swept("edited Kestane Bank müdürü Falanca yakalandı", "edited Kestane Bank battı")

	withdrawn.Updated, withdrawn.Expires = time.Now(), time.Now().Add(-time.Second)
	a.List("bir.example", withdrawn)
	swept("withdrawn", "edited Kestane Bank müdürü Falanca yakalandı")

	plan, err := a.Admin.Coverage.PlanErasure(ctx, coverage.ErasureRequest{Query: "Falanca"})
	dbtest.Must(t, err)
	_, err = a.Admin.Coverage.Erase(ctx, plan, "")
	dbtest.Must(t, err)
	swept("withdrawn")
}
