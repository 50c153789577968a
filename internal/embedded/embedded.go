//go:build !noembed

// Package embedded runs Temporal, its web UI and ClickHouse for one machine, on loopback.
package embedded

import (
	"context"
	"fmt"
	"io"
	"net"
	"time"

	"medya/internal/embedded/datadir"
	"medya/internal/embedded/engine"
)

// stallTimeout is how long ClickHouse may take to answer once the program has been asked to stop.
const stallTimeout = 5 * time.Second

type ports struct {
	clickHouse           engine.Ports
	frontend, ui         int
	history, matching    int
	temporalSystemWorker int
}

// Launch is a datadir.Launcher.
func Launch(ctx context.Context, dir datadir.Dir, randomPorts bool, progress io.Writer) (datadir.Servers, error) {
	library, err := engine.Library(ctx, progress)
	if err != nil {
		return datadir.Servers{}, err
	}
	if err := engine.AwaitPredecessor(ctx, dir.Path("clickhouse")); err != nil {
		return datadir.Servers{}, err
	}
	ports, err := choosePorts(ctx, randomPorts)
	if err != nil {
		return datadir.Servers{}, err
	}
	clickHouse, err := engine.Start(ctx, library, dir.Path("clickhouse"), ports.clickHouse)
	if err != nil {
		return datadir.Servers{}, err
	}
	stopTemporal, err := startTemporal(ctx, dir, ports, progress)
	if err != nil {
		clickHouse.Stop()
		return datadir.Servers{}, fmt.Errorf("start Temporal: %w", err)
	}
	stopUI, err := startUI(ctx, ports)
	if err != nil {
		stopTemporal()
		clickHouse.Stop()
		return datadir.Servers{}, fmt.Errorf("start Temporal's UI: %w", err)
	}
	// The worker stops before the servers, and its last writes would wait minutes for a frozen engine.
	context.AfterFunc(ctx, func() { clickHouse.StopIfStalled(stallTimeout) })
	return datadir.Servers{
		Addresses: datadir.Addresses{
			Temporal:   loopback(ports.frontend),
			TemporalUI: "http://" + loopback(ports.ui),
			ClickHouse: clickHouse.WorkerDSN,
			Analyst:    clickHouse.AnalystDSN,
			Console:    "http://" + loopback(ports.clickHouse.HTTP) + "/play",
		},
		Died: clickHouse.Supervise(progress),
		Stop: func() {
			stopUI()
			stopTemporal()
			clickHouse.Stop()
		},
	}, nil
}

// LaunchTemporal starts Temporal alone, so that a benchmark can tell what it costs.
func LaunchTemporal(ctx context.Context, dir datadir.Dir) (address string, stop func(), err error) {
	ports, err := choosePorts(ctx, true)
	if err != nil {
		return "", nil, err
	}
	stop, err = startTemporal(ctx, dir, ports, io.Discard)
	return loopback(ports.frontend), stop, err
}

func choosePorts(ctx context.Context, random bool) (ports, error) {
	chosen, err := engine.FreePorts(ctx, 7)
	if err != nil {
		return ports{}, err
	}
	if !random {
		for i, usual := range []struct {
			port   int
			server string
		}{{7233, "Temporal"}, {8233, "Temporal's UI"}, {9000, "ClickHouse"}, {8123, "ClickHouse over HTTP"}} {
			listener, err := new(net.ListenConfig).Listen(ctx, "tcp", loopback(usual.port))
			if err != nil {
				return ports{}, fmt.Errorf("port %d, for %s, is taken: free it, or use --random-ports (%w)", usual.port, usual.server, err)
			}
			_ = listener.Close()
			chosen[i] = usual.port
		}
	}
	return ports{
		frontend: chosen[0], ui: chosen[1], clickHouse: engine.Ports{Native: chosen[2], HTTP: chosen[3]},
		history: chosen[4], matching: chosen[5], temporalSystemWorker: chosen[6],
	}, nil
}

func loopback(port int) string { return fmt.Sprint("127.0.0.1:", port) }
