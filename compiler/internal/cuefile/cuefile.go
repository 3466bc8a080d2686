// Package cuefile evaluates users' CUE into nodes. Its imports are CUE's standard library,
// the embedded schema, and packages of the project itself; nothing is fetched.
package cuefile

import (
	"cuelang.org/go/cue"
	"cuelang.org/go/cue/build"
	"cuelang.org/go/cue/cuecontext"

	"ecsc/compiler/diag"
	"ecsc/compiler/internal/input"
	"ecsc/schema"
)

// Config is what CUE files can see.
type Config struct {
	Project     *input.Project
	Definitions []string // the schema's
	Vars        *input.Vars
	StackName   string
	Env         string
}

// A Result is the data of one CUE package.
type Result struct {
	Root     *input.Node // nil if there are Problems
	Problems diag.List
	// Rejections are warnings of what the imported schema has against Root. Report them only if
	// the shape check finds nothing to say: then they are spellings that reading tolerates.
	Rejections diag.List
}

// Eval evaluates the files as one package.
func Eval(config Config, files ...*input.File) Result {
	strict := &evaluation{Config: config}
	root, problems := strict.run(files)
	if problems == nil || !strict.importsSchema {
		return Result{Root: root, Problems: problems}
	}
	lenient := &evaluation{Config: config, openSchema: true}
	root, ownProblems := lenient.run(files)
	for i, problem := range problems {
		problems[i] = problem.Site.Errorf(diag.Evaluation, "%s does not take this as it is written, so other CUE tools will refuse it", schema.ImportPath).
			WithFix("write fields in lowerCamelCase, enums as AWS spells them, numbers without quotes, and text with them").AsWarning()
	}
	return Result{Root: root, Problems: ownProblems, Rejections: problems}
}

type evaluation struct {
	Config
	openSchema    bool // see openUp
	importsSchema bool
	builder       *build.Context
	importing     []string
	problems      diag.List
}

func (e *evaluation) run(files []*input.File) (*input.Node, diag.List) {
	e.builder = build.NewContext()
	instance := e.instance(files)
	if e.problems != nil {
		return nil, e.problems
	}
	value := cuecontext.New().BuildInstance(instance)
	if err := value.Validate(cue.Concrete(true), cue.All()); err != nil {
		return nil, e.explain(err, value, files[0])
	}
	root := e.node(value, files[0].At(0), 0)
	if e.problems != nil {
		return nil, e.problems
	}
	return root, nil
}
