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

// StartLookBack returns a function that waits for the number of mentions made.
func (c Client) StartLookBack(ctx context.Context, in LookBack) (func(context.Context) (int, error), error) {
	options := client.StartWorkflowOptions{ID: fmt.Sprint("look-back/", in.Watches.From), TaskQueue: Queue}
	run, err := c.ExecuteWorkflow(ctx, options, LookBackWorkflow, in)
	if err != nil {
		return nil, err
	}
	// A poll that was matching as the watches were saved may store its items after the first run has read.
	options.ID, options.StartDelay = options.ID+"/stragglers", time.Minute
	stragglers := LookBack{Watches: in.Watches, Since: time.UnixMicro(in.Watches.From).Add(-5 * time.Minute)}
	_, err = c.ExecuteWorkflow(ctx, options, LookBackWorkflow, stragglers)
	return func(ctx context.Context) (mentions int, err error) {
		err = run.Get(ctx, &mentions)
		return mentions, Plain(err)
	}, err
}
