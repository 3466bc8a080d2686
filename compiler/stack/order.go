package stack

import "slices"

// Order returns the items with each one after those it needs, and otherwise in the order given.
// It also returns the cycles that make this impossible; each begins and ends with the same item.
func Order[T comparable](items []T, needs func(T) []T) (ordered []T, cycles [][]T) {
	const visiting, done = 1, 2
	state := make(map[T]int, len(items))
	var chain []T
	var visit func(T)
	visit = func(item T) {
		switch state[item] {
		case done:
			return
		case visiting:
			cycles = append(cycles, append(slices.Clone(chain[slices.Index(chain, item):]), item))
			return
		}
		state[item], chain = visiting, append(chain, item)
		for _, needed := range needs(item) {
			visit(needed)
		}
		state[item], chain = done, chain[:len(chain)-1]
		ordered = append(ordered, item)
	}
	for _, item := range items {
		visit(item)
	}
	return ordered, cycles
}
