package caller

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"medya/internal/db"
	"medya/internal/model"
	"medya/internal/words"
	"medya/schema"
)

// Change is an entry of the operators' log.
type Change struct {
	At time.Time `json:"at"`
	// Action is the command that does the same.
	Action  words.Text    `json:"action"`
	Subject words.Message `json:"subject"`
	Detail  words.Message `json:"detail"`
	Reason  words.Message `json:"reason"`
	Who     string        `json:"who"`
}

// ByWorker is the Who of a change that no person made.
const ByWorker = "worker"

// RecordChanges logs changes as made now.
func RecordChanges(ctx context.Context, conn *db.DB, changes ...Change) error {
	now := time.Now() // by which ReadActions knows that they belong together
	for i := range changes {
		changes[i].At = now
	}
	return db.InsertAs(db.WithoutLock(ctx), conn, "changes", newChangeRow, changes...)
}

// Changes gives the one change of most edits. Its subject is a name or an address, and its details may be empty.
func Changes(action words.Text, subject string, details ...words.Message) []Change {
	return []Change{{Action: action, Subject: words.Verbatim(subject), Detail: words.Join("%s, %s", details...)}}
}

// ChangesOfID does that for something that programs know by an ID. People are shown its description.
func ChangesOfID(action words.Text, id string, description words.Message, details ...words.Message) []Change {
	changes := Changes(action, id, details...)
	changes[0].Subject = words.New("%s", description).WithEnglish(id)
	return changes
}

// Edit reads and writes under a lock, and logs the changes that do returns unless it fails.
func (c *Caller) Edit(ctx context.Context, lock db.Lock, do func(context.Context) ([]Change, error)) error {
	return c.DB.WithLock(ctx, lock, func(ctx context.Context) error {
		changes, err := do(ctx)
		if err != nil {
			return err
		}
		return c.Log(ctx, changes...)
	})
}

// Log records changes as the actor's.
func (c *Caller) Log(ctx context.Context, changes ...Change) error {
	for i := range changes {
		changes[i].Who = c.Actor.Name
	}
	if err := RecordChanges(ctx, c.DB, changes...); err != nil {
		return fmt.Errorf("the change is made, but could not be logged: %w", err)
	}
	return nil
}

type changeRow struct {
	At      time.Time     `ch:"at"`
	Action  words.Text    `ch:"action"`
	Subject words.Message `ch:"subject"`
	Detail  words.Message `ch:"detail"`
	Reason  words.Message `ch:"reason"`
	Who     string        `ch:"who"`
}

func (row changeRow) Convert() Change { return Change(row) }

func newChangeRow(c Change) changeRow { return changeRow(c) }

// mostSearchWords bounds a search of the log.
const mostSearchWords = 10

// ReadChanges returns a page of the log of changes, the latest first.
func ReadChanges(ctx context.Context, conn *db.DB, search string, offset, limit int) ([]Change, error) {
	c, err := searchOfChanges(ctx, conn, search)
	if err != nil {
		return nil, err
	}
	return db.AllAs[changeRow](ctx, conn, `
		SELECT at, action, subject, detail, reason, who
		FROM medya_data.changes FINAL`+c.Where()+`
		ORDER BY at DESC, action, subject
		LIMIT ? OFFSET ?`, append(c.Args, limit, offset)...)
}

// Action is what someone did at one stroke: the first of its changes, and the number of the others.
type Action struct {
	Change
	Others int
}

type actionRow struct {
	changeRow
	Others uint64 `ch:"others"`
}

func (row actionRow) Convert() Action { return Action{row.changeRow.Convert(), int(row.Others)} }

// ReadActions is ReadChanges with one entry for an edit of many things.
func ReadActions(ctx context.Context, conn *db.DB, search string, offset, limit int) ([]Action, error) {
	c, err := searchOfChanges(ctx, conn, search)
	if err != nil {
		return nil, err
	}
	return db.AllAs[actionRow](ctx, conn, `
		SELECT at, action, who, first.1 AS subject, first.2 AS detail, first.3 AS reason, others
		FROM (
			SELECT at, action, who, min((subject, detail, reason)) AS first, toUInt64(count() - 1) AS others
			FROM medya_data.changes FINAL`+c.Where()+`
			GROUP BY at, action, who
		)
		ORDER BY at DESC, action
		LIMIT ? OFFSET ?`, append(c.Args, limit, offset)...)
}

// searchOfChanges wants each word in a change's author, subject, detail or reason, or in its action as either language says it.
func searchOfChanges(ctx context.Context, conn *db.DB, search string) (c db.Conditions, err error) {
	wanted := strings.Fields(search)
	if len(wanted) > mostSearchWords {
		return c, Invalid("a search has at most %d words", mostSearchWords)
	}
	actions, err := db.Column[string](ctx, conn, "SELECT DISTINCT toString(action) AS value FROM medya_data.changes WHERE ?", len(wanted) > 0)
	if err != nil {
		return c, err
	}
	text := "concatWithSeparator(' ', who, " + schema.InEnglish("subject") + ", " + schema.InEnglish("detail") + ", " + schema.InEnglish("reason") + ")"
	for _, word := range wanted {
		named := slices.DeleteFunc(slices.Clone(actions), func(action string) bool {
			return !strings.Contains(model.FoldName(action+" "+words.Language(words.Turkish).Say(words.Text(action))), model.FoldName(word))
		})
		c.Add(true, "(position("+db.Folded(text)+", ?) > 0 OR has(?, action))", model.FoldName(word), append(named, ""))
	}
	return c, nil
}
