# The server and the libraries that it loads, and nothing else. From the repository's root:
#   docker build -f docker/Dockerfile -t stockade-server .
ARG BASE=debian:12-slim

FROM ${BASE} AS build
RUN apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        g++ cmake ninja-build ccache mold pkgconf libenet-dev libcereal-dev libsodium-dev libcli11-dev \
        libtomlplusplus-dev libspdlog-dev libfmt-dev nlohmann-json3-dev libpugixml-dev zlib1g-dev libzstd-dev \
        libexpat1-dev libpng-dev libicu-dev libsqlite3-dev prometheus-cpp-dev dpkg-dev \
        libuv1-dev libmicrohttpd-dev libmimalloc-dev libminiupnpc-dev libsqlitecpp-dev liblua5.4-dev
WORKDIR /src
COPY . .
RUN docker/small_icu.sh /libicu.a \
    && docker/small_httplib.sh /httplib \
    && PKG_CONFIG_PATH=/httplib cmake --preset release -DSTOCKADE_CLIENT=OFF -DSTOCKADE_TESTS=OFF \
        -DICU_UC_LIBRARY_RELEASE=/libicu.a -DICU_I18N_LIBRARY_RELEASE=/libicu.a \
        -DCMAKE_CXX_FLAGS="-ffunction-sections -fdata-sections" -DCMAKE_EXE_LINKER_FLAGS="-fuse-ld=mold -Wl,--gc-sections" \
    && cmake --build build --parallel "$(nproc)" --target stockade-server stockade-bot stockade-hold
RUN docker/gather.sh stockade-bot /bot \
    && docker/gather.sh stockade-server /server \
    && docker/gather.sh stockade-hold /server \
    && install -D -m 644 /httplib/copyright /server/usr/share/doc/cpp-httplib/copyright \
    && mkdir -p /server/usr/share/stockade \
    && cp -r assets/* /server/usr/share/stockade \
    && chmod -R a+rX /server /bot \
    && mkdir -m 1777 /server/data

# For tests of load: --target bot
FROM scratch AS bot
COPY --from=build /bot /
USER 65532:65532
ENTRYPOINT ["/usr/bin/stockade-bot"]

FROM scratch AS server
LABEL org.opencontainers.image.title="Stockade server" org.opencontainers.image.licenses="MIT"
# A new named volume takes the mode of /data, so any uid can write to it.
COPY --from=build /server /
ENV PATH=/usr/bin STOCKADE_DATA_DIR=/data SQLITE_TMPDIR=/data
USER 65532:65532
VOLUME /data
EXPOSE 7777/udp
# The game's loop answers this itself, and no flag for the port or the address can send it astray.
HEALTHCHECK --interval=15s --timeout=5s --start-period=10s CMD ["/usr/bin/stockade-server", "admin", "players"]
ENTRYPOINT ["/usr/bin/stockade-server"]
