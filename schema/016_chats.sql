-- `quiet` is a stretch of the clock, like 22:00-08:00. `let_through` has the kinds of news that do not wait for its end.
ALTER TABLE medya_data.alerts ADD COLUMN IF NOT EXISTS quiet String, ADD COLUMN IF NOT EXISTS let_through Array(String);

-- Empty for the installation's zone.
ALTER TABLE medya_data.customers ADD COLUMN IF NOT EXISTS timezone String;

-- What an admin has said of the mail server and the Telegram bot, secrets included.
CREATE TABLE IF NOT EXISTS medya_data.outgoing (
    name String,
    value String,
    version Int64
) ENGINE = ReplacingMergeTree(version) ORDER BY name SETTINGS {durable};
