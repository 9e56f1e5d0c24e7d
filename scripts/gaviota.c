/* A prober of Gaviota's tables for "crosscheck stress MATERIAL", built by
 * gaviota.sh. It reads one FEN a line, and prints the result for the side to
 * move with the plies to mate. Its one argument is the folder of the tables. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <gtb-probe.h>

enum { MAX_MEN = 5, CACHE_BYTES = 64 << 20 };

/* One side's men. The library wants both lists terminated. */
struct side {
	unsigned squares[MAX_MEN + 1];
	unsigned char pieces[MAX_MEN + 1];
	int count;
};

struct position {
	struct side white, black;
	unsigned turn, en_passant;
};

static int place(struct position *p, char letter, int square)
{
	static const char letters[] = "PNBRQKpnbrqk"; /* in the order of TB_pieces */
	const char *found = memchr(letters, letter, sizeof letters - 1);
	if (!found || p->white.count + p->black.count == MAX_MEN)
		return 0;
	struct side *side = found - letters < 6 ? &p->white : &p->black;
	side->squares[side->count] = square;
	side->pieces[side->count++] = tb_PAWN + (found - letters) % 6;
	return 1;
}

static void terminate(struct side *side)
{
	side->squares[side->count] = tb_NOSQUARE;
	side->pieces[side->count] = tb_NOPIECE;
}

/* parse reads a FEN as crosscheck writes it: single spaces and no castling. */
static int parse(const char *fen, struct position *p)
{
	p->white.count = p->black.count = 0;
	for (int passed = 0; passed < 64; fen++) {
		if (*fen >= '1' && *fen <= '8')
			passed += *fen - '0';
		else if (*fen != '/' && !place(p, *fen, passed++ ^ 56))
			return 0;
	}
	terminate(&p->white);
	terminate(&p->black);

	if (strncmp(fen, " w - ", 5) != 0 && strncmp(fen, " b - ", 5) != 0)
		return 0;
	p->turn = fen[1] == 'w' ? tb_WHITE_TO_MOVE : tb_BLACK_TO_MOVE;
	p->en_passant = tb_NOSQUARE;
	if (fen[5] >= 'a' && fen[5] <= 'h' && (fen[6] == '3' || fen[6] == '6'))
		p->en_passant = (fen[5] - 'a') + 8 * (fen[6] - '1');
	return fen[5] == '-' || p->en_passant != tb_NOSQUARE;
}

static int answer(const struct position *p)
{
	unsigned winner, plies;
	if (!tb_probe_hard(p->turn, p->en_passant, tb_NOCASTLE, p->white.squares, p->black.squares,
			   p->white.pieces, p->black.pieces, &winner, &plies))
		return 0;
	if (winner == tb_DRAW)
		return puts("draw") != EOF;
	if (winner != tb_WMATE && winner != tb_BMATE)
		return 0;
	int wins = (winner == tb_WMATE) == (p->turn == tb_WHITE_TO_MOVE);
	return printf(wins ? "win %u\n" : "loss %u\n", plies) > 0;
}

int main(int argc, char **argv)
{
	if (argc != 2) {
		fprintf(stderr, "usage: %s DIR\n", argv[0]);
		return 2;
	}
	tb_init(0, tb_CP4, tbpaths_add(tbpaths_init(), argv[1]));
	tbcache_init(CACHE_BYTES, 0);

	char line[128];
	while (fgets(line, sizeof line, stdin)) {
		struct position p;
		if (!parse(line, &p) || !answer(&p)) {
			fprintf(stderr, "no value for %s", line);
			return 1;
		}
	}
	return fflush(stdout) != 0;
}
