<clickhouse>
  <profiles>
    <default>
      <!-- Compiling an expression takes longer than a small query does, so only those that keep coming are worth it. -->
      <min_count_to_compile_expression>1000</min_count_to_compile_expression>
      <min_count_to_compile_aggregate_expression>1000</min_count_to_compile_aggregate_expression>
      <min_count_to_compile_sort_description>1000</min_count_to_compile_sort_description>
      <!-- Most reads are of a few rows, which take less than handing them to another thread. -->
      <local_filesystem_read_method>pread</local_filesystem_read_method>
    </default>
    <start_up>
      <max_sessions_for_user>1</max_sessions_for_user>
    </start_up>
    <reader>
      <!-- 2 rather than 1: drivers set max_execution_time with each query. -->
      <readonly>2</readonly>
      <!-- Analysts share the server with the crawler: 2 GB and a minute a query, 3 GB and 8 queries in all. -->
      <max_memory_usage>2147483648</max_memory_usage>
      <max_memory_usage_for_user>3221225472</max_memory_usage_for_user>
      <max_execution_time>60</max_execution_time>
      <max_concurrent_queries_for_user>8</max_concurrent_queries_for_user>
      <max_temporary_data_on_disk_size_for_user>2147483648</max_temporary_data_on_disk_size_for_user>
      <constraints>
        <max_memory_usage><min>1</min><max>2147483648</max></max_memory_usage>
        <!-- Room for a driver that asks for the time left to its caller. -->
        <max_execution_time><min>1</min><max>3600</max></max_execution_time>
        <max_memory_usage_for_user><readonly/></max_memory_usage_for_user>
        <max_concurrent_queries_for_user><readonly/></max_concurrent_queries_for_user>
        <max_temporary_data_on_disk_size_for_user><readonly/></max_temporary_data_on_disk_size_for_user>
      </constraints>
    </reader>
  </profiles>
  <users>
    <!-- chDB logs the start-up query in as this user, and can give no password. That query never ends,
         and holds the only session that the user may have, so nobody else gets in. -->
    <default>
      <password/>
      <networks><ip>127.0.0.1</ip></networks>
      <profile>start_up</profile>
      <grants><query>GRANT SYSTEM LISTEN ON *.*</query></grants>
    </default>
    <worker>
      <password_sha256_hex>%x</password_sha256_hex>
      <networks><ip>127.0.0.1</ip></networks>
      <profile>default</profile>
    </worker>
    <analyst>
      <password_sha256_hex>%x</password_sha256_hex>
      <networks><ip>127.0.0.1</ip></networks>
      <profile>reader</profile>
      <grants><query>GRANT SELECT ON medya.*</query></grants>
    </analyst>
  </users>
</clickhouse>
