package workflows

import (
	"errors"

	"go.temporal.io/sdk/workflow"

	"medya/internal/crawl/lanes"
	"medya/internal/temporal"
)

const renewalsPerRun = 200

// Lanes leases each lane to one worker at a time.
func Lanes(ctx workflow.Context, table lanes.Table) error {
	renewals := 0
	err := errors.Join(
		workflow.SetQueryHandler(ctx, temporal.QueryTable, func() (lanes.Table, error) { return table, nil }),
		workflow.SetUpdateHandler(ctx, temporal.UpdateRenew, func(ctx workflow.Context, request lanes.Request) (lanes.Grant, error) {
			renewals++
			return table.Renew(request, workflow.Now(ctx)), nil
		}),
		workflow.Await(ctx, func() bool { return renewals >= renewalsPerRun && workflow.AllHandlersFinished(ctx) }))
	if err != nil {
		return err
	}
	return workflow.NewContinueAsNewError(ctx, Lanes, table)
}
