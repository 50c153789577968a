FROM golang:1.26.8-bookworm AS build
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/go/pkg/mod --mount=type=cache,target=/root/.cache/go-build \
    CGO_ENABLED=0 go build -tags noembed -trimpath -ldflags='-s -w' -o /medya .

# Not scratch or Alpine: purego links against glibc even without cgo. curl is for health checks.
FROM debian:12.11-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates curl tzdata \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home medya
COPY --from=build /medya /usr/local/bin/medya
USER 10001
EXPOSE 8380
ENTRYPOINT ["medya"]
CMD ["worker"]
