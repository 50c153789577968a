-- As in 001, every statement must be safe to run twice and at the same time.

-- Further keys by which an item is known when its link changes.
ALTER TABLE medya_data.seen ADD COLUMN IF NOT EXISTS aliases Array(UInt64);

-- `outlet` is the article's registered domain, before any merge. Workers fill it in for older rows.
-- `relayed` marks an item that came through an aggregator, whose article another feed may list too.
ALTER TABLE medya_data.recent_text ADD COLUMN IF NOT EXISTS outlet LowCardinality(String), ADD COLUMN IF NOT EXISTS relayed Bool;
ALTER TABLE medya_data.kept_text ADD COLUMN IF NOT EXISTS outlet LowCardinality(String), ADD COLUMN IF NOT EXISTS relayed Bool;
ALTER TABLE medya_data.matches ADD COLUMN IF NOT EXISTS outlet LowCardinality(String), ADD COLUMN IF NOT EXISTS relayed Bool,
    ADD INDEX IF NOT EXISTS by_link link_key TYPE bloom_filter(0.001) GRANULARITY 1;

-- What an operator has said of an outlet. merged_into never names an outlet that is itself merged.
CREATE TABLE IF NOT EXISTS medya_data.outlets (
    domain String,
    name String,
    kind LowCardinality(String),
    province LowCardinality(String),
    reach UInt64,
    merged_into String,
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY domain SETTINGS {durable};

-- The outlet whose articles each feed lists, under the feed's name. With a feed_id of 0, what an aggregator calls an outlet.
CREATE TABLE IF NOT EXISTS medya_data.outlet_names (
    feed_id UInt64,
    domain String,
    name String,
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY (feed_id, if(feed_id = 0, domain, '')) SETTINGS {durable};

CREATE VIEW IF NOT EXISTS medya_data.merges AS
SELECT groupArray(domain) AS domains, groupArray(merged_into) AS targets FROM medya_data.outlets FINAL WHERE merged_into != '';

-- An operator's name comes first, then the shortest of the feeds' names, which is seldom a section's, then an aggregator's.
CREATE VIEW IF NOT EXISTS medya_data.outlet_facts AS
SELECT outlet, argMin(label, (label = '', rank, length(label), label)) AS outlet_name,
       max(own_kind) AS kind, max(own_province) AS province, max(own_reach) AS reach,
       toUInt64(countIf(rank = 2)) AS feeds, arraySort(groupUniqArrayIf(domain, domain != outlet)) AS merged
FROM (
    SELECT *, transform(domain, (SELECT domains FROM medya_data.merges), (SELECT targets FROM medya_data.merges)) AS outlet FROM (
        SELECT domain, name AS label, if(merged_into = '', 0, 1) AS rank, if(merged_into = '', toString(kind), '') AS own_kind,
               if(merged_into = '', toString(province), '') AS own_province, if(merged_into = '', reach, 0) AS own_reach
        FROM medya_data.outlets FINAL
        UNION ALL
        SELECT domain, name, if(feed_id = 0, 3, 2), '', '', 0 FROM medya_data.outlet_names FINAL))
GROUP BY outlet;

-- A publisher's takedown of its own page is also stored under the link's key, which reaches aggregators' copies.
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

CREATE OR REPLACE VIEW medya_data.live_recent_text AS
SELECT * FROM medya_data.recent_text FINAL
WHERE first_seen > (SELECT unmatched FROM medya_data.horizon)
  AND article NOT IN (SELECT key FROM medya_data.withdrawn)
  AND link_key NOT IN (SELECT key FROM medya_data.withdrawn);

CREATE OR REPLACE VIEW medya_data.live_text AS
SELECT * FROM medya_data.live_recent_text
UNION ALL
SELECT * FROM medya_data.kept_text FINAL
WHERE first_seen <= (SELECT unmatched FROM medya_data.horizon)
  AND first_seen > (SELECT matched FROM medya_data.horizon)
  AND article IN (SELECT article FROM medya_data.held_matches)
  AND link_key NOT IN (SELECT key FROM medya_data.withdrawn);

CREATE VIEW IF NOT EXISTS medya.outlets DEFINER = CURRENT_USER SQL SECURITY DEFINER AS
SELECT outlet, if(f.outlet_name = '', outlet, f.outlet_name) AS name, kind, province, reach, feeds, merged FROM medya_data.outlet_facts AS f;

CREATE OR REPLACE VIEW medya.items DEFINER = CURRENT_USER SQL SECURITY DEFINER AS
SELECT u.current_url AS feed_url, toString(source) AS source, title, summary, link, image, published, first_seen,
       article, t.feed_id AS feed_id, transform(toString(t.outlet), (SELECT domains FROM medya_data.merges), (SELECT targets FROM medya_data.merges)) AS outlet
FROM medya_data.live_text AS t
LEFT JOIN medya_data.feed_urls AS u ON u.feed_id = t.feed_id;

-- LIMIT BY covers two workers that meet one article on either side of midnight.
CREATE OR REPLACE VIEW medya.mentions DEFINER = CURRENT_USER SQL SECURITY DEFINER AS
SELECT lower(hex(reinterpretAsFixedString(bitXor(watch_id, article)))) AS id, w.customer_name AS customer, w.name AS watch,
       toString(source) AS source, title, link, published, first_seen, words,
       lower(hex(reinterpretAsFixedString(bitXor(watch_id, m.story)))) AS story, article, feed_id,
       m.merged_outlet AS outlet, if(o.outlet_name = '', m.merged_outlet, o.outlet_name) AS outlet_name
FROM (SELECT *, transform(toString(outlet), (SELECT domains FROM medya_data.merges), (SELECT targets FROM medya_data.merges)) AS merged_outlet
      FROM medya_data.live_matches LIMIT 1 BY watch_id, article) AS m
INNER JOIN medya_data.named_watches AS w ON w.id = m.watch_id
LEFT JOIN medya_data.outlet_facts AS o ON o.outlet = m.merged_outlet
SETTINGS join_use_nulls = 0;

CREATE OR REPLACE VIEW medya.stories DEFINER = CURRENT_USER SQL SECURITY DEFINER AS
SELECT customer, watch, story, argMin(m.title, (m.first_seen, article)) AS title, argMin(m.link, (m.first_seen, article)) AS link,
       argMin(source, (m.first_seen, article)) AS first_source, uniqExact(outlet) AS outlets, count() AS mentions,
       min(m.first_seen) AS first_seen, max(m.first_seen) AS last_seen, argMin(outlet_name, (m.first_seen, article)) AS first_outlet_name
FROM medya.mentions AS m
GROUP BY customer, watch, story;

CREATE OR REPLACE VIEW medya.daily_by_outlet DEFINER = CURRENT_USER SQL SECURITY DEFINER AS
SELECT toDate(first_seen, coalesce(nullIf((SELECT argMax(timezone, version) FROM medya_data.settings), ''), 'UTC')) AS day,
       customer, watch, source, count() AS mentions, outlet, outlet_name
FROM medya.mentions
GROUP BY day, customer, watch, source, outlet, outlet_name;

CREATE OR REPLACE VIEW medya.daily_by_watch DEFINER = CURRENT_USER SQL SECURITY DEFINER AS
SELECT toDate(first_seen, coalesce(nullIf((SELECT argMax(timezone, version) FROM medya_data.settings), ''), 'UTC')) AS day,
       customer, watch, count() AS mentions, uniqExact(story) AS stories, uniqExact(outlet) AS outlets
FROM medya.mentions
GROUP BY day, customer, watch;
