-- Checksums of an item's title, summary and link without its number, and its date in Unix seconds. They tell an edit from another article.
ALTER TABLE medya_data.seen ADD COLUMN IF NOT EXISTS title_key UInt32, ADD COLUMN IF NOT EXISTS summary_key UInt32,
    ADD COLUMN IF NOT EXISTS shape_key UInt32, ADD COLUMN IF NOT EXISTS published Int64 CODEC(T64, ZSTD(1));

-- For an article that moves to another section's feed.
ALTER TABLE medya_data.kept_text ADD INDEX IF NOT EXISTS by_title title TYPE bloom_filter(0.001) GRANULARITY 1;
