#!/bin/sh
# Compares Crosscheck with Gaviota's distance-to-mate tables on every position of
# up to four men, by running a prober of them through "crosscheck stress".
#
# usage: scripts/gaviota.sh DIR [MATERIAL...]
#
# DIR holds the *.gtb.cp4 files. The default is all 35 endings. It needs a C
# compiler and the Gaviota probing library (Debian's libgaviotatb-dev).
set -eu

if [ $# -eq 0 ] || [ ! -d "$1" ]; then
	echo "usage: $0 DIR [MATERIAL...], where DIR holds Gaviota's *.gtb.cp4 files" >&2
	exit 2
fi
tables=$1
shift

if [ $# -eq 0 ]; then
	weaker="Q R B N P"
	for first in $weaker; do
		set -- "$@" "K${first}vK"
		for second in $weaker; do
			set -- "$@" "K${first}${second}vK" "K${first}vK${second}"
		done
		weaker=${weaker#? }
	done
fi

for material; do
	file=$tables/$(printf %s "$material" | tr -d v | tr '[:upper:]' '[:lower:]').gtb.cp4
	if [ ! -f "$file" ]; then
		echo "$0: $material needs $file" >&2
		exit 2
	fi
done

root=$(dirname "$0")/..
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 3' HUP INT TERM
${CC:-cc} -O2 -o "$work/prober" "$root/scripts/gaviota.c" -lgaviotatb -lpthread -lm || exit 2
go build -C "$root" -o "$work/crosscheck" ./cmd/crosscheck || exit 2

failures=0
for material; do
	"$work/crosscheck" stress "$material" -- "$work/prober" "$tables" || case $? in
	1) failures=$((failures + 1)) ;;
	*) exit 3 ;;
	esac
done
echo "$(($# - failures)) of $# endings agree with Gaviota"
[ "$failures" -eq 0 ]
