package diag

// The ids of the problems that the compiler and the back ends find themselves.
// The other ids are those of the CUE rules. Ids are public: never rename one.
const (
	Unreadable        = "unreadable"         // a file is missing, or is not text
	Unwritable        = "unwritable"         // the output cannot be written
	Syntax            = "syntax"             // a file does not parse
	Evaluation        = "evaluation"         // a Starlark or CUE program failed
	UnknownField      = "unknown-field"      // a key that the schema lacks
	DuplicateField    = "duplicate-field"    // a key given twice
	MissingField      = "missing-field"      // a required key is absent
	WrongType         = "wrong-type"         // a list for a string, and the like
	InvalidValue      = "invalid-value"      // the right type, but not an allowed value
	InvalidName       = "invalid-name"       // of a resource, param, output or stack
	DuplicateName     = "duplicate-name"     // two declarations share an address or an AWS name
	DeferredValue     = "deferred-value"     // a deferred value where it cannot stand
	ReferenceResolves = "reference-resolves" // a reference to nothing, or to the wrong kind
	ReferenceCycle    = "reference-cycle"    // resources that need each other
	UnknownVar        = "unknown-var"        // a var that nothing reads
	EmptyStack        = "empty-stack"        // nothing is declared
	NotSupported      = "not-supported"      // part of the design that this version lacks
	BrokenRule        = "broken-rule"        // a rule that reads no such field, or fails
	TargetUnsupported = "target-unsupported" // a target cannot express a field
	TargetLimit       = "target-limit"       // a target's own limit is passed
	TargetCaveat      = "target-caveat"      // a target keeps only part of a promise
	Deployment        = "deployment"         // apply refused, or AWS did
)
