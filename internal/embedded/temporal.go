//go:build !noembed

package embedded

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"go.temporal.io/server/common/cluster"
	"go.temporal.io/server/common/config"
	"go.temporal.io/server/common/log"
	"go.temporal.io/server/common/membership/static"
	"go.temporal.io/server/common/metrics"
	"go.temporal.io/server/common/primitives"
	"go.temporal.io/server/temporal"

	"medya/internal/embedded/datadir"
)

const clusterName = "active"

func startTemporal(ctx context.Context, dir datadir.Dir, p ports, progress io.Writer) (stop func(), err error) {
	database := dir.Path("temporal.db")
	if err := prepareDatabase(ctx, database, progress); err != nil {
		return nil, err
	}
	if err := makePrivate(database); err != nil {
		return nil, err
	}
	logFile := dir.Path("temporal.log")
	_ = os.Rename(logFile, logFile+".1")
	// Temporal's logger panics if it cannot make its file.
	if err := os.WriteFile(logFile, nil, 0o600); err != nil {
		return nil, err
	}
	hosts := map[primitives.ServiceName]static.Hosts{}
	for service, port := range p.services() {
		hosts[service] = static.SingleLocalHost(loopback(port))
	}
	server, err := temporal.NewServer(
		temporal.WithConfig(serverConfig(database, p)),
		temporal.ForServices(temporal.DefaultServices),
		temporal.WithStaticHosts(hosts),
		temporal.WithLogger(log.NewZapLogger(log.BuildZapLogger(log.Config{Level: "error", OutputFile: logFile}))),
		temporal.WithCustomMetricsHandler(metrics.NoopMetricsHandler),
		temporal.WithDynamicConfigClient(tuning()),
	)
	if err != nil {
		return nil, startFailure(err, database)
	}
	if err := server.Start(); err != nil {
		return nil, startFailure(err, database)
	}
	return func() { _ = server.Stop() }, nil
}

// startFailure keeps only the root cause, which Temporal wraps in kilobytes about its dependency injection.
func startFailure(err error, database string) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return fmt.Errorf("%w (%s can be deleted: it holds only the schedule, which is rebuilt from ClickHouse)", err, database)
}

func (p ports) services() map[primitives.ServiceName]int {
	return map[primitives.ServiceName]int{
		primitives.FrontendService: p.frontend, primitives.HistoryService: p.history,
		primitives.MatchingService: p.matching, primitives.WorkerService: p.temporalSystemWorker,
	}
}

func serverConfig(database string, p ports) *config.Config {
	services := map[string]config.Service{}
	for service, port := range p.services() {
		services[string(service)] = config.Service{RPC: config.RPC{GRPCPort: port, BindOnLocalHost: true}}
	}
	return &config.Config{
		Global: config.Global{Membership: config.Membership{MaxJoinDuration: 30 * time.Second, BroadcastAddress: "127.0.0.1"}},
		Persistence: config.Persistence{
			DefaultStore: "sqlite", VisibilityStore: "sqlite", NumHistoryShards: 1,
			DataStores: map[string]config.DataStore{"sqlite": {SQL: databaseConfig(database)}},
		},
		ClusterMetadata: &cluster.Config{
			FailoverVersionIncrement: 10, MasterClusterName: clusterName, CurrentClusterName: clusterName,
			ClusterInformation: map[string]cluster.ClusterInformation{
				clusterName: {Enabled: true, InitialFailoverVersion: 1, RPCAddress: loopback(p.frontend)},
			},
		},
		DCRedirectionPolicy: config.DCRedirectionPolicy{Policy: "noop"},
		Services:            services,
		PublicClient:        config.PublicClient{HostPort: loopback(p.frontend)},
	}
}
