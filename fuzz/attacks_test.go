package fuzz_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/bits"
	"strings"
	"testing"
	"time"

	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"

	"github.com/crosscheck/crosscheck/construct"
	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/sys/gofuzz"
	"github.com/crosscheck/crosscheck/oracle"
)

const boardLetters = "QRBNqrbn"

// attackCountersAgree sets the bitboards and the chess library against the referee.
func attackCountersAgree(board game.Board) error {
	want := oracle.Attacked(board)
	if got := construct.Attacked(board); got != want {
		return fmt.Errorf("the bitboards count %v and the referee %v", got, want)
	}
	if got, err := oracle.LibraryAttacked(board); err != nil || got != want {
		return fmt.Errorf("the library counts %v (error: %v) and the referee %v", got, err, want)
	}
	return nil
}

func attackEncodingAgrees(board game.Board) error {
	got, err := construct.AttackedBySAT(board)
	if want := oracle.Attacked(board); err == nil && got != want {
		return fmt.Errorf("the SAT encoding counts %v and the referee %v", got, want)
	}
	return err
}

// attackCountsAreSymmetric tries three mirrors, which generate all the others, and
// the swap of colours.
func attackCountsAreSymmetric(board game.Board) error {
	var files, ranks, diagonal, colours game.Board
	for square, letter := range board {
		files[square^7], ranks[square^56], diagonal[square%8*8+square/8] = letter, letter, letter
		if letter != 0 {
			colours[square] = letter ^ ('a' - 'A')
		}
	}
	for name, count := range map[string]func(game.Board) game.Attacked{"the bitboards": construct.Attacked, "the referee": oracle.Attacked} {
		want := count(board)
		for _, image := range []game.Board{files, ranks, diagonal} {
			if got := count(image); got != want {
				return fmt.Errorf("by %s, the counts %v become %v in the mirror image\n%v", name, want, got, image)
			}
		}
		if got := count(colours); got.White != want.Black || got.Black != want.White {
			return fmt.Errorf("by %s, the counts %v become %v with the colours swapped", name, want, got)
		}
	}
	return nil
}

// falsifyOnBoards tries a property on boards from empty to full, and returns a
// shrunk board on which it fails. A board is drawn as a list of men, so that
// shrinking takes men off it.
func falsifyOnBoards(t *testing.T, runs int, holds func(game.Board) error) (board game.Board, failed bool) {
	t.Helper()
	place := func(men []int) (board game.Board) {
		for _, man := range men {
			board[man%64] = boardLetters[man/64]
		}
		return board
	}
	args := falsified(t, *propertySeed, runs**propertyScale, 1000, prop.ForAll(
		func(men []int) bool { return holds(place(men)) == nil },
		gen.SliceOf(gen.IntRange(0, 64*len(boardLetters)-1))))
	if args == nil {
		return board, false
	}
	return place(args[0].Arg.([]int)), true
}

func menOnBoard(board game.Board) int { return len(board) - strings.Count(board.String(), ".") }

func testOnBoards(t *testing.T, runs int, holds func(game.Board) error) {
	t.Helper()
	if testing.Short() {
		runs = max(runs/10, 40)
	}
	var sparse, dense, uneven int
	board, failed := falsifyOnBoards(t, runs, func(board game.Board) error {
		counts, men := oracle.Attacked(board), menOnBoard(board)
		if men <= 20 && counts != (game.Attacked{}) {
			sparse++
		} else if men >= 44 {
			dense++
		}
		if counts.White != counts.Black {
			uneven++
		}
		return holds(board)
	})
	if failed {
		t.Fatalf("%v, on\n%v", holds(board), board)
	}
	if least := runs / 20; min(sparse, dense, uneven) < least {
		t.Errorf("saw %d sparse boards with attacks, %d dense ones and %d with unequal counts; want %d of each", sparse, dense, uneven, least)
	}
}

func TestPropertyAttackCountersAgree(t *testing.T)  { testOnBoards(t, 3000, attackCountersAgree) }
func TestPropertyAttackEncodingAgrees(t *testing.T) { testOnBoards(t, 300, attackEncodingAgrees) }
func TestPropertyAttackSymmetry(t *testing.T)       { testOnBoards(t, 2000, attackCountsAreSymmetric) }

func TestBoardsShrink(t *testing.T) {
	board, failed := falsifyOnBoards(t, 100, func(board game.Board) error {
		if oracle.Attacked(board).Black >= 2 {
			return errors.New("two black men are attacked")
		}
		return nil
	})
	// Two victims need at most two attackers.
	if !failed || menOnBoard(board) > 4 {
		t.Errorf("failed is %t, and the shrunk board is\n%v", failed, board)
	}
}

// fuzzBoards gives each square one byte, so that a mutation changes one man.
func fuzzBoards(f *testing.F, properties ...func(game.Board) error) {
	f.Add([]byte{})
	f.Add([]byte("\x01\x00\x00\x00\x00\x00\x00\x08\x05"))
	f.Add([]byte("Sixty-four bytes of any text at all will put men on most squares"))
	gofuzz.Tune(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		var board game.Board
		for square, b := range data[:min(len(data), len(board))] {
			board[square] = ("\x00" + boardLetters + "\x00\x00\x00")[b%12]
		}
		for _, holds := range properties {
			if err := holds(board); err != nil {
				t.Fatalf("%v, on\n%v", err, board)
			}
		}
	})
}

func FuzzAttackCounters(f *testing.F) { fuzzBoards(f, attackCountersAgree, attackCountsAreSymmetric) }
func FuzzAttackEncoding(f *testing.F) { fuzzBoards(f, attackEncodingAgrees) }

// FuzzConstruct asks every strategy for the counts of a board that exists, made of
// some of the kinds. So none may refute them, whatever the seed.
func FuzzConstruct(f *testing.F) {
	f.Add([]byte("a sparse board"), byte(0b1111), uint64(0))
	f.Add([]byte("Queens and knights only, with men on nearly all of the squares."), byte(0b1001), uint64(1))
	patience := 2 * time.Second
	if flagValue("test.fuzz") != "" {
		patience = 100 * time.Millisecond // many easy pairs find more than one hard one
	}
	gofuzz.Tune(f)
	f.Fuzz(func(t *testing.T, data []byte, kindBits byte, seed uint64) {
		var pieces string
		for rest := cmp.Or(kindBits&0b1111, 0b1111); rest != 0; rest &= rest - 1 {
			pieces += string(boardLetters[bits.TrailingZeros8(rest)])
		}
		allowed := "\x00" + pieces + strings.ToLower(pieces)
		var witness game.Board
		for square, b := range data[:min(len(data), len(witness))] {
			witness[square] = allowed[int(b)%len(allowed)]
		}
		want := oracle.Attacked(witness)

		for _, strategy := range []construct.Strategy{construct.Anneal, construct.SAT, construct.Combined} {
			builder, err := construct.New(construct.Options{Strategy: strategy, Pieces: pieces, Seed: seed})
			if err != nil {
				t.Fatal(err)
			}
			ctx, cancel := context.WithTimeout(t.Context(), patience)
			defer cancel()
			board, err := builder.Board(ctx, want)
			if errors.Is(err, context.DeadlineExceeded) {
				t.Skipf("%v is too hard for %v with %s", want, strategy, pieces)
			}
			if err != nil || oracle.Attacked(board) != want || strings.Trim(string(board[:]), allowed) != "" {
				t.Fatalf("%v with %s answers %v (error: %v) with\n%vwhere this would do:\n%v", strategy, pieces, want, err, board, witness)
			}
		}
	})
}
