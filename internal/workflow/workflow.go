// Package workflow writes the building of tables as a workflow for Makeflow, which
// runs it on a cluster. It builds nothing, and schedules nothing.
package workflow

import (
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/oracle"
)

// A Job is one run of the command table. Its files are named as they are in the
// folder of tables.
type Job struct {
	Materials       []game.Material // an ending, or the twins that share its table
	Inputs, Outputs []string
	Memory          int64 // the least for its tables, in bytes
	Disk            int64 // the most that its inputs and outputs take, in bytes
}

// Jobs returns a job for each table that materials need, each after those whose
// outputs it reads. A job builds its table in every one of the metrics, and with
// prove it writes the proofs too.
func Jobs(metrics []*solver.Tables, materials []game.Material, prove bool) ([]*Job, error) {
	var endings []game.Material
	if prove {
		endings = withSubEndings(metrics[0].Referee, materials)
	}
	p := planner{byMaterial: map[game.Material]*Job{}, disk: map[string]int64{}}
	for _, tables := range metrics {
		files, err := p.addTables(tables, slices.Concat(materials, endings))
		if err != nil {
			return nil, err
		}
		p.addProofs(tables, endings, files)
	}
	for _, job := range p.jobs {
		slices.Sort(job.Inputs)
		job.Inputs = slices.DeleteFunc(slices.Compact(job.Inputs), func(file string) bool { return slices.Contains(job.Outputs, file) })
		for _, file := range slices.Concat(job.Inputs, job.Outputs) {
			job.Disk += p.disk[file]
		}
	}
	return p.jobs, nil
}

// smallJobMiB is enough for any job of four men, and little to a cluster.
const smallJobMiB = 256

// MemoryMiB returns the limit on a job's whole process: the budget's for five men or
// more, and by default the least that will do.
func (w Workflow) MemoryMiB(job *Job) int64 {
	least, given := max(w.Budget.LeastMiB(job.Memory), smallJobMiB), w.Budget.Limit>>20
	switch {
	case given == 0:
		return least
	case job.Materials[0].Len() < 5:
		return min(least, given)
	}
	return given
}

// withSubEndings adds what the proofs of some endings rest on. It leaves out a twin
// that none of them leads to.
func withSubEndings(referee *oracle.Referee, materials []game.Material) []game.Material {
	var endings []game.Material
	listed := map[game.Material]bool{}
	for queue := slices.Clone(materials); len(queue) > 0; queue = queue[1:] {
		if m := queue[0]; !listed[m] {
			endings, listed[m] = append(endings, m), true
			queue = append(queue, referee.SubEndings(m)...)
		}
	}
	return endings
}

type planner struct {
	jobs       []*Job
	byMaterial map[game.Material]*Job
	disk       map[string]int64 // by file
}

// addTables adds the tables of one metric, and returns each job's file.
func (p *planner) addTables(tables *solver.Tables, materials []game.Material) (map[*Job]string, error) {
	builds, err := tables.Jobs(materials)
	if err != nil {
		return nil, err
	}
	files := map[*Job]string{}
	for _, build := range builds {
		job := p.byMaterial[build.Material]
		if job == nil {
			job = &Job{Materials: []game.Material{build.Material}}
			p.jobs, p.byMaterial[build.Material] = append(p.jobs, job), job
		}
		job.Inputs, job.Outputs = append(job.Inputs, build.Needs...), append(job.Outputs, build.File)
		job.Memory = max(job.Memory, build.Memory)
		files[job], p.disk[build.File] = build.File, build.Disk
	}
	return files, nil
}

// addProofs has each ending proved by the job that builds its table. A proof reads
// the tables and the proofs of the sub-endings.
func (p *planner) addProofs(tables *solver.Tables, endings []game.Material, files map[*Job]string) {
	for _, m := range endings {
		job := p.jobOf(m)
		if !slices.Contains(endings, job.Materials[0]) {
			job.Materials = nil // only the twin is needed
		}
		if !slices.Contains(job.Materials, m) {
			job.Materials = append(job.Materials, m)
		}
		job.Outputs = append(job.Outputs, tables.ProofFile(m))
		for _, sub := range tables.Referee.SubEndings(m) {
			job.Inputs = append(job.Inputs, files[p.jobOf(sub)], tables.ProofFile(sub))
		}
	}
}

// jobOf returns the job that builds the table of m, which may be its twin's.
func (p *planner) jobOf(m game.Material) *Job {
	if job := p.byMaterial[m]; job != nil {
		return job
	}
	return p.byMaterial[twin(m)]
}

func twin(m game.Material) game.Material {
	men := m.Men()
	for i := range men {
		men[i].Color = men[i].Color.Other()
	}
	swapped, _ := game.NewMaterial(men...) // the same men cannot be refused
	return swapped
}
