package backup

import (
	"archive/zip"
	"cmp"
	"compress/flate"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"medya/internal/db"
	"medya/internal/words"
	"medya/schema"
)

const (
	// kept is how many backups a folder holds.
	kept       = 7
	every      = 24 * time.Hour
	timeInName = "2006-01-02T150405Z"
	draftName  = "medya-unfinished.part"
)

// ownName keeps a Folder off whatever else lies in its directory.
var ownName = regexp.MustCompile(`^medya-\d{4}-\d\d-\d\dT\d{6}Z(-schema-\d+)?\.zip$`)

// Folder holds the backups that are made without being asked for. One process at a time looks after it.
type Folder struct {
	DB *db.DB
	// Dir is empty if no backups are to be made.
	Dir string

	// newest is the file that was last read back, as it was then.
	newest   fs.FileInfo
	manifest Manifest
	last     LastBackup
	// scrubAfter lets a large folder rest between scrubs, which read all of it.
	scrubAfter time.Time
	// former has the folders that were in use earlier, once Tend has read them.
	former []*Folder
}

// files lists the backups, the newest first.
func (f *Folder) files() (paths []string, err error) {
	entries, err := os.ReadDir(f.Dir)
	for _, entry := range slices.Backward(entries) {
		if ownName.MatchString(entry.Name()) {
			paths = append(paths, filepath.Join(f.Dir, entry.Name()))
		}
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return paths, err
}

// BeforeUpgrade backs up a database whose schema is about to change, and returns the file, or "" if there is no need.
// The release that wrote the database can restore it.
func (f *Folder) BeforeUpgrade(ctx context.Context, progress func(table string)) (path string, err error) {
	applied, appliedErr := f.DB.AppliedSchema(ctx)
	earlier, filesErr := f.files()
	if appliedErr != nil || applied == 0 || applied >= schema.Count() {
		return "", appliedErr
	} else if filesErr != nil {
		return "", filesErr
	}
	suffix := fmt.Sprint("-schema-", applied)
	path, err = f.write(ctx, time.Now(), suffix, progress)
	if err == nil && len(earlier) > 0 && earlier[0] != path && strings.HasSuffix(earlier[0], suffix+".zip") { // starts that keep failing must not fill the disk
		err = os.Remove(earlier[0])
	}
	return path, err
}

func (f *Folder) write(ctx context.Context, now time.Time, suffix string, progress func(table string)) (path string, err error) {
	path = filepath.Join(f.Dir, "medya-"+now.UTC().Format(timeInName)+suffix+".zip")
	return path, f.replace(path, func(w io.Writer) error {
		_, err := Write(ctx, f.DB, w, progress)
		return err
	})
}

// replace gives a file its name only once it is on the disk and has been read back.
func (f *Folder) replace(path string, write func(io.Writer) error) error {
	if err := os.MkdirAll(f.Dir, 0o700); err != nil {
		return err
	}
	draft, err := os.OpenFile(filepath.Join(f.Dir, draftName), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if err := errors.Join(write(draft), draft.Sync(), draft.Close()); err != nil {
		return err
	} else if _, err := readBack(draft.Name()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

func readBack(path string) (Manifest, error) {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return Manifest{}, err
	}
	defer archive.Close()
	return verify(archive)
}

// Tend makes a backup if one is due, takes withdrawn text out of the others, and stores how things stand.
func (f *Folder) Tend(ctx context.Context, now time.Time) error {
	before, isFirst := f.last, f.former == nil
	err := errors.Join(f.makeIfDue(ctx, now), f.scrubAll(ctx, now), f.scrubFormer(ctx, now), f.checkNewest(now))
	if f.last.Error = (words.Message{}); err != nil {
		f.last.Error = words.Of(err).WithEnglish(strings.ReplaceAll(err.Error(), "\n", "; "))
	}
	if f.last == before && !isFirst || ctx.Err() != nil {
		return err
	}
	if saveErr := saveLastBackup(ctx, f.DB, f.last); saveErr != nil {
		f.newest, f.last = nil, before // so that it is stored next time
		return errors.Join(err, saveErr)
	}
	return err
}

// checkNewest reads the newest backup back, unless it is as it was.
func (f *Folder) checkNewest(now time.Time) error {
	paths, err := f.files()
	if err != nil || len(paths) == 0 {
		f.newest, f.last = nil, LastBackup{}
		return err
	}
	file, err := os.Stat(paths[0])
	if err == nil && f.newest != nil && os.SameFile(file, f.newest) && file.Size() == f.newest.Size() && file.ModTime().Equal(f.newest.ModTime()) {
		return nil
	} else if err == nil {
		f.manifest, err = readBack(paths[0])
	}
	if err != nil {
		f.newest, f.last = nil, LastBackup{}
		return fmt.Errorf("%s cannot be read: %w", paths[0], err)
	}
	f.newest, f.last = file, LastBackup{File: paths[0], Made: f.manifest.Made, Bytes: uint64(file.Size()), Checked: now}
	return nil
}

// makeIfDue never lets an empty or half restored database push out the backups from which it is to be restored.
func (f *Folder) makeIfDue(ctx context.Context, now time.Time) error {
	inUse, inUseErr := isInUse(ctx, f.DB)
	restoring, restoringErr := ReadUnfinishedRestore(ctx, f.DB)
	paths, filesErr := f.files()
	if err := cmp.Or(inUseErr, restoringErr, filesErr); err != nil || f.Dir == "" || !restoring.IsZero() || !inUse && len(paths) > 0 {
		return err
	}
	_ = f.checkNewest(now) // one that cannot be read is made anew
	if f.newest != nil && now.Sub(f.manifest.Made).Abs() < every && f.manifest.Rows["feed_settings"]+f.manifest.Rows["watches"] > 0 {
		return nil
	}
	_, err := f.write(ctx, now, "", func(string) {})
	for len(paths) >= kept && err == nil {
		err, paths = os.Remove(paths[len(paths)-1]), paths[:len(paths)-1]
	}
	return err
}

func (f *Folder) scrubAll(ctx context.Context, now time.Time) error {
	if now.Before(f.scrubAfter) {
		return nil
	}
	revision, revisionErr := readWithdrawalsRevision(ctx, f.DB)
	paths, filesErr := f.files()
	if err := cmp.Or(revisionErr, filesErr); err != nil {
		return err
	}
	var err error
	started := time.Now()
	for _, path := range paths {
		failure := f.scrubFile(ctx, path, revision)
		if failure != nil && isDamaged(path) && path != paths[0] { // it cannot be restored, and may hold what must go
			failure = os.Remove(path)
		}
		err = errors.Join(err, failure)
	}
	if err == nil {
		f.scrubAfter = now.Add(min(50*time.Since(started), 12*time.Hour))
	}
	return err
}

func (f *Folder) scrubFormer(ctx context.Context, now time.Time) (err error) {
	if f.former == nil {
		dirs, err := rememberBackupFolder(ctx, f.DB, f.Dir)
		if err != nil {
			return err
		}
		f.former = []*Folder{}
		for _, dir := range dirs {
			f.former = append(f.former, &Folder{DB: f.DB, Dir: dir})
		}
	}
	for _, folder := range f.former {
		err = errors.Join(err, folder.scrubAll(ctx, now))
	}
	return err
}

func isDamaged(path string) bool {
	_, err := readBack(path)
	return errors.Is(err, zip.ErrFormat) || errors.Is(err, zip.ErrChecksum) || errors.As(err, new(flate.CorruptInputError))
}

func (f *Folder) scrubFile(ctx context.Context, path, revision string) error {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return err
	}
	defer archive.Close()
	if archive.Comment == revision {
		return nil
	}
	return f.replace(path, func(w io.Writer) error { return scrub(ctx, f.DB, &archive.Reader, revision, w) })
}

// LastBackup is the newest of the backups that `medya up` makes.
type LastBackup struct {
	File  string    `json:"file"`
	Made  time.Time `json:"made,omitzero"`
	Bytes uint64    `json:"bytes"`
	// Checked is when the whole file was last read back without fault.
	Checked time.Time `json:"checked,omitzero"`
	// Error is why the last attempt to make one or to look after the folder failed, if it did.
	Error words.Message `json:"error,omitzero"`
}
