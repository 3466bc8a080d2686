package api

import "ecsc/compiler/stack"

// Create returns the calls that create a resource of s, in order.
func Create(s *stack.Stack, r *stack.Resource) []Request {
	switch body, name := r.Body, r.AWSName(); r.Kind.Name {
	case "cluster":
		cluster, providers := stack.SplitCluster(body)
		requests := []Request{{"ecs", "CreateCluster", cluster}}
		if providers != nil {
			requests = append(requests, PutProviders(name, providers))
		}
		return requests
	case "taskDefinition":
		return []Request{{"ecs", "RegisterTaskDefinition", body}}
	case "service":
		return []Request{{"ecs", "CreateService", body.With("desiredCount", stack.InitialCount(body))}}
	case "role":
		return createRole(s, r)
	case "logGroup":
		requests := []Request{{"logs", "CreateLogGroup", body.Without("retentionInDays")}}
		if body.Get("retentionInDays") != nil {
			requests = append(requests, Request{"logs", "PutRetentionPolicy", body.Only("logGroupName", "retentionInDays")})
		}
		return requests
	}
	panic("api: no requests for the kind " + r.Kind.Name) // the tests build every kind
}

// PutProviders returns the call that makes these the capacity providers of a cluster.
func PutProviders(cluster stack.Value, providers stack.Object) Request {
	input := providers.With("cluster", cluster)
	for _, required := range stack.ProviderFields() {
		if input.Get(required) == nil {
			input = input.With(required, stack.List{})
		}
	}
	return Request{"ecs", "PutClusterCapacityProviders", input}
}

// Publish returns the call that writes an output's value to SSM.
func Publish(s *stack.Stack, o *stack.Output, value stack.Value) Request {
	if list, ok := value.(stack.List); ok {
		value = stack.JoinList(list)
	}
	input := stack.Of("Name", stack.String(s.ParameterName(o))).With("Type", o.ParameterType()).With("Value", value)
	return Request{"ssm", "PutParameter", input.With("Overwrite", stack.Bool(true))}
}
