package retro

import (
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// A Job is the building of one table, for a caller that shares a build among
// machines: ask a tablebase for Material, with the files Needs in its folder, and it
// adds File.
type Job struct {
	Material game.Material
	File     string
	Needs    []string

	// Memory is the least [Options.Memory] that the job can be done with. Disk is
	// an estimate of the bytes of File, and of scratch files beside it.
	Memory, Disk int64
}

// Jobs returns the jobs that build materials and their sub-endings from nothing,
// each after those that it needs. It builds nothing, and does not look in the folder.
func (tb *Tablebase) Jobs(materials []game.Material) ([]Job, error) {
	endings, err := tb.endingsOf(materials)
	if err != nil {
		return nil, err
	}
	p, err := tb.set.newPlan(endings, func(ending) (bool, error) { return false, nil })
	if err != nil {
		return nil, err
	}
	var jobs []Job
	names := map[*task]string{}
	for _, t := range p.tasks() {
		names[t] = tb.set.fileName(t.ending)
		job := Job{Material: t.ending.material, File: names[t], Memory: t.size.leastMemory()}
		file, scratch := t.size.disk(job.Memory)
		job.Disk = file + scratch
		for _, before := range t.after {
			job.Needs = append(job.Needs, names[before])
		}
		slices.Sort(job.Needs)
		jobs = append(jobs, job)
	}
	return jobs, nil
}
