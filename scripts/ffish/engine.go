package main

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
)

//go:embed ffish.js
var engineScript string

// An engine is Fairy-Stockfish, running under Node.js.
type engine struct {
	process *exec.Cmd
	in      io.WriteCloser
	out     *json.Decoder
}

// A question is a position, and moves to play from it.
type question struct {
	FEN   string   `json:"fen"`
	Moves []string `json:"moves"`
}

// An answer describes the position that a question leads to.
type answer struct {
	FEN    string   `json:"fen"`
	Moves  []string `json:"moves"`
	Clock  int      `json:"clock"`
	Result string   `json:"result"` // as in PGN

	// Insufficient says that the engine calls the game drawn for lack of material.
	Insufficient bool `json:"insufficient"`
}

func startEngine() (*engine, error) {
	process := exec.Command("node", "--eval", engineScript)
	process.Stderr = os.Stderr
	in, err := process.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return &engine{process, in, json.NewDecoder(out)}, process.Start()
}

// ask returns no answers if the engine lacks the variant.
func (e *engine) ask(v variant, cases []testCase) ([]answer, error) {
	request := struct {
		Config    string     `json:"config"`
		Variant   string     `json:"variant"`
		Questions []question `json:"questions"`
	}{Config: v.config, Variant: v.rules.Name()}
	for _, c := range cases {
		request.Questions = append(request.Questions, question{fmt.Sprint(v.rules.FEN(c.start), " ", c.startClock, " 1"), uci(c.moves)})
	}
	if err := json.NewEncoder(e.in).Encode(request); err != nil {
		return nil, err
	}
	var answers []answer
	if err := e.out.Decode(&answers); err != nil {
		return nil, fmt.Errorf("reading Fairy-Stockfish's answers: %w", err)
	}
	if answers != nil && len(answers) != len(cases) {
		return nil, fmt.Errorf("%d answers came for %d questions", len(answers), len(cases))
	}
	return answers, nil
}

func (e *engine) stop() error {
	if err := e.in.Close(); err != nil {
		return err
	}
	return e.process.Wait()
}
