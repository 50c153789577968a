-- As in 001, every statement must be safe to run twice and at the same time.

-- Nothing that was found before resumed_at is alerted.
ALTER TABLE medya_data.customers ADD COLUMN IF NOT EXISTS paused Bool, ADD COLUMN IF NOT EXISTS resumed_at DateTime64(3, 'UTC');

-- Sessions and links hold the user's stamp, and end when a new password changes it.
CREATE TABLE IF NOT EXISTS medya_data.users (
    id String,
    email String,
    role LowCardinality(String),
    all_customers Bool,
    customers Array(String),
    password_hash String,
    stamp String,
    added_at DateTime64(3, 'UTC'),
    removed Bool,
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY id SETTINGS {durable};

CREATE TABLE IF NOT EXISTS medya_data.tokens (
    hash String,
    name String,
    role LowCardinality(String),
    all_customers Bool,
    customers Array(String),
    added_at DateTime64(3, 'UTC'),
    removed Bool,
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY hash SETTINGS {durable};

-- Apart from the tokens, so that noting a use cannot undo a removal.
CREATE TABLE IF NOT EXISTS medya_data.token_uses (
    hash String,
    last_used DateTime64(3, 'UTC')
) ENGINE = ReplacingMergeTree(last_used) ORDER BY hash SETTINGS {durable};

-- A session that has ended has no data. It must outlast the row that it replaces, so the TTL goes by the version.
CREATE TABLE IF NOT EXISTS medya_data.sessions (
    hash String,
    data String,
    expires DateTime64(3, 'UTC'),
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY hash
TTL toDateTime(intDiv(version, 1000000)) + INTERVAL 31 DAY SETTINGS {durable};

CREATE TABLE IF NOT EXISTS medya_data.password_links (
    hash String,
    user_id String,
    stamp String,
    expires DateTime64(3, 'UTC')
) ENGINE = MergeTree ORDER BY hash TTL toDateTime(expires) SETTINGS {durable};

-- Where people reach the pages: the last --web-url that was given, or else the last listener's own address.
CREATE TABLE IF NOT EXISTS medya_data.web_address (
    given Bool,
    url String,
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY given SETTINGS {durable};

-- Where each worker's public listener is reached, or '' if it has none.
CREATE TABLE IF NOT EXISTS medya_data.public_addresses (
    worker String,
    url String,
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY worker SETTINGS {durable};

-- The order in which the API gives mentions. An entry with `gone` says that one has left the views.
-- It repeats the columns that filters go by, and holds no text.
CREATE TABLE IF NOT EXISTS medya_data.mention_log (
    place UInt64 CODEC(Delta, ZSTD(1)),
    gone Bool,
    watch_id UInt64,
    article UInt64,
    link_key UInt64,
    feed_id UInt64,
    source LowCardinality(String),
    outlet LowCardinality(String),
    first_seen DateTime64(3, 'UTC'),
    found_at DateTime64(3, 'UTC'),
    INDEX by_article article TYPE bloom_filter(0.001) GRANULARITY 1,
    INDEX by_found found_at TYPE minmax GRANULARITY 1
) ENGINE = ReplacingMergeTree ORDER BY place SETTINGS {durable};
