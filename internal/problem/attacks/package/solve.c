// Simulated annealing on how far a board's two counts are from those wanted. The side with
// more men to be attacked is the majority. Changing one square at a time stalls on pairs such
// as 50 0, so most steps move a man of the minority and rearrange the majority to spare it.

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef uint64_t set;
enum { MAJORITY, MINORITY };
enum { KNIGHT, BISHOP, ROOK, QUEEN }; // a queen has the bits of both sliders

typedef struct {
	set men[2], diagonal, straight; // a man that slides in neither way is a knight
} layout;

static set random_bits(void) {
	static set state = 0x9e3779b97f4a7c15;
	state ^= state << 13;
	state ^= state >> 7;
	return state ^= state << 17;
}

static int below(int n) { return (random_bits() >> 32) * n >> 32; }
static set east(set s) { return s << 1 & 0xfefefefefefefefe; }
static set west(set s) { return s >> 1 & 0x7f7f7f7f7f7f7f7f; }
static set empty(const layout *l) { return ~(l->men[MAJORITY] | l->men[MINORITY]); }

static set leaps(set s) {
	set one = east(s) | west(s), two = east(east(s)) | west(west(s));
	return one << 16 | one >> 16 | two << 8 | two >> 8;
}

// Returns the squares that bishops or rooks on s attack.
static inline set slides(int kind, set s, set open) {
	set reached = 0, a = s, b = s, c = s, d = s;
	for (int steps = 0; steps < 7 && a | b | c | d; steps++) {
		if (kind == ROOK) a = east(a), b = west(b), c <<= 8, d >>= 8;
		else a = east(a) << 8, b = west(b) << 8, c = east(c) >> 8, d = west(d) >> 8;
		reached |= a | b | c | d;
		a &= open, b &= open, c &= open, d &= open;
	}
	return reached;
}

static int attacked(const layout *l, int side) {
	set foes = l->men[!side];
	set reached = leaps(foes & ~(l->diagonal | l->straight)) | slides(BISHOP, foes & l->diagonal, empty(l)) | slides(ROOK, foes & l->straight, empty(l));
	return __builtin_popcountll(l->men[side] & reached);
}

static void clear(layout *l, set s) {
	l->men[MAJORITY] &= ~s, l->men[MINORITY] &= ~s, l->diagonal &= ~s, l->straight &= ~s;
}

static void put(layout *l, set s, int side, int kind) {
	clear(l, s);
	l->men[side] |= s;
	if (kind & BISHOP) l->diagonal |= s;
	if (kind & ROOK) l->straight |= s;
}

// Gives each empty square, and each attacker of the minority, a man that attacks nobody.
static void spare_minority(layout *l) {
	set spared = l->men[MINORITY];
	set from[] = {leaps(spared), slides(BISHOP, spared, empty(l)), slides(ROOK, spared, empty(l))};
	set attackers = (from[KNIGHT] & ~(l->diagonal | l->straight)) | (from[BISHOP] & l->diagonal) | (from[ROOK] & l->straight);
	set open = empty(l) | (l->men[MAJORITY] & attackers);
	for (int kind = KNIGHT; kind <= ROOK; kind++) {
		put(l, open & ~from[kind], MAJORITY, kind);
		open &= from[kind];
	}
	if (below(2)) clear(l, open);
}

static void change(layout *l) {
	set square = (set)1 << below(64);
	int kind = below(4);
	if (below(5) < 2) {
		if (below(8)) put(l, square, below(2), kind);
		else clear(l, square);
		return;
	}
	set men = l->men[MINORITY];
	for (int skip = below(__builtin_popcountll(men)); skip > 0; skip--) men &= men - 1;
	clear(l, men & -men);
	put(l, square, MINORITY, kind);
	spare_minority(l);
}

static layout build(int more, int fewer) {
	for (;;) {
		layout now = {{0, 0}, 0, 0};
		int energy = more + fewer;
		for (int step = 0; step < 20000 && energy > 0; step++) {
			layout next = now;
			change(&next);
			int rise = abs(attacked(&next, MAJORITY) - more) + abs(attacked(&next, MINORITY) - fewer) - energy;
			int coldness = 5 + step / 4000; // a rise is taken with probability 2^(-coldness * rise)
			if (coldness * rise <= __builtin_clzll(random_bits())) now = next, energy += rise;
		}
		if (energy == 0) return now;
	}
}

static void print(layout l, int majority_is_black) {
	static const char *const letters[] = {"KBRQ", "kbrq"};
	for (int i = 0; i < 64; i++) {
		int side = l.men[MINORITY] >> i & 1, kind = (l.diagonal >> i & 1) * BISHOP + (l.straight >> i & 1) * ROOK;
		putchar(empty(&l) >> i & 1 ? '.' : letters[side ^ majority_is_black][kind]);
		if (i % 8 == 7) putchar('\n');
	}
	putchar('\n');
}

int main(void) {
	static layout built[51][51]; // since a pair may come again, or with its colours swapped
	int count, w, b;
	if (scanf("%d", &count) != 1) return 1;
	while (count-- > 0 && scanf("%d %d", &w, &b) == 2) {
		int more = w < b ? b : w, fewer = w + b - more;
		layout board = built[more][fewer];
		if (!board.men[MAJORITY]) built[more][fewer] = board = build(more, fewer);
		print(board, w < b);
	}
}
