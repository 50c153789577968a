package starter

import (
	"context"
	"crypto/rand"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"medya/internal/account"
	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/coverage/dossier"
	"medya/internal/customer"
	"medya/internal/feed/feedlist"
	"medya/internal/simulator"
	"medya/internal/source"
	"medya/internal/words"
	"medya/worker"
)

// quickenForDemo makes the real rules run at a pace that can be watched.
func quickenForDemo(settings *worker.Settings, flags *pflag.FlagSet) {
	settings.Fetch.AllowPrivate = true
	settings.DemoAccounts = []account.DemoAccount{
		{Email: "analyst@agency.example", Password: strings.ToLower(rand.Text()[:12]), Role: caller.Analyst},
		{Email: "client@kestane.example", Password: strings.ToLower(rand.Text()[:12]), Role: caller.Client, Customer: "Kestane Bank"},
	}
	for flag, quick := range map[string]string{"min-interval": "10s", "max-interval": "1m", "server-gap": "100ms"} {
		if !flags.Changed(flag) {
			_ = flags.Set(flag, quick) // these are valid durations
		}
	}
}

func (s *session) addDemoAccount(ctx context.Context, login account.DemoAccount) error {
	access := account.AccessEdit{Role: &login.Role, AllCustomers: new(login.Customer == "")}
	if login.Customer != "" {
		access.Customers = &[]string{login.Customer}
	}
	invited, err := s.service.Accounts.AddUser(ctx, login.Email, access, words.Turkish)
	if err != nil {
		return err
	}
	_, err = s.service.Gate.ChoosePassword(ctx, path.Base(invited.Link), login.Password)
	return err
}

func demoRelease(outlets []simulator.Outlet) dossier.Edit {
	var sentTo []string
	for _, outlet := range slices.Concat(outlets[:4], outlets[len(outlets)-1:]) {
		sentTo = append(sentTo, outlet.Name)
	}
	return dossier.Edit{
		Name: new("Filo bülteni"), Release: new(simulator.DemoRelease), SentTo: &sentTo,
		Began: new(time.Now().Add(-simulator.ReleaseAge)), Embargo: new(time.Now().Add(-simulator.EmbargoAge)),
		Messages: &[]customer.Message{{Name: "Daha az yakıt", Query: "yakıt"}, {Name: "İstihdam", Query: "pilot OR istihdam"}},
	}
}

func (s *session) runDemo(ctx context.Context, accounts []account.DemoAccount) error {
	outlets, err := simulator.StartDemo(ctx)
	if err != nil {
		return err
	}
	for _, w := range simulator.DemoWatches {
		if _, err := s.service.Customers.AddWatch(ctx, customer.Watch{Customer: w.Customer, Name: w.Name, Query: w.Query, Role: w.Role}); err != nil {
			return err
		}
	}
	var entries []feedlist.Entry
	for _, outlet := range outlets {
		u, err := url.Parse(outlet.URL)
		if err != nil {
			return err
		}
		if _, err := s.service.Sources.SetOutlet(ctx, u.Hostname(),
			source.OutletEdit{Kind: &outlet.Kind, Province: &outlet.Province, Reach: new(strconv.FormatUint(outlet.Reach, 10))}); err != nil {
			return err
		}
		entries = append(entries, feedlist.Entry{URL: u, Listed: feedlist.Listed{Name: outlet.Name, Tags: outlet.Tags, IsFeed: true}})
	}
	if _, err := s.service.Sources.ImportEntries(ctx, entries, source.ImportOptions{}); err != nil {
		return err
	}
	if _, err := s.service.Dossiers.Add(ctx, "Lodos Havayolları", demoRelease(outlets), nil); err != nil {
		return err
	}
	for _, account := range accounts {
		if err := s.addDemoAccount(ctx, account); err != nil {
			return err
		}
	}
	if err := s.announce(ctx); err != nil {
		return err
	}
	for _, account := range accounts {
		s.note("To see the pages as the %s does, sign in at %s/sign-in as %s with the password %s", account.Role, s.addresses.Web, account.Email, account.Password)
	}
	s.note("The demo reads %d invented outlets, one failing and one slow. Mentions follow; Ctrl-C stops.", len(outlets))
	s.note("Dossiers has a press release with its pick-ups. Within a minute İzmir's papers tell of a leak at Kestane Bank, and then it spreads.")
	return s.follow(ctx, coverage.Filter{})
}
