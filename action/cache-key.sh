#!/bin/sh
# Prints, as a step's outputs, where Mark9's build is cached and a key that changes with its sources.
set -eu
cd "$(dirname "$0")/.."
sources=$(find pom.xml harness-core/pom.xml harness-checkout/pom.xml harness-cli/pom.xml harness-core/src/main harness-checkout/src/main harness-cli/src/main -type f | LC_ALL=C sort)
echo "key=mark9-$({ echo "$sources"; echo "$sources" | git hash-object --no-filters --stdin-paths; } | git hash-object --stdin)"
echo "folder=${RUNNER_TEMP:-/tmp}/mark9-build"
