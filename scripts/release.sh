#!/bin/sh
# Fails if a runnable example of the last release, or a command in a console block of
# its manual, no longer works with today's code. Both come from the history, with the
# files that they read. testdata/README.md says how to accept a change.
set -eu
cd "$(dirname "$0")/.."
release=3431559
root=$PWD module=$(go list -m)

if ! git cat-file -e "$release^{commit}" 2>/dev/null; then
	echo "the release $release is not in this clone's history: run git fetch --unshallow" >&2
	exit 2
fi

old=$(mktemp -d)
trap 'rm -rf "$old"' EXIT
trap 'exit 130' INT TERM
git archive "$release" README.md docs examples testdata '*example*_test.go' | tar -x -C "$old"
cp go.mod go.sum "$old"
cd "$old"
git apply --unidiff-zero --allow-empty "$root/testdata/release/accepted.patch"

# The examples become a user's module, which depends on this one.
go mod edit -module release -require "$module@v0.0.0" -replace "$module=$root"
go test -vet=off ./...

for page in README.md docs/*.md; do
	awk -f "$root/scripts/release.awk" "$root/testdata/release/statuses.txt" "$page" >loosened
	mv loosened "$page"
done
go test -C "$root" -vet=off ./cmd/crosscheck -run '^TestDocTranscripts$' -docs "$old" -v >log &&
	grep -e '--- PASS: TestDocTranscripts/' log || # a skipped or renamed test passes too
	{ cat log && exit 1; }
