package diag

import (
	"strings"
	"testing"
)

func TestText(t *testing.T) {
	site := Site{
		Path: "taskDefinition.shop.runtimePlatform.cpuArchitecture", Position: Position{"main.star", 14, 5}, Excerpt: `    arch = "ARM64",`,
		Through: []Call{{"web_service", Position{"@ecsc//service.star", 88, 1}}},
	}
	d := site.Errorf("windows-arm64", "Windows tasks cannot run on ARM64").WithFix("use X86_64, or a Linux image")
	const want = `main.star:14:5: error: Windows tasks cannot run on ARM64 [windows-arm64]
   14 |     arch = "ARM64",
      |     ^^^^
   at taskDefinition.shop.runtimePlatform.cpuArchitecture, through web_service (@ecsc//service.star:88)
   fix: use X86_64, or a Linux image
`
	if got := d.Text(false); got != want {
		t.Errorf("got:\n%s", got)
	}
	if got := d.Text(true); !strings.Contains(got, "\x1b[1;31merror:\x1b[0m") {
		t.Errorf("no colour in %q", got)
	}
}

func TestALongLineIsCutAroundTheColumn(t *testing.T) {
	line, indent, marks := underline(strings.Repeat("a", 1000)+` 世 "key": `+strings.Repeat("\x1b", 1000), 1004)
	if before, _, _ := strings.Cut(line, `"key"`); len([]rune(before))+1 != len(indent) || marks != "^^^^^" || len([]rune(line)) > 170 || strings.Contains(line, "\x1b") {
		t.Errorf("got:\n%s\n%s%s", line, indent, marks)
	}
}

func TestNearest(t *testing.T) {
	names := []string{"cpu", "environment", "environmentFiles", "executionRoleArn", "image", "portMappings"}
	for word, want := range map[string]string{
		"portMapings": "portMappings", "port-mappings": "portMappings", "cup": "cpu", "env": "environment", "execution_role": "executionRoleArn", "colour": "", "x": "",
	} {
		if got := Nearest(word, names); got != want {
			t.Errorf("%s: got %q, want %q", word, got, want)
		}
	}
}
