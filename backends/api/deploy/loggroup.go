package deploy

import (
	"context"
	"strings"

	"ecsc/backends/api"
	"ecsc/compiler/stack"
)

func readLogGroup(ctx context.Context, c client, r *stack.Resource) (*live, error) {
	name := r.Body.Text("logGroupName")
	// The listing is sorted by name, so an exact match comes first.
	page, err := c.call(ctx, request("logs", "DescribeLogGroups", stack.Of("logGroupNamePrefix", stack.String(name))))
	group := findBy(page.List("logGroups"), "logGroupName", name)
	if group == nil {
		return nil, err
	}
	found := &live{body: group, attributes: map[string]string{"name": name, "arn": strings.TrimSuffix(group.Text("arn"), ":*")}}
	tags, err := c.call(ctx, request("logs", "ListTagsForResource", byARN(found)))
	found.tags = tags.Object(tagsField)
	return found, err
}

func updateLogGroup(_ *stack.Stack, r *stack.Resource, found *live) ([]api.Request, error) {
	if err := checkCreateOnly(r, found, "logGroupClass", "STANDARD"); err != nil {
		return nil, err
	}
	var requests []api.Request
	for _, setting := range []struct{ field, set, unset string }{
		{"retentionInDays", "PutRetentionPolicy", "DeleteRetentionPolicy"},
		{"kmsKeyId", "AssociateKmsKey", "DisassociateKmsKey"},
	} {
		operation := setting.set
		if r.Body.Get(setting.field) == nil {
			operation = setting.unset
		}
		if !sameField(r, found, setting.field) {
			requests = append(requests, request("logs", operation, r.Body.Only("logGroupName", setting.field)))
		}
	}
	if protection := "deletionProtectionEnabled"; !sameField(r, found, protection) {
		input := stack.Of("logGroupIdentifier", r.AWSName()).With(protection, stack.Bool(r.Body.Get(protection) == stack.Bool(true)))
		requests = append(requests, request("logs", "PutLogGroupDeletionProtection", input))
	}
	return requests, nil
}
