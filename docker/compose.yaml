# docker compose -f docker/compose.yaml up -d
name: stockade

services:
  server:
    image: localhost/stockade-server
    pull_policy: never
    build:
      context: ..
      dockerfile: docker/Dockerfile
    ports:
      - "${STOCKADE_PUBLISH:-7777}:7777/udp"
    # Each flag has a variable. These come from your shell or from docker/.env, and an empty one counts as unset.
    environment:
      STOCKADE_NAME: ${STOCKADE_NAME:-}
      STOCKADE_PASSWORD: ${STOCKADE_PASSWORD:-}
      STOCKADE_MAX_PLAYERS: ${STOCKADE_MAX_PLAYERS:-}
      STOCKADE_MODE: ${STOCKADE_MODE:-}
      STOCKADE_MAP: ${STOCKADE_MAP:-}
      STOCKADE_ROTATION: ${STOCKADE_ROTATION:-}
      STOCKADE_DIFFICULTY: ${STOCKADE_DIFFICULTY:-}
    volumes:
      - data:/data
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges"]
    restart: unless-stopped
    logging:
      driver: json-file
      options: {max-size: 10m}

volumes:
  data:
