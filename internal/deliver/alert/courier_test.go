package alert

import (
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db/dbtest"
	"medya/internal/deliver"
	"medya/internal/deliver/channel"
	"medya/internal/model"
	"medya/internal/simulator/mailbox"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

// rig is a courier and a customer with one watch.
type rig struct {
	t       *testing.T
	db      dbtest.Database
	courier *Courier
	watch   customer.Watch
}

func newRig(t *testing.T) *rig {
	t.Helper()
	db := dbtest.Open(t)
	return &rig{
		t: t, db: db, watch: db.PutWatches(customer.Watch{Customer: "kıyı", Name: "baraj", Query: "baraj"})[0],
		courier: &Courier{Outbox: db.Outbox()},
	}
}

func (r *rig) mention(article uint64, title string, age time.Duration) coverage.Match {
	return dbtest.Mention(r.watch, article, title, age)
}

type call struct {
	Type, ID, Title string
	MentionID       string `json:"mention_id"`
	Watches         []string
	Outlets         int
	Message         string
	Events          []struct {
		Title   string
		Outlets int
	}
}

// receiver is the far end of a webhook alert.
type receiver struct {
	alert model.SenderID

	mu                sync.Mutex
	refuses           func(call) bool
	accepted, refused []call
}

func (r *rig) addAlert(perStory bool) *receiver {
	r.t.Helper()
	hook := &receiver{alert: model.NewSenderID()}
	server := httptest.NewServer(hook)
	r.t.Cleanup(server.Close)
	dbtest.Must(r.t, SaveAlerts(r.t.Context(), r.db.DB, Alert{
		ID: hook.alert, WatchID: r.watch.ID, Channel: channel.Webhook, Target: server.URL, Secret: channel.NewSecret(),
		Per: string(map[bool]Per{false: PerMention, true: PerStory}[perStory]), AddedAt: time.Now().Add(-24 * time.Hour),
	}))
	return hook
}

func (h *receiver) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	h.mu.Lock()
	defer h.mu.Unlock()
	var c call
	if err := json.NewDecoder(request.Body).Decode(&c); err != nil || h.refuses != nil && h.refuses(c) {
		h.refused = append(h.refused, c)
		w.WriteHeader(http.StatusBadGateway)
		return
	}
	h.accepted = append(h.accepted, c)
}

func (h *receiver) refuse(which func(call) bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.refuses = which
}

func (h *receiver) calls() (accepted, refused []call) {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.accepted), slices.Clone(h.refused)
}

func (h *receiver) got() (summaries []string) {
	accepted, _ := h.calls()
	for _, c := range accepted {
		summaries = append(summaries, strings.TrimSpace(c.Type+" "+c.Title))
	}
	return summaries
}

// send returns the number of events delivered.
func (r *rig) send(hook *receiver) int {
	r.t.Helper()
	sent, err := r.courier.SendAlert(r.t.Context(), hook.alert)
	dbtest.Must(r.t, err)
	return sent.Events
}

func (r *rig) failToSend(hook *receiver) {
	r.t.Helper()
	if _, err := r.courier.SendAlert(r.t.Context(), hook.alert); !errors.As(err, new(deliver.ReceiverError)) {
		r.t.Fatalf("got %v, want the receiver's failure", err)
	}
}

func (r *rig) busy() int {
	r.t.Helper()
	busy, err := r.courier.Busy(r.t.Context())
	dbtest.Must(r.t, err)
	return len(busy)
}

func TestAFailingReceiverHoldsUpNobodyAndCatchesUp(t *testing.T) {
	r := newRig(t)
	well, down := r.addAlert(false), r.addAlert(false)
	r.db.PutMentions(r.mention(1, "Bir", 3*time.Hour), r.mention(2, "İki", 2*time.Hour))
	dbtest.Equal(t, "busy alerts", r.busy(), 2)
	down.refuse(func(c call) bool { return c.Title == "İki" })
	r.send(well)
	r.failToSend(down)

	dbtest.Equal(t, "busy alerts while one is behind", r.busy(), 1)
	cursor, err := readCursor(t.Context(), r.db.DB)
	dbtest.Must(t, err)
	if time.Since(cursor.Until) > time.Hour {
		t.Fatalf("the shared cursor is held at %s", cursor.Until)
	}

	down.refuse(nil)
	r.send(down)
	dbtest.Equal(t, "events after catching up", r.send(down), 0)
	dbtest.Equal(t, "busy alerts after catching up", r.busy(), 0)
	dbtest.Same(t, "the working receiver", well.got(), "mention Bir", "mention İki")
	dbtest.Same(t, "the receiver that failed", down.got(), "mention Bir", "mention İki")
	accepted, refused := down.calls()
	dbtest.Equal(t, "the ID of the repeated message", accepted[len(accepted)-1].ID, refused[0].ID)
}

func TestAnEventThatIsAlwaysRefusedDoesNotBarTheOthers(t *testing.T) {
	r := newRig(t)
	hook := r.addAlert(false)
	r.db.PutMentions(r.mention(1, "Zehir", time.Hour), r.mention(2, "İki", time.Minute))
	hook.refuse(func(c call) bool { return c.Title == "Zehir" })
	dbtest.Must(t, deliver.SaveSenderStatus(t.Context(), r.db.DB, hook.alert, deliver.SenderStatus{Failures: steadyRetries + 1}))
	r.failToSend(hook)
	r.failToSend(hook)
	dbtest.Same(t, "delivered", hook.got(), "mention İki")
}

func TestOnlyNewsFoundSinceTheAlertWasAddedIsSent(t *testing.T) {
	r := newRig(t)
	hook, lookedBack := r.addAlert(false), r.mention(2, "Arşivden", time.Minute)
	lookedBack.Alertable = false
	r.db.PutMentions(r.mention(1, "Dünden", 25*time.Hour), lookedBack, r.mention(3, "Yeni", time.Minute))
	r.send(hook)
	dbtest.Same(t, "delivered", hook.got(), "mention Yeni")
}

func TestAStoryIsSentOnce(t *testing.T) {
	r := newRig(t)
	hook := r.addAlert(true)
	second, third := r.mention(2, "Kopya", 2*time.Minute), r.mention(3, "Geç kopya", time.Minute)
	second.Story, second.Outlet, third.Story = 1, "ajans.example", 1
	r.db.PutMentions(r.mention(1, "İlk", 3*time.Minute), second)
	r.send(hook)
	r.db.PutMentions(third, r.mention(4, "Başka", time.Minute))
	r.send(hook)
	dbtest.Same(t, "delivered", hook.got(), "story İlk", "story Başka")
	if accepted, _ := hook.calls(); len(accepted) > 0 {
		dbtest.Equal(t, "outlets", accepted[0].Outlets, 2)
	}
}

func TestOnlyWhatWasSentIsRetractedOnceAndWithoutText(t *testing.T) {
	for name, withdraw := range map[string]func(r *rig, article uint64) error{
		"a takedown": func(r *rig, article uint64) error {
			now := time.Now()
			return coverage.SaveTakedowns(r.t.Context(), r.db.DB, []coverage.Takedown{{Article: article, At: now.Add(-time.Hour), Version: now.UnixMicro()}})
		},
		"an erasure": func(r *rig, article uint64) error {
			return coverage.SaveErasedKeys(r.t.Context(), r.db.DB, []uint64{article})
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			hook := r.addAlert(false)
			r.db.PutMentions(r.mention(1, "Gönderilen", time.Hour))
			r.send(hook)
			dbtest.Equal(t, "busy alerts once it is sent", r.busy(), 0)
			r.db.PutMentions(r.mention(2, "Bekleyen", 0))
			dbtest.Must(t, errors.Join(withdraw(r, 1), withdraw(r, 2)))
			dbtest.Equal(t, "busy alerts", r.busy(), 1)
			r.send(hook)
			r.send(hook)
			dbtest.Same(t, "delivered", hook.got(), "mention Gönderilen", "retraction")
			accepted, _ := hook.calls()
			dbtest.Equal(t, "the mention retracted", accepted[len(accepted)-1].MentionID, accepted[0].MentionID)
		})
	}
}

const first = "bir@musteri.example"

func (r *rig) listenSMTP() *mailbox.Mailbox {
	r.t.Helper()
	box, err := mailbox.ListenSMTP(r.t.Context())
	dbtest.Must(r.t, err)
	r.courier.Sender.SMTP, err = channel.ParseSMTP(box.URL())
	dbtest.Must(r.t, err)
	return box
}
