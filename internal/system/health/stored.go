package health

import (
	"cmp"
	"context"
	"time"

	"medya/internal/db"
	"medya/internal/db/backup"
	"medya/internal/deliver/alert"
	"medya/internal/words"
)

// OfStored finds the troubles that last beyond the work that met them: of the mail server and of the backups.
func OfStored(ctx context.Context, conn *db.DB, now time.Time) (troubles []Trouble, err error) {
	fault, faultErr := alert.ReadMailServerFault(ctx, conn)
	if !fault.IsZero() {
		troubles = append(troubles, Trouble{Kind: MailServerDown, Message: words.New("No mail goes out, and it is tried again: %s", fault)})
	}
	backup, backupErr := backup.ReadLastBackup(ctx, conn)
	if !backup.Error.IsZero() {
		troubles = append(troubles, Trouble{Kind: BackupFailed, Message: words.New("The daily backup has failed, and is tried again: %s", backup.Error)})
	} else if backup.File != "" && now.Sub(backup.Made) > 48*time.Hour {
		troubles = append(troubles, Trouble{Kind: BackupFailed, Message: words.New("The last backup is more than two days old.")})
	}
	return troubles, cmp.Or(faultErr, backupErr)
}

// OfUnfinished finds what waits for a person: receivers that fail, and a restore that may have been cut off.
func OfUnfinished(ctx context.Context, conn *db.DB) (troubles []Trouble, err error) {
	restoring, restoreErr := backup.ReadUnfinishedRestore(ctx, conn)
	if !restoring.IsZero() {
		troubles = append(troubles, Trouble{
			Kind: RestoreCutOff, Message: words.New("A restore has begun and not finished, so data is missing and no daily backup is made. " +
				"Unless it is still running, run it again."),
		})
	}
	failing, failingErr := alert.CountFailingSenders(ctx, conn)
	if failing > 0 {
		troubles = append(troubles, Trouble{Kind: ReceiversFail, Message: words.New("Alerts and digests that fail or have a receiver switched off: %d", failing)})
	}
	return troubles, cmp.Or(restoreErr, failingErr)
}
