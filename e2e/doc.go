// Package e2e holds the tests that run the ecsc binary and hand what it makes to independent judges.
package e2e
