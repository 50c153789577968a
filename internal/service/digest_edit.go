package service

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"medya/internal/deliver/notify"
	"medya/internal/model"
)

// MaxEditorsNote is the length of the longest note that a digest takes.
const MaxEditorsNote = 2000

// mostRecipients bounds a digest, and the alerts that are added at once. mostSections bounds the watches that an edit names.
const mostRecipients, mostSections = 100, 200

// DigestEdit names what to change, or for a new digest what differs from the UsualDigest. A nil field stays.
type DigestEdit struct {
	Emails                        *[]string
	Every, At, Timezone, Language *string
	// Sections and LeftOut have the names or IDs of the customer's watches.
	Sections, LeftOut *[]string
	// Note is for the next digest only.
	Note *string
	// An empty Approver has the digest go without approval.
	Approver, Deadline, AtDeadline *string
	Report                         *bool
}

func (s Analyst) applyToDigest(ctx context.Context, e DigestEdit, d *model.Digest) error {
	formerApprover := d.Approver
	err := cmp.Or(e.apply(d), e.applyApproval(d), s.chooseWatches(ctx, *d, e.Sections, &d.SectionIDs), s.chooseWatches(ctx, *d, e.LeftOut, &d.LeftOutIDs))
	if err == nil && d.Report && len(d.LeftOutIDs) > 0 {
		return invalid("the report shows all of a customer's watches, so a digest that leaves one out cannot carry it")
	} else if err != nil || d.Approver == "" || d.Approver == formerApprover {
		return err
	}
	canApprove, err := s.store.CanApprove(ctx, d.Approver, d.CustomerID)
	if err == nil && !canApprove {
		return invalid("%s could not approve it: the approver needs an account as an admin, or as an analyst for %s", d.Approver, d.Customer)
	}
	return err
}

func (e DigestEdit) apply(d *model.Digest) (err error) {
	if e.Emails != nil && len(*e.Emails) > mostRecipients {
		return invalid("a digest has at most %d recipients", mostRecipients)
	}
	setIfGiven(&d.Emails, e.Emails)
	setIfGiven(&d.Every, e.Every)
	setIfGiven(&d.At, e.At)
	setIfGiven(&d.Timezone, e.Timezone)
	setIfGiven(&d.Language, e.Language)
	setIfGiven(&d.Report, e.Report)
	if e.Note != nil {
		d.Note, d.NotedAt = strings.TrimSpace(*e.Note), time.Now().UTC()
	}
	d.Emails = model.Mailboxes(d.Emails)
	d.At, err = timeOfDay(d.At)
	switch {
	case err != nil:
		return err
	case !slices.Contains([]string{model.Daily, model.Weekly, model.Monthly}, d.Every):
		return invalid("a digest is daily, weekly or monthly")
	case d.Language != model.Turkish && d.Language != model.English:
		return invalid("a digest's language is tr or en")
	case len(d.Emails) == 0:
		return invalid("a digest needs a recipient")
	case d.Report && d.Every != model.Monthly:
		return invalid("only a monthly digest can carry the report")
	case utf8.RuneCountInString(d.Note) > MaxEditorsNote:
		return invalid("the editor's note may have at most %d letters", MaxEditorsNote)
	}
	_, err = model.ParseZone(d.Timezone)
	for _, email := range d.Emails {
		err = errors.Join(err, notify.CheckEmail(email))
	}
	return asInvalid(err)
}

func (e DigestEdit) applyApproval(d *model.Digest) (err error) {
	setIfGiven(&d.Approver, e.Approver)
	setIfGiven(&d.Deadline, e.Deadline)
	setIfGiven(&d.AtDeadline, e.AtDeadline)
	if d.Approver == "" {
		if e.Approver == nil && d.Deadline+d.AtDeadline != "" {
			return invalid("only a digest with an approver has a deadline")
		}
		d.Deadline, d.AtDeadline, d.WaitingSince = "", "", time.Time{}
		return nil
	}
	d.AtDeadline = cmp.Or(d.AtDeadline, model.Remind)
	if d.Deadline != "" {
		d.Deadline, err = timeOfDay(d.Deadline)
	}
	switch {
	case err != nil:
		return err
	case d.Deadline == d.At:
		return invalid("the deadline must leave time after %s, when the draft is made", d.At)
	case d.AtDeadline != model.Remind && d.AtDeadline != model.SendAnyway:
		return invalid("at its deadline a digest can remind or send")
	}
	return asInvalid(notify.CheckEmail(d.Approver))
}

func timeOfDay(typed string) (string, error) {
	at, err := time.Parse("15:04", strings.ReplaceAll(typed, ".", ":"))
	if err != nil {
		return typed, invalid("%q is not a time of day such as 08:30", typed)
	}
	return at.Format("15:04"), nil
}

func withoutRepeats[T comparable](values []T) (distinct []T) {
	for _, value := range values {
		if !slices.Contains(distinct, value) {
			distinct = append(distinct, value)
		}
	}
	return distinct
}

// chooseWatches sets ids to those of the named watches, if names are given. An empty name is passed over.
func (s Analyst) chooseWatches(ctx context.Context, d model.Digest, names *[]string, ids *[]uint64) error {
	if names == nil {
		return nil
	} else if len(*names) > mostSections {
		return invalid("choose at most %d watches", mostSections)
	}
	var chosen []uint64
	for _, name := range *names {
		if name == "" {
			continue
		}
		w, err := s.Watch(ctx, d.Customer, name)
		if err != nil {
			return err
		}
		chosen = append(chosen, w.ID)
	}
	*ids = withoutRepeats(chosen)
	return nil
}
