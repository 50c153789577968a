package workflows

import (
	"go.temporal.io/sdk/workflow"

	"medya/internal/model"
	"medya/internal/temporal"
)

// inbox gathers what is asked of a feed's workflow, by signal or by update.
type inbox struct {
	refresh, poll, failing workflow.ReceiveChannel
	pending                requests
}

// requests are served together: one poll answers everyone who asked for one.
type requests struct {
	// poll is set by a sender who waits, and signalled by one who does not.
	poll, signalled bool
	refresh         bool
	waiting         []workflow.Settable
}

// openInbox begins with a request for a poll if the last run has left one.
func openInbox(ctx workflow.Context, pollNow bool) (*inbox, error) {
	described := func(signal, description string) workflow.ReceiveChannel {
		return workflow.GetSignalChannelWithOptions(ctx, signal, workflow.SignalChannelOptions{Description: description})
	}
	in := &inbox{
		pending: requests{signalled: pollNow},
		refresh: described(temporal.SignalRefresh, "Read the feed's settings again"),
		poll:    described(temporal.SignalPoll, "Poll the feed now"),
		failing: described(temporal.SignalFailing, "Sent by the Fetch activity"),
	}
	return in, workflow.SetUpdateHandler(ctx, temporal.UpdateRequest, func(ctx workflow.Context, poll bool) (step model.Step, err error) {
		answer, settable := workflow.NewFuture(ctx)
		in.pending.poll, in.pending.waiting = in.pending.poll || poll, append(in.pending.waiting, settable)
		err = answer.Get(ctx, &step)
		return step, err
	})
}

func (in *inbox) hasRequests() bool {
	return in.pending.signalled || in.refresh.Len()+in.poll.Len()+len(in.pending.waiting) > 0
}

func (in *inbox) take() requests {
	taken := in.pending
	in.pending = requests{}
	taken.refresh = drain(in.refresh) || len(taken.waiting) > 0
	drain(in.failing)
	taken.signalled = drain(in.poll) || taken.signalled
	return taken
}

func (r requests) answer(step model.Step, err error) {
	for _, waiter := range r.waiting {
		waiter.Set(step, err)
	}
}
