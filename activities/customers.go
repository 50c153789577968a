package activities

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"go.temporal.io/sdk/activity"
	sdk "go.temporal.io/sdk/temporal"

	"medya/internal/account"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/deliver"
	"medya/internal/deliver/alert"
	"medya/internal/deliver/digest"
	"medya/internal/model"
	"medya/internal/temporal"
	"medya/internal/words"
)

// LookBack runs watches over the items still held, and returns the mentions that it made.
func (a *Shared) LookBack(ctx context.Context, in model.LookBack) (int, error) {
	ctx, stop := keepAlive(ctx)
	defer stop()
	watches, err := customer.ReadWatchesIn(ctx, a.DB, in.Watches)
	if err != nil {
		return 0, err
	}
	made, err := a.Ingester.LookBack(ctx, watches, in.Since, in.Rematch, func(items int) { activity.RecordHeartbeat(ctx, items) })
	if err != nil {
		return 0, err
	}
	if made > 0 {
		_ = a.Temporal.Wake(ctx, temporal.EventsWorkflow) // it would find them anyway
	}
	return made, customer.RecordLookBack(ctx, a.DB, watches, in.Pass())
}

// startOwedLookBacks takes up those that a crash or a lost Temporal has left undone. It reports whether
// there is one that is too new to tell.
func (a *Shared) startOwedLookBacks(ctx context.Context) (unsure bool, err error) {
	owed, err := customer.ReadOwedLookBacks(ctx, a.DB)
	for _, one := range owed {
		in := model.LookBack{Watches: model.WatchScope{From: one.Asked, To: one.Asked}, Rematch: one.Rematch}
		switch {
		case time.Since(time.UnixMicro(one.Asked)) < startsWithin:
			unsure = true
		case one.Passes < model.FirstPass:
			_, startErr := a.Temporal.StartLookBack(ctx, in)
			err = errors.Join(err, startErr)
		default:
			err = errors.Join(err, a.Temporal.StartStragglers(ctx, in))
		}
	}
	return unsure, err
}

// StartAlerts starts the workflows of the alerts that have something to send.
func (a *Shared) StartAlerts(ctx context.Context) (Rest, error) {
	ctx, stop := keepAlive(ctx)
	defer stop()
	started := time.Now()
	busy, err := a.Alerts.Busy(ctx)
	isDueSoon := false
	if err == nil && len(busy) > 0 {
		isDueSoon, err = a.startBusy(ctx, busy)
	}
	if isDueSoon {
		a.wakeIn(1500*time.Millisecond, temporal.CourierWorkflow)
	} else if a.Alerts.AwaitsChats() {
		a.wakeIn(3*time.Second, temporal.CourierWorkflow)
	}
	return restHere(ctx, min(time.Since(started), time.Second)), err
}

// startBusy asks for another round soon if one had to wait, or if its workflow may have been just about to end.
func (a *Shared) startBusy(ctx context.Context, busy []alert.Busy) (isDueSoon bool, err error) {
	const fresh = 5 * time.Second
	ids := make([]string, len(busy))
	for i, one := range busy {
		ids[i] = temporal.AlertID(one.ID)
	}
	running, err := a.Temporal.RunningNow(ctx, temporal.AlertWorkflow, ids)
	if err != nil {
		return false, err
	}
	var waiting []alert.Busy
	for _, one := range busy {
		switch {
		case !running[temporal.AlertID(one.ID)]:
			waiting = append(waiting, one)
		case one.Escalated:
			isDueSoon, err = true, errors.Join(err, a.Temporal.WakeAlert(ctx, one.ID))
		case one.Urgent || !one.IsBehind && time.Since(one.Oldest) < fresh:
			isDueSoon = true
		}
	}
	starting := alert.PickToStart(waiting)
	for _, one := range starting {
		err = errors.Join(err, a.Temporal.StartAlert(ctx, one.ID))
	}
	return isDueSoon || len(starting) < len(waiting), err
}

// SendAlert sends the next of an alert's pending events.
func (a *Shared) SendAlert(ctx context.Context, sender model.SenderInput) (model.Sent, error) {
	ctx, stop := keepAlive(ctx)
	defer stop()
	sent, err := a.Alerts.SendAlert(ctx, sender.ID)
	return sent, quietly(err)
}

// TestAlert sends a test message of an alert or a digest, or without an ID, of the mail server.
func (a *Shared) TestAlert(ctx context.Context, sender model.SenderInput) error {
	ctx, stop := keepAlive(ctx)
	defer stop()
	if sender.ID == 0 {
		return withDetails(a.Outbox.TestMail(ctx))
	} else if err := a.Alerts.TestAlert(ctx, sender.ID); !errors.Is(err, model.ErrNotFound) {
		return withDetails(err)
	}
	return withDetails(a.Digests.TestDigest(ctx, sender.ID, sender.Tester))
}

// RunDigest does what is due of a scheduled digest, and says how long to wait for its approval, if at all.
func (a *Shared) RunDigest(ctx context.Context, run model.DigestRun) (time.Duration, error) {
	ctx, stop := keepAlive(ctx)
	defer stop()
	wait, err := a.Digests.RunDigest(ctx, run, time.Now())
	return wait, quietly(err)
}

// SendDigest sends a digest now, and returns the number of its articles.
func (a *Shared) SendDigest(ctx context.Context, sender model.SenderInput) (int, error) {
	ctx, stop := keepAlive(ctx)
	defer stop()
	now := time.Now()
	asked := now
	if info := activity.GetInfo(ctx); info.Attempt > 1 {
		asked = info.ScheduledTime
	}
	mentions, err := a.Digests.SendDigest(ctx, sender, asked, now)
	return mentions, quietly(err)
}

// Invite mails a user a link for choosing a password, and reports whether there was a mail server.
func (a *Shared) Invite(ctx context.Context, invitation model.Invitation) (bool, error) {
	ctx, stop := keepAlive(ctx)
	defer stop()
	mailed, err := account.Invite(ctx, a.Outbox, invitation)
	if err != nil && !errors.As(err, new(deliver.ReceiverError)) && !db.IsOutage(err) {
		return false, sdk.NewNonRetryableApplicationError(err.Error(), "", nil, detailsOf(err)...)
	}
	return mailed, withDetails(err)
}

// detailsOf lets whoever waits for a workflow read its error in their language. temporal.Plain takes them out again.
func detailsOf(err error) []any { return []any{words.Of(err).Stored()} }

func withDetails(err error) error {
	if err == nil {
		return nil
	}
	return sdk.NewApplicationError(err.Error(), "", detailsOf(err)...)
}

// ReceiverFailure is the type of an activity's error that is a receiver's.
const ReceiverFailure = "ReceiverFailure"

// quietly keeps a receiver's failure out of the error log. `alert list` and `digest list` show it.
func quietly(err error) error {
	options := sdk.ApplicationErrorOptions{Category: sdk.ApplicationErrorCategoryBenign, Details: detailsOf(err)}
	if asked, found := errors.AsType[alert.WaitError](err); found {
		options.NextRetryDelay = min(asked.Left, 2*time.Minute) // the alert may be given another receiver meanwhile
	} else if errors.Is(err, alert.ErrCrowded) {
		options.NextRetryDelay = 20*time.Second + rand.N(time.Minute)
	} else if !errors.As(err, new(deliver.ReceiverError)) {
		return err
	}
	return sdk.NewApplicationErrorWithOptions(err.Error(), ReceiverFailure, options)
}

func (a *Shared) scheduleDigests(ctx context.Context) error {
	digests, err := digest.ReadDigests(ctx, a.DB, 0)
	if err != nil || len(digests) == 0 {
		return err
	}
	scheduled, err := a.Temporal.ScheduledDigests(ctx)
	if err != nil {
		return err
	}
	for _, d := range digests {
		times, err := d.Times()
		if err != nil {
			return err
		}
		if _, note := temporal.DigestSpec(times, time.Now()); scheduled[d.ID] == note {
			continue
		}
		if err := a.Temporal.ScheduleDigest(ctx, d.ID, times); err != nil {
			return err
		}
	}
	return a.startOwedDigests(ctx, digests)
}

// startOwedDigests makes up for the runs that a Schedule has missed or given up. It leaves a Schedule time to start its own.
func (a *Shared) startOwedDigests(ctx context.Context, digests []digest.Digest) error {
	owed := slices.DeleteFunc(digests, func(d digest.Digest) bool { return !d.IsOwed(time.Now()) || !d.IsOwed(time.Now().Add(-time.Minute)) })
	if len(owed) == 0 {
		return nil
	}
	running, err := a.Temporal.RunningDigests(ctx)
	for _, d := range owed {
		if err == nil && !running[d.ID] {
			err = a.Temporal.RunDigest(ctx, d.ID)
		}
	}
	return err
}
