// With TESTLIB set to 1, the arguments and exit statuses are testlib's, as on Polygon.
// Otherwise they are those of the Kattis problem package format.
#ifndef TESTLIB
#define TESTLIB 0
#endif

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum verdict { OK, WRONG, MALFORMED, INVALID, BROKEN };

FILE *feedback;

// Ends the program with a verdict, and says why.
void rule(enum verdict verdict, const char *format, ...) {
	static const int statuses[2][5] = {{42, 43, 43, 43, 3}, {0, 1, 2, 3, 3}};
	va_list args;
	va_start(args, format);
	vfprintf(feedback ? feedback : stderr, format, args);
	va_end(args);
	fputc('\n', feedback ? feedback : stderr);
	exit(statuses[TESTLIB][verdict]);
}

// An input validator reads standard input, and allows only the exact format.

int line = 1;

void require(int condition, const char *what) {
	if (!condition) rule(INVALID, "line %d: expected %s", line, what);
}

void end_line(void) {
	require(getchar() == '\n', "LF");
	line++;
}

void space(void) { require(getchar() == ' ', "a space"); }

int number(int least, int most) {
	int c = getchar(), n = c - '0';
	require('0' <= c && c <= '9', "a digit");
	while (c = getchar(), '0' <= c && c <= '9' && n != 0 && n <= most) n = 10 * n + c - '0';
	ungetc(c, stdin);
	if (n < least || n > most) rule(INVALID, "line %d: expected a number from %d to %d", line, least, most);
	return n;
}

void end_input(void) {
	require(getchar() == EOF, "the end of the input");
	rule(OK, "valid");
}

// An output validator trusts the input and the answer, and allows any spacing in the output.

FILE *input, *answer, *output;
char *rest; // of the output, in which every space is ' ' or '\n'

FILE *open_file(const char *path, const char *mode) {
	FILE *file = fopen(path, mode);
	if (!file) rule(BROKEN, "cannot open %s", path);
	return file;
}

void open_files(int argc, char **argv) {
	if (argc < 4) rule(BROKEN, "usage: check %s", TESTLIB ? "INPUT OUTPUT ANSWER [REPORT]" : "INPUT ANSWER FEEDBACK_DIR < OUTPUT");
	char message[4096];
	snprintf(message, sizeof message, "%s/judgemessage.txt", argv[3]);
	if (!TESTLIB || argc > 4) feedback = open_file(TESTLIB ? argv[4] : message, "w");
	input = open_file(argv[1], "r");
	answer = open_file(argv[TESTLIB ? 3 : 2], "r");
	output = TESTLIB ? fopen(argv[2], "rb") : stdin;
	if (!output) rule(MALFORMED, "there is no output file");
}

int input_number(void) {
	int n = 0;
	if (fscanf(input, "%d", &n) != 1) rule(BROKEN, "the input lacks a number");
	return n;
}

// Returns the next word of the answer, which is valid until the next call.
const char *answer_word(void) {
	static char word[16];
	if (fscanf(answer, "%15s", word) != 1) rule(BROKEN, "the answer file ends early");
	return word;
}

// Reads an output of at most limit bytes, in ASCII or UTF-8.
void read_output(size_t limit) {
	static const char *const wide_spaces[] = {"\xc2\xa0", "\xe2\x80\x89", "\xe2\x80\x8b", "\xe2\x80\xaf", "\xe3\x80\x80", "\xef\xbb\xbf"};
	rest = (char *)calloc(limit + 2, 1);
	if (!rest) rule(BROKEN, "out of memory");
	size_t size = fread(rest, 1, limit + 1, output);
	if (size > limit) rule(MALFORMED, "the output is too long");
	for (char *c = rest; c < rest + size; c++) {
		if (*c == '\0') *c = '?';
		if (*c == '\r') *c = '\n';
		if (strchr("\t\v\f", *c)) *c = ' ';
		for (size_t i = 0; *c & 0x80 && i < sizeof wide_spaces / sizeof *wide_spaces; i++) {
			size_t width = strlen(wide_spaces[i]);
			if (strncmp(c, wide_spaces[i], width) == 0) memset(c, ' ', width);
		}
	}
}

int line_goes_on(void) {
	rest += strspn(rest, " ");
	return *rest != '\n' && *rest != '\0';
}

// Returns the next word of the output, or "" at its end. It is valid until the next call.
char *output_word(void) {
	static char word[16]; // a word that is cut to fit is still too long to be right
	rest += strspn(rest, " \n");
	size_t length = strcspn(rest, " \n");
	word[0] = '\0';
	strncat(word, rest, length < sizeof word ? length : sizeof word - 1);
	rest += length;
	return word;
}

void end_output(void) {
	if (*output_word()) rule(MALFORMED, "text follows the last case");
	rule(OK, "accepted");
}
