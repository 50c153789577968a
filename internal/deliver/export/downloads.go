package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/db"
	"medya/internal/model"
	"medya/internal/settings"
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

// Write writes the mentions or articles that a filter picks, with times in the stored zone.
func (s Admin) Write(ctx context.Context, w io.Writer, filter coverage.Filter, layout Layout) error {
	filter.ByArticle = layout.ByArticle
	q, err := coverage.NewQuery(ctx, s.db, filter)
	if err != nil {
		return err
	}
	return write(ctx, s.db, w, q, layout)
}

// Download is a file that is ready to be sent. Closing it deletes it.
type Download struct {
	io.ReadSeekCloser
	Name, MediaType string
}

// Download exports the mentions or articles that a filter picks.
func (s Reader) Download(ctx context.Context, filter coverage.Filter, layout Layout) (Download, error) {
	name, err := s.exportName(ctx, filter, layout)
	if err != nil {
		return Download{}, err
	}
	filter.ByArticle = layout.ByArticle
	file, err := s.PrepareFile(ctx, func(conn *db.DB, w io.Writer) error {
		q, err := coverage.NewQuery(ctx, conn, s.coverage.Within(filter))
		if err != nil {
			return err
		}
		count := q.CountMentions
		if layout.ByArticle {
			count = q.CountArticles
		}
		if n, err := count(ctx); err != nil {
			return err
		} else if n > maxDownloaded {
			return &TooManyError{maxDownloaded}
		}
		return write(ctx, conn, w, q, layout)
	})
	return Download{file, name, MediaTypes[layout.Format]}, err
}

// exportName names the customer, the watch and the period, as far as the filter or the actor's rights single them out.
func (s Reader) exportName(ctx context.Context, filter coverage.Filter, layout Layout) (string, error) {
	owner := filter.Customer
	if filter.WatchID != 0 {
		w, err := s.customers.WatchByID(ctx, filter.WatchID)
		if err != nil {
			return "", err
		}
		owner = w.Customer + " " + w.Name
	} else if owner == "" && len(s.caller.Actor.Customers) == 1 {
		owner = s.caller.Actor.Customers[0]
	}
	zone, err := settings.ReadZone(ctx, s.db)
	if err != nil {
		return "", err
	}
	return layout.FileName(owner, model.Span{Since: filter.Since, Until: cmp.Or(filter.Until, time.Now())}.In(zone)), nil
}

// PrepareFile makes a whole file before any is sent, so that a slow reader holds no connection to ClickHouse.
func (s Reader) PrepareFile(ctx context.Context, write func(conn *db.DB, w io.Writer) error) (io.ReadSeekCloser, error) {
	done, err := s.caller.AdmitExport(ctx)
	if err != nil {
		return nil, err
	}
	defer done()
	file, err := os.CreateTemp("", "medya-export")
	if err != nil {
		return nil, err
	}
	_ = os.Remove(file.Name()) // so that not even a crash leaves its text behind
	writeErr := write(s.db.WithPool(db.Exports), file)
	_, seekErr := file.Seek(0, io.SeekStart)
	if err := cmp.Or(writeErr, seekErr); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

func write(ctx context.Context, conn *db.DB, w io.Writer, q coverage.Query, layout Layout) error {
	zone, err := settings.ReadZone(ctx, conn)
	if err != nil {
		return err
	}
	file, err := New(w, layout, zone)
	if err != nil {
		return caller.AsInvalid(err)
	}
	if layout.ByArticle {
		return errors.Join(q.EachArticle(ctx, false, file.Write), file.Close())
	}
	return errors.Join(q.EachMention(ctx, func(m coverage.Mention) error { return file.Write(coverage.Article{ID: m.ID, Mention: m}) }), file.Close())
}
