# Copy deploy/env.example to .env and fill it in first. docs/own-servers.md explains the rest.
name: medya

x-patient: &patient
  interval: 5s
  timeout: 5s
  retries: 12
  start_period: 2m

services:
  postgres:
    image: postgres:16.10
    restart: unless-stopped
    environment:
      POSTGRES_USER: temporal
      POSTGRES_PASSWORD: &postgres-password ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      <<: *patient
      # Over TCP, because the server that initialises a new volume answers on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=temporal]

  temporal-schema:
    image: &admin-tools temporalio/admin-tools:1.31.2
    depends_on:
      postgres: {condition: service_healthy}
    environment:
      SQL_PLUGIN: postgres12
      SQL_HOST: postgres
      SQL_PORT: 5432
      SQL_USER: temporal
      SQL_PASSWORD: *postgres-password
    volumes:
      - ./deploy/temporal-schema.sh:/setup.sh:ro
    entrypoint: [sh, /setup.sh]

  temporal:
    image: temporalio/server:1.31.2
    restart: unless-stopped
    depends_on:
      temporal-schema: {condition: service_completed_successfully}
    environment:
      DB: postgres12
      DB_PORT: 5432
      POSTGRES_SEEDS: postgres
      POSTGRES_USER: temporal
      POSTGRES_PWD: *postgres-password
      BIND_ON_IP: 0.0.0.0
      # Fixed for good at the first start.
      NUM_HISTORY_SHARDS: 32
      DYNAMIC_CONFIG_FILE_PATH: /etc/temporal/medya.yaml
    volumes:
      - ./deploy/temporal.yaml:/etc/temporal/medya.yaml:ro
    ports:
      - 127.0.0.1:7233:7233
    healthcheck:
      <<: *patient
      test: [CMD, nc, -z, 127.0.0.1, "7233"]

  temporal-namespace:
    image: *admin-tools
    depends_on:
      temporal: {condition: service_healthy}
    environment:
      TEMPORAL_ADDRESS: temporal:7233
    volumes:
      - ./deploy/temporal-namespace.sh:/setup.sh:ro
    entrypoint: [sh, /setup.sh]

  temporal-ui:
    image: temporalio/ui:2.53.3
    restart: unless-stopped
    depends_on:
      temporal: {condition: service_healthy}
    environment:
      TEMPORAL_ADDRESS: temporal:7233
    ports:
      - 127.0.0.1:8233:8080
    healthcheck:
      <<: *patient
      test: [CMD, nc, -z, 127.0.0.1, "8080"]

  clickhouse:
    image: clickhouse/clickhouse-server:26.7.3.19
    restart: unless-stopped
    environment:
      CLICKHOUSE_SKIP_USER_SETUP: 1
      CLICKHOUSE_WORKER_PASSWORD: ${CLICKHOUSE_WORKER_PASSWORD:?set it in .env}
      CLICKHOUSE_ANALYST_PASSWORD: ${CLICKHOUSE_ANALYST_PASSWORD:?set it in .env}
    volumes:
      - clickhouse:/var/lib/clickhouse
      - ./deploy/clickhouse-server.xml:/etc/clickhouse-server/config.d/medya.xml:ro
      - ./deploy/clickhouse-users.xml:/etc/clickhouse-server/users.d/medya.xml:ro
    ports:
      - 127.0.0.1:8123:8123
      - 127.0.0.1:9000:9000
    ulimits:
      nofile: 262144
    healthcheck:
      <<: *patient
      test: [CMD, wget, --quiet, --spider, "http://127.0.0.1:8123/ping"]

  worker:
    build: .
    restart: unless-stopped
    stop_grace_period: 30s
    depends_on:
      clickhouse: {condition: service_healthy}
      temporal-namespace: {condition: service_completed_successfully}
    environment:
      MEDYA_TEMPORAL: temporal:7233
      MEDYA_CLICKHOUSE: clickhouse://worker:${CLICKHOUSE_WORKER_PASSWORD:?set it in .env}@clickhouse:9000
      MEDYA_CONTACT_URL: ${MEDYA_CONTACT_URL:-}
      MEDYA_WEB_LISTEN: 0.0.0.0:8380
      MEDYA_WEB_PASSWORD: ${MEDYA_WEB_PASSWORD:?set it in .env}
    ports:
      - 127.0.0.1:8380:8380
    healthcheck:
      <<: *patient
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:8380/readyz"]

volumes:
  clickhouse:
  postgres:
