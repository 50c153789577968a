package workflows

import (
	"log/slog"
	"path/filepath"
	"testing"

	"go.temporal.io/sdk/log"
	"go.temporal.io/sdk/worker"
)

// A history that no longer replays means that an upgrade would leave running workflows stuck. Guard the
// change with workflow.GetVersion; do not replace a released history.
func TestSavedHistoriesReplay(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.json")
	if len(paths) == 0 {
		t.Fatal("there are no saved histories")
	}
	replayer := worker.NewWorkflowReplayer()
	for _, workflow := range append([]any{Feed}, Shared...) {
		replayer.RegisterWorkflow(workflow)
	}
	for _, path := range paths {
		if err := replayer.ReplayWorkflowHistoryFromJSONFile(log.NewStructuredLogger(slog.New(slog.DiscardHandler)), path); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}
