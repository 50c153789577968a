package workflows

import (
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"
)

// Without a history, nothing would notice a change that leaves a type's running workflows stuck.
func TestEveryWorkflowTypeHasASavedHistory(t *testing.T) {
	for _, workflow := range append([]any{Feed}, Shared...) {
		function := runtime.FuncForPC(reflect.ValueOf(workflow).Pointer()).Name()
		name := function[strings.LastIndex(function, ".")+1:]
		if paths, _ := filepath.Glob("testdata/" + name + "-*.json"); len(paths) == 0 {
			t.Errorf("%s has none: run it in e2e/history_test.go, and save it with -save-histories", name)
		}
	}
}
