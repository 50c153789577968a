package deliver

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"medya/internal/deliver/notify"
	"medya/internal/model"
	"medya/internal/simulator/mailbox"
	"medya/internal/store"
	"medya/internal/store/storetest"
)

const first, second, analyst = "bir@example.com", "iki@example.com", "analist@example.com"

// digestRig adds a mail server, and a digest for the first address.
type digestRig struct {
	*rig
	box    *mailbox.Mailbox
	digest model.Digest
	// read counts the letters to each address that got has returned.
	read map[string]int
}

func (r *rig) listenSMTP() *mailbox.Mailbox {
	r.t.Helper()
	box, err := mailbox.ListenSMTP(r.t.Context())
	storetest.Must(r.t, err)
	r.courier.Sender.SMTP, err = notify.ParseSMTP(box.URL())
	storetest.Must(r.t, err)
	return box
}

func newDigestRig(t *testing.T, change func(*model.Digest)) *digestRig {
	r := &digestRig{rig: newRig(t), read: map[string]int{}}
	r.box = r.listenSMTP()
	r.digest = model.Digest{
		ID: 1, CustomerID: r.watch.CustomerID, Customer: r.watch.Customer, Emails: []string{first}, Every: model.Daily,
		At: "08:00", Timezone: "UTC", Language: "en", AddedAt: time.Now(),
	}
	r.edit(change)
	return r
}

func (r *digestRig) edit(change func(*model.Digest)) {
	r.t.Helper()
	if change != nil {
		change(&r.digest)
	}
	storetest.Must(r.t, r.db.SaveDigest(r.t.Context(), r.digest))
}

func (r *digestRig) stored() model.Digest {
	r.t.Helper()
	digests, err := r.db.Digests(r.t.Context(), r.digest.ID)
	storetest.Must(r.t, err)
	return digests[0]
}

func (r *digestRig) sendNow() error {
	_, err := r.courier.SendDigest(r.t.Context(), model.SenderInput{ID: r.digest.ID}, time.Now(), time.Now())
	return err
}

func (r *digestRig) run(started, now time.Time) time.Duration {
	r.t.Helper()
	wait, err := r.courier.RunDigest(r.t.Context(), model.DigestRun{ID: r.digest.ID, Started: started}, now)
	storetest.Must(r.t, err)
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
	storetest.Equal(r.t, "the letters to "+address, strings.Join(got, " "), want)
}

func (r *rig) mentionAt(article uint64, title string, at time.Time) store.Match {
	return r.mention(article, title, time.Since(at))
}

func TestDigestsCoverEachMentionOnce(t *testing.T) {
	r := newDigestRig(t, nil)
	foreign := r.mention(4, "Yabancı", time.Hour)
	foreign.WatchID = r.db.PutWatches(model.Watch{Customer: "başkası", Name: "baraj", Query: "baraj"})[0].ID
	r.save(r.mention(1, "Eski", 25*time.Hour), r.mention(2, "Sabahki", 3*time.Hour), r.mention(3, "Demin", time.Minute), foreign)

	working := r.courier.Sender
	r.courier.Sender = notify.Client{}
	if err := r.sendNow(); !errors.As(err, new(ReceiverError)) {
		t.Fatalf("with no mail server: got %v, want a failure", err)
	}
	r.courier.Sender = working
	_, err := r.db.Addressee(t.Context(), r.digest.ID, analyst)
	storetest.Must(t, errors.Join(err, r.courier.TestDigest(t.Context(), r.digest.ID, TesterKey(analyst)), r.sendNow()))
	r.got(analyst, "[[Test] Demin Sabahki]")
	r.got(first, "[Demin Sabahki]")
	r.save(r.mention(5, "Geciken", time.Minute)) // dated before that digest, and stored after it
	storetest.Must(t, errors.Join(r.sendNow(), r.sendNow()))
	r.got(first, "[Geciken] []")
}

func TestAnArticleIsCountedAndShownOnce(t *testing.T) {
	r := newDigestRig(t, func(d *model.Digest) { d.Note, d.NotedAt = "Günaydın.", time.Now() })
	watches := r.db.PutWatches(
		model.Watch{Customer: "kıyı", Name: "zeytin", Role: model.Own}, model.Watch{Customer: "kıyı", Name: "ayva", Role: model.Competitor}, model.Watch{Customer: "kıyı", Name: "iç"})
	own, rival, internal := watches[0], watches[1], watches[2]
	r.edit(func(d *model.Digest) { d.LeftOutIDs = []uint64{internal.ID} })
	found := func(article, event uint64, title, outlet string, by ...model.Watch) {
		for _, w := range by {
			m := r.mention(article, title, time.Hour-time.Duration(article)*time.Minute)
			m.WatchID, m.Story, m.Outlet = w.ID, event, outlet+".example"
			r.save(m)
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
	r.db.Exec("INSERT INTO medya_data.triage (watch_id, article, first_seen, note, version) SELECT ?, 1, now64(), 'aramızda', 2", own.ID)
	storetest.Must(t, errors.Join(r.db.Erase(t.Context(), []uint64{8}), r.sendNow(), r.sendNow()))

	r.got(first, "[Geniş Dar Rakibin Konunun] []")
	letter := r.box.Letters()[0]
	for _, want := range []string{
		": 5 articles\n", "5 articles · 3 outlets", "Günaydın.", "zeytin (3 articles · 2 events)", "2 outlets · a.example",
		"ayva (2 articles · 1 article in an earlier section)", "baraj (4 articles · 3 events · 3 articles in earlier sections)",
	} {
		storetest.Equal(t, want+" is in "+letter.Text, strings.Contains(letter.Subject+"\n"+letter.Text, want), true)
	}
	storetest.Equal(t, "an analyst's note is shown", strings.Contains(letter.Text+letter.HTML, "aramızda"), false)
	storetest.Equal(t, "the editor's note is repeated", strings.Contains(r.box.Letters()[1].Text, "Günaydın"), false)
}

func TestAMonthlyDigestCarriesTheReportOnTheMonthBefore(t *testing.T) {
	r := newDigestRig(t, func(d *model.Digest) {
		d.Every, d.Report, d.AddedAt = model.Monthly, true, time.Now().AddDate(0, 0, -45)
	})
	zone, err := r.db.Zone(t.Context())
	storetest.Must(t, err)
	r.courier.Zone = func() *time.Location { return zone }
	year, month, _ := time.Now().UTC().Date()
	end := time.Date(year, month, 1, 0, 0, 0, 0, zone)
	start := end.AddDate(0, -1, 0)
	r.save(r.mentionAt(1, "Evvelki", start.Add(-time.Minute)), r.mentionAt(2, "Ayınki", end.Add(-time.Minute)), r.mentionAt(3, "Sonraki", end.Add(time.Minute)))
	storetest.Must(t, r.sendNow())

	letter := r.box.Letters()[0]
	if len(letter.Files) != 2 || !strings.Contains(letter.Text, "are attached") {
		t.Fatalf("got %d files with %s", len(letter.Files), letter.Text)
	}
	name := "kiyi-report-" + start.Format(time.DateOnly) + "_" + end.AddDate(0, 0, -1).Format(time.DateOnly)
	storetest.Same(t, "the files", []string{letter.Files[0].Name, letter.Files[1].Name}, name+".html", name+".xlsx")
	for title, isInIt := range map[string]bool{"Evvelki": false, "Ayınki": true, "Sonraki": false} {
		storetest.Equal(t, title+" is in the report", strings.Contains(string(letter.Files[0].Content), title), isInIt)
	}
}

func TestARefusedRecipientStopsNoOtherAndLosesNothing(t *testing.T) {
	r := newDigestRig(t, func(d *model.Digest) { d.Emails = []string{second, first} })
	r.box.Refuse(second, 550)
	r.save(r.mention(1, "Bir", time.Hour))
	storetest.Must(t, r.sendNow())
	d := r.stored()
	storetest.Equal(t, "the stored error "+d.Error, strings.HasPrefix(d.Error, second+": ") && strings.Contains(d.Error, "550"), true)
	storetest.Same(t, "the recipients left", d.Recipients(), first)

	r.save(r.mention(2, "İki", 0))
	storetest.Must(t, r.sendNow())
	storetest.Equal(t, "tries at the dead mailbox", r.box.Refused(), 1)
	r.box.Refuse(second, 0)
	storetest.Must(t, errors.Join(r.db.SaveSwitchedOff(t.Context(), model.SwitchedOff{Sender: d.ID, Email: second}), r.sendNow()))
	r.got(first, "[Bir] [İki] []")
	r.got(second, "[İki Bir]")
}

func TestARetryIsOnlyForWhoeverWasPutOff(t *testing.T) {
	r := newDigestRig(t, func(d *model.Digest) { d.Emails = []string{second, first} })
	r.box.Refuse(second, 451)
	r.save(r.mention(1, "Bir", time.Hour))
	now := time.Now()
	if _, err := r.courier.RunDigest(t.Context(), model.DigestRun{ID: r.digest.ID, Started: now}, now); err == nil || strings.Contains(err.Error(), second) {
		t.Fatalf("got %v, want a failure that gives Temporal no address", err)
	}
	r.box.Refuse(second, 0)
	r.run(now, now.Add(time.Second))
	r.got(first, "[Bir]")
	r.got(second, "[Bir]")
	storetest.Equal(t, "the error", r.stored().Error, "")
}

func TestTheNightThatTheClocksGoBackHasOneDigest(t *testing.T) {
	night := time.Date(2025, 10, 26, 0, 30, 0, 0, time.UTC)
	r := newDigestRig(t, func(d *model.Digest) { d.At, d.Timezone, d.AddedAt = "02:30", "Europe/Berlin", night })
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
		r := newDigestRig(t, func(d *model.Digest) {
			d.AddedAt, d.Approver, d.Deadline, d.AtDeadline = due, analyst, "09:30", atDeadline
		})
		r.save(r.mentionAt(1, "Taslakta", due.Add(-time.Hour)), r.mentionAt(2, "Sonradan", due.Add(time.Minute)))
		storetest.Equal(t, "the wait", r.run(due, due), 90*time.Minute)
		storetest.Equal(t, "the wait later on", r.run(due, due.Add(time.Hour)), 30*time.Minute)
		r.got(analyst, "[[To approve] Taslakta]")
		r.got(first, "")
		return r
	}
	t.Run("what is approved is the draft", func(t *testing.T) {
		r := waiting(t, model.SendAnyway)
		_, err := r.courier.SendDigest(t.Context(), model.SenderInput{ID: r.digest.ID, Approved: true}, deadline.Add(-time.Minute), deadline.Add(-time.Minute))
		storetest.Must(t, err)
		storetest.Equal(t, "the wait", r.run(due, deadline), 0)
		storetest.Must(t, r.sendNow())
		r.got(first, "[Taslakta] [Sonradan]")
	})
	t.Run("an approval outlives a crash", func(t *testing.T) {
		r := waiting(t, model.Remind)
		r.edit(func(d *model.Digest) { d.Emails = append(d.Emails, "sonraki@example.com") })
		allow := r.db.RefuseWrites("sent_articles")
		_, err := r.courier.SendDigest(t.Context(), model.SenderInput{ID: r.digest.ID, Approved: true}, due, due)
		storetest.Equal(t, "it was cut off, and is owed", err != nil && r.stored().IsOwed(due), true)
		allow()
		r.got("sonraki@example.com", "")
		r.run(due, due.Add(time.Hour))
		r.got("sonraki@example.com", "[Taslakta]")
		storetest.Equal(t, "it is still owed", r.stored().IsOwed(due), false)
	})
	t.Run("an approver without an account is sent no draft", func(t *testing.T) {
		r := newDigestRig(t, func(d *model.Digest) { d.AddedAt, d.Approver = due, analyst })
		storetest.Must(t, r.db.SaveUsers(t.Context(), model.User{ID: "1", Email: analyst, Access: model.Access{Role: model.Analyst, CustomerIDs: []string{"başka"}}}))
		r.run(due, due)
		r.got(analyst, "")
		storetest.Equal(t, "the error", r.stored().Error, analyst+": "+errCannotApprove.Error())
	})
	t.Run("it goes anyway", func(t *testing.T) {
		r := waiting(t, model.SendAnyway)
		storetest.Equal(t, "the wait", r.run(due, deadline), 0)
		r.got(first, "[Taslakta]")
		storetest.Equal(t, "still waiting", r.stored().WaitingSince.IsZero(), true)
	})
	t.Run("one reminder, and then the next draft covers it", func(t *testing.T) {
		r := waiting(t, model.Remind)
		r.run(due, deadline)
		r.run(due, deadline)
		r.run(due.Add(24*time.Hour), due.Add(24*time.Hour))
		r.got(analyst, "[[Reminder: to approve] Taslakta] [[To approve] Sonradan Taslakta]")
		r.got(first, "")
	})
	t.Run("an approver who cannot be reached does not stop it", func(t *testing.T) {
		r := newDigestRig(t, func(d *model.Digest) { d.AddedAt, d.Approver, d.AtDeadline = due, analyst, model.SendAnyway })
		r.box.Refuse(analyst, 451)
		storetest.Equal(t, "the wait", r.run(due, due), announceAgain)
		r.run(due, due.Add(time.Hour))
		r.got(first, "[]")
	})
}

func TestADigestWhoseWatchesAreGoneWaitsForOthers(t *testing.T) {
	r := newDigestRig(t, func(d *model.Digest) { d.SectionIDs = []uint64{404} })
	r.save(r.mention(1, "Bekleyen", time.Hour))
	storetest.Equal(t, "the error", errors.Is(r.sendNow(), ErrNoSections), true)
	storetest.Equal(t, "the status", r.stored().Error, ErrNoSections.Error())
	r.edit(func(d *model.Digest) { d.SectionIDs = nil })
	storetest.Must(t, r.sendNow())
	r.got(first, "[Bekleyen]")
}

func TestAMailboxGetsOneDigestHoweverItIsWritten(t *testing.T) {
	r := newDigestRig(t, func(d *model.Digest) { d.Emails = []string{first, strings.ToUpper(first)} })
	storetest.Must(t, r.sendNow())
	storetest.Equal(t, "letters", len(r.box.Letters()), 1)
}

func TestWhatADigestShowsIsRecordedWithWhoGotIt(t *testing.T) {
	r := newDigestRig(t, nil)
	r.save(r.mention(1, "Giden", time.Hour))
	storetest.Must(t, r.sendNow())
	r.edit(func(d *model.Digest) { d.Emails = []string{"yeni@example.com"} })
	r.save(r.mention(2, "Sonraki", 0))
	storetest.Must(t, r.sendNow())
	_, err := r.db.SaveHidden(t.Context(), []store.Triaged{{WatchID: r.watch.ID, Article: 1}}, true)
	storetest.Must(t, err)
	for article, want := range map[uint64]string{1: first, 2: "yeni@example.com"} {
		recipients, err := r.db.RecipientsOf(t.Context(), []uint64{article})
		storetest.Must(t, err)
		storetest.Equal(t, "recipients", len(recipients), 1)
		storetest.Equal(t, "the recipient", recipients[0].Addressed, model.Addressed{Customer: "kıyı", Channel: model.DigestChannel, Target: want})
	}
}

func TestADigestThatSomeHaveHadIsOwedToTheOthers(t *testing.T) {
	r := newDigestRig(t, func(d *model.Digest) { d.Emails = []string{first, second} })
	now := time.Now()
	r.box.Refuse(second, 451)
	storetest.Equal(t, "the attempt fails", r.sendNow() != nil, true)
	storetest.Equal(t, "it is owed", r.stored().IsOwed(now), true)
	r.box.Refuse(second, 0)
	r.run(now, time.Now())
	storetest.Equal(t, "letters to each", fmt.Sprint(len(r.box.To(first)), len(r.box.To(second))), "1 1")
	storetest.Equal(t, "it is owed afterwards", r.stored().IsOwed(now), false)
}
