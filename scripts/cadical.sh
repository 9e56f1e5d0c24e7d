#!/bin/sh
# Has CaDiCaL, an outside SAT solver, confirm from our DIMACS export every pair
# with w + b <= 64 that Crosscheck calls impossible, and 50 0 with only queens and
# knights. As a control, it must satisfy the possible pairs that border on them.
# Needs cadical on PATH (Debian: apt-get install cadical).
#
# Usage: scripts/cadical.sh
set -eu

if ! command -v cadical >/dev/null; then
	echo "cadical.sh: cadical is not on PATH" >&2
	exit 2
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 130' INT TERM
go build -C "$(dirname "$0")/.." -o "$work/crosscheck" ./cmd/crosscheck
cd "$work"

# Each line of cases is a pair, its pieces, and the exit status that cadical must
# give: 10 for satisfiable, 20 for unsatisfiable.
awk 'BEGIN { for (w = 0; w <= 64; w++) for (b = 0; w + b <= 64; b++) print w, b }' >pairs
./crosscheck construct pairs >boards
awk -v RS= '{ print ($1 == "Impossible" ? 20 : 10) }' boards | paste -d ' ' pairs - >verdicts
awk 'NR == FNR { if ($3 == 20) refuted[$1, $2]; next }
	$3 == 20 || ($1 + 1, $2) in refuted || ($1, $2 + 1) in refuted { print $1, $2, "QRBN", $3 }
' verdicts verdicts >cases
echo 50 0 | ./crosscheck construct --pieces QN >board
awk 'NR == 1 { print 50, 0, "QN", ($1 == "Impossible" ? 20 : 10) }' board >>cases

refuted=0 satisfied=0 wrong=0
while read -r w b pieces want; do
	echo "$w $b" | ./crosscheck construct --pieces "$pieces" --dimacs >formula.cnf
	got=0
	cadical -q -n formula.cnf >/dev/null || got=$?
	if [ "$got" != "$want" ]; then
		echo "$w $b with $pieces: cadical exits with $got, not $want"
		wrong=$((wrong + 1))
	elif [ "$got" = 20 ]; then
		refuted=$((refuted + 1))
	else
		satisfied=$((satisfied + 1))
	fi
done <cases

echo "cadical confirms $refuted impossible cases and $satisfied possible ones, and disputes $wrong"
[ "$wrong" = 0 ]
