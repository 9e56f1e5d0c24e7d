#!/usr/bin/env bash
# Tests the comparison page in Chromium and in Firefox.
# Usage: scripts/browsers.sh [DIR], where DIR is a folder for screenshots.
set -euo pipefail
pictures=${1:+$(mkdir -p "$1" && cd "$1" && pwd)}
cd "$(dirname "$0")/.."

for browser in chromium firefox; do
	flags=(-browser "$browser")
	if [ -n "$pictures" ]; then
		mkdir -p "$pictures/$browser"
		flags+=(-artifacts -outputdir "$pictures/$browser")
	fi
	echo "== $browser"
	go test ./internal/compare -count 1 -run TestPageInBrowser "${flags[@]}"
done
