package engine

import (
	"os"
	"os/exec"
	"syscall"
)

// makeInteractive makes the engine believe that a person runs it at a terminal.
//
// In a script, chDB aborts on any exception that escapes a connection's thread. One can whenever a connection is
// reset, as happens to those of clients that gave up on a stalled engine. At a terminal chDB drops only that
// connection, as a real server does. No setting chooses between the two.
//
// Call release once the child has started.
func makeInteractive(child *exec.Cmd) (release func()) {
	// Write-only, so that after a failed start-up query the prompt reads nothing and the engine ends.
	terminal, err := os.OpenFile("/dev/ptmx", os.O_WRONLY|syscall.O_NOCTTY, 0)
	if err != nil {
		return func() {} // a sandbox may have no terminals, and the engine still works without one
	}
	child.Stdin = terminal
	child.Env = append(child.Env, "TERM=dumb") // the line editor would wait for a key before it reads
	child.Args = append(child.Args, "--interactive", "--disable_suggestion", "--history_file="+os.DevNull,
		"--progress=off", "--progress-table=off") // progress would be drawn on the user's own terminal
	return func() { _ = terminal.Close() }
}
