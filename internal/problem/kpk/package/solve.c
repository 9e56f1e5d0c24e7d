// Solves king and queen, king and rook, and then king and pawn against king, each by adding
// won positions until there are no more. A lone bishop or knight cannot mate. All squares of
// the black king are handled at once, as a set of 64 bits.

#include <stdint.h>
#include <stdio.h>

typedef uint64_t set;
enum { QUEEN, ROOK, PAWN };

// By White's man, its square and the white king's square: where the black king may stand for
// White to win. White is to move in won, and Black in lost.
static set won[3][64][64], lost[3][64][64];

static set only(int square) { return (set)1 << square; }

// Returns the squares that are a king's move from any of s.
static set around(set s) {
	set beside = (s << 1 & 0xfefefefefefefefe) | (s >> 1 & 0x7f7f7f7f7f7f7f7f);
	return beside | (s | beside) << 8 | (s | beside) >> 8;
}

// Returns the squares that White's man attacks, which are also those that it moves to. The
// black king blocks nothing: it cannot retreat along the line of a check.
static set reach(int man, int at, int king) {
	if (man == PAWN) {
		int double_step = at / 8 == 1 && king != at + 8;
		return (only(at + 8) | (double_step ? only(at + 16) : 0)) & ~only(king);
	}
	set squares = 0;
	for (int up = -1; up <= 1; up++)
		for (int right = -1; right <= 1; right++) {
			if ((!up && !right) || (up && right && man == ROOK)) continue;
			int rank = at / 8 + up, file = at % 8 + right;
			for (; 0 <= rank && rank < 8 && 0 <= file && file < 8 && 8 * rank + file != king; rank += up, file += right)
				squares |= only(8 * rank + file);
		}
	return squares;
}

// Looks one move ahead for each side, and returns whether that found a new win.
static int improve(int man, int at, int king) {
	set attacked = reach(man, at, king), guarded = around(only(king));
	set legal = ~(guarded | only(king) | only(at)), wins = 0;
	for (int to = 0; to < 64; to++) {
		if (guarded & only(to)) wins |= lost[man][at][to];
		if (attacked & only(to)) wins |= man == PAWN && to >= 56 ? lost[QUEEN][to][king] | lost[ROOK][to][king] : lost[man][to][king];
	}
	wins &= legal & ~attacked;

	// The man's own square is safe unless it is guarded, and to capture there escapes.
	set safe = ~(attacked | guarded | only(king));
	set losses = legal & ~around(safe & ~wins) & (around(safe) | attacked);

	int changed = wins != won[man][at][king] || losses != lost[man][at][king];
	won[man][at][king] = wins;
	lost[man][at][king] = losses;
	return changed;
}

static int square(const char *name) { return name[0] - 'a' + 8 * (name[1] - '1'); }

int main(void) {
	for (int man = QUEEN; man <= PAWN; man++) {
		int margin = man == PAWN ? 8 : 0;
		for (int changed = 1; changed;) {
			changed = 0;
			for (int at = margin; at < 64 - margin; at++)
				for (int king = 0; king < 64; king++)
					if (king != at) changed |= improve(man, at, king);
		}
	}
	int count;
	char white[3], pawn[3], black[3], turn;
	if (scanf("%d", &count) != 1) return 1;
	while (count-- > 0 && scanf("%2s %2s %2s %c", white, pawn, black, &turn) == 4) {
		set wins = (turn == 'w' ? won : lost)[PAWN][square(pawn)][square(white)];
		puts(wins & only(square(black)) ? "Win" : "Draw");
	}
}
