# "Containers" in docs/hosting.md has the steps. They need Compose 2.20 or newer.
services:
  bot:
    build: .
    pull_policy: build  # or `up` would keep the old image after a `git pull`
    env_file: .env
    environment:
      HEALTH_PORT: 8080  # for the image's health check, whatever .env says
    volumes:
      - data:/data
    init: true
    restart: unless-stopped
    stop_grace_period: 20s
    depends_on:
      postgres:
        condition: service_healthy
        required: false

  postgres:
    profiles: [postgres]
    image: postgres:17
    environment:
      POSTGRES_USER: croupier
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, croupier]
      interval: 5s

volumes:
  data:
  postgres:
