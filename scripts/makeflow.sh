#!/usr/bin/env bash
# Runs the plan for every ending of up to four men through Makeflow, on local Work Queue
# workers, by the commands that the plan prints. It kills a worker in the middle of a job,
# deletes files, copies the folder and changes the plan. After each run it compares every
# table and proof with those of a build in one process, and checks that none was made twice.
#
# Work Queue listens on every interface, so all this runs in a network namespace that
# has only loopback. Needs Linux, and Debian's coop-computing-tools, openmpi-bin and
# iproute2.
#
# Usage: scripts/makeflow.sh [ARGUMENT OF table...]    (default: --men 4)
set -euo pipefail

if [ -z "${CROSSCHECK_WORK:-}" ]; then
	CROSSCHECK_WORK=$(mktemp -d)
	trap 'rm -rf "$CROSSCHECK_WORK"' EXIT
	go build -C "$(dirname "$0")/.." -o "$CROSSCHECK_WORK/crosscheck" ./cmd/crosscheck
	# With process numbers of its own too, nothing that it starts can outlive it.
	CROSSCHECK_WORK=$CROSSCHECK_WORK unshare --map-root-user --net --pid --kill-child --mount-proc "$0" "$@"
	exit
fi

ip link set lo up
export CATALOG_HOST=127.0.0.1 # never asked, since the run has no project name
[ $# -gt 0 ] || set -- --men 4
endings=("$@")
work=$CROSSCHECK_WORK
mkdir "$work/first"
cd "$work/first"

fail() {
	tail -n 20 makeflow.out >&2
	echo "FAIL  $1" >&2
	exit 1
}

# plan writes the plan for a folder and some flags, and does the same work in one process.
plan() {
	tables=$1
	shift
	"$work/crosscheck" table "${endings[@]}" "$@" --tables "$work/local" >/dev/null
	"$work/crosscheck" table "${endings[@]}" "$@" --tables "$tables" --plan plan >commands
}

# await runs a command until it succeeds, while Makeflow lasts.
await() {
	until "$@"; do
		kill -0 "$manager" 2>/dev/null || fail "Makeflow ended while waiting for: $*"
		sleep 0.02
	done
}

stamps() { find "$tables" \( -name '*.cct' -o -name '*.proof' \) -printf '%f %i %T@\n' | sort; }
listening() { [ -n "$(ss -Hltn)" ]; }

start_manager() {
	stamps >before
	$(grep '^  makeflow ' commands) >makeflow.out 2>&1 &
	manager=$!
	await listening
}

# start_worker takes a name, and an edit of the printed command.
start_worker() {
	$(sed -n "s/HOST/127.0.0.1/; ${2:-}; /^  work_queue_worker /p" commands) \
		--single-shot --cores 1 --memory 2048 --disk 8192 --workdir "$(mktemp -d -p "$work")" >"$1.out" 2>&1 &
}

finish() {
	wait "$manager" || fail "$1: Makeflow failed"
	diff --recursive --exclude 'crosscheck-*' --exclude 'job-*' --exclude 'rules-*' "$work/local" "$tables" || fail "$1: the files differ"
	[ -z "$(stamps | comm -13 - before)" ] || fail "$1: finished files were made again"
	echo "ok    $1: $(stamps | comm -23 - before | wc -l) files made, $(wc -l <before) kept"
}

run() {
	start_manager
	start_worker worker
	finish "$1"
}

plan tables --prove
start_manager
start_worker stranger 's/--password=[^ ]*//'
await grep -qsi password stranger.out makeflow.out
[ -z "$(stamps)" ] || fail "a worker without the password was given a job"
echo "ok    a worker without the password is turned away"

start_worker victim
victim=$!
# A stopped worker cannot report, so the job that it has now is sure to be lost.
stop_in_job() {
	[ -n "$(stamps)" ] || return
	kill -STOP "$victim"
	pgrep --parent "$victim" >/dev/null || { kill -CONT "$victim" && false; }
}
await stop_in_job
disown "$victim"
kill -KILL "$victim"
start_worker survivor
finish "a worker is killed"
awk '$3 == "TASK" && $5 == "RUNNING" && runs[$4]++ { n++ } END { exit !n }' ./*.tr || fail "the killed worker lost no job"

rm tables/KvK-*.proof tables/KQvK-*.cct
run "a proof and a table are deleted"

cp -r . ../copy
cd ../copy
rm tables/KQvK-*.proof
run "the folder is copied"

plan tables --prove --dtz
run "the plan gains --dtz"

mv tables "$work/shared"
rm "$work"/shared/KQvK-*
plan "$work/shared" --prove --dtz
run "the tables are outside the plan's folder"

rm "$work"/shared/KvK-*.proof
stamps >before
makeflow plan >makeflow.out 2>&1 &
manager=$!
finish "Makeflow runs the jobs itself"
