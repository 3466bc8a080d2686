package e2e

import (
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"ecsc/internal/judge"
)

// newerThanCfnLint matches cfn-lint's complaints about what CloudFormation gained after its schemas
// were made. A GPU requirement with a sharing strategy needs no Value.
var newerThanCfnLint = regexp.MustCompile(`^Additional properties are not allowed \('(` +
	`S3FilesVolumeConfiguration|TrustedExecutionConfiguration|SharingStrategy)' was unexpected` +
	`|^'(NeuronDevice|PRE_PRODUCTION_TRAFFIC_SHIFT)' is not one of` +
	`|^'Value' is a required property`)

func TestCfnLintPassesTheTemplates(t *testing.T) {
	t.Parallel()
	tools, dir := judge.Find(t), t.TempDir()
	split := input{path: "testdata/templates.yaml", stack: "split_stack"}
	for _, in := range slices.Concat([]input{hello(), portable(), deferred(), edges(), split, {path: "testdata/fleet.star", stack: "fleet"}}, goodCases(t), extraInputs(t)) {
		in.build(t, dir, "cloudformation")
	}
	broken := filepath.Join(dir, "broken", "cloudformation", "main.template.json")
	judge.Write(t, broken, `{"Resources": {"C": {"Type": "AWS::ECS::Cluster", "Properties": {"Settings": []}}}}`)

	templates, _ := filepath.Glob(filepath.Join(dir, "*", "cloudformation", "*.template.json"))
	caught := false
	for _, finding := range tools.CfnLint(t, templates...) {
		if finding.Filename == broken {
			caught = true
		} else if !newerThanCfnLint.MatchString(finding.Message) {
			t.Errorf("%s: %s %s", finding.Filename, finding.Rule.ID, finding.Message)
		}
	}
	if !caught {
		t.Error("cfn-lint passed a template that is broken on purpose")
	}
}
