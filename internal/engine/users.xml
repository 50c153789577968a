<clickhouse>
  <profiles>
    <default/>
    <!-- 2 rather than 1: drivers set max_execution_time with each query. -->
    <reader><readonly>2</readonly></reader>
  </profiles>
  <users>
    <!-- The start-up query logs in as this user, without a password. -->
    <default>
      <password/>
      <networks><ip>127.0.0.1</ip><ip>::1</ip></networks>
      <profile>default</profile>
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
