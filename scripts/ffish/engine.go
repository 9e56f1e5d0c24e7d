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

// An exchange is a question, a position and moves to play from it, or its answer,
// the position that results and the legal moves there.
type exchange struct {
	FEN   string   `json:"fen"`
	Moves []string `json:"moves"`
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

func (e *engine) ask(v variant, cases []testCase) ([]exchange, error) {
	request := struct {
		Config    string     `json:"config"`
		Variant   string     `json:"variant"`
		Questions []exchange `json:"questions"`
	}{Config: v.config, Variant: v.rules.Name()}
	for _, c := range cases {
		request.Questions = append(request.Questions, exchange{v.rules.FEN(c.start) + " 0 1", uci(c.moves)})
	}
	if err := json.NewEncoder(e.in).Encode(request); err != nil {
		return nil, err
	}
	var answers []exchange
	if err := e.out.Decode(&answers); err != nil {
		return nil, fmt.Errorf("reading Fairy-Stockfish's answers: %w", err)
	}
	if len(answers) != len(cases) {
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
