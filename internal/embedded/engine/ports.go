package engine

import (
	"context"
	"fmt"
	"net"
)

// Ports are the loopback ports to listen on.
type Ports struct{ Native, HTTP int }

// FreePorts returns n different loopback ports that nothing listens on.
func FreePorts(ctx context.Context, n int) ([]int, error) {
	var ports []int
	for range n {
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
		if err != nil {
			return nil, err
		}
		defer listener.Close() // held to the end, so that no port is given twice
		ports = append(ports, listener.Addr().(*net.TCPAddr).Port)
	}
	return ports, nil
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
