package harness

import "math/rand/v2"

// Only returns the domain of some queries, in the manner of d.
func (d Domain[Q]) Only(queries []Q) Domain[Q] {
	only := Listed(queries, d.MaxBatch, d.Complexity)
	only.Timed = d.Timed
	return only
}

// Draw returns so many of the domain's queries, each as likely as any other.
func (d Domain[Q]) Draw(count int, seed uint64) (drawn []Q, err error) {
	random, seen := rand.New(rand.NewPCG(seed, 0)), 0
	for batch, err := range d.Batches {
		if err != nil {
			return nil, err
		}
		for _, q := range batch {
			if seen++; seen <= count {
				drawn = append(drawn, q)
			} else if i := random.IntN(seen); i < count {
				drawn[i] = q
			}
		}
	}
	return drawn, nil
}
