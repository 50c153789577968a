<clickhouse>
  <users_config>users.xml</users_config>
  <timezone>UTC</timezone>
  <!-- The engine shares its machine with Temporal and the worker. -->
  <mark_cache_size>134217728</mark_cache_size>
  <background_pool_size>4</background_pool_size>
  <background_merges_mutations_concurrency_ratio>8</background_merges_mutations_concurrency_ratio>
  <background_schedule_pool_size>8</background_schedule_pool_size>
  <!-- The default of 50 is much of what an idle engine costs. -->
  <memory_worker_period_ms>500</memory_worker_period_ms>
</clickhouse>
