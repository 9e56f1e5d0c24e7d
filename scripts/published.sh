#!/bin/sh
# Holds Crosscheck's tables to the figures in testdata/published: the counts, the
# longest mates, the DTZ histograms and the positions of longest DTZ. It checks the
# named endings, or else all those of up to N men (4 by default; 6 adds KRNvKNN).
# It uses the tables in DIR, and builds there any that are missing.
#
# Usage: scripts/published.sh [--tables DIR] [--memory MIB] [--dtz=false] [--men N | MATERIAL...]
set -eu

here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 130' INT TERM

go build -C "$here/published" -o "$work/published" .
"$work/published" --figures "$here/../testdata/published" "$@"
