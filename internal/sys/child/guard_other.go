//go:build unix && !linux

package child

// A guard does nothing here: only Linux can signal a group when this process dies.
type guard struct{}

func newGuard() (guard, error) { return guard{}, nil }

func (guard) watch(int) {}

func (guard) release() {}
