#!/bin/sh
# Runs each fuzz target whose name matches PATTERN for DURATION, which is a time such as
# 5m or a number of inputs such as 1000x. It stops at the first that fails.
#
#	scripts/fuzz.sh [DURATION [PATTERN]]
set -eu
cd "$(dirname "$0")/.."
duration=${1:-30s} pattern=${2:-.}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 3' INT TERM

ran=0
for dir in $(grep -rlE --include='*_test.go' "^func Fuzz\w*($pattern)" . | sed 's|/[^/]*$||' | sort -u); do
	# One build serves all of a package's targets, and shares go test's corpus.
	go test -c -vet=off -fuzz=. -o "$work/fuzz.test" "$dir"
	corpus=$(go env GOCACHE)/fuzz/$(go list "$dir")
	for target in $("$work/fuzz.test" -test.list "^Fuzz.*($pattern)"); do
		echo "== $dir $target"
		(cd "$dir" && "$work/fuzz.test" -test.run '^$' -test.fuzz "^$target\$" -test.fuzztime "$duration" -test.fuzzcachedir "$corpus")
		ran=$((ran + 1))
	done
done
echo "$ran targets passed"
[ "$ran" -gt 0 ]
