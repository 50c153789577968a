package starter

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"medya/internal/crawl/lanes"
	"medya/internal/model"
)

type laneRow struct {
	Lane   int    `json:"lane"`
	Worker string `json:"worker"`
}

func (a *app) lanesCommand() *cobra.Command {
	return command("lanes [N]", "Show which worker holds each lane, or set their number", "medya lanes\nmedya lanes 8",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			var table lanes.Table
			settled := func() bool { return true }
			if len(args) > 0 {
				count, err := strconv.Atoi(args[0])
				if err != nil || count < 1 || count > lanes.Max {
					return fmt.Errorf("the number of lanes must be from 1 to %d", lanes.Max)
				}
				if err := cmp.Or(s.store.SetLaneCount(ctx, count), s.store.RecordChanges(ctx, model.Change{Action: "lanes", Detail: args[0]})); err != nil {
					return err
				}
				settled = func() bool {
					return table.Layout.Count == count && !slices.ContainsFunc(table.Leases[:count], func(l lanes.Lease) bool { return l.Worker == "" || l.Revoked })
				}
			}
			err := s.await(ctx, "Waiting for the workers", func(ctx context.Context) (err error) {
				for {
					table, err = s.temporal.Lanes(ctx)
					if err != nil || settled() {
						return err
					}
					time.Sleep(500 * time.Millisecond)
				}
			})
			if err != nil {
				return err
			}
			var rows []laneRow
			for lane, lease := range table.Leases[:table.Layout.Count] {
				rows = append(rows, laneRow{lane, lease.Worker})
			}
			return list(a, rows, "No lane is leased yet.", []string{"LANE", "WORKER"}, func(row laneRow) []string {
				return []string{fmt.Sprint(row.Lane), cmp.Or(row.Worker, "(changing hands)")}
			})
		}))
}
