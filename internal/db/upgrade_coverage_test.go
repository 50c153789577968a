package db

import (
	"fmt"
	"slices"
	"testing"

	"medya/schema"
)

// beforeCoverage has two watches that have said different things of article 1, and merged events 1, 2 and 3 in different ways.
// Watch 20 has taken article 4 out of its event, and the digest leaves watch 30 out.
var beforeCoverage = []string{
	"INSERT INTO medya_data.settings (timezone, matched_seconds, version) VALUES ('UTC', 31536000, 1)",
	`INSERT INTO medya_data.watches (id, customer, name, role, look_back_asked, version)
	SELECT *, 1, toUnixTimestamp64Micro(now64(6))
	FROM values((10, 'a', 'ad', 'own'), (20, 'a', 'rakip', 'competitor'), (30, 'a', 'iç', 'topic'), (40, 'b', 'ad', 'own'))`,
	"INSERT INTO medya_data.digests (id, customer, left_out, sections, version) VALUES (1, 'a', [30, 20], [], 1), (2, 'a', [], [10, 20], 1)",
	`INSERT INTO medya_data.matches (watch_id, article, story, event, first_seen, found_at, published, version)
	SELECT c1, c2, c2, c3, toStartOfDay(now()) - toIntervalDay(c4) AS seen, seen, if(c2 = 5, '2020-02-02', NULL), 1
	FROM values((10, 1, 1, 70), (20, 1, 1, 70), (40, 1, 1, 70), (10, 2, 2, 35), (20, 2, 2, 35), (20, 3, 3, 1), (20, 4, 3, 1), (30, 5, 5, 1))`,
	`INSERT INTO medya_data.triage (watch_id, article, first_seen, tags, tone, note, marked, version)
	VALUES (10, 1, now(), ['kriz', 'hukuk'], 'negative', 'Birinci', false, 5), (20, 1, now(), ['kriz', 'rakip'], 'positive', 'İkinci', true, 6)`,
	"INSERT INTO medya_data.alerts (id, channel, target, version) VALUES (1, 'slack', 'https://discord.com/api/webhooks/1/a', 1)",
	"INSERT INTO medya_data.looked_at VALUES (20, 2, now())",
	"INSERT INTO medya_data.hidden (watch_id, article, hidden, version) VALUES (10, 2, true, 5)",
	`INSERT INTO medya_data.event_edits (merge, key, event, version)
	VALUES (true, bitXor(10, 2), bitXor(10, 1), 1), (true, bitXor(20, 1), bitXor(20, 3), 2),
		(true, bitXor(20, 2), bitXor(20, 3), 2), (false, bitXor(20, 4), 777, 3)`,
}

func TestAnUpgradeToCoverageIsWholeWhereverItWasCutOff(t *testing.T) {
	d, ctx := connect(t, emptyServer(t).WorkerDSN), t.Context()
	migrations, err := schema.Migrations()
	must(t, err)
	must(t, d.execute(ctx, bootstrap))
	for _, migration := range migrations[:firstWithCoverage-1] {
		must(t, d.apply(ctx, migration))
		must(t, Insert(ctx, d, "migrations", migrationRow{Number: migration.Number}))
	}
	must(t, d.execute(ctx, slices.Concat(beforeCoverage, migrations[firstWithCoverage-1].Statements)))
	for _, cutOffAt := range [][2]string{
		{"matches_by_watch", "article != 3"}, {"decisions", "0"}, {"event_corrections", "0"}, {"watches", "0"}, {"migrations", "0"},
	} {
		must(t, d.Exec(ctx, "ALTER TABLE medya_data."+cutOffAt[0]+" ADD CONSTRAINT cut CHECK "+cutOffAt[1]))
		if err := d.Migrate(ctx); err == nil {
			t.Fatalf("nothing was written to %s", cutOffAt[0])
		}
		must(t, d.Exec(ctx, "ALTER TABLE medya_data."+cutOffAt[0]+" DROP CONSTRAINT cut"))
	}
	must(t, d.Migrate(ctx))

	for from, want := range map[string]string{
		"count() AS shown FROM medya.mentions": "[7]",
		"(watch, tags, tone, marked, replace(note, '\n', '/')) AS shown FROM medya.mentions WHERE article = 1 AND customer = 'a'": "" +
			"[('ad',['kriz','hukuk','rakip'],'negative',true,'Birinci/İkinci') ('rakip',['kriz','hukuk','rakip'],'positive',true,'Birinci/İkinci')]",
		"(tags, note) AS shown FROM medya.mentions WHERE customer = 'b'":   "[([],'')]",
		"article AS shown FROM medya_data.decisions FINAL WHERE looked_at": "[2]",
		"channel AS shown FROM medya_data.alerts FINAL":                    "[discord]",

		"arraySort(groupArray(article)) AS shown FROM medya.coverage GROUP BY event": "[[1,2,3] [1] [4] [5]]",

		"day AS shown FROM medya.coverage WHERE internal":                                                                                       "[2020-02-02]",
		"watch AS shown FROM medya.watches WHERE internal":                                                                                      "[iç]",
		"today() - toDate(fromUnixTimestamp64Micro(added)) AS shown FROM medya_data.live_watches":                                               "[1 70 70 70]",
		"name AS shown FROM system.tables WHERE name = 'matches_by_watch' OR name IN ('triage', 'looked_at', 'event_edits') AND total_rows > 0": "[]",
	} {
		got, err := Column[string](ctx, d, "SELECT toString(shown) AS value FROM (SELECT "+from+") ORDER BY value")
		if err != nil || fmt.Sprint(got) != want {
			t.Errorf("%s: got %v, %v, want %s", from, got, err, want)
		}
	}
}
