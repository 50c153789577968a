-- A named set of a customer's articles. One with a `release` is a receipt, and any other a crisis file. `began` is the release's time,
-- or that of the affair's first article. `sent_to` has the outlets as they were typed.
CREATE TABLE IF NOT EXISTS medya_data.dossiers (
    id UInt64,
    customer String,
    name String,
    query String,
    release String,
    began DateTime64(3, 'UTC'),
    embargo DateTime64(3, 'UTC'),
    message_names Array(String),
    message_queries Array(String),
    sent_to Array(String),
    shared Bool,
    closed Bool,
    removed Bool,
    added_at DateTime64(3, 'UTC'),
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY id SETTINGS {durable};

-- `verdict` is 0 for an article that is out, 1 for one that is proposed, and 2 for one that is in. A person's row has a version above all others.
CREATE TABLE IF NOT EXISTS medya_data.dossier_articles (
    dossier UInt64,
    article UInt64,
    verdict UInt8,
    by_hand Bool,
    at DateTime64(3, 'UTC'),
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY (dossier, article) SETTINGS {durable};

-- The agency's own statements and calls.
CREATE TABLE IF NOT EXISTS medya_data.dossier_notes (
    dossier UInt64,
    id UInt64,
    at DateTime64(3, 'UTC'),
    kind LowCardinality(String),
    text String,
    who String,
    removed Bool,
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY (dossier, id) SETTINGS {durable};

-- What publishers did to a mention. `kind` is edited, with the former headline, or unnamed or withdrawn, without any text.
CREATE TABLE IF NOT EXISTS medya_data.revisions (
    watch_id UInt64,
    article UInt64,
    link_key UInt64,
    kind LowCardinality(String),
    at DateTime64(3, 'UTC'),
    source String,
    outlet String,
    title String,
    first_seen DateTime64(3, 'UTC')
) ENGINE = ReplacingMergeTree ORDER BY (watch_id, article, kind, at) SETTINGS {durable};

ALTER TABLE medya_data.alerts ADD COLUMN IF NOT EXISTS dossier UInt64;

-- Set for a spread that is only reprints, and in which nothing looks bad.
ALTER TABLE medya_data.escalations ADD COLUMN IF NOT EXISTS routine Bool;

ALTER TABLE medya_data.published_reports ADD COLUMN IF NOT EXISTS dossier UInt64;
