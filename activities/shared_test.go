package activities

import (
	"context"
	"slices"
	"testing"

	commonpb "go.temporal.io/api/common/v1"
	workflowpb "go.temporal.io/api/workflow/v1"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/interceptor"
	"go.temporal.io/sdk/testsuite"
	"go.temporal.io/sdk/worker"

	"medya/internal/temporal"
)

// oneRunning is a Temporal in which only the workflow "running" runs.
type oneRunning struct{ client.Client }

func (oneRunning) CountWorkflow(context.Context, *workflowservice.CountWorkflowExecutionsRequest) (*workflowservice.CountWorkflowExecutionsResponse, error) {
	return &workflowservice.CountWorkflowExecutionsResponse{Count: 1}, nil
}

func (oneRunning) ListWorkflow(context.Context, *workflowservice.ListWorkflowExecutionsRequest) (*workflowservice.ListWorkflowExecutionsResponse, error) {
	return &workflowservice.ListWorkflowExecutionsResponse{
		Executions: []*workflowpb.WorkflowExecutionInfo{{Execution: &commonpb.WorkflowExecution{WorkflowId: "running"}}},
	}, nil
}

// heartbeats keeps the context that each heartbeat was given.
type heartbeats struct {
	interceptor.WorkerInterceptorBase
	interceptor.ActivityInboundInterceptorBase
	interceptor.ActivityOutboundInterceptorBase
	contexts []context.Context
}

func (h *heartbeats) InterceptActivity(_ context.Context, next interceptor.ActivityInboundInterceptor) interceptor.ActivityInboundInterceptor {
	h.ActivityInboundInterceptorBase.Next = next
	return h
}

func (h *heartbeats) Init(next interceptor.ActivityOutboundInterceptor) error {
	h.ActivityOutboundInterceptorBase.Next = next
	return h.ActivityInboundInterceptorBase.Init(h)
}

func (h *heartbeats) RecordHeartbeat(ctx context.Context, _ ...any) {
	h.contexts = append(h.contexts, ctx)
}

func TestStartingMissingWorkflowsLeavesItsHeartbeatsSendable(t *testing.T) {
	var beats heartbeats
	var started []string
	muster := func(ctx context.Context) error {
		err := startMissing(ctx, temporal.Client{Client: oneRunning{}}, temporal.FeedWorkflow, []string{"running", "missing"},
			func(id string) string { return id },
			func(_ context.Context, _ int, id string) error { started = append(started, id); return nil })
		if len(beats.contexts) != 1 || beats.contexts[0].Err() != nil {
			t.Errorf("want one heartbeat whose context outlives the starts, got %v", beats.contexts)
		}
		return err
	}
	env := new(testsuite.WorkflowTestSuite).NewTestActivityEnvironment()
	env.SetWorkerOptions(worker.Options{Interceptors: []interceptor.WorkerInterceptor{&beats}})
	env.RegisterActivity(muster)
	if _, err := env.ExecuteActivity(muster); err != nil || !slices.Equal(started, []string{"missing"}) {
		t.Errorf("started %v, %v", started, err)
	}
}
