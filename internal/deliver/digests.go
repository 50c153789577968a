package deliver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"medya/internal/deliver/digest"
	"medya/internal/deliver/notify"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/store"
)

// Compose gathers the next digest, which is the draft if one is waiting for approval.
func Compose(ctx context.Context, s *store.Store, d model.Digest, now time.Time) (digest.Digest, error) {
	known, err := s.DigestProgress(ctx, d.ID)
	if err != nil {
		return digest.Digest{}, err
	}
	return compose(ctx, s, d, furthest(d, known), cmp.Or(d.WaitingSince, now))
}

// furthest is where the last digest ended, and so where a new recipient begins. The first covers one period.
func furthest(d model.Digest, known []model.DigestProgress) model.DigestProgress {
	if len(known) > 0 {
		return known[0]
	}
	days := map[string]int{model.Daily: 1, model.Weekly: 7, model.Monthly: 31}[d.Every]
	return model.DigestProgress{Sender: d.ID, Until: cmp.Or(d.LastSent, d.AddedAt.AddDate(0, 0, -days)), SentAt: d.LastSent}
}

func compose(ctx context.Context, s *store.Store, d model.Digest, from model.DigestProgress, until time.Time) (content digest.Digest, err error) {
	times, timesErr := d.Times()
	watches, watchesErr := s.Watches(ctx, d.CustomerID, "")
	agency, agencyErr := s.Agency(ctx)
	pages, pagesErr := s.WebAddress(ctx)
	pagesZone, zoneErr := s.Zone(ctx)
	if err := cmp.Or(timesErr, watchesErr, agencyErr, pagesErr, zoneErr); err != nil {
		return content, err
	}
	content = digest.Digest{
		ID: d.ID, Customer: d.Customer, Language: d.Language, From: from.Until, Until: until, Zone: times.Zone,
		Agency: agency, Pages: pages, PagesZone: pagesZone,
	}
	if d.NotedAt.After(from.SentAt) {
		content.Note = d.Note
	}
	content.DigestContent, err = s.DigestContent(ctx, digest.Sections(d, watches), from, until, digest.MaxEvents)
	return content, err
}

// digestToSend finds none for a digest that is removed or paused, or that has nobody to go to.
func (c *Courier) digestToSend(ctx context.Context, id model.SenderID) (d model.Digest, found bool, err error) {
	digests, err := c.Store.Digests(ctx, id)
	if err != nil || len(digests) == 0 {
		return d, false, err
	}
	d = digests[0]
	return d, !d.Paused && !d.CustomerIsPaused && len(d.Recipients()) > 0, nil
}

// SendDigest sends a digest whatever its time, and returns the number of its articles.
func (c *Courier) SendDigest(ctx context.Context, in model.SenderInput, now time.Time) (articles int, err error) {
	d, found, err := c.digestToSend(ctx, in.ID)
	if !found {
		return 0, err
	}
	until := now
	if in.Approved {
		until = d.Draft.Until
	}
	return c.deliver(ctx, d, until, until, now)
}

// RunDigest does what a digest's time asks for, once however often it is run. While the digest waits for
// approval, it returns the time that is left until the deadline.
func (c *Courier) RunDigest(ctx context.Context, run model.DigestRun, now time.Time) (wait time.Duration, err error) {
	d, found, err := c.digestToSend(ctx, run.ID)
	if !found {
		return 0, err
	}
	times, err := d.Times()
	if err != nil {
		return 0, err
	}
	due := times.Last(run.Started)
	if now.Before(due) { // this worker's clock is behind Temporal's
		now = due
	}
	if d.Approver != "" {
		return c.holdForApproval(ctx, d, due, now)
	}
	_, err = c.deliver(ctx, d, due, now, now)
	return 0, err
}

// progressOf gives each recipient that is switched on a place of its own, where it stays if it misses a digest.
// Those who have left lose theirs, so that coming back does not bring them all the news since.
func (c *Courier) progressOf(ctx context.Context, d model.Digest) (recipients []model.DigestProgress, err error) {
	known, err := c.Store.DigestProgress(ctx, d.ID)
	if err != nil {
		return nil, err
	}
	var changed []model.DigestProgress
	for _, email := range d.Recipients() {
		if place := slices.IndexFunc(known, func(p model.DigestProgress) bool { return p.Email == email }); place >= 0 {
			recipients = append(recipients, known[place])
			continue
		}
		newcomer := furthest(d, known)
		newcomer.Email = email
		recipients, changed = append(recipients, newcomer), append(changed, newcomer)
	}
	for _, p := range known {
		if !slices.Contains(d.Emails, p.Email) || d.Off(p.Email) == model.Unsubscribed {
			changed = append(changed, model.DigestProgress{Sender: d.ID, Email: p.Email})
		}
	}
	// The furthest first, and those who get the same digest together.
	slices.SortStableFunc(recipients, func(a, b model.DigestProgress) int { return b.Until.Compare(a.Until) })
	return recipients, c.Store.SaveDigestProgress(ctx, changed...)
}

// deliver mails the news up to a time to each recipient who has not yet had it up to when it was due.
func (c *Courier) deliver(ctx context.Context, d model.Digest, due, until, now time.Time) (articles int, err error) {
	recipients, err := c.progressOf(ctx, d)
	if err != nil {
		return 0, err
	}
	recipients = slices.DeleteFunc(recipients, func(p model.DigestProgress) bool { return !p.Until.Before(due) })
	if len(recipients) == 0 {
		return 0, nil
	}
	files, err := c.reportFiles(ctx, d, until)
	if err != nil {
		return 0, err
	}
	var content digest.Digest
	var outcome digestOutcome
	for _, from := range recipients {
		if !content.From.Equal(from.Until) {
			content, err = compose(ctx, c.Store, d, from, until)
			if err != nil {
				return 0, err
			}
			content.Report = files
		}
		err := c.mailDigest(ctx, d, content, from.Email)
		if err == nil {
			if outcome.delivered == 0 {
				articles, err = content.Articles, c.saveTheEnd(ctx, d.ID, content.AtTheEnd)
			}
			outcome.delivered++
			err = cmp.Or(err, c.Store.SaveDigestProgress(ctx, model.DigestProgress{Sender: d.ID, Email: from.Email, Until: until, SentAt: now}))
		} else if errors.As(err, new(ReceiverError)) {
			outcome.add(from.Email, err)
			if isPermanent(err) {
				err = c.switchOff(ctx, d.ID, from.Email, err)
			} else if errors.As(err, new(notify.Refusal)) {
				err = nil
			} else {
				break // the mail server is at fault, and would fail the others too
			}
		}
		if err != nil {
			return 0, err
		}
	}
	return articles, cmp.Or(c.record(ctx, d.ID, model.DigestChannel, outcome.status(d.SenderStatus, now)), outcome.err())
}

func (c *Courier) mailDigest(ctx context.Context, d model.Digest, content digest.Digest, to string) error {
	envelope, err := c.envelope(ctx, d.ID, to)
	if err != nil {
		return err
	}
	letter, err := content.Render(digest.Copy{Unsubscribe: envelope.Unsubscribe})
	if err != nil {
		return err
	}
	letter.ID = fmt.Sprint("digest_", d.ID, "_", content.From.UnixMilli())
	return asReceivers(c.Sender.Mail(ctx, envelope, letter))
}

// saveTheEnd records the mentions that the next digest will meet again.
func (c *Courier) saveTheEnd(ctx context.Context, id model.SenderID, keys []uint64) error {
	var deliveries []store.Delivery
	for _, key := range keys {
		deliveries = append(deliveries, store.Delivery{Sender: id, Key: key})
	}
	return c.Store.SaveDeliveries(ctx, deliveries)
}

// digestOutcome is how the mails of one attempt went.
type digestOutcome struct {
	delivered int
	// named has every failure with its recipient, for the status. The other two name nobody, as Temporal keeps them.
	named, passing, permanent error
}

func (o *digestOutcome) add(email string, err error) {
	if isPermanent(err) {
		o.permanent = err
	} else {
		o.passing = err
	}
	if errors.As(err, new(notify.Refusal)) {
		err = fmt.Errorf("%s: %w", email, err)
	}
	if o.named != nil {
		err = fmt.Errorf("%w; %w", o.named, err)
	}
	o.named = err
}

// err is nil if the digest went out and nothing is left to try again.
func (o *digestOutcome) err() error {
	if o.delivered > 0 {
		return o.passing
	}
	return cmp.Or(o.passing, o.permanent)
}

func (o *digestOutcome) status(before model.SenderStatus, now time.Time) model.SenderStatus {
	status := before.After(o.err(), now)
	if o.delivered > 0 {
		status.LastSent = now
	}
	if o.named != nil {
		status.Error = o.named.Error()
	}
	return status
}

// TesterKey names the address of a test in Temporal, which is told of no addresses.
func TesterKey(email string) string { return model.FormatKey(address.Hash(email)) }

// TestDigest mails the next digest to one of its addressees, and records nothing.
func (c *Courier) TestDigest(ctx context.Context, id model.SenderID, tester string) error {
	digests, digestsErr := c.Store.Digests(ctx, id)
	addressees, addresseesErr := c.Store.Addressees(ctx, id)
	place := slices.IndexFunc(addressees, func(a model.Addressee) bool { return TesterKey(a.Email) == tester })
	if len(digests) == 0 || place < 0 {
		return cmp.Or(digestsErr, addresseesErr, model.ErrNotFound)
	}
	now := time.Now()
	return c.mailToStaff(ctx, digests[0], addressees[place].Email, digest.Copy{Purpose: digest.Test}, now, now)
}

// mailToStaff mails the next digest to someone who is not thereby a recipient. Each occasion has its Message-ID.
func (c *Courier) mailToStaff(ctx context.Context, d model.Digest, to string, copied digest.Copy, occasion, now time.Time) error {
	content, err := Compose(ctx, c.Store, d, now)
	if err != nil {
		return err
	}
	content.Report, err = c.reportFiles(ctx, d, content.Until)
	if err != nil {
		return err
	}
	letter, err := content.Render(copied)
	if err != nil {
		return err
	}
	letter.ID = fmt.Sprint("digest_", d.ID, "_", copied.Purpose, "_", occasion.UnixMicro())
	return asReceivers(c.Sender.Mail(ctx, notify.Envelope{To: to, FromName: content.Agency.Name}, letter))
}
