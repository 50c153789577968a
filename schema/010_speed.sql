-- As in 001, every statement must be safe to run twice and at the same time.

-- An update asks whether its article's text is kept. Older parts get the index as they are merged.
ALTER TABLE medya_data.kept_text ADD INDEX IF NOT EXISTS by_article article TYPE bloom_filter(0.001) GRANULARITY 1;

-- Events are decided for the text of the last seconds.
ALTER TABLE medya_data.recent_text ADD INDEX IF NOT EXISTS by_stored stored_at TYPE minmax GRANULARITY 1;
