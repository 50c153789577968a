package starter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"medya/internal/crawl/schedule"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/store/mirror"
)

func (a *app) siteCommand() *cobra.Command {
	return group("site", "List sites, discover their feeds, and do what their owners ask", a.siteListCommand(), a.siteDiscoverCommand(),
		a.ruleCommand("block DOMAIN", "Make no more requests to a domain and its subdomains", "medya site block gazete.example --reason 'the owner wrote'",
			func(rule *model.SiteRule, _ []string) error { rule.Blocked = true; return nil }),
		a.ruleCommand("unblock DOMAIN", "Lift a block", "medya site unblock gazete.example", func(rule *model.SiteRule, _ []string) error {
			if !rule.Blocked {
				return fmt.Errorf("%s has no block of its own: `medya site list` shows the blocks", rule.Domain)
			}
			rule.Blocked = false
			return nil
		}),
		a.ruleCommand("slow DOMAIN INTERVAL", "Poll each feed of a domain at most that often; 0 lifts this", "medya site slow gazete.example 2h",
			func(rule *model.SiteRule, args []string) error {
				floor, err := parseSpan(args[0])
				rule.SlowSeconds = uint32(min(floor, 365*24*time.Hour).Seconds())
				return err
			}))
}

func (a *app) siteListCommand() *cobra.Command {
	var tag string
	cmd := command("list", "List the sites, with what their last discovery found", "medya site list\nmedya site list --json | jq 'select(.feeds == 0)'",
		a.connected(func(ctx context.Context, s *session, _ []string) error {
			sites, err := s.store.SiteViews(ctx, tag)
			if err != nil {
				return err
			}
			return list(a, sites, "No sites. `medya feed add URL` adds one.", []string{"SITE", "NAME", "TAGS", "FEEDS", "RULE", "LAST DISCOVERY"},
				func(site model.SiteView) []string {
					return []string{site.Source, site.Name, strings.Join(site.Tags, ","), fmt.Sprint(site.Feeds),
						ruleInWords(site.Blocked, site.SlowSeconds), cmp.Or(site.Discovery, "not yet")}
				})
		}))
	cmd.Flags().StringVar(&tag, "tag", "", "only sites with this `tag`")
	return cmd
}

func ruleInWords(blocked bool, slowSeconds uint32) string {
	switch {
	case blocked:
		return "blocked"
	case slowSeconds > 0:
		return "at most every " + schedule.InWords(time.Duration(slowSeconds)*time.Second)
	}
	return "no limit"
}

func (a *app) siteDiscoverCommand() *cobra.Command {
	return command("discover URL", "Run a site's discovery now, and wait for it", "medya site discover birgun.net",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			u, err := address.Parse(args[0])
			if err != nil {
				return err
			}
			report, err := s.survey(ctx, model.DiscoveryRequest{Source: address.Source(u)})
			if err == nil && report.Gone { // a site that is not known yet is added
				report, err = s.survey(ctx, model.DiscoveryRequest{Source: address.Source(u), Address: u.String()})
			}
			d := report.Discovery
			if err != nil {
				return err
			} else if report.Gone || report.ComeBack > 0 {
				return fmt.Errorf("%s: %s", d.Source, d.Summary)
			}
			for _, f := range append(report.Started, report.Forbidden...) { // so that their new state shows
				if _, err := s.temporal.AskFeed(ctx, f, false); err != nil {
					return err
				}
			}
			return s.report(d, "%s", strings.Join(append([]string{d.Source + ": " + d.Summary}, d.Found...), "\n  "))
		}))
}

func (a *app) ruleCommand(use, short, example string, edit func(rule *model.SiteRule, args []string) error) *cobra.Command {
	change := model.Change{Action: "site " + strings.Fields(use)[0]}
	cmd := command(use, short, example, a.connected(func(ctx context.Context, s *session, args []string) error {
		domain, err := address.ParseSource(args[0])
		if err != nil {
			return err
		}
		rules, err := s.store.SiteRules(ctx)
		if err != nil {
			return err
		}
		rule := rules[domain]
		rule.Domain, change.Subject, change.Detail = domain, domain, strings.Join(args[1:], " ")
		if err := edit(&rule, args[1:]); err != nil {
			return err
		}
		if err := errors.Join(s.store.SaveSiteRule(ctx, rule), s.store.RecordChanges(ctx, change)); err != nil {
			return err
		}
		mirror.AwaitWorkers()
		feeds, err := s.store.Feeds(ctx, model.FeedFilter{Domain: domain})
		if err != nil {
			return err
		}
		if err := s.tell(ctx, feeds); err != nil {
			return err
		}
		rules[domain] = rule
		rule = rules.For(domain) // a parent domain's rule still applies
		return s.report(struct {
			Domain      string `json:"domain"`
			Blocked     bool   `json:"blocked"`
			SlowSeconds uint32 `json:"slow_seconds"`
			Feeds       int    `json:"feeds"`
		}{domain, rule.Blocked, rule.SlowSeconds, len(feeds)}, "%s and its subdomains, %s: %s%s",
			domain, plural(len(feeds), "feed"), ruleInWords(rule.Blocked, rule.SlowSeconds), stricterBelow(rules, domain))
	}))
	reasonFlag(cmd, &change.Reason)
	return cmd
}

// stricterBelow tells of the subdomains whose own rules ask for more than the domain's.
func stricterBelow(rules model.SiteRules, domain string) string {
	above, stricter := rules.For(domain), 0
	for name, rule := range rules {
		if address.Within(name, domain) && !above.Blocked && (rule.Blocked || rule.SlowSeconds > above.SlowSeconds) {
			stricter++
		}
	}
	if stricter == 0 {
		return ""
	}
	return "; own rules stand for " + plural(stricter, "subdomain")
}
