package harness

import "github.com/crosscheck/crosscheck/game"

// Rules is embedded in a report, to which it gives the same JSON fields as every
// other report has. The zero value is for a problem without rules.
type Rules struct {
	Name      string   `json:"rules,omitempty"`
	Redefined bool     `json:"redefined,omitempty"`
	Ignored   []string `json:"ignored,omitempty"`

	text string
}

// LabelOf returns the label of rules, which may be nil.
func LabelOf(rules *game.Rules) Rules {
	if rules == nil {
		return Rules{}
	}
	return Rules{rules.Name(), rules.Redefined(), rules.Ignored(), rules.String()}
}

// String returns the rules as text names them: "makruk (countingRule ignored)".
func (r Rules) String() string { return r.text }
