-- As in 001, every statement must be safe to run twice and at the same time.
-- db/upgrade_coverage.go moves what is stored into these tables.

-- `added` is a time in microseconds, which also orders a customer's watches. `voice` joins a competitor's watches.
ALTER TABLE medya_data.watches ADD COLUMN IF NOT EXISTS added Int64, ADD COLUMN IF NOT EXISTS internal Bool, ADD COLUMN IF NOT EXISTS voice String;

-- Hashes of the contexts whose exceptions an analyst has declined, with spaces between them.
ALTER TABLE medya_data.watches ADD COLUMN IF NOT EXISTS declined String;

-- This takes the place of `matches`. Its key begins with the watch, so that a customer's reads pass over everyone else's rows.
-- Small granules keep that true of a quiet watch, and a past month is merged into one part, which needs no FINAL.
CREATE TABLE IF NOT EXISTS medya_data.matches_by_watch (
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
    query_key UInt64,
    story UInt64,
    alertable Bool,
    ended Bool,
    revised Bool,
    version Int64,
    outlet LowCardinality(String),
    relayed Bool,
    event UInt64,
    -- The moment on the article's day, as coverage.DateOf gives it. The default is for the rows of an older schema.
    dated DateTime64(3, 'UTC') DEFAULT if(ifNull(published BETWEEN '1971-01-01' AND first_seen, false), assumeNotNull(published), first_seen),
    -- When the mention last ended, came back, or gained a concern by its publisher's edit.
    switched_at DateTime('UTC'),
    -- Set for a marked article that is kept although its publisher has edited the matched words out.
    name_removed Bool,
    -- Whether any of the matched words is in the title. The default is for the rows of an older schema.
    in_headline Bool DEFAULT arrayExists(word -> position(title, word) > 0, words),
    -- The kind of bad news that this may be for what the watch found, and the words that show it, which may be the summary's.
    concern LowCardinality(String),
    concern_words String CODEC(ZSTD(3)),
    INDEX by_id bitXor(watch_id, article) TYPE bloom_filter(0.001) GRANULARITY 8,
    INDEX by_story bitXor(watch_id, story) TYPE bloom_filter(0.001) GRANULARITY 8,
    INDEX by_article article TYPE bloom_filter(0.001) GRANULARITY 8,
    INDEX by_link link_key TYPE bloom_filter(0.001) GRANULARITY 8,
    INDEX by_time (found_at, first_seen, dated, switched_at) TYPE minmax GRANULARITY 1
) ENGINE = ReplacingMergeTree(version) PARTITION BY toYYYYMM(first_seen) ORDER BY (watch_id, toDate(dated), article)
SETTINGS {durable}, index_granularity = 1024, min_compress_block_size = 8192,
    min_age_to_force_merge_seconds = 3600, min_age_to_force_merge_on_partition_only = 1;

-- What has been decided of a customer's article. `customer_key` is xxHash64 of the customer's ID.
-- Each tone lists watches, and holds for their voices, so it follows a watch into another voice.
-- It takes the place of `triage` and `looked_at`, which stay for older backups to be restored through.
CREATE TABLE IF NOT EXISTS medya_data.decisions (
    customer_key UInt64,
    article UInt64,
    link_key UInt64,
    first_seen DateTime64(3, 'UTC'),
    tags Array(String),
    note String,
    marked Bool,
    looked_at Bool,
    negative Array(UInt64),
    positive Array(UInt64),
    neutral Array(UInt64),
    tags_by LowCardinality(String),
    note_by LowCardinality(String),
    marked_by LowCardinality(String),
    tone_by LowCardinality(String),
    version Int64
) ENGINE = ReplacingMergeTree(version) PARTITION BY toYYYYMM(first_seen) ORDER BY (customer_key, article)
SETTINGS {durable}, index_granularity = 1024, min_compress_block_size = 8192,
    min_age_to_force_merge_seconds = 3600, min_age_to_force_merge_on_partition_only = 1;

-- With a customer's key in place of a watch's ID, a row hides the article from all of that customer's watches.
ALTER TABLE medya_data.hidden ADD COLUMN IF NOT EXISTS who LowCardinality(String);

-- An analyst's corrections of a customer's events, in place of `event_edits`. `key` is an event's that was merged into `event`,
-- or an article's that was taken out to begin it. A merge never leads to an event that is itself merged.
-- `former` is for undoing, and an `event` of 0 is no correction.
CREATE TABLE IF NOT EXISTS medya_data.event_corrections (
    customer_key UInt64,
    merge Bool,
    key UInt64,
    event UInt64,
    former UInt64,
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY (customer_key, merge, key) SETTINGS {durable};

-- An alert has a watch, or a customer and perhaps a role, or neither if it is to the operator.
ALTER TABLE medya_data.alerts ADD COLUMN IF NOT EXISTS customer_id String, ADD COLUMN IF NOT EXISTS role LowCardinality(String),
    ADD COLUMN IF NOT EXISTS concerns Bool;

ALTER TABLE medya_data.rules ADD COLUMN IF NOT EXISTS all_customers Bool;

-- The ID of the user who looks after the customer.
ALTER TABLE medya_data.customers ADD COLUMN IF NOT EXISTS analyst String;

-- The watch whose mention was sent, for its retraction. With 0 it is the alert's own.
ALTER TABLE medya_data.deliveries ADD COLUMN IF NOT EXISTS watch_id UInt64;

ALTER TABLE medya_data.mention_log ADD INDEX IF NOT EXISTS by_gone gone TYPE minmax GRANULARITY 1,
    ADD INDEX IF NOT EXISTS by_link link_key TYPE bloom_filter(0.001) GRANULARITY 1;

-- All customers' articles by day, as counted at `made`: a row has a customer or an outlet.
-- A row with the key 1 says that the count is whole up to its day.
CREATE TABLE IF NOT EXISTS medya_data.tallies (
    made DateTime('UTC'),
    day DateTime('UTC'),
    customer_key UInt64,
    outlet LowCardinality(String),
    articles UInt32
) ENGINE = MergeTree PARTITION BY made ORDER BY (customer_key, day) TTL made + INTERVAL 3 HOUR SETTINGS ttl_only_drop_parts = 1;

-- A guided set-up, as JSON. It is stored first and carried out after. A finished one has no plan.
CREATE TABLE IF NOT EXISTS medya_data.set_ups (
    id UInt64,
    who String,
    plan String,
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY id TTL toDateTime(intDiv(version, 1000000)) + INTERVAL 7 DAY SETTINGS {durable};
