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

// ExportMentions writes the mentions that a filter picks, with times in the stored zone.
func (s Admin) ExportMentions(ctx context.Context, w io.Writer, filter model.MentionFilter, layout export.Layout) error {
	return writeMentions(ctx, s.store, w, filter, layout)
}

// Download is a file that is ready to be sent. Closing it deletes it.
type Download struct {
	io.ReadSeekCloser
	Name, MediaType string
}

// DownloadMentions exports the mentions that a filter picks.
func (s *Service) DownloadMentions(ctx context.Context, filter model.MentionFilter, layout export.Layout) (Download, error) {
	name, err := s.exportName(ctx, filter, layout)
	if err != nil {
		return Download{}, err
	}
	filter = s.within(filter)
	file, err := s.prepare(ctx, func(source *store.Store, w io.Writer) error {
		if n, err := source.CountMentions(ctx, filter); err != nil {
			return err
		} else if n > maxDownloaded {
			return &TooManyError{maxDownloaded}
		}
		return writeMentions(ctx, source, w, filter, layout)
	})
	return Download{file, name, export.MediaTypes[layout.Format]}, err
}

// exportName names the customer, the watch and the period, as far as the filter or the actor's rights single them out.
func (s *Service) exportName(ctx context.Context, filter model.MentionFilter, layout export.Layout) (string, error) {
	owner := filter.Customer
	if filter.WatchID != 0 {
		w, err := s.WatchByID(ctx, filter.WatchID)
		if err != nil {
			return "", err
		}
		owner = w.Customer + " " + w.Name
	} else if owner == "" && len(s.actor.Customers) == 1 {
		owner = s.actor.Customers[0]
	}
	zone, err := s.store.Zone(ctx)
	if err != nil {
		return "", err
	}
	return layout.FileName(owner, model.Span{Since: filter.Since, Until: cmp.Or(filter.Until, time.Now())}.In(zone)), nil
}

// prepare makes a whole file before any is sent, so that a slow reader holds no connection to ClickHouse.
func (s *Service) prepare(ctx context.Context, write func(source *store.Store, w io.Writer) error) (io.ReadSeekCloser, error) {
	done, err := s.enter(ctx, s.limits.exporting) // which leaves a connection for others
	if err != nil {
		return nil, err
	}
	defer done()
	file, err := os.CreateTemp("", "medya-export")
	if err != nil {
		return nil, err
	}
	_ = os.Remove(file.Name()) // so that not even a crash leaves its text behind
	writeErr := write(s.store.For(store.Exports), file)
	_, seekErr := file.Seek(0, io.SeekStart)
	if err := cmp.Or(writeErr, seekErr); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

func writeMentions(ctx context.Context, source *store.Store, w io.Writer, filter model.MentionFilter, layout export.Layout) error {
	zone, err := source.Zone(ctx)
	if err != nil {
		return err
	}
	file, err := export.New(w, layout, zone)
	if err != nil {
		return asInvalid(err)
	}
	return errors.Join(source.EachMention(ctx, filter, file.Write), file.Close())
}
