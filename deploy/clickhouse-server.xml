<clickhouse>
  <timezone>UTC</timezone>
  <logger>
    <level>warning</level>
  </logger>
  <!-- These would keep queries, and any item text in them, after the items are gone. -->
  <asynchronous_insert_log remove="remove"/>
  <crash_log remove="remove"/>
  <error_log remove="remove"/>
  <opentelemetry_span_log remove="remove"/>
  <processors_profile_log remove="remove"/>
  <query_log remove="remove"/>
  <query_metric_log remove="remove"/>
  <query_thread_log remove="remove"/>
  <query_views_log remove="remove"/>
  <text_log remove="remove"/>
  <trace_log remove="remove"/>
</clickhouse>
