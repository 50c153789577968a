-- As in 001, every statement must be safe to run twice and at the same time.

ALTER TABLE medya_data.watches ADD COLUMN IF NOT EXISTS role LowCardinality(String) DEFAULT 'topic';

CREATE OR REPLACE VIEW medya_data.live_watches AS
SELECT * FROM medya_data.watches FINAL WHERE NOT removed;

CREATE OR REPLACE VIEW medya_data.named_watches AS
SELECT w.*, if(c.label = '', w.customer, c.label) AS customer_name FROM medya_data.live_watches AS w
LEFT JOIN (SELECT name AS customer_id, label FROM medya_data.customers FINAL) AS c ON c.customer_id = w.customer
SETTINGS join_use_nulls = 0;

-- LIMIT BY covers two workers that meet one article on either side of midnight.
CREATE OR REPLACE VIEW medya.mentions DEFINER = CURRENT_USER SQL SECURITY DEFINER AS
SELECT lower(hex(reinterpretAsFixedString(mention_key))) AS id, w.customer_name AS customer, w.name AS watch,
       toString(source) AS source, title, link, published, first_seen, words,
       lower(hex(reinterpretAsFixedString(bitXor(watch_id, m.story)))) AS story, article, feed_id,
       m.merged_outlet AS outlet, if(o.outlet_name = '', m.merged_outlet, o.outlet_name) AS outlet_name,
       lower(hex(reinterpretAsFixedString(event_key))) AS event, appeared, tags, toString(t.tone) AS tone, marked, note,
       toString(w.role) AS role
FROM (SELECT *, bitXor(watch_id, article) AS mention_key,
             transform(toString(outlet), (SELECT domains FROM medya_data.merges), (SELECT targets FROM medya_data.merges)) AS merged_outlet
      FROM medya_data.event_matches LIMIT 1 BY watch_id, article) AS m
INNER JOIN medya_data.named_watches AS w ON w.id = m.watch_id
LEFT JOIN medya_data.outlet_facts AS o ON o.outlet = m.merged_outlet
LEFT JOIN (SELECT bitXor(watch_id, article) AS triage_key, tags, tone, marked, note FROM medya_data.triage FINAL) AS t ON triage_key = mention_key
SETTINGS join_use_nulls = 0;

CREATE OR REPLACE VIEW medya.daily_by_watch DEFINER = CURRENT_USER SQL SECURITY DEFINER AS
SELECT toDate(first_seen, coalesce(nullIf((SELECT argMax(timezone, version) FROM medya_data.settings), ''), 'UTC')) AS day,
       customer, watch, count() AS mentions, uniqExact(story) AS stories, uniqExact(outlet) AS outlets, role
FROM medya.mentions
GROUP BY day, customer, watch, role;

CREATE VIEW IF NOT EXISTS medya.watches DEFINER = CURRENT_USER SQL SECURITY DEFINER AS
SELECT customer_name AS customer, name AS watch, toString(role) AS role, query, followed_only FROM medya_data.named_watches;

-- The views below define every figure of a report, which reads them as an analyst would. They take a customer's name and
-- a period, because a distinct count cannot be added up from days. Both ends are in the stored zone unless they state
-- another, and a bare date includes its day.

-- `rank` is the role's place in own, competitor, topic. `event` is the same in all watches unless an analyst has corrected it.
-- Readers drop the repeats that two workers may make, because a LIMIT BY here would keep their conditions from the indexes.
CREATE VIEW IF NOT EXISTS medya_data.period_mentions AS
WITH coalesce(nullIf((SELECT argMax(timezone, version) FROM medya_data.settings), ''), 'UTC') AS period_zone,
     (SELECT (groupArray(id), groupArray(toUInt8(indexOf(['own', 'competitor', 'topic'], role))))
      FROM medya_data.named_watches WHERE customer_name = {customer:String}) AS ranks
SELECT watch_id, transform(watch_id, ranks.1, ranks.2, toUInt8(3)) AS rank, article, bitXor(watch_id, event_key) AS event,
       first_seen, appeared, published, outlet AS domain, title, link, tone, marked
FROM (SELECT * FROM medya_data.event_matches
      WHERE watch_id IN (SELECT id FROM medya_data.named_watches WHERE customer_name = {customer:String})
        AND first_seen >= parseDateTime64BestEffort({since:String}, 3, period_zone)
        AND first_seen < addDays(parseDateTime64BestEffort({until:String}, 3, period_zone), length({until:String}) = 10)) AS m
LEFT JOIN (SELECT bitXor(watch_id, article) AS triage_key, tone, marked FROM medya_data.triage FINAL
           WHERE watch_id IN (SELECT id FROM medya_data.named_watches WHERE customer_name = {customer:String})) AS t
       ON triage_key = bitXor(watch_id, article)
SETTINGS join_use_nulls = 0;

-- An article has the first role among its watches, and takes its tone and its event from that role's mentions alone, so that
-- what is bad for a competitor never counts as bad for the customer. `place` packs role and tone into one number, of which
-- the least wins, and `choice` picks the same mention every time.
CREATE VIEW IF NOT EXISTS medya.report_articles DEFINER = CURRENT_USER SQL SECURITY DEFINER AS
WITH (SELECT (groupArray(id), groupArray(name)) FROM medya_data.named_watches WHERE customer_name = {customer:String}) AS names
SELECT article, a.seen AS first_seen, a.began AS appeared, a.dated AS published, a.headline AS title, a.address AS link,
       ['own', 'competitor', 'topic'][intDiv(a.lead, 4)] AS role,
       arrayMap(id -> transform(id, names.1, names.2, ''), arrayCompact(arraySort(a.ranked).2)) AS watches,
       a.leading_event AS event, ['negative', 'positive', 'neutral', ''][a.lead % 4 + 1] AS tone, a.is_marked AS marked,
       a.merged_outlet AS outlet, if(o.outlet_name = '', a.merged_outlet, o.outlet_name) AS outlet_name, o.kind AS kind, o.province AS province, o.reach AS reach
FROM (SELECT article, min(place) AS lead, min(first_seen) AS seen, min(appeared) AS began, max(marked) AS is_marked, groupArray((rank, watch_id)) AS ranked,
             argMin(event, choice) AS leading_event, argMin(title, choice) AS headline, argMin(link, choice) AS address, min(published) AS dated,
             transform(argMin(toString(domain), choice), (SELECT domains FROM medya_data.merges), (SELECT targets FROM medya_data.merges)) AS merged_outlet
      FROM (SELECT *, rank * 4 + transform(toString(tone), ['negative', 'positive', 'neutral'], [0, 1, 2], 3) AS place,
                   bitShiftLeft(toUInt64(rank), 62) + bitShiftRight(watch_id, 2) AS choice
            FROM medya_data.period_mentions(customer = {customer:String}, since = {since:String}, until = {until:String}))
      GROUP BY article) AS a
LEFT JOIN medya_data.outlet_facts AS o ON o.outlet = a.merged_outlet
SETTINGS join_use_nulls = 0;

-- One row for all articles, and one for each role, kind, province and outlet.
CREATE VIEW IF NOT EXISTS medya.report_figures DEFINER = CURRENT_USER SQL SECURITY DEFINER AS
SELECT part.1 AS of, part.2 AS key, if(of = 'outlet', any(outlet_name), key) AS name,
       sum(n) AS articles, uniqExactMerge(event_set) AS events, uniqExact(outlet) AS outlets,
       arraySum(groupUniqArray((outlet, audience)).2) AS reach, uniqExactIf(outlet, audience = 0) AS outlets_without_reach,
       sum(n_positive) AS positive, sum(n_neutral) AS neutral, sum(n_negative) AS negative, sum(n_none) AS no_tone, sum(n_marked) AS marked
FROM (SELECT role, outlet, any(outlet_name) AS outlet_name, any(kind) AS kind, any(province) AS province, any(reach) AS audience,
             count() AS n, uniqExactState(event) AS event_set, countIf(tone = 'positive') AS n_positive, countIf(tone = 'neutral') AS n_neutral,
             countIf(tone = 'negative') AS n_negative, countIf(tone = '') AS n_none, countIf(marked) AS n_marked
      FROM medya.report_articles(customer = {customer:String}, since = {since:String}, until = {until:String})
      GROUP BY role, outlet)
ARRAY JOIN [('all', ''), ('role', role), ('kind', kind), ('province', province), ('outlet', outlet)] AS part
GROUP BY part;

-- A watch that found nothing has a row too. A topic has no share.
CREATE VIEW IF NOT EXISTS medya.report_watches DEFINER = CURRENT_USER SQL SECURITY DEFINER AS
SELECT w.name AS watch, toString(w.role) AS role, articles,
       if(w.role = 'topic', NULL, articles / greatest(sumIf(articles, w.role != 'topic') OVER (), 1)) AS share,
       positive, neutral, negative, no_tone, w.id AS watch_id
FROM (SELECT id, name, role FROM medya_data.named_watches WHERE customer_name = {customer:String}) AS w
LEFT JOIN (SELECT watch_id AS counted, count() AS articles, countIf(tone = 'positive') AS positive, countIf(tone = 'neutral') AS neutral,
                  countIf(tone = 'negative') AS negative, countIf(tone = '') AS no_tone
           FROM (SELECT * FROM medya_data.period_mentions(customer = {customer:String}, since = {since:String}, until = {until:String})
                 LIMIT 1 BY watch_id, article)
           GROUP BY watch_id) AS m ON counted = w.id
SETTINGS join_use_nulls = 0;

-- An event has the role of most of its articles, and the headline of the one that appeared first.
CREATE VIEW IF NOT EXISTS medya.report_events DEFINER = CURRENT_USER SQL SECURITY DEFINER AS
WITH [countIf(a.role = 'own'), countIf(a.role = 'competitor'), countIf(a.role = 'topic')] AS by_role,
     bitShiftLeft(toUInt64(toUnixTimestamp64Milli(appeared)), 20) + article % 1048576 AS arrival
SELECT event, ['own', 'competitor', 'topic'][indexOf(by_role, arrayMax(by_role))] AS role,
       argMin(a.title, arrival) AS title, argMin(a.link, arrival) AS link, argMin(outlet_name, arrival) AS first_outlet_name, min(appeared) AS began,
       count() AS articles, uniqExact(outlet) AS outlets, argMin(article, arrival) AS first_article
FROM medya.report_articles(customer = {customer:String}, since = {since:String}, until = {until:String}) AS a
GROUP BY event;
