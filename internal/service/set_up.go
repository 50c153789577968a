package service

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"medya/internal/deliver/notify"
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
	Digest DigestEdit
}

// SetUpResult is what a set-up has made.
type SetUpResult struct {
	Customer NewCustomer
	Invited  []InvitedUser
}

const (
	mostSetUpLines = 50
	// crisisOutlets is how far an event must spread before a new customer's alert calls it urgent.
	crisisOutlets = 5
)

func watchesOfLines(customer string, lines []string, role, field string) (watches []model.Watch) {
	for _, line := range lines {
		var names, phrases []string
		for _, name := range model.Tags(strings.Split(strings.NewReplacer(`"`, "", "“", "", "”", "", ";", ",").Replace(line), ",")) {
			names, phrases = append(names, name), append(phrases, field+`"`+name+`"`)
		}
		if len(names) > 0 {
			watches = append(watches, model.Watch{Customer: customer, Name: names[0], Role: role, Query: strings.Join(phrases, " OR ")})
		}
	}
	return watches
}

// check refuses all that it can before anything is stored, so that a mistake leaves no half of a customer.
func (u SetUp) check(watches []model.Watch, own int) error {
	err := checkName(u.Name)
	if own == 0 || max(len(watches), len(u.AlertEmails), len(u.Clients)) > mostSetUpLines {
		err = cmp.Or(err, invalid("a set-up needs one of the customer's own names, and takes at most %d lines of a kind", mostSetUpLines))
	}
	for i, w := range watches {
		err = cmp.Or(err, checkWatch(w))
		if slices.ContainsFunc(watches[:i], func(other model.Watch) bool { return sameName(other.Name, w.Name) }) {
			err = cmp.Or(err, invalid("%q begins two lines", w.Name))
		}
	}
	for _, email := range slices.Concat(u.AlertEmails, u.Clients) {
		err = cmp.Or(err, asInvalid(notify.CheckEmail(email)))
	}
	if u.hasDigest() {
		err = cmp.Or(err, u.Digest.apply(&model.Digest{Every: UsualDigest.Every, At: UsualDigest.At, Language: UsualDigest.Language, Timezone: "UTC"}))
	}
	return err
}

func (u SetUp) hasDigest() bool { return u.Digest.Emails != nil && len(*u.Digest.Emails) > 0 }

// SetUpCustomer adds a customer with its watches, alerts, digest and users.
func (s Admin) SetUpCustomer(ctx context.Context, u SetUp) (result SetUpResult, err error) {
	field := ""
	if u.OnlyOrganisations {
		field = "org:"
	}
	own := watchesOfLines(u.Name, u.Own, model.Own, field)
	watches := slices.Concat(own, watchesOfLines(u.Name, u.Competitors, model.Competitor, field), watchesOfLines(u.Name, u.Topic, model.Topic, ""))
	if err := cmp.Or(u.check(watches, len(own)), s.checkAreNewUsers(ctx, u.Clients)); err != nil {
		return result, err
	}
	result.Customer, err = s.AddCustomer(ctx, u.Name, model.Free)
	var receivers []Receiver
	for _, email := range model.Mailboxes(u.AlertEmails) {
		receiver := Receiver{Channel: model.Email, Target: email}
		setIfGiven(&receiver.Language, u.Digest.Language)
		receivers = append(receivers, receiver)
	}
	done := s.counting("Adding watches", len(watches))
	for i := 0; err == nil && i < len(watches); i++ {
		var saved SavedWatch
		saved, err = s.AddWatch(ctx, watches[i])
		if err == nil && i < len(own) && len(receivers) > 0 {
			_, err = s.AddAlerts(ctx, saved.Watch, receivers, TriggerEdit{Per: new(model.PerEvent), Outlets: new(crisisOutlets), Spike: new(true)})
		}
		done(1)
	}
	if err == nil && u.hasDigest() {
		_, err = s.AddDigest(ctx, u.Name, u.Digest)
	}
	for _, email := range model.Tags(u.Clients) {
		if err == nil {
			var invited InvitedUser
			invited, err = s.AddUser(ctx, email, AccessEdit{Role: new(model.Client), Customers: &[]string{u.Name}})
			result.Invited = append(result.Invited, invited)
		}
	}
	return result, err
}

func (s Admin) checkAreNewUsers(ctx context.Context, emails []string) error {
	users, err := s.store.Users(ctx)
	for _, u := range users {
		if slices.ContainsFunc(emails, func(email string) bool { return sameName(email, u.Email) }) {
			return &ExistsError{Noun: AUser, Name: u.Email}
		}
	}
	return err
}
