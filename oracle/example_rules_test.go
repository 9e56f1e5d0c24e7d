package oracle_test

import (
	"fmt"
	"log"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

func ExampleNew() {
	p, err := game.Chess().ParseFEN("k7/8/8/8/8/8/8/R3K3 b")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(oracle.New(game.Chess()).InCheck(p))
	// Output: true
}

func ExampleReferee_Legal() {
	p, err := game.Chess().ParseFEN("k7/8/8/8/8/8/8/R3K3 w")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(oracle.New(game.Chess()).Legal(p))
	// Output: illegal position: Black is in check from a1, but it is White's move
}

func ExampleReferee_Play() {
	p, err := game.Chess().ParseFEN("7k/8/8/8/1p6/8/2P5/K7 w")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(oracle.New(game.Chess()).Play(p, game.Move{From: game.SquareAt(2, 1), To: game.SquareAt(2, 3)}))
	// Output: 7k/8/8/8/1pP5/8/8/K7 b - c3 <nil>
}

func ExampleReferee_Positions() {
	m, err := game.ParseMaterial("KvK")
	if err != nil {
		log.Fatal(err)
	}
	all := slices.Collect(oracle.New(game.Chess()).Positions(m))
	fmt.Println(len(all), all[0])
	// Output: 7224 8/8/8/8/8/8/8/K1k5 w - -
}

func ExampleReferee_Endings() {
	m, err := game.ParseMaterial("KQvKR")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(oracle.New(game.Chess()).Endings(m))
	// Output: [KvK KvKR KQvK KQvKR]
}

func ExampleReferee_LibraryMoves() {
	p, err := game.Chess().ParseFEN("k7/8/1K6/8/8/8/8/7R b")
	if err != nil {
		log.Fatal(err)
	}
	referee := oracle.New(game.Chess())
	opinion, err := referee.LibraryMoves(p)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(opinion.Moves, opinion.Agrees(referee.Moves(p)))
	// Output: [a8b8] true
}

// A white rook on a1 attacks a black knight on h1.
func ExampleAttacked() {
	fmt.Printf("%+v\n", oracle.Attacked(game.Board{0: 'R', 7: 'n'}))
	// Output: {White:0 Black:1}
}

func ExampleLibraryAttacked() {
	counts, err := oracle.LibraryAttacked(game.Board{0: 'R', 7: 'n'})
	fmt.Printf("%+v %v\n", counts, err)
	// Output: {White:0 Black:1} <nil>
}
