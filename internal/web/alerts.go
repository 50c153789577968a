package web

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"medya/internal/caller"
	"medya/internal/customer"
	"medya/internal/deliver"
	"medya/internal/deliver/alert"
	"medya/internal/deliver/channel"
	"medya/internal/deliver/digest"
	"medya/internal/match/spike"
	"medya/internal/model"
	"medya/internal/words"
)

var (
	perNames = map[string]words.Text{
		string(alert.PerMention): "Each mention", string(alert.PerStory): "Each story, without its reprints",
		string(alert.PerEvent): "Each event", string(alert.PerNothing): "Only spreading, spikes and early warnings",
	}
	spikeNames = map[string]words.Text{
		"": "Never", string(spike.LowSensitivity): "Only very large ones", string(spike.NormalSensitivity): "Large ones",
		string(spike.HighSensitivity): "Smaller ones too",
	}
)

// coveredNames are for the role of a customer's alert.
var coveredNames = map[string]words.Text{"": "All watches", customer.Own: "Own news", customer.Competitor: "Competitors", customer.Topic: "Topics"}

func alertSubject(v *visit, a alert.Alert) string {
	if a.IsOfSystem() {
		return v.say("System")
	}
	return cmp.Or(a.Dossier, a.Watch, v.say(coveredNames[a.Role]))
}

func alertPage(a alert.Alert) string { return "/alerts/" + a.ID.String() }

// senders lists every customer's alerts and digests, those that fail first.
func senders(v *visit) error {
	alerts, alertsErr := v.analyst.Alerts.List(v.ctx())
	digests, digestsErr := v.analyst.Digests.List(v.ctx())
	if err := cmp.Or(alertsErr, digestsErr); err != nil {
		return err
	}
	neediestFirst(alerts, v.alertDelivery)
	neediestFirst(digests, v.digestDelivery)
	searches := len(alerts)+len(digests) > 0
	alerts, alertsPager := onePage(v, alerts, func(a alert.Alert) string { return a.Customer + " " + a.Watch + " " + a.Target })
	digests, digestsPager := onePage(v, digests, func(d digest.Digest) string { return d.Customer + " " + strings.Join(d.Emails, " ") })
	cards := []card{alertsCard(v, alerts), digestsCard(v, digests)}
	cards[0].Table.Pager, cards[1].Table.Pager = alertsPager, digestsPager
	return v.show(screen{
		Under: "customers", Heading: v.say("Alerts and digests"), Lead: v.say("Those that fail come first. Add one on its customer’s page."),
		Tabs: customersTabs(v), Searches: searches, Cards: cards,
	})
}

func alertsCard(v *visit, alerts []alert.Alert) card {
	list := &table{Columns: []string{v.say("Goes to"), v.say("Watch"), v.say("Tells of"), v.say("Delivery")}, Empty: v.say("No alert is here.")}
	for _, a := range alerts {
		list.add(cell{Text: a.Target, To: alertPage(a), Detail: v.say(a.Traits().Label)},
			cell{Text: alertSubject(v, a), Detail: a.Customer}, cell{Text: triggerInWords(v, a)}, v.alertDelivery(a))
	}
	return card{ID: "alerts", Title: v.say("Alerts"), Table: list}
}

func triggerInWords(v *visit, a alert.Alert) string {
	if a.IsOfSystem() {
		return v.say("Stopped feeds, failing receivers and troubles of our own")
	}
	if a.DossierID != 0 {
		return v.say("A new turn, the first national outlet, a doubling")
	}
	var parts []string
	if per := a.Trigger().Per; per != alert.PerNothing {
		parts = append(parts, v.say(perNames[string(per)]))
	}
	if a.Outlets > 0 {
		parts = append(parts, v.say("Spreading to %s", v.say("%d outlets", a.Outlets)))
	}
	if a.Spike != "" {
		parts = append(parts, v.say("Spikes"))
	}
	if a.Kind != "" {
		parts = append(parts, v.say(model.KindNames[a.Kind]))
	}
	if a.Concerns {
		parts = append(parts, v.say("Only concerns"), v.say("Early warnings"))
	}
	return strings.Join(parts, " · ")
}

// newAlert is for a customer or one of its watches, or with no customer for the system.
func newAlert(v *visit) error {
	fields := receiverFields(v, alert.Alert{Channel: channel.Email})
	fields[1].Hint = v.say("Several e-mail addresses, with commas between them, each get an alert.") + " " + v.say("For Telegram, leave it empty.")
	page := screen{Under: "admin", Heading: v.say("Add an alert"), Up: action{Text: v.say("System"), To: "/system"}, IsNarrow: true}
	if id := v.r.URL.Query().Get("dossier"); id != "" {
		d, err := v.service.Dossiers.Find(v.ctx(), "", id)
		if err != nil {
			return err
		}
		page.Under, page.Up, page.Lead = "dossiers", action{Text: d.Name, To: dossierPage(d)}, v.say("A new turn, the first national outlet, a doubling")
		fields = append(fields, alertLanguage(v, words.Turkish))
	} else if name := v.r.URL.Query().Get("customer"); name != "" {
		watches, err := v.service.Customers.Watches(v.ctx(), name)
		if err != nil || len(watches) == 0 {
			return cmp.Or(err, model.ErrNotFound)
		}
		choices := v.named(coveredNames, customer.Own, "", customer.Competitor, customer.Topic)
		for _, w := range watches {
			choices = append(choices, option{formatID(w.ID), v.say("Only the watch %s", w.Name)})
		}
		page.Under, page.Up = "customers", action{Text: watches[0].Customer, To: customerPage(name)}
		usual := ""
		if slices.ContainsFunc(watches, func(w customer.Watch) bool { return w.Role == customer.Own }) {
			usual = customer.Own
		}
		about := input("select", "watch", v.say("Watches"), usual).among(choices).
			hint(v.say("A choice of several takes in the watches that are added later, and no internal one."))
		fields = slices.Concat([]field{about}, fields, triggerFields(v, alert.Trigger{Per: alert.PerEvent}))
		fields = append(fields, alertLanguage(v, words.Turkish))
	} else if !v.IsAdmin {
		return caller.ErrForbidden
	}
	page.Cards = []card{{Form: v.form("save", v.say("Add the alert"), append(fields, quietFields(v, alert.Alert{})...)...)}}
	return v.show(page)
}

func addAlert(v *visit) (err error) {
	about := alert.About{Customer: v.r.URL.Query().Get("customer"), Dossier: v.r.URL.Query().Get("dossier")}
	if _, isRole := coveredNames[v.value("watch")]; isRole {
		about.Role = v.value("watch")
	} else {
		about.Watch, err = v.watch(v.value("watch"))
	}
	trigger, triggerErr := typedTrigger(v, about == alert.About{} || about.Dossier != "")
	if err := cmp.Or(err, triggerErr); err != nil {
		return err
	}
	targets := []string{v.value("target")}
	if emails := v.addresses("target"); channel.Named(v.value("channel")).Traits().IsMail && len(emails) > 0 {
		targets = emails
	}
	var receivers []alert.Receiver
	for _, target := range targets {
		receivers = append(receivers, typedReceiver(v, target))
	}
	added, err := v.analyst.Alerts.Add(v.ctx(), about, receivers, trigger, typedQuiet(v))
	if err != nil {
		return err
	} else if len(added) > 1 {
		return v.done(nil, ownerOf(v, added[0]).To, "saved")
	}
	return toAlert(v, added[0])
}

// toAlert first shows a webhook's signing secret, if it is new.
func toAlert(v *visit, a alert.Alert) error {
	if a.Secret == "" {
		return v.done(nil, alertPage(a), "saved")
	}
	v.shown = alertPage(a)
	return v.show(screen{Under: "customers", Heading: v.say("Saved."), IsNarrow: true,
		Actions: []action{{Text: v.say("Go on"), To: alertPage(a), Class: "primary"}}, Cards: []card{{
			Text:  v.say("The receiver checks each call with this secret. It is shown only now."),
			Facts: []fact{{Name: v.say("Signing secret"), Value: a.Secret, IsCopied: true}},
		}}})
}

func onAlert(page func(*visit, alert.Alert) error) handler {
	return func(v *visit) error {
		a, err := v.analyst.Alerts.Find(v.ctx(), v.r.PathValue("id"))
		if err != nil {
			return err
		}
		return page(v, a)
	}
}

// ownerOf leads to the page that lists an alert.
func ownerOf(v *visit, a alert.Alert) action {
	if a.IsOfSystem() {
		return action{Text: v.say("System"), To: "/system"}
	}
	return action{Text: a.Customer, To: customerPage(a.Customer)}
}

func showAlert(v *visit, a alert.Alert) error {
	delivery, fields := deliveryCard(v, a.SenderStatus, a.NoMailServer), receiverFields(v, a)
	delivery.Actions = []action{pauseOrResume(v, a.Paused)}
	switch {
	case a.Off == deliver.Unsubscribed && a.Paused:
		delivery.Text = v.say("Its recipient has unsubscribed.")
	case a.Off == deliver.Unsubscribed:
		delivery.Text, delivery.Actions = v.say("Its recipient has unsubscribed."), []action{switchOn(v, a.Off, "id", a.Off)}
	case a.Paused:
		delivery.Text = v.say("Paused: it tells of nothing that is found until it is resumed.")
	case a.Held:
		delivery.Text = v.say("Its customer is paused, so it sends nothing.")
	case a.Off == deliver.Internal && (a.Concerns || slices.Contains(a.LetThrough, alert.Concerns)):
		delivery.Text = v.say("It sends nothing, because it tells of concerns and its recipient is a client.")
	case a.Off == deliver.Internal && a.DossierID != 0:
		delivery.Text = v.say("It sends nothing, because its dossier is not shared and its recipient is a client.")
	case a.Off == deliver.Internal:
		delivery.Text = v.say("It sends nothing, because its watch is internal and its recipient is a client.")
	case a.Off == deliver.Refused:
		delivery.Text = v.say("Its receiver has refused it for good. Switch it on again, or give it another address, and it sends what it has missed.")
		delivery.Actions = []action{switchOn(v, a.Off)}
	}
	if a.SpikeReadyAt.After(time.Now()) {
		delivery.Facts = append(delivery.Facts, fact{Name: v.say("Spikes"), Value: v.say("It is learning what is normal until %s.", v.Moment(a.SpikeReadyAt))})
	}
	if a.WatchID == 0 && a.DossierID == 0 && !a.IsOfSystem() {
		fields = append(fields, menu("role", v.say("Watches"), a.Role, v.named(coveredNames, "", customer.Own, customer.Competitor, customer.Topic)))
	}
	if !a.IsOfSystem() && a.DossierID == 0 {
		fields = append(fields, triggerFields(v, a.Trigger())...)
	}
	if !a.IsOfSystem() && !a.Traits().ForPrograms {
		fields = append(fields, alertLanguage(v, a.Language))
	}
	if a.Traits().ForPrograms {
		fields = append(fields, checkbox("new_secret", v.say("Make a new signing secret"), false))
	} else {
		fields = append(fields, quietFields(v, a)...)
	}
	if a.Connect != nil {
		if delivery = connectCard(v, *a.Connect); !a.Error.IsZero() {
			delivery.Lines = []string{v.word(a.Error)}
		}
	}
	settings := v.form("save", v.say("Save"), fields...)
	settings.Buttons = append(settings.Buttons, action{Text: v.say("Save and send a test"), To: v.here("do", "test")})
	if v.refused == "test" && v.typed.Has("channel") {
		v.refused = settings.Do
	}
	return v.show(screen{
		Under: "customers", Heading: v.say("Alert: %s", alertSubject(v, a)), Up: ownerOf(v, a), IsNarrow: true,
		Actions: []action{v.asking(v.say("Remove"), "remove")},
		Cards:   []card{delivery, {Title: v.say("Settings"), Form: settings}},
	})
}

func editAlert(v *visit, a alert.Alert) (alert.Alert, error) {
	trigger, err := typedTrigger(v, a.IsOfSystem() || a.DossierID != 0)
	if err != nil {
		return a, err
	}
	edit := alert.Edit{Trigger: trigger, Quiet: typedQuiet(v), NewSecret: v.isTicked("new_secret")}
	if v.r.PostForm.Has("role") {
		edit.Role = new(v.value("role"))
	}
	if receiver := typedReceiver(v, v.value("target")); receiver.Target != "" || receiver.Channel != a.Channel {
		edit.Receiver = &receiver
	} else {
		edit.Language = &receiver.Language
	}
	return v.analyst.Alerts.Edit(v.ctx(), a.ID.String(), edit)
}

func saveAlert(v *visit, a alert.Alert) error {
	a, err := editAlert(v, a)
	if err != nil {
		return err
	}
	return toAlert(v, a)
}

// testAlert saves first, so that the test goes to the address on the screen.
func testAlert(v *visit, a alert.Alert) error {
	if v.r.PostForm.Has("channel") {
		if saved, err := editAlert(v, a); err != nil {
			return err
		} else if saved.Secret != "" { // which the receiver needs before it can accept a test
			return toAlert(v, saved)
		}
	}
	_, err := v.analyst.Alerts.Test(v.ctx(), a.ID.String())
	return v.done(err, v.here(), "tested")
}

func pauseAlert(v *visit, a alert.Alert) error {
	_, err := v.analyst.Alerts.Pause(v.ctx(), a.ID.String())
	return v.done(err, v.here(), "saved")
}

func resumeAlert(v *visit, a alert.Alert) error {
	_, err := v.analyst.Alerts.Resume(v.ctx(), a.ID.String(), v.r.URL.Query().Get("id") == deliver.Unsubscribed)
	return v.done(err, v.here(), "saved")
}

func askToRemoveAlert(v *visit, a alert.Alert) error {
	return v.confirm("customers", v.say("Remove this alert?"), v.say("Remove"), card{
		Text:  v.say("Its address is forgotten, and what it has not yet delivered is never sent."),
		Facts: []fact{{Name: v.say("Watch"), Value: alertSubject(v, a)}, {Name: v.say("Goes to"), Value: a.Target}},
	})
}

func removeAlert(v *visit, a alert.Alert) error {
	_, err := v.analyst.Alerts.Remove(v.ctx(), a.ID.String())
	return v.done(err, ownerOf(v, a).To, "removed")
}
