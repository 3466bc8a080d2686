package judge

import (
	"bufio"
	"io"
	"os/exec"
	"regexp"
	"testing"
)

var listening = regexp.MustCompile(`Running on (http://127\.0\.0\.1:[0-9]+)`)

// Moto starts an empty emulator of AWS for the length of the test, and returns its address.
func (tools Tools) Moto(t *testing.T) string {
	t.Helper()
	server := exec.CommandContext(t.Context(), tools.path("moto_server"), "-H", "127.0.0.1", "-p", "0")
	server.Env = Offline(NoEndpoint, "MOTO_IAM_LOAD_MANAGED_POLICIES=true", "PYTHONUNBUFFERED=1")
	log, err := server.StderrPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() }) // the end of the test's context kills it

	var seen string
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if match := listening.FindStringSubmatch(lines.Text()); match != nil {
			go func() { _, _ = io.Copy(io.Discard, log) }() // or the server blocks on its log
			return match[1]
		}
		seen += lines.Text() + "\n"
	}
	t.Fatalf("moto_server did not start:\n%s", seen)
	return ""
}

// Boto runs Python in which client(SERVICE) is a boto3 client for the endpoint, and returns what it prints.
func (tools Tools) Boto(t *testing.T, endpoint, script string) string {
	t.Helper()
	return Run(t, "", Offline(endpoint), tools.path("python"), "-c", "import json\nfrom boto3 import client\n"+script).Must(t)
}
