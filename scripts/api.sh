#!/bin/sh
# Fails if the exported API would break a program that was written against a release.
# Each release's API is kept in testdata/api, so that a clone needs no history.
#
#	scripts/api.sh            compare with every release
#	scripts/api.sh COMMIT     keep the API of COMMIT, as that of a release
set -eu
cd "$(dirname "$0")/.."
module=$(go list -m) releases=$PWD/testdata/api

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
apidiff=$work/apidiff
go build -o "$apidiff" golang.org/x/exp/cmd/apidiff

if [ $# -gt 0 ]; then
	commit=$(git rev-parse --short=7 "$1")
	git archive --prefix=tree/ "$commit" | tar -x -C "$work"
	cd "$work/tree"
	"$apidiff" -m -w "$releases/$commit.export" "$module"
	exit
fi

for release in "$releases"/*.export; do
	changes=$("$apidiff" -m -incompatible "$release" "$module" 2>&1) || {
		echo "$changes" >&2
		exit 2
	}
	# The limit on men may grow: see Compatibility in docs/architecture.md.
	broken=$(echo "$changes" | awk '!/^Ignoring internal package / && !($2 == "./game.MaxMen:" && $3 == "value" && $8 > $6)')
	if [ -n "$broken" ]; then
		printf 'programs written against %s would break:\n%s\n' "$(basename "$release" .export)" "$broken" >&2
		exit 1
	fi
done
