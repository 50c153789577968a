-- As in 001, every statement must be safe to run twice and at the same time.

-- The event of each lately seen article, in the order in which they were decided, with the hashes of its words.
-- Workers learn their word statistics from it. Its TTL is that of recent_text.
CREATE TABLE IF NOT EXISTS medya_data.outlines (
    -- A time in microseconds, which only rises.
    sequence Int64,
    article UInt64,
    link_key UInt64,
    event UInt64,
    outlet_key UInt32,
    first_seen DateTime64(3, 'UTC'),
    at DateTime64(0, 'UTC'),
    began DateTime64(0, 'UTC'),
    words Array(UInt32)
) ENGINE = ReplacingMergeTree PARTITION BY toDate(fromUnixTimestamp64Micro(sequence, 'UTC')) ORDER BY sequence SETTINGS {durable};

-- What was stored before `until` has its event, and its escalations are decided.
CREATE TABLE IF NOT EXISTS medya_data.event_cursor (
    until DateTime64(3, 'UTC')
) ENGINE = ReplacingMergeTree ORDER BY tuple() SETTINGS {durable};

-- The first article of the mention's event. It is 0 until that is decided, and in rows from before there were events.
ALTER TABLE medya_data.matches ADD COLUMN IF NOT EXISTS event UInt64;

-- An analyst's corrections. `key` is an event's that was merged into `event`, or a mention's that was taken out
-- to begin `event`. A merge never leads to an event that is itself merged.
CREATE TABLE IF NOT EXISTS medya_data.event_edits (
    merge Bool,
    key UInt64,
    event UInt64,
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY (merge, key) SETTINGS {durable};

-- An empty `per` leaves it to per_story.
ALTER TABLE medya_data.alerts ADD COLUMN IF NOT EXISTS per LowCardinality(String), ADD COLUMN IF NOT EXISTS outlets UInt32,
    ADD COLUMN IF NOT EXISTS spike LowCardinality(String), ADD COLUMN IF NOT EXISTS kind LowCardinality(String);

-- What alerts are to tell of events and spikes. The deliveries say what of it they have told.
CREATE TABLE IF NOT EXISTS medya_data.escalations (
    sender UInt64,
    key UInt64,
    type LowCardinality(String),
    at DateTime64(3, 'UTC'),
    events Array(UInt64),
    outlets UInt32,
    mentions UInt32,
    usual Float64
) ENGINE = ReplacingMergeTree ORDER BY (sender, key) TTL toDateTime(at) + INTERVAL 30 DAY SETTINGS {durable};

CREATE OR REPLACE VIEW medya_data.held_matches AS
SELECT * FROM medya_data.matches FINAL
WHERE NOT ended
  AND first_seen > (SELECT matched FROM medya_data.horizon)
  AND watch_id IN (SELECT id FROM medya_data.live_watches)
  AND article NOT IN (SELECT key FROM medya_data.withdrawn)
  AND link_key NOT IN (SELECT key FROM medya_data.withdrawn);

CREATE OR REPLACE VIEW medya_data.live_matches AS
SELECT * FROM medya_data.held_matches
WHERE bitXor(watch_id, article) NOT IN (SELECT bitXor(watch_id, article) FROM medya_data.hidden FINAL WHERE hidden);

-- event_key is the watch's event after an analyst's corrections. A mention without an event has its story for one.
-- `appeared` is the publication time, unless that is in the future, over two days old, or a date without a time.
CREATE OR REPLACE VIEW medya_data.held_event_matches AS
WITH (SELECT (groupArrayIf(key, NOT merge), groupArrayIf(event, NOT merge), groupArrayIf(key, merge), groupArrayIf(event, merge))
      FROM medya_data.event_edits FINAL) AS edits,
     coalesce(nullIf((SELECT argMax(timezone, version) FROM medya_data.settings), ''), 'UTC') AS zone
SELECT *,
       transform(transform(bitXor(watch_id, article), edits.1, edits.2, bitXor(watch_id, if(event = 0, story, event))), edits.3, edits.4) AS event_key,
       if(ifNull(published BETWEEN first_seen - INTERVAL 2 DAY AND first_seen
                 AND published != toStartOfDay(published, 'UTC') AND published != toStartOfDay(published, zone), false),
          toDateTime64(assumeNotNull(published), 3, 'UTC'), first_seen) AS appeared,
       toBool(bitXor(watch_id, article) IN (SELECT bitXor(watch_id, article) FROM medya_data.hidden FINAL WHERE hidden)) AS is_hidden
FROM medya_data.held_matches;

CREATE OR REPLACE VIEW medya_data.event_matches AS SELECT * FROM medya_data.held_event_matches WHERE NOT is_hidden;

-- LIMIT BY covers two workers that meet one article on either side of midnight.
CREATE OR REPLACE VIEW medya.mentions DEFINER = CURRENT_USER SQL SECURITY DEFINER AS
SELECT lower(hex(reinterpretAsFixedString(bitXor(watch_id, article)))) AS id, w.customer_name AS customer, w.name AS watch,
       toString(source) AS source, title, link, published, first_seen, words,
       lower(hex(reinterpretAsFixedString(bitXor(watch_id, m.story)))) AS story, article, feed_id,
       m.merged_outlet AS outlet, if(o.outlet_name = '', m.merged_outlet, o.outlet_name) AS outlet_name,
       lower(hex(reinterpretAsFixedString(event_key))) AS event, appeared
FROM (SELECT *, transform(toString(outlet), (SELECT domains FROM medya_data.merges), (SELECT targets FROM medya_data.merges)) AS merged_outlet
      FROM medya_data.event_matches LIMIT 1 BY watch_id, article) AS m
INNER JOIN medya_data.named_watches AS w ON w.id = m.watch_id
LEFT JOIN medya_data.outlet_facts AS o ON o.outlet = m.merged_outlet
SETTINGS join_use_nulls = 0;

CREATE OR REPLACE VIEW medya.stories DEFINER = CURRENT_USER SQL SECURITY DEFINER AS
SELECT customer, watch, story, argMin(m.title, (appeared, m.first_seen, article)) AS title, argMin(m.link, (appeared, m.first_seen, article)) AS link,
       argMin(source, (appeared, m.first_seen, article)) AS first_source, uniqExact(outlet) AS outlets, count() AS mentions,
       min(m.first_seen) AS first_seen, max(m.first_seen) AS last_seen, argMin(outlet_name, (appeared, m.first_seen, article)) AS first_outlet_name
FROM medya.mentions AS m
GROUP BY customer, watch, story;

CREATE OR REPLACE VIEW medya.events DEFINER = CURRENT_USER SQL SECURITY DEFINER AS
SELECT customer, watch, event, argMin(m.title, (appeared, m.first_seen, article)) AS title, argMin(m.link, (appeared, m.first_seen, article)) AS link,
       argMin(outlet, (appeared, m.first_seen, article)) AS first_outlet, argMin(outlet_name, (appeared, m.first_seen, article)) AS first_outlet_name,
       uniqExact(outlet) AS outlets, uniqExact(story) AS stories, count() AS mentions,
       min(appeared) AS began, min(m.first_seen) AS first_seen, max(m.first_seen) AS last_seen
FROM medya.mentions AS m
GROUP BY customer, watch, event;
