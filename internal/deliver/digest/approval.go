package digest

import (
	"cmp"
	"context"
	"errors"
	"time"

	"medya/internal/account"
	"medya/internal/deliver"
	"medya/internal/words"
)

// announceAgain is the pause before another try at a draft that could not be mailed.
const announceAgain = 2 * time.Minute

// holdForApproval makes the draft of a digest that is due, and acts on its deadline. A draft that is never
// approved gives way to the next, which covers its period too.
func (c *Courier) holdForApproval(ctx context.Context, d Digest, due, now time.Time) (wait time.Duration, err error) {
	if d.Draft.Until.Before(due) {
		if !d.LastSent.Before(due) { // it has been sent by hand
			return 0, nil
		}
		d.Draft, d.WaitingSince = Draft{Sender: d.ID, Due: due, Until: now}, now
		if err := saveDraft(ctx, c.DB, d.Draft); err != nil {
			return 0, err
		}
	}
	deadline := d.DeadlineOf(d.Draft.Due)
	wait = deadline.Sub(now)
	switch {
	case d.WaitingSince.IsZero(), wait <= 0 && d.AtDeadline == SendAnyway: // after an approval, for those whom it missed
		_, err = c.deliver(ctx, d, d.Draft.Until, d.Draft.Until, now)
		return 0, err
	case wait <= 0 && !d.Draft.Reminded:
		d.Draft.Reminded = true
		return 0, c.tellApprover(ctx, d, Copy{Purpose: Reminder}, now)
	case wait > 0 && !d.Draft.Announced:
		draft := Copy{Purpose: ForApproval}
		if d.AtDeadline == SendAnyway {
			draft.GoesAt = deadline
		}
		d.Draft.Announced = true
		err = c.tellApprover(ctx, d, draft, now)
		if errors.As(err, new(deliver.ReceiverError)) { // an approver who cannot be reached must not put off the deadline
			return min(wait, announceAgain), nil
		}
	}
	return max(wait, 0), err
}

// errCannotApprove also keeps the draft from someone who has left the agency.
var errCannotApprove = words.Errorf("the approver has no account with which to approve it")

// tellApprover stores the digest's Draft once its mail has gone, or never will.
func (c *Courier) tellApprover(ctx context.Context, d Digest, copied Copy, now time.Time) error {
	canApprove, err := account.CanApprove(ctx, c.DB, d.Approver, d.CustomerID)
	switch {
	case err != nil || d.Off(d.Approver) == deliver.Refused:
	case !canApprove:
		err = c.Record(ctx, d.ID, deliver.AsDigest, d.After(words.Errorf("%s: %s", d.Approver, errCannotApprove), now))
	default:
		err = c.mailApprover(ctx, d, copied, now)
	}
	if err != nil {
		return err
	}
	return saveDraft(ctx, c.DB, d.Draft)
}

func (c *Courier) mailApprover(ctx context.Context, d Digest, copied Copy, now time.Time) error {
	mailErr := c.mailToStaff(ctx, d, d.Approver, copied, d.Draft.Due, now)
	if !errors.As(mailErr, new(deliver.ReceiverError)) {
		return mailErr
	}
	status := d.After(words.Errorf("%s: %s", d.Approver, mailErr), now)
	if err := c.Record(ctx, d.ID, deliver.AsDigest, status); err != nil || !deliver.IsPermanent(mailErr) {
		return cmp.Or(err, mailErr)
	}
	return c.SwitchOff(ctx, d.ID, d.Approver, mailErr)
}
