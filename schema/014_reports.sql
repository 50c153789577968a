-- Coverage that was uploaded. `medium` is empty for online news, `place` is a page or a duration, and `value` is in hundredths of a lira.
ALTER TABLE medya_data.matches ADD COLUMN IF NOT EXISTS import_id UInt64, ADD COLUMN IF NOT EXISTS medium LowCardinality(String),
    ADD COLUMN IF NOT EXISTS place String, ADD COLUMN IF NOT EXISTS audience UInt64, ADD COLUMN IF NOT EXISTS value UInt64;

-- An upload. It is stored before its rows, which go in with one write. `layout` is JSON: the columns that were assigned by hand.
CREATE TABLE IF NOT EXISTS medya_data.imports (
    id UInt64,
    customer String,
    file String,
    who String,
    at DateTime64(3, 'UTC'),
    layout String,
    -- The watches whose past it has brought, from which day on.
    watches Array(UInt64),
    begins DateTime64(3, 'UTC'),
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY id SETTINGS {durable};

-- `rate` is what the agency counts one article as worth, in lira.
ALTER TABLE medya_data.outlets ADD COLUMN IF NOT EXISTS tier UInt8, ADD COLUMN IF NOT EXISTS rate UInt64;

ALTER TABLE medya_data.agency ADD COLUMN IF NOT EXISTS colour String;

-- What holds for all of a customer's reports. The logo is in Base64, and each key message has a name and a query.
CREATE TABLE IF NOT EXISTS medya_data.report_profiles (
    customer String,
    logo String,
    message_names Array(String),
    message_queries Array(String),
    left_out Array(String),
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY customer SETTINGS {durable};

-- An analyst's summary of one period, tag and language, which `key` is the hash of. It refers to drafted sentences and to headlines, and holds neither.
CREATE TABLE IF NOT EXISTS medya_data.report_summaries (
    customer String,
    key UInt64,
    text String,
    who String,
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY (customer, key) SETTINGS {durable};

-- A frozen report. `content` is JSON without any article's text, which is in `published_articles`. A revoked one has no secret.
CREATE TABLE IF NOT EXISTS medya_data.published_reports (
    id UInt64,
    customer String,
    secret String,
    since DateTime64(3, 'UTC'),
    until DateTime64(3, 'UTC'),
    tag String,
    language LowCardinality(String),
    who String,
    at DateTime64(3, 'UTC'),
    content String CODEC(ZSTD(3)),
    removed Bool,
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY id SETTINGS {durable};

CREATE TABLE IF NOT EXISTS medya_data.published_articles (
    report UInt64,
    customer String,
    article UInt64,
    link_key UInt64,
    source String,
    outlet String,
    title String,
    link String,
    first_seen DateTime64(3, 'UTC')
) ENGINE = ReplacingMergeTree ORDER BY (report, article) SETTINGS {durable};
