package deploy

import (
	"context"
	"strings"

	"ecsc/backends/api"
	"ecsc/compiler/stack"
)

func registers(r api.Request) bool { return r.Operation == "RegisterTaskDefinition" }

func describedTaskDefinition(response stack.Object) *live {
	described := response.Object("taskDefinition")
	if described == nil {
		return nil
	}
	return ecsResource(described.With(tagsField, response.Get(tagsField)), "family", "taskDefinitionArn")
}

// readTaskDefinition returns the family's latest active revision.
func readTaskDefinition(ctx context.Context, c client, r *stack.Resource) (*live, error) {
	input := stack.Of("taskDefinition", r.AWSName()).With("include", stack.List{stack.String("TAGS")})
	response, err := c.call(ctx, request("ecs", "DescribeTaskDefinition", input))
	// ECS has no code of its own for a missing family, and uses the same one for a lack of permission.
	if code, message := refusal(err); code == "ClientException" && !strings.Contains(message, "not authorized") {
		return nil, nil
	}
	return describedTaskDefinition(response), err
}

// updateTaskDefinition registers a revision if the definition has changed. Earlier ones stay active.
func updateTaskDefinition(s *stack.Stack, r *stack.Resource, found *live) ([]api.Request, error) {
	if tagMap(r.Body.Get(tagsField)).Text(digestTag) == found.tags.Text(digestTag) {
		return nil, nil
	}
	return api.Create(s, r), nil
}
