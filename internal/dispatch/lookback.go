package dispatch

import (
	"context"
	"fmt"
	"time"

	"go.temporal.io/sdk/client"

	"medya/internal/store"
)

// LookBackWorkflow runs new and edited watches over the items still held.
const LookBackWorkflow = "LookBack"

// LookBack says which watches to run. It holds no query, which may name a person.
type LookBack struct {
	Watches store.WatchScope
	Rematch bool `json:",omitempty"`
	// Since limits it to items first seen since then.
	Since time.Time `json:",omitzero"`
}

// Pass is store.FirstPass or store.StragglersPass.
func (l LookBack) Pass() uint8 {
	if l.Since.IsZero() {
		return store.FirstPass
	}
	return store.StragglersPass
}

func (l LookBack) workflowID() string { return fmt.Sprint("look-back/", l.Watches.From) }

// StartLookBack starts one unless it is running, and returns a function that waits for the number of mentions made.
func (c Client) StartLookBack(ctx context.Context, in LookBack) (func(context.Context) (int, error), error) {
	run, err := c.ExecuteWorkflow(ctx, client.StartWorkflowOptions{ID: in.workflowID(), TaskQueue: Queue}, LookBackWorkflow, in)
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
func (c Client) StartStragglers(ctx context.Context, in LookBack) error {
	asked := time.UnixMicro(in.Watches.From)
	options := client.StartWorkflowOptions{ID: in.workflowID() + "/stragglers", TaskQueue: Queue, StartDelay: max(time.Until(asked.Add(time.Minute)), 0)}
	_, err := c.ExecuteWorkflow(ctx, options, LookBackWorkflow, LookBack{Watches: in.Watches, Since: asked.Add(-5 * time.Minute)})
	return err
}
