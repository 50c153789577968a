// Bench measures Medya against publishers simulated on loopback.
//
//	go run ./bench            the comparison with Miniflux
//	go run ./bench day        an agency's day: how soon alerts leave, and what it all costs
//	go run ./bench floor      an unchanged poll against a workflow that does nothing
//	go run ./bench soak       many feeds for a long time
//	go run ./bench import     the CPU that an import costs
//	go run ./bench schedule   the news schedule against a fixed interval
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	err := runJob(ctx, os.Args[1:])
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func runJob(ctx context.Context, args []string) error {
	job := "compare"
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		job, args = args[0], args[1:]
	}
	switch job {
	case "compare":
		return compare(ctx, args)
	case "day":
		return agencyDay(ctx, args)
	case "floor":
		return compareWithFloor(ctx, args)
	case "soak":
		return soak(ctx, args)
	case "import":
		return measureImport(ctx, args)
	case "schedule":
		return compareSchedules(args)
	}
	return fmt.Errorf("there is no job %q: choose compare, day, floor, soak, import or schedule", job)
}

func parse(flags *flag.FlagSet, args []string) error {
	if err := flags.Parse(args); err != nil {
		return err
	} else if flags.NArg() > 0 {
		return fmt.Errorf("%q is not a flag; the job's name comes first", flags.Arg(0))
	}
	return nil
}

func binaryFlag(flags *flag.FlagSet) *string {
	return flags.String("binary", "", "the `path` of a medya that is already built; otherwise one is built")
}

func profileFlag(flags *flag.FlagSet) *string {
	return flags.String("profile-listen", "", "`host:port` for medya's profiles")
}

func progress(format string, args ...any) {
	fmt.Fprintf(os.Stderr, "%s %s\n", time.Now().Format(time.TimeOnly), fmt.Sprintf(format, args...))
}

func printJSON(value any) error { return json.NewEncoder(os.Stdout).Encode(value) }

func rounded(x float64) float64 { return math.Round(x*1e4) / 1e4 }

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// patience bounds every wait. It is long because a machine near its limit takes half an hour to read 50,000 new feeds.
const patience = time.Hour

func await(ctx context.Context, what string, every time.Duration, holds func() (bool, error)) error {
	ctx, cancel := context.WithTimeoutCause(ctx, patience, errors.New("it took too long"))
	defer cancel()
	for {
		done, err := holds()
		if err == nil && !done {
			err = sleep(ctx, every)
		}
		if err != nil {
			return fmt.Errorf("wait for %s: %w", what, err)
		} else if done {
			return nil
		}
	}
}
