#!/usr/bin/env bash
# Measures Crosscheck beside the tablebase generators that are on PATH, and prints
# the Markdown tables of docs/performance.md. Run it on an idle machine.
#
#   scripts/bench.sh [tables | threads | commands]...
#
# It needs GNU time. The peers that it looks for are Syzygy (rtbgen, rtbgenp),
# FairyGen (4men, 5men, with piecedef.ini beside them), chesstb and pfkpk. Syzygy
# reads its sub-endings from $RTBPATH; those that are missing are built first,
# outside the timing.
set -euo pipefail
repo=$(cd "$(dirname "$0")/.." && pwd)

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go build -C "$repo" -o "$work/crosscheck" ./cmd/crosscheck
go build -C "$repo" -o "$work/portable" -tags purego ./cmd/crosscheck
cd "$work"
export RTBPATH=${RTBPATH:-$work}

have() { command -v "$1" >/dev/null; }
calc() { awk "BEGIN { printf \"$1\", $2 }"; }
median() { sort -g | awk '{ sorted[NR] = $1 } END { print sorted[int(NR / 2) + 1] }'; }

# measure RUNS COMMAND... sets cpu and wall to the medians in seconds, and peak to
# the most MiB.
measure() {
	local runs=$1 TIMEFORMAT='%3R %3U %3S'
	shift
	for ((run = 0; run < runs; run++)); do
		{ time command time -f %M -a -o peaks "$@" >output 2>&1 </dev/null; } 2>>timings ||
			{ cat output >&2; echo "failed: $*" >&2; exit 1; }
	done
	wall=$(awk '{ print $1 }' timings | median)
	cpu=$(awk '{ print $2 + $3 }' timings | median)
	peak=$(($(sort -n peaks | tail -n 1) / 1024))
	rm timings peaks
}

# versus SECONDS prints a peer's cell: its time, and how many times ours that is.
versus() { printf ' %s s, %s× |' "$(calc %.2f "$1")" "$(calc %.1f "$1 / $ours")"; }

generator() { if [[ $1 == *P* ]]; then echo rtbgenp; else echo rtbgen; fi; }
four_men() { ./crosscheck table --men 4 --json | cut -d '"' -f 8; }

syzygy() {
	have rtbgen && have rtbgenp || { printf ' |'; return; }
	local material materials=$1 total=0
	[ "$1" != --men=4 ] || materials=$(four_men)
	for material in $(four_men); do
		[ -e "$RTBPATH/$material.rtbw" ] || (cd "$RTBPATH" && "$(generator "$material")" -w "$material" >/dev/null)
	done
	for material in $materials; do
		measure 1 "$(generator "$material")" -t 1 -g "$material"
		total=$(calc %f "$total + $cpu")
	done
	versus "$total"
}

fairygen() {
	local program=$((${#1} - 1))men
	[[ $1 == K* ]] && have "$program" || { printf ' |'; return; }
	cp "$(dirname "$(command -v "$program")")/piecedef.ini" .
	measure 1 sh -c "echo quit | $program -xboard -m ${1/v/.}"
	versus "$cpu"
}

# chesstb always builds other metrics too, so this takes its own figure for the
# last pass, which is the distance to mate of the ending that was asked for.
chesstb_dtm() {
	[[ $1 == K???? ]] && have chesstb || { printf ' |'; return; }
	measure 1 chesstb -r "${1/v/}" -t 1 --builddtm
	versus "$(grep -ao 'build): done in [0-9:.]*' output | tail -n 1 | awk -F '[ :]' '{ print $(NF-2) * 3600 + $(NF-1) * 60 + $NF }')"
}

tables() {
	echo '| Ending | Crosscheck | Peak | Without AVX2 | Syzygy | FairyGen | chesstb |'
	echo '|---|---|---|---|---|---|---|'
	local ending
	for ending in KQvKR KBNvK '--men=4' KBBvKN KQRvKR; do
		measure 5 ./crosscheck table "$ending" --threads 1 --json
		ours=$cpu
		printf '| `%s` | %s s | %s MiB |' "${ending/=/ }" "$(calc %.3f "$ours")" "$peak"
		measure 1 ./portable table "$ending" --threads 1 --json
		printf ' %s s |' "$(calc %.2f "$cpu")"
		syzygy "$ending"
		fairygen "$ending"
		chesstb_dtm "$ending"
		echo
	done
	printf '[fairy:chess]\nchancellor = c\narchbishop = a\n' >fairy.ini
	measure 5 ./crosscheck table KCAvKR --threads 1 --json --rules fairy.ini
	printf '| `KCAvKR`, chancellor and archbishop | %s s | %s MiB | | | | |\n\n' "$(calc %.3f "$cpu")" "$peak"

	go test -C "$repo" ./retro -run '^$' -bench 'Build/.*/KPvK$' -cpu 1 |
		awk '/^Benchmark/ { printf "%s: %.2f ms\n", $1, $3 / 1e6 }'
	if have pfkpk; then
		for _ in {1..11}; do pfkpk; done | awk '/CPU time/ { print $NF }' | median |
			awk '{ printf "pfkpk: %.2f ms\n", $1 * 1000 }'
	fi
}

# The runs take turns, so that a machine whose speed drifts favours neither.
threads() {
	echo '| Ending | One thread | Two threads | Speed-up | Peak |'
	echo '|---|---|---|---|---|'
	local ending n one two
	for ending in '--men=4' KBBvKN KQRvKR KRPvKR; do
		for n in 1 2 1 2 1 2; do
			measure 1 ./crosscheck table "$ending" --threads $n --json --full
			echo "$wall" >>walls$n
			mv output output$n
		done
		cmp output1 output2
		one=$(median <walls1) two=$(median <walls2)
		rm walls1 walls2
		printf '| `%s` | %.2f s | %.2f s | %s | %s MiB |\n' "${ending/=/ }" "$one" "$two" "$(calc %.2f "$one / $two")" "$peak"
	done
}

# row RUNS TITLE COMMAND... prints the wall time and the peak of a whole process.
row() {
	local runs=$1 title=$2
	shift 2
	measure "$runs" "$@"
	printf '| %s | %.3f s | %s MiB |\n' "$title" "$wall" "$peak"
}

# pairs MOST prints every pair of counts up to MOST that fits on the board.
pairs() { awk -v most="$1" 'BEGIN { for (w = 0; w <= most; w++) for (b = 0; b <= most && w + b <= 64; b++) print w, b }'; }

commands() {
	echo '| Command | Time | Peak |'
	echo '|---|---|---|'
	row 1 '`generate kpk`' ./crosscheck generate kpk kpk
	row 1 '`generate attacks`' ./crosscheck generate attacks attacks
	local whole=kpk/secret/whole
	for _ in {1..10}; do tail -n +2 $whole.in; done >tenfold.in
	row 51 '`solve`, all 332,912 positions, shuffled' ./crosscheck solve $whole.in
	row 11 '`solve`, ten times that' ./crosscheck solve tenfold.in
	row 3 '`solve --solver minimax`, all positions, shuffled' ./crosscheck solve --solver minimax $whole.in
	cmp output $whole.ans
	row 21 '`check kpk`, all positions' ./crosscheck check kpk $whole.in $whole.ans $whole.ans
	pairs 50 >contest.in
	pairs 64 >all.in
	row 21 '`construct`, the two samples' ./crosscheck construct "$repo/testdata/samples/attacks.in"
	row 5 '`construct`, the 1,935 contest pairs' ./crosscheck construct contest.in
	row 3 '`construct`, all 2,145 pairs' ./crosscheck construct all.in
	row 3 '`verify`' ./crosscheck verify
	row 3 '`verify KQvKR`' ./crosscheck verify KQvKR
	go build -C "$repo" -o "$work/queenonly" ./examples/queenonly
	printf '#!/bin/sh\n"$@"\n[ $? = 1 ]\n' >failing && chmod +x failing
	local slowed='sleep 0.05; exec "$@"'
	row 3 '`stress kpk`, a right program' ./crosscheck stress kpk -- sh -c "$slowed" sh ./crosscheck solve
	row 3 '`stress kpk`, shrunk and diagnosed' ./failing ./crosscheck stress kpk -- sh -c "$slowed" sh ./queenonly
	grep -q 'never underpromotes' output
}

[ $# -gt 0 ] || set -- tables threads commands
for section; do
	case $section in
	tables | threads | commands) "$section" ;;
	*) echo "usage: scripts/bench.sh [tables | threads | commands]..." >&2 && exit 2 ;;
	esac
	echo
done
