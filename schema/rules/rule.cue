// The form of a rule. The folder of each kind holds its rules; docs/writing-rules.md explains them.
package rules

// By id. Ids are public: never rename one.
rule: [string]: #Rule

#Rule: {
	// Where sources conflict, warn: refusing what AWS accepts is worse than missing a fault.
	severity: *"error" | "warning"

	// What must hold, in a sentence or two.
	reason!: string

	// How to mend it, unless a finding says.
	fix!: string

	// Where AWS, or a public report, says so.
	source!: string

	// One finding for each place that breaks the rule.
	out!: [...#Finding]
}

#Finding: {
	// From the resource's body to the field at fault, which may be absent.
	path!: [...string | int]
	message!: string
	fix?:     string

	// With a key, it counts only if an earlier finding of the rule, anywhere in the stack, has the same one.
	key?: string
}
