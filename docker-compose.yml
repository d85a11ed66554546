# docker compose up                             PostgreSQL with its solver service, and the starter set
# docker compose run --rm importer status       any other command, on the files of this directory
# docker compose up -d --scale worker=4 worker  workers for what is queued
# docker compose up -d nightly                  deploy/plan.toml, every night at 01:00 UTC
#
# Set CGTDB_PASSWORD before the first start if others can log in to this machine.
name: cgtdb

x-cgtdb: &cgtdb
  build: .
  init: true
  environment:
    CGTDB_DATABASE_URL: postgres://cgtdb@postgres/cgtdb?sslmode=disable
    PGPASSWORD: ${CGTDB_PASSWORD:-cgtdb}
    CGTDB_SOLVER_PASSWORD: ${CGTDB_PASSWORD:-cgtdb}
  depends_on:
    postgres:
      condition: service_healthy

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: cgtdb
      POSTGRES_PASSWORD: ${CGTDB_PASSWORD:-cgtdb}
      POSTGRES_INITDB_ARGS: --locale=C --encoding=UTF8
    # For bulk loads, as the private server is tuned.
    command: >-
      postgres -c shared_buffers=512MB -c maintenance_work_mem=1GB -c work_mem=64MB
      -c wal_level=minimal -c max_wal_senders=0 -c max_wal_size=4GB -c checkpoint_timeout=15min
      -c max_connections=300 -c max_locks_per_transaction=256 -c jit=off -c random_page_cost=1.1
    shm_size: 2gb
    stop_grace_period: 1m
    ports:
      - 127.0.0.1:${CGTDB_PORT:-5432}:5432
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that runs during initdb already answers on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=cgtdb]
      interval: 2s
      timeout: 5s
      retries: 30
      start_period: 2m

  # It answers the SQL functions, and only the other containers can reach it.
  solver:
    <<: *cgtdb
    command: [solver, --listen, ":5433"]
    restart: unless-stopped

  link:
    <<: *cgtdb
    command: [db, link-solver, "solver:5433"]
    restart: on-failure:5 # the solver may not listen yet
    depends_on:
      solver:
        condition: service_started

  importer:
    <<: *cgtdb
    command: [import]
    # It reads and writes files in this directory. Set CGTDB_USER to $(id -u):$(id -g) to own those that it writes.
    user: ${CGTDB_USER:-0:0}
    volumes:
      - ${CGTDB_FILES:-.}:/data

  worker:
    <<: *cgtdb
    command: [worker]
    restart: unless-stopped
    profiles: [worker]

  nightly:
    <<: *cgtdb
    entrypoint: [every-night, "01:00", cgtdb]
    command: [nightly, --plan, /etc/cgtdb/plan.toml, --time-limit, 6h, --disk, /postgres]
    restart: unless-stopped
    profiles: [nightly]
    volumes:
      - ./deploy/plan.toml:/etc/cgtdb/plan.toml:ro
      - postgres:/postgres:ro # only to see how much room is left
      - datasets:/data

volumes:
  postgres:
  datasets:
