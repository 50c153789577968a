-- As in 001, every statement must be safe to run twice and at the same time.

-- A customer's `name` is the one that it was added under, and stays its ID in every table. `label` is its name now.
ALTER TABLE medya_data.customers ADD COLUMN IF NOT EXISTS label String DEFAULT name;

CREATE VIEW IF NOT EXISTS medya_data.named_watches AS
SELECT w.*, if(c.label = '', w.customer, c.label) AS customer_name FROM medya_data.live_watches AS w
LEFT JOIN (SELECT name AS customer_id, label FROM medya_data.customers FINAL) AS c ON c.customer_id = w.customer
SETTINGS join_use_nulls = 0;

-- LIMIT BY covers two workers that meet one article on either side of midnight.
CREATE OR REPLACE VIEW medya.mentions DEFINER = CURRENT_USER SQL SECURITY DEFINER AS
SELECT lower(hex(reinterpretAsFixedString(bitXor(watch_id, article)))) AS id, w.customer_name AS customer, w.name AS watch,
       toString(source) AS source, title, link, published, first_seen, words,
       lower(hex(reinterpretAsFixedString(bitXor(watch_id, m.story)))) AS story, article, feed_id
FROM (SELECT * FROM medya_data.live_matches LIMIT 1 BY watch_id, article) AS m
INNER JOIN medya_data.named_watches AS w ON w.id = m.watch_id;

ALTER TABLE medya_data.changes ADD COLUMN IF NOT EXISTS who String;

CREATE OR REPLACE VIEW medya.changes DEFINER = CURRENT_USER SQL SECURITY DEFINER AS
SELECT at, toString(action) AS action, subject, detail, reason, who FROM medya_data.changes FINAL;
