package testset

import (
	"cmp"
	"context"
	"maps"
	"slices"
)

// Audit solves the inputs at paths again and returns a finding for each answer
// and for each other file that is at fault. It writes nothing. A manifest is not
// needed, and is used only to tell what has changed.
func (job Job) Audit(ctx context.Context, paths []string) ([]Finding, error) {
	s, err := job.newSurvey(paths)
	if err != nil {
		return nil, err
	}
	var findings []Finding
	for _, f := range s.folders {
		found, err := s.audit(ctx, f)
		if err != nil {
			return nil, err
		}
		found = append(found, f.skipped()...)
		slices.SortFunc(found, func(a, b Finding) int { return cmp.Compare(a.Path, b.Path) })
		findings = append(findings, found...)
	}
	return findings, nil
}

// A ledger is a manifest's entries by input. It is nil where there is no manifest.
type ledger map[string]Entry

func (m *Manifest) ledger() ledger {
	if m == nil {
		return nil
	}
	entries := make(ledger)
	for _, entry := range m.Files {
		entries[entry.Input] = entry
	}
	return entries
}

func (s *survey) audit(ctx context.Context, f *folder) ([]Finding, error) {
	manifest, err := f.readManifest()
	switch {
	case err != nil && len(f.inputs)+len(f.answers) == 0:
		return nil, nil // away from any tests, it is some other tool's manifest.json
	case err != nil:
		return nil, err
	}
	var findings []Finding
	if conflict := manifest.conflict(s.Judge.Info()); conflict != "" {
		findings = append(findings, Finding{Path: f.join(manifestName), Status: Changed, Cause: conflict})
	}
	listed := manifest.ledger()
	for _, input := range slices.Sorted(maps.Keys(f.inputs)) {
		t, err := s.examine(ctx, f.join(input))
		if err != nil {
			return nil, err
		}
		findings = append(findings, listed.compare(f, input, t)...)
	}
	if f.whole {
		findings = append(findings, listed.strays(f)...)
	}
	return findings, nil
}

// compare returns the finding for a test's answer, and any for its input.
func (listed ledger) compare(f *folder, input string, t test) []Finding {
	const differs = "its SHA-256 is not the manifest's"
	entry, isListed := listed[input]
	if isListed && t.answer.Status == Right && t.answerSum != entry.AnswerSHA256 {
		t.answer.Status, t.answer.Cause = Changed, "it is right, but "+differs
	}
	switch {
	case isListed && t.inputSum != entry.InputSHA256:
		return []Finding{t.answer, {Path: f.join(input), Status: Changed, Cause: differs}}
	case !isListed && listed != nil:
		return []Finding{t.answer, {Path: f.join(input), Status: Unlisted, Cause: "it is not in the manifest"}}
	}
	return []Finding{t.answer}
}

// strays returns a finding for each entry and each answer that has no input.
func (listed ledger) strays(f *folder) []Finding {
	var findings []Finding
	for input, entry := range listed {
		if f.inputs[input] {
			continue
		}
		names := []string{input}
		if !slices.Contains(f.answers, entry.Answer) {
			names = append(names, entry.Answer)
		}
		for _, name := range names {
			findings = append(findings, Finding{Path: f.join(name), Status: Missing, Cause: "the manifest lists it"})
		}
	}
	for _, answer := range f.answers {
		input := inputName(answer)
		switch _, isListed := listed[input]; {
		case f.inputs[input] || isListed:
		case listed == nil:
			findings = append(findings, Finding{Path: f.join(input), Status: Missing, Cause: answer + " has no input"})
		default:
			findings = append(findings, Finding{Path: f.join(answer), Status: Unlisted, Cause: "it has no input, and is not in the manifest"})
		}
	}
	return findings
}
