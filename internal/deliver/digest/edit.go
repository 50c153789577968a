package digest

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"medya/internal/account"
	"medya/internal/caller"
	"medya/internal/customer"
	"medya/internal/deliver"
	"medya/internal/deliver/channel"
	"medya/internal/model"
	"medya/internal/words"
)

// MaxEditorsNote is the length of the longest note that a digest takes.
const MaxEditorsNote = 2000

// mostSections bounds the watches that an edit names.
const mostSections = 200

// Edit names what to change, or for a new digest what differs from the UsualDigest. A nil field stays.
type Edit struct {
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

func (s Analyst) applyToDigest(ctx context.Context, e Edit, d *Digest) error {
	formerApprover := d.Approver
	err := cmp.Or(e.Apply(d), e.applyApproval(d), s.chooseWatches(ctx, *d, e.Sections, &d.SectionIDs), s.chooseWatches(ctx, *d, e.LeftOut, &d.LeftOutIDs))
	if err == nil && (e.Report != nil || e.Sections != nil || e.LeftOut != nil) {
		err = s.checkSections(ctx, *d, e.Sections != nil)
	}
	if err != nil || d.Approver == "" || d.Approver == formerApprover {
		return err
	}
	canApprove, err := account.CanApprove(ctx, s.db, d.Approver, d.CustomerID)
	if err == nil && !canApprove {
		return caller.Invalid("%s could not approve it: the approver needs an account as an admin, or as an analyst for %s", d.Approver, d.Customer)
	}
	return err
}

// Apply changes the fields that were given, and checks them.
func (e Edit) Apply(d *Digest) (err error) {
	if e.Emails != nil && len(*e.Emails) > deliver.MostRecipients {
		return caller.Invalid("a digest has at most %d recipients", deliver.MostRecipients)
	}
	caller.SetIfGiven(&d.Emails, e.Emails)
	caller.SetIfGiven(&d.Every, e.Every)
	caller.SetIfGiven(&d.At, e.At)
	caller.SetIfGiven(&d.Timezone, e.Timezone)
	caller.SetIfGiven(&d.Language, e.Language)
	caller.SetIfGiven(&d.Report, e.Report)
	if e.Note != nil {
		d.Note, d.NotedAt = strings.TrimSpace(*e.Note), time.Now().UTC()
	}
	d.Emails = channel.Mailboxes(d.Emails)
	d.At, err = timeOfDay(d.At)
	switch {
	case err != nil:
		return err
	case !slices.Contains([]string{model.Daily, model.Weekly, model.Monthly}, d.Every):
		return caller.Invalid("a digest is daily, weekly or monthly")
	case d.Language != words.Turkish && d.Language != words.English:
		return caller.Invalid("a digest's language is tr or en")
	case len(d.Emails) == 0:
		return caller.Invalid("a digest needs a recipient")
	case d.Report && d.Every != model.Monthly:
		return caller.Invalid("only a monthly digest can carry the report")
	case utf8.RuneCountInString(d.Note) > MaxEditorsNote:
		return caller.Invalid("the editor's note may have at most %d letters", MaxEditorsNote)
	}
	_, err = model.ParseZone(d.Timezone)
	for _, email := range d.Emails {
		err = errors.Join(err, channel.CheckEmail(email))
	}
	return caller.AsInvalid(err)
}

func (e Edit) applyApproval(d *Digest) (err error) {
	caller.SetIfGiven(&d.Approver, e.Approver)
	caller.SetIfGiven(&d.Deadline, e.Deadline)
	caller.SetIfGiven(&d.AtDeadline, e.AtDeadline)
	if d.Approver == "" {
		if e.Approver == nil && d.Deadline+d.AtDeadline != "" {
			return caller.Invalid("only a digest with an approver has a deadline")
		}
		d.Deadline, d.AtDeadline, d.WaitingSince = "", "", time.Time{}
		return nil
	}
	d.AtDeadline = cmp.Or(d.AtDeadline, Remind)
	if d.Deadline != "" {
		d.Deadline, err = timeOfDay(d.Deadline)
	}
	switch {
	case err != nil:
		return err
	case d.Deadline == d.At:
		return caller.Invalid("the deadline must leave time after %s, when the draft is made", d.At)
	case d.AtDeadline != Remind && d.AtDeadline != SendAnyway:
		return caller.Invalid("at its deadline a digest can remind or send")
	}
	return caller.AsInvalid(channel.CheckEmail(d.Approver))
}

func timeOfDay(typed string) (string, error) {
	at, err := time.Parse("15:04", strings.ReplaceAll(typed, ".", ":"))
	if err != nil {
		return typed, caller.Invalid("%q is not a time of day such as 08:30", typed)
	}
	return at.Format("15:04"), nil
}

// checkSections refuses an internal watch as a section, and a report that would show what the digest leaves out.
func (s Analyst) checkSections(ctx context.Context, d Digest, areNew bool) error {
	watches, err := s.customers.Watches(ctx, d.Customer)
	shown := customer.IDsOf(Sections(d, watches))
	for _, w := range watches {
		if w.Internal && areNew && slices.Contains(d.SectionIDs, w.ID) {
			return caller.Invalid("the watch %q is internal, so no digest shows it", w.Name)
		} else if d.Report && !w.Internal && !slices.Contains(shown, w.ID) {
			return caller.Invalid("the report shows all of a customer's watches but the internal ones, so a digest that leaves out %q cannot carry it", w.Name)
		}
	}
	return err
}

// chooseWatches sets ids to those of the named watches, if names are given. An empty name is passed over.
func (s Analyst) chooseWatches(ctx context.Context, d Digest, names *[]string, ids *[]uint64) error {
	if names == nil {
		return nil
	} else if len(*names) > mostSections {
		return caller.Invalid("choose at most %d watches", mostSections)
	}
	var chosen []uint64
	for _, name := range *names {
		if name == "" {
			continue
		}
		w, err := s.customers.Watch(ctx, d.Customer, name)
		if err != nil {
			return err
		}
		chosen = append(chosen, w.ID)
	}
	*ids = caller.WithoutRepeats(chosen)
	return nil
}
