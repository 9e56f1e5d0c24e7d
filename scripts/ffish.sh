#!/bin/sh
# Compares Crosscheck's legal moves and FENs with Fairy-Stockfish's, under the
# variants of scripts/ffish/variants.ini and of each FILE. Needs Node.js and npm.
#
# Usage: scripts/ffish.sh [-games N] [-seed N] [FILE...]
set -eu

here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 130' INT TERM

npm install --silent --ignore-scripts --prefix "$work" ffish@0.7.10
go build -C "$here/ffish" -o "$work/compare" .
NODE_PATH="$work/node_modules" "$work/compare" "$@"
