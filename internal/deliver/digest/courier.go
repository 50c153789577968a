package digest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/deliver"
	"medya/internal/deliver/channel"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/settings"
	"medya/internal/words"
)

// Courier sends on behalf of any digest.
type Courier struct{ *deliver.Outbox }

// ErrNoSections holds back a digest that would say that there is no news, when it has only lost its watches.
var ErrNoSections = deliver.AsReceiverError(words.Errorf("none of the watches that it is to show is left: choose its sections again"))

// Compose gathers the next digest, which is the draft if one is waiting for approval.
func Compose(ctx context.Context, conn *db.DB, d Digest, now time.Time) (Edition, error) {
	known, err := readDigestProgress(ctx, conn, d.ID)
	if err != nil {
		return Edition{}, err
	}
	return compose(ctx, conn, d, furthest(d, known), cmp.Or(d.WaitingSince, now))
}

// furthest is where the last digest ended, and so where a new recipient begins. The first covers one period.
func furthest(d Digest, known []Progress) Progress {
	if len(known) > 0 {
		return known[0]
	}
	days := map[string]int{model.Daily: 1, model.Weekly: 7, model.Monthly: 31}[d.Every]
	return Progress{Sender: d.ID, Until: cmp.Or(d.LastSent, d.AddedAt.AddDate(0, 0, -days)), SentAt: d.LastSent}
}

func compose(ctx context.Context, conn *db.DB, d Digest, from Progress, until time.Time) (content Edition, err error) {
	times, timesErr := d.Times()
	directory, watchesErr := customer.ReadDirectory(ctx, conn)
	agency, agencyErr := settings.ReadAgency(ctx, conn)
	pages, pagesErr := settings.ReadWebAddress(ctx, conn)
	pagesZone, zoneErr := settings.ReadZone(ctx, conn)
	if err := cmp.Or(timesErr, watchesErr, agencyErr, pagesErr, zoneErr); err != nil {
		return content, err
	}
	content = Edition{
		ID: d.ID, Customer: d.Customer, Language: d.Language, From: from.Until, Until: until, Zone: times.Zone,
		Agency: agency, Pages: pages, PagesZone: pagesZone,
	}
	if d.NotedAt.After(from.SentAt) {
		content.Note = d.Note
	}
	shown := Sections(d, directory.OfCustomer(d.CustomerID))
	if len(shown) == 0 && len(d.SectionIDs)+len(d.LeftOutIDs) > 0 {
		return content, ErrNoSections
	}
	content.Content, err = readDigestContent(ctx, conn, shown, from, until, MaxEvents)
	if err != nil {
		return content, err
	}
	return content.fit()
}

// withDigest runs work on a digest as it stands, while nobody else sends it. It does nothing for one that is
// removed or paused, or that has nobody to go to.
func (c *Courier) withDigest(ctx context.Context, id model.SenderID, work func(context.Context, Digest) error) error {
	return c.DB.WithJobLock(ctx, "digest-"+id.String(), func(ctx context.Context) error {
		digests, err := ReadDigests(ctx, c.DB, id)
		if err != nil || len(digests) == 0 || digests[0].Paused || digests[0].CustomerIsPaused || len(digests[0].Recipients()) == 0 {
			return err
		}
		return work(ctx, digests[0])
	})
}

// SendDigest sends a digest whatever its time, and returns the number of its articles. It passes over those who have
// had it since it was asked for, so it may be repeated.
func (c *Courier) SendDigest(ctx context.Context, in model.SenderInput, asked, now time.Time) (articles int, err error) {
	err = c.withDigest(ctx, in.ID, func(ctx context.Context, d Digest) error {
		due, until := asked, now
		if in.Approved {
			due = cmp.Or(in.Draft, d.Draft.Until)
			until, d.Draft.Approved = due, d.Draft.Approved || due.Equal(d.Draft.Until) // a newer draft has not been seen
			if err := saveDraft(ctx, c.DB, d.Draft); err != nil {
				return err
			}
		}
		articles, err = c.deliver(ctx, d, due, until, now)
		return err
	})
	return articles, err
}

// RunDigest does what a digest's time asks for, once however often it is run. While the digest waits for
// approval, it returns the time that is left until the deadline.
func (c *Courier) RunDigest(ctx context.Context, run model.DigestRun, now time.Time) (wait time.Duration, err error) {
	err = c.withDigest(ctx, run.ID, func(ctx context.Context, d Digest) error {
		times, err := d.Times()
		if err != nil {
			return err
		}
		due := times.Last(run.Started)
		if now.Before(due) { // this worker's clock is behind Temporal's
			now = due
		}
		if d.Approver != "" {
			wait, err = c.holdForApproval(ctx, d, due, now)
		} else {
			_, err = c.deliver(ctx, d, due, now, now)
		}
		return err
	})
	return wait, err
}

// progressOf gives each recipient that is switched on a place of its own, where it stays if it misses a digest.
// Those who have left lose theirs, so that coming back does not bring them all the news since.
func (c *Courier) progressOf(ctx context.Context, d Digest) (recipients []Progress, err error) {
	known, err := readDigestProgress(ctx, c.DB, d.ID)
	if err != nil {
		return nil, err
	}
	var changed []Progress
	for _, email := range d.Recipients() {
		if place := slices.IndexFunc(known, func(p Progress) bool { return channel.SameMailbox(p.Email, email) }); place >= 0 {
			recipient := known[place]
			recipient.Email = email
			recipients = append(recipients, recipient)
			continue
		}
		newcomer := furthest(d, known)
		newcomer.Email = email
		recipients, changed = append(recipients, newcomer), append(changed, newcomer)
	}
	for _, p := range known {
		if !channel.HasMailbox(d.Emails, p.Email) || d.Off(p.Email) == deliver.Unsubscribed {
			changed = append(changed, Progress{Sender: d.ID, Email: p.Email})
		}
	}
	// The furthest first, and those who get the same digest together.
	slices.SortStableFunc(recipients, func(a, b Progress) int { return b.Until.Compare(a.Until) })
	return recipients, saveDigestProgress(ctx, c.DB, changed...)
}

// deliver mails the news up to a time to each recipient who has not yet had it up to when it was due.
func (c *Courier) deliver(ctx context.Context, d Digest, due, until, now time.Time) (articles int, err error) {
	recipients, err := c.progressOf(ctx, d)
	if err != nil {
		return 0, err
	}
	last := recipients[0]
	recipients = slices.DeleteFunc(recipients, func(p Progress) bool { return !p.Until.Before(due) })
	if len(recipients) == 0 && d.LastSent.Before(due) { // a crash came between the last mail and the status
		return 0, c.Record(ctx, d.ID, deliver.AsDigest, d.After(nil, cmp.Or(last.SentAt, now)))
	} else if len(recipients) == 0 {
		return 0, nil
	}
	attached, err := c.reportFiles(ctx, d, until)
	if err != nil {
		return 0, err
	}
	var content Edition
	var outcome digestOutcome
	for _, from := range recipients {
		if !content.From.Equal(from.Until) {
			content, err = compose(ctx, c.DB, d, from, until)
			if errors.Is(err, ErrNoSections) {
				return 0, cmp.Or(c.Record(ctx, d.ID, deliver.AsDigest, d.After(err, now)), err)
			} else if err != nil {
				return 0, err
			}
			content.Report = attached
		}
		err := c.mailDigest(ctx, d, content, from.Email)
		if err == nil {
			if outcome.delivered == 0 {
				articles, err = content.Articles, c.saveTheEnd(ctx, d.ID, content.AtTheEnd)
			}
			outcome.delivered++
			err = cmp.Or(err, saveDigestProgress(ctx, c.DB, Progress{Sender: d.ID, Email: from.Email, Until: until, SentAt: now}))
		} else if errors.As(err, new(deliver.ReceiverError)) {
			outcome.add(from.Email, err)
			if deliver.IsPermanent(err) {
				err = c.SwitchOff(ctx, d.ID, from.Email, err)
			} else if errors.As(err, new(channel.Refusal)) {
				err = nil
			} else {
				break // the mail server is at fault, and would fail the others too
			}
		}
		if err != nil {
			return 0, err
		}
	}
	return articles, cmp.Or(c.Record(ctx, d.ID, deliver.AsDigest, outcome.status(d.SenderStatus, now)), outcome.err())
}

func (c *Courier) mailDigest(ctx context.Context, d Digest, content Edition, to string) error {
	envelope, err := c.Envelope(ctx, d.ID, to)
	if err != nil {
		return err
	}
	letter, err := content.Render(Copy{Unsubscribe: envelope.Unsubscribe})
	if err != nil {
		return err
	}
	letter.ID = fmt.Sprint("digest_", d.ID, "_", content.From.UnixMilli())
	return c.mailAndRecord(ctx, content, envelope, letter)
}

func (c *Courier) mailAndRecord(ctx context.Context, content Edition, envelope channel.Envelope, letter channel.Letter) error {
	if client, err := c.Client(ctx); err != nil {
		return err
	} else if err := deliver.AsReceiverError(client.Mail(ctx, envelope, letter)); err != nil {
		return err
	}
	return coverage.SaveSent(ctx, c.DB, content.ID,
		coverage.Addressed{Customer: content.Customer, Channel: deliver.AsDigest, Target: envelope.To}, content.Shown())
}

// saveTheEnd records the mentions that the next digest will meet again.
func (c *Courier) saveTheEnd(ctx context.Context, id model.SenderID, keys []uint64) error {
	var deliveries []deliver.Delivery
	for _, key := range keys {
		deliveries = append(deliveries, deliver.Delivery{Sender: id, Key: key})
	}
	return deliver.SaveDeliveries(ctx, c.DB, deliveries)
}

// digestOutcome is how the mails of one attempt went.
type digestOutcome struct {
	delivered int
	// named has every failure with its recipient, for the status. The other two name nobody, as Temporal keeps them.
	named, passing, permanent error
}

func (o *digestOutcome) add(email string, err error) {
	if deliver.IsPermanent(err) {
		o.permanent = err
	} else {
		o.passing = err
	}
	if errors.As(err, new(channel.Refusal)) {
		err = words.Errorf("%s: %s", email, err)
	}
	if o.named != nil {
		err = words.Errorf("%s; %s", o.named, err)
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

func (o *digestOutcome) status(before deliver.SenderStatus, now time.Time) deliver.SenderStatus {
	status := before.After(o.err(), now)
	if o.delivered > 0 {
		status.LastSent = now
	}
	if o.named != nil {
		status.Error = words.Of(o.named)
	}
	return status
}

// TesterKey names the address of a test in Temporal, which is told of no addresses.
func TesterKey(email string) string { return coverage.FormatKey(address.Hash(email)) }

// TestDigest mails the next digest to one of its addressees, and records nothing.
func (c *Courier) TestDigest(ctx context.Context, id model.SenderID, tester string) error {
	digests, digestsErr := ReadDigests(ctx, c.DB, id)
	addressees, addresseesErr := deliver.Addressees(ctx, c.DB, id)
	place := slices.IndexFunc(addressees, func(a deliver.Addressee) bool { return TesterKey(a.Email) == tester })
	if len(digests) == 0 || place < 0 {
		return cmp.Or(digestsErr, addresseesErr, model.ErrNotFound)
	}
	now := time.Now()
	return c.mailToStaff(ctx, digests[0], addressees[place].Email, Copy{Purpose: Test}, now, now)
}

// mailToStaff mails the next digest to someone who is not thereby a recipient. Each occasion has its Message-ID.
func (c *Courier) mailToStaff(ctx context.Context, d Digest, to string, copied Copy, occasion, now time.Time) error {
	content, err := Compose(ctx, c.DB, d, now)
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
	return c.mailAndRecord(ctx, content, channel.Envelope{To: to, Agency: content.Agency}, letter)
}
