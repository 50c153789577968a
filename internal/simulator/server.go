// Package simulator simulates publishers on loopback, for the demo, the tests and the benchmarks.
package simulator

import (
	"context"
	"net"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"time"
)

// Request is a request as the publisher saw it.
type Request struct {
	Host, Path, From string
	Header           http.Header
	Start, End       time.Time
	Status           int
}

// Server is one publisher's machine. It answers 404 to whatever it has no handler for.
type Server struct {
	address *net.TCPAddr
	// Forget stops the recording of requests. Set it before the first one.
	Forget bool

	mu       sync.Mutex
	routes   map[string]http.Handler
	requests []*Request
}

// Listen serves on a free port of a loopback address until ctx ends.
func Listen(ctx context.Context, ip string) (*Server, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", ip+":0")
	if err != nil {
		return nil, err
	}
	s := &Server{address: listener.Addr().(*net.TCPAddr), routes: map[string]http.Handler{}}
	server := &http.Server{Handler: s, ReadHeaderTimeout: time.Minute}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	go func() { _ = server.Serve(listener) }()
	return s, nil
}

// URL is the address of a path.
func (s *Server) URL(path string) string { return "http://" + s.address.String() + path }

// NamedURL is the address of a path under the host name.localhost, which reaches a server on 127.0.0.1.
func (s *Server) NamedURL(name, path string) string {
	return "http://" + name + ".localhost:" + strconv.Itoa(s.address.Port) + path
}

// Handle sets or replaces the handler of a path, or of a host name followed by a path.
func (s *Server) Handle(route string, handler http.Handler) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.routes[route] = handler
}

// Requests returns the requests for the paths in order of arrival, or all requests if no path is given.
func (s *Server) Requests(paths ...string) []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	var requests []Request
	for _, request := range s.requests {
		if len(paths) == 0 || slices.Contains(paths, request.Path) {
			requests = append(requests, *request)
		}
	}
	return requests
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	host, _, _ := net.SplitHostPort(r.Host)
	from, _, _ := net.SplitHostPort(r.RemoteAddr)
	request := &Request{Host: host, Path: r.URL.Path, From: from, Header: r.Header, Start: time.Now()}
	s.mu.Lock()
	handler := s.routes[host+r.URL.Path]
	if handler == nil {
		handler = s.routes[r.URL.Path]
	}
	if !s.Forget {
		s.requests = append(s.requests, request)
	}
	s.mu.Unlock()
	if handler == nil {
		handler = Status(http.StatusNotFound)
	}
	recorder := &statusRecorder{ResponseWriter: w, status: http.StatusOK}
	handler.ServeHTTP(recorder, r)
	s.mu.Lock()
	defer s.mu.Unlock()
	request.End, request.Status = time.Now(), recorder.status
}

type statusRecorder struct {
	http.ResponseWriter
	status int
}

func (r *statusRecorder) WriteHeader(status int) {
	r.status = status
	r.ResponseWriter.WriteHeader(status)
}

func (r *statusRecorder) Unwrap() http.ResponseWriter { return r.ResponseWriter }

// Status answers with a status and with headers given as names and values.
func Status(status int, headers ...string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		for pair := range slices.Chunk(headers, 2) {
			w.Header().Set(pair[0], pair[1])
		}
		w.WriteHeader(status)
	})
}

// File serves a body.
func File(contentType, body string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		_, _ = w.Write([]byte(body))
	})
}

// Slow answers after a delay, unless the client leaves first.
func Slow(delay time.Duration, handler http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-time.After(delay):
			handler.ServeHTTP(w, r)
		case <-r.Context().Done():
		}
	})
}
