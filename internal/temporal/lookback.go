package temporal

import (
	"context"
	"fmt"
	"time"

	"medya/internal/model"

	"go.temporal.io/sdk/client"
)

// LookBackWorkflow runs new and edited watches over the items still held.
const LookBackWorkflow = "LookBack"

// StartLookBack starts one unless it is running, and returns a function that waits for the number of mentions made.
func (c Client) StartLookBack(ctx context.Context, in model.LookBack) (func(context.Context) (int, error), error) {
	run, err := c.ExecuteWorkflow(ctx, client.StartWorkflowOptions{ID: lookBackID(in), TaskQueue: Queue}, LookBackWorkflow, in)
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context) (mentions int, err error) {
		err = run.Get(ctx, &mentions)
		return mentions, Plain(err)
	}, nil
}

// StartStragglers starts the second pass of a look back unless it is running. A poll that was matching as
// the watches were saved may store its items after the first pass has read.
func (c Client) StartStragglers(ctx context.Context, in model.LookBack) error {
	asked := time.UnixMicro(in.Watches.From)
	options := client.StartWorkflowOptions{ID: lookBackID(in) + "/stragglers", TaskQueue: Queue, StartDelay: max(time.Until(asked.Add(time.Minute)), 0)}
	_, err := c.ExecuteWorkflow(ctx, options, LookBackWorkflow, model.LookBack{Watches: in.Watches, Since: asked.Add(-5 * time.Minute)})
	return err
}

func lookBackID(in model.LookBack) string { return fmt.Sprint("look-back/", in.Watches.From) }

// FinishEditsWorkflow takes up the set-ups, erasures and rules that were cut off.
const FinishEditsWorkflow = "FinishEdits"
