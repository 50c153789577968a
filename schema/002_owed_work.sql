-- As in 001, every statement must be safe to run twice and at the same time.

-- The look back that an edit asked for is stored with the edit, so that no crash can part them.
-- look_back_asked is a time in microseconds, which the watches of one import share.
ALTER TABLE medya_data.watches
    ADD COLUMN IF NOT EXISTS look_back_asked Int64,
    ADD COLUMN IF NOT EXISTS rematch Bool;

CREATE OR REPLACE VIEW medya_data.live_watches AS
SELECT * FROM medya_data.watches FINAL WHERE NOT removed;

-- How far each watch's latest look back has come: 1 after the first pass, 2 after the one for stragglers.
CREATE TABLE IF NOT EXISTS medya_data.look_backs (
    watch_id UInt64,
    asked Int64,
    passes UInt8,
    version Int64 MATERIALIZED asked * 4 + passes
) ENGINE = ReplacingMergeTree(version) ORDER BY watch_id SETTINGS {durable};

-- The version of the settings by which the feed's workflow last acted. A newer one has not reached it.
ALTER TABLE medya_data.feed_status ADD COLUMN IF NOT EXISTS settings_version Int64;

-- Every alert has sent what was found before `until`, unless its status has an owed_since.
CREATE TABLE IF NOT EXISTS medya_data.alert_cursor (
    until DateTime64(3, 'UTC'),
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY tuple() SETTINGS {durable};

-- The cursor of an alert whose receiver has failed, until it has caught up.
ALTER TABLE medya_data.sender_status ADD COLUMN IF NOT EXISTS owed_since DateTime64(3, 'UTC');

ALTER TABLE medya_data.erasures ADD COLUMN IF NOT EXISTS at DateTime64(3, 'UTC');

-- What has held a worker up, through no fault of a publisher's.
CREATE TABLE IF NOT EXISTS medya_data.troubles (
    worker String,
    kind LowCardinality(String),
    message String,
    since DateTime64(3, 'UTC'),
    checked_at DateTime64(3, 'UTC'),
    ended Bool
) ENGINE = ReplacingMergeTree(checked_at) ORDER BY (since, worker, kind)
TTL toDateTime(since) + INTERVAL 30 DAY SETTINGS {durable};
