package starter

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"medya/internal/check"
	"medya/internal/crawl/fetch"
	"medya/internal/model/address"
	"medya/worker"
)

func checkCommand(a *app) *cobra.Command {
	var file fileFlags
	var profile, previous string
	settings := worker.Defaults(version)
	cmd := command("check URL|FILE", "Say what would be read from a feed, what is wrong with it and how to mend it",
		"medya check "+exampleFeed+"\nmedya check feed.xml --profile yandex\nmedya check today.xml --profile msn --previous yesterday.xml",
		func(ctx context.Context, args []string) (err error) {
			options := check.Options{Profile: check.Profile(profile), Limits: settings.Limits, Now: time.Now()}
			err = settings.Validate()
			if err != nil {
				return err
			}
			options.Reading, err = file.resolve()
			if err != nil {
				return err
			}
			if previous != "" {
				options.Previous, err = readFeedFile(a, previous)
				if err != nil {
					return fmt.Errorf("--previous: %w", err)
				}
			}
			findings, err := checkFeed(ctx, a, args[0], settings.Fetch, options)
			if err != nil {
				return err
			}
			return printFindings(a, findings)
		})
	file.bind(cmd)
	flags := cmd.Flags()
	flags.Var(choice(&profile, string(check.Yandex), string(check.MSN)), "profile", "add an aggregator's rules")
	flags.StringVar(&previous, "previous", "", "an earlier copy of the feed, to compare with, as a `file`")
	flags.BoolVar(&settings.Fetch.AllowPrivate, "allow-private", false, "allow requests to loopback and private addresses")
	flags.StringVar(&settings.Fetch.AgentName, "agent-name", settings.Fetch.AgentName, "the crawler's `name` in the User-Agent and in robots.txt")
	flags.DurationVar(&settings.Fetch.Gap, "server-gap", settings.Fetch.Gap, "the pause between two requests to one server")
	return cmd
}

func checkFeed(ctx context.Context, a *app, source string, config fetch.Config, options check.Options) ([]check.Finding, error) {
	if strings.Contains(source, "://") {
		target, err := address.Parse(source)
		if err != nil {
			return nil, err
		}
		if isTerminal(a.errOut) {
			a.note("Asking %s, with a pause between requests…", target.Host)
		}
		return check.Address(ctx, fetch.New(config, nil), target, options)
	}
	body, err := readFeedFile(a, source)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w; an address starts with https:// or http://", err)
	} else if err != nil {
		return nil, err
	}
	return check.File(body, options)
}

// printFindings gives a program every finding, and a person one line for each fault.
func printFindings(a *app, findings []check.Finding) (err error) {
	groups := check.Grouped(findings)
	if a.json {
		err = list(a, findings, "", nil, nil)
	} else {
		err = list(a, groups, "", []string{"SEVERITY", "RULE", "FINDING"}, func(group check.Group) []string {
			return []string{string(group.Severity), group.Rule, group.String()}
		})
	}
	count := map[check.Severity]int{}
	for _, group := range groups {
		count[group.Severity]++
	}
	if err == nil && count[check.Error] > 0 {
		return fmt.Errorf("the feed has %s and %s", plural(count[check.Error], "error"), plural(count[check.Warning], "warning"))
	}
	return err
}
