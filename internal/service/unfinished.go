package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"medya/internal/temporal"
)

// FinishEdits carries out the erasures and applies the rules that a crash or Ctrl-C has cut off.
func (s Admin) FinishEdits(ctx context.Context) error {
	records, recordsErr := s.store.ErasureRecords(ctx)
	rules, rulesErr := s.store.Rules(ctx)
	err := cmp.Or(recordsErr, rulesErr)
	for _, record := range records {
		if record.Pending {
			err = errors.Join(err, s.finishErasure(ctx, record.ID))
		}
	}
	for _, rule := range rules {
		if rule.Pending {
			_, ruleErr := s.applyToPast(ctx, rule.ID)
			err = errors.Join(err, ruleErr)
		}
	}
	return err
}

// leftToWorker is for an edit that is stored, but was cut off before it had reached all that is past.
func (s *Service) leftToWorker(ctx context.Context, cause error) error {
	s.hurry(context.WithoutCancel(ctx), temporal.RosterWorkflow)
	return fmt.Errorf("it is saved, and a worker does the rest: %w", cause)
}
