// Package shareddata gives tests the third-party data that may lie beside the checkout, but not in it.
package shareddata

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Path names a file under ../shared, and skips the test if it is absent.
func Path(t testing.TB, name string) string {
	t.Helper()
	_, source, _, _ := runtime.Caller(0)
	path := filepath.Join(filepath.Dir(source), "..", "..", "..", "..", "shared", name)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("third-party test data is not part of the project, and ../shared/%s is absent", name)
	}
	return path
}

// Read returns the content of a file under ../shared, and skips the test if it is absent.
func Read(t testing.TB, name string) []byte {
	t.Helper()
	content, err := os.ReadFile(Path(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return content
}
