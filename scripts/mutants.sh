#!/bin/sh
# Plants the bugs of scripts/mutants/plants.txt, one at a time and without touching
# the work tree, and prints a table of the layers of testing that catch each.
#
#	scripts/mutants.sh [-j N] [-v] [PATTERN...]   run the plants whose names match
#	scripts/mutants.sh -check                     only see that all apply and compile
set -eu
cd "$(dirname "$0")/.."
exec go run ./scripts/mutants "$@"
