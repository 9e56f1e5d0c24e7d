#!/usr/bin/env bash
# Measures the diagnosis and the generated tests on a folder of faulty solvers. For
# each it prints the fault, what stress finds, the CPU time of the whole stress run,
# and whether the small generated files (traps.in and classes.in) reject the solver.
# Whether a finding names the fault is for the reader to judge.
#
# Usage: scripts/faulty.sh FOLDER    such as testdata/faulty/tuning
set -euo pipefail

if [ $# != 1 ] || [ ! -d "$1" ]; then
	echo "usage: scripts/faulty.sh FOLDER" >&2
	exit 2
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
top=$(dirname "$0")/..
crosscheck=$work/crosscheck
go build -C "$top" -o "$crosscheck" ./cmd/crosscheck
go build -C "$top" -o "$work/build" ./testdata/faulty

header() { sed -n "s/^$1: //p" "$fault" | tr -d '\r'; }

# rejected prints the first small file of the problem that the solver fails.
rejected() {
	local data=$work/data-$problem input
	[ -d "$data" ] || "$crosscheck" generate "$problem" "$data" >/dev/null
	for input in "$data"/secret/{traps,classes}.in; do
		[ -f "$input" ] || continue
		"${solver[@]}" <"$input" >"$work/output" 2>/dev/null || true
		case $("$crosscheck" check "$problem" "$input" "$work/output" --json) in
		*'"verdict":"accepted"'*) ;;
		*'"verdict":'*) basename "$input" && return ;;
		*) echo "faulty.sh: check gave no verdict on $input" >&2 && exit 3 ;;
		esac
	done
}

TIMEFORMAT='%U %S'
count=0 exact=0 caught=0
for fault in "$1"/*.txt; do
	"$work/build" "$fault" "$work" >/dev/null
	problem=$(header problem)
	solver=("$work/$(header name)" "$(header args)")
	{ time "$crosscheck" stress "$problem" --shrink-time 0s --timeout 2m -- "${solver[@]}" >"$work/report" 2>&1 || true; } 2>"$work/time"
	file=$(rejected)

	header name
	echo "Fault       $(header fault)"
	sed -n '1p; /^Roots/p; /^Diagnosis/,/^Replay/{/^Replay/!p;}' "$work/report"
	awk '{ printf "CPU         %.1f s\n", $1 + $2 }' "$work/time"
	printf 'Rejected    %s\n\n' "${file:-no}"

	count=$((count + 1))
	if grep -qE 'explains (all|the only)' "$work/report"; then exact=$((exact + 1)); fi
	if [ -n "$file" ]; then caught=$((caught + 1)); fi
done
echo "$count solvers: $exact with every wrong answer explained, $caught rejected by the small files"
