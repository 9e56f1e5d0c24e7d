#!/bin/sh
# Runs each package that starts goroutines under the race detector. That makes code
# many times slower, so each gets only the few tests that set them all to work.
set -eu
cd "$(dirname "$0")/.."

packages='' tests=''
while read -r package names; do
	for name in $names; do
		grep -q "^func $name(" "$package"/*_test.go || { echo "$package has no $name" >&2; exit 2; }
		tests="$tests|$name"
	done
	packages="$packages ./$package"
done <<EOF
retro                TestBuildsShareAFolder TestACancelledBuildResumes
minimax              TestSweepMemory TestSweepCancel
oracle               TestCheckReportsTheSameFlawOnAnyThreads TestCheckSheetsStops
internal/compare     TestNoChange TestDifferenceStopsWhenCanceled
internal/problem/kpk TestFirstBadLineIsReportedWhereverItIs
internal/solver      TestFastCheckerReportsOneFlawOnAnyThreads TestAnswersDoNotDependOnCoresOrOrder TestCancellingGivesNoAnswers
internal/problem/registry     TestSavedFailureReplays TestCancel
internal/sys/child   TestRun TestCancel
internal/uci         TestCancelling
internal/problem/agreement     TestAFaultyStrategyIsCaught TestEndingStopsWhenCancelled
EOF

# shellcheck disable=SC2086 # one argument for each package
go test -race -vet=off -short -run "^(${tests#|})\$" $packages
