#!/usr/bin/env bash
# Checks every figure in testdata/published: the counts of the 35 endings of up
# to four men, and the longest mates of five men. KPPvKP has 75 tables of five
# men to build, which takes about ten minutes of CPU and needs 9 GiB of memory.
set -euo pipefail
cd "$(dirname "$0")/.."

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go build -o "$work/crosscheck" ./cmd/crosscheck

"$work/crosscheck" table --men 4 --json | diff testdata/published/chess-endings.jsonl -
echo "ok    the counts of every ending up to four men"

failed=0
while IFS=$'\t' read -r material plies fen; do
	# Stored tables save the probe from building them a second time.
	table=$("$work/crosscheck" table "$material" --tables "$work/tables")
	probe=$("$work/crosscheck" probe "$fen" --tables "$work/tables" --json)
	if [[ $table == *"White to move: win in $plies plies"* && $probe == *"\"result\":\"win\",\"plies\":$plies,\"moves\""* ]]; then
		echo "ok    $material: the longest mate is $plies plies, as in $fen"
	else
		printf 'FAIL  %s: want %s plies\n%s\n%s\n' "$material" "$plies" "$table" "$probe"
		failed=1
	fi
done < <(tail -n +2 testdata/published/longest-mates.tsv)
exit "$failed"
