// Ecsc compiles a description of Amazon ECS workloads into CloudFormation, Terraform JSON or
// AWS API calls, and deploys it.
package main

import "os"

func main() { os.Exit(run(os.Args[1:], newConsole(os.Stdin, os.Stdout, os.Stderr))) }
