# A server, workers, PostgreSQL and an object store. docs/operating.md says what goes in `.env`.
name: dissensus

x-dissensus: &dissensus
  build: .
  init: true
  restart: unless-stopped
  # Providers' keys, limits and OpenTelemetry's variables.
  env_file: .env
  environment:
    DISSENSUS_DATABASE_URL: postgres://dissensus:${POSTGRES_PASSWORD:?}@postgres/dissensus
    DISSENSUS_ARTIFACTS: s3://artifacts
    AWS_ENDPOINT_URL_S3: http://objects:8333
    AWS_ACCESS_KEY_ID: dissensus
    AWS_SECRET_ACCESS_KEY: ${OBJECTS_PASSWORD:?}
  volumes: [data:/data]
  depends_on:
    postgres: { condition: service_healthy }

services:
  server:
    <<: *dissensus
    command: [serve, --host, 0.0.0.0, --url, "${URL:-http://localhost:7340}", --model, "${MODEL:?}"]
    ports: ["127.0.0.1:7340:7340"]
    healthcheck:
      test: [CMD, node, -e, "fetch('http://127.0.0.1:7340/ready').then(({ ok }) => process.exit(ok ? 0 : 1))"]
      interval: 10s

  worker:
    <<: *dissensus
    command: [worker, --runs, "8"]
    stop_grace_period: 30s
    deploy: { replicas: 2 }

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: dissensus
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, dissensus]
      interval: 2s
      retries: 30

  objects:
    image: chrislusf/seaweedfs:4.18
    restart: unless-stopped
    # Its master, volume and filer ask for no key, so they stay inside the container. The first upload makes the bucket.
    command: >-
      server -s3 -dir=/data -ip=127.0.0.1 -ip.bind=127.0.0.1 -s3.ip.bind=0.0.0.0 -s3.port.iceberg=0
      -master.telemetry=false -master.peers=none -master.volumeSizeLimitMB=1024 -volume.max=0
    environment:
      AWS_ACCESS_KEY_ID: dissensus
      AWS_SECRET_ACCESS_KEY: ${OBJECTS_PASSWORD:?}
    volumes: [objects:/data]

volumes:
  data:
  postgres:
  objects:
