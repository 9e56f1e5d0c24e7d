//go:build !linux

package atomicfile

func newDraft(dir string) (*draft, error) { return newHiddenDraft(dir) }

func (d *draft) publish(path string) error { return d.rename(path) }
