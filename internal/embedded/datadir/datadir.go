// Package datadir is the folder in which `medya up` keeps its data, and through which commands find it.
package datadir

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/gofrs/flock"
)

// ErrNotRunning means that no `medya up` is serving the folder.
var ErrNotRunning = errors.New("no `medya up` is running")

// Dir is the path of a data folder.
type Dir string

// Addresses says where a running `medya up` listens. The DSNs hold passwords.
type Addresses struct {
	Temporal   string `json:"temporal"`
	TemporalUI string `json:"temporal_ui"`
	ClickHouse string `json:"clickhouse"`
	Analyst    string `json:"analyst"`
	Console    string `json:"console"`
	Web        string `json:"web"`
}

// Default is the user's data directory.
func Default() Dir {
	if base := os.Getenv("XDG_DATA_HOME"); base != "" {
		return Dir(filepath.Join(base, "medya"))
	}
	home, _ := os.UserHomeDir() // without a home the folder is relative, which still works
	if runtime.GOOS == "darwin" {
		return Dir(filepath.Join(home, "Library", "Application Support", "medya"))
	}
	return Dir(filepath.Join(home, ".local", "share", "medya"))
}

// Path names a file in the folder.
func (d Dir) Path(name string) string { return filepath.Join(string(d), name) }

// Demo is the folder that keeps the demo's data apart from real data.
func (d Dir) Demo() Dir { return Dir(d.Path("demo")) }

// Claim creates the folder if needed and makes this process its only server until release is called.
func (d Dir) Claim() (release func(), err error) {
	if err := os.MkdirAll(string(d), 0o700); err != nil {
		return nil, fmt.Errorf("create the data folder: %w", err)
	}
	owner := flock.New(d.Path("up.lock"))
	if locked, err := owner.TryLock(); err != nil {
		return nil, fmt.Errorf("lock the data folder: %w", err)
	} else if !locked {
		return nil, fmt.Errorf("another `medya up` is already running on %s: stop it, or choose another folder with --data", d)
	}
	_ = os.Remove(d.addressFile()) // left behind by a crash
	// Commands probe a second lock, so that a probe can never be mistaken for a rival server.
	alive := flock.New(d.aliveFile())
	if err := alive.Lock(); err != nil {
		return nil, errors.Join(fmt.Errorf("lock the data folder: %w", err), owner.Close())
	}
	return func() {
		_ = os.Remove(d.addressFile())
		_ = alive.Close()
		_ = owner.Close()
	}, nil
}

// Empty deletes everything in a claimed folder but its locks.
func (d Dir) Empty() error {
	entries, err := os.ReadDir(string(d))
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".lock" {
			err = errors.Join(err, os.RemoveAll(d.Path(entry.Name())))
		}
	}
	return err
}

// Publish tells later commands where the servers are.
func (d Dir) Publish(addresses Addresses) error {
	content, err := json.Marshal(addresses)
	if err != nil {
		return err
	}
	draft := d.addressFile() + ".new"
	if err := os.WriteFile(draft, content, 0o600); err != nil {
		return err
	}
	return os.Rename(draft, d.addressFile())
}

// Running returns the addresses of the `medya up` that serves the folder.
func (d Dir) Running() (Addresses, error) {
	var addresses Addresses
	content, err := os.ReadFile(d.addressFile())
	if errors.Is(err, fs.ErrNotExist) {
		return addresses, ErrNotRunning
	} else if err != nil {
		return addresses, err
	}
	alive := flock.New(d.aliveFile())
	defer alive.Close()
	if free, err := alive.TryRLock(); err != nil {
		return addresses, err
	} else if free {
		return addresses, ErrNotRunning
	}
	return addresses, json.Unmarshal(content, &addresses)
}

func (d Dir) addressFile() string { return d.Path("addresses.json") }
func (d Dir) aliveFile() string   { return d.Path("alive.lock") }
