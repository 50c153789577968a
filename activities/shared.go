package activities

import (
	"context"
	"errors"
	"net/url"
	"sync"
	"time"

	"medya/internal/coverage"
	"medya/internal/coverage/dossier"
	"medya/internal/crawl"
	"medya/internal/crawl/lanes"
	"medya/internal/db"
	"medya/internal/deliver"
	"medya/internal/deliver/alert"
	"medya/internal/deliver/digest"
	"medya/internal/match"
	"medya/internal/model"
	"medya/internal/service"
	"medya/internal/settings"
	"medya/internal/source"
	"medya/internal/temporal"
)

// Shared holds the activities that any worker may run.
type Shared struct {
	DB       *db.DB
	Temporal temporal.Client
	// Schedule is that of feeds that name none.
	Schedule  string
	Ingester  *match.Ingester
	Outbox    *deliver.Outbox
	Alerts    *alert.Courier
	Digests   *digest.Courier
	Grouping  *match.Grouping
	Escalator *alert.Escalator
	Dossiers  *dossier.Filler
	Service   service.Admin

	// calls holds the timers of wakeIn.
	calls sync.Map
}

// Rest says how long a workflow that works in rounds sleeps: Most, or if it is woken, Least.
type Rest struct{ Least, Most time.Duration }

// Sweep deletes from the disk the text that the views already hide.
func (a *Shared) Sweep(ctx context.Context) (Rest, error) {
	ctx, stop := keepAlive(ctx)
	defer stop()
	started := time.Now()
	settings, err := settings.Read(ctx, a.DB)
	if err != nil {
		return Rest{}, err
	}
	// An expiry that was set in advance has come, and its headline is about to go.
	if err := coverage.WithdrawCopies(ctx, a.DB); err != nil {
		return Rest{}, err
	}
	err = coverage.Sweep(ctx, a.DB, settings.Retention)
	most := max(settings.Margin()/3, 2*time.Second)
	return Rest{Least: min(10*time.Since(started), most), Most: most}, err
}

// FinishEdits carries out the set-ups, erasures and rules that were cut off.
func (a *Shared) FinishEdits(ctx context.Context) error {
	ctx, stop := keepAlive(ctx)
	defer stop()
	return errors.Join(a.Service.Lifecycle.FinishSetUps(ctx), a.Service.Coverage.FinishEdits(ctx))
}

// Place is a lane, and the number of lanes by which it was chosen.
type Place struct{ Lane, Lanes int }

// Locate finds the lane of the server that a discovery starts with.
func (a *Shared) Locate(ctx context.Context, request model.DiscoveryRequest) (Place, error) {
	count, err := settings.ReadLaneCount(ctx, a.DB)
	if err != nil || count.Count == 1 {
		return Place{Lanes: 1}, err
	}
	start := request.Address
	if start == "" {
		start, err = source.AddressOf(ctx, a.DB, request.Source)
		if err != nil {
			return Place{}, err
		}
	}
	host := request.Source
	if u, err := url.Parse(start); err == nil && start != "" {
		host = u.Hostname()
	}
	return Place{Lane: lanes.Of(crawl.ServerOf(ctx, host), int(count.Count)), Lanes: int(count.Count)}, nil
}
