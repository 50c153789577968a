-- Checksums of an item's title, summary and link without its number, and its date in Unix seconds. They tell an edit from another article.
ALTER TABLE medya_data.seen ADD COLUMN IF NOT EXISTS title_key UInt32, ADD COLUMN IF NOT EXISTS summary_key UInt32,
    ADD COLUMN IF NOT EXISTS shape_key UInt32, ADD COLUMN IF NOT EXISTS published Int64 CODEC(T64, ZSTD(1));

-- For an article that moves to another section's feed.
ALTER TABLE medya_data.kept_text ADD INDEX IF NOT EXISTS by_title title TYPE bloom_filter(0.001) GRANULARITY 1;

-- The crawler's keys for Web Bot Auth.
CREATE TABLE IF NOT EXISTS medya_data.signing_keys (
    id String,
    seed String,
    signs_from DateTime64(3, 'UTC'),
    made_at DateTime64(3, 'UTC'),
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY id SETTINGS {durable};

-- Each address that a press list has brought, with what it said of the outlet. A later list changes only what is still as that one left it.
CREATE TABLE IF NOT EXISTS medya_data.press_addresses (
    url_key UInt64,
    domain String,
    source String,
    name String,
    kind LowCardinality(String),
    province LowCardinality(String),
    -- Set for an address that the list itself added, and `replaced` once discovery has removed its feed for one that works.
    added Bool,
    replaced Bool,
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY url_key SETTINGS {durable};

-- A home page on standby is looked at only when its site's feeds fail.
ALTER TABLE medya_data.home_pages ADD COLUMN IF NOT EXISTS standby Bool;

ALTER TABLE medya_data.discoveries ADD COLUMN IF NOT EXISTS fault LowCardinality(String);

-- 0 for a name that was given, 1 for one from a title that resembles the domain, and 2 for one from any other title.
ALTER TABLE medya_data.outlet_names ADD COLUMN IF NOT EXISTS guess UInt8;
