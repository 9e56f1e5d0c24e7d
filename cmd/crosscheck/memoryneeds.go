package main

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/problem/ending"
)

// shareWithStress gives a test its tables, and memory for so many runs at once. If the
// limit has no room for the diagnosis, it returns the one that would, in MiB.
func (f *tablesFlag) shareWithStress(spec *problem.Spec, runs int, diagnose bool, progress func(done, total int)) (diagnosisNeeds int64) {
	f.memory.Runs, f.memory.Held = runs, spec.ChosenMemory()
	if diagnose && spec.Family == "" {
		diagnosisNeeds = f.memory.Spare(ending.NeedsOf(spec.Name).Diagnosis)
	}
	spec.Tables, spec.BatchMemory = f.options(progress), f.memory.Enforce().Batches
	return diagnosisNeeds
}

// shareWithJudge gives a judge its tables, once there is memory for the largest of the
// command's files, and for a thorough one's sweep.
func (f *tablesFlag) shareWithJudge(spec *problem.Spec, progress func(done, total int)) {
	const bytesPerByte = 6 // of a file, for its text, its queries and their answers
	if f.memory.Limit != 0 {
		f.memory.Held += bytesPerByte * largestFile(f.cmd.Flags().Args()[1:])
	}
	if m, err := game.ParseMaterial(spec.Name); err == nil && spec.Thorough {
		f.memory.LeastTables = ending.ThoroughMemory(cmp.Or(spec.Rules, game.Chess()), m)
	}
	spec.Tables = f.options(progress)
}

// largestFile returns the size of standard input or of a file under some paths,
// whichever is greatest. It leaves errors to whoever reads them.
func largestFile(paths []string) (size int64) {
	measure := func(info fs.FileInfo, err error) {
		if err == nil && info.Mode().IsRegular() {
			size = max(size, info.Size())
		}
	}
	measure(os.Stdin.Stat())
	for _, path := range paths {
		_ = filepath.WalkDir(path, func(name string, _ fs.DirEntry, _ error) error {
			if extension := filepath.Ext(name); name == path || extension == ".in" || extension == ".ans" {
				measure(os.Stat(name))
			}
			return nil
		})
	}
	return size
}
