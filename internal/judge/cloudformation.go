package judge

import (
	"encoding/json"
	"path/filepath"
	"testing"
)

// A Finding is one thing that a validator has against a template.
type Finding struct {
	Filename, Level, Message string
	Rule                     struct{ ID string }
}

// CfnLint returns the errors and warnings in the templates.
func (tools Tools) CfnLint(t *testing.T, templates ...string) []Finding {
	t.Helper()
	// conda-forge's launcher for this version imports a module that the package lacks.
	args := append([]string{"-c", "from cfnlint.runner import main; main()", "--format", "json", "--"}, templates...)
	outcome := Run(t, "", Offline(NoEndpoint), tools.path("python"), args...)
	var findings []Finding
	if outcome.Status == 0 && outcome.Stdout == "" {
		return nil
	}
	if err := json.Unmarshal([]byte(outcome.Stdout), &findings); err != nil {
		t.Fatalf("cfn-lint did not finish: %v\n%s%s", err, outcome.Stdout, outcome.Stderr)
	}
	return findings
}

const validateScript = `
const { CompositeEngine, TemplateFile } = require("@aws/cloudformation-validate");
const engine = new CompositeEngine();
const findings = process.argv.slice(1).flatMap((file) =>
  engine.validateTemplate(new TemplateFile(file)).diagnostics.map((d) =>
    ({ Filename: file, Level: d.severity, Message: d.message, Rule: { ID: d.ruleId } })));
console.log(JSON.stringify(findings));
`

// Validate returns what AWS's own validator finds in the templates. Its schemas are newer than cfn-lint's.
func (tools Tools) Validate(t *testing.T, templates ...string) []Finding {
	t.Helper()
	args := append([]string{"--eval", validateScript, "--"}, templates...)
	var findings []Finding
	if err := json.Unmarshal([]byte(Run(t, filepath.Join(tools.dir, "npm"), Offline(NoEndpoint), tools.path("node"), args...).Must(t)), &findings); err != nil {
		t.Fatal(err)
	}
	return findings
}
