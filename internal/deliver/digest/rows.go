package digest

import (
	"time"

	"medya/internal/deliver"
	"medya/internal/model"
)

type digestRow struct {
	ID                model.SenderID `ch:"id"`
	CustomerID        string         `ch:"customer"`
	Customer          string         `ch:"customer_name"`
	CustomerIsPaused  bool           `ch:"customer_paused"`
	CustomerResumedAt time.Time      `ch:"customer_resumed"`
	Emails            []string       `ch:"emails"`
	Every             string         `ch:"every"`
	At                string         `ch:"at"`
	Timezone          string         `ch:"timezone"`
	Language          string         `ch:"language"`
	Paused            bool           `ch:"paused"`
	Report            bool           `ch:"report"`
	SectionIDs        []uint64       `ch:"sections"`
	LeftOutIDs        []uint64       `ch:"left_out"`
	Note              string         `ch:"note"`
	NotedAt           time.Time      `ch:"noted_at"`
	Approver          string         `ch:"approver"`
	Deadline          string         `ch:"deadline"`
	AtDeadline        string         `ch:"at_deadline"`
	AddedAt           time.Time      `ch:"added_at"`
	Removed           bool           `ch:"removed"`
	Version           int64          `ch:"version"`
	deliver.StatusRow
}

func (row digestRow) Convert() Digest {
	return Digest{
		ID: row.ID, CustomerID: row.CustomerID, Customer: row.Customer, CustomerIsPaused: row.CustomerIsPaused,
		CustomerResumedAt: row.CustomerResumedAt, Emails: row.Emails, Every: row.Every, At: row.At, Timezone: row.Timezone,
		Language: row.Language, Paused: row.Paused, Report: row.Report, SectionIDs: row.SectionIDs, LeftOutIDs: row.LeftOutIDs,
		Note: row.Note, NotedAt: row.NotedAt, Approver: row.Approver, Deadline: row.Deadline, AtDeadline: row.AtDeadline,
		AddedAt: row.AddedAt, Removed: row.Removed, Version: row.Version, SenderStatus: row.StatusRow.Convert(),
	}
}

func newDigestRow(d Digest) digestRow {
	return digestRow{
		ID: d.ID, CustomerID: d.CustomerID, Customer: d.Customer, CustomerIsPaused: d.CustomerIsPaused,
		CustomerResumedAt: d.CustomerResumedAt, Emails: d.Emails, Every: d.Every, At: d.At, Timezone: d.Timezone,
		Language: d.Language, Paused: d.Paused, Report: d.Report, SectionIDs: d.SectionIDs, LeftOutIDs: d.LeftOutIDs, Note: d.Note,
		NotedAt: d.NotedAt, Approver: d.Approver, Deadline: d.Deadline, AtDeadline: d.AtDeadline, AddedAt: d.AddedAt,
		Removed: d.Removed, Version: d.Version, StatusRow: deliver.NewStatusRow(d.SenderStatus),
	}
}
