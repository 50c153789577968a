package digest

import (
	"slices"
	"time"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/deliver"
	"medya/internal/deliver/channel"
	"medya/internal/model"
)

// What happens to a digest that is not approved by its deadline.
const (
	Remind     = "remind"
	SendAnyway = "send"
)

// Digest is a customer's regular e-mail.
type Digest struct {
	ID                model.SenderID `json:"id"`
	CustomerID        string         `json:"-"`
	Customer          string         `json:"customer"`
	CustomerIsPaused  bool           `json:"-"`
	CustomerResumedAt time.Time      `json:"-"`
	Emails            []string       `json:"emails"`
	Every             string         `json:"every"`
	At                string         `json:"at"`
	Timezone          string         `json:"timezone"`
	Language          string         `json:"language"`
	Paused            bool           `json:"paused"`
	// Report has a monthly digest carry the period report.
	Report bool `json:"report"`

	// SectionIDs are the watches that it shows, in order. With none it shows all but LeftOutIDs.
	SectionIDs []uint64 `json:"-"`
	LeftOutIDs []uint64 `json:"-"`
	// Sections and LeftOut name those watches.
	Sections []string `json:"sections,omitempty"`
	LeftOut  []string `json:"leave_out,omitempty"`
	// Note is the editor's, for the first digest that is sent after NotedAt.
	Note    string    `json:"note,omitempty"`
	NotedAt time.Time `json:"-"`

	// Approver is the address that is sent a draft, if the digest waits for approval.
	Approver string `json:"approver,omitempty"`
	// Deadline is a local time, at which AtDeadline happens. It is an hour after At if it is empty.
	Deadline   string `json:"deadline,omitempty"`
	AtDeadline string `json:"at_deadline,omitempty" enum:"remind,send"`
	Draft      Draft  `json:"-"`
	// LeastSent is how far the recipient who is furthest behind has had the news.
	LeastSent time.Time `json:"-"`
	// WaitingSince is set while a draft waits for approval.
	WaitingSince time.Time `json:"waiting_since,omitzero"`

	SwitchedOff []deliver.SwitchedOff `json:"switched_off,omitempty"`
	// NoMailServer is set if the workers cannot send it.
	NoMailServer bool      `json:"no_mail_server,omitempty"`
	AddedAt      time.Time `json:"added_at"`
	Removed      bool      `json:"-"`
	Version      int64     `json:"-"`
	deliver.SenderStatus
}

// When says at what times a digest is sent.
func (d Digest) When() string { return d.Every + " " + d.At + " " + d.Timezone }

// Off says why a recipient is switched off, or is empty.
func (d Digest) Off(email string) string {
	for _, off := range d.SwitchedOff {
		if channel.SameMailbox(off.Email, email) {
			return off.Why
		}
	}
	return ""
}

// Recipients are the Emails that are not switched off.
func (d Digest) Recipients() []string {
	return slices.DeleteFunc(channel.Mailboxes(d.Emails), func(email string) bool { return d.Off(email) != "" })
}

// IsOwed reports whether a digest's last time has come and gone with something left to do, as after an outage.
// A time from before it was last edited, or its customer resumed, is not made up for.
func (d Digest) IsOwed(now time.Time) bool {
	times, err := d.Times()
	if err != nil || d.Paused || d.CustomerIsPaused || len(d.Recipients()) == 0 {
		return false
	}
	if d.Approver != "" && d.Draft.Until.After(d.LastSent) && (d.Draft.Approved || !d.Draft.Reminded) {
		return true
	}
	due := times.Last(now)
	if d.Failures > 0 && !d.LastSent.Before(due) { // some have had it, and the others were put off
		return d.LeastSent.Before(due) && (d.Approver == "" || !d.Draft.Until.Before(due))
	}
	isDone := !d.LastSent.Before(due) || d.Approver != "" && !d.Draft.Until.Before(due)
	return !isDone && due.After(time.UnixMicro(d.Version)) && due.After(d.CustomerResumedAt)
}

// Draft is a digest that was held for approval.
type Draft struct {
	Sender model.SenderID `ch:"sender"`
	Due    time.Time      `ch:"due"`
	// Until ends its period, so that approving it sends nothing that came later.
	Until time.Time `ch:"until"`
	// Announced and Reminded say what its approver has been sent.
	Announced bool `ch:"announced"`
	Reminded  bool `ch:"reminded"`
	// Approved is stored before the first mail goes, so that no crash can undo it.
	Approved bool `ch:"approved"`
}

// Progress is how far a recipient of a digest has had the news.
type Progress struct {
	Sender model.SenderID `ch:"sender"`
	Email  string         `ch:"email"`
	Until  time.Time      `ch:"until"`
	// SentAt is zero before the digest's first mail.
	SentAt time.Time `ch:"sent_at"`
}

// Content is what some watches found in a period, with each article under the first of them that has it.
type Content struct {
	Articles, Outlets int
	// Lead has the events in which anything is starred, or is negative for the customer itself. They stand in no section.
	Lead Section
	// Sections has one for each voice and each topic, in their order.
	Sections []Section
	// AtTheEnd has the keys of the mentions of the period's last minutes.
	AtTheEnd []uint64
}

// Section is a voice's or a topic's part of a Content.
type Section struct {
	Voice customer.Voice
	// Articles and Events count all that its watches found.
	Articles, Events int
	// Above counts the articles whose event stands in an earlier section, and EventsHere the events of the others.
	Above, EventsHere int
	// Widest are the first of those events, by reach, each with its first articles.
	Widest []coverage.Event
}

// Times reads a digest's schedule.
func (d Digest) Times() (times model.DigestTimes, err error) {
	times.Every = d.Every
	times.At, err = time.Parse("15:04", d.At)
	if err != nil {
		return times, err
	}
	times.Zone, err = time.LoadLocation(d.Timezone)
	return times, err
}

// DeadlineOf gives the deadline of a draft that was due at a moment.
func (d Digest) DeadlineOf(due time.Time) time.Time {
	deadlines, err := Digest{Every: model.Daily, At: d.Deadline, Timezone: d.Timezone}.Times()
	if err != nil { // none is set
		return due.Add(time.Hour)
	}
	return deadlines.Next(due)
}
