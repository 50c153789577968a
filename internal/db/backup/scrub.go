package backup

import (
	"archive/zip"
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"medya/internal/db"
)

// A backup must not keep what has been erased or taken down since, nor bring it back when it is restored.
var (
	tablesWithText = []string{"matches", "kept_text", "triage", "decisions", "outlines"}
	prohibitions   = []string{"erasures", "standing_erasures", "erasure_records", "takedowns"}
)

// rowKeys are those columns of any table by which a row may have to go. ClickHouse may write them in quotes.
type rowKeys struct {
	Article json.Number `json:"article"`
	LinkKey json.Number `json:"link_key"`
	ID      json.Number `json:"id"`
}

func isAmong(keys map[uint64]bool, numbers ...json.Number) bool {
	return slices.ContainsFunc(numbers, func(number json.Number) bool {
		key, err := strconv.ParseUint(string(number), 10, 64)
		return err == nil && keys[key]
	})
}

// scrub copies a backup without the text that is withdrawn by now, and with the prohibitions of now.
func scrub(ctx context.Context, conn *db.DB, from *zip.Reader, revision string, w io.Writer) error {
	withdrawn, withdrawnErr := readWithdrawals(ctx, conn)
	manifest, manifestErr := manifestOf(from)
	if err := cmp.Or(withdrawnErr, manifestErr); err != nil {
		return err
	}
	to := zip.NewWriter(w)
	for _, entry := range from.File {
		var err error
		switch table := strings.TrimSuffix(entry.Name, ".jsonl"); {
		case ctx.Err() != nil:
			return ctx.Err()
		case slices.Contains(tablesWithText, table):
			manifest.Rows[table], err = scrubText(entry, to, withdrawn)
		case slices.Contains(prohibitions, table):
			manifest.Rows[table], err = addProhibitions(ctx, conn, entry, to, withdrawn)
		case entry.Name != manifestName:
			err = to.Copy(entry)
		}
		if err != nil {
			return err
		}
	}
	return errors.Join(to.SetComment(revision), finish(to, manifest))
}

// eachRow visits an entry's lines.
func eachRow(entry *zip.File, visit func(line []byte, keys rowKeys) error) error {
	content, err := entry.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	for lines := bufio.NewReader(content); ; {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return nil
		}
		var keys rowKeys
		if err := cmp.Or(err, json.Unmarshal(line, &keys)); err != nil {
			return err
		} else if err := visit(line, keys); err != nil {
			return err
		}
	}
}

func scrubText(entry *zip.File, to *zip.Writer, withdrawn Withdrawals) (rows int, err error) {
	dropped := 0
	err = eachRow(entry, func(_ []byte, keys rowKeys) error {
		if isAmong(withdrawn.Keys, keys.Article, keys.LinkKey) {
			dropped++
		} else {
			rows++
		}
		return nil
	})
	if err != nil {
		return 0, err
	} else if dropped == 0 { // which spares compressing it again
		return rows, to.Copy(entry)
	}
	w, err := to.Create(entry.Name)
	if err != nil {
		return 0, err
	}
	return rows, eachRow(entry, func(line []byte, keys rowKeys) (err error) {
		if !isAmong(withdrawn.Keys, keys.Article, keys.LinkKey) {
			_, err = w.Write(line)
		}
		return err
	})
}

// addProhibitions keeps the backup's own too, because it may be from before the database was lost.
func addProhibitions(ctx context.Context, conn *db.DB, entry *zip.File, to *zip.Writer, withdrawn Withdrawals) (rows int, err error) {
	table, lines := strings.TrimSuffix(entry.Name, ".jsonl"), map[string]bool{}
	var present strings.Builder
	_, dumpErr := dump(ctx, conn, table, &present)
	for line := range strings.Lines(present.String()) {
		lines[line] = true
	}
	readErr := eachRow(entry, func(line []byte, keys rowKeys) error {
		if table != "standing_erasures" || !isAmong(withdrawn.Lifted, keys.ID) {
			lines[string(line)] = true
		}
		return nil
	})
	w, createErr := to.Create(entry.Name)
	if err := cmp.Or(dumpErr, readErr, createErr); err != nil {
		return 0, err
	}
	_, err = io.WriteString(w, strings.Join(slices.Sorted(maps.Keys(lines)), ""))
	return len(lines), err
}
