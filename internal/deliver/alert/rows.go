package alert

import (
	"cmp"
	"time"

	"medya/internal/customer"
	"medya/internal/deliver"
	"medya/internal/deliver/channel"
	"medya/internal/model"
)

type alertRow struct {
	ID         model.SenderID  `ch:"id"`
	WatchID    uint64          `ch:"watch_id"`
	CustomerID string          `ch:"customer_id"`
	Customer   string          `ch:"customer"`
	Watch      string          `ch:"watch"`
	Role       string          `ch:"role"`
	DossierID  model.SenderID  `ch:"dossier"`
	Channel    string          `ch:"channel"`
	Target     string          `ch:"target"`
	Secret     string          `ch:"secret"`
	PerStory   bool            `ch:"per_story"`
	Per        string          `ch:"per"`
	Outlets    uint32          `ch:"outlets"`
	Spike      string          `ch:"spike"`
	Kind       string          `ch:"kind"`
	Concerns   bool            `ch:"concerns"`
	Quiet      string          `ch:"quiet"`
	LetThrough []string        `ch:"let_through"`
	Timezone   string          `ch:"timezone"`
	AddedAt    time.Time       `ch:"added_at"`
	Language   string          `ch:"language"`
	Paused     bool            `ch:"paused"`
	ResumedAt  time.Time       `ch:"resumed_at"`
	Pauses     customer.Pauses `ch:"pauses"`
	Held       bool            `ch:"held"`
	Off        string          `ch:"off"`
	SendsFrom  time.Time       `ch:"sends_from"`
	Removed    bool            `ch:"removed"`
	Version    int64           `ch:"version"`
	deliver.StatusRow
}

func (row alertRow) Convert() Alert {
	return Alert{
		ID: row.ID, WatchID: row.WatchID, CustomerID: row.CustomerID, Customer: row.Customer, Watch: row.Watch, Role: row.Role, Channel: row.Channel,
		Target: row.Target, Secret: row.Secret, Per: row.per(), Outlets: row.Outlets, Spike: row.Spike,
		Kind: row.Kind, Concerns: row.Concerns, AddedAt: row.AddedAt, Language: row.Language, Paused: row.Paused, ResumedAt: row.ResumedAt,
		Pauses: row.Pauses, Held: row.Held, Off: row.Off, SendsFrom: row.SendsFrom, Removed: row.Removed, Version: row.Version,
		SenderStatus: row.StatusRow.Convert(), DossierID: row.DossierID, Quiet: row.Quiet, LetThrough: row.LetThrough,
		startCode: channel.StartCode(row.Channel, row.Target), zone: customer.Customer{Timezone: row.Timezone}.Zone(nil),
	}
}

func newAlertRow(a Alert) alertRow {
	return alertRow{
		ID: a.ID, WatchID: a.WatchID, CustomerID: a.CustomerID, Customer: a.Customer, Watch: a.Watch, Role: a.Role, Channel: a.Channel,
		Target: a.Target, Secret: a.Secret, PerStory: a.Per == string(PerStory), Per: a.Per, Outlets: a.Outlets, Spike: a.Spike, Kind: a.Kind,
		Concerns: a.Concerns, AddedAt: a.AddedAt, Language: a.Language, Paused: a.Paused, ResumedAt: a.ResumedAt, Pauses: a.Pauses, Held: a.Held,
		Off: a.Off, SendsFrom: a.SendsFrom, Removed: a.Removed, Version: a.Version, StatusRow: deliver.NewStatusRow(a.SenderStatus),
		DossierID: a.DossierID, Quiet: a.Quiet, LetThrough: a.LetThrough,
	}
}

// per also reads the rows of the first release, which had only per_story.
func (row alertRow) per() string {
	if row.PerStory {
		return string(PerStory)
	}
	return cmp.Or(row.Per, string(PerMention))
}
