package construct

// A literal is a variable, numbered from 1, or the negative of one for its
// negation, as in DIMACS.
type literal int32

// A model gives the value of each literal in a solution.
type model func(literal) bool

// A cnf is a formula in conjunctive normal form. Each of its gates defines a
// new variable in both directions, so the inputs of a circuit fix all the rest.
type cnf struct {
	variables, clauses int
	literals           []literal // each clause ends with a zero
}

func (f *cnf) variable() literal {
	f.variables++
	return literal(f.variables)
}

// require adds the clause that one of the literals is true.
func (f *cnf) require(oneOf ...literal) {
	f.literals = append(append(f.literals, oneOf...), 0)
	f.clauses++
}

func (f *cnf) or(inputs ...literal) literal {
	output := f.variable()
	for _, input := range inputs {
		f.require(-input, output)
	}
	f.require(append([]literal{-output}, inputs...)...)
	return output
}

func (f *cnf) and(a, b literal) literal { return -f.or(-a, -b) }

// A unary is a number as a row of literals: u[i] says that it is more than i.
type unary []literal

// count returns how many of the inputs are true, by a totalizer: a tree that
// adds the counts of the two halves.
func (f *cnf) count(inputs []literal) unary {
	if len(inputs) == 1 {
		return inputs
	}
	half := len(inputs) / 2
	return f.add(f.count(inputs[:half]), f.count(inputs[half:]))
}

func (f *cnf) add(a, b unary) unary {
	sum := make(unary, len(a)+len(b))
	for i := range sum {
		sum[i] = f.variable()
	}
	for i := range a {
		f.require(-a[i], sum[i])
		f.require(a[i], -sum[i+len(b)])
	}
	for j := range b {
		f.require(-b[j], sum[j])
		f.require(b[j], -sum[j+len(a)])
		for i := range a {
			f.require(-a[i], -b[j], sum[i+j+1])
			f.require(a[i], b[j], -sum[i+j])
		}
	}
	return sum
}

// atLeast requires a >= b, for numbers of the same length.
func (f *cnf) atLeast(a, b unary) {
	for i := range a {
		f.require(a[i], -b[i])
	}
}

func (u unary) value(holds model) int {
	n := 0
	for n < len(u) && holds(u[n]) {
		n++
	}
	return n
}

// equals returns the literals that together say u == n, for n from 0 to len(u).
func (u unary) equals(n int) []literal {
	var all []literal
	if n > 0 {
		all = append(all, u[n-1])
	}
	if n < len(u) {
		all = append(all, -u[n])
	}
	return all
}
