// Retrograde analysis, in linear time. A state is won once a move leads to a lost one, and
// lost once every move leads to a won one. What is never decided is a draw.

#include <stdio.h>

enum { STATES = 1000001, MOVES = 2000001 };
enum { DRAW, WIN, LOSS };

// The moves into each state are a list, which last_into starts and earlier continues.
static int last_into[STATES], earlier[MOVES], origin[MOVES];
static int open_moves[STATES], result[STATES], plies[STATES], queue[STATES];

static void solve(int states) {
	int tail = 0;
	for (int s = 1; s <= states; s++) {
		result[s] = open_moves[s] ? DRAW : LOSS, plies[s] = 0;
		if (result[s] == LOSS) queue[tail++] = s;
	}
	for (int head = 0; head < tail; head++) {
		int to = queue[head];
		for (int move = last_into[to]; move; move = earlier[move]) {
			int from = origin[move];
			if (result[from] == DRAW && (result[to] == LOSS || --open_moves[from] == 0)) {
				plies[from] = plies[to] + 1;
				result[from] = plies[from] % 2 ? WIN : LOSS;
				queue[tail++] = from;
			}
		}
	}
}

int main(void) {
	static const char *const words[] = {"draw", "win", "loss"};
	int games, states, moves, to;
	if (scanf("%d", &games) != 1) return 1;
	while (games-- > 0 && scanf("%d %d", &states, &moves) == 2) {
		for (int s = 1; s <= states; s++) last_into[s] = open_moves[s] = 0;
		for (int move = 1; move <= moves && scanf("%d %d", &origin[move], &to) == 2; move++) {
			open_moves[origin[move]]++;
			earlier[move] = last_into[to], last_into[to] = move;
		}
		solve(states);
		for (int s = 1; s <= states; s++) printf("%s%c", words[result[s]], s < states ? ' ' : '\n');
	}
}
