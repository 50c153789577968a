package backup

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
	"time"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db/dbtest"
	"medya/internal/deliver/alert"
	"medya/internal/deliver/channel"
	"medya/internal/match"
	"medya/internal/match/event"
	"medya/internal/model"
	"medya/internal/settings"
	"medya/internal/source"
	"medya/schema"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

// filled has a feed and a watch, and an item that is matched, one that is not, and one that is taken down.
func filled(t *testing.T) dbtest.Database {
	t.Helper()
	db, ctx, now := dbtest.Open(t), t.Context(), time.Now()
	f := db.PutFeed("https://gazete.example/rss")
	watches := db.PutWatches(customer.Watch{Customer: "kıyı", Name: "baraj", Query: "baraj", LookBackAsked: now.UnixMicro()})
	var found coverage.Findings
	for i, title := range []string{`"Baraj" doldu; İSKİ'den \ açıklama? $1`, "Eşleşmeyen", "Kaldırılan baraj"} {
		key := 1<<63 + uint64(i) // too large for a float to hold
		text := coverage.Text{FeedID: f.ID, ItemKey: key, Article: key, LinkKey: key + 10, Title: title, Summary: "Özet", FirstSeen: now, Version: 1}
		found.Recent = append(found.Recent, text)
		if title != "Eşleşmeyen" {
			found.Kept = append(found.Kept, text)
			found.Matches = append(found.Matches, coverage.Match{
				WatchID: watches[0].ID, Article: key, Title: title, Words: []string{"baraj"}, FirstSeen: now, Version: 1,
			})
		}
	}
	owner, article := customer.Key("kıyı"), found.Recent[0].Article
	found.Decisions = []coverage.Decision{{
		CustomerKey: owner, Article: article, FirstSeen: now, Note: "not", Negative: []uint64{watches[0].ID}, SetBy: coverage.SetBy{NoteBy: "a"}, Version: 1,
	}}
	db.Exec("INSERT INTO medya_data.event_corrections (customer_key, key, event, version) VALUES (?, ?, ?, 1)", owner, owner^article, coverage.EventKey(owner, 7))
	_, err := match.SaveOutlines(ctx, db.DB, 0, []event.Outline{{ID: found.Recent[0].Article, FirstSeen: now}, {ID: found.Recent[1].Article, FirstSeen: now}})
	dbtest.Must(t, errors.Join(
		err,
		coverage.SaveFindings(ctx, db.DB, found),
		coverage.SaveTakedowns(ctx, db.DB, []coverage.Takedown{{Article: found.Recent[2].Article, At: now.Add(-time.Hour), Version: 1}}),
		customer.RecordLookBack(ctx, db.DB, watches, model.StragglersPass),
		source.SaveSiteRule(ctx, db.DB, source.SiteRule{Domain: "yasak.example", Blocked: true}),
		alert.SaveAlerts(ctx, db.DB, alert.Alert{ID: 1, WatchID: watches[0].ID, Channel: channel.Webhook, Secret: "whsec_", AddedAt: now}),
		source.SaveStatus(db.DB, &source.FeedStatus{ID: f.ID, State: "backoff", Failures: 3, Memory: `{"body_key":1}`}, &source.Poll{FeedID: f.ID, At: now}),
	))
	return db
}

// contents lists what a restore must bring back.
func contents(db dbtest.Database) (rows []string) {
	for _, from := range []string{
		"medya.mentions", "medya.feeds", "medya.sites", "medya.polls", "medya.items WHERE title != 'Eşleşmeyen'",
		"medya_data.live_watches", "medya_data.customers FINAL", "medya_data.alerts FINAL", "medya_data.look_backs FINAL", "medya_data.withdrawn",
	} {
		rows = append(rows, db.Strings("formatRow('JSONEachRow', *)", from)...)
	}
	return rows
}

func write(t *testing.T, db dbtest.Database) []byte {
	t.Helper()
	var file bytes.Buffer
	_, err := Write(t.Context(), db.DB, &file, func(string) {})
	dbtest.Must(t, err)
	return file.Bytes()
}

func restore(t *testing.T, db dbtest.Database, file []byte, merge bool) error {
	t.Helper()
	path := filepath.Join(t.TempDir(), "backup.zip")
	dbtest.Must(t, os.WriteFile(path, file, 0o600))
	_, err := Restore(t.Context(), db.DB, path, merge, func(string) {})
	return err
}

func unpack(t *testing.T, file []byte) map[string][]byte {
	t.Helper()
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	dbtest.Must(t, err)
	entries := map[string][]byte{}
	for _, entry := range archive.File {
		entries[entry.Name], err = fs.ReadFile(archive, entry.Name)
		dbtest.Must(t, err)
	}
	return entries
}

// repack gives a backup another schema's number, and leaves entries out. It does not compress.
func repack(t *testing.T, entries map[string][]byte, schema int, without ...string) []byte {
	t.Helper()
	manifest, err := json.Marshal(Manifest{Schema: schema})
	dbtest.Must(t, err)
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, content := range entries {
		if slices.Contains(without, name) {
			continue
		}
		if name == manifestName {
			content = manifest
		}
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
		dbtest.Must(t, err)
		_, err = entry.Write(content)
		dbtest.Must(t, err)
	}
	dbtest.Must(t, archive.Close())
	return file.Bytes()
}

func TestARestoreBringsBackWhatWasBackedUp(t *testing.T) {
	db := filled(t)
	want, file := contents(db), write(t, db)
	for name, content := range unpack(t, file) {
		if bytes.Contains(content, []byte("Eşleşmeyen")) || bytes.Contains(content, []byte("Kaldırılan")) {
			t.Errorf("%s holds text that is unmatched or taken down", name)
		}
	}
	db.Empty()
	dbtest.Must(t, restore(t, db, file, false))
	dbtest.Equal(t, "mentions", db.Count("medya.mentions"), 1)
	dbtest.Equal(t, "outlines, which unmatched items must not have", db.Count("medya_data.outlines"), 1)
	dbtest.Same(t, "after a restore", contents(db), want...)

	dbtest.Refused(t, restore(t, db, file, false), "--merge")
	dbtest.Must(t, restore(t, db, file, true))
	dbtest.Same(t, "after a second restore", contents(db), want...)
}

func TestEveryTableIsBackedUpOrLeftOutOnPurpose(t *testing.T) {
	tables := dbtest.Open(t).Strings("name", "system.tables WHERE database = 'medya_data' AND engine != 'View'")
	dbtest.Same(t, "tables", tables, append([]string{
		"migrations", "recent_text", "alert_cursor", "mail_server", "receiver_waits", "event_cursor", "troubles",
		"tallies", "set_ups", "sessions", "password_links", "web_address", "public_addresses",
		"lock_holders", "setup_secret", "last_backup", "backup_folders", "restores",
	}, Tables...)...)
}

func TestABadFileIsRefusedBeforeAnythingIsStored(t *testing.T) {
	database := filled(t)
	file := write(t, database)
	entries := unpack(t, file)
	schema := schema.Count()
	database.Empty()
	for name, c := range map[string]struct {
		file  []byte
		cause string
	}{
		"cut off":         {file[:len(file)-100], "cut off"},
		"no manifest":     {repack(t, entries, schema, manifestName), "not a Medya backup"},
		"a newer schema":  {repack(t, entries, schema+1), "upgrade medya"},
		"a missing table": {repack(t, entries, schema, "look_backs.jsonl"), "look_backs is damaged"},
		"a changed byte":  {bytes.Replace(repack(t, entries, schema), []byte("body_key"), []byte("body_kez"), 1), "feed_status is damaged"},
	} {
		t.Run(name, func(t *testing.T) {
			dbtest.Refused(t, restore(t, database, c.file, false), c.cause)
			dbtest.Same(t, "stored", contents(database))
		})
	}
}

func TestABackupOfTheFirstSchemaIsRestored(t *testing.T) {
	db := filled(t)
	entries := unpack(t, write(t, db))
	laterColumns := regexp.MustCompile(`,"(look_back_asked|rematch|settings_version|owed_since)":[^,}]+`)
	for name, content := range entries {
		entries[name] = laterColumns.ReplaceAll(content, nil)
	}
	db.Empty()
	dbtest.Must(t, restore(t, db, repack(t, entries, 1, "look_backs.jsonl"), false))
	dbtest.Same(t, "the watches of the mentions", db.Strings("watch", "medya.mentions"), "baraj")
	dbtest.Same(t, "the states of the feeds", db.Strings("state", "medya.feeds"), "backoff")
	owed, err := customer.ReadOwedLookBacks(t.Context(), db.DB)
	dbtest.Must(t, err)
	dbtest.Equal(t, "look backs owed", len(owed), 0)
}

func TestChatsThatAnOlderBackupHasAsSlackGetTheirOwnChannels(t *testing.T) {
	db := dbtest.Open(t)
	db.Exec(`INSERT INTO medya_data.alerts (id, channel, target, version) VALUES (1, 'slack', 'https://discord.com/api/webhooks/1/a', 1),
		(2, 'slack', 'https://a.westeurope.logic.azure.com/workflows/1', 1), (3, 'slack', 'https://sohbet.example/discord.com', 1),
		(4, 'webhook', 'https://a.westeurope.logic.azure.com/workflows/1', 1)`)
	entries := unpack(t, write(t, db))
	db.Empty()
	dbtest.Must(t, restore(t, db, repack(t, entries, 15), false))
	dbtest.Same(t, "channels", db.Strings("concat(id, ' ', channel)", "medya_data.alerts FINAL"), "1 discord", "2 teams", "3 slack", "4 webhook")
}

func TestSettingsAreRestoredUnlessChosenHere(t *testing.T) {
	const year = 8760 * time.Hour
	tokyo, err := time.LoadLocation("Asia/Tokyo")
	dbtest.Must(t, err)
	db := dbtest.Open(t)
	backedUp := settings.Settings{Retention: settings.Retention{Unmatched: 24 * time.Hour, Matched: 3 * year}, Zone: tokyo}
	dbtest.Must(t, settings.Configure(t.Context(), db.DB, backedUp.Retention, backedUp.Zone))
	file := write(t, db)
	stored := func() string {
		settings, err := settings.Read(t.Context(), db.DB)
		dbtest.Must(t, err)
		return settings.String()
	}

	db.Empty()
	dbtest.Must(t, restore(t, db, file, false))
	dbtest.Equal(t, "in a new database", stored(), backedUp.String())

	chosen := settings.Settings{Retention: settings.Retention{Unmatched: 48 * time.Hour, Matched: 5 * year}, Zone: time.UTC}
	dbtest.Must(t, settings.Configure(t.Context(), db.DB, chosen.Retention, chosen.Zone))
	dbtest.Must(t, restore(t, db, file, false))
	dbtest.Equal(t, "where they were chosen", stored(), chosen.String())

	// Going on would delete the older mentions as they arrived.
	dbtest.Must(t, settings.Configure(t.Context(), db.DB, settings.Retention{Unmatched: 48 * time.Hour, Matched: 2 * year}, time.UTC))
	dbtest.Refused(t, restore(t, db, file, false), "--keep-matched")
}
