package engine

import (
	"context"
	"fmt"
	"net"
	"os"
	"sync/atomic"
)

// Ports are the loopback ports to listen on.
type Ports struct{ Native, HTTP int }

// Free ports are sought below those that systems give to outgoing connections, one of which could take a port
// between its choice and its use. Each process starts elsewhere, so that two do not choose the same.
const firstPort, portCount = 10_000, 22_000

var portsTried atomic.Int64

// FreePorts returns n different loopback ports that nothing listens on.
func FreePorts(ctx context.Context, n int) (ports []int, err error) {
	for range portCount {
		port := firstPort + (os.Getpid()*16+int(portsTried.Add(1)))%portCount
		var listener net.Listener
		listener, err = new(net.ListenConfig).Listen(ctx, "tcp", loopback(port))
		if err != nil {
			continue
		}
		ports = append(ports, port)
		if err := listener.Close(); err != nil || len(ports) == n {
			return ports, err
		}
	}
	return nil, fmt.Errorf("find a free port: %w", err)
}

// checkFree fails if another program listens on one of the ports.
func (p Ports) checkFree(ctx context.Context) error {
	for _, port := range []int{p.Native, p.HTTP} {
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", loopback(port))
		if err != nil {
			return err
		}
		_ = listener.Close()
	}
	return nil
}

func loopback(port int) string { return fmt.Sprint("127.0.0.1:", port) }
