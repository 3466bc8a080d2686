package main

import (
	"github.com/spf13/cobra"

	"ecsc/compiler/stack"
)

func renderCommand(out *console) *cobra.Command {
	var flags compileFlags
	command := &cobra.Command{
		Use:   "render [PATH]",
		Short: "Print the checked stack document as canonical JSON",
		Long: `Render prints the stack with macros expanded, and names and tags filled in. Its output is
valid input. Warnings go to standard error, whatever the format.`,
		Example: "  ecsc render examples/hello",
		RunE: func(_ *cobra.Command, args []string) error {
			j, err := flags.openOne(out, args)
			if err != nil {
				return err
			}
			defer j.project.Close()
			s, problems := j.project.Compile(j.options)
			if problems.HasErrors() {
				return out.finish(problems, nil)
			}
			out.describe(problems)
			out.result(stack.Indented(s.Document()))
			return nil
		},
	}
	flags.register(command)
	return command
}
