// The output validator. It compares each word with the answer file's.

#include "judge.h"

int main(int argc, char **argv) {
	open_files(argc, argv);
	int count = input_number();
	read_output((1 << 20) + 32 * count);
	for (int i = 1; i <= count; i++) {
		const char *right = answer_word(), *given = output_word();
		if (strcmp(given, right) == 0) continue;
		int is_result = !strcmp(given, "Win") || !strcmp(given, "Draw") || !strcmp(given, "Loss");
		rule(is_result ? WRONG : MALFORMED, "case %d: expected %s, found \"%s\"", i, right, given);
	}
	end_output();
}
