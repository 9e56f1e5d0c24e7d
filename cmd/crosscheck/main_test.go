package main

import (
	"errors"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/crosscheck/crosscheck/internal/uci/planted"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"crosscheck": main, "planted": planted.Main, "crosscheck-toy": mainWithToy, "square": squareInBits})
}

// TestScripts runs the command as a user would. In a script, $REPO is the root
// of the repository.
func TestScripts(t *testing.T) {
	repo, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
		Setup: func(env *testscript.Env) error {
			env.Setenv("REPO", repo)
			return nil
		},
	})
}

func TestEveryCommandHasAnExampleAndAGroup(t *testing.T) {
	for _, cmd := range newRootCommand().Commands() {
		if !strings.Contains(cmd.Example, "crosscheck "+cmd.Name()) || cmd.GroupID == "" {
			t.Errorf("%s has the example %q, in the group %q", cmd.Name(), cmd.Example, cmd.GroupID)
		}
	}
}

// exits is the script command "exits STATUS PROGRAM [ARG...]": an exec that must
// end with exactly that status.
func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits STATUS PROGRAM [ARG...]")
	}
	want, err := strconv.Atoi(args[0])
	ts.Check(err)
	got := 0
	err = ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if got != want {
		ts.Fatalf("exit status %d, want %d", got, want)
	}
}
