package service

import (
	"cmp"
	"context"
	"log/slog"

	"go.temporal.io/sdk/client"

	"medya/internal/caller"
	"medya/internal/db"
	"medya/internal/temporal"
)

// Connection says where the two servers are.
type Connection struct {
	// ClickHouse is a DSN. Temporal is empty for what the SDK's environment says.
	ClickHouse, Temporal string
	// Embedded is set for the servers of `medya up`.
	Embedded bool
	// Log and Metrics are for the Temporal SDK, and may be nil.
	Log     *slog.Logger
	Metrics client.MetricsHandler
}

// Open connects to both servers.
func Open(ctx context.Context, c Connection) (caller.Servers, error) {
	conn, err := db.Open(ctx, c.ClickHouse)
	if err != nil {
		return caller.Servers{}, err
	}
	log := cmp.Or(c.Log, slog.New(slog.DiscardHandler))
	t, err := temporal.Dial(ctx, temporal.Connection{Address: c.Temporal, Embedded: c.Embedded, Logger: log, Metrics: c.Metrics})
	if err != nil {
		conn.Close()
		return caller.Servers{}, err
	}
	return caller.Servers{DB: conn, Temporal: t}, nil
}

// Close ends the connections, also for every Service made from this one.
func (s *Service) Close() {
	s.caller.Temporal.Close()
	s.caller.DB.Close()
}

// CheckSchema refuses a database that is older or newer than this program.
func (s *Service) CheckSchema(ctx context.Context) error { return s.caller.DB.CheckSchema(ctx) }

// TemporalAddress is where Temporal was reached.
func (s *Service) TemporalAddress() string { return s.caller.Temporal.Address }

// TemporalNamespace is the namespace of the workflows.
func (s *Service) TemporalNamespace() string { return s.caller.Temporal.Namespace }
