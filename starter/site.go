package starter

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"medya/internal/source"
	"medya/internal/words"
)

func siteCommand(a *app) *cobra.Command {
	return group("site", "List sites, discover their feeds, and do what their owners ask", siteListCommand(a), siteDiscoverCommand(a),
		ruleCommand(a, "block DOMAIN", "Make no more requests to a domain and its subdomains", "medya site block gazete.example --reason 'the owner wrote'",
			func(ctx context.Context, s *session, args []string, reason string) (source.RuleInForce, error) {
				return s.service.Sources.BlockSite(ctx, args[0], reason)
			}),
		ruleCommand(a, "unblock DOMAIN", "Lift a block", "medya site unblock gazete.example",
			func(ctx context.Context, s *session, args []string, reason string) (source.RuleInForce, error) {
				return s.service.Sources.UnblockSite(ctx, args[0], reason)
			}),
		ruleCommand(a, "slow DOMAIN INTERVAL", "Poll each feed of a domain at most that often; 0 lifts this", "medya site slow gazete.example 2h",
			func(ctx context.Context, s *session, args []string, reason string) (source.RuleInForce, error) {
				floor, err := parseSpan(args[1])
				if err != nil {
					return source.RuleInForce{}, err
				}
				return s.service.Sources.SlowSite(ctx, args[0], floor, reason)
			}))
}

func siteListCommand(a *app) *cobra.Command {
	var tag string
	cmd := command("list", "List the sites, with what their last discovery found", "medya site list\nmedya site list --json | jq 'select(.feeds == 0)'",
		a.connected(func(ctx context.Context, s *session, _ []string) error {
			sites, err := s.service.Sources.Sites(ctx, tag)
			if err != nil {
				return err
			}
			return list(a, sites, "No sites. `medya feed add URL` adds one.", []string{"SITE", "NAME", "TAGS", "FEEDS", "RULE", "LAST DISCOVERY"},
				func(site source.SiteView) []string {
					return []string{site.Source, site.Name, strings.Join(site.Tags, ","), fmt.Sprint(site.Feeds),
						ruleInWords(site.Blocked, site.SlowSeconds), cmp.Or(site.Discovery.String(), "not yet")}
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
		return "at most every " + words.Roughly(time.Duration(slowSeconds)*time.Second).String()
	}
	return "no limit"
}

func siteDiscoverCommand(a *app) *cobra.Command {
	return command("discover URL", "Run a site's discovery now, and wait for it", "medya site discover birgun.net",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			d, err := s.service.Sources.DiscoverSite(ctx, args[0])
			notePassedOver(s.app, words.AllInEnglish(d.PassedOver))
			if err != nil {
				return err
			}
			return s.report(d, "%s", strings.Join(append([]string{d.Source + ": " + d.Summary.String()}, d.Found...), "\n  "))
		}))
}

func notePassedOver(a *app, candidates []string) {
	for _, candidate := range candidates {
		a.note("Passed over %s", candidate)
	}
}

func ruleCommand(
	a *app, use, short, example string, edit func(ctx context.Context, s *session, args []string, reason string) (source.RuleInForce, error),
) *cobra.Command {
	var reason string
	cmd := command(use, short, example, a.connected(func(ctx context.Context, s *session, args []string) error {
		rule, err := edit(ctx, s, args, reason)
		if err != nil {
			return err
		}
		below := ""
		if rule.StricterBelow > 0 {
			below = "; own rules stand for " + plural(rule.StricterBelow, "subdomain")
		}
		return s.report(rule, "%s and its subdomains, %s: %s%s", rule.Domain, plural(rule.Feeds, "feed"), ruleInWords(rule.Blocked, rule.SlowSeconds), below)
	}))
	reasonFlag(cmd, &reason)
	return cmd
}
