package lifecycle

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"medya/internal/account"
	"medya/internal/caller"
	"medya/internal/customer"
	"medya/internal/deliver/alert"
	"medya/internal/deliver/channel"
	"medya/internal/deliver/digest"
	"medya/internal/model"
)

// SetUp is a new customer as its agency describes it. Each line of names is one watch, with other spellings after commas.
type SetUp struct {
	Name                    string
	Own, Competitors, Topic []string
	// OnlyOrganisations looks for its own and its competitors' names with org:.
	OnlyOrganisations bool
	// AlertEmails are told of events and crises in the customer's own news. Clients get accounts.
	AlertEmails, Clients []string
	// Digest is added if it has recipients.
	Digest digest.Edit
}

// SetUpResult is what a set-up has made.
type SetUpResult struct {
	Customer customer.Added
	Invited  []account.InvitedUser
}

const (
	mostSetUpLines = 50
	// crisisOutlets is how far an event must spread before a new customer's alert calls it urgent.
	crisisOutlets = 5
)

func watchesOfLines(owner string, lines []string, role, field string) (watches []customer.Watch) {
	for _, line := range lines {
		var names, phrases []string
		for _, name := range model.Tags(strings.Split(strings.NewReplacer(`"`, "", "“", "", "”", "", ";", ",").Replace(line), ",")) {
			names, phrases = append(names, name), append(phrases, field+`"`+name+`"`)
		}
		if len(names) > 0 {
			watches = append(watches, customer.Watch{Customer: owner, Name: names[0], Role: role, Query: strings.Join(phrases, " OR ")})
		}
	}
	return watches
}

// check refuses all that it can before anything is stored, so that a mistake leaves no half of a customer.
func (u SetUp) check(watches []customer.Watch, own int) error {
	err := caller.CheckName(u.Name)
	if own == 0 || max(len(watches), len(u.AlertEmails), len(u.Clients)) > mostSetUpLines {
		err = cmp.Or(err, caller.Invalid("a set-up needs one of the customer's own names, and takes at most %d lines of a kind", mostSetUpLines))
	}
	for i, w := range watches {
		err = cmp.Or(err, customer.CheckWatch(w))
		if slices.ContainsFunc(watches[:i], func(other customer.Watch) bool { return caller.SameName(other.Name, w.Name) }) {
			err = cmp.Or(err, caller.Invalid("%q begins two lines", w.Name))
		}
	}
	for _, email := range slices.Concat(u.AlertEmails, u.Clients) {
		err = cmp.Or(err, caller.AsInvalid(channel.CheckEmail(email)))
	}
	if u.hasDigest() {
		err = cmp.Or(err, u.Digest.Apply(&digest.Digest{Every: digest.Usual.Every, At: digest.Usual.At, Language: digest.Usual.Language, Timezone: "UTC"}))
	}
	return err
}

func (u SetUp) hasDigest() bool { return u.Digest.Emails != nil && len(*u.Digest.Emails) > 0 }

// SetUp adds a customer with its watches, alerts, digest and users.
func (s Admin) SetUp(ctx context.Context, u SetUp) (result SetUpResult, err error) {
	field := ""
	if u.OnlyOrganisations {
		field = "org:"
	}
	own := watchesOfLines(u.Name, u.Own, customer.Own, field)
	watches := slices.Concat(own, watchesOfLines(u.Name, u.Competitors, customer.Competitor, field), watchesOfLines(u.Name, u.Topic, customer.Topic, ""))
	if err := cmp.Or(u.check(watches, len(own)), s.checkAreNewUsers(ctx, u.Clients)); err != nil {
		return result, err
	}
	result.Customer, err = s.customers.Add(ctx, u.Name, customer.Free)
	var receivers []alert.Receiver
	for _, email := range channel.Mailboxes(u.AlertEmails) {
		receiver := alert.Receiver{Channel: channel.Email, Target: email}
		caller.SetIfGiven(&receiver.Language, u.Digest.Language)
		receivers = append(receivers, receiver)
	}
	done := s.caller.CountProgress("Adding watches", len(watches))
	for i := 0; err == nil && i < len(watches); i++ {
		var saved customer.SavedWatch
		saved, err = s.customers.AddWatch(ctx, watches[i])
		if err == nil && i < len(own) && len(receivers) > 0 {
			_, err = s.alerts.Add(ctx, saved.Watch, receivers, alert.TriggerEdit{Per: new(alert.PerEvent), Outlets: new(crisisOutlets), Spike: new(true)})
		}
		done(1)
	}
	if err == nil && u.hasDigest() {
		_, err = s.digests.Add(ctx, u.Name, u.Digest)
	}
	for _, email := range model.Tags(u.Clients) {
		if err == nil {
			var invited account.InvitedUser
			invited, err = s.accounts.AddUser(ctx, email, account.AccessEdit{Role: new(caller.Client), Customers: &[]string{u.Name}})
			result.Invited = append(result.Invited, invited)
		}
	}
	return result, err
}

func (s Admin) checkAreNewUsers(ctx context.Context, emails []string) error {
	users, err := account.ReadUsers(ctx, s.db)
	for _, u := range users {
		if slices.ContainsFunc(emails, func(email string) bool { return caller.SameName(email, u.Email) }) {
			return &caller.ExistsError{Noun: caller.AUser, Name: u.Email}
		}
	}
	return err
}
