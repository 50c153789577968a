package account

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"medya/internal/caller"
	"medya/internal/customer"
	"medya/internal/deliver"
	"medya/internal/deliver/channel"
	"medya/internal/model"
	"medya/internal/settings"
	"medya/internal/words"
)

// Invite makes a link and mails it, so that the link is never in Temporal. Without a mail server it reports false.
// Only a ReceiverError is worth another try.
func Invite(ctx context.Context, outbox *deliver.Outbox, invitation model.Invitation) (mailed bool, err error) {
	client, err := outbox.Client(ctx)
	if err != nil || !client.SMTP.Configured() {
		return false, err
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
	mail := channel.Invitation{
		Language: words.Language(cmp.Or(invitation.Language, words.Turkish)), Link: link, Expires: expires.In(outbox.Zone()),
		IsReset: invitation.Reset || invitation.Forgotten, IsForgotten: invitation.Forgotten,
	}
	agency, agencyErr := settings.ReadAgency(ctx, outbox.DB)
	customers, customersErr := customer.ReadCustomers(ctx, outbox.DB)
	if err := cmp.Or(agencyErr, customersErr); err != nil {
		return false, err
	}
	for _, c := range customers {
		if u.Role == caller.Client && slices.Contains(u.CustomerIDs, c.ID) {
			mail.Customers = append(mail.Customers, c.Name)
		}
	}
	err = client.Invite(ctx, channel.Envelope{To: u.Email, Agency: agency}, mail)
	if err != nil && !deliver.IsPermanent(err) {
		return false, deliver.AsReceiverError(err)
	}
	return err == nil, err
}
