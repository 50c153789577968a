//go:build !noembed

package embedded

import (
	"errors"
	"io/fs"
	"os"
	"time"

	uiserver "github.com/temporalio/ui-server/v2/server"
	uiconfig "github.com/temporalio/ui-server/v2/server/config"
	uioptions "github.com/temporalio/ui-server/v2/server/server_options"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/server/common/cluster"
	"go.temporal.io/server/common/config"
	"go.temporal.io/server/common/dynamicconfig"
	"go.temporal.io/server/common/log"
	"go.temporal.io/server/common/membership/static"
	"go.temporal.io/server/common/metrics"
	sqliteplugin "go.temporal.io/server/common/persistence/sql/sqlplugin/sqlite"
	"go.temporal.io/server/common/primitives"
	"go.temporal.io/server/schema/sqlite"
	"go.temporal.io/server/temporal"
	"google.golang.org/protobuf/types/known/durationpb"

	"medya/internal/datadir"
)

const (
	clusterName = "active"
	// The shortest that Temporal allows. ClickHouse is the record, so closed runs are of little use.
	historyRetention = time.Hour
)

func startTemporal(dir datadir.Dir, p ports) (stop func(), err error) {
	database := dir.Path("temporal.db")
	if _, err := os.Stat(database); errors.Is(err, fs.ErrNotExist) {
		if err := createDatabase(database); err != nil {
			return nil, err
		}
	}
	logFile := dir.Path("temporal.log")
	_ = os.Rename(logFile, logFile+".1")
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
		return nil, err
	}
	if err := server.Start(); err != nil {
		return nil, err
	}
	return func() { _ = server.Stop() }, nil
}

// createDatabase builds the file under another name, so that an interrupted first start leaves no half schema.
func createDatabase(path string) error {
	draft := path + ".new"
	for _, stale := range []string{draft, draft + "-journal", path + "-wal", path + "-shm"} {
		_ = os.Remove(stale)
	}
	database := &config.SQL{
		PluginName: sqliteplugin.PluginName, DatabaseName: draft,
		ConnectAttributes: map[string]string{"mode": "rwc", "synchronous": "0"},
	}
	if err := sqlite.SetupSchema(database); err != nil {
		return err
	}
	namespace, err := sqlite.NewNamespaceConfig(clusterName, client.DefaultNamespace, false, map[string]enums.IndexedValueType{
		"MedyaSite": enums.INDEXED_VALUE_TYPE_KEYWORD, "MedyaState": enums.INDEXED_VALUE_TYPE_KEYWORD,
	})
	if err != nil {
		return err
	}
	namespace.Detail.Config.Retention = durationpb.New(historyRetention)
	if err := sqlite.CreateNamespaces(database, namespace); err != nil {
		return err
	}
	return os.Rename(draft, path)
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
			DataStores: map[string]config.DataStore{"sqlite": {SQL: &config.SQL{
				PluginName: sqliteplugin.PluginName, DatabaseName: database,
				// Three times the speed of SQLite's defaults, and still safe against a killed process.
				ConnectAttributes: map[string]string{"mode": "rwc", "journal_mode": "wal", "synchronous": "1"},
			}}},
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

// tuning suits a server that shares one process and one SQLite file with its only client.
func tuning() dynamicconfig.StaticClient {
	return dynamicconfig.StaticClient{
		dynamicconfig.MatchingNumTaskqueueReadPartitions.Key():  1,
		dynamicconfig.MatchingNumTaskqueueWritePartitions.Key(): 1,
		dynamicconfig.EnableActivityEagerExecution.Key():        true,
		// The default lets a timer fire up to a second late, which would blur intervals of seconds.
		dynamicconfig.TimerProcessorMaxTimeShift.Key(): 100 * time.Millisecond,
		// By default closed runs outlive the retention by up to half an hour.
		dynamicconfig.RetentionTimerJitterDuration.Key(): time.Minute,
	}
}

func startUI(p ports) (stop func()) {
	server := uiserver.NewServer(uioptions.WithConfigProvider(&uiconfig.Config{
		TemporalGRPCAddress: loopback(p.frontend), Host: "127.0.0.1", Port: p.ui,
		EnableUI: true, DefaultNamespace: client.DefaultNamespace, DisableNewsFetch: true, HideLogs: true,
		CORS: uiconfig.CORS{CookieInsecure: true},
	}))
	go func() { _ = server.Start() }() // it reports its own failure, and exits
	return server.Stop
}
