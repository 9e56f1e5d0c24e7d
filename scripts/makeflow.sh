#!/usr/bin/env bash
# Runs the plan for every ending of up to four men through Makeflow, on two local Work
# Queue workers. It kills one worker in the middle of a job, and then compares every
# table and proof with those of a build in one process.
#
# Work Queue listens on every interface, so all this runs in a network namespace that
# has only loopback. Needs Linux, and Debian's coop-computing-tools, openmpi-bin and
# iproute2.
#
# Usage: scripts/makeflow.sh [ARGUMENT OF table...]    (default: --men 4 --dtz --prove)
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
[ $# -gt 0 ] || set -- --men 4 --dtz --prove
work=$CROSSCHECK_WORK
"$work/crosscheck" table "$@" --tables "$work/local" >/dev/null
"$work/crosscheck" table "$@" --tables "$work/tables" --plan "$work/plan"
cd "$work"

fail() {
	tail -n 20 makeflow.out >&2
	echo "FAIL  $1" >&2
	exit 1
}

# await runs a command until it succeeds, while Makeflow lasts.
await() {
	until "$@"; do
		kill -0 "$manager" 2>/dev/null || fail "Makeflow ended while waiting for: $*"
		sleep 0.02
	done
}

makeflow -T wq --port-file port plan >makeflow.out 2>&1 &
manager=$!
await test -s port

start_worker() {
	mkdir "$1"
	work_queue_worker --cores 1 --memory 2048 --disk 8192 --workdir "$work/$1" 127.0.0.1 "$(cat port)" >"$1.out" 2>&1 &
}
start_worker survivor
start_worker victim
victim=$!

# A stopped worker cannot report, so the job that it has now is sure to be lost.
stop_in_job() {
	[ "$(grep -c '^job .* completed' makeflow.out)" -ge "$((jobs / 3))" ] || return
	kill -STOP "$victim"
	pgrep --parent "$victim" >/dev/null || { kill -CONT "$victim" && false; }
}
jobs=$(grep -c '^CATEGORY=' plan)
await stop_in_job
disown "$victim"
kill -KILL "$victim"
wait "$manager" || fail "Makeflow failed"

again=$(awk '$3 == "TASK" && $5 == "RUNNING" && runs[$4]++ { n++ } END { print n + 0 }' ./*.tr)
[ "$again" -gt 0 ] || fail "the killed worker lost no job"
diff --recursive --exclude 'crosscheck-*' --exclude 'rules-*' local tables || fail "the files differ"
echo "ok    $jobs jobs, $again run again after the kill; all $(find local -type f | wc -l) files are identical"
