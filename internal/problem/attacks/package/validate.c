// The input validator.

#include "judge.h"

enum { MAX_PAIRS = 1000, MAX_COUNT = 50, MAX_SUM = 64 };

int main(void) {
	int count = number(1, MAX_PAIRS);
	for (end_line(); count > 0; count--, end_line()) {
		int white = number(0, MAX_COUNT);
		space();
		require(white + number(0, MAX_COUNT) <= MAX_SUM, "a sum of at most 64");
	}
	end_input();
}
