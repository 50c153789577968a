package deliver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"medya/internal/deliver/digest"
	"medya/internal/model"
)

// announceAgain is the pause before another try at a draft that could not be mailed.
const announceAgain = 2 * time.Minute

// holdForApproval makes the draft of a digest that is due, and acts on its deadline. A draft that is never
// approved gives way to the next, which covers its period too.
func (c *Courier) holdForApproval(ctx context.Context, d model.Digest, due, now time.Time) (wait time.Duration, err error) {
	if d.Draft.Until.Before(due) {
		if !d.LastSent.Before(due) { // it has been sent by hand
			return 0, nil
		}
		d.Draft, d.WaitingSince = model.Draft{Sender: d.ID, Due: due, Until: now}, now
		if err := c.Store.SaveDraft(ctx, d.Draft); err != nil {
			return 0, err
		}
	}
	deadline := d.DeadlineOf(d.Draft.Due)
	wait = deadline.Sub(now)
	switch {
	case d.WaitingSince.IsZero(), wait <= 0 && d.AtDeadline == model.SendAnyway: // after an approval, for those whom it missed
		_, err = c.deliver(ctx, d, d.Draft.Until, d.Draft.Until, now)
		return 0, err
	case wait <= 0 && !d.Draft.Reminded:
		d.Draft.Reminded = true
		return 0, c.tellApprover(ctx, d, digest.Copy{Purpose: digest.Reminder}, now)
	case wait > 0 && !d.Draft.Announced:
		draft := digest.Copy{Purpose: digest.Draft}
		if d.AtDeadline == model.SendAnyway {
			draft.GoesAt = deadline
		}
		d.Draft.Announced = true
		err = c.tellApprover(ctx, d, draft, now)
		if errors.As(err, new(ReceiverError)) { // an approver who cannot be reached must not put off the deadline
			return min(wait, announceAgain), nil
		}
	}
	return max(wait, 0), err
}

// errCannotApprove also keeps the draft from someone who has left the agency.
var errCannotApprove = errors.New("the approver has no account with which to approve it")

// tellApprover stores the digest's Draft once its mail has gone, or never will.
func (c *Courier) tellApprover(ctx context.Context, d model.Digest, copied digest.Copy, now time.Time) error {
	canApprove, err := c.Store.CanApprove(ctx, d.Approver, d.CustomerID)
	switch {
	case err != nil || d.Off(d.Approver) == model.Refused:
	case !canApprove:
		err = c.record(ctx, d.ID, model.DigestChannel, d.After(fmt.Errorf("%s: %w", d.Approver, errCannotApprove), now))
	default:
		err = c.mailApprover(ctx, d, copied, now)
	}
	if err != nil {
		return err
	}
	return c.Store.SaveDraft(ctx, d.Draft)
}

func (c *Courier) mailApprover(ctx context.Context, d model.Digest, copied digest.Copy, now time.Time) error {
	mailErr := c.mailToStaff(ctx, d, d.Approver, copied, d.Draft.Due, now)
	if !errors.As(mailErr, new(ReceiverError)) {
		return mailErr
	}
	status := d.After(fmt.Errorf("%s: %w", d.Approver, mailErr), now)
	if err := c.record(ctx, d.ID, model.DigestChannel, status); err != nil || !isPermanent(mailErr) {
		return cmp.Or(err, mailErr)
	}
	return c.switchOff(ctx, d.ID, d.Approver, mailErr)
}
