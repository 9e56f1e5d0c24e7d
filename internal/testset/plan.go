package testset

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"

	"github.com/crosscheck/crosscheck/internal/sys/atomicfile"
)

// A Plan holds the answers and manifests that are to be written.
type Plan struct {
	Findings []Finding // as they will be once it is applied
	files    []file
}

// A file is content that waits to be written.
type file struct {
	path    string
	content []byte
}

// Answer reads and solves all the inputs at paths, and writes nothing yet. A
// right answer is left alone. A wrong one, and a manifest that is damaged or for
// another job, are replaced only with force.
func (job Job) Answer(ctx context.Context, paths []string, force bool) (*Plan, error) {
	s, err := job.newSurvey(paths)
	if err != nil {
		return nil, err
	}
	if s.total == 0 {
		return nil, fmt.Errorf("there is no %s file to answer", inputSuffix)
	}
	p := &planner{survey: s, force: force}
	inputs := slices.Clone(job.Inputs)
	for _, f := range s.folders {
		for input := range f.inputs {
			inputs = append(inputs, f.join(input))
		}
		p.Findings = append(p.Findings, f.skipped()...)
		if len(f.inputs) > 0 {
			if err := p.addFolder(ctx, f); err != nil {
				return nil, err
			}
		}
	}
	if err := p.spare(inputs); err != nil {
		return nil, err
	}
	return &p.Plan, nil
}

type planner struct {
	*survey
	Plan
	force bool
}

func (p *planner) addFolder(ctx context.Context, f *folder) error {
	if _, err := f.inputsByListedName(); err != nil {
		return err
	}
	old, err := f.readManifest()
	switch {
	case errors.Is(err, errNewerManifest):
		return err
	case err != nil && !p.force:
		return fmt.Errorf("%w; --force replaces it", err)
	}
	var extra extraFields
	if old != nil {
		extra = old.Extra
	}
	if conflict := old.conflict(p.Judge.Info()); conflict != "" {
		if !p.force {
			// One folder must not mix the answers of two jobs.
			findings, err := p.audit(ctx, f)
			p.Findings = append(p.Findings, findings...)
			return err
		}
		old = nil
	}
	listed := make(ledger)
	maps.Copy(listed, old.ledger())
	if f.whole {
		maps.DeleteFunc(listed, func(input string, _ Entry) bool { return !f.inputs[input] })
	}
	for _, input := range slices.Sorted(maps.Keys(f.inputs)) {
		if err := p.addTest(ctx, f, input, listed); err != nil {
			return err
		}
	}
	// The manifest comes last, so that it never lists what a kill has prevented.
	manifest := newManifest(p.Judge.Info(), listed)
	manifest.Extra = extra
	if content := manifest.Encode(); len(listed) > 0 && (old == nil || !bytes.Equal(content, old.Encode())) {
		p.files = append(p.files, file{f.join(manifestName), content})
	}
	return nil
}

// addTest leaves the entry of a wrong answer that is kept as it was.
func (p *planner) addTest(ctx context.Context, f *folder, input string, listed ledger) error {
	t, err := p.examine(ctx, f.join(input))
	if err != nil {
		return err
	}
	switch {
	case t.answer.Status == Missing:
		t.answer = Finding{Path: t.answer.Path, Status: Written}
	case t.answer.Status == Wrong && p.force:
		t.answer.Status = Replaced
	}
	p.Findings = append(p.Findings, t.answer)
	switch t.answer.Status {
	case Wrong:
		return nil
	case Written, Replaced:
		solution, err := t.key.Solution(ctx)
		if err != nil {
			return err
		}
		p.files = append(p.files, file{t.answer.Path, solution})
		t.answerSum = checksum(solution)
	}
	listed[input] = Entry{input, t.inputSum, answerName(input), t.answerSum, t.checks, listed[input].Extra}
	return nil
}

// spare refuses a plan that would replace one of the inputs, to which a link can
// give the name of an answer or a manifest.
func (p *Plan) spare(inputs []string) error {
	byRealPath := make(map[string]string)
	for _, input := range inputs {
		if path, err := realPath(input); err == nil {
			byRealPath[path] = input
		}
	}
	for _, f := range p.files {
		dir, err := realPath(filepath.Dir(f.path))
		if err != nil {
			return err
		}
		if input, ok := byRealPath[filepath.Join(dir, filepath.Base(f.path))]; ok {
			return fmt.Errorf("writing %s would overwrite the input %s", f.path, input)
		}
	}
	return nil
}

// Apply writes the plan's files, each whole or not at all.
func (p *Plan) Apply(ctx context.Context) error {
	for _, f := range p.files {
		if err := f.write(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (f file) write(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return atomicfile.Replace(f.path, func(w io.Writer) error {
		_, err := w.Write(f.content)
		return err
	})
}
