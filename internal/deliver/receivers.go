package deliver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"golang.org/x/sync/semaphore"

	"medya/internal/deliver/notify"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/store"
)

// slackGap is Slack's limit for an address. It is counted from the end of one post, so no delay can bring two closer.
const slackGap = time.Second

// WaitError puts off an attempt, because the receiver has answered an earlier one with Retry-After.
type WaitError struct{ Left time.Duration }

func (e WaitError) Error() string {
	return fmt.Sprintf("the receiver has asked to be left alone for another %s", e.Left.Round(time.Second))
}

// joinLine lets one of a worker's alerts for a Slack address go on at a time. They wait before they read what
// to send, so that it is not stale when their turn comes.
func (c *Courier) joinLine(ctx context.Context, alert model.Alert) (leave func(), err error) {
	if alert.Channel != model.Slack {
		return func() {}, nil
	}
	held, _ := c.slackLines.LoadOrStore(address.Hash(alert.Target), semaphore.NewWeighted(1))
	line := held.(*semaphore.Weighted)
	return func() { line.Release(1) }, line.Acquire(ctx, 1)
}

// awaitReceiver returns once an address may be posted to. A Slack address is then this attempt's alone, on all
// workers, until restReceiver or for as long as a post can take.
func (c *Courier) awaitReceiver(ctx context.Context, alert model.Alert) error {
	key := address.Hash(alert.Target)
	for {
		wait, err := c.Store.ReceiverWait(ctx, key)
		if err == nil && wait.Left <= 0 && alert.Channel == model.Slack {
			wait, err = c.claim(ctx, key)
		}
		if err != nil || wait.Left <= 0 {
			return err
		} else if wait.Asked {
			return WaitError{wait.Left}
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(min(wait.Left, slackGap)):
		}
	}
}

// claim returns no wait if it has got the address.
func (c *Courier) claim(ctx context.Context, key uint64) (wait store.ReceiverWait, err error) {
	err = c.Store.InTurn(ctx, store.ReceiversTurn, func(ctx context.Context) error {
		wait, err = c.Store.ReceiverWait(ctx, key)
		if err != nil || wait.Left > 0 {
			return err
		}
		return c.Store.SetReceiverWait(ctx, key, store.ReceiverWait{Left: notify.Timeout + 2*slackGap})
	})
	return wait, err
}

// restReceiver notes when an address may be posted to again, by any alert.
func (c *Courier) restReceiver(ctx context.Context, alert model.Alert, postErr error) {
	var wait store.ReceiverWait
	if refusal, found := errors.AsType[notify.Refusal](postErr); found && !refusal.Permanent {
		wait = store.ReceiverWait{Left: refusal.RetryAfter, Asked: refusal.RetryAfter > 0}
	}
	if alert.Channel == model.Slack {
		wait.Left = max(wait.Left, slackGap)
	}
	if wait.Left > 0 {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
		defer cancel()
		_ = c.Store.SetReceiverWait(ctx, address.Hash(alert.Target), wait) // a failure must not have a delivered message sent again
	}
}

func isPermanent(err error) bool {
	refusal, found := errors.AsType[notify.Refusal](err)
	return found && refusal.Permanent
}

// switchOff takes an alert's receiver, or with an e-mail address one of a digest's. The operator's alerts tell of it.
func (c *Courier) switchOff(ctx context.Context, id model.SenderID, email string, cause error) error {
	off := model.SwitchedOff{Sender: id, Email: email, Why: model.Refused, Cause: cause.Error(), At: time.Now()}
	err := c.Store.SaveSwitchedOff(ctx, off)
	if err == nil && c.SwitchedOff != nil {
		c.SwitchedOff(off)
	}
	return err
}

// envelope addresses a mail from the agency, with a way to unsubscribe if any listener can be reached.
func (c *Courier) envelope(ctx context.Context, id model.SenderID, to string) (notify.Envelope, error) {
	agency, agencyErr := c.Store.Agency(ctx)
	public, publicErr := c.Store.PublicAddress(ctx)
	pages, pagesErr := c.Store.WebAddress(ctx)
	addressee, addresseeErr := c.Store.Addressee(ctx, id, to)
	if !strings.HasPrefix(public, "https:") && strings.HasPrefix(pages, "https:") { // one click needs https
		public = pages
	}
	envelope := notify.Envelope{To: to, FromName: agency.Name}
	if listener := cmp.Or(public, pages); listener != "" {
		envelope.Unsubscribe = strings.TrimSuffix(listener, "/") + model.UnsubscribePath(addressee.Token)
	}
	return envelope, cmp.Or(agencyErr, publicErr, pagesErr, addresseeErr)
}
