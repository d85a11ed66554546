# cgtdb as a client of a PostgreSQL server, such as the one in docker-compose.yml.
FROM golang:1.26-bookworm AS build
# The image's Go may be older than go.mod asks for.
ENV GOTOOLCHAIN=auto CGO_ENABLED=0
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
# Recorded with each run, since the build cannot see the repository.
ARG VERSION=devel
RUN go build -trimpath -ldflags "-X github.com/cgtdb/cgtdb/internal/version.stamp=$VERSION" -o /cgtdb ./cmd/cgtdb

FROM debian:bookworm-slim
RUN useradd --system --create-home --home-dir /data cgtdb
COPY --from=build /cgtdb /usr/local/bin/cgtdb
COPY deploy/every-night /usr/local/bin/every-night
USER cgtdb
WORKDIR /data
ENTRYPOINT ["cgtdb"]
CMD ["--help"]
