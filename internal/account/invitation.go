package account

import (
	"context"
	"strings"
	"time"

	"medya/internal/deliver"
	"medya/internal/model"
	"medya/internal/words"
)

// Invite makes a link and mails it, so that the link is never in Temporal. Without a mail server it reports false.
// Only a ReceiverError is worth another try.
func Invite(ctx context.Context, outbox *deliver.Outbox, invitation model.Invitation) (mailed bool, err error) {
	if !outbox.Sender.SMTP.Configured() {
		return false, nil
	}
	u, err := readUserByID(ctx, outbox.DB, invitation.UserID)
	if err != nil {
		return false, err
	}
	expires := time.Now().Add(LinkLife(invitation.Forgotten))
	link, err := newPasswordLink(ctx, outbox.DB, u, expires)
	if err != nil {
		return false, err
	} else if strings.HasPrefix(link, "/") {
		return false, words.Errorf("no worker serves the pages, so a link would lead nowhere: start one with --web-listen")
	}
	err = outbox.Sender.PasswordLink(ctx, u.Email, link, expires.In(outbox.Zone()))
	if err != nil && !deliver.IsPermanent(err) {
		return false, deliver.AsReceiverError(err)
	}
	return err == nil, err
}
