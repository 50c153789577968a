package temporal

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/operatorservice/v1"
	"go.temporal.io/api/serviceerror"
	workflowpb "go.temporal.io/api/workflow/v1"
	"go.temporal.io/api/workflowservice/v1"
)

func running(workflow string) string {
	return fmt.Sprintf("WorkflowType = '%s' AND ExecutionStatus = 'Running'", workflow)
}

// CountRunning counts the running workflows of a type.
func (c Client) CountRunning(ctx context.Context, workflow string) (int, error) {
	response, err := c.CountWorkflow(ctx, &workflowservice.CountWorkflowExecutionsRequest{Query: running(workflow)})
	return int(response.GetCount()), err
}

// Running returns the IDs of the running workflows of a type.
func (c Client) Running(ctx context.Context, workflow string) (map[string]bool, error) {
	return c.list(ctx, running(workflow))
}

// RunningNow asks a few workflows themselves, since the list of the running ones lags during an import. For many it takes that list.
func (c Client) RunningNow(ctx context.Context, workflow string, workflowIDs []string) (map[string]bool, error) {
	const few = 50
	if len(workflowIDs) > few {
		return c.Running(ctx, workflow)
	}
	running := map[string]bool{}
	for _, id := range workflowIDs {
		described, err := c.DescribeWorkflowExecution(ctx, id, "")
		if err != nil && !IsGone(err) {
			return nil, err
		}
		running[id] = described.GetWorkflowExecutionInfo().GetStatus() == enums.WORKFLOW_EXECUTION_STATUS_RUNNING
	}
	return running, nil
}

// RunningAmong returns those of a few hundred workflows that are running.
func (c Client) RunningAmong(ctx context.Context, workflowIDs []string) (map[string]bool, error) {
	quoted := make([]string, len(workflowIDs))
	for i, id := range workflowIDs {
		quoted[i] = strconv.Quote(id)
	}
	return c.list(ctx, "WorkflowId IN ("+strings.Join(quoted, ", ")+") AND ExecutionStatus = 'Running'")
}

func (c Client) list(ctx context.Context, query string) (map[string]bool, error) {
	ids := map[string]bool{}
	request := &workflowservice.ListWorkflowExecutionsRequest{Query: query, PageSize: 1000}
	for {
		page, err := c.ListWorkflow(ctx, request)
		if err != nil {
			return nil, err
		}
		for _, execution := range page.GetExecutions() {
			ids[execution.GetExecution().GetWorkflowId()] = true
		}
		request.NextPageToken = page.GetNextPageToken()
		if len(request.NextPageToken) == 0 {
			return ids, nil
		}
	}
}

// IsAtWork reports whether a workflow has an activity running, or a task on its way to a worker.
func (c Client) IsAtWork(ctx context.Context, workflowID string) bool {
	described, _ := c.DescribeWorkflowExecution(ctx, workflowID, "")                                 // one that cannot be described is not at work
	if described.GetWorkflowExecutionInfo().GetStatus() != enums.WORKFLOW_EXECUTION_STATUS_RUNNING { // a terminated one keeps its pending task
		return false
	}
	return described.GetPendingWorkflowTask() != nil || slices.ContainsFunc(described.GetPendingActivities(), func(a *workflowpb.PendingActivityInfo) bool {
		return a.GetState() == enums.PENDING_ACTIVITY_STATE_STARTED || a.GetAttempt() == 1
	})
}

// Workers counts the workers that have asked for work lately.
func (c Client) Workers(ctx context.Context) (int, error) {
	const longPoll = 75 * time.Second
	queue, err := c.DescribeTaskQueue(ctx, Queue, enums.TASK_QUEUE_TYPE_ACTIVITY)
	workers := 0
	for _, poller := range queue.GetPollers() {
		if time.Since(poller.GetLastAccessTime().AsTime()) < longPoll {
			workers++
		}
	}
	return workers, err
}

// RegisterAttributes creates the search attributes if the namespace lacks them, and waits until they work.
func (c Client) RegisterAttributes(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	for _, name := range []string{SiteAttribute.GetName(), StateAttribute.GetName()} {
		for {
			_, err := c.CountWorkflow(ctx, &workflowservice.CountWorkflowExecutionsRequest{Query: name + " = 'none'"})
			if err == nil {
				break
			} else if !errors.As(err, new(*serviceerror.InvalidArgument)) {
				return fmt.Errorf("use the Temporal namespace %q: %w", c.Namespace, err)
			}
			_, err = c.OperatorService().AddSearchAttributes(ctx, &operatorservice.AddSearchAttributesRequest{
				Namespace: c.Namespace, SearchAttributes: map[string]enums.IndexedValueType{name: enums.INDEXED_VALUE_TYPE_KEYWORD},
			})
			if err != nil && !errors.As(err, new(*serviceerror.AlreadyExists)) {
				return fmt.Errorf("the namespace %q needs the Keyword search attribute %s, and creating it failed: %w", c.Namespace, name, err)
			}
			time.Sleep(500 * time.Millisecond)
		}
	}
	return nil
}
