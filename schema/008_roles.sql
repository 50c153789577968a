-- As in 001, every statement must be safe to run twice and at the same time.

ALTER TABLE medya_data.watches ADD COLUMN IF NOT EXISTS role LowCardinality(String) DEFAULT 'topic';

CREATE OR REPLACE VIEW medya_data.live_watches AS
SELECT * FROM medya_data.watches FINAL WHERE NOT removed;

CREATE OR REPLACE VIEW medya_data.named_watches AS
SELECT w.*, if(c.label = '', w.customer, c.label) AS customer_name FROM medya_data.live_watches AS w
LEFT JOIN (SELECT name AS customer_id, label FROM medya_data.customers FINAL) AS c ON c.customer_id = w.customer
SETTINGS join_use_nulls = 0;
