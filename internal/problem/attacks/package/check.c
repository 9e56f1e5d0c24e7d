// The output validator. It counts each board, and so needs nothing from the answer file.

#include "judge.h"

char board[8][9];

int is_black(char man) { return man >= 'a'; }

// Returns whether the man on a square attacks the square so far from it.
int attacks(int row, int column, int down, int right) {
	char man = board[row][column];
	if (strchr("Kk", man)) return abs(down * right) == 2;
	int straight = !down || !right, diagonal = abs(down) == abs(right);
	if (!(straight && strchr("QRqr", man)) && !(diagonal && strchr("QBqb", man))) return 0;
	int distance = abs(down ? down : right);
	for (int i = 1; i < distance; i++)
		if (board[row + down / distance * i][column + right / distance * i] != '.') return 0;
	return 1;
}

int is_attacked(int row, int column) {
	for (int r = 0; r < 8; r++)
		for (int c = 0; c < 8; c++)
			if (is_black(board[r][c]) != is_black(board[row][column]) && attacks(r, c, row - r, column - c)) return 1;
	return 0;
}

int main(int argc, char **argv) {
	open_files(argc, argv);
	int count = input_number();
	read_output((1 << 20) + 512 * count);
	for (int i = 1; i <= count; i++) {
		int white = input_number(), black = input_number(), attacked[2] = {0, 0};
		for (int row = 0; row < 8; row++) {
			const char *word = output_word();
			if (row == 0 && strcmp(word, "Impossible") == 0) rule(WRONG, "case %d: %d %d has a board", i, white, black);
			if (strlen(word) != 8 || strspn(word, "QRBKqrbk.") != 8) rule(MALFORMED, "case %d: expected a row, found \"%s\"", i, word);
			strcpy(board[row], word);
		}
		for (int row = 0; row < 8; row++)
			for (int column = 0; column < 8; column++)
				if (board[row][column] != '.') attacked[is_black(board[row][column])] += is_attacked(row, column);
		if (attacked[0] != white || attacked[1] != black)
			rule(WRONG, "case %d: %d white and %d black men are attacked, not %d and %d", i, attacked[0], attacked[1], white, black);
	}
	end_output();
}
