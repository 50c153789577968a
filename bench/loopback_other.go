//go:build !linux

package main

import (
	"context"
	"errors"
	"net"
)

func listenOnAllLoopback(context.Context) (net.Listener, error) {
	return nil, errors.New("this job needs Linux, where all of 127.0.0.0/8 is loopback")
}
