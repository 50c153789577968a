package digest

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"medya/internal/account"
	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db/dbtest"
	"medya/internal/deliver"
	"medya/internal/deliver/channel"
	"medya/internal/model"
	"medya/internal/settings"
	"medya/internal/simulator/mailbox"
)

const first, second, analyst = "bir@example.com", "iki@example.com", "analist@example.com"

// digestRig adds a mail server, and a digest for the first address.
type digestRig struct {
	*rig
	box    *mailbox.Mailbox
	digest Digest
	// read counts the letters to each address that got has returned.
	read map[string]int
}

func newDigestRig(t *testing.T, change func(*Digest)) *digestRig {
	r := &digestRig{rig: newRig(t), read: map[string]int{}}
	r.box = r.listenSMTP()
	r.digest = Digest{
		ID: 1, CustomerID: r.watch.CustomerID, Customer: r.watch.Customer, Emails: []string{first}, Every: model.Daily,
		At: "08:00", Timezone: "UTC", Language: "en", AddedAt: time.Now(),
	}
	r.edit(change)
	return r
}

func (r *digestRig) edit(change func(*Digest)) {
	r.t.Helper()
	if change != nil {
		change(&r.digest)
	}
	dbtest.Must(r.t, SaveDigest(r.t.Context(), r.db.DB, r.digest))
}

func (r *digestRig) stored() Digest {
	r.t.Helper()
	digests, err := ReadDigests(r.t.Context(), r.db.DB, r.digest.ID)
	dbtest.Must(r.t, err)
	return digests[0]
}

func (r *digestRig) sendNow() error {
	_, err := r.courier.SendDigest(r.t.Context(), model.SenderInput{ID: r.digest.ID}, time.Now(), time.Now())
	return err
}

func (r *digestRig) run(started, now time.Time) time.Duration {
	r.t.Helper()
	wait, err := r.courier.RunDigest(r.t.Context(), model.DigestRun{ID: r.digest.ID, Started: started}, now)
	dbtest.Must(r.t, err)
	return wait
}

// got checks the letters that an address has had since the last call: each one's mark and its headlines.
func (r *digestRig) got(address, want string) {
	r.t.Helper()
	var got []string
	for _, letter := range r.box.To(address)[r.read[address]:] {
		var parts []string
		if mark, _, found := strings.Cut(letter.Subject, "] "); found {
			parts = append(parts, mark+"]")
		}
		for line := range strings.Lines(letter.Text) {
			if title, found := strings.CutPrefix(line, "* "); found {
				parts = append(parts, strings.TrimSpace(title))
			}
		}
		got, r.read[address] = append(got, fmt.Sprint(parts)), r.read[address]+1
	}
	dbtest.Equal(r.t, "the letters to "+address, strings.Join(got, " "), want)
}

func TestDigestsCoverEachMentionOnce(t *testing.T) {
	r := newDigestRig(t, nil)
	foreign := r.mention(4, "Yabancı", time.Hour)
	foreign.WatchID = r.db.PutWatches(customer.Watch{Customer: "başkası", Name: "baraj", Query: "baraj"})[0].ID
	r.db.PutMentions(r.mention(1, "Eski", 25*time.Hour), r.mention(2, "Sabahki", 3*time.Hour), r.mention(3, "Demin", time.Minute), foreign)

	working := r.courier.Sender
	r.courier.Sender = channel.Client{}
	if err := r.sendNow(); !errors.As(err, new(deliver.ReceiverError)) {
		t.Fatalf("with no mail server: got %v, want a failure", err)
	}
	r.courier.Sender = working
	_, err := deliver.EnsureAddressee(t.Context(), r.db.DB, r.digest.ID, analyst)
	dbtest.Must(t, errors.Join(err, r.courier.TestDigest(t.Context(), r.digest.ID, TesterKey(analyst)), r.sendNow()))
	r.got(analyst, "[[Test] Demin Sabahki]")
	r.got(first, "[Demin Sabahki]")
	r.db.PutMentions(r.mention(5, "Geciken", time.Minute)) // dated before that digest, and stored after it
	dbtest.Must(t, errors.Join(r.sendNow(), r.sendNow()))
	r.got(first, "[Geciken] []")
}

func TestAnArticleIsCountedAndShownOnce(t *testing.T) {
	r := newDigestRig(t, func(d *Digest) { d.Note, d.NotedAt = "Günaydın.", time.Now() })
	watches := r.db.PutWatches(
		customer.Watch{Customer: "kıyı", Name: "zeytin", Role: customer.Own}, customer.Watch{Customer: "kıyı", Name: "ayva", Role: customer.Competitor},
		customer.Watch{Customer: "kıyı", Name: "iç"})
	own, rival, internal := watches[0], watches[1], watches[2]
	r.edit(func(d *Digest) { d.LeftOutIDs = []uint64{internal.ID} })
	found := func(article, event uint64, title, outlet string, by ...customer.Watch) {
		for _, w := range by {
			m := r.mention(article, title, time.Hour-time.Duration(article)*time.Minute)
			m.WatchID, m.Story, m.Outlet = w.ID, event, outlet+".example"
			r.db.PutMentions(m)
		}
	}
	found(1, 1, "Geniş", "a", own, rival, r.watch)
	found(2, 1, "Geniş, ikinci", "b", own, r.watch)
	found(3, 3, "Dar", "a", own)
	found(4, 4, "Rakibin", "c", rival, r.watch)
	found(5, 5, "Konunun", "a", r.watch, internal)
	found(6, 6, "Dahili", "d", internal)
	found(7, 7, "Gizlenen", "e", own)
	found(8, 8, "Kaldırılan", "f", own)
	r.db.Exec("INSERT INTO medya_data.hidden (watch_id, article, hidden, version) SELECT ?, 7, true, 1", own.ID)
	_, err := r.db.Analyst().Triage(t.Context(), coverage.Filter{}, coverage.Named(coverage.MentionID(own.ID, 1)), coverage.TriageEdit{Note: new("aramızda")})
	dbtest.Must(t, err)
	dbtest.Must(t, errors.Join(coverage.SaveErasedKeys(t.Context(), r.db.DB, []uint64{8}), r.sendNow(), r.sendNow()))

	r.got(first, "[Geniş Dar Rakibin Konunun] []")
	letter := r.box.Letters()[0]
	for _, want := range []string{
		": 5 articles\n", "5 articles · 3 outlets", "Günaydın.", "zeytin (3 articles · 2 events)", "2 outlets · a.example",
		"ayva (2 articles · 1 article in an earlier section)", "baraj (4 articles · 3 events · 3 articles in earlier sections)",
	} {
		dbtest.Equal(t, want+" is in "+letter.Text, strings.Contains(letter.Subject+"\n"+letter.Text, want), true)
	}
	dbtest.Equal(t, "an analyst's note is shown", strings.Contains(letter.Text+letter.HTML, "aramızda"), false)
	dbtest.Equal(t, "the editor's note is repeated", strings.Contains(r.box.Letters()[1].Text, "Günaydın"), false)
}

func TestAMonthlyDigestCarriesTheReportOnTheMonthBefore(t *testing.T) {
	r := newDigestRig(t, func(d *Digest) {
		d.Every, d.Report, d.AddedAt = model.Monthly, true, time.Now().AddDate(0, 0, -45)
	})
	zone, err := settings.ReadZone(t.Context(), r.db.DB)
	dbtest.Must(t, err)
	r.courier.Zone = func() *time.Location { return zone }
	year, month, _ := time.Now().UTC().Date()
	end := time.Date(year, month, 1, 0, 0, 0, 0, zone)
	start := end.AddDate(0, -1, 0)
	r.db.PutMentions(r.mentionAt(1, "Evvelki", start.Add(-time.Minute)), r.mentionAt(2, "Ayınki", end.Add(-time.Minute)),
		r.mentionAt(3, "Sonraki", end.Add(time.Minute)))
	dbtest.Must(t, r.sendNow())

	letter := r.box.Letters()[0]
	if len(letter.Files) != 3 || !strings.Contains(letter.Text, "are attached") {
		t.Fatalf("got %d files with %s", len(letter.Files), letter.Text)
	}
	name := "kiyi-report-" + start.Format(time.DateOnly) + "_" + end.AddDate(0, 0, -1).Format(time.DateOnly)
	dbtest.Same(t, "the files", []string{letter.Files[0].Name, letter.Files[1].Name}, name+".html", name+".xlsx")
	for title, isInIt := range map[string]bool{"Evvelki": false, "Ayınki": true, "Sonraki": false} {
		dbtest.Equal(t, title+" is in the report", strings.Contains(string(letter.Files[0].Content), title), isInIt)
	}
}

func TestARefusedRecipientStopsNoOtherAndLosesNothing(t *testing.T) {
	r := newDigestRig(t, func(d *Digest) { d.Emails = []string{second, first} })
	r.box.Refuse(second, 550)
	r.db.PutMentions(r.mention(1, "Bir", time.Hour))
	dbtest.Must(t, r.sendNow())
	d := r.stored()
	dbtest.Equal(t, "the stored error "+d.Error.String(), strings.HasPrefix(d.Error.String(), second+": ") && strings.Contains(d.Error.String(), "550"), true)
	dbtest.Same(t, "the recipients left", d.Recipients(), first)

	r.db.PutMentions(r.mention(2, "İki", 0))
	dbtest.Must(t, r.sendNow())
	dbtest.Equal(t, "tries at the dead mailbox", r.box.Refused(), 1)
	r.box.Refuse(second, 0)
	dbtest.Must(t, errors.Join(deliver.SaveSwitchedOff(t.Context(), r.db.DB, deliver.SwitchedOff{Sender: d.ID, Email: second}), r.sendNow()))
	r.got(first, "[Bir] [İki] []")
	r.got(second, "[İki Bir]")
}

func TestARetryIsOnlyForWhoeverWasPutOff(t *testing.T) {
	r := newDigestRig(t, func(d *Digest) { d.Emails = []string{second, first} })
	r.box.Refuse(second, 451)
	r.db.PutMentions(r.mention(1, "Bir", time.Hour))
	now := time.Now()
	if _, err := r.courier.RunDigest(t.Context(), model.DigestRun{ID: r.digest.ID, Started: now}, now); err == nil || strings.Contains(err.Error(), second) {
		t.Fatalf("got %v, want a failure that gives Temporal no address", err)
	}
	r.box.Refuse(second, 0)
	r.run(now, now.Add(time.Second))
	r.got(first, "[Bir]")
	r.got(second, "[Bir]")
	dbtest.Equal(t, "the error", r.stored().Error.String(), "")
}

func TestTheNightThatTheClocksGoBackHasOneDigest(t *testing.T) {
	night := time.Date(2025, 10, 26, 0, 30, 0, 0, time.UTC)
	r := newDigestRig(t, func(d *Digest) { d.At, d.Timezone, d.AddedAt = "02:30", "Europe/Berlin", night })
	for _, fired := range []time.Time{night, night.Add(time.Hour)} {
		r.run(fired, fired.Add(-time.Second)) // on a worker whose clock is behind
	}
	r.got(first, "[]")
	r.run(night.Add(25*time.Hour), night.Add(25*time.Hour))
	r.got(first, "[]")
}

func TestApproval(t *testing.T) {
	due := time.Now().UTC().Truncate(24 * time.Hour).Add(-40 * time.Hour)
	deadline := due.Add(90 * time.Minute)
	waiting := func(t *testing.T, atDeadline string) *digestRig {
		r := newDigestRig(t, func(d *Digest) {
			d.AddedAt, d.Approver, d.Deadline, d.AtDeadline = due, analyst, "09:30", atDeadline
		})
		r.db.PutMentions(r.mentionAt(1, "Taslakta", due.Add(-time.Hour)), r.mentionAt(2, "Sonradan", due.Add(time.Minute)))
		dbtest.Equal(t, "the wait", r.run(due, due), 90*time.Minute)
		dbtest.Equal(t, "the wait later on", r.run(due, due.Add(time.Hour)), 30*time.Minute)
		r.got(analyst, "[[To approve] Taslakta]")
		r.got(first, "")
		return r
	}
	t.Run("what is approved is the draft", func(t *testing.T) {
		r := waiting(t, SendAnyway)
		_, err := r.courier.SendDigest(t.Context(), model.SenderInput{ID: r.digest.ID, Approved: true}, deadline.Add(-time.Minute), deadline.Add(-time.Minute))
		dbtest.Must(t, err)
		dbtest.Equal(t, "the wait", r.run(due, deadline), 0)
		dbtest.Must(t, r.sendNow())
		r.got(first, "[Taslakta] [Sonradan]")
	})
	t.Run("an approval outlives a crash", func(t *testing.T) {
		r := waiting(t, Remind)
		r.edit(func(d *Digest) { d.Emails = append(d.Emails, "sonraki@example.com") })
		allow := r.db.RefuseWrites("sent_articles")
		_, err := r.courier.SendDigest(t.Context(), model.SenderInput{ID: r.digest.ID, Approved: true}, due, due)
		dbtest.Equal(t, "it was cut off, and is owed", err != nil && r.stored().IsOwed(due), true)
		allow()
		r.got("sonraki@example.com", "")
		r.run(due, due.Add(time.Hour))
		r.got("sonraki@example.com", "[Taslakta]")
		dbtest.Equal(t, "it is still owed", r.stored().IsOwed(due), false)
	})
	t.Run("an approver without an account is sent no draft", func(t *testing.T) {
		r := newDigestRig(t, func(d *Digest) { d.AddedAt, d.Approver = due, analyst })
		dbtest.Must(t, account.SaveUsers(t.Context(), r.db.DB, account.User{
			ID: "1", Email: analyst, Access: caller.Access{Role: caller.Analyst, CustomerIDs: []string{"başka"}},
		}))
		r.run(due, due)
		r.got(analyst, "")
		dbtest.Equal(t, "the error", r.stored().Error.String(), analyst+": "+errCannotApprove.Error())
	})
	t.Run("it goes anyway", func(t *testing.T) {
		r := waiting(t, SendAnyway)
		dbtest.Equal(t, "the wait", r.run(due, deadline), 0)
		r.got(first, "[Taslakta]")
		dbtest.Equal(t, "still waiting", r.stored().WaitingSince.IsZero(), true)
	})
	t.Run("one reminder, and then the next draft covers it", func(t *testing.T) {
		r := waiting(t, Remind)
		r.run(due, deadline)
		r.run(due, deadline)
		r.run(due.Add(24*time.Hour), due.Add(24*time.Hour))
		r.got(analyst, "[[Reminder: to approve] Taslakta] [[To approve] Sonradan Taslakta]")
		r.got(first, "")
	})
	t.Run("an approver who cannot be reached does not stop it", func(t *testing.T) {
		r := newDigestRig(t, func(d *Digest) { d.AddedAt, d.Approver, d.AtDeadline = due, analyst, SendAnyway })
		r.box.Refuse(analyst, 451)
		dbtest.Equal(t, "the wait", r.run(due, due), announceAgain)
		r.run(due, due.Add(time.Hour))
		r.got(first, "[]")
	})
}

func TestADigestWhoseWatchesAreGoneWaitsForOthers(t *testing.T) {
	r := newDigestRig(t, func(d *Digest) { d.SectionIDs = []uint64{404} })
	r.db.PutMentions(r.mention(1, "Bekleyen", time.Hour))
	dbtest.Equal(t, "the error", errors.Is(r.sendNow(), ErrNoSections), true)
	dbtest.Equal(t, "the status", r.stored().Error.String(), ErrNoSections.Error())
	r.edit(func(d *Digest) { d.SectionIDs = nil })
	dbtest.Must(t, r.sendNow())
	r.got(first, "[Bekleyen]")
}

func TestAMailboxGetsOneDigestHoweverItIsWritten(t *testing.T) {
	r := newDigestRig(t, func(d *Digest) { d.Emails = []string{first, strings.ToUpper(first)} })
	dbtest.Must(t, r.sendNow())
	dbtest.Equal(t, "letters", len(r.box.Letters()), 1)
}

func TestWhatADigestShowsIsRecordedWithWhoGotIt(t *testing.T) {
	r := newDigestRig(t, nil)
	r.db.PutMentions(r.mention(1, "Giden", time.Hour))
	dbtest.Must(t, r.sendNow())
	r.edit(func(d *Digest) { d.Emails = []string{"yeni@example.com"} })
	r.db.PutMentions(r.mention(2, "Sonraki", 0))
	dbtest.Must(t, r.sendNow())
	_, err := r.db.Analyst().Triage(t.Context(), coverage.Filter{}, coverage.Named(coverage.MentionID(r.watch.ID, 1)), coverage.TriageEdit{Hidden: new(true)})
	dbtest.Must(t, err)
	for article, want := range map[uint64]string{1: first, 2: "yeni@example.com"} {
		recipients, err := coverage.ReadRecipientsOf(t.Context(), r.db.DB, []uint64{article})
		dbtest.Must(t, err)
		dbtest.Equal(t, "recipients", len(recipients), 1)
		dbtest.Equal(t, "the recipient", recipients[0].Addressed, coverage.Addressed{Customer: "kıyı", Channel: deliver.AsDigest, Target: want})
	}
}

func TestADigestThatSomeHaveHadIsOwedToTheOthers(t *testing.T) {
	r := newDigestRig(t, func(d *Digest) { d.Emails = []string{first, second} })
	now := time.Now()
	r.box.Refuse(second, 451)
	dbtest.Equal(t, "the attempt fails", r.sendNow() != nil, true)
	dbtest.Equal(t, "it is owed", r.stored().IsOwed(now), true)
	r.box.Refuse(second, 0)
	r.run(now, time.Now())
	dbtest.Equal(t, "letters to each", fmt.Sprint(len(r.box.To(first)), len(r.box.To(second))), "1 1")
	dbtest.Equal(t, "it is owed afterwards", r.stored().IsOwed(now), false)
}
