#!/usr/bin/env bash
# Measures packed tables for docs/figures.md: their size, the time to pack them, and
# cold probes before and after. Run it on an idle machine.
#
#   scripts/pack.sh [ARGUMENT...]
#
# The arguments name the endings as for crosscheck table, and are --men 5 by default,
# which needs 12 GiB of disk. $TABLES is a folder of unpacked tables to start from. It
# is packed in place. $PROVE, if set, has the packed tables proved. It needs GNU time.
set -euo pipefail
repo=$(cd "$(dirname "$0")/.." && pwd)

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go build -C "$repo" -o "$work/crosscheck" ./cmd/crosscheck
tables=$(realpath "${TABLES:-$work/tables}")
cd "$work"
[ $# -gt 0 ] || set -- --men 5

# step TITLE ARGUMENT... runs crosscheck table, and then weighs the folder's tables.
step() {
	local title=$1
	shift
	command time -f '%e %U %S %M' -o timing ./crosscheck table "$@" --tables "$tables" --memory 2048 >/dev/null
	awk -v title="$title" -v bytes="$(du -cb "$tables"/*.cct | tail -n 1 | cut -f 1)" \
		'{ printf "| %s | %.0f s | %.0f s | %d MiB | %.1f MiB |\n", title, $1, $2 + $3, $4 / 1024, bytes / 2^20 }' timing
}

# Each position is probed only if its ending is in the folder. The first is that of
# bench.sh, and the second has the longest mate of its ending.
positions=(
	'KRPvKR 1K1k4/1P6/8/8/8/8/r7/2R5 w'
	'KRPvKR 3k4/K7/8/8/8/8/RP6/3r4 w'
	'KRPvKR 8/8/8/3k4/8/2r5/4P3/R3K3 w'
	'KQRvKR 8/2k5/8/5r2/8/8/1Q6/1K1R4 w'
	'KQPvKQ 1K6/2P5/8/3Q4/8/8/q7/5k2 w'
	'KPPvKP 8/8/1p1k4/8/1PK5/2P5/8/8 w'
)

# probes NAME keeps the answers in NAME.out, and the median of 11 wall times in NAME.
probes() {
	local TIMEFORMAT=%3R position fen
	for position in "${positions[@]}"; do
		compgen -G "$tables/${position%% *}-????????????????.cct" >/dev/null || continue
		fen=${position#* }
		for _ in {1..11}; do
			{ time ./crosscheck probe --tables "$tables" "$fen" >answer; } 2>&1
		done | sort -g | awk 'NR == 6 { printf "%.0f ms\n", $1 * 1000 }' >>"$1"
		cat answer >>"$1.out"
		echo "\`$fen\`, $(sed -n 's/^Result.*: //p' answer)" >>"$1.titles"
	done
}

printf '| Step | Time | CPU | Peak | Tables |\n|---|---|---|---|---|\n'
step "\`table $*\`" "$@"
touch plain plain.out plain.titles packed packed.out
probes plain
step 'The same with `--pack`' "$@" --pack
probes packed
[ -z "${PROVE:-}" ] || step 'The same with `--prove`' "$@" --prove
cmp plain.out packed.out

printf '\n| Probe, with its moves and best line | Unpacked | Packed |\n|---|---|---|\n'
paste -d '|' plain.titles plain packed | sed 's/|/ | /g; s/.*/| & |/'
