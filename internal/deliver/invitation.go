package deliver

import (
	"context"
	"errors"
	"strings"
	"time"

	"medya/internal/model"
)

// Invite makes a link and mails it, so that the link is never in Temporal. Without a mail server it reports false.
// Only a ReceiverError is worth another try.
func (c *Courier) Invite(ctx context.Context, invitation model.Invitation) (mailed bool, err error) {
	if !c.Sender.SMTP.Configured() {
		return false, nil
	}
	u, err := c.Store.UserByID(ctx, invitation.UserID)
	if err != nil {
		return false, err
	}
	expires := time.Now().Add(model.LinkLife(invitation.Forgotten))
	link, err := c.Store.NewPasswordLink(ctx, u, expires)
	if err != nil {
		return false, err
	} else if strings.HasPrefix(link, "/") {
		return false, errors.New("no worker serves the pages, so a link would lead nowhere: start one with --web-listen")
	}
	err = c.Sender.PasswordLink(ctx, u.Email, link, expires.In(c.Zone()))
	if err != nil && !isPermanent(err) {
		return false, ReceiverError{err}
	}
	return err == nil, err
}
