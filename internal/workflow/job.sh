#!/bin/sh
# The steps of a job in a plan of crosscheck table. Makeflow deletes the files of its rules
# whenever it doubts them, so they are only links, in the folders JOB.in and JOB.out, and
# never the tables and proofs in TABLES.
#
# Usage: STEP TABLES JOB OUTPUTS [INPUT... | COMMAND...]
set -eu
step=$1 tables=$2 job=$3 outputs=$4
shift 4

# share links those of some files that one folder has into another. With a shared file
# system, which an absolute path stands for, nothing has to travel.
share() {
	from=$1 to=$2
	shift 2
	case $tables in /*) return ;; esac
	for file; do
		if [ -e "$from/$file" ] && ! [ "$from/$file" -ef "$to/$file" ]; then
			ln -Lf "$from/$file" "$to/$file" 2>/dev/null ||
				{ cp "$from/$file" "$to/.$file.tmp" && mv "$to/.$file.tmp" "$to/$file"; }
		fi
	done
}

finished() {
	for file in $outputs; do
		[ -e "$tables/$file" ] || return
	done
}

case $step in
offer) # beside Makeflow
	rm -rf "$job.in" "$job.out"
	mkdir "$job.in"
	if finished; then
		touch "$job.in/finished"
	else
		touch "$job.in/wanted"
		share "$tables" "$job.in" $outputs "$@"
	fi
	;;
run) # on a worker
	mkdir -p "$job.out"
	touch "$job.out/finished"
	[ -e "$job.in/wanted" ] || exit 0
	for offered in "$job.in"/*.*; do
		[ -e "$tables/${offered##*/}" ] || share "$job.in" "$tables" "${offered##*/}"
	done
	"$@"
	for file in $outputs; do
		[ "$tables/$file" -ef "$job.in/$file" ] || share "$tables" "$job.out" "$file"
	done
	;;
keep) # beside Makeflow
	share "$job.out" "$tables" $outputs
	finished || { echo "$tables lacks one of $outputs" >&2 && exit 1; }
	rm -f "$job.in"/* "$job.out"/*
	touch "$job.kept"
	;;
esac
