package testset

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/internal/sys/gofuzz"
)

var packaged = []string{"kpk", "attacks", "graph"}

// A program is one of a package's, compiled.
type program string

// compile builds each source file of a package whose path starts with prefix, alone.
func compile(t testing.TB, name, prefix string, flags ...string) map[string]program {
	t.Helper()
	if _, err := exec.LookPath("cc"); err != nil {
		t.Skip("needs a C compiler")
	}
	programs := make(map[string]program)
	for _, source := range must(judgeOf(name).kattisFiles()) {
		if !strings.HasPrefix(source.path, prefix) {
			continue
		}
		binary := filepath.Join(t.TempDir(), "program.exe")
		cc := exec.Command("cc", append(flags, "-o", binary, "-x", "c", "-")...)
		cc.Stdin = bytes.NewReader(source.content)
		if messages, err := cc.CombinedOutput(); err != nil {
			t.Fatalf("%s of %s: %v\n%s", source.path, name, err, messages)
		}
		programs[source.path] = program(binary)
	}
	return programs
}

func compileOne(t testing.TB, name, path string, flags ...string) program {
	return compile(t, name, path, flags...)[path]
}

func (p program) run(t *testing.T, input string, args ...string) (status int, output string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), string(p), args...)
	cmd.Stdin = strings.NewReader(input)
	printed, err := cmd.Output()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return cmd.ProcessState.ExitCode(), string(printed)
}

const (
	inputValidator  = "input_validators/validate.c"
	outputValidator = "output_validators/check/check.c"
)

// judgeSubmissions does as a Kattis judge would with the generated data in dir.
func judgeSubmissions(t *testing.T, name, dir string) {
	validate, check := compileOne(t, name, inputValidator), compileOne(t, name, outputValidator)
	inputs := must(filepath.Glob(filepath.Join(dir, "*", "*"+inputSuffix)))
	for _, input := range inputs {
		if status, _ := validate.run(t, readFile(t, input)); status != 42 {
			t.Errorf("%s: the input validator exits with %d", input, status)
		}
	}
	for path, submission := range compile(t, name, "submissions/") {
		verdict := 42
		for i := 0; i < len(inputs) && verdict == 42; i++ {
			status, output := submission.run(t, readFile(t, inputs[i]))
			if status != 0 {
				t.Fatalf("%s exits with %d on %s", path, status, inputs[i])
			}
			verdict, _ = check.run(t, output, inputs[i], answerName(inputs[i]), t.TempDir())
		}
		if want := map[string]int{"accepted": 42, "wrong_answer": 43}[strings.Split(path, "/")[1]]; verdict != want {
			t.Errorf("%s: the output validator exits with %d, want %d", path, verdict, want)
		}
	}
}

// The validators are built for testlib's statuses, which tell more verdicts apart.
func FuzzPackageValidators(f *testing.F) {
	for which, inputs := range [][]string{
		{"2\na2 d7 e7 w\nb6 d7 e7 w\n", "2\na2 d7 e7 w\na2 d7 e7 w\n", "1\na1 e2 e4 w\n", "1\ne3 e2 e4 b\n", "1\na1 e3 e4 w\n", "1\na1 e3 d4 w\n", "1\na1 e8 h4 b\n", "1\na1 e1 h4 b\n", "1\na1 a1 h4 b\n"},
		{"2\n2 3\n4 2\n", "1\n50 14\n", "1\n50 15\n", "1\n0 51\n", "1\n0 00\n", "0\n"},
		{"2\n3 2\n1 2\n2 3\n1 1\n1 1\n", "1\n2 1\n1 3\n", "1\n0 0\n", "1\n1000001 0\n", "1\n1 4294967296\n"},
	} {
		input := inputs[0]
		right := string(must(mustLoad(f, packaged[which], input).Solution(f.Context())))
		for _, input := range append(inputs, "", "0"+input, input+"\n", input[:len(input)-1], strings.ReplaceAll(input, "\n", "\r\n")) {
			f.Add(uint8(which), input, right)
		}
		lines := slices.Collect(strings.Lines(right))
		slices.Reverse(lines)
		for _, output := range []string{
			"", "Impossible", "Loss", right + right, right + "\x00", right[:len(right)-3], strings.Join(lines, ""), strings.ToUpper(right),
			"\ufeff" + strings.ReplaceAll(right, "\n", "\u00a0\r"), strings.ReplaceAll(right, "\n", "\t"), strings.ReplaceAll(right, "s", "ſ"),
		} {
			f.Add(uint8(which), input, output)
		}
	}
	var judges []Judge
	var validators, checkers []program
	for _, name := range packaged {
		judges = append(judges, judgeOf(name))
		validators = append(validators, compileOne(f, name, inputValidator, "-DTESTLIB=1"))
		checkers = append(checkers, compileOne(f, name, outputValidator, "-DTESTLIB=1"))
	}
	gofuzz.Tune(f)
	f.Fuzz(func(t *testing.T, which uint8, input, output string) {
		which %= uint8(len(packaged))
		_, invalid := judges[which].Validate("in", strings.NewReader(input))
		if status, _ := validators[which].run(t, input); status != map[bool]int{true: 0, false: 3}[invalid == nil] {
			t.Fatalf("the input validator exits with %d, and validate says %v", status, invalid)
		}
		if isUTF16 := strings.HasPrefix(output, "\xff\xfe") || strings.HasPrefix(output, "\xfe\xff"); invalid != nil || isUTF16 {
			return
		}
		key := must(judges[which].Load(t.Context(), "in", strings.NewReader(input)))
		var files []string
		for _, content := range [][]byte{[]byte(input), []byte(output), must(key.Solution(t.Context()))} {
			path := filepath.Join(t.TempDir(), "file")
			if err := os.WriteFile(path, content, 0o666); err != nil {
				t.Fatal(err)
			}
			files = append(files, path)
		}
		ruling := must(key.Check(t.Context(), strings.NewReader(output)))
		if status, _ := checkers[which].run(t, "", files...); status != slices.Index([]Verdict{Accepted, WrongAnswer, Malformed}, ruling.Verdict) {
			t.Errorf("the output validator exits with %d, and check says %+v", status, ruling)
		}
	})
}
