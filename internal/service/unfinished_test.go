package service

import (
	"context"
	"errors"
	"testing"
	"time"

	"go.temporal.io/sdk/client"

	"medya/internal/model"
	"medya/internal/store"
	"medya/internal/store/storetest"
	"medya/internal/temporal"
)

// sleepingTemporal takes wake-ups, and wakes nothing.
type sleepingTemporal struct{ client.Client }

func (sleepingTemporal) SignalWithStartWorkflow(context.Context, string, string, any, client.StartWorkflowOptions, any, ...any) (client.WorkflowRun, error) {
	return nil, errors.ErrUnsupported
}

func TestWhatIsListedAsInForceIsCarriedOut(t *testing.T) {
	db, ctx, now := storetest.Open(t), t.Context(), time.Now()
	w := db.PutWatches(model.Watch{Customer: "kıyı", Name: "lodos", Query: "lodos"})[0]
	var found store.Findings
	for i, title := range []string{"Lodos ilanı", "Lodos ve Karayel davası", "Lodos esti", "Lodos silinen"} {
		key := uint64(1 + i)
		text := model.Text{FeedID: 1, ItemKey: key, Article: key, Title: title, FirstSeen: now, Version: 1}
		found.Recent, found.Kept = append(found.Recent, text), append(found.Kept, text)
		found.Matches = append(found.Matches, store.Match{WatchID: w.ID, FeedID: 1, ItemKey: key, Article: key, Title: title, FirstSeen: now, Version: 1})
	}
	// This is all that a command has stored when it is killed at the worst moment.
	storetest.Must(t, errors.Join(
		db.SaveFindings(ctx, found), db.SaveRules(ctx, model.Rule{ID: 1, CustomerID: w.CustomerID, Query: "ilan", Hide: true, Pending: true}),
		db.SaveErasureRecord(ctx, &model.ErasureRecord{ID: 2, Standing: 2, At: now.Add(-settlesWithin), Pending: true}),
		db.SaveStandingErasure(ctx, model.StandingErasure{ID: 2, Query: "Karayel"}),
		db.SaveErasureRecord(ctx, &model.ErasureRecord{ID: 3, At: now, Keys: []uint64{4}, Pending: true}),
	))
	storetest.Must(t, New(Servers{db.Store, temporal.Client{Client: sleepingTemporal{}}}).As("test", Progress{}).FinishEdits(ctx))
	storetest.Same(t, "mentions", db.Strings("title", "medya.mentions"), "Lodos esti")
	isOwed, err := db.HasUnfinishedEdits(ctx)
	storetest.Equal(t, "anything is left", isOwed || err != nil, false)
}
