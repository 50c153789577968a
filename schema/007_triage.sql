-- As in 001, every statement must be safe to run twice and at the same time.

-- What analysts and rules have said of a mention. A rule's row has the version 1, so that an analyst's outranks it.
-- This table and the next have the TTL of matches.
CREATE TABLE IF NOT EXISTS medya_data.triage (
    watch_id UInt64,
    article UInt64,
    link_key UInt64,
    first_seen DateTime64(3, 'UTC'),
    tags Array(String),
    tone LowCardinality(String),
    note String,
    marked Bool,
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY (watch_id, article) SETTINGS {durable};

-- Apart from triage, which is joined to mentions, because nearly every mention gets a row here.
CREATE TABLE IF NOT EXISTS medya_data.looked_at (
    watch_id UInt64,
    article UInt64,
    first_seen DateTime64(3, 'UTC')
) ENGINE = ReplacingMergeTree ORDER BY (toDate(first_seen), watch_id, article) SETTINGS {durable};

CREATE TABLE IF NOT EXISTS medya_data.rules (
    id UInt64,
    customer String,
    query String,
    tag String,
    tone LowCardinality(String),
    hide Bool,
    added_at DateTime64(3, 'UTC'),
    removed Bool,
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY id SETTINGS {durable};

-- Queries whose later matches are erased as they arrive.
CREATE TABLE IF NOT EXISTS medya_data.standing_erasures (
    id UInt64,
    query String,
    reason String,
    added_at DateTime64(3, 'UTC'),
    lifted Bool,
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY id SETTINGS {durable};
