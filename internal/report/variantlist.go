package report

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
)

// A VariantStatus says whether a variant loads, and with what remarks.
type VariantStatus struct {
	Name        string   `json:"name"`
	Loads       bool     `json:"loads"`
	Error       string   `json:"error,omitempty"`
	Redefined   bool     `json:"redefined,omitempty"`
	Ignored     []string `json:"ignored,omitempty"`
	Unsupported []string `json:"unsupported,omitempty"` // the men that no ending may hold, and why
	Warnings    []string `json:"warnings,omitempty"`
}

// StatusOf returns the status of a variant.
func StatusOf(v game.Listing) VariantStatus {
	if v.Err != nil {
		return VariantStatus{Name: v.Name, Error: v.Err.Error()}
	}
	s := VariantStatus{Name: v.Name, Loads: true, Redefined: v.Rules.Redefined(), Ignored: v.Rules.Ignored(), Warnings: v.Rules.Warnings()}
	for _, err := range v.Rules.Unsupported() {
		s.Unsupported = append(s.Unsupported, err.Error())
	}
	return s
}

func (s VariantStatus) remarks() []string {
	var remarks []string
	if s.Redefined {
		remarks = append(remarks, "it differs from the built-in variant of its name")
	}
	for _, key := range s.Ignored {
		remarks = append(remarks, key+" is ignored")
	}
	return append(append(remarks, s.Unsupported...), s.Warnings...)
}

// PrintVariants writes a line for each variant, and then how many load.
func PrintVariants(w io.Writer, variants []game.Listing) {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	loaded := 0
	for _, v := range variants {
		s := StatusOf(v)
		if !s.Loads {
			fmt.Fprintf(table, "%s\trefused: %s\n", s.Name, strings.TrimPrefix(s.Error, fmt.Sprintf("rules %q: ", s.Name)))
			continue
		}
		loaded++
		fmt.Fprintf(table, "%s\t%s\n", s.Name, strings.Join(append([]string{"loads"}, s.remarks()...), "; "))
	}
	_ = table.Flush() // an error is w's to keep
	fmt.Fprintf(w, "\nLoaded: %d of %s.\n", loaded, harness.Count(len(variants), "variant"))
}
