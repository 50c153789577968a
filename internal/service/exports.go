package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"medya/internal/deliver/export"
	"medya/internal/model"
	"medya/internal/store"
)

// Bounds on the downloads of the pages and the API. The exports of `medya mentions` have none.
const (
	// maxDownloaded is as many mentions as a workbook holds.
	maxDownloaded = 1<<20 - 1
	DownloadTime  = 20 * time.Minute
)

// TooManyError refuses a download of more mentions than its Most.
type TooManyError struct{ Most int }

func (e *TooManyError) Error() string {
	return fmt.Sprintf("an export holds at most %d mentions", e.Most)
}

// ExportMentions writes the mentions that a filter picks as export.CSV or export.XLSX, with times in the stored zone.
func (s Admin) ExportMentions(ctx context.Context, w io.Writer, filter model.MentionFilter, format string, separator rune) error {
	return writeMentions(ctx, s.store, w, filter, format, separator)
}

// Download makes the whole file before any is sent, so that a slow reader holds no connection to ClickHouse.
func (s *Service) Download(ctx context.Context, filter model.MentionFilter, format string, separator rune) (io.ReadSeekCloser, error) {
	done, err := s.enter(ctx, s.limits.exporting) // which leaves a connection for others
	if err != nil {
		return nil, err
	}
	defer done()
	source, filter := s.store.For(store.Exports), s.within(filter)
	if n, err := source.CountMentions(ctx, filter); err != nil {
		return nil, err
	} else if n > maxDownloaded {
		return nil, &TooManyError{maxDownloaded}
	}
	file, err := os.CreateTemp("", "medya-export")
	if err != nil {
		return nil, err
	}
	_ = os.Remove(file.Name()) // so that not even a crash leaves its text behind
	writeErr := writeMentions(ctx, source, file, filter, format, separator)
	_, seekErr := file.Seek(0, io.SeekStart)
	if err := cmp.Or(writeErr, seekErr); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

func writeMentions(ctx context.Context, source *store.Store, w io.Writer, filter model.MentionFilter, format string, separator rune) error {
	zone, err := source.Zone(ctx)
	if err != nil {
		return err
	}
	file, err := export.New(w, format, zone, separator)
	if err != nil {
		return asInvalid(err)
	}
	return errors.Join(source.EachMention(ctx, filter, file.Write), file.Close())
}
