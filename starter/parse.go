package starter

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"medya/internal/crawl/fetch"
	"medya/internal/crawl/robots"
	"medya/internal/feed"
	"medya/internal/model/address"
	"medya/internal/words"
	"medya/worker"
)

// maxFile is the largest file that commands read: the size that the sitemap protocol allows.
const maxFile = 50 << 20

type parsedItem struct {
	ID        string     `json:"id"`
	Title     string     `json:"title"`
	Summary   string     `json:"summary"`
	Link      string     `json:"link"`
	Published *time.Time `json:"published"`
	Image     string     `json:"image"`
	Updated   time.Time  `json:"updated,omitzero"`
	Expires   time.Time  `json:"expires,omitzero"`
	// Source is the outlet that an aggregator credits.
	Source string `json:"source,omitempty"`
}

// fileFlags say how a feed that is given as a file was served.
type fileFlags struct {
	options        feed.Options
	location, zone string
}

func (f *fileFlags) bind(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.location, "url", "", "the `address` the file came from, for relative links")
	cmd.Flags().StringVar(&f.options.ContentType, "content-type", "", "the Content-Type `header` it was served with")
	cmd.Flags().StringVar(&f.options.Charset, "charset", "", "read it in this `charset`, whatever it states")
	cmd.Flags().StringVar(&f.zone, "timezone", worker.DefaultTimezone, "the `zone` of dates that state none")
}

func (f *fileFlags) resolve() (options feed.Options, err error) {
	options = f.options
	options.Zone, err = worker.Zone(f.zone)
	if err == nil && f.location != "" {
		options.URL, err = address.Parse(f.location)
	}
	return options, err
}

func readFeedFile(a *app, path string) ([]byte, error) {
	body, err := a.readInput(path, maxFile)
	if err != nil {
		return nil, err
	}
	return feed.Unzip(body, maxFile)
}

func parseCommand(a *app) *cobra.Command {
	var flags fileFlags
	cmd := command("parse FILE", "Show the items that would be read from a feed or a sitemap",
		"medya parse feed.xml\ncurl -s "+exampleFeed+" | medya parse - --json", func(_ context.Context, args []string) error {
			options, err := flags.resolve()
			if err != nil {
				return err
			}
			body, err := readFeedFile(a, args[0])
			if err != nil {
				return err
			}
			doc, err := feed.Parse(body, options)
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			if len(body) > fetch.MaxBody {
				doc.Warnings = append(doc.Warnings, words.Verbatim(fmt.Sprintf("a poll would fail: %s", feed.TooLargeError(fetch.MaxBody))))
			}
			for _, warning := range doc.Warnings {
				a.note("Warning: %s", warning)
			}
			for _, sitemap := range doc.Sitemaps {
				a.note("Sitemap: %s", sitemap.URL)
			}
			return printItems(a, doc)
		})
	flags.bind(cmd)
	return cmd
}

func printItems(a *app, doc feed.Document) error {
	items := make([]parsedItem, len(doc.Items))
	for i, item := range doc.Items {
		items[i] = parsedItem{
			ID: item.ID, Title: item.Title, Summary: item.Summary, Link: item.Link, Image: item.Image, Updated: item.Updated, Expires: item.Expires, Source: item.Source,
		}
		if !item.Published.IsZero() {
			items[i].Published = &item.Published
		}
	}
	return list(a, items, fmt.Sprintf("This %s lists no items.", doc.Format), []string{"PUBLISHED", "TITLE", "LINK"}, func(item parsedItem) []string {
		if item.Published == nil {
			return []string{"-", item.Title, item.Link}
		}
		return []string{item.Published.Format(time.RFC3339), item.Title, item.Link}
	})
}

func robotsCommand(a *app) *cobra.Command {
	agent := worker.Defaults(version).Fetch.AgentName
	cmd := command("robots FILE URL", "Say whether a robots.txt allows an address, and which rule decides", "medya robots robots.txt https://gazete.example/rss",
		func(_ context.Context, args []string) error {
			content, err := a.readInput(args[0], maxFile)
			if err != nil {
				return err
			}
			target := args[1]
			if target == "" || target[0] == '/' { // the host makes no difference
				target = "localhost" + target
			}
			u, err := address.Parse(target)
			if err != nil {
				return err
			}
			verdict := robots.Parse(content, agent).Check(u)
			word := map[bool]string{true: "allowed", false: "disallowed"}[verdict.Allowed]
			return a.report(struct {
				Allowed bool   `json:"allowed"`
				Rule    string `json:"rule"`
			}{verdict.Allowed, verdict.Rule.String()}, "%s\n%s", word, verdict.Rule)
		})
	cmd.Flags().StringVar(&agent, "agent-name", agent, "the crawler's `name`")
	return cmd
}
