// The output validator. It compares each line with the answer file's, in either case.

#include "judge.h"

const char *result(int game) {
	char *word = output_word();
	for (char *c = word; *c; c++)
		if ('A' <= *c && *c <= 'Z') *c += 'a' - 'A';
	if (strcmp(word, "win") && strcmp(word, "draw") && strcmp(word, "loss"))
		rule(MALFORMED, "case %d: expected win, draw or loss, found \"%s\"", game, word);
	return word;
}

int main(int argc, char **argv) {
	open_files(argc, argv);
	read_output((1 << 20) + 8 * 1000000);
	for (int game = 1, games = input_number(); game <= games; game++) {
		int states = input_number(), given = 0, first_wrong = 0;
		for (int ends = 2 * input_number(); ends > 0; ends--) input_number();
		do {
			const char *word = result(game);
			if (++given <= states && strcmp(word, answer_word()) && !first_wrong) first_wrong = given;
		} while (line_goes_on());
		if (given != states) rule(WRONG, "case %d: the line has %d results, not %d", game, given, states);
		if (first_wrong) rule(WRONG, "case %d: the result of state %d is wrong", game, first_wrong);
	}
	end_output();
}
