PREFIX ?= /usr/local
VERSION ?= $(shell git describe --tags --match 'v[0-9]*' 2>/dev/null | sed 's/^v//' | grep . || echo 0.1.0)
LDFLAGS = -s -w -X github.com/peerdetect/peerdetect/internal/engine.release=$(VERSION)
BENCH ?= .
SHARING = ./dht ./fetch $(addprefix ./internal/,index peer catalog helper web localcall)
# The race detector slows SQLite tenfold. These take minutes under it, so only test-long has them.
HEAVY = StaysWithinTheQuota|OnlyWhatIsUnderThePrefix|BadHelpers
# The tests of the engine and the library in which things happen at once.
AT_ONCE = Interleaved.*/seed_[01]|StoppedCheck|OutliveAStop|PageIsFetchedOnce|ManyMayOpen
export VERSION LDFLAGS

# cgo tells types from values by compiling `NAME *__cgo_undefined__2;` for each C name, and GCC
# searches for a spelling suggestion at each one that fails. For OpenGL's thousands of names that
# takes six minutes. A name that is always declared fails in the same places, with no search.
ifeq ($(shell uname),Linux)
export CGO_CPPFLAGS += -D__cgo_undefined__2=__builtin_trap
endif

.PHONY: help build model run test test-race test-long lint bench screenshots install uninstall package clean

help: ## list the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-12s %s\n", $$1, $$2 }' Makefile

build: ## build bin/peerdetect, installing the system packages that the build lacks
	@scripts/system-packages.sh build
	go build -ldflags '$(LDFLAGS)' -o bin/peerdetect ./cmd/peerdetect

model: ## fetch the language model into your cache, unless it is there
	@go build -tags nogui -ldflags -w -o bin/peerdetect-nogui ./cmd/peerdetect
	@bin/peerdetect-nogui model install

run: build ## build, fetch the model, then open the window, or run the demo where there is no display
	@bin/peerdetect model install || echo "Going on without it: translated and rewritten text will not be found."
	@if [ -n "$$DISPLAY" ] || [ "$$(uname)" != Linux ]; then bin/peerdetect; \
	else echo "There is no display, so this runs the demo."; bin/peerdetect demo; fi

test: ## run the tests
	@scripts/system-packages.sh build
	@scripts/system-packages.sh test || echo "Tests that need those programs will be skipped."
	@$(MAKE) --no-print-directory model || echo "Tests that need the model will be skipped."
	go test ./...

test-race: ## run the tests of the packages that share state under the race detector
	go test -race -skip '$(HEAVY)' $(SHARING)
	go test -race -run '$(AT_ONCE)' ./internal/engine ./internal/library

test-long: model test-race ## run the long tests too: churn, NAT, kills, a 20-minute soak (as root, for namespaces)
	@scripts/system-packages.sh build test long
	go test -race -run '$(HEAVY)' $(SHARING)
	go test -tags long -p 1 -timeout 2h ./...

lint: ## run go vet and golangci-lint
	@scripts/system-packages.sh build
	go vet -tags long ./...
	go vet -tags nogui ./cmd/...
	scripts/golangci-lint.sh run

bench: model ## reproduce the figures in docs/figures.md; BENCH=Pattern picks some
	@scripts/system-packages.sh build test long
	go test -tags long -run '^$$' -bench '$(BENCH)' -benchtime 1x -p 1 -timeout 2h ./...

screenshots: model ## make the pictures in docs/images anew, from the sample class
	@scripts/system-packages.sh build test long
	PEERDETECT_SCREENSHOTS='$(CURDIR)/docs/images' go test -tags long -count 1 -run '^TestScreenshots$$' ./ui

# Under sudo, Go has root's empty caches and would compile everything again, so a program
# that is newer than every file here is installed as it is.
install: ## install the program and the model under PREFIX (default /usr/local), below DESTDIR if given
	@[ -x bin/peerdetect ] && [ -z "$$(find * -type f -newer bin/peerdetect ! -path 'dist/*' ! -path 'bin/*')" ] || $(MAKE) build
	packaging/install.sh bin/peerdetect '$(DESTDIR)' '$(PREFIX)'

uninstall: ## remove what install put under PREFIX
	packaging/install.sh --remove '$(DESTDIR)' '$(PREFIX)'

package: ## build the Debian package, tarball, Windows zip and nogui binaries in dist/
	@scripts/system-packages.sh build package
	packaging/package.sh

clean: ## remove bin/ and dist/
	rm -rf bin dist
