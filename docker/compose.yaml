# docker compose -f docker/compose.yaml up -d
name: stockade

services:
  server:
    image: localhost/stockade-server
    pull_policy: never
    build:
      context: ..
      dockerfile: docker/Dockerfile
    # Starts again after a crash or a reboot, but waits after a bad setting, which would only fail again.
    restart: unless-stopped
    entrypoint: [/usr/bin/stockade-hold, /usr/bin/stockade-server]
    ports:
      - "${STOCKADE_PUBLISH:-${STOCKADE_PORT:-7777}}:${STOCKADE_PORT:-7777}/udp"
    # The password comes this way, as it is written: Compose would take a $ in it for a variable.
    env_file:
      - shell.env
      - {path: .env, format: raw, required: false}
    # The other settings come from your shell or from docker/.env, by Compose's usual rules.
    environment:
      - STOCKADE_AGONES
      - STOCKADE_ALLIES
      - STOCKADE_ALLOW_LIST
      - STOCKADE_ALLOW_OVERLAY
      - STOCKADE_BIND
      - STOCKADE_CONFIG
      - STOCKADE_DIFFICULTY
      - STOCKADE_FRESH
      - STOCKADE_HTTP
      - STOCKADE_HUB
      - STOCKADE_KEY_FILE
      - STOCKADE_LEDGER
      - STOCKADE_LEDGER_PASSWORD_FILE
      - STOCKADE_LOBBY
      - STOCKADE_LOG_FORMAT
      - STOCKADE_MAP
      - STOCKADE_MAP_VOTE
      - STOCKADE_MAX_PLAYERS
      - STOCKADE_MAX_RATE
      - STOCKADE_MAX_SPECTATORS
      - STOCKADE_MOD
      - STOCKADE_MODE
      - STOCKADE_MUTATOR
      - STOCKADE_NAME
      - STOCKADE_OLD_SAVES_MB
      - STOCKADE_PASSWORD_FILE
      - STOCKADE_PORT
      - STOCKADE_PUBLIC
      - STOCKADE_ROTATION
      - STOCKADE_RULES
      - STOCKADE_SEED
      - STOCKADE_SPAWN
      - STOCKADE_START_NIGHT
      - STOCKADE_THREADS
      - STOCKADE_UPNP
      - STOCKADE_DATA_DIR=${STOCKADE_DATA_DIR:-/data}
    volumes:
      - data:/data
      - ./config:/config:ro
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges"]
    logging:
      driver: json-file
      options: {max-size: 10m}

networks:
  default:
    # With ENABLE_IPV6=true, players who come over IPv6 keep their own addresses. It needs Docker 27 or later.
    enable_ipv6: ${ENABLE_IPV6:-false}

volumes:
  data:
