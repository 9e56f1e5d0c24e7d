#!/bin/sh
# Tests real subjects: Debian's stockfish and fairy-stockfish, and corentings/chess as
# a move generator. It prints the verdict of each test, and keeps the reports in DIR.
#
# An engine's false mate is a finding. Any other fault fails the script,
# since it is more likely that Crosscheck has misread these engines.
#
# Usage: scripts/engines.sh              a few positions, in a few seconds
#        scripts/engines.sh DIR [COUNT]  COUNT (300) positions of each ending of three
#                                        and four men, some variants, and some games
set -eu

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 130' INT TERM
mkdir -p "${1:-$work}"
reports=$(cd "${1:-$work}" && pwd)
count=${2:-300}
status=0

cd "$(dirname "$0")/.."
go build -o "$work/" ./cmd/crosscheck ./scripts/librarymoves
PATH=$work:$PATH:/usr/games

# expect VERDICTS SUBJECT MATERIAL FLAG... runs a test, whose verdict must match the
# pattern VERDICTS.
expect() {
	verdicts=$1 subject=$2
	shift 2
	report=$reports/$(echo "$subject $*" | tr -cs '[:alnum:]\n' -).txt
	crosscheck stress "$@" --shrink-time 1s --timeout 5m --jobs 2 --tables "$work/tables" -- "$subject" >"$report" || [ $? = 1 ]
	echo "$subject: $(head -n 1 "$report")"
	if ! head -n 1 "$report" | grep -Eq ": ($verdicts)"; then
		cat "$report"
		echo "crosscheck stress $* -- $subject: want $verdicts" >&2
		status=1
	fi
}

search() { expect 'no fault|false-mate' "$@" --uci; }
list() { expect 'all .* right' "$@" --movegen; }

if [ $# = 0 ]; then
	for engine in stockfish fairy-stockfish; do
		search $engine KPvK --sample 50
		search $engine KQvK --play --sample 2
		list $engine KRPvKP --uci --sample 2000
	done
	search fairy-stockfish KRvK --rules examples/variants.ini:stalemate --sample 50
	# The engine has a makruk of its own, and takes a colon for the end of a path.
	printf '[makruk:chess]\nstalemateValue = loss\n' >"$work/a:b.ini"
	search fairy-stockfish KPvK --rules "$work/a:b.ini" --sample 50
	list librarymoves KRPvKP --sample 20000
	# Tests that any sound engine fails.
	expect 'missed-mate|lost-result' stockfish KRvK --uci --sample 20 --go 'depth 1' --strict
	expect wrong-moves stockfish KPvK --rules berolina --uci --movegen --sample 20
	exit $status
fi

search fairy-stockfish KRvK --rules makruk --sample "$count"
search fairy-stockfish KSMvK --rules makruk --sample "$count"
search fairy-stockfish KRvKN --rules shatranj --sample "$count"
search fairy-stockfish KPvK --rules examples/variants.ini:stalemate --sample "$count"
search fairy-stockfish KRvK --rules kingofthehill --sample "$count"
list librarymoves KRPvKP
for engine in stockfish fairy-stockfish; do
	list $engine KRPvKP --uci
	for material in KQvKR KBNvK; do
		search $engine $material --play --sample 20
	done
done
for material in KQvK KRvK KBvK KNvK KPvK \
	KQQvK KQRvK KQBvK KQNvK KQPvK KRRvK KRBvK KRNvK KRPvK KBBvK KBNvK KBPvK KNNvK KNPvK KPPvK \
	KQvKQ KQvKR KQvKB KQvKN KQvKP KRvKR KRvKB KRvKN KRvKP KBvKB KBvKN KBvKP KNvKN KNvKP KPvKP; do
	search stockfish $material --sample "$count"
	search fairy-stockfish $material --sample "$count"
done
exit $status
