-- As in 001, every statement must be safe to run twice and at the same time.

-- Who took each lock last. It means nothing after a restart, so it is not synced.
CREATE TABLE IF NOT EXISTS medya_data.lock_holders (
    name String,
    holder UInt64
) ENGINE = ReplacingMergeTree ORDER BY name SETTINGS old_parts_lifetime = 1;

-- The secret of the link at which the first admin is made. It is empty where the pages have a shared password.
CREATE TABLE IF NOT EXISTS medya_data.setup_secret (
    secret String,
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY tuple() SETTINGS {durable};

-- The starts and ends of pauses, in turn. What was found within one is never alerted.
-- An older row knows only the end of its last pause, and owes nothing from before that.
ALTER TABLE medya_data.alerts ADD COLUMN IF NOT EXISTS pauses Array(DateTime64(3, 'UTC')) DEFAULT arrayConcat(
    arraySlice([toDateTime64(0, 3, 'UTC'), toDateTime64(resumed_at, 3, 'UTC')], 1, 2 * (resumed_at > 0)),
    arraySlice([toDateTime64(fromUnixTimestamp64Micro(version), 3, 'UTC')], 1, toUInt8(paused)));
ALTER TABLE medya_data.customers ADD COLUMN IF NOT EXISTS pauses Array(DateTime64(3, 'UTC')) DEFAULT arrayConcat(
    arraySlice([toDateTime64(0, 3, 'UTC'), toDateTime64(resumed_at, 3, 'UTC')], 1, 2 * (resumed_at > 0)),
    arraySlice([toDateTime64(fromUnixTimestamp64Micro(version), 3, 'UTC')], 1, toUInt8(paused)));

-- Set if the last attempt failed at our own mail server or account, and not at a recipient's mailbox.
ALTER TABLE medya_data.sender_status ADD COLUMN IF NOT EXISTS mail_server_fault Bool;

ALTER TABLE medya_data.digest_drafts ADD COLUMN IF NOT EXISTS approved Bool;

-- Set until the rule has been applied to past mentions.
ALTER TABLE medya_data.rules ADD COLUMN IF NOT EXISTS pending Bool;

-- Which article went to whom, without text. `target` is a mail address, or only the host of a webhook or of Slack.
-- `guessed` marks what was sent before this table was kept, whose target is the one that the sender had at the upgrade.
CREATE TABLE IF NOT EXISTS medya_data.sent_articles (
    article UInt64,
    link_key UInt64,
    sender UInt64,
    customer LowCardinality(String),
    channel LowCardinality(String),
    target LowCardinality(String),
    at DateTime64(3, 'UTC'),
    guessed Bool
) ENGINE = ReplacingMergeTree PARTITION BY toYYYYMM(at) ORDER BY (article, sender, target, guessed) SETTINGS {durable};

-- An erasure that someone ordered. It is stored first and carried out after, so `pending` says what a crash has left.
CREATE TABLE IF NOT EXISTS medya_data.erasure_records (
    id UInt64,
    at DateTime64(3, 'UTC'),
    who String,
    kind LowCardinality(String),
    site String,
    reason String,
    standing UInt64,
    keys Array(UInt64),
    items UInt64,
    pending Bool,
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY id SETTINGS {durable};

-- The newest backup that `medya up` has made and read back, and why its last attempt failed, if it did.
CREATE TABLE IF NOT EXISTS medya_data.last_backup (
    file String,
    made DateTime64(3, 'UTC'),
    bytes UInt64,
    checked DateTime64(3, 'UTC'),
    error String,
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY tuple() SETTINGS {durable};

-- Every folder that has had daily backups. Erased text must leave one that is no longer in use too.
CREATE TABLE IF NOT EXISTS medya_data.backup_folders (
    path String
) ENGINE = ReplacingMergeTree ORDER BY path SETTINGS {durable};

-- The hashes by which aggregators' copies of an article are known from before its headline was changed.
CREATE TABLE IF NOT EXISTS medya_data.former_headlines (
    article UInt64,
    key UInt64,
    first_seen DateTime64(3, 'UTC')
) ENGINE = ReplacingMergeTree ORDER BY (article, key) SETTINGS {durable};

-- A restore, known by when its backup was made.
CREATE TABLE IF NOT EXISTS medya_data.restores (
    backup_made DateTime64(3, 'UTC'),
    finished Bool,
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY tuple() SETTINGS {durable};
