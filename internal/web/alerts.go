package web

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"medya/internal/model"
	"medya/internal/service"
)

var (
	channelNames = map[string]string{model.Email: "E-mail", model.Slack: "Slack", model.Webhook: "Webhook"}
	perNames     = map[string]string{
		string(model.PerMention): "Each mention", string(model.PerStory): "Each story, without its reprints",
		string(model.PerEvent): "Each event", string(model.PerNothing): "Only spreading and spikes",
	}
	spikeNames = map[string]string{
		"": "Never", string(model.LowSensitivity): "Only very large ones", string(model.NormalSensitivity): "Large ones", string(model.HighSensitivity): "Smaller ones too",
	}
)

func alertPage(a model.Alert) string { return "/alerts/" + a.ID.String() }

// senders lists every customer's alerts and digests, those that fail first.
func senders(v *visit) error {
	alerts, alertsErr := v.analyst.Alerts(v.ctx())
	digests, digestsErr := v.analyst.Digests(v.ctx())
	if err := cmp.Or(alertsErr, digestsErr); err != nil {
		return err
	}
	neediestFirst(alerts, v.alertDelivery)
	neediestFirst(digests, v.digestDelivery)
	searches := len(alerts)+len(digests) > 0
	alerts, alertsPager := onePage(v, alerts, func(a model.Alert) string { return a.Customer + " " + a.Watch + " " + a.Target })
	digests, digestsPager := onePage(v, digests, func(d model.Digest) string { return d.Customer + " " + strings.Join(d.Emails, " ") })
	cards := []card{v.alertsCard(alerts), v.digestsCard(digests)}
	cards[0].Table.Pager, cards[1].Table.Pager = alertsPager, digestsPager
	return v.show(screen{
		Under: "customers", Heading: v.say("Alerts and digests"), Lead: v.say("Those that fail come first. Add one on its customer’s page."),
		Tabs: v.customersTabs(), Searches: searches, Cards: cards,
	})
}

func (v *visit) alertsCard(alerts []model.Alert) card {
	list := &table{Columns: []string{v.say("Goes to"), v.say("Watch"), v.say("Tells of"), v.say("Delivery")}, Empty: v.say("No alert is here.")}
	for _, a := range alerts {
		list.add(cell{Text: a.Target, To: alertPage(a), Detail: v.say(channelNames[a.Channel])},
			cell{Text: cmp.Or(a.Watch, v.say("System")), Detail: a.Customer}, cell{Text: v.triggerInWords(a)}, v.alertDelivery(a))
	}
	return card{ID: "alerts", Title: v.say("Alerts"), Table: list}
}

func (v *visit) triggerInWords(a model.Alert) string {
	if a.WatchID == 0 {
		return v.say("Stopped feeds, failing receivers and troubles of our own")
	}
	var parts []string
	if per := a.Trigger().Per; per != model.PerNothing {
		parts = append(parts, v.say(perNames[string(per)]))
	}
	if a.Outlets > 0 {
		parts = append(parts, v.say("Spreading to %s", v.Language.count(a.Outlets, "outlet")))
	}
	if a.Spike != "" {
		parts = append(parts, v.say("Spikes"))
	}
	if a.Kind != "" {
		parts = append(parts, v.say(kindNames[a.Kind]))
	}
	return strings.Join(parts, " · ")
}

func (v *visit) receiverFields(a model.Alert) []field {
	target := text("target", v.say("Address"), "").required().short()
	if a.Channel == model.Email {
		target.Values = []string{a.Target}
	} else if a.Target != "" {
		target.IsRequired, target.Hint = false, v.say("It is secret. Leave this empty to keep %s", a.Target)
	}
	return []field{menu("channel", v.say("Goes to"), a.Channel, v.named(channelNames, model.Email, model.Slack, model.Webhook)), target}
}

func (v *visit) alertLanguage(language string) field {
	return menu("language", v.say("Language of mail and Slack"), language, languageOptions)
}

// receiver leaves out the form's language for a webhook, which has none.
func (v *visit) receiver(target string) service.Receiver {
	receiver := service.Receiver{Channel: v.value("channel"), Target: target}
	if receiver.Channel != model.Webhook {
		receiver.Language = v.value("language")
	}
	return receiver
}

func (v *visit) triggerFields(t model.Trigger) []field {
	outlets := ""
	if t.Outlets > 0 {
		outlets = strconv.Itoa(t.Outlets)
	}
	return []field{
		menu("per", v.say("Tells of"), string(t.Per), v.named(perNames, string(model.PerMention), string(model.PerStory), string(model.PerEvent), string(model.PerNothing))),
		menu("kind", v.say("From outlets of this kind"), t.Kind, append([]option{{"", v.say("All kinds")}}, v.Kinds()...)),
		input("number", "outlets", v.say("Urgent when an event reaches this many outlets"), outlets).short().hint(v.say("And again each time that doubles.")),
		menu("spike", v.say("Urgent at spikes"), string(t.Spike),
			v.named(spikeNames, "", string(model.LowSensitivity), string(model.NormalSensitivity), string(model.HighSensitivity))).
			hint(v.say("When the watch runs far above its normal for that hour.")),
	}
}

func (v *visit) triggerEdit(w model.Watch) (service.TriggerEdit, error) {
	if w.ID == 0 {
		return service.TriggerEdit{}, nil
	}
	outlets, err := v.number("outlets")
	spike := model.Sensitivity(v.value("spike"))
	return service.TriggerEdit{Per: new(model.Per(v.value("per"))), Outlets: &outlets, Spike: new(spike != ""), Sensitivity: &spike, Kind: new(v.value("kind"))}, err
}

// newAlert is for one of a customer's watches, or with no customer for the system.
func newAlert(v *visit) error {
	fields := v.receiverFields(model.Alert{Channel: model.Email})
	fields[1].Hint = v.say("Several e-mail addresses, with commas between them, each get an alert.")
	page := screen{Under: "admin", Heading: v.say("Add an alert"), Up: action{Text: v.say("System"), To: "/system"}, IsNarrow: true}
	if name := v.r.URL.Query().Get("customer"); name != "" {
		watches, err := v.service.Watches(v.ctx(), name)
		if err != nil || len(watches) == 0 {
			return cmp.Or(err, model.ErrNotFound)
		}
		var choices []option
		for _, w := range watches {
			choices = append(choices, option{formatID(w.ID), w.Name})
		}
		page.Under, page.Up = "customers", action{Text: watches[0].Customer, To: customerPage(name)}
		fields = slices.Concat([]field{input("select", "watch", v.say("Watch"), "").among(choices)}, fields, v.triggerFields(model.Trigger{Per: model.PerEvent}))
		fields = append(fields, v.alertLanguage(model.Turkish))
	} else if !v.IsAdmin {
		return service.ErrForbidden
	}
	page.Cards = []card{{Form: v.form("save", v.say("Add the alert"), fields...)}}
	return v.show(page)
}

func addAlert(v *visit) (err error) {
	var w model.Watch
	if v.value("watch") != "" {
		w, err = v.watch(v.value("watch"))
	}
	trigger, triggerErr := v.triggerEdit(w)
	if err := cmp.Or(err, triggerErr); err != nil {
		return err
	}
	targets := []string{v.value("target")}
	if emails := v.addresses("target"); v.value("channel") == model.Email && len(emails) > 0 {
		targets = emails
	}
	var receivers []service.Receiver
	for _, target := range targets {
		receivers = append(receivers, v.receiver(target))
	}
	added, err := v.analyst.AddAlerts(v.ctx(), w, receivers, trigger)
	if err != nil {
		return err
	} else if len(added) > 1 {
		return v.done(nil, v.ownerOf(added[0]).To, "saved")
	}
	return v.toAlert(added[0])
}

// toAlert first shows a webhook's signing secret, if it is new.
func (v *visit) toAlert(a model.Alert) error {
	if a.Secret == "" {
		return v.done(nil, alertPage(a), "saved")
	}
	v.shown = alertPage(a)
	return v.show(screen{Under: "customers", Heading: v.say("Saved."), IsNarrow: true, Actions: []action{{Text: v.say("Go on"), To: alertPage(a), Class: "primary"}}, Cards: []card{{
		Text:  v.say("The receiver checks each call with this secret. It is shown only now."),
		Facts: []fact{{Name: v.say("Signing secret"), Value: a.Secret, IsCopied: true}},
	}}})
}

func onAlert(page func(*visit, model.Alert) error) handler {
	return func(v *visit) error {
		a, err := v.analyst.Alert(v.ctx(), v.r.PathValue("id"))
		if err != nil {
			return err
		}
		return page(v, a)
	}
}

// ownerOf leads to the page that lists an alert.
func (v *visit) ownerOf(a model.Alert) action {
	if a.WatchID == 0 {
		return action{Text: v.say("System"), To: "/system"}
	}
	return action{Text: a.Customer, To: customerPage(a.Customer)}
}

func alert(v *visit, a model.Alert) error {
	delivery, fields := v.deliveryCard(a.SenderStatus, a.NoMailServer), v.receiverFields(a)
	delivery.Actions = []action{v.pauseOrResume(a.Paused)}
	switch {
	case a.Off == model.Unsubscribed && a.Paused:
		delivery.Text = v.say("Its recipient has unsubscribed.")
	case a.Off == model.Unsubscribed:
		delivery.Text, delivery.Actions = v.say("Its recipient has unsubscribed."), []action{v.switchOn(a.Off, "id", a.Off)}
	case a.Paused:
		delivery.Text = v.say("Paused: it tells of nothing that is found until it is resumed.")
	case a.Off == model.Refused:
		delivery.Text = v.say("Its receiver has refused it for good. Switch it on again, or give it another address, and it sends what it has missed.")
		delivery.Actions = []action{v.switchOn(a.Off)}
	}
	if a.SpikeReadyAt.After(time.Now()) {
		delivery.Facts = append(delivery.Facts, fact{Name: v.say("Spikes"), Value: v.say("It is learning what is normal until %s.", v.Moment(a.SpikeReadyAt))})
	}
	if a.WatchID != 0 {
		fields = append(fields, v.triggerFields(a.Trigger())...)
	}
	if a.WatchID != 0 && a.Channel != model.Webhook {
		fields = append(fields, v.alertLanguage(a.Language))
	}
	if a.Channel == model.Webhook {
		fields = append(fields, checkbox("new_secret", v.say("Make a new signing secret"), false))
	}
	return v.show(screen{
		Under: "customers", Heading: v.say("Alert: %s", cmp.Or(a.Watch, v.say("System"))), Up: v.ownerOf(a), IsNarrow: true,
		Actions: []action{v.button(v.say("Send a test"), "test"), v.asking(v.say("Remove"), "remove")},
		Cards:   []card{delivery, {Title: v.say("Settings"), Form: v.form("save", v.say("Save"), fields...)}},
	})
}

func saveAlert(v *visit, a model.Alert) error {
	trigger, err := v.triggerEdit(model.Watch{ID: a.WatchID})
	if err != nil {
		return err
	}
	edit := service.AlertEdit{Trigger: trigger, NewSecret: v.isTicked("new_secret")}
	if receiver := v.receiver(v.value("target")); receiver.Target != "" || receiver.Channel != a.Channel {
		edit.Receiver = &receiver
	} else {
		edit.Language = &receiver.Language
	}
	a, err = v.analyst.EditAlert(v.ctx(), a.ID.String(), edit)
	if err != nil {
		return err
	}
	return v.toAlert(a)
}

func testAlert(v *visit, a model.Alert) error {
	_, err := v.analyst.TestAlert(v.ctx(), a.ID.String())
	return v.done(err, v.here(), "tested")
}

func pauseAlert(v *visit, a model.Alert) error {
	_, err := v.analyst.PauseAlert(v.ctx(), a.ID.String())
	return v.done(err, v.here(), "saved")
}

func resumeAlert(v *visit, a model.Alert) error {
	_, err := v.analyst.ResumeAlert(v.ctx(), a.ID.String(), v.r.URL.Query().Get("id") == model.Unsubscribed)
	return v.done(err, v.here(), "saved")
}

func askToRemoveAlert(v *visit, a model.Alert) error {
	return v.confirm("customers", v.say("Remove this alert?"), v.say("Remove"), card{
		Text:  v.say("Its address is forgotten, and what it has not yet delivered is never sent."),
		Facts: []fact{{Name: v.say("Watch"), Value: cmp.Or(a.Watch, v.say("System"))}, {Name: v.say("Goes to"), Value: a.Target}},
	})
}

func removeAlert(v *visit, a model.Alert) error {
	_, err := v.analyst.RemoveAlert(v.ctx(), a.ID.String())
	return v.done(err, v.ownerOf(a).To, "removed")
}
