package link

import (
	"slices"
	"strings"

	"ecsc/compiler/diag"
	"ecsc/compiler/stack"
)

// order puts each resource after all that it needs, and otherwise by address, so that the
// order of the source does not matter. It reports each cycle.
func (l *linker) order(resources []*stack.Resource) []*stack.Resource {
	byAddress := make(map[stack.Address]*stack.Resource, len(resources))
	addresses := make([]stack.Address, len(resources))
	for i, r := range resources {
		byAddress[r.Address], addresses[i] = r, r.Address
	}
	slices.SortFunc(addresses, stack.Address.Compare)
	sorted, cycles := stack.Order(addresses, func(a stack.Address) []stack.Address { return byAddress[a].Needs })
	for _, cycle := range cycles {
		l.reportCycle(byAddress[cycle[0]], cycle)
	}
	ordered := make([]*stack.Resource, len(sorted))
	for i, address := range sorted {
		ordered[i] = byAddress[address]
	}
	return ordered
}

func (l *linker) reportCycle(first *stack.Resource, cycle []stack.Address) {
	at := stack.Keys(stack.DependsOnKey)
	stack.Walk(first.Body, nil, func(v stack.Value, path stack.Path) {
		if ref, ok := v.(stack.Ref); ok && ref.Target == cycle[1] {
			at = slices.Clone(path)
		}
	})
	names := make([]string, len(cycle))
	for i, address := range cycle {
		names[i] = address.String()
	}
	l.problems.Add(first.Origin(at).Errorf(diag.ReferenceCycle, "these resources need each other: %s", strings.Join(names, " -> ")).
		WithFix("replace one of the references by the name or ARN itself"))
}
