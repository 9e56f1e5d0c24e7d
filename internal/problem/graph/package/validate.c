// The input validator.

#include "judge.h"

int main(void) {
	int states_left = 1000000, moves_left = 2000000;
	int games = number(1, states_left);
	for (end_line(); games > 0; games--) {
		int states = number(1, states_left);
		space();
		int moves = number(0, moves_left);
		states_left -= states, moves_left -= moves;
		for (end_line(); moves > 0; moves--, end_line()) {
			number(1, states);
			space();
			number(1, states);
		}
	}
	end_input();
}
