package servicetest

import (
	"context"
	"errors"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"

	"medya/internal/customer"
	"medya/internal/model"
)

// noWorkflows stands where Temporal would. It does a look back at once, and ends every other workflow without running it.
type noWorkflows struct {
	client.Client
	agency *Agency
}

func (n noWorkflows) ExecuteWorkflow(ctx context.Context, _ client.StartWorkflowOptions, _ any, args ...any) (client.WorkflowRun, error) {
	in, isLookBack := args[0].(model.LookBack)
	if !isLookBack {
		return endedRun{}, nil
	}
	watches, err := customer.ReadWatchesIn(ctx, n.agency.DB, in.Watches)
	if err != nil {
		return nil, err
	}
	made, err := n.agency.ingester.LookBack(ctx, watches, in.Since, in.Rematch, func(int) {})
	return endedRun{mentions: made}, err
}

func (noWorkflows) SignalWithStartWorkflow(context.Context, string, string, any, client.StartWorkflowOptions, any, ...any) (client.WorkflowRun, error) {
	return endedRun{}, nil
}

func (noWorkflows) ScheduleClient() client.ScheduleClient { return noSchedules{} }

type noSchedules struct{ client.ScheduleClient }

func (noSchedules) Create(context.Context, client.ScheduleOptions) (client.ScheduleHandle, error) {
	return nil, nil
}

type endedRun struct {
	client.WorkflowRun
	mentions int
}

func (r endedRun) Get(_ context.Context, result any) error {
	if mentions, isCount := result.(*int); isCount {
		*mentions = r.mentions
	}
	return nil
}

func (noWorkflows) CheckHealth(context.Context, *client.CheckHealthRequest) (*client.CheckHealthResponse, error) {
	return &client.CheckHealthResponse{}, nil
}

func (noWorkflows) DescribeTaskQueue(context.Context, string, enums.TaskQueueType) (*workflowservice.DescribeTaskQueueResponse, error) {
	return nil, errors.ErrUnsupported
}
