package alert

import (
	"cmp"
	"context"
	"slices"
	"time"

	"medya/internal/caller"
	"medya/internal/coverage/dossier"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/deliver"
	"medya/internal/deliver/channel"
	"medya/internal/model"
	"medya/internal/settings"
	"medya/internal/temporal"
	"medya/internal/words"
)

// Receiver is where an alert goes.
type Receiver struct {
	// Channel is the name of one.
	Channel, Target string
	// Language is empty for the usual one, or in an edit for the one that it has.
	Language string
}

// Changes gives an alert's entry in the log of changes.
func (a Alert) Changes(action words.Text) []caller.Change {
	about := words.New("the system")
	if a.WatchID != 0 {
		about = words.Verbatim(a.Customer + "/" + a.Watch)
	} else if !a.IsOfSystem() {
		about = words.Join("%s (%s)", words.Verbatim(a.Customer), words.New(customer.RoleNames[a.Role]))
	}
	return caller.ChangesOfID(action, a.ID.String(), words.New("an alert"), words.New("%s to %s", about, a.Redacted().Target), a.Trigger().Message())
}

// List lists the alerts, without their secrets.
func (s Analyst) List(ctx context.Context) ([]Alert, error) {
	alerts, err := s.alertsInScope(ctx)
	for i := range alerts {
		alerts[i] = alerts[i].Redacted()
	}
	return alerts, cmp.Or(err, s.noteHindrances(ctx, alerts))
}

// noteHindrances marks the alerts that cannot do their work yet.
func (s Analyst) noteHindrances(ctx context.Context, alerts []Alert) error {
	hasMailServer, err := settings.HasMailServer(ctx, s.db)
	bot, botErr := settings.TelegramBot.Read(ctx, s.db)
	for i, a := range alerts {
		alerts[i].NoMailServer, alerts[i].Connect = a.Traits().IsMail && !hasMailServer, connecting(bot, a.startCode)
	}
	return cmp.Or(err, botErr, s.noteReadiness(ctx, alerts))
}

// alertsInScope gives the alerts about the system to an admin only.
func (s Analyst) alertsInScope(ctx context.Context) ([]Alert, error) {
	alerts, err := ReadAlerts(ctx, s.db, 0)
	return slices.DeleteFunc(alerts, func(alert Alert) bool {
		return !s.caller.Sees(alert.CustomerID) || alert.IsOfSystem() && s.caller.Require(caller.Admin) != nil
	}), err
}

// pickAlert finds an alert by its ID, or by the name of its watch or else its customer, if that has only one.
func pickAlert(name string, all []Alert) (Alert, error) {
	id := func(alert Alert) string { return alert.ID.String() }
	if alert, err := caller.Pick(caller.AnAlert, name, all, id, id); err == nil {
		return alert, nil
	}
	return caller.Pick(caller.AnAlert, name, all, func(alert Alert) string { return cmp.Or(alert.Watch, alert.Customer) }, id)
}

func checkIsNew(alert Alert, all []Alert) error {
	for _, other := range all {
		isAboutTheSame := other.WatchID == alert.WatchID && other.CustomerID == alert.CustomerID && other.Role == alert.Role && other.DossierID == alert.DossierID
		if other.ID != alert.ID && isAboutTheSame && other.HasTarget(alert.Target) && other.Trigger() == alert.Trigger() {
			return &caller.ExistsError{Noun: caller.AnAlert, Name: other.ID.String()}
		}
	}
	return nil
}

// About is what a new alert is to tell of: a watch, or else a customer's watches, present and future, or with neither, troubles.
type About struct {
	Watch customer.Watch
	// Customer is a name. Role limits it, and is as a person typed it.
	Customer, Role string
	// Dossier is a name or an ID. It takes the place of the watch and the role.
	Dossier string
}

// blank gives an alert that knows what it is about, and nothing else.
func (s Analyst) blank(ctx context.Context, about About) (Alert, error) {
	role, err := customer.ParseRole(about.Role)
	switch {
	case err != nil:
		return Alert{}, err
	case about.Dossier != "" && (role != "" || about.Watch.ID != 0):
		return Alert{}, caller.Invalid("an alert is for a dossier, or for watches")
	case about.Dossier != "":
		d, err := dossier.NewReader(s.caller).Find(ctx, about.Customer, about.Dossier)
		return Alert{CustomerID: d.CustomerID, Customer: d.Customer, DossierID: d.ID, Dossier: d.Name, isOfUnsharedDossier: !d.Shared}, err
	case role != "" && (about.Watch.ID != 0 || about.Customer == ""):
		return Alert{}, caller.Invalid("a role is for the alert of a whole customer")
	case about.Watch.ID != 0:
		w, err := s.customers.CurrentWatch(ctx, about.Watch)
		return Alert{WatchID: w.ID, Watch: w.Name, CustomerID: w.CustomerID, Customer: w.Customer, watches: []customer.Watch{w}}, err
	case about.Customer != "":
		c, err := s.customers.Find(ctx, about.Customer)
		return Alert{CustomerID: c.ID, Customer: c.Name, Role: role}, err
	}
	return Alert{}, s.caller.Require(caller.Admin)
}

// checkKeepsInternal refuses to tell a client of an internal watch, or of concerns.
func (s Analyst) checkKeepsInternal(ctx context.Context, alerts ...Alert) error {
	for i := range alerts {
		alerts[i].Off = ""
	}
	err := keepFromClients(ctx, s.db, alerts)
	if at := slices.IndexFunc(alerts, func(a Alert) bool { return a.Off != "" }); at >= 0 && alerts[at].goesByConcerns() {
		return caller.Invalid("%s is a client, and concerns are guesses for the agency alone", alerts[at].Target)
	} else if at >= 0 && alerts[at].DossierID != 0 {
		return caller.Invalid("%s is a client, and the dossier is not shared", alerts[at].Target)
	} else if at >= 0 {
		return caller.Invalid("%s is a client, and the watch is internal", alerts[at].Target)
	}
	return err
}

// Add adds an alert for each receiver. Only here, and when it changes, is a webhook's signing secret shown.
func (s Analyst) Add(ctx context.Context, about About, receivers []Receiver, fires TriggerEdit, quiet QuietEdit) (added []Alert, err error) {
	trigger, err := newTrigger(fires)
	if about.Dossier != "" {
		trigger, err = fires.apply(dossierTrigger)
	}
	if err != nil {
		return nil, err
	} else if len(receivers) > deliver.MostRecipients {
		return nil, caller.Invalid("at most %d alerts can be added at once", deliver.MostRecipients)
	}
	err = s.caller.Edit(ctx, db.CustomersLock, func(ctx context.Context) (changes []caller.Change, _ error) {
		all, readErr := s.alertsInScope(ctx)
		blank, aboutErr := s.blank(ctx, about)
		if err := cmp.Or(readErr, aboutErr, checkFits(trigger, blank)); err != nil {
			return nil, err
		}
		existing := len(all)
		for _, receiver := range receivers {
			alert := blank
			alert.ID, alert.AddedAt = model.NewSenderID(), time.Now().UTC()
			alert.SetTrigger(trigger)
			if err := cmp.Or(aim(&alert, receiver, all), quiet.apply(&alert)); err != nil {
				return nil, err
			}
			all = append(all, alert)
		}
		if err := s.checkKeepsInternal(ctx, all[existing:]...); err != nil {
			return nil, err
		}
		for _, alert := range all[existing:] {
			added, changes = append(added, withSecret(alert)), append(changes, alert.Changes("alert add")...)
		}
		return changes, SaveAlerts(ctx, s.db, all[existing:]...)
	})
	if err != nil {
		return nil, err
	}
	caller.AwaitMirrors()
	s.awaitChats(ctx, added...)
	return added, s.noteHindrances(ctx, added)
}

// aim sets an alert's receiver, unless another alert does just that. A webhook keeps its secret when only its address changes.
func aim(alert *Alert, receiver Receiver, all []Alert) (err error) {
	receiver.Channel = channel.Fitting(receiver.Channel, receiver.Target)
	via := channel.Named(receiver.Channel)
	if alert.Traits().ForPrograms || via.Traits().ForPrograms {
		alert.Language = ""
	}
	alert.Channel = receiver.Channel
	alert.Language = cmp.Or(receiver.Language, alert.Language, alert.UsualLanguage())
	if alert.Language != words.English && alert.Language != alert.UsualLanguage() {
		return caller.Invalid("a watch's alert for people is in tr or en, and other alerts are in en")
	}
	alert.Target, err = via.ParseTarget(receiver.Target)
	alert.startCode = channel.StartCode(alert.Channel, alert.Target)
	if !via.Traits().ForPrograms {
		alert.Secret = ""
	} else if alert.Secret == "" {
		alert.Secret = channel.NewSecret()
	}
	return cmp.Or(caller.AsInvalid(err), checkIsNew(*alert, all))
}

func withSecret(alert Alert) Alert {
	shown := alert.Redacted()
	shown.Secret = alert.Secret
	return shown
}

// Remove also forgets the alert's address and secret.
func (s Analyst) Remove(ctx context.Context, name string) (alert Alert, err error) {
	err = s.caller.Edit(ctx, db.CustomersLock, func(ctx context.Context) ([]caller.Change, error) {
		alert, err = s.Find(ctx, name)
		if err != nil {
			return nil, err
		}
		alert.Removed = true
		return alert.Changes("alert remove"), SaveAlerts(ctx, s.db, alert)
	})
	return alert, err
}

// Find finds an alert, without its secrets.
func (s Analyst) Find(ctx context.Context, name string) (Alert, error) {
	all, err := s.List(ctx)
	if err != nil {
		return Alert{}, err
	}
	return pickAlert(name, all)
}

// Test sends a test message through a worker, whose network and mail settings are what is tested.
func (s Analyst) Test(ctx context.Context, name string) (Alert, error) {
	alert, err := s.Find(ctx, name)
	if err != nil {
		return alert, err
	} else if alert.Off == deliver.Unsubscribed {
		return alert, caller.Invalid("%s has unsubscribed", alert.Target)
	} else if alert.Off == deliver.Unconnected {
		return alert, caller.Invalid("no chat is connected yet: open the alert’s link in Telegram")
	} else if err := s.checkKeepsInternal(ctx, alert); err != nil {
		return alert, err
	}
	return alert, caller.AsNotSent(s.caller.Await(ctx, "Waiting for the receiver", func(ctx context.Context) error {
		return s.caller.Temporal.Send(ctx, temporal.TestAlertWorkflow, model.SenderInput{ID: alert.ID}, nil)
	}))
}
