#!/bin/sh
# Compares Crosscheck's legal moves, FENs, clocks and results with Fairy-Stockfish's,
# under the built-in variants, those of scripts/ffish/variants.ini, random rules, and
# the variants of each FILE. Needs Node.js and npm.
#
# Usage: scripts/ffish.sh [-games N] [-random N] [-seed N] [FILE...]
#        scripts/ffish.sh [-games N] [-seed N] -sample FILE   store verdicts for the tests
set -eu

here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 130' INT TERM

npm install --silent --ignore-scripts --prefix "$work" ffish@0.7.10
go build -C "$here/ffish" -o "$work/compare" .
NODE_PATH="$work/node_modules" "$work/compare" "$@"
