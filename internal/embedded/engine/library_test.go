package engine

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha512"
	"encoding/base64"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// packed writes an archive of one file, as npm would, and returns its checksum.
func packed(t *testing.T, name, content string) (path, checksum string) {
	t.Helper()
	var archive bytes.Buffer
	zipped := gzip.NewWriter(&archive)
	entries := tar.NewWriter(zipped)
	headerErr := entries.WriteHeader(&tar.Header{Name: "package/" + name, Size: int64(len(content))})
	_, err := io.WriteString(entries, content)
	path = filepath.Join(t.TempDir(), "engine.tgz")
	if err := errors.Join(headerErr, err, entries.Close(), zipped.Close(), os.WriteFile(path, archive.Bytes(), 0o600)); err != nil {
		t.Fatal(err)
	}
	sum := sha512.Sum512(archive.Bytes())
	return path, base64.StdEncoding.EncodeToString(sum[:])
}

func TestOnlyThePinnedArchiveIsUnpacked(t *testing.T) {
	archive, checksum := packed(t, libraryFile, "the engine")
	target := filepath.Join(t.TempDir(), libraryFile)
	if err := unpack(archive, packageSHA512, target); err == nil || !strings.Contains(err.Error(), "checksum") {
		t.Errorf("another archive: got %v, want a refusal that names the checksum", err)
	}
	if _, err := os.Stat(target); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("a refused archive left a library: %v", err)
	}
	if err := unpack(archive, checksum, target); err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile(target); err != nil || string(got) != "the engine" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAnArchiveWithoutTheLibraryIsRefused(t *testing.T) {
	archive, checksum := packed(t, "README.md", "no engine here")
	if err := unpack(archive, checksum, filepath.Join(t.TempDir(), libraryFile)); err == nil || !strings.Contains(err.Error(), libraryFile) {
		t.Errorf("got %v, want an error that names the library", err)
	}
}

func TestAMissingOwnLibraryIsReportedNotDownloaded(t *testing.T) {
	t.Setenv(libraryVariable, filepath.Join(t.TempDir(), libraryFile))
	if _, err := Library(t.Context(), io.Discard); !errors.Is(err, os.ErrNotExist) || !strings.Contains(err.Error(), libraryVariable) {
		t.Errorf("got %v, want an error that names the variable", err)
	}
}
