package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"medya/internal/model"
	"medya/internal/store"
	"medya/internal/store/mirror"
	"medya/internal/temporal"
)

// settlesWithin is how long a poll that began before a standing erasure may still be storing what it matches.
const settlesWithin = time.Minute

// ErasureResult is what an erasure did.
type ErasureResult struct {
	model.ErasureRecord
	SentTo []model.Recipient `json:"sent_to"`
}

// Erase takes the articles down for good. Its record is stored first, so that a worker finishes what is cut off.
func (s Admin) Erase(ctx context.Context, plan PlannedErasure, reason string) (ErasureResult, error) {
	record := model.ErasureRecord{
		ID: model.NewSenderID(), At: time.Now(), Who: s.actor.Name, By: plan.by, Site: plan.site, Reason: reason,
		Keys: plan.Keys, Erased: uint64(len(plan.Items)), Pending: true,
	}
	err := s.edit(ctx, store.SettingsTurn, func(ctx context.Context) (changes []model.Change, err error) {
		if plan.Request.FromNowOn {
			changes, err = s.saveStanding(ctx, &record, plan.Request.Query)
		} else {
			err = s.store.SaveErasureRecord(ctx, &record)
		}
		if err != nil {
			return nil, err
		}
		change := model.Change{Action: "item erase", Subject: plan.subject, Detail: fmt.Sprint("held items: ", record.Erased), Reason: reason}
		return append(changes, change), s.store.Erase(ctx, record.Keys)
	})
	if err != nil {
		return ErasureResult{}, err
	} else if plan.Request.FromNowOn {
		mirror.AwaitWorkers()
	}
	if err := s.finishErasure(ctx, record.ID); err != nil {
		return ErasureResult{}, s.leftToWorker(ctx, err)
	}
	return s.ErasureRecord(ctx, record.ID.String())
}

// saveStanding stores the record, and then the standing erasure unless the query stands already.
func (s Admin) saveStanding(ctx context.Context, record *model.ErasureRecord, query string) ([]model.Change, error) {
	all, err := s.store.StandingErasures(ctx)
	if err != nil {
		return nil, err
	} else if at := slices.IndexFunc(all, func(e model.StandingErasure) bool { return e.Query == query }); at >= 0 {
		record.Standing = all[at].ID
		return nil, s.store.SaveErasureRecord(ctx, record)
	}
	record.Standing = record.ID
	if err := s.store.SaveErasureRecord(ctx, record); err != nil {
		return nil, err
	}
	changes := []model.Change{{Action: "item erase --from-now-on", Subject: record.Standing.String(), Reason: record.Reason}}
	return changes, s.store.SaveStandingErasure(ctx, model.StandingErasure{ID: record.Standing, Query: query, Reason: record.Reason, AddedAt: record.At})
}

// finishErasure may be repeated. For a standing erasure it takes in what has come since the plan was made.
func (s Admin) finishErasure(ctx context.Context, id model.SenderID) error {
	return s.store.WithLock(ctx, "erasure-"+id.String(), func(ctx context.Context) error {
		record, recordErr := s.store.ErasureRecord(ctx, id)
		standing, standingErr := s.store.StandingErasures(ctx)
		if err := cmp.Or(recordErr, standingErr); err != nil || !record.Pending {
			return err
		}
		at := slices.IndexFunc(standing, func(e model.StandingErasure) bool { return e.ID == record.Standing })
		record.Pending = at >= 0 && time.Since(record.At) < settlesWithin
		if err := s.store.Erase(ctx, record.Keys); err != nil {
			return err
		} else if at >= 0 {
			later, err := s.findErased(ctx, ErasureRequest{Query: standing[at].Query, FromNowOn: true})
			if err := cmp.Or(err, s.store.Erase(ctx, later.Keys)); err != nil {
				return err
			}
			record.Keys, record.Erased = append(record.Keys, later.Keys...), record.Erased+uint64(len(later.Items))
		}
		s.hurry(ctx, temporal.SweepWorkflow, temporal.CourierWorkflow)
		return s.store.SaveErasureRecord(ctx, &record)
	})
}

// ErasureRecords lists the erasures that have been ordered, the latest first.
func (s Admin) ErasureRecords(ctx context.Context) ([]model.ErasureRecord, error) {
	return s.store.ErasureRecords(ctx)
}

// ErasureRecord finds an erasure, with all who were sent what it erased.
func (s Admin) ErasureRecord(ctx context.Context, id string) (result ErasureResult, err error) {
	number, _ := model.ParseSenderID(id) // nothing has the ID 0
	result.ErasureRecord, err = s.store.ErasureRecord(ctx, number)
	if errors.Is(err, model.ErrNotFound) {
		return result, &NotFoundError{AnErasure, id}
	} else if err != nil {
		return result, err
	}
	result.SentTo, err = s.store.RecipientsOf(ctx, result.Keys)
	return result, err
}

// StandingErasures lists those that keep later items out.
func (s Admin) StandingErasures(ctx context.Context) ([]model.StandingErasure, error) {
	return s.store.StandingErasures(ctx)
}

// LiftErasure lets later items in again, and forgets the query. What was kept out stays out.
func (s Admin) LiftErasure(ctx context.Context, id, reason string) (lifted model.StandingErasure, err error) {
	err = s.edit(ctx, store.SettingsTurn, func(ctx context.Context) ([]model.Change, error) {
		all, readErr := s.store.StandingErasures(ctx)
		idOf := func(e model.StandingErasure) string { return e.ID.String() }
		lifted, err = pick(AnErasure, id, all, idOf, idOf)
		if err := cmp.Or(readErr, err); err != nil {
			return nil, err
		}
		changes := []model.Change{{Action: "erasure lift", Subject: idOf(lifted), Reason: reason}}
		return changes, s.store.SaveStandingErasure(ctx, model.StandingErasure{ID: lifted.ID, Lifted: true, Version: lifted.Version})
	})
	if err == nil {
		mirror.AwaitWorkers()
		s.hurry(ctx, temporal.SweepWorkflow)
	}
	return lifted, err
}
