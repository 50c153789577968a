package digest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"medya/internal/caller"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/deliver"
	"medya/internal/deliver/channel"
	"medya/internal/model"
	"medya/internal/settings"
	"medya/internal/temporal"
	"medya/internal/words"
)

// Usual has what a new digest gets unless it says otherwise.
var Usual = Digest{Every: model.Daily, At: "08:00", Language: words.Turkish}

func (s Analyst) usualDigest(ctx context.Context, customer string) (Digest, error) {
	c, customerErr := s.customers.Find(ctx, cmp.Or(customer, s.customers.Usual()))
	zone, zoneErr := settings.ReadZone(ctx, s.db)
	d := Usual
	d.CustomerID, d.Customer, d.Timezone, d.AddedAt = c.ID, c.Name, zone.String(), time.Now().UTC()
	return d, cmp.Or(customerErr, zoneErr)
}

// List lists the digests.
func (s Analyst) List(ctx context.Context) ([]Digest, error) {
	digests, err := s.storedDigests(ctx)
	if err != nil {
		return nil, err
	}
	return digests, s.describe(ctx, digests)
}

func (s Analyst) storedDigests(ctx context.Context) ([]Digest, error) {
	digests, err := ReadDigests(ctx, s.db, 0)
	return caller.Visible(s.caller, digests, func(d Digest) string { return d.CustomerID }), err
}

// describe makes digests fit to be shown: it names their watches, and drops a note that has been sent.
func (s Analyst) describe(ctx context.Context, digests []Digest) error {
	var named []uint64
	for _, d := range digests {
		named = append(append(named, d.SectionIDs...), d.LeftOutIDs...)
	}
	watches, watchesErr := customer.ReadWatchesByID(ctx, s.db, named...)
	hasMailServer, mailErr := settings.HasMailServer(ctx, s.db)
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

func (s Analyst) described(ctx context.Context, d Digest) (Digest, error) {
	one := []Digest{d}
	err := s.describe(ctx, one)
	return one[0], err
}

// Find finds a digest by its ID, or by its customer's name if that has only one.
func (s Analyst) Find(ctx context.Context, name string) (Digest, error) {
	d, err := s.storedDigest(ctx, name)
	if err != nil {
		return d, err
	}
	return s.described(ctx, d)
}

func (s Analyst) storedDigest(ctx context.Context, name string) (Digest, error) {
	all, err := s.storedDigests(ctx)
	if err != nil {
		return Digest{}, err
	}
	id := func(d Digest) string { return d.ID.String() }
	if d, err := caller.Pick(caller.ADigest, name, all, id, id); err == nil {
		return d, nil
	}
	return caller.Pick(caller.ADigest, name, all, func(d Digest) string { return d.Customer }, id)
}

var whenNames = map[string]words.Text{model.Daily: "daily %s %s", model.Weekly: "weekly %s %s", model.Monthly: "monthly %s %s"}

func (d Digest) changes(action words.Text, details ...words.Message) []caller.Change {
	return caller.ChangesOfID(action, d.ID.String(), words.New("the digest of %s", d.Customer), details...)
}

// saveDigest stores what prepare returns under the lock, and then gives Temporal the digest's times.
func (s Analyst) saveDigest(ctx context.Context, action words.Text, prepare func(context.Context) (Digest, error)) (d Digest, err error) {
	err = s.caller.Edit(ctx, db.CustomersLock, func(ctx context.Context) ([]caller.Change, error) {
		d, err = prepare(ctx)
		if err != nil {
			return nil, err
		}
		recipients := words.New("%s to %s", d.Customer, strings.Join(d.Emails, ", "))
		return d.changes(action, recipients, words.New(whenNames[d.Every], d.At, d.Timezone)), SaveDigest(ctx, s.db, d)
	})
	if err != nil {
		return d, err
	} else if d.Removed {
		return d, s.caller.Temporal.UnscheduleDigest(ctx, d.ID)
	}
	times, err := d.Times()
	if err != nil {
		return d, err
	}
	if err := s.caller.Temporal.ScheduleDigest(ctx, d.ID, times); err != nil {
		return d, fmt.Errorf("the digest is saved, and is scheduled when Temporal answers again: %w", err)
	}
	return s.described(ctx, d)
}

// Add adds a digest for a customer, or for the default one.
func (s Analyst) Add(ctx context.Context, customer string, edit Edit) (Digest, error) {
	return s.saveDigest(ctx, "digest add", func(ctx context.Context) (Digest, error) {
		d, err := s.usualDigest(ctx, customer)
		d.ID = model.NewSenderID()
		err = cmp.Or(err, s.applyToDigest(ctx, edit, &d))
		return d, err
	})
}

// Edit keeps the digest's ID, so the next one still begins where the last ended.
func (s Analyst) Edit(ctx context.Context, name string, edit Edit) (Digest, error) {
	return s.saveDigest(ctx, "digest edit", func(ctx context.Context) (Digest, error) {
		d, err := s.storedDigest(ctx, name)
		err = cmp.Or(err, s.applyToDigest(ctx, edit, &d))
		return d, err
	})
}

// Remove ends a digest.
func (s Analyst) Remove(ctx context.Context, name string) (Digest, error) {
	return s.saveDigest(ctx, "digest remove", func(ctx context.Context) (Digest, error) {
		d, err := s.Find(ctx, name)
		d.Removed = true
		return d, err
	})
}

// Sent is what JSON says of a digest that has been sent.
type Sent struct {
	Mentions    int                   `json:"mentions" doc:"Each article is counted once."`
	SwitchedOff []deliver.SwitchedOff `json:"switched_off,omitempty" doc:"Those who were sent nothing."`
}

// Send sends a digest now, covering everything since the last one. It returns the digest as that leaves it.
func (s Analyst) Send(ctx context.Context, name string) (d Digest, articles int, err error) {
	return s.sendDigest(ctx, "digest send", name, false)
}

// Approve sends the draft that is waiting, with the corrections made since, and nothing that was found later.
func (s Analyst) Approve(ctx context.Context, name string) (d Digest, articles int, err error) {
	return s.sendDigest(ctx, "digest approve", name, true)
}

func (s Analyst) sendDigest(ctx context.Context, action words.Text, name string, approved bool) (d Digest, articles int, err error) {
	d, err = s.Find(ctx, name)
	switch {
	case err != nil:
		return d, 0, err
	case d.CustomerIsPaused:
		return d, 0, caller.Invalid("%s is paused, and is sent nothing", d.Customer)
	case d.Paused:
		return d, 0, caller.Invalid("the digest is paused")
	case len(d.Recipients()) == 0:
		return d, 0, caller.Invalid("all of the digest's recipients are switched off")
	case approved && d.WaitingSince.IsZero():
		return d, 0, caller.Invalid("the digest is not waiting for approval")
	}
	sendErr := s.caller.Await(ctx, "Waiting for the mail server", func(ctx context.Context) error {
		return s.caller.Temporal.Send(ctx, temporal.DigestNowWorkflow, model.SenderInput{ID: d.ID, Approved: approved, Draft: d.WaitingSince}, &articles)
	})
	after, err := s.Find(ctx, d.ID.String())
	if sendErr != nil && after.Failures > d.Failures { // only the stored error names the recipients
		sendErr = words.AsError(after.Error)
	}
	if err := cmp.Or(caller.AsNotSent(sendErr), err); err != nil {
		return d, 0, err
	}
	return after, articles, s.caller.Log(ctx, d.changes(action, words.New("mentions: %d", articles))...)
}

// Test mails the next digest as it stands to one address, and does not affect the next digest. Without an address it goes
// to the actor if that is a user, and else to the digest's approver.
func (s Analyst) Test(ctx context.Context, name, to string) (sentTo string, err error) {
	d, err := s.Find(ctx, name)
	if s.caller.Actor.UserID != "" {
		to = cmp.Or(to, s.caller.Actor.Name)
	}
	to = cmp.Or(to, d.Approver)
	if err != nil {
		return "", err
	} else if to == "" {
		return "", caller.Invalid("a test needs an address to go to")
	} else if err := channel.CheckEmail(to); err != nil {
		return "", caller.AsInvalid(err)
	}
	if _, err := deliver.EnsureAddressee(ctx, s.db, d.ID, to); err != nil { // where the worker finds the address
		return "", err
	}
	return to, caller.AsNotSent(s.caller.Await(ctx, "Waiting for the mail server", func(ctx context.Context) error {
		return s.caller.Temporal.Send(ctx, temporal.TestAlertWorkflow, model.SenderInput{ID: d.ID, Tester: TesterKey(to)}, nil)
	}))
}

// Previewed is the next digest as it would be mailed.
type Previewed struct {
	Subject, HTML, Text string
	// Mentions counts each article once.
	Mentions int
}

// Preview sends nothing. For a customer without a digest it shows the usual one.
func (s Analyst) Preview(ctx context.Context, name, language string) (preview Previewed, err error) {
	d, err := s.Find(ctx, cmp.Or(name, s.customers.Usual()))
	if errors.Is(err, model.ErrNotFound) {
		d, err = s.usualDigest(ctx, name)
	}
	if err != nil {
		return preview, err
	}
	d.Language = cmp.Or(language, d.Language)
	content, err := Compose(ctx, s.db, d, time.Now())
	if errors.Is(err, ErrNoSections) {
		return preview, caller.AsInvalid(err)
	} else if err != nil {
		return preview, err
	}
	letter, err := content.Render(Copy{Purpose: Preview})
	return Previewed{letter.Subject, letter.HTML, letter.Text, content.Articles}, err
}

// Pause has a digest sent no more until it is resumed. The next one then covers the pause too.
func (s Analyst) Pause(ctx context.Context, name string) (Digest, error) {
	return s.saveDigest(ctx, "digest pause", func(ctx context.Context) (Digest, error) {
		d, err := s.storedDigest(ctx, name)
		d.Paused = true
		return d, err
	})
}

// Resume ends a pause, and switches on the recipients who had refused, whose next digest has what they missed.
// Given addresses, it switches on just those, even if they have unsubscribed.
func (s Analyst) Resume(ctx context.Context, name string, emails ...string) (Digest, error) {
	return s.saveDigest(ctx, "digest resume", func(ctx context.Context) (Digest, error) {
		d, err := s.storedDigest(ctx, name)
		if err != nil {
			return d, err
		}
		for _, email := range emails {
			if d.Off(email) == "" {
				return d, caller.Invalid("%s is not switched off", email)
			}
		}
		var on []deliver.SwitchedOff
		d.SwitchedOff = slices.DeleteFunc(d.SwitchedOff, func(off deliver.SwitchedOff) bool {
			chosen := channel.HasMailbox(emails, off.Email) || len(emails) == 0 && off.Why == deliver.Refused
			if chosen {
				on = append(on, deliver.SwitchedOff{Sender: d.ID, Email: off.Email})
			}
			return chosen
		})
		d.Paused = d.Paused && len(emails) > 0
		return d, deliver.SaveSwitchedOff(ctx, s.db, on...)
	})
}
