package dbtest

import (
	"context"
	"time"

	"go.temporal.io/sdk/client"

	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/deliver"
	"medya/internal/temporal"
)

// Mention is one of a watch that was found some time ago, may be alerted, and is a story of its own.
func Mention(w customer.Watch, article uint64, title string, age time.Duration) coverage.Match {
	at := time.Now().Add(-age)
	return coverage.Match{
		WatchID: w.ID, Article: article, Story: article, Source: "gazete.example", Outlet: "gazete.example", Title: title, Link: "https://gazete.example/haber",
		FirstSeen: at, FoundAt: at, Alertable: true, Version: 1,
	}
}

// PutMentions saves mentions without their items.
func (db Database) PutMentions(mentions ...coverage.Match) {
	db.t.Helper()
	Must(db.t, coverage.SaveFindings(db.t.Context(), db.DB, coverage.Findings{Matches: mentions}))
}

// Outbox is for a courier that has no mail server, and works in UTC.
func (db Database) Outbox() *deliver.Outbox {
	return &deliver.Outbox{DB: db.DB, Zone: func() *time.Location { return time.UTC }, Failed: func(string) {}}
}

// asleep stands for a Temporal whose workflows need no waking.
type asleep struct{ client.Client }

func (asleep) SignalWithStartWorkflow(context.Context, string, string, any, client.StartWorkflowOptions, any, ...any) (client.WorkflowRun, error) {
	return nil, nil
}

// Analyst decides of all customers' coverage.
func (db Database) Analyst() coverage.Analyst {
	actor := caller.Actor{Name: "test", Access: caller.Access{Role: caller.Analyst, AllCustomers: true}}
	return coverage.NewAnalyst(caller.New(caller.Servers{DB: db.DB, Temporal: temporal.Client{Client: asleep{}}}).WithActor(actor))
}
