package judge

import (
	"encoding/json"
	"testing"
)

// A Finding is one thing that cfn-lint has against a template.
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
