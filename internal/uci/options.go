package uci

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/crosscheck/crosscheck/internal/sys/child"
)

// maxOptions is the most options that are kept of a greeting.
const maxOptions = 1000

// A Greeting is an engine's reply to the command uci.
type Greeting struct {
	Options []Option
}

// An Option is a setting that an engine offers.
type Option struct {
	Name, Type string
	Min, Max   string   // of a spin
	Choices    []string // of a combo
}

// Greet begins the dialogue.
func (e *Engine) Greet() (Greeting, error) {
	e.record("uci")
	err := e.greet()
	return e.greeting, err
}

func (e *Engine) greet() error {
	e.greeting = Greeting{}
	return e.exchange([]string{"uci"}, "uciok", e.timeout, func(line string) (bool, error) {
		command, words := split(line)
		if command == "option" && len(e.greeting.Options) < maxOptions {
			e.greeting.Options = append(e.greeting.Options, parseOption(words))
		}
		return command == "uciok", nil
	})
}

func parseOption(words []string) (o Option) {
	// A name may hold any word but "type".
	if end := slices.Index(words, "type"); end > 0 {
		o.Name, words = strings.Join(words[1:end], " "), words[end:]
	}
	for len(words) > 0 {
		end := 1
		for end < len(words) && !slices.Contains([]string{"default", "min", "max", "var"}, words[end]) {
			end++
		}
		switch value := strings.Join(words[1:end], " "); words[0] {
		case "type":
			o.Type = value
		case "min":
			o.Min = value
		case "max":
			o.Max = value
		case "var":
			o.Choices = append(o.Choices, value)
		}
		words = words[end:]
	}
	return o
}

// Option returns the option of a name, in which case does not matter.
func (g Greeting) Option(name string) (Option, bool) {
	i := slices.IndexFunc(g.Options, func(o Option) bool { return strings.EqualFold(o.Name, name) })
	if i < 0 {
		return Option{}, false
	}
	return g.Options[i], true
}

// offers reports whether a value is among the choices of an option, or it lists none.
func (g Greeting) offers(name, value string) bool {
	option, _ := g.Option(name)
	return option.Choices == nil || slices.ContainsFunc(option.Choices, func(choice string) bool { return strings.EqualFold(choice, value) })
}

// Check refuses a setting that the engine would pass over in silence.
func (g Greeting) Check(s Setting) error {
	option, ok := g.Option(s.Name)
	if !ok {
		names := []string{}
		for _, o := range g.Options {
			names = append(names, o.Name)
		}
		return fmt.Errorf("the engine has no option %q: it offers %s", s.Name, child.Printable(fmt.Appendf(nil, "[%.2000s]", strings.Join(names, ", "))))
	}
	switch option.Type {
	case "check":
		if !strings.EqualFold(s.Value, "true") && !strings.EqualFold(s.Value, "false") {
			return fmt.Errorf("the option %s is true or false, not %q", s.Name, s.Value)
		}
	case "combo":
		if !g.offers(s.Name, s.Value) {
			return fmt.Errorf("the option %s has no choice %q: it offers %s", s.Name, s.Value, child.Printable(fmt.Appendf(nil, "%.2000s", fmt.Sprint(option.Choices))))
		}
	case "spin":
		n, err := strconv.Atoi(s.Value)
		least, noMin := strconv.Atoi(option.Min)
		most, noMax := strconv.Atoi(option.Max)
		if noMin == nil && noMax == nil && (err != nil || n < least || n > most) {
			return fmt.Errorf("the option %s is a number from %d to %d, not %q", s.Name, least, most, s.Value)
		}
	}
	return nil
}

// A Setting is a value for an option. A button has none.
type Setting struct{ Name, Value string }

// ParseSetting reads NAME=VALUE, or the name of a button.
func ParseSetting(text string) (Setting, error) {
	name, value, _ := strings.Cut(text, "=")
	s := Setting{strings.TrimSpace(name), strings.TrimSpace(value)}
	if s.Name == "" || strings.ContainsFunc(text, unicode.IsControl) {
		return Setting{}, errors.New("want NAME=VALUE on one line, as in Hash=64")
	}
	return s, nil
}

// String returns the setting as [ParseSetting] reads it.
func (s Setting) String() string { return strings.TrimSuffix(s.Name+"="+s.Value, "=") }

// Command returns the line that makes the setting.
func (s Setting) Command() string {
	if s.Value == "" {
		return "setoption name " + s.Name
	}
	return "setoption name " + s.Name + " value " + s.Value
}
