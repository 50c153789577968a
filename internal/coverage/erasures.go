package coverage

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"medya/internal/caller"
	"medya/internal/db"
	"medya/internal/model"
	"medya/internal/temporal"
	"medya/internal/words"
)

// SettlesWithin is how long a poll that began before a standing erasure may still be storing what it matches.
const SettlesWithin = time.Minute

// ErasureResult is what an erasure did.
type ErasureResult struct {
	ErasureRecord
	SentTo []Recipient `json:"sent_to"`
}

// Erase takes the articles down for good. Its record is stored first, so that a worker finishes what is cut off.
func (s Admin) Erase(ctx context.Context, plan PlannedErasure, reason string) (ErasureResult, error) {
	record := ErasureRecord{
		ID: model.NewSenderID(), At: time.Now(), Who: s.caller.Actor.Name, By: plan.by, Site: plan.site, Reason: reason,
		Keys: plan.Keys, Erased: uint64(len(plan.Items)), Pending: true,
	}
	err := s.caller.Edit(ctx, db.SettingsLock, func(ctx context.Context) (changes []caller.Change, err error) {
		if plan.Request.FromNowOn {
			changes, err = s.saveStanding(ctx, &record, plan.Request.Query)
		} else {
			err = SaveErasureRecord(ctx, s.db, &record)
		}
		if err != nil {
			return nil, err
		}
		change := caller.Change{Action: "item erase", Subject: plan.subject, Detail: words.New("held items: %d", record.Erased), Reason: words.Verbatim(reason)}
		return append(changes, change), SaveErasedKeys(ctx, s.db, record.Keys)
	})
	if err != nil {
		return ErasureResult{}, err
	} else if plan.Request.FromNowOn {
		caller.AwaitMirrors()
	}
	if err := s.finishErasure(ctx, record.ID); err != nil {
		return ErasureResult{}, s.caller.LeftToWorker(ctx, err)
	}
	return s.ErasureRecord(ctx, record.ID.String())
}

// saveStanding stores the record, and then the standing erasure unless the query stands already.
func (s Admin) saveStanding(ctx context.Context, record *ErasureRecord, query string) ([]caller.Change, error) {
	all, err := ReadStandingErasures(ctx, s.db)
	if err != nil {
		return nil, err
	} else if at := slices.IndexFunc(all, func(e StandingErasure) bool { return e.Query == query }); at >= 0 {
		record.Standing = all[at].ID
		return nil, SaveErasureRecord(ctx, s.db, record)
	}
	record.Standing = record.ID
	if err := SaveErasureRecord(ctx, s.db, record); err != nil {
		return nil, err
	}
	changes := []caller.Change{{Action: "item erase --from-now-on", Subject: standingSubject(record.Standing), Reason: words.Verbatim(record.Reason)}}
	return changes, SaveStandingErasure(ctx, s.db, StandingErasure{ID: record.Standing, Query: query, Reason: record.Reason, AddedAt: record.At})
}

// finishErasure may be repeated. For a standing erasure it takes in what has come since the plan was made.
func (s Admin) finishErasure(ctx context.Context, id model.SenderID) error {
	return s.db.WithJobLock(ctx, "erasure-"+id.String(), func(ctx context.Context) error {
		record, recordErr := readErasureRecord(ctx, s.db, id)
		standing, standingErr := ReadStandingErasures(ctx, s.db)
		if err := cmp.Or(recordErr, standingErr); err != nil || !record.Pending {
			return err
		}
		at := slices.IndexFunc(standing, func(e StandingErasure) bool { return e.ID == record.Standing })
		record.Pending = at >= 0 && time.Since(record.At) < SettlesWithin
		if err := SaveErasedKeys(ctx, s.db, record.Keys); err != nil {
			return err
		} else if at >= 0 {
			later, err := s.findErased(ctx, ErasureRequest{Query: standing[at].Query, FromNowOn: true})
			if err := cmp.Or(err, SaveErasedKeys(ctx, s.db, later.Keys)); err != nil {
				return err
			}
			record.Keys, record.Erased = append(record.Keys, later.Keys...), record.Erased+uint64(len(later.Items))
		}
		s.caller.WakeWorkflows(ctx, temporal.SweepWorkflow, temporal.CourierWorkflow)
		return SaveErasureRecord(ctx, s.db, &record)
	})
}

// ErasureRecords lists the erasures that have been ordered, the latest first.
func (s Admin) ErasureRecords(ctx context.Context) ([]ErasureRecord, error) {
	return readErasureRecords(ctx, s.db)
}

// ErasureRecord finds an erasure, with all who were sent what it erased.
func (s Admin) ErasureRecord(ctx context.Context, id string) (result ErasureResult, err error) {
	number, _ := model.ParseSenderID(id) // nothing has the ID 0
	result.ErasureRecord, err = readErasureRecord(ctx, s.db, number)
	if errors.Is(err, model.ErrNotFound) {
		return result, &caller.NotFoundError{Noun: caller.AnErasure, Name: id}
	} else if err != nil {
		return result, err
	}
	result.SentTo, err = ReadRecipientsOf(ctx, s.db, result.Keys)
	return result, err
}

// StandingErasures lists those that keep later items out.
func (s Admin) StandingErasures(ctx context.Context) ([]StandingErasure, error) {
	return ReadStandingErasures(ctx, s.db)
}

// LiftErasure lets later items in again, and forgets the query. What was kept out stays out.
func (s Admin) LiftErasure(ctx context.Context, id, reason string) (lifted StandingErasure, err error) {
	err = s.caller.Edit(ctx, db.SettingsLock, func(ctx context.Context) ([]caller.Change, error) {
		all, readErr := ReadStandingErasures(ctx, s.db)
		idOf := func(e StandingErasure) string { return e.ID.String() }
		lifted, err = caller.Pick(caller.AnErasure, id, all, idOf, idOf)
		if err := cmp.Or(readErr, err); err != nil {
			return nil, err
		}
		changes := []caller.Change{{Action: "erasure lift", Subject: standingSubject(lifted.ID), Reason: words.Verbatim(reason)}}
		return changes, SaveStandingErasure(ctx, s.db, StandingErasure{ID: lifted.ID, Lifted: true, Version: lifted.Version})
	})
	if err == nil {
		caller.AwaitMirrors()
		s.caller.WakeWorkflows(ctx, temporal.SweepWorkflow)
	}
	return lifted, err
}

func standingSubject(id model.SenderID) words.Message {
	return words.New("a query").WithEnglish(id.String())
}
