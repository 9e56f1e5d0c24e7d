// The input validator.

#include "judge.h"

enum { MAX_POSITIONS = 332912 };

// Reads a square and the space after it.
int square(void) {
	int file = getchar() - 'a', rank = getchar() - '1';
	require(0 <= file && file < 8 && 0 <= rank && rank < 8, "a square");
	space();
	return 8 * rank + file;
}

int main(void) {
	static char seen[2][64][64][64];
	int count = number(1, MAX_POSITIONS);
	for (end_line(); count > 0; count--, end_line()) {
		int white = square(), pawn = square(), black = square(), turn = getchar();
		int check = black == pawn + 8 || (black == pawn + 16 && pawn / 8 == 1 && white != pawn + 8);
		require(turn == 'w' || turn == 'b', "w or b");
		require(pawn != white && pawn != black, "the pawn on a square of its own");
		require(1 <= pawn / 8 && pawn / 8 <= 6, "the pawn on ranks 2 to 7");
		require(abs(white / 8 - black / 8) > 1 || abs(white % 8 - black % 8) > 1, "the kings apart");
		require(turn == 'b' || !check, "no check with White to move");
		require(!seen[turn == 'b'][white][pawn][black]++, "a new position");
	}
	end_input();
}
