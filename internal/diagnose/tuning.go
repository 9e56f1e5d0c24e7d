package diagnose

// Tune these on testdata/faulty/tuning, and keep the held-out half for measuring.

// What a rule is worth, in bits.
const (
	bitsPerAnswer = 2   // saved by each answer that it mends
	mostBits      = 150 // caps the saving, or a large sample would pay for any number of tests
	effectBits    = 1   // paid for each change, so that one mistake beats two
	cheapCost     = 5   // a misreport this short could not be said better as a change of the rules
	simpleCost    = 12  // a longer change is likely fitted to chance, unless it explains everything
)

// What counts as evidence.
const (
	leastShare           = 0.08 // of the unfit answers; some rule mends fewer by chance
	rivalShare           = 0.95 // of what a harmless change mends; a rival with less would need a second change
	mostLeftPercent      = 75   // of the misfits, after a misreport; one fits a small part of almost any table
	leastPercent         = 25   // of the wrong answers, for a partial finding to be worth reading
	leastDictatedPercent = 95   // likewise if it dictates results, which can mimic any mistake
	leastDecidedPercent  = 75   // of the program's wins; drawing everything fits one that misses many
	explainedPerContrary = 50   // a true part of a mistake contradicts next to no right answer
	leastPattern         = 24   // positions; fewer may be alike by chance
	manyBoards           = 50   // right ones; fewer may lack a kind of man by chance
)

// heldOutFiles are b, d, e and g. Mirror images are in one half, and so are the positions
// that a pawn's advance leads to, so no chance fit is carried into the other.
const heldOutFiles uint8 = 0b01011010

// The samples of a local check, which stand in for solving the game.
const (
	unfitSampleSize    = 200     // puts 16 answers behind the least share
	fitSampleSize      = 1500    // rules out broad classes; assessing finds the rarer counterexamples
	maxCounterexamples = 2000    // at a time, as each is put to every test
	maxGroups          = 64      // for one unfit answer: the bits of a word
	scanLimit          = 1 << 19 // nodes on which a change is assessed: all those of three men
	scanRun            = 16      // neighbours scanned together, for the cache
	enoughBroken       = 24      // spoilt positions, which show that a change is harmful and how to narrow it
)

// The breadth of the search.
const (
	maxTests       = 4             // in a class: enough for a man, a direction, a length and a place
	beamWidth      = 12            // classes refined further, each by every test
	beamChoices    = 3 * beamWidth // since a class is reached by its tests in any order
	maxOffered     = 3             // classes of one length, in case the best have been tried
	maxAssessed    = 40            // candidates in a local check, as each costs a scan
	maxSolved      = 3             // candidates in a step, as each costs a solution of the game
	maxSweepOrders = 3             // likewise
	maxKept        = 2             // hypotheses from a step, as the best may be a dead end
	maxMistakes    = 3             // in a finding; more would fit almost anything
	maxSteps       = 5             // one for each mistake, and two for dead ends
)

// effortLimit bounds a search by the positions that it values, and not by the
// clock, so that its result is the same on every machine. It comes to seconds for
// three men, and minutes for four.
func effortLimit(men int) int {
	if men <= 3 {
		return 10_000_000
	}
	return 150_000_000
}
