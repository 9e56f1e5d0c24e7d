#!/bin/sh
# Plants the bugs of scripts/mutants/*.txt, one at a time and without touching
# the work tree, and prints a table of the first layer of testing that catches each.
#
#	scripts/mutants.sh [-j N] [-v] [PATTERN...]   run the plants whose names match
#	scripts/mutants.sh -every [PATTERN...]        go on through every layer
#	scripts/mutants.sh -fuzz [-runs N] [-limit DURATION] [PATTERN...]
#	                                              time the plain fuzz command on each
#	scripts/mutants.sh -check [PATTERN...]        only see that they apply and compile
set -eu
cd "$(dirname "$0")/.."
exec go run ./scripts/mutants "$@"
