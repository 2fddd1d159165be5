# The shared deployment. docs/hosting.md shows how to start it.
name: facetlens

x-hardened: &hardened
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-facetlens: &facetlens
  <<: *hardened
  build: .
  init: true
  read_only: true
  tmpfs: [/tmp]
  stop_grace_period: 30s
  environment:
    FACETLENS_DATABASE_URL: postgresql://facetlens@database/facetlens
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    FACETLENS_REDIS_URL: redis://:${REDIS_PASSWORD:?set it in .env}@redis/0
    FACETLENS_METRICS_PORT: "9737"
    # Passed on from .env where it sets them.
    FACETLENS_PUBLIC_NAMES:
    FACETLENS_MODEL:
    FACETLENS_THREADS:
    FACETLENS_JOB_HOURS:
    FACETLENS_REQUESTS_PER_MINUTE:
    FACETLENS_UNFINISHED_JOBS:
    FACETLENS_STORED_JOBS:
    FACETLENS_LIBRARY_MEGABYTES:
  volumes: ["files:/data"]
  depends_on:
    database: { condition: service_healthy }
    redis: { condition: service_healthy }

services:
  api:
    <<: *facetlens
    command: [facetlens, serve]
    ports: ["${PUBLISH:-127.0.0.1:8737}:8737"]
    mem_limit: 2g
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8737/api/v1/health', timeout=8)"]
      interval: 10s
      start_period: 60s

  worker:
    <<: *facetlens
    command: [facetlens, worker]
    mem_limit: 2g
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:9737/metrics', timeout=8)"]
      interval: 10s
      start_period: 60s

  database:
    <<: *hardened
    image: postgres:17
    user: postgres
    environment:
      POSTGRES_USER: facetlens
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, facetlens]
      interval: 5s

  # It carries only wake-up messages, so it saves nothing.
  redis:
    <<: *hardened
    image: redis:7
    user: redis
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:?set it in .env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in .env}
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep PONG]
      interval: 5s

volumes:
  database:
  files:
