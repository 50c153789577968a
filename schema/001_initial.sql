-- Tables live in medya_data, which only workers and commands may read. Analysts get the views in medya.
-- Every statement must be safe to run twice and at the same time: ClickHouse has no lock to migrate under.
-- {durable} stands for the table settings in schema.go. A `version` is a time in microseconds; the highest wins.

CREATE DATABASE IF NOT EXISTS medya;

-- The workers' settings that views and commands need too.
CREATE TABLE IF NOT EXISTS medya_data.settings (
    timezone String,
    unmatched_seconds UInt32,
    matched_seconds UInt32,
    -- Raising the retention cannot bring back what the earlier one pruned.
    pruned_until DateTime('UTC'),
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY tuple() SETTINGS {durable};

-- Written by commands and by discovery.
CREATE TABLE IF NOT EXISTS medya_data.feed_settings (
    id UInt64,
    workflow_id String,
    source String,
    name String,
    tags Array(String),
    schedule LowCardinality(String),
    charset LowCardinality(String),
    timezone LowCardinality(String),
    paused Bool,
    removed Bool,
    resumed_at DateTime64(3, 'UTC'),
    boost_until DateTime64(3, 'UTC'),
    added_at DateTime64(3, 'UTC'),
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY id SETTINGS {durable}, index_granularity = 256;

-- Every address that a feed has had. The newest is the one that is read.
CREATE TABLE IF NOT EXISTS medya_data.feed_addresses (
    feed_id UInt64,
    url String,
    url_key UInt64,
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY (feed_id, url) SETTINGS {durable}, index_granularity = 256;

-- Written by the feed's own workflow.
CREATE TABLE IF NOT EXISTS medya_data.feed_status (
    id UInt64,
    state LowCardinality(String),
    title String,
    interval_seconds UInt32,
    reason String,
    failures UInt32,
    error String,
    warnings Array(String),
    next_poll DateTime64(3, 'UTC'),
    last_poll DateTime64(3, 'UTC'),
    last_item DateTime64(3, 'UTC'),
    items_a_day Float64,
    -- What the workflow remembers between polls, as JSON: validators, the rate estimate and the like.
    memory String,
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY id SETTINGS {durable}, index_granularity = 256;

-- Addresses from which a site's feeds are to be discovered.
CREATE TABLE IF NOT EXISTS medya_data.home_pages (
    url_key UInt64,
    url String,
    source String,
    name String,
    tags Array(String),
    schedule LowCardinality(String),
    added_at DateTime64(3, 'UTC'),
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY url_key SETTINGS {durable};

-- What a site's owner asked for. A rule covers the domain and its subdomains.
CREATE TABLE IF NOT EXISTS medya_data.site_rules (
    domain String,
    blocked Bool,
    slow_seconds UInt32,
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY domain SETTINGS {durable};

-- The last discovery of each site.
CREATE TABLE IF NOT EXISTS medya_data.discoveries (
    source String,
    at DateTime64(3, 'UTC'),
    summary String,
    found Array(String),
    passed_over Array(String),
    proposed Array(String),
    -- Addresses that repeat another feed, which later discoveries need not ask for again.
    repeats Array(String)
) ENGINE = ReplacingMergeTree(at) ORDER BY source SETTINGS {durable};

CREATE TABLE IF NOT EXISTS medya_data.polls (
    feed_id UInt64,
    at DateTime64(3, 'UTC'),
    outcome LowCardinality(String),
    status UInt16,
    bytes UInt32,
    duration_ms UInt32,
    late_ms UInt32,
    new UInt32,
    updated UInt32,
    removed UInt32,
    possible_gap Bool,
    error String
) ENGINE = ReplacingMergeTree PARTITION BY toMonday(at) ORDER BY (feed_id, at)
TTL toDateTime(at) + INTERVAL 30 DAY SETTINGS {durable}, ttl_only_drop_parts = 1;

-- The text-free record of each item, which keeps an expired item from returning as new.
CREATE TABLE IF NOT EXISTS medya_data.seen (
    feed_id UInt64,
    item_key UInt64,
    id_key UInt64,
    link_key UInt64,
    article UInt64,
    text_key UInt64,
    first_seen DateTime64(3, 'UTC'),
    updated DateTime64(3, 'UTC'),
    expires DateTime64(3, 'UTC'),
    -- When the feed stopped listing the item; the epoch while it still does.
    unlisted DateTime64(3, 'UTC'),
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY (feed_id, item_key) SETTINGS {durable}, index_granularity = 1024;

-- The text of every item. The TTLs of the three tables that hold text follow the workers' settings.
-- They count from first_seen, which all versions of an item share, so an old version never outlives a new one.
CREATE TABLE IF NOT EXISTS medya_data.recent_text (
    feed_id UInt64,
    item_key UInt64,
    article UInt64,
    link_key UInt64,
    source LowCardinality(String),
    title String CODEC(ZSTD(3)),
    summary String CODEC(ZSTD(3)),
    link String CODEC(ZSTD(3)),
    image String CODEC(ZSTD(3)),
    published Nullable(DateTime64(0, 'UTC')),
    first_seen DateTime64(3, 'UTC'),
    revised Bool,
    stored_at DateTime('UTC'),
    version Int64
) ENGINE = ReplacingMergeTree(version) PARTITION BY toDate(first_seen) ORDER BY (feed_id, item_key) SETTINGS {durable};

-- A copy of the text of matched items.
CREATE TABLE IF NOT EXISTS medya_data.kept_text AS medya_data.recent_text
ENGINE = ReplacingMergeTree(version) PARTITION BY toYYYYMM(first_seen) ORDER BY (feed_id, item_key) SETTINGS {durable};

-- Title and link are repeated here so that nothing shown to a customer needs a join with a year of text.
CREATE TABLE IF NOT EXISTS medya_data.matches (
    watch_id UInt64,
    article UInt64,
    feed_id UInt64,
    item_key UInt64,
    link_key UInt64,
    source LowCardinality(String),
    title String CODEC(ZSTD(3)),
    link String CODEC(ZSTD(3)),
    words Array(String) CODEC(ZSTD(3)),
    published Nullable(DateTime64(0, 'UTC')),
    first_seen DateTime64(3, 'UTC'),
    found_at DateTime64(3, 'UTC'),
    -- The query that matched: an update ends a mention only if that query is still the watch's.
    query_key UInt64,
    -- The first article of which this one is a copy, or this one.
    story UInt64,
    -- False for what a look back found, and for what was old when first seen.
    alertable Bool,
    ended Bool,
    revised Bool,
    version Int64,
    INDEX by_article article TYPE bloom_filter(0.001) GRANULARITY 1,
    INDEX by_found found_at TYPE minmax GRANULARITY 1
) ENGINE = ReplacingMergeTree(version) PARTITION BY toYYYYMM(first_seen)
ORDER BY (toDate(first_seen), watch_id, article) SETTINGS {durable};

-- A publisher's expiry, past or future. A newer version without one lifts it.
CREATE TABLE IF NOT EXISTS medya_data.takedowns (
    article UInt64,
    feed_id UInt64,
    item_key UInt64,
    at DateTime64(3, 'UTC'),
    lifted Bool,
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY (article, feed_id, item_key) SETTINGS {durable};

-- An operator's takedown, for good. `key` is an article or a link_key.
CREATE TABLE IF NOT EXISTS medya_data.erasures (
    key UInt64
) ENGINE = ReplacingMergeTree ORDER BY key SETTINGS {durable};

CREATE TABLE IF NOT EXISTS medya_data.watches (
    id UInt64,
    customer String,
    name String,
    query String,
    followed_only Bool,
    removed Bool,
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY id SETTINGS {durable};

CREATE TABLE IF NOT EXISTS medya_data.customers (
    name String,
    plan LowCardinality(String),
    active Bool,
    removed Bool,
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY name SETTINGS {durable};

CREATE TABLE IF NOT EXISTS medya_data.follows (
    customer String,
    feed_id UInt64,
    following Bool,
    boost Bool,
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY (customer, feed_id) SETTINGS {durable};

-- False hits that an analyst took out of a watch.
CREATE TABLE IF NOT EXISTS medya_data.hidden (
    watch_id UInt64,
    article UInt64,
    hidden Bool,
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY (watch_id, article) SETTINGS {durable};

-- Hashes of the words of lately matched articles, by which copies of one report are found.
CREATE TABLE IF NOT EXISTS medya_data.prints (
    article UInt64,
    story UInt64,
    first_seen DateTime64(3, 'UTC'),
    words Array(UInt32),
    bands Array(UInt64)
) ENGINE = ReplacingMergeTree PARTITION BY toDate(first_seen) ORDER BY article
TTL toDateTime(first_seen) + INTERVAL 60 HOUR SETTINGS {durable};

-- What a feed's workflow last asked of its WebSub hub.
CREATE TABLE IF NOT EXISTS medya_data.subscriptions (
    feed_id UInt64,
    token String,
    secret String,
    hub String,
    topic String,
    callback String,
    subscribing Bool,
    requested_at DateTime64(3, 'UTC'),
    attempts UInt32,
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY feed_id SETTINGS {durable}, index_granularity = 256;

-- What the hub answered, written by whichever worker it reached.
CREATE TABLE IF NOT EXISTS medya_data.leases (
    feed_id UInt64,
    token String,
    verified_at DateTime64(3, 'UTC'),
    lease_until DateTime64(3, 'UTC')
) ENGINE = ReplacingMergeTree(verified_at) ORDER BY feed_id SETTINGS {durable}, index_granularity = 256;

-- A watch_id of 0 marks an alert to the operator.
CREATE TABLE IF NOT EXISTS medya_data.alerts (
    id UInt64,
    watch_id UInt64,
    channel LowCardinality(String),
    target String,
    secret String,
    per_story Bool,
    added_at DateTime64(3, 'UTC'),
    removed Bool,
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY id SETTINGS {durable};

CREATE TABLE IF NOT EXISTS medya_data.digests (
    id UInt64,
    customer String,
    emails Array(String),
    every LowCardinality(String),
    at String,
    timezone String,
    language LowCardinality(String),
    added_at DateTime64(3, 'UTC'),
    removed Bool,
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY id SETTINGS {durable};

-- What an alert or a digest, the sender, has delivered. `key` is an article, a story or an event.
CREATE TABLE IF NOT EXISTS medya_data.deliveries (
    sender UInt64,
    retraction Bool,
    key UInt64,
    article UInt64,
    at DateTime('UTC')
) ENGINE = ReplacingMergeTree ORDER BY (sender, retraction, key) TTL at + INTERVAL 400 DAY SETTINGS {durable};

-- How an alert's or a digest's last attempt went.
CREATE TABLE IF NOT EXISTS medya_data.sender_status (
    sender UInt64,
    last_sent DateTime64(3, 'UTC'),
    failing_since DateTime64(3, 'UTC'),
    failures UInt32,
    error String,
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY sender SETTINGS {durable};

-- The unguessable part of the address of a watch's Atom feed. An empty one is revoked.
CREATE TABLE IF NOT EXISTS medya_data.watch_feeds (
    watch_id UInt64,
    token String,
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY watch_id SETTINGS {durable};

CREATE TABLE IF NOT EXISTS medya_data.lanes (
    count UInt16,
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY tuple() SETTINGS {durable};

-- What operators changed, and why.
CREATE TABLE IF NOT EXISTS medya_data.changes (
    at DateTime64(3, 'UTC'),
    action LowCardinality(String),
    subject String,
    detail String,
    reason String
) ENGINE = ReplacingMergeTree ORDER BY (at, action, subject) SETTINGS {durable};

CREATE VIEW IF NOT EXISTS medya_data.withdrawn AS
SELECT article AS key FROM medya_data.takedowns FINAL WHERE NOT lifted AND at <= now64()
UNION ALL
SELECT key FROM medya_data.erasures;

CREATE VIEW IF NOT EXISTS medya_data.horizon AS
SELECT greatest(now64() - argMax(unmatched_seconds, version), max(pruned_until)) AS unmatched,
       now64() - argMax(matched_seconds, version) AS matched
FROM medya_data.settings;

CREATE VIEW IF NOT EXISTS medya_data.live_watches AS
SELECT * FROM medya_data.watches FINAL WHERE NOT removed;

CREATE VIEW IF NOT EXISTS medya_data.held_matches AS
SELECT * FROM medya_data.matches FINAL
WHERE NOT ended
  AND first_seen > (SELECT matched FROM medya_data.horizon)
  AND watch_id IN (SELECT id FROM medya_data.live_watches)
  AND article NOT IN (SELECT key FROM medya_data.withdrawn)
  AND link_key NOT IN (SELECT key FROM medya_data.erasures);

CREATE VIEW IF NOT EXISTS medya_data.live_matches AS
SELECT * FROM medya_data.held_matches
WHERE bitXor(watch_id, article) NOT IN (SELECT bitXor(watch_id, article) FROM medya_data.hidden FINAL WHERE hidden);

CREATE VIEW IF NOT EXISTS medya_data.live_recent_text AS
SELECT * FROM medya_data.recent_text FINAL
WHERE first_seen > (SELECT unmatched FROM medya_data.horizon)
  AND article NOT IN (SELECT key FROM medya_data.withdrawn)
  AND link_key NOT IN (SELECT key FROM medya_data.erasures);

CREATE VIEW IF NOT EXISTS medya_data.live_text AS
SELECT * FROM medya_data.live_recent_text
UNION ALL
SELECT * FROM medya_data.kept_text FINAL
WHERE first_seen <= (SELECT unmatched FROM medya_data.horizon)
  AND first_seen > (SELECT matched FROM medya_data.horizon)
  AND article IN (SELECT article FROM medya_data.held_matches)
  AND link_key NOT IN (SELECT key FROM medya_data.erasures);

CREATE VIEW IF NOT EXISTS medya_data.feed_urls AS
SELECT feed_id, argMax(url, version) AS current_url FROM medya_data.feed_addresses GROUP BY feed_id;

-- With a dot in front, so that endsWith tells a subdomain from a longer name.
CREATE VIEW IF NOT EXISTS medya_data.blocked AS
SELECT groupArray('.' || domain) AS domains FROM medya_data.site_rules FINAL WHERE blocked;

CREATE VIEW IF NOT EXISTS medya.feeds DEFINER = CURRENT_USER SQL SECURITY DEFINER AS
SELECT u.current_url AS url, f.source AS source, if(f.name = '', s.title, f.name) AS name, f.tags AS tags,
       toString(multiIf(
           arrayExists(d -> endsWith('.' || f.source, d) OR endsWith('.' || domain(u.current_url), d),
                       (SELECT domains FROM medya_data.blocked)), 'blocked',
           f.paused, 'paused', s.state = '', 'active', s.state)) AS state,
       s.interval_seconds AS interval_seconds, s.reason AS reason, s.failures AS failures, s.error AS error,
       s.warnings AS warnings,
       if(state IN ('active', 'backoff') AND s.next_poll > 0, s.next_poll, NULL) AS next_poll,
       if(s.last_poll > 0, s.last_poll, NULL) AS last_poll,
       if(s.last_item > 0, s.last_item, NULL) AS last_item,
       s.items_a_day AS items_a_day, f.added_at AS added_at, f.workflow_id AS workflow_id, f.id AS feed_id
FROM medya_data.feed_settings AS f FINAL
LEFT JOIN medya_data.feed_urls AS u ON u.feed_id = f.id
LEFT JOIN (SELECT * FROM medya_data.feed_status FINAL) AS s ON s.id = f.id
WHERE NOT f.removed
SETTINGS join_use_nulls = 0;

CREATE VIEW IF NOT EXISTS medya.sites DEFINER = CURRENT_USER SQL SECURITY DEFINER AS
SELECT s.source AS source, s.site_name AS name, s.site_tags AS tags, s.feeds AS feeds, s.working_feeds AS working_feeds,
       toBool(arrayExists(b -> endsWith('.' || s.source, b), (SELECT domains FROM medya_data.blocked))) AS blocked,
       arrayMax(r -> if(endsWith('.' || s.source, r.1), r.2, 0),
                (SELECT groupArray(('.' || domain, slow_seconds)) FROM medya_data.site_rules FINAL)) AS slow_seconds,
       if(d.at > 0, d.at, NULL) AS last_discovery, d.summary AS discovery,
       d.found AS found, d.passed_over AS passed_over, d.proposed AS proposed
FROM (
    SELECT source, argMin(name, (name = '', is_feed, added_at)) AS site_name,
           arraySort(groupUniqArrayArray(tags)) AS site_tags, sum(is_feed) AS feeds, sum(works) AS working_feeds
    FROM (
        SELECT source, name, tags, added_at, 1 AS is_feed, state = 'active' AS works FROM medya.feeds
        UNION ALL
        SELECT source, name, tags, added_at, 0, 0 FROM medya_data.home_pages FINAL
        UNION ALL
        SELECT domain, '', [], now64(3, 'UTC'), 0, 0 FROM medya_data.site_rules FINAL WHERE blocked OR slow_seconds > 0
    )
    GROUP BY source
) AS s
LEFT JOIN (SELECT * FROM medya_data.discoveries FINAL) AS d ON d.source = s.source
SETTINGS join_use_nulls = 0;

CREATE VIEW IF NOT EXISTS medya.polls DEFINER = CURRENT_USER SQL SECURITY DEFINER AS
SELECT u.current_url AS feed_url, at, toString(outcome) AS outcome, status, bytes, duration_ms, late_ms,
       new, updated, removed, possible_gap, error, p.feed_id AS feed_id
FROM medya_data.polls AS p FINAL
LEFT JOIN medya_data.feed_urls AS u ON u.feed_id = p.feed_id;

CREATE VIEW IF NOT EXISTS medya.items DEFINER = CURRENT_USER SQL SECURITY DEFINER AS
SELECT u.current_url AS feed_url, toString(source) AS source, title, summary, link, image, published, first_seen,
       article, t.feed_id AS feed_id
FROM medya_data.live_text AS t
LEFT JOIN medya_data.feed_urls AS u ON u.feed_id = t.feed_id;

-- LIMIT BY covers two workers that meet one article on either side of midnight.
CREATE VIEW IF NOT EXISTS medya.mentions DEFINER = CURRENT_USER SQL SECURITY DEFINER AS
SELECT lower(hex(reinterpretAsFixedString(bitXor(watch_id, article)))) AS id, w.customer AS customer, w.name AS watch,
       toString(source) AS source, title, link, published, first_seen, words,
       lower(hex(reinterpretAsFixedString(bitXor(watch_id, m.story)))) AS story, article, feed_id
FROM (SELECT * FROM medya_data.live_matches LIMIT 1 BY watch_id, article) AS m
INNER JOIN medya_data.live_watches AS w ON w.id = m.watch_id;

CREATE VIEW IF NOT EXISTS medya.stories DEFINER = CURRENT_USER SQL SECURITY DEFINER AS
SELECT customer, watch, story, argMin(m.title, (m.first_seen, article)) AS title, argMin(m.link, (m.first_seen, article)) AS link,
       argMin(source, (m.first_seen, article)) AS first_source, uniqExact(source) AS outlets, count() AS mentions,
       min(m.first_seen) AS first_seen, max(m.first_seen) AS last_seen
FROM medya.mentions AS m
GROUP BY customer, watch, story;

-- Days are those of the workers' time zone.
CREATE VIEW IF NOT EXISTS medya.daily_by_outlet DEFINER = CURRENT_USER SQL SECURITY DEFINER AS
SELECT toDate(first_seen, coalesce(nullIf((SELECT argMax(timezone, version) FROM medya_data.settings), ''), 'UTC')) AS day,
       customer, watch, source, count() AS mentions
FROM medya.mentions
GROUP BY day, customer, watch, source;

CREATE VIEW IF NOT EXISTS medya.daily_by_watch DEFINER = CURRENT_USER SQL SECURITY DEFINER AS
SELECT toDate(first_seen, coalesce(nullIf((SELECT argMax(timezone, version) FROM medya_data.settings), ''), 'UTC')) AS day,
       customer, watch, count() AS mentions, uniqExact(story) AS stories, uniqExact(source) AS outlets
FROM medya.mentions
GROUP BY day, customer, watch;

CREATE VIEW IF NOT EXISTS medya.changes DEFINER = CURRENT_USER SQL SECURITY DEFINER AS
SELECT at, toString(action) AS action, subject, detail, reason FROM medya_data.changes FINAL;
