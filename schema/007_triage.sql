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

-- LIMIT BY covers two workers that meet one article on either side of midnight.
CREATE OR REPLACE VIEW medya.mentions DEFINER = CURRENT_USER SQL SECURITY DEFINER AS
SELECT lower(hex(reinterpretAsFixedString(mention_key))) AS id, w.customer_name AS customer, w.name AS watch,
       toString(source) AS source, title, link, published, first_seen, words,
       lower(hex(reinterpretAsFixedString(bitXor(watch_id, m.story)))) AS story, article, feed_id,
       m.merged_outlet AS outlet, if(o.outlet_name = '', m.merged_outlet, o.outlet_name) AS outlet_name,
       lower(hex(reinterpretAsFixedString(event_key))) AS event, appeared, tags, toString(t.tone) AS tone, marked, note
FROM (SELECT *, bitXor(watch_id, article) AS mention_key,
             transform(toString(outlet), (SELECT domains FROM medya_data.merges), (SELECT targets FROM medya_data.merges)) AS merged_outlet
      FROM medya_data.event_matches LIMIT 1 BY watch_id, article) AS m
INNER JOIN medya_data.named_watches AS w ON w.id = m.watch_id
LEFT JOIN medya_data.outlet_facts AS o ON o.outlet = m.merged_outlet
LEFT JOIN (SELECT bitXor(watch_id, article) AS triage_key, tags, tone, marked, note FROM medya_data.triage FINAL) AS t ON triage_key = mention_key
SETTINGS join_use_nulls = 0;
