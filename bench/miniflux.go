package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

const minifluxVersion = "v2.3.5"

// Every feed gets an icon, so that Miniflux spends no time looking for one.
const subscribeScript = `
	INSERT INTO feeds (user_id, category_id, title, feed_url, site_url)
	SELECT user_id, id, url, url, url
	FROM categories, unnest(ARRAY['%s']) AS url;
	INSERT INTO icons (hash, mime_type, content, external_id) VALUES ('icon', 'image/png', '', 'icon');
	INSERT INTO feed_icons (feed_id, icon_id)
	SELECT feeds.id, icons.id
	FROM feeds, icons;`

// miniflux is the peer that Medya is compared with.
type miniflux struct {
	binary string
	db     *postgres
}

func startMiniflux(ctx context.Context, urls []string) (*miniflux, error) {
	binary, err := installMiniflux(ctx)
	if err != nil {
		return nil, err
	}
	progress("starting PostgreSQL")
	db, err := startPostgres(ctx)
	if err != nil {
		return nil, err
	}
	m := &miniflux{binary: binary, db: db}
	err = m.refresh(ctx, "RUN_MIGRATIONS=1", "CREATE_ADMIN=1", "ADMIN_USERNAME=bench", "ADMIN_PASSWORD="+rand.Text())
	if err == nil {
		_, err = db.run(ctx, fmt.Sprintf(subscribeScript, strings.Join(urls, "','")))
	}
	if err != nil {
		m.stop()
		return nil, err
	}
	return m, nil
}

// installMiniflux builds it into the user's cache, which keeps it out of our go.mod.
func installMiniflux(ctx context.Context) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cache, "medya", "miniflux-"+minifluxVersion)
	binary := filepath.Join(dir, "miniflux.app")
	if _, err := os.Stat(binary); err == nil {
		return binary, nil
	}
	progress("building Miniflux %s into %s", minifluxVersion, dir)
	install := exec.CommandContext(ctx, "go", "install", "miniflux.app/v2@"+minifluxVersion)
	install.Env = append(os.Environ(), "GOBIN="+dir)
	_, err = output(install)
	return binary, err
}

func (m *miniflux) stop() { m.db.stop() }

func (m *miniflux) refresh(ctx context.Context, settings ...string) error {
	cmd := exec.CommandContext(ctx, m.binary, "-refresh-feeds")
	cmd.Env = append(settings, "DATABASE_URL="+m.db.dsn(), "FETCHER_ALLOW_PRIVATE_NETWORKS=1")
	_, err := output(cmd)
	return err
}

func (m *miniflux) pollAll(ctx context.Context, p *publishers) (time.Duration, error) {
	// Vacuuming now is its way to settle: the planner gets statistics, and autovacuum stays out of the round.
	if _, err := m.db.run(ctx, "UPDATE feeds SET next_check_at = now() - interval '1 hour'; VACUUM ANALYZE; CHECKPOINT;"); err != nil {
		return 0, err
	}
	if err := m.refresh(ctx, fmt.Sprint("BATCH_SIZE=", len(p.outlets))); err != nil {
		return 0, err
	}
	took := time.Since(p.seen().first)
	failure, err := m.db.run(ctx, "SELECT parsing_error_msg FROM feeds WHERE parsing_error_count > 0 LIMIT 1")
	if failure != "" {
		err = fmt.Errorf("a feed failed: %s", failure)
	}
	return took, err
}

func (m *miniflux) storedItems(ctx context.Context) (int, error) {
	return m.db.count(ctx, "SELECT count(*) FROM entries")
}

// itemBytes leaves out dead rows, as merging does on our side.
func (m *miniflux) itemBytes(ctx context.Context) (int, error) {
	return m.db.count(ctx, "VACUUM FULL entries; SELECT pg_total_relation_size('entries');")
}
