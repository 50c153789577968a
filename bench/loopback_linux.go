package main

import (
	"cmp"
	"context"
	"net"
	"syscall"
)

// listenOnAllLoopback accepts connections to every loopback address and from nowhere else, because its
// socket is tied to that device. A listener for each address would pass the limit on open files.
func listenOnAllLoopback(ctx context.Context) (net.Listener, error) {
	config := net.ListenConfig{Control: func(_, _ string, socket syscall.RawConn) error {
		var bindErr error
		err := socket.Control(func(fd uintptr) { bindErr = syscall.BindToDevice(int(fd), "lo") })
		return cmp.Or(err, bindErr)
	}}
	return config.Listen(ctx, "tcp4", ":0")
}
