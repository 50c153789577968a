package starter

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"medya/internal/system"
)

func lanesCommand(a *app) *cobra.Command {
	return command("lanes [N]", "Show which worker holds each lane, or set their number", "medya lanes\nmedya lanes 8",
		a.connected(func(ctx context.Context, s *session, args []string) (err error) {
			var lanes []system.Lane
			if len(args) == 0 {
				lanes, err = s.service.System.Lanes(ctx)
			} else {
				count, _ := strconv.Atoi(args[0]) // what is no number is refused as 0
				lanes, err = s.service.System.SetLanes(ctx, count)
			}
			if err != nil {
				return err
			}
			return list(a, lanes, "No lane is leased yet.", []string{"LANE", "WORKER"}, func(lane system.Lane) []string {
				return []string{fmt.Sprint(lane.Lane), cmp.Or(lane.Worker, "(changing hands)")}
			})
		}))
}
