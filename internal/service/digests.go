package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"medya/internal/deliver"
	"medya/internal/deliver/notify"
	"medya/internal/model"
	"medya/internal/store"
	"medya/internal/temporal"
)

// DigestEdit names what to change, or for a new digest what differs from the UsualDigest. A nil field stays.
type DigestEdit struct {
	Emails                        *[]string
	Every, At, Timezone, Language *string
}

func (e DigestEdit) apply(d *model.Digest) error {
	setIfGiven(&d.Emails, e.Emails)
	setIfGiven(&d.Every, e.Every)
	setIfGiven(&d.At, e.At)
	setIfGiven(&d.Timezone, e.Timezone)
	setIfGiven(&d.Language, e.Language)
	at, atErr := time.Parse("15:04", strings.ReplaceAll(d.At, ".", ":"))
	switch {
	case atErr != nil:
		return invalid("%q is not a time of day such as 08:30", d.At)
	case !slices.Contains([]string{model.Daily, model.Weekly, model.Monthly}, d.Every):
		return invalid("a digest is daily, weekly or monthly")
	case d.Language != "tr" && d.Language != "en":
		return invalid("a digest's language is tr or en")
	case len(d.Emails) == 0:
		return invalid("a digest needs a recipient")
	}
	d.At = at.Format("15:04")
	_, err := model.ParseZone(d.Timezone)
	for _, email := range d.Emails {
		err = errors.Join(err, notify.CheckEmail(email))
	}
	return asInvalid(err)
}

// UsualDigest has what a new digest gets unless it says otherwise.
var UsualDigest = model.Digest{Every: model.Daily, At: "08:00", Language: "tr"}

func (s Analyst) usualDigest(ctx context.Context, customer string) (model.Digest, error) {
	c, customerErr := s.Customer(ctx, cmp.Or(customer, s.usualCustomer()))
	zone, zoneErr := s.store.Zone(ctx)
	d := UsualDigest
	d.CustomerID, d.Customer, d.Timezone, d.AddedAt = c.ID, c.Name, zone.String(), time.Now().UTC()
	return d, cmp.Or(customerErr, zoneErr)
}

// Digests lists the digests.
func (s Analyst) Digests(ctx context.Context) ([]model.Digest, error) {
	digests, err := s.store.Digests(ctx, 0)
	return visible(s.Service, digests, func(d model.Digest) string { return d.CustomerID }), err
}

// Digest finds a digest by its ID, or by its customer's name if that has only one.
func (s Analyst) Digest(ctx context.Context, name string) (model.Digest, error) {
	all, err := s.Digests(ctx)
	if err != nil {
		return model.Digest{}, err
	}
	id := func(d model.Digest) string { return d.ID.String() }
	if d, err := pick(ADigest, name, all, id, id); err == nil {
		return d, nil
	}
	return pick(ADigest, name, all, func(d model.Digest) string { return d.Customer }, id)
}

// saveDigest stores what prepare returns in the turn, and then gives Temporal the digest's times.
func (s Analyst) saveDigest(ctx context.Context, action string, prepare func(context.Context) (model.Digest, error)) (d model.Digest, err error) {
	err = s.edit(ctx, store.CustomersTurn, func(ctx context.Context) ([]model.Change, error) {
		d, err = prepare(ctx)
		if err != nil {
			return nil, err
		}
		return logged(action, d.ID.String(), fmt.Sprintf("%s to %s, %s", d.Customer, strings.Join(d.Emails, ", "), d.When())), s.store.SaveDigest(ctx, d)
	})
	if err != nil {
		return d, err
	} else if d.Removed {
		return d, s.temporal.UnscheduleDigest(ctx, d.ID)
	}
	if err := s.temporal.ScheduleDigest(ctx, d); err != nil {
		return d, fmt.Errorf("the digest is saved, and is scheduled when Temporal answers again: %w", err)
	}
	return d, nil
}

// AddDigest adds a digest for a customer, or for the default one.
func (s Analyst) AddDigest(ctx context.Context, customer string, edit DigestEdit) (model.Digest, error) {
	return s.saveDigest(ctx, "digest add", func(ctx context.Context) (model.Digest, error) {
		d, err := s.usualDigest(ctx, customer)
		d.ID = model.NewSenderID()
		err = cmp.Or(err, edit.apply(&d))
		return d, err
	})
}

// EditDigest keeps the digest's ID, so the next one still begins where the last ended.
func (s Analyst) EditDigest(ctx context.Context, name string, edit DigestEdit) (model.Digest, error) {
	return s.saveDigest(ctx, "digest edit", func(ctx context.Context) (model.Digest, error) {
		d, err := s.Digest(ctx, name)
		err = cmp.Or(err, edit.apply(&d))
		return d, err
	})
}

// RemoveDigest ends a digest.
func (s Analyst) RemoveDigest(ctx context.Context, name string) (model.Digest, error) {
	return s.saveDigest(ctx, "digest remove", func(ctx context.Context) (model.Digest, error) {
		d, err := s.Digest(ctx, name)
		d.Removed = true
		return d, err
	})
}

// SendDigest sends a digest now, covering everything since the last one.
func (s Analyst) SendDigest(ctx context.Context, name string) (d model.Digest, mentions int, err error) {
	d, err = s.Digest(ctx, name)
	if err != nil {
		return d, 0, err
	} else if d.CustomerIsPaused {
		return d, 0, invalid("%s is paused, and is sent nothing", d.Customer)
	}
	err = s.await(ctx, "Waiting for the mail server", func(ctx context.Context) error {
		return s.temporal.Send(ctx, temporal.DigestNowWorkflow, model.SenderInput{ID: d.ID}, &mentions)
	})
	if err != nil {
		return d, 0, asNotSent(err)
	}
	return d, mentions, s.log(ctx, logged("digest send", d.ID.String(), fmt.Sprint("mentions: ", mentions))...)
}

// TestDigest mails the next digest as it stands and uses nothing up. It goes to the actor if that is a user, and else to its recipients.
func (s Analyst) TestDigest(ctx context.Context, name string) (to []string, err error) {
	d, err := s.Digest(ctx, name)
	to = d.Emails
	if err != nil {
		return nil, err
	} else if s.actor.UserID != "" {
		to = []string{s.actor.Name}
	}
	return to, asNotSent(s.await(ctx, "Waiting for the mail server", func(ctx context.Context) error {
		return s.temporal.Send(ctx, temporal.TestAlertWorkflow, model.SenderInput{ID: d.ID, Tester: s.actor.UserID}, nil)
	}))
}

// DigestPreview is the next digest as it would be mailed.
type DigestPreview struct {
	Subject, HTML, Text string
	Mentions            int
}

// PreviewDigest sends nothing. For a customer without a digest it shows the usual one.
func (s Analyst) PreviewDigest(ctx context.Context, name, language string) (preview DigestPreview, err error) {
	d, err := s.Digest(ctx, cmp.Or(name, s.usualCustomer()))
	if errors.Is(err, model.ErrNotFound) {
		d, err = s.usualDigest(ctx, name)
	}
	if err != nil {
		return preview, err
	}
	d.Language = cmp.Or(language, d.Language)
	content, err := deliver.Compose(ctx, s.store, d, time.Now())
	if err != nil {
		return preview, err
	}
	preview.Mentions = len(content.Mentions)
	preview.Subject, preview.HTML, preview.Text, err = content.Render()
	return preview, err
}
