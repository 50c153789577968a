package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"medya/internal/deliver"
	"medya/internal/deliver/digest"
	"medya/internal/deliver/notify"
	"medya/internal/model"
	"medya/internal/store"
	"medya/internal/temporal"
)

// UsualDigest has what a new digest gets unless it says otherwise.
var UsualDigest = model.Digest{Every: model.Daily, At: "08:00", Language: model.Turkish}

func (s Analyst) usualDigest(ctx context.Context, customer string) (model.Digest, error) {
	c, customerErr := s.Customer(ctx, cmp.Or(customer, s.usualCustomer()))
	zone, zoneErr := s.store.Zone(ctx)
	d := UsualDigest
	d.CustomerID, d.Customer, d.Timezone, d.AddedAt = c.ID, c.Name, zone.String(), time.Now().UTC()
	return d, cmp.Or(customerErr, zoneErr)
}

// Digests lists the digests.
func (s Analyst) Digests(ctx context.Context) ([]model.Digest, error) {
	digests, err := s.storedDigests(ctx)
	if err != nil {
		return nil, err
	}
	return digests, s.describe(ctx, digests)
}

func (s Analyst) storedDigests(ctx context.Context) ([]model.Digest, error) {
	digests, err := s.store.Digests(ctx, 0)
	return visible(s.Service, digests, func(d model.Digest) string { return d.CustomerID }), err
}

// describe makes digests fit to be shown: it names their watches, and drops a note that has been sent.
func (s Analyst) describe(ctx context.Context, digests []model.Digest) error {
	var named []uint64
	for _, d := range digests {
		named = append(append(named, d.SectionIDs...), d.LeftOutIDs...)
	}
	watches, watchesErr := s.store.WatchesByID(ctx, named...)
	hasMailServer, mailErr := s.store.HasMailServer(ctx)
	for i := range digests {
		d := &digests[i]
		namesOf := func(ids []uint64) (names []string) {
			for _, id := range ids {
				if w, found := watches[id]; found && w.CustomerID == d.CustomerID {
					names = append(names, w.Name)
				}
			}
			return names
		}
		d.Sections, d.LeftOut, d.NoMailServer = namesOf(d.SectionIDs), namesOf(d.LeftOutIDs), !hasMailServer
		if !d.NotedAt.After(d.LastSent) {
			d.Note = ""
		}
	}
	return cmp.Or(watchesErr, mailErr)
}

func (s Analyst) described(ctx context.Context, d model.Digest) (model.Digest, error) {
	one := []model.Digest{d}
	err := s.describe(ctx, one)
	return one[0], err
}

// Digest finds a digest by its ID, or by its customer's name if that has only one.
func (s Analyst) Digest(ctx context.Context, name string) (model.Digest, error) {
	d, err := s.storedDigest(ctx, name)
	if err != nil {
		return d, err
	}
	return s.described(ctx, d)
}

func (s Analyst) storedDigest(ctx context.Context, name string) (model.Digest, error) {
	all, err := s.storedDigests(ctx)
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
	return s.described(ctx, d)
}

// AddDigest adds a digest for a customer, or for the default one.
func (s Analyst) AddDigest(ctx context.Context, customer string, edit DigestEdit) (model.Digest, error) {
	return s.saveDigest(ctx, "digest add", func(ctx context.Context) (model.Digest, error) {
		d, err := s.usualDigest(ctx, customer)
		d.ID = model.NewSenderID()
		err = cmp.Or(err, s.applyToDigest(ctx, edit, &d))
		return d, err
	})
}

// EditDigest keeps the digest's ID, so the next one still begins where the last ended.
func (s Analyst) EditDigest(ctx context.Context, name string, edit DigestEdit) (model.Digest, error) {
	return s.saveDigest(ctx, "digest edit", func(ctx context.Context) (model.Digest, error) {
		d, err := s.storedDigest(ctx, name)
		err = cmp.Or(err, s.applyToDigest(ctx, edit, &d))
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

// SentDigest is what JSON says of a digest that has been sent.
type SentDigest struct {
	Mentions    int                 `json:"mentions" doc:"Each article is counted once."`
	SwitchedOff []model.SwitchedOff `json:"switched_off,omitempty" doc:"Those who were sent nothing."`
}

// SendDigest sends a digest now, covering everything since the last one. It returns the digest as that leaves it.
func (s Analyst) SendDigest(ctx context.Context, name string) (d model.Digest, articles int, err error) {
	return s.sendDigest(ctx, "digest send", name, false)
}

// ApproveDigest sends the draft that is waiting, with the corrections made since, and nothing that was found later.
func (s Analyst) ApproveDigest(ctx context.Context, name string) (d model.Digest, articles int, err error) {
	return s.sendDigest(ctx, "digest approve", name, true)
}

func (s Analyst) sendDigest(ctx context.Context, action, name string, approved bool) (d model.Digest, articles int, err error) {
	d, err = s.Digest(ctx, name)
	switch {
	case err != nil:
		return d, 0, err
	case d.CustomerIsPaused:
		return d, 0, invalid("%s is paused, and is sent nothing", d.Customer)
	case d.Paused:
		return d, 0, invalid("the digest is paused")
	case len(d.Recipients()) == 0:
		return d, 0, invalid("all of the digest's recipients are switched off")
	case approved && d.WaitingSince.IsZero():
		return d, 0, invalid("the digest is not waiting for approval")
	}
	sendErr := s.await(ctx, "Waiting for the mail server", func(ctx context.Context) error {
		return s.temporal.Send(ctx, temporal.DigestNowWorkflow, model.SenderInput{ID: d.ID, Approved: approved, Draft: d.WaitingSince}, &articles)
	})
	after, err := s.Digest(ctx, d.ID.String())
	if sendErr != nil && after.Failures > d.Failures { // only the stored error names the recipients
		sendErr = errors.New(after.Error)
	}
	if err := cmp.Or(asNotSent(sendErr), err); err != nil {
		return d, 0, err
	}
	return after, articles, s.log(ctx, logged(action, d.ID.String(), fmt.Sprint("mentions: ", articles))...)
}

// TestDigest mails the next digest as it stands to one address, and uses nothing up. Without an address it goes
// to the actor if that is a user, and else to the digest's approver.
func (s Analyst) TestDigest(ctx context.Context, name, to string) (sentTo string, err error) {
	d, err := s.Digest(ctx, name)
	if s.actor.UserID != "" {
		to = cmp.Or(to, s.actor.Name)
	}
	to = cmp.Or(to, d.Approver)
	if err != nil {
		return "", err
	} else if to == "" {
		return "", invalid("a test needs an address to go to")
	} else if err := notify.CheckEmail(to); err != nil {
		return "", asInvalid(err)
	}
	if _, err := s.store.Addressee(ctx, d.ID, to); err != nil { // where the worker finds the address
		return "", err
	}
	return to, asNotSent(s.await(ctx, "Waiting for the mail server", func(ctx context.Context) error {
		return s.temporal.Send(ctx, temporal.TestAlertWorkflow, model.SenderInput{ID: d.ID, Tester: deliver.TesterKey(to)}, nil)
	}))
}

// DigestPreview is the next digest as it would be mailed.
type DigestPreview struct {
	Subject, HTML, Text string
	// Mentions counts each article once.
	Mentions int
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
	if errors.Is(err, deliver.ErrNoSections) {
		return preview, asInvalid(err)
	} else if err != nil {
		return preview, err
	}
	letter, err := content.Render(digest.Copy{Purpose: digest.Preview})
	return DigestPreview{letter.Subject, letter.HTML, letter.Text, content.Articles}, err
}
