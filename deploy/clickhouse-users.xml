<clickhouse>
  <profiles>
    <default>
      <log_queries>0</log_queries>
    </default>
    <!-- 2 rather than 1: drivers set max_execution_time with each query. -->
    <reader>
      <readonly>2</readonly>
    </reader>
  </profiles>
  <users>
    <default remove="remove"/>
    <worker>
      <password from_env="CLICKHOUSE_WORKER_PASSWORD"/>
      <networks><ip>::/0</ip></networks>
      <profile>default</profile>
      <grants>
        <query>GRANT ALL ON medya.*</query>
        <query>GRANT ALL ON medya_data.*</query>
        <query>GRANT TABLE ENGINE ON MergeTree, TABLE ENGINE ON ReplacingMergeTree</query>
      </grants>
    </worker>
    <analyst>
      <password from_env="CLICKHOUSE_ANALYST_PASSWORD"/>
      <networks><ip>::/0</ip></networks>
      <profile>reader</profile>
      <default_database>medya</default_database>
      <grants>
        <query>GRANT SELECT ON medya.*</query>
      </grants>
    </analyst>
  </users>
</clickhouse>
