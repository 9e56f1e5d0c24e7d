#!/bin/sh
# Finds every fuzz target and runs each for DURATION, which is a time such as 5m
# or a number of runs such as 100x. A failure does not stop the others.
#
#	scripts/fuzz.sh [DURATION]
#	scripts/fuzz.sh -check       give each a moment of random inputs, not guided by coverage
set -eu
cd "$(dirname "$0")/.."
duration=${1:-30s} coverage=-fuzz=. short=false
case $#:$duration in
[01]:[1-9]*[smhx]) ;;
# So short a run gains nothing from coverage, for which all would be compiled again.
1:-check) duration=300ms coverage=-fuzz= short=true ;;
*) echo "usage: scripts/fuzz.sh [-check | DURATION], such as 30s, 5m or 100x" >&2; exit 2 ;;
esac

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 3' INT TERM

# fuzz DIR TARGET CORPUS succeeds if the run ends with no failing input.
fuzz() {
	# Minimizing each new input could take a slow target's whole time.
	(cd "$1" && "$work/fuzz.test" -test.run '^$' -test.fuzz "^$2\$" -test.fuzztime "$duration" \
		-test.short="$short" -test.fuzzminimizetime 20x -test.fuzzcachedir "$3" 2>&1) | tee "$work/log"
	# Now and then Go's fuzzer reports the end of its own time as a failure, with
	# this line and nothing else. A target's failure is nested, and names a file.
	case $(grep -Ev '^(fuzz|warning|--- FAIL): ' "$work/log" | tr '\n' '|') in
	*'PASS|' | '    context deadline exceeded|FAIL|') ;;
	*) return 1 ;;
	esac
}

ran=0 failed=
for dir in $(grep -rl --include='*_test.go' '^func Fuzz' . | sed 's|/[^/]*$||' | sort -u); do
	# One build serves all of a package's targets, and shares go test's corpus.
	go test -c -vet=off "$coverage" -o "$work/fuzz.test" "$dir"
	corpus=$(go env GOCACHE)/fuzz/$(go list "$dir")
	targets=$(cd "$dir" && "$work/fuzz.test" -test.list '^Fuzz')
	for target in $targets; do
		echo "== $dir $target"
		ran=$((ran + 1))
		fuzz "$dir" "$target" "$corpus" || failed="$failed $target"
	done
done

if [ "$ran" -eq 0 ]; then
	echo "found no fuzz target" >&2
	exit 2
elif [ -n "$failed" ]; then
	echo "failed:$failed" >&2
	exit 1
fi
echo "all $ran targets passed"
