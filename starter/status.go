package starter

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"medya/internal/system"
)

// places are the addresses that a person may want.
type places struct {
	Web        string `json:"web"`
	Setup      string `json:"setup_link,omitempty"`
	Temporal   string `json:"temporal"`
	TemporalUI string `json:"temporal_ui"`
	ClickHouse string `json:"clickhouse"`
	Console    string `json:"clickhouse_console"`
}

func (s *session) places(ctx context.Context) places {
	p := places{
		Web: s.addresses.Web, Temporal: s.service.TemporalAddress(), TemporalUI: s.addresses.TemporalUI,
		ClickHouse: s.addresses.Analyst, Console: s.addresses.Console,
	}
	p.Setup, _ = s.service.Accounts.SetupLink(ctx, p.Web) // the others are of most use while ClickHouse fails
	if s.ownServers() {                                   // that password is the worker's, and its owner has it
		p.ClickHouse = withoutPassword(p.ClickHouse)
	}
	return p
}

func (p places) describe(t table) {
	t.field("Web", p.Web)
	t.field("First admin", p.Setup)
	t.field("Temporal UI", p.TemporalUI)
	t.field("Temporal", p.Temporal)
	t.field("ClickHouse", p.ClickHouse)
	t.field("SQL console", p.Console)
}

func withoutPassword(dsn string) string {
	u, err := url.Parse(dsn)
	if err != nil {
		return ""
	}
	u.RawQuery = ""
	if u.User != nil {
		u.User = url.User(u.User.Username())
	}
	return u.String()
}

type statusReport struct {
	places
	system.Status
}

func statusCommand(a *app) *cobra.Command {
	return command("status", "Show the addresses, troubles and counts; it fails if work is held up", "medya status\nmedya status --json | jq -r .clickhouse",
		a.connected(func(ctx context.Context, s *session, _ []string) error {
			status, err := s.service.System.Status(ctx)
			return cmp.Or(s.printStatus(statusReport{s.places(ctx), status}), err)
		}))
}

func (s *session) printStatus(report statusReport) error {
	if s.json {
		return s.printJSON(report)
	}
	totals := report.Totals
	feeds := []string{fmt.Sprint(totals.FeedCount, " in all")}
	for _, state := range slices.Sorted(maps.Keys(totals.Feeds)) {
		feeds = append(feeds, fmt.Sprint(totals.Feeds[state], " ", state))
	}
	if totals.Unread > 0 {
		feeds = append(feeds, fmt.Sprint(totals.Unread, " not read yet"))
	}
	t := s.table()
	report.describe(t)
	for _, trouble := range report.Troubles {
		t.field("Trouble", trouble.Message.String())
	}
	t.field("Workers", fmt.Sprint(report.Workers))
	t.field("Feeds", strings.Join(feeds, ", "))
	t.field("Polls", fmt.Sprint(totals.PollsLastDay, " in the last day"))
	t.field("Items", fmt.Sprint(totals.Items))
	t.field("Watches", fmt.Sprint(totals.Watches))
	t.field("Mentions", fmt.Sprint(totals.Mentions))
	if backup := report.LastBackup; backup.File != "" {
		t.field("Last backup", fmt.Sprintf("%s, read back without fault at %s", s.clock(&backup.Made), s.clock(&backup.Checked)))
		t.field("Backup file", backup.File)
	} else {
		t.field("Last backup", "none by `medya up`")
	}
	return t.Flush()
}
