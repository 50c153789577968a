package dispatch

import (
	"context"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"

	"medya/internal/lanes"
)

// The workflow that holds the lanes' leases, and how it is asked.
const (
	LanesWorkflow = "Lanes"
	UpdateRenew   = "renew"
	QueryTable    = "table"
)

// RenewLeases asks which lanes a worker may serve.
func (c Client) RenewLeases(ctx context.Context, request lanes.Request) (grant lanes.Grant, err error) {
	options := client.StartWorkflowOptions{ID: LanesWorkflow, TaskQueue: Queue, WorkflowIDConflictPolicy: enums.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING}
	err = c.ask(ctx, c.NewWithStartWorkflowOperation(options, LanesWorkflow, lanes.Table{}), UpdateRenew, request, &grant)
	return grant, err
}

// Lanes returns the leases as they stand. It needs a worker to answer.
func (c Client) Lanes(ctx context.Context) (table lanes.Table, err error) {
	answer, err := c.QueryWorkflow(ctx, LanesWorkflow, "", QueryTable)
	if err == nil {
		err = answer.Get(&table)
	}
	return table, err
}
