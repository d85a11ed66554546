GO ?= go
export GO

FIRST_QUERY = SELECT outcome, sum(positions) AS positions, min(size) AS least_size, min(birthday) AS least_birthday \
FROM census WHERE ruleset = 'rhombination' GROUP BY outcome ORDER BY outcome
NEXT_QUERY = SELECT position, birthday FROM positions WHERE outcome = 'LRC' ORDER BY size, position LIMIT 5

.PHONY: build run test lint bench clean

# Builds bin/cgtdb.
build:
	$(GO) build -o bin/cgtdb ./cmd/cgtdb

# Imports the starter set and prints its census. Installs PostgreSQL if it is needed and missing.
run: build
	@[ -n "$$CGTDB_DATABASE_URL" ] || scripts/install postgresql
	bin/cgtdb import
	@bin/cgtdb sql "$(FIRST_QUERY)"
	@printf '\nTry a query of your own:\n\n  bin/cgtdb sql "%s"\n\n' "$(NEXT_QUERY)"

# Runs every test against a real server. Installs PostgreSQL, Chromium and DuckDB if they are missing.
test: build
	@scripts/install postgresql chromium duckdb
	scripts/test -count=1 -vet=off -timeout=20m $(TESTFLAGS) ./...

# Checks the Go code, its layout, its public API and the compose file, with tools from conda-forge.
lint:
	@scripts/install golangci-lint docker-compose
	@unformatted=$$("$$($(GO) env GOROOT)/bin/gofmt" -l .) && [ -z "$$unformatted" ] || { echo "gofmt would change: $$unformatted" >&2; exit 1; }
	$(GO) vet ./...
	bin/golangci-lint run ./...
	scripts/check-api
	bin/docker-compose --profile '*' config --quiet

# Prints the figures of docs/performance.md: make bench [ONLY=regexp] [BASELINE=path]
bench:
	@scripts/install postgresql
	$(GO) run ./tools/bench $(if $(BASELINE),-baseline "$(BASELINE)") $(if $(ONLY),-only '$(ONLY)')

# Removes what was built. Databases stay.
clean:
	rm -rf bin

# The compiler, the linters and the tests all finish sooner if they collect garbage less often.
test lint: export GOGC = 300
test lint: export GOMEMLIMIT = 1GiB
