package temporal

import (
	"context"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"

	"medya/internal/crawl/lanes"
)

// The workflow that holds the lanes' leases, and how it is asked.
const (
	LanesWorkflow = "Lanes"
	UpdateRenew   = "renew"
	QueryTable    = "table"
)

// RenewLeases asks which lanes a worker may serve.
func (c Client) RenewLeases(ctx context.Context, request lanes.Request) (lanes.Grant, error) {
	options := client.StartWorkflowOptions{ID: LanesWorkflow, TaskQueue: Queue, WorkflowIDConflictPolicy: enums.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING}
	return ask[lanes.Grant](ctx, c, func() client.WithStartWorkflowOperation {
		return c.NewWithStartWorkflowOperation(options, LanesWorkflow, lanes.Table{})
	}, UpdateRenew, request)
}

// Lanes returns the leases as they stand. It needs a worker to answer.
func (c Client) Lanes(ctx context.Context) (table lanes.Table, err error) {
	answer, err := c.QueryWorkflow(ctx, LanesWorkflow, "", QueryTable)
	if err == nil {
		err = answer.Get(&table)
	}
	return table, err
}
