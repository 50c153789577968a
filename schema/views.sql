-- Every view, as it is today. All are made again after the last migration, so a change here needs a new one.
-- The definitions in migrations 001 to 010 are history, and are not run. Where a view reads another, schema.go puts in its query.

-- The articles and link keys that are taken down or erased.
CREATE OR REPLACE VIEW medya_data.withdrawn AS
SELECT article AS key FROM medya_data.takedowns FINAL WHERE NOT lifted AND at <= now64()
UNION ALL
SELECT key FROM medya_data.erasures;

-- Text first seen before these times is past its retention.
CREATE OR REPLACE VIEW medya_data.horizon AS
SELECT greatest(now64() - argMax(unmatched_seconds, version), max(pruned_until)) AS unmatched,
       now64() - argMax(matched_seconds, version) AS matched
FROM medya_data.settings;

CREATE OR REPLACE VIEW medya_data.live_watches AS
SELECT * FROM medya_data.watches FINAL WHERE NOT removed;

-- Mentions that are still kept, hidden ones too. A publisher's takedown of its own page is also stored under the
-- link's key, which reaches aggregators' copies.
CREATE OR REPLACE VIEW medya_data.held_matches AS
SELECT * FROM medya_data.matches FINAL
WHERE NOT ended
  AND first_seen > (SELECT matched FROM medya_data.horizon)
  AND watch_id IN (SELECT id FROM medya_data.live_watches)
  AND article NOT IN (SELECT key FROM medya_data.withdrawn)
  AND link_key NOT IN (SELECT key FROM medya_data.withdrawn);

-- Those that are hidden neither alone nor for their customer.
CREATE OR REPLACE VIEW medya_data.live_matches AS
WITH (SELECT (groupArray(id), groupArray(xxHash64(customer))) FROM medya_data.live_watches) AS owners
SELECT *, transform(watch_id, owners.1, owners.2, toUInt64(0)) AS customer_key FROM medya_data.held_matches
WHERE bitXor(watch_id, article) NOT IN (SELECT bitXor(watch_id, article) FROM medya_data.hidden FINAL WHERE hidden)
  AND bitXor(customer_key, article) NOT IN (SELECT bitXor(watch_id, article) FROM medya_data.hidden FINAL WHERE hidden);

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

CREATE OR REPLACE VIEW medya_data.feed_urls AS
SELECT feed_id, argMax(url, version) AS current_url FROM medya_data.feed_addresses GROUP BY feed_id;

-- With a dot in front, so that endsWith tells a subdomain from a longer name.
CREATE OR REPLACE VIEW medya_data.blocked AS
SELECT groupArray('.' || domain) AS domains FROM medya_data.site_rules FINAL WHERE blocked;

-- The first day, in microseconds, of what spreadsheets have brought of a watch's voice.
CREATE OR REPLACE VIEW medya_data.uploaded_pasts AS
SELECT arrayJoin(watches) AS uploaded_to, toUnixTimestamp64Micro(min(begins)) AS uploaded_from FROM medya_data.imports FINAL GROUP BY uploaded_to;

CREATE OR REPLACE VIEW medya_data.named_watches AS
SELECT w.*, if(c.label = '', w.customer, c.label) AS customer_name FROM medya_data.live_watches AS w
LEFT JOIN (SELECT name AS customer_id, label FROM medya_data.customers FINAL) AS c ON c.customer_id = w.customer
SETTINGS join_use_nulls = 0;

-- `place` orders a customer's watches as customer.inOrder does, and `voice_watches` are those that share the watch's voice.
CREATE OR REPLACE VIEW medya_data.voiced_watches AS
SELECT *, groupArray(id) OVER (PARTITION BY customer, voice_key) AS voice_watches,
       bitShiftLeft(min(nth) OVER (PARTITION BY customer, voice_key, internal), 32) + nth AS place,
       argMin(multiIf(role = 'own', customer_name, voice = '', name, voice), nth) OVER (PARTITION BY customer, voice_key) AS voice_name
FROM (SELECT *, row_number() OVER (PARTITION BY customer ORDER BY internal, indexOf(['own', 'competitor', 'topic'], role), added, name, id) AS nth,
             multiIf(role = 'own', '', role = 'topic', toString(id), ' ' || lowerUTF8(translateUTF8(if(voice = '', name, voice), 'İı', 'ii'))) AS voice_key
      FROM medya_data.named_watches);

-- The domains that count as another outlet, and for each the outlet.
CREATE OR REPLACE VIEW medya_data.merges AS
SELECT groupArray(domain) AS domains, groupArray(merged_into) AS targets FROM medya_data.outlets FINAL WHERE merged_into != '';

-- An operator's name comes first, then one given to a feed, a title like the domain, an aggregator's name, and any other title.
-- Among equals the shortest wins, which is seldom a section's.
CREATE OR REPLACE VIEW medya_data.outlet_facts AS
SELECT outlet, argMin(label, (label = '', rank, length(label), label)) AS outlet_name,
       max(own_kind) AS kind, max(own_province) AS province, max(own_reach) AS reach, max(own_tier) AS tier, max(own_rate) AS rate,
       toUInt64(countIf(is_feed)) AS feeds, arraySort(groupUniqArrayIf(domain, domain != outlet)) AS merged
FROM (
    SELECT *, transform(domain, (SELECT domains FROM medya_data.merges), (SELECT targets FROM medya_data.merges)) AS outlet FROM (
        SELECT domain, name AS label, if(merged_into = '', 0, 1) AS rank, if(merged_into = '', toString(kind), '') AS own_kind,
               if(merged_into = '', toString(province), '') AS own_province, if(merged_into = '', reach, 0) AS own_reach, false AS is_feed,
               if(merged_into = '', tier, 0) AS own_tier, if(merged_into = '', rate, 0) AS own_rate
        FROM medya_data.outlets FINAL
        UNION ALL
        SELECT domain, name, multiIf(guess = 1, 3, guess = 2, 5, feed_id = 0, 4, 2), '', '', 0, feed_id != 0, 0, 0 FROM medya_data.outlet_names FINAL))
GROUP BY outlet;

-- event_key is the customer's event after an analyst's corrections, as coverage.EventKey has it. A mention without an event has its story for one.
-- `appeared` is the publication time, unless that is in the future, over two days old, or a date without a time.
-- An uploaded article without a time comes last on its day.
CREATE OR REPLACE VIEW medya_data.event_matches AS
WITH (SELECT (groupArrayIf(key, NOT merge), groupArrayIf(event, NOT merge), groupArrayIf(key, merge), groupArrayIf(event, merge))
      FROM medya_data.event_corrections FINAL WHERE event != 0) AS edits,
     coalesce(nullIf((SELECT argMax(timezone, version) FROM medya_data.settings), ''), 'UTC') AS zone
SELECT *,
       transform(transform(bitXor(customer_key, article), edits.1, edits.2, bitXor(customer_key, bitAnd(if(event = 0, story, event), 0xFFFFFFFFFFFF))),
                 edits.3, edits.4) AS event_key,
       multiIf(import_id != 0, least(first_seen, dated + 86399 * (dated = toStartOfDay(dated, zone))),
               ifNull(published BETWEEN first_seen - INTERVAL 2 DAY AND first_seen
                      AND published != toStartOfDay(published, 'UTC') AND published != toStartOfDay(published, zone), false),
               toDateTime64(assumeNotNull(published), 3, 'UTC'), first_seen) AS appeared,
       toDate(dated, zone) AS day, if(medium = '', 'online', toString(medium)) AS named_medium,
       transform(toString(outlet), (SELECT domains FROM medya_data.merges), (SELECT targets FROM medya_data.merges)) AS merged_outlet
FROM medya_data.live_matches;

-- Each mention with its watch and with what has been decided of its article. Where a voice's watches disagree, negative wins.
-- LIMIT BY covers two workers that meet one article on either side of midnight.
CREATE OR REPLACE VIEW medya_data.decided_matches AS
SELECT m.* EXCEPT place, m.place AS spot, w.customer_name AS customer, w.name AS watch, toString(w.role) AS role, w.internal AS internal, w.place AS place,
       d.tags AS tags, d.note AS note, d.marked AS marked,
       multiIf(hasAny(d.negative, w.voice_watches), 'negative', hasAny(d.positive, w.voice_watches), 'positive',
               hasAny(d.neutral, w.voice_watches), 'neutral', '') AS tone
FROM (SELECT * FROM medya_data.event_matches LIMIT 1 BY watch_id, article) AS m
INNER JOIN (SELECT id, customer_name, name, role, internal, place, voice_watches FROM medya_data.voiced_watches) AS w ON w.id = m.watch_id
LEFT JOIN (SELECT bitXor(customer_key, article) AS decided, tags, note, marked, negative, positive, neutral FROM medya_data.decisions FINAL
           WHERE tags_by != '' OR note_by != '' OR marked_by != '' OR tone_by != '') AS d ON decided = bitXor(m.customer_key, m.article);

-- These two have messages with their codes, for the pages.
CREATE OR REPLACE VIEW medya_data.feeds AS
SELECT u.current_url AS url, f.source AS source, if(f.name = '', s.title, f.name) AS name, f.tags AS tags,
       toString(multiIf(
           arrayExists(d -> endsWith('.' || f.source, d) OR endsWith('.' || domain(u.current_url), d),
                       (SELECT domains FROM medya_data.blocked)), 'blocked',
           f.paused, 'paused', s.state = '', 'active', s.state)) AS state,
       s.interval_seconds AS interval_seconds, s.reason AS reason, s.failures AS failures, s.error AS error,
       s.warnings AS warnings,
       if(state IN ('active', 'backoff') AND s.next_poll > 0, s.next_poll, NULL) AS next_poll,
       if(s.last_poll > 0, s.last_poll, NULL) AS last_poll,
       if(s.last_item > 0, s.last_item, NULL) AS last_item,
       s.items_a_day AS items_a_day, f.added_at AS added_at, f.workflow_id AS workflow_id, f.id AS feed_id
FROM medya_data.feed_settings AS f FINAL
LEFT JOIN medya_data.feed_urls AS u ON u.feed_id = f.id
LEFT JOIN (SELECT * FROM medya_data.feed_status FINAL) AS s ON s.id = f.id
WHERE NOT f.removed;

CREATE OR REPLACE VIEW medya_data.sites AS
SELECT s.source AS source, s.site_name AS name, s.site_tags AS tags, s.feeds AS feeds, s.working_feeds AS working_feeds,
       toBool(arrayExists(b -> endsWith('.' || s.source, b), (SELECT domains FROM medya_data.blocked))) AS blocked,
       arrayMax(r -> if(endsWith('.' || s.source, r.1), r.2, 0),
                (SELECT groupArray(('.' || domain, slow_seconds)) FROM medya_data.site_rules FINAL)) AS slow_seconds,
       if(d.at > 0, d.at, NULL) AS last_discovery, d.summary AS discovery,
       d.found AS found, d.passed_over AS passed_over, d.proposed AS proposed
FROM (
    SELECT source, argMin(name, (name = '', is_feed, added_at)) AS site_name,
           arraySort(groupUniqArrayArray(tags)) AS site_tags, sum(is_feed) AS feeds, sum(works) AS working_feeds
    FROM (
        SELECT source, name, tags, added_at, 1 AS is_feed, state = 'active' AS works FROM medya_data.feeds
        UNION ALL
        SELECT source, name, tags, added_at, 0, 0 FROM medya_data.home_pages FINAL
        UNION ALL
        SELECT domain, '', [], now64(3, 'UTC'), 0, 0 FROM medya_data.site_rules FINAL WHERE blocked OR slow_seconds > 0
    )
    GROUP BY source
) AS s
LEFT JOIN (SELECT * FROM medya_data.discoveries FINAL) AS d ON d.source = s.source;

-- The analysts' views. schema.go gives each the worker's rights, and guards it against the settings of whoever reads it.
-- It also fills in {english COLUMN}, which takes the English out of a stored message.

CREATE VIEW medya.feeds AS
SELECT * REPLACE ({english reason} AS reason, {english error} AS error, arrayMap(warning -> {english warning}, warnings) AS warnings)
FROM medya_data.feeds;

CREATE VIEW medya.sites AS
SELECT * REPLACE ({english discovery} AS discovery, arrayMap(why -> {english why}, passed_over) AS passed_over)
FROM medya_data.sites;

CREATE VIEW medya.polls AS
SELECT u.current_url AS feed_url, at, toString(outcome) AS outcome, status, bytes, duration_ms, late_ms,
       new, updated, removed, possible_gap, {english p.error} AS error, p.feed_id AS feed_id
FROM medya_data.polls AS p FINAL
LEFT JOIN medya_data.feed_urls AS u ON u.feed_id = p.feed_id;

CREATE VIEW medya.items AS
SELECT u.current_url AS feed_url, toString(source) AS source, title, summary, link, image, published, first_seen,
       article, t.feed_id AS feed_id, transform(toString(t.outlet), (SELECT domains FROM medya_data.merges), (SELECT targets FROM medya_data.merges)) AS outlet
FROM medya_data.live_text AS t
LEFT JOIN medya_data.feed_urls AS u ON u.feed_id = t.feed_id;

CREATE VIEW medya.outlets AS
SELECT outlet, if(f.outlet_name = '', outlet, f.outlet_name) AS name, kind, province, reach, feeds, merged, tier, rate FROM medya_data.outlet_facts AS f;

CREATE VIEW medya.watches AS
SELECT customer_name AS customer, name AS watch, toString(role) AS role, query, followed_only, internal, voice_name AS voice
FROM medya_data.voiced_watches;

CREATE VIEW medya.mentions AS
SELECT lower(hex(reinterpretAsFixedString(bitXor(watch_id, article)))) AS id, customer, watch,
       toString(source) AS source, title, link, published, first_seen, words,
       lower(hex(reinterpretAsFixedString(bitXor(watch_id, m.story)))) AS story, article, feed_id,
       m.merged_outlet AS outlet, if(o.outlet_name = '', m.merged_outlet, o.outlet_name) AS outlet_name,
       lower(hex(reinterpretAsFixedString(event_key))) AS event, appeared, tags, tone, marked, note, role, in_headline,
       if(role = 'topic' OR tone IN ('positive', 'neutral'), '', toString(m.concern)) AS concern, named_medium AS medium, toBool(import_id != 0) AS imported
FROM medya_data.decided_matches AS m
LEFT JOIN medya_data.outlet_facts AS o ON o.outlet = m.merged_outlet;

-- An article takes its text and its role from its first watch, and the rest from that one's voice. It is `internal` if only internal watches found it.
CREATE VIEW medya.coverage AS
SELECT lower(hex(reinterpretAsFixedString(article)) || hex(reinterpretAsFixedString(toUInt32(bitShiftRight(customer_key, 32))))) AS id,
       customer, a.lead.1 AS title, a.lead.2 AS link, a.first_day AS day, watches, lower(hex(reinterpretAsFixedString(a.one_event))) AS event,
       a.lead.3 AS tags, a.lead.4 AS tone, a.lead.9 AS medium, a.lead.5 AS role, a.only_internal AS internal, a.lead.6 AS marked, a.lead.7 AS note,
       a.lead.8 AS outlet, if(o.outlet_name = '', a.lead.8, o.outlet_name) AS outlet_name, a.seen AS first_seen, article,
       a.any_in_headline AS in_headline, if(role = 'topic' OR tone IN ('positive', 'neutral'), '', a.first_concern) AS concern,
       toBool(a.lead.10 != 0) AS imported, a.lead.11 AS place, a.lead.12 AS audience, a.lead.13 / 100 AS value
FROM (SELECT customer, customer_key, article, min(day) AS first_day,
             argMin((title, link, tags, tone, role, marked, note, merged_outlet, named_medium, import_id, spot, audience, value), place) AS lead,
             arraySort(groupArray((place, watch))).2 AS watches, max(event_key) AS one_event, min(internal) AS only_internal, min(first_seen) AS seen,
             argMin(in_headline, (bitShiftRight(place, 32), NOT in_headline)) AS any_in_headline,
             argMin(toString(concern), (bitShiftRight(place, 32), concern = '', place)) AS first_concern
      FROM medya_data.decided_matches
      GROUP BY customer, customer_key, article) AS a
LEFT JOIN medya_data.outlet_facts AS o ON o.outlet = a.lead.8;

CREATE VIEW medya.stories AS
SELECT customer, watch, story, argMin(m.title, (appeared, m.first_seen, article)) AS title, argMin(m.link, (appeared, m.first_seen, article)) AS link,
       argMin(source, (appeared, m.first_seen, article)) AS first_source, uniqExact(outlet) AS outlets, count() AS mentions,
       min(m.first_seen) AS first_seen, max(m.first_seen) AS last_seen, argMin(outlet_name, (appeared, m.first_seen, article)) AS first_outlet_name
FROM medya.mentions AS m
GROUP BY customer, watch, story;

CREATE VIEW medya.events AS
SELECT customer, watch, event, argMin(m.title, (appeared, m.first_seen, article)) AS title, argMin(m.link, (appeared, m.first_seen, article)) AS link,
       argMin(outlet, (appeared, m.first_seen, article)) AS first_outlet, argMin(outlet_name, (appeared, m.first_seen, article)) AS first_outlet_name,
       uniqExact(outlet) AS outlets, uniqExact(story) AS stories, count() AS mentions,
       min(appeared) AS began, min(m.first_seen) AS first_seen, max(m.first_seen) AS last_seen
FROM medya.mentions AS m
GROUP BY customer, watch, event;

-- Days are those of the workers' time zone. An uploaded article counts on its own.
CREATE VIEW medya.daily_by_outlet AS
SELECT toDate(if(imported, appeared, first_seen), coalesce(nullIf((SELECT argMax(timezone, version) FROM medya_data.settings), ''), 'UTC')) AS day,
       customer, watch, source, count() AS mentions, outlet, outlet_name
FROM medya.mentions
GROUP BY day, customer, watch, source, outlet, outlet_name;

CREATE VIEW medya.daily_by_watch AS
SELECT toDate(if(imported, appeared, first_seen), coalesce(nullIf((SELECT argMax(timezone, version) FROM medya_data.settings), ''), 'UTC')) AS day,
       customer, watch, count() AS mentions, uniqExact(story) AS stories, uniqExact(outlet) AS outlets, role
FROM medya.mentions
GROUP BY day, customer, watch, role;

CREATE VIEW medya.dossier_articles AS
SELECT if(c.label = '', d.customer, c.label) AS customer, d.name AS dossier, a.article AS article
FROM (SELECT * FROM medya_data.dossier_articles FINAL WHERE verdict = 2) AS a
INNER JOIN (SELECT * FROM medya_data.dossiers FINAL WHERE NOT removed) AS d ON d.id = a.dossier
LEFT JOIN (SELECT name AS customer_id, label FROM medya_data.customers FINAL) AS c ON c.customer_id = d.customer;

CREATE VIEW medya.changes AS
SELECT at, toString(action) AS action, {english c.subject} AS subject, {english c.detail} AS detail, {english c.reason} AS reason, who
FROM medya_data.changes AS c FINAL;

-- The views below give a report's figures. They take a customer's name and a period, because a distinct count cannot be added
-- up from days. Both ends are in the stored zone unless they state another, and a bare date includes its day.
-- Internal watches are in none. The report itself asks with fewer subqueries, and web/worked_case_test.go holds the two together.

CREATE OR REPLACE VIEW medya_data.reported_watches AS
SELECT * FROM medya_data.voiced_watches WHERE customer_name = {customer:String} AND NOT internal;

CREATE OR REPLACE VIEW medya_data.period_mentions AS
WITH coalesce(nullIf((SELECT argMax(timezone, version) FROM medya_data.settings), ''), 'UTC') AS period_zone
SELECT watch_id, article, event_key, first_seen, dated, day, appeared, published, merged_outlet, title, link, marked, tags,
       named_medium, audience, value, in_headline,
       w.name AS watch, toString(w.role) AS role, w.place AS place, voice_key,
       multiIf(hasAny(negative, voice_watches), 'negative', hasAny(positive, voice_watches), 'positive', hasAny(neutral, voice_watches), 'neutral', '') AS tone
FROM (SELECT * EXCEPT place FROM medya_data.event_matches
      WHERE watch_id IN (SELECT id FROM medya_data.named_watches WHERE customer_name = {customer:String})
        AND dated >= parseDateTime64BestEffort({since:String}, 3, period_zone)
        AND dated < addDays(parseDateTime64BestEffort({until:String}, 3, period_zone), length({until:String}) = 10)) AS m
INNER JOIN (SELECT id, name, role, place, voice_key, voice_watches FROM medya_data.reported_watches(customer = {customer:String})) AS w ON w.id = m.watch_id
LEFT JOIN (SELECT article AS decided, marked, tags, negative, positive, neutral FROM medya_data.decisions FINAL
           WHERE customer_key IN (SELECT xxHash64(customer) FROM medya_data.named_watches WHERE customer_name = {customer:String})) AS d
       ON decided = m.article;

-- An article takes its role and its tone from its first watch, so that what is bad for a competitor never counts as bad for the customer.
-- Its reach and its value are those that were uploaded with it, or else its outlet's, which say nothing of a site's paper or station.
CREATE VIEW medya.report_articles AS
SELECT article, a.seen AS first_seen, a.began AS appeared, a.claimed AS published, a.headline AS title, a.address AS link,
       a.leading_role AS role, watches, a.one_event AS event, a.leading_tone AS tone, a.is_marked AS marked,
       a.domain AS outlet, if(o.outlet_name = '', a.domain, o.outlet_name) AS outlet_name,
       o.kind AS kind, o.province AS province,
       if(a.own_audience > 0, a.own_audience, (medium = 'online' OR endsWith(outlet, '.offline')) * o.reach) AS reach, a.first_day AS day,
       if(a.own_value > 0, a.own_value / 100, (medium = 'online' OR endsWith(outlet, '.offline')) * toFloat64(o.rate)) AS value,
       a.its_medium AS medium, o.tier AS tier, a.is_named AS in_headline, a.its_tags AS tags
FROM (SELECT article, min(first_seen) AS seen, min(appeared) AS began, min(published) AS claimed, min(day) AS first_day, max(marked) AS is_marked,
             max(event_key) AS one_event, arrayCompact(arraySort(groupArray((place, watch))).2) AS watches, argMin(role, place) AS leading_role,
             argMin(tone, place) AS leading_tone, argMin(title, place) AS headline, argMin(link, place) AS address, argMin(merged_outlet, place) AS domain,
             any(named_medium) AS its_medium, max(audience) AS own_audience, max(value) AS own_value, any(tags) AS its_tags,
             argMin(in_headline, (bitShiftRight(place, 32), NOT in_headline)) AS is_named
      FROM medya_data.period_mentions(customer = {customer:String}, since = {since:String}, until = {until:String})
      GROUP BY article) AS a
LEFT JOIN medya_data.outlet_facts AS o ON o.outlet = a.domain;

-- One row for all articles, and one for each role, kind, province and outlet. The rows for each medium, tier and placement
-- divide the customer's own news, or all articles if it has no watch for itself.
CREATE VIEW medya.report_figures AS
WITH (SELECT countIf(role = 'own') = 0 FROM medya_data.named_watches WHERE customer_name = {customer:String} AND NOT internal) AS has_no_own
SELECT part.1 AS of, part.2 AS key, if(of = 'outlet', any(outlet_name), key) AS name,
       sum(n) AS articles, uniqExactMerge(event_set) AS events, uniqExact(outlet) AS outlets,
       arraySum(maxMap([cityHash64(outlet, medium)], [audience]).2) AS reach, toUInt64(outlets - uniqExactIf(outlet, audience > 0)) AS outlets_without_reach,
       sum(n_positive) AS positive, sum(n_neutral) AS neutral, sum(n_negative) AS negative, sum(n_none) AS no_tone, sum(n_marked) AS marked,
       round(sum(worth), 2) AS value
FROM (SELECT role, outlet, medium, in_headline, any(outlet_name) AS outlet_name, any(kind) AS kind, any(province) AS province, any(tier) AS tier,
             max(reach) AS audience, sum(value) AS worth, count() AS n, uniqExactState(event) AS event_set,
             countIf(tone = 'positive') AS n_positive, countIf(tone = 'neutral') AS n_neutral,
             countIf(tone = 'negative') AS n_negative, countIf(tone = '') AS n_none, countIf(marked) AS n_marked
      FROM medya.report_articles(customer = {customer:String}, since = {since:String}, until = {until:String})
      GROUP BY role, outlet, medium, in_headline)
ARRAY JOIN arraySlice([('all', ''), ('role', role), ('kind', kind), ('province', province), ('outlet', outlet), ('medium', medium),
                       ('tier', if(tier = 0, '', toString(tier))), ('placement', if(in_headline, 'headline', 'passing'))],
                      1, if(role = 'own' OR assumeNotNull(has_no_own), 8, 5)) AS part
GROUP BY part;

-- One row for each voice and each topic, even if it found nothing. A topic has no share.
-- Voices are counted only from when all were watched, which is as long before the last was added as its look back reached,
-- or from the first day that was uploaded for it.
CREATE VIEW medya.report_watches AS
WITH (SELECT fromUnixTimestamp64Micro(maxIf(least(added - 3 * 24 * 3600 * 1000000, if(uploaded_from = 0, added, uploaded_from)), role != 'topic'))
      FROM medya_data.named_watches AS w LEFT JOIN medya_data.uploaded_pasts AS u ON uploaded_to = w.id
      WHERE customer_name = {customer:String} AND NOT internal) AS all_watched
SELECT v.first_name AS watch, v.its_role AS role, articles,
       if(v.its_role = 'topic', NULL, articles / greatest(sumIf(articles, v.its_role != 'topic') OVER (), 1)) AS share,
       positive, neutral, negative, no_tone, v.first_id AS watch_id, v.its_name AS voice
FROM (SELECT voice_key, argMin(id, place) AS first_id, argMin(name, place) AS first_name, toString(any(role)) AS its_role, any(voice_name) AS its_name
      FROM medya_data.reported_watches(customer = {customer:String})
      GROUP BY voice_key) AS v
LEFT JOIN (SELECT voice_key AS counted, count() AS articles, countIf(tone = 'positive') AS positive, countIf(tone = 'neutral') AS neutral,
                  countIf(tone = 'negative') AS negative, countIf(tone = '') AS no_tone
           FROM (SELECT * FROM medya_data.period_mentions(customer = {customer:String}, since = {since:String}, until = {until:String})
                 WHERE role = 'topic' OR dated >= all_watched
                 LIMIT 1 BY voice_key, article)
           GROUP BY voice_key) AS m ON counted = v.voice_key;

-- An event has the role of most of its articles, and the headline of the one that appeared first.
CREATE VIEW medya.report_events AS
WITH [countIf(a.role = 'own'), countIf(a.role = 'competitor'), countIf(a.role = 'topic')] AS by_role,
     bitShiftLeft(toUInt64(toUnixTimestamp64Milli(appeared)), 20) + article % 1048576 AS arrival
SELECT event, ['own', 'competitor', 'topic'][indexOf(by_role, arrayMax(by_role))] AS role,
       argMin(a.title, arrival) AS title, argMin(a.link, arrival) AS link, argMin(outlet_name, arrival) AS first_outlet_name, min(appeared) AS began,
       count() AS articles, uniqExact(outlet) AS outlets, argMin(article, arrival) AS first_article
FROM medya.report_articles(customer = {customer:String}, since = {since:String}, until = {until:String}) AS a
GROUP BY event;
