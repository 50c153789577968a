package health

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"medya/internal/model"
	"medya/internal/store"
)

// OfStored finds the troubles that last beyond the work that met them: of the mail server and of the backups.
func OfStored(ctx context.Context, s *store.Store, now time.Time) (troubles []model.Trouble, err error) {
	fault, faultErr := s.MailServerFault(ctx)
	if fault != "" {
		troubles = append(troubles, model.Trouble{Kind: model.MailServerDown, Message: "No mail goes out, and it is tried again: " + fault})
	}
	backup, backupErr := s.LastBackup(ctx)
	if backup.Error != "" {
		troubles = append(troubles, model.Trouble{Kind: model.BackupFailed, Message: "The daily backup has failed, and is tried again: " + backup.Error})
	} else if backup.File != "" && now.Sub(backup.Made) > 48*time.Hour {
		troubles = append(troubles, model.Trouble{Kind: model.BackupFailed, Message: "The last backup is more than two days old."})
	}
	return troubles, cmp.Or(faultErr, backupErr)
}

// OfUnfinished finds what waits for a person: receivers that fail, and a restore that may have been cut off.
func OfUnfinished(ctx context.Context, s *store.Store) (troubles []model.Trouble, err error) {
	restoring, restoreErr := s.UnfinishedRestore(ctx)
	if !restoring.IsZero() {
		troubles = append(troubles, model.Trouble{Kind: model.RestoreCutOff, Message: "A restore has begun and not finished, so data is missing and no daily backup is made. Unless it is still running, run it again."})
	}
	failing, failingErr := s.CountFailingSenders(ctx)
	if failing > 0 {
		troubles = append(troubles, model.Trouble{Kind: model.ReceiversFail, Message: fmt.Sprintf("Alerts and digests that fail or have a receiver switched off: %d", failing)})
	}
	return troubles, cmp.Or(restoreErr, failingErr)
}
