package starter

import (
	"cmp"
	"context"
	"github.com/spf13/cobra"
	"strconv"
	"strings"
	"time"

	"medya/internal/coverage"
	"medya/internal/desk"
)

func deskCommand(a *app) *cobra.Command {
	var analyst string
	cmd := command("desk", "List the customers with what is unread, bad or spreading, the worst first", "medya desk\nmedya desk --analyst analist@example.com",
		a.connected(func(ctx context.Context, s *session, _ []string) error {
			entries, err := s.service.Desk.Entries(ctx, analyst, time.Now())
			if err != nil {
				return err
			}
			headings := []string{"CUSTOMER", "UNREAD", "CONCERNS", "NEGATIVE", "SPREADING", "ANALYST", "WORST"}
			return list(a, entries, "No customers.", headings, func(e desk.Entry) []string {
				worst := cmp.Or(e.Worst, &coverage.LeadingEvent{})
				return []string{
					e.Customer, strconv.Itoa(e.Unread), strconv.Itoa(e.Concerns), strconv.Itoa(e.Negative), strconv.Itoa(e.Spreading),
					strings.Join(e.Analysts, ", "), worst.Title,
				}
			})
		}))
	cmd.Flags().StringVar(&analyst, "analyst", "", "only the customers of the user with this `address`")
	return cmd
}
