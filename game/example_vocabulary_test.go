package game_test

import (
	"fmt"
	"log"

	"github.com/crosscheck/crosscheck/game"
)

func ExampleChess() {
	pawn, _ := game.Chess().Piece(game.White, game.Pawn)
	fmt.Println(game.Chess(), pawn.Promotions, game.Chess().Stalemate(), game.Chess().MoveLimit())
	// Output: chess [Q R B N] draw 100
}

// The rules of the problem kpk are those of chess, but for the pawn.
func ExampleForward() {
	fmt.Println(game.Forward(), game.Forward().SamePlay(game.Chess()))
	// Output: forward false
}

func ExampleNewPosition() {
	p, err := game.NewPosition(game.Black,
		game.Man{Color: game.Black, Kind: game.King, Square: game.SquareAt(4, 7)},
		game.Man{Color: game.White, Kind: game.King, Square: game.SquareAt(4, 0)},
	)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p, "is of", p.Material())
	// Output: 4k3/8/8/8/8/8/8/4K3 b - - is of KvK
}

func ExampleNewMaterial() {
	fmt.Println(game.NewMaterial(
		game.Man{Color: game.Black, Kind: game.Rook},
		game.Man{Color: game.Black, Kind: game.King},
		game.Man{Color: game.White, Kind: game.King},
	))
	// Output: KvKR <nil>
}

func ExampleParseMaterial() {
	m, err := game.ParseMaterial("KNBvK")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m, "has", m.Len(), "men")
	// Output: KBNvK has 4 men
}

func ExampleParseSquare() {
	square, err := game.ParseSquare("e4")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(square.File(), square.Rank())
	// Output: 4 3
}

func ExampleSquareAt() {
	fmt.Println(game.SquareAt(0, 0), game.SquareAt(4, 3))
	// Output: a1 e4
}

func ExampleRules_ParseFEN() {
	fmt.Println(game.Chess().ParseFEN("8/k1P5/8/K7/8/8/8/8 w"))
	_, err := game.Chess().ParseFEN("8/k1P5/8/K7/8/8/8 w")
	fmt.Println(err)
	// Output:
	// 8/k1P5/8/K7/8/8/8/8 w - - <nil>
	// "8/k1P5/8/K7/8/8/8" is not the board of a FEN: want 8 ranks with / between them, not 7
}

func ExampleRules_ParseFENClock() {
	fmt.Println(game.Chess().ParseFENClock("8/k1P5/8/K7/8/8/8/8 w - - 37 80"))
	// Output: 8/k1P5/8/K7/8/8/8/8 w - - 37 <nil>
}

func ExampleRules_ValidateMaterial() {
	m, err := game.ParseMaterial("KMvK")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Chess().ValidateMaterial(m))
	// Output: material KMvK: the rules "chess" have no piece M, only KQRBNP
}

// A definition reads back as the same rules.
func ExampleRules_Definition() {
	again, err := game.ParseRules("saved.ini", []byte(game.Forward().Definition()), "")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(again.SamePlay(game.Forward()))
	// Output: true
}
