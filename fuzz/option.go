package fuzz

// An Option says more about a function under test.
type Option func(*settings)

type settings struct {
	reset   func()
	records string
}

// Reset says how to make the function under test forget all that it has learnt, as by
// clearing its memo. A failure that needs earlier queries can then be shrunk to the fewest
// and simplest. For a function that keeps nothing, reset need do nothing.
func Reset(reset func()) Option { return func(s *settings) { s.reset = reset } }

// Records names a folder of the test's own. A failure is saved there, and every later run
// replays it first. A fuzz test has testdata/disagreements/NAME by default, where NAME is
// its own. Other tests keep no records by default.
func Records(dir string) Option { return func(s *settings) { s.records = dir } }

func settingsOf(options []Option) (s settings) {
	for _, set := range options {
		set(&s)
	}
	return s
}
