#!/usr/bin/env bash
# Measures the speeds of docs/figures.md. Run it on an idle machine.
#
#   scripts/bench.sh [syzygy | commands | five | six]...
#
# It needs GNU time, and for the first section Syzygy's rtbgen and rtbgenp on PATH.
# Syzygy reads its sub-endings from $RTBPATH, and an ending whose sub-endings are not
# there is measured without it. $RUNS is the number of paired runs, $ENDINGS those
# that are measured, and $TABLES a folder of Crosscheck's tables to reuse. The
# endings that are measured are removed from that folder and built again.
set -euo pipefail
repo=$(cd "$(dirname "$0")/.." && pwd)

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go build -C "$repo" -o "$work/crosscheck" ./cmd/crosscheck
tables=$(realpath "${TABLES:-$work/tables}")
export RTBPATH=${RTBPATH:-$work}
export RTBWDIR=$RTBPATH
cd "$work"

# measure COMMAND... sets cpu and wall in seconds, and peak in MiB.
measure() {
	local TIMEFORMAT='%3R %3U %3S'
	{ time command time -f %M -o peak "$@" >output 2>&1 </dev/null; } 2>timing || return
	read -r wall cpu < <(awk '{ print $1, $2 + $3 }' timing)
	peak=$(($(cat peak) / 1024))
}

must_measure() { measure "$@" || { cat output >&2 && echo "failed: $*" >&2 && exit 1; }; }

# spread FORMAT prints the median, the least and the most of the numbers that it reads.
spread() { sort -g | awk -v format="$1" '{ n[NR] = $1 } END { if (NR) printf format, n[int(NR / 2) + 1], n[1], n[NR] }'; }

# time_syzygy ENDING prints the CPU seconds that Syzygy takes, or nothing if it fails.
time_syzygy() {
	local material materials=$1 generator
	[ "$1" != --men=4 ] || materials=$(./crosscheck table --men 4 --json | sed 's/.*"material":"\([^"]*\)".*/\1/')
	for material in $materials; do
		if [[ $material == *P* ]]; then generator=rtbgenp; else generator=rtbgen; fi
		measure "$generator" -t 1 -g "$material" || return 0
		echo "$cpu"
	done | awk -v want="$(wc -w <<<"$materials")" '{ sum += $1 } END { if (NR == want) print sum }'
}

# time_ours ENDING NAME [FLAG] adds the CPU seconds of one run to the file NAME. An
# ending with pawns has its sub-endings stored, as Syzygy has, and writes its file.
time_ours() {
	local ending=$1 name=$2 stored=()
	shift 2
	if [[ $ending == *P* ]]; then
		stored=(--tables "$tables" --memory 1024)
		./crosscheck table "$ending" "${stored[@]}" "$@" >/dev/null
		case $name in
		dtz) rm "$tables/$ending"-dtz-* ;;
		solved) rm "$tables/$ending"-????????????????.cct ;;
		proved) rm "$tables/$ending"-????????????????.cct "$tables/$ending"-dtm-*.proof ;;
		esac
	fi
	must_measure ./crosscheck table "$ending" --threads 1 --json "${stored[@]}" "$@"
	echo "$cpu" >>"$name"
	echo "$peak" >>peaks
}

syzygy() {
	echo '| Ending | Syzygy | Solved and proved | Solved | With DTZ | Peak |'
	echo '|---|---|---|---|---|---|'
	local ending run name
	for ending in ${ENDINGS:---men=4 KBBvKN KQRvKR KRPvKR KQPvKQ KPPvKP}; do
		rm -f proved solved dtz peer peaks
		for ((run = 0; run < ${RUNS:-3}; run++)); do
			time_ours "$ending" solved
			time_ours "$ending" proved --prove
			time_ours "$ending" dtz --dtz
			time_syzygy "$ending" >>peer
		done
		printf '| `%s` | %s |' "${ending/=/ }" "$(spread '%.1f s' <peer)"
		for name in proved solved dtz; do
			printf ' %s%s |' "$(spread '%.2f s' <$name)" "$(paste peer $name | awk 'NF == 2 { print $1 / $2 }' | spread ', %.1f× (%.1f to %.1f)')"
		done
		printf ' %s MiB |\n' "$(sort -n peaks | tail -n 1)"
	done
}

# row RUNS TITLE COMMAND... prints the median wall time and the peak of a whole process.
row() {
	local runs=$1 title=$2 run
	shift 2
	rm -f walls peaks
	for ((run = 0; run < runs; run++)); do
		must_measure "$@"
		echo "$wall" >>walls
		echo "$peak" >>peaks
	done
	printf '| %s | %s s | %s MiB |\n' "$title" "$(spread %.4g <walls)" "$(sort -n peaks | tail -n 1)"
}

heading() { printf '| Command | Time | Peak |\n|---|---|---|\n'; }

commands() {
	heading
	row 1 '`generate kpk`' ./crosscheck generate kpk kpk
	row 51 '`solve`, all 332,912 positions' ./crosscheck solve kpk/secret/whole.in
	awk 'BEGIN { for (w = 0; w <= 50; w++) for (b = 0; b <= 50 && w + b <= 64; b++) print w, b }' >pairs.in
	row 5 '`construct`, the 1,935 pairs of the contest' ./crosscheck construct pairs.in
	go build -C "$repo" -o "$work/queenonly" ./examples/queenonly
	row 3 '`stress kpk`, a right program' ./crosscheck stress kpk -- ./crosscheck solve
	row 3 '`stress kpk`, a wrong one, shrunk and diagnosed' sh -c './crosscheck stress kpk -- ./queenonly; [ $? = 1 ]'
	row 3 '`verify`' ./crosscheck verify
	row 1 '`verify --all KQvKR`, on one thread' env GOMAXPROCS=1 ./crosscheck verify --all KQvKR
	./crosscheck table KRPvKR --tables "$tables" >/dev/null
	row 11 '`probe`, one position of a stored KRPvKR' ./crosscheck probe --tables "$tables" '1K1k4/1P6/8/8/8/8/r7/2R5 w'
}

# build_and_prove FOLDER ARGUMENT... times a build from nothing, and then its proof.
build_and_prove() {
	local folder=$1
	shift
	row 1 "\`table $* --tables DIR\`" ./crosscheck table "$@" --tables "$folder"
	row 1 'The same again, with `--prove`' ./crosscheck table "$@" --tables "$folder" --prove
	printf '\nThe folder takes %s MiB.\n' "$(du -sm "$folder" | cut -f 1)"
}

five() { heading && build_and_prove five --men 5 --memory 2048; }
six() { heading && build_and_prove six KRNvKNN --memory 8192; }

[ $# -gt 0 ] || set -- syzygy commands
for section; do
	case $section in
	syzygy | commands | five | six) "$section" ;;
	*) echo "usage: scripts/bench.sh [syzygy | commands | five | six]..." >&2 && exit 2 ;;
	esac
	echo
done
