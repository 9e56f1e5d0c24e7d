package compare

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crosscheck/crosscheck/game"
)

func pageOf(t *testing.T, r *Report) []byte {
	t.Helper()
	var page bytes.Buffer
	if err := r.WritePage(t.Context(), &page); err != nil {
		t.Fatal(err)
	}
	if page.Len() >= 2_000_000 {
		t.Errorf("the page has %d bytes", page.Len())
	}
	return page.Bytes()
}

func TestPageStaysSmallWithManyPromotions(t *testing.T) {
	if testing.Short() {
		t.Skip("solves 48 endings")
	}
	const letters = "acdefghijlmostuvwxyz"
	settings := "promotionPieceTypes = qrbn" + letters
	for i, letter := range letters {
		settings += fmt.Sprintf("\ncustomPiece%d = %c:K%s%c", i+2, letter, []string{"f", "b", "s", "v"}[i%4], "NDACZ"[i/4])
	}
	r := compared(t, "KPvK", variant(t, "a:chess", settings), variant(t, "b:forward", settings))
	if page := pageOf(t, r); !bytes.Contains(page, []byte(`"Z":{"steps"`)) {
		t.Error("the page has no chart of the last piece")
	}
}

func TestPageStopsWhenCanceled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := compared(t, "KPvK", game.Chess(), game.Forward()).WritePage(ctx, io.Discard); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestPagePieces(t *testing.T) {
	rules := variant(t, "v:chess", "customPiece1 = r:R2\ncustomPiece2 = x:NN\nfers = q\nknight = h\npromotionPieceTypes = qh")
	want := map[string]pagePiece{
		"K": {Name: "king", Figure: "K", Orthodox: true},
		"P": {Name: "pawn", Figure: "P", Orthodox: true},
		"H": {Name: "knight", Figure: "N", Orthodox: true},
		"Q": {Name: "fers", Betza: "F"},
		"R": {Name: "custom rook", Betza: "R2", Figure: "R"},
		"X": {Name: "custom piece X", Betza: "NN"},
	}
	if diff := cmp.Diff(want, pagePieces(rules, materialOf(t, "KRXvKP"))); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
