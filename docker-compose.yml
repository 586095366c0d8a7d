# Needs POSTGRES_PASSWORD in a file called .env, beside this one. See docs/hosting.md.

x-app: &app
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://pbbl:${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in .env}@postgres:5432/pbbl
    REDIS_URL: redis://redis:6379/0
    PBBL_URL: ${PBBL_URL:-}
    PBBL_BACKUPS_KEPT: ${PBBL_BACKUPS_KEPT:-}
    PBBL_MAIL_URL: ${PBBL_MAIL_URL:-}
    PBBL_MAIL_FROM: ${PBBL_MAIL_FROM:-}
  volumes:
    - data:/data

services:
  web:
    <<: *app
    command: ["pbbl", "serve", "--lan", "--port", "8000"]
    ports:
      - "127.0.0.1:8000:8000"
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}
    healthcheck:
      test: ["CMD", "python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      start_period: 60s

  worker:
    <<: *app
    command: ["celery", "--app", "pbbl.celery", "worker", "--concurrency", "2", "--loglevel", "warning"]
    depends_on:
      web: {condition: service_healthy}  # It migrates.
    healthcheck:
      test: ["CMD", "celery", "--app", "pbbl.celery", "inspect", "ping", "--timeout", "5"]
      interval: 60s
      timeout: 30s
      start_period: 30s

  beat:
    <<: *app
    command: ["celery", "--app", "pbbl.celery", "beat", "--loglevel", "warning"]
    depends_on:
      web: {condition: service_healthy}
    healthcheck:
      # Beat saves its schedule every few minutes for as long as it runs.
      test: ["CMD-SHELL", "find \"$$PBBL_DATA_DIR\" -maxdepth 1 -name 'beat-schedule*' -mmin -10 | grep -q ."]
      interval: 60s
      start_period: 30s

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: pbbl
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "pbbl"]
      interval: 5s
      retries: 12

  redis:
    image: redis:7
    restart: unless-stopped
    volumes:
      - redis:/data
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 5s

volumes:
  data:
  postgres:
  redis:
