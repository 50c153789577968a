-- As in 001, every statement must be safe to run twice and at the same time.

-- Nothing that was found before resumed_at is alerted.
ALTER TABLE medya_data.alerts ADD COLUMN IF NOT EXISTS language LowCardinality(String), ADD COLUMN IF NOT EXISTS paused Bool,
    ADD COLUMN IF NOT EXISTS resumed_at DateTime64(3, 'UTC');

ALTER TABLE medya_data.digests ADD COLUMN IF NOT EXISTS paused Bool, ADD COLUMN IF NOT EXISTS sections Array(UInt64),
    ADD COLUMN IF NOT EXISTS left_out Array(UInt64), ADD COLUMN IF NOT EXISTS note String, ADD COLUMN IF NOT EXISTS noted_at DateTime64(3, 'UTC'),
    ADD COLUMN IF NOT EXISTS approver String, ADD COLUMN IF NOT EXISTS deadline String, ADD COLUMN IF NOT EXISTS at_deadline LowCardinality(String),
    ADD COLUMN IF NOT EXISTS report Bool;

-- The receivers that are sent nothing. `email` is empty for an alert, which has one. An empty `why` is on again.
CREATE TABLE IF NOT EXISTS medya_data.switched_off (
    sender UInt64,
    email String,
    why LowCardinality(String),
    cause String,
    at DateTime64(3, 'UTC'),
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY (sender, email) SETTINGS {durable};

-- Up to when each recipient of a digest has had the news. The epoch is for one who has left.
CREATE TABLE IF NOT EXISTS medya_data.digest_progress (
    sender UInt64,
    email String,
    until DateTime64(3, 'UTC'),
    sent_at DateTime64(3, 'UTC'),
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY (sender, email) SETTINGS {durable};

-- The last digest that was held for approval.
CREATE TABLE IF NOT EXISTS medya_data.digest_drafts (
    sender UInt64,
    due DateTime64(3, 'UTC'),
    until DateTime64(3, 'UTC'),
    announced Bool,
    reminded Bool,
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY sender SETTINGS {durable};

-- Whom alerts and digests have written to, with the secret by which each can unsubscribe.
CREATE TABLE IF NOT EXISTS medya_data.addressees (
    sender UInt64,
    email String,
    token String
) ENGINE = ReplacingMergeTree ORDER BY (sender, email, token) SETTINGS {durable};

-- Nothing is posted to an address, known by its hash, before `until`. `asked` is set after a Retry-After.
CREATE TABLE IF NOT EXISTS medya_data.receiver_waits (
    address UInt64,
    until DateTime64(3, 'UTC'),
    asked Bool,
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY address TTL toDateTime(until) + INTERVAL 2 DAY;

-- Whether the worker that started last has a mail server.
CREATE TABLE IF NOT EXISTS medya_data.mail_server (
    configured Bool,
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY tuple() SETTINGS {durable};

-- The logo is in base64, because backups are text.
CREATE TABLE IF NOT EXISTS medya_data.agency (
    name String,
    logo String,
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY tuple() SETTINGS {durable};
