package schema

// A value that is known only at deploy time.
#Deferred: {$ref!: string} |
	{$param!: string} |
	{$ssm!: string} |
	{$export!: string} |
	{$terraform!: string} |
	{$aws!: "region" | "accountId" | "partition"} |
	{$join!: [...#Text]} |
	{$base64!: #Text}

#String: string | #Deferred
#Int32:  int32 | #Deferred
#Int64:  int64 | #Deferred
#Number: number | #Deferred
#Bool:   bool | #Deferred

// Text, for which a number or a boolean may stand. It is kept exactly as typed.
#Text: string | number | bool | #Deferred

// An object of any shape, such as an IAM policy. It may hold deferred values.
#Document: {...}

// Any data.
#Data: _

// The name of a resource, param, output, template, environment or stack.
#Name: =~"^[A-Za-z0-9_-]+$" @want("a name of letters, digits, - and _")
