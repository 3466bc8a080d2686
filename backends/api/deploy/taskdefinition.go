package deploy

import (
	"context"
	"fmt"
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

// revisionsSearched is how far back a family's owner is looked for.
const revisionsSearched = 100

// readTaskDefinition returns the family's newest revision that has an owner, or else its newest.
// A pipeline that registers revisions of its own does not take the family from the stack.
func readTaskDefinition(ctx context.Context, c client, r *stack.Resource) (*live, error) {
	family := r.Body.Text("family")
	response, err := describeRevision(ctx, c, family)
	newest := describedTaskDefinition(response)
	if newest == nil || hasOwner(newest.tags) {
		return newest, err
	}
	last, _ := newest.body.Get("revision").(stack.Int)
	for n := last - 1; n > max(0, last-revisionsSearched); n-- {
		if response, err = describeRevision(ctx, c, fmt.Sprintf("%s:%d", family, n)); err != nil {
			return nil, err
		}
		if tags := tagMap(response.Get(tagsField)); hasOwner(tags) {
			if owned := describedTaskDefinition(response); owned != nil && owned.body.Text("status") == "ACTIVE" {
				return owned, nil
			}
			newest.tags = tags.Without(digestTag) // it was deregistered, so another is needed
			break
		}
	}
	return newest, nil
}

// describeRevision returns nil if there is no such revision.
func describeRevision(ctx context.Context, c client, name string) (stack.Object, error) {
	input := stack.Of("taskDefinition", stack.String(name)).With("include", stack.List{stack.String("TAGS")})
	response, err := c.call(ctx, request("ecs", "DescribeTaskDefinition", input))
	// ECS has no code of its own for a missing family, and uses the same one for a lack of permission.
	if code, message := refusal(err); code == "ClientException" && !strings.Contains(message, "not authorized") {
		return nil, nil
	}
	return response, err
}

// updateTaskDefinition registers a revision if the definition has changed. Earlier ones stay active.
func updateTaskDefinition(s *stack.Stack, r *stack.Resource, found *live) ([]api.Request, error) {
	if tagMap(r.Body.Get(tagsField)).Text(digestTag) == found.tags.Text(digestTag) {
		return nil, nil
	}
	return api.Create(s, r), nil
}
