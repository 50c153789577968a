package coverage

import (
	"cmp"
	"context"
	"errors"
)

// FinishEdits carries out the erasures and applies the rules that a crash or Ctrl-C has cut off.
func (s Admin) FinishEdits(ctx context.Context) error {
	records, recordsErr := readErasureRecords(ctx, s.db)
	rules, rulesErr := ReadRules(ctx, s.db)
	err := cmp.Or(recordsErr, rulesErr)
	for _, record := range records {
		if record.Pending {
			err = errors.Join(err, s.finishErasure(ctx, record.ID))
		}
	}
	for _, rule := range rules {
		if rule.Pending {
			_, ruleErr := s.applyToPast(ctx, rule)
			err = errors.Join(err, ruleErr)
		}
	}
	return err
}
