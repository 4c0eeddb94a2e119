# The bot alone:    docker compose up -d
# With PostgreSQL:  docker compose --profile postgres up -d   (see the end of .env.example)
services:
  bot:
    build: .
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
    # Discord resets a token after 1,000 logins in a day, and Docker's own back-off allows more
    # than that. So a start waits n² seconds, up to 15 minutes, after n starts in the last day.
    entrypoint:
      - sh
      - -c
      - |
        starts=$${TMPDIR:-/tmp}/starts
        mkdir -p "$$starts"
        find "$$starts" -type f -mmin +1440 -delete
        n=$$(ls "$$starts" | wc -l)
        mktemp -p "$$starts" >/dev/null
        wait=$$((n < 30 ? n * n : 900))
        echo "Starting in $$wait s, after $$n other starts in the last day." >&2
        sleep "$$wait"
        exec croupier "$$@"
      - croupier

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
