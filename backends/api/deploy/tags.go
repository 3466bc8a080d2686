package deploy

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ecsc/backends/api"
	"ecsc/compiler/stack"
)

// The tags that apply leaves in AWS. Later releases must go on reading them.
const (
	stackTag   = "ecsc:stack"
	regionTag  = "ecsc:region" // IAM is global, and a stack may be deployed to several regions
	addressTag = "ecsc:address"
	retainTag  = "ecsc:retain"
	// digestTag says what a task definition's revision was registered from. A revision never
	// changes, so this tells exactly whether another is needed.
	digestTag = "ecsc:digest"

	cloudFormationTag = "aws:cloudformation:stack-name"
	tagsField         = "tags"
	maxTags           = 50
)

// tagMap returns tags by key, from either form that AWS has for them.
func tagMap(tags stack.Value) stack.Object {
	byKey, _ := tags.(stack.Object)
	list, _ := tags.(stack.List)
	for _, item := range list {
		tag := item.(stack.Object)
		value := tag.Get("value")
		if value == nil {
			value = stack.String("")
		}
		byKey = byKey.With(tag.Text("key"), value)
	}
	return byKey
}

func tagList(byKey stack.Object) stack.List {
	list := make(stack.List, len(byKey))
	for i, m := range byKey {
		list[i] = stack.Of("key", stack.String(m.Key)).With("value", m.Value)
	}
	return list
}

// withOwnership refuses a resource that is another's, and otherwise returns it as it is to be:
// with the stack's own tags, and with what AWS has at the paths that another system owns.
func (d *Deployment) withOwnership(r *stack.Resource, found *live) (*stack.Resource, error) {
	body, tags := r.Body, tagMap(r.Body.Get(tagsField))
	if found != nil {
		if err := d.checkOwner(r, found.tags); err != nil {
			return nil, err
		}
		for _, path := range r.IgnoreChanges {
			keys := strings.Split(path.Field(), ".")
			switch {
			case keys[0] != tagsField:
				body = body.WithNested(keys, found.body.Get(keys...))
			case len(path) == 1:
				tags = slices.DeleteFunc(slices.Clone(found.tags), isAWSTag)
			default:
				tags = tags.With(path[1].Key, found.tags.Get(path[1].Key))
			}
		}
	}
	tags = tags.With(stackTag, stack.String(d.stack.Name)).With(regionTag, stack.String(d.Region)).
		With(addressTag, stack.String(r.Address.String())).With(retainTag, stack.String(strconv.FormatBool(r.Retain)))
	if r.Kind.Name == "taskDefinition" {
		digest := sha256.Sum256(stack.AppendCompact(nil, body.Without(tagsField)))
		tags = tags.With(digestTag, stack.String(fmt.Sprintf("%x", digest[:16])))
	}
	if len(tags) > maxTags {
		return nil, fieldError{tagsField, fmt.Sprintf("with the tags that apply adds it would have %d, and AWS allows %d", len(tags), maxTags), "remove some"}
	}

	owned := *r
	if owned.Body = body.With(tagsField, tagList(tags)); r.Kind.Body.Field(tagsField).Type.Shape == stack.MapShape {
		owned.Body = body.With(tagsField, tags)
	}
	return &owned, nil
}

func hasOwner(tags stack.Object) bool { return len(tags.Only(stackTag, cloudFormationTag)) > 0 }

func isAWSTag(tag stack.Member) bool { return strings.HasPrefix(tag.Key, "aws:") }

func (d *Deployment) checkOwner(r *stack.Resource, tags stack.Object) error {
	taken := func(by, fix string) error {
		return fieldError{r.Kind.Naming.Field, fmt.Sprintf("the %s %s exists, and %s", r.Kind.Name, stack.Compact(r.AWSName()), by), fix}
	}
	rename := "give this one another " + r.Kind.Naming.Field
	switch owner, region := tags.Text(stackTag), tags.Text(regionTag); {
	case tags.Get(cloudFormationTag) != nil:
		return taken("belongs to the CloudFormation stack "+tags.Text(cloudFormationTag), rename)
	case owner == "" && !d.options.Adopt:
		return taken("ecsc did not create it", rename+", or pass --adopt to take it over")
	case owner != "" && (owner != d.stack.Name || region != d.Region):
		return taken(fmt.Sprintf("belongs to the stack %s in %s", owner, region), rename)
	}
	return nil
}

// tagging is how one service sets and removes tags.
type tagging struct {
	set    func(found *live, tags stack.Object) api.Request
	remove func(found *live, keys stack.List) api.Request
}

func byARN(found *live) stack.Object {
	return stack.Of("resourceArn", stack.String(found.attributes["arn"]))
}

func removeByARN(service string) func(*live, stack.List) api.Request {
	return func(found *live, keys stack.List) api.Request {
		return request(service, "UntagResource", byARN(found).With("tagKeys", keys))
	}
}

func ecsTagging() tagging {
	return tagging{remove: removeByARN("ecs"), set: func(found *live, tags stack.Object) api.Request {
		return request("ecs", "TagResource", byARN(found).With(tagsField, tagList(tags)))
	}}
}

func logsTagging() tagging {
	return tagging{remove: removeByARN("logs"), set: func(found *live, tags stack.Object) api.Request {
		return request("logs", "TagResource", byARN(found).With(tagsField, tags))
	}}
}

func iamTagging() tagging {
	return tagging{
		set: func(found *live, tags stack.Object) api.Request {
			return api.IAM("TagRole", found.body.Only("roleName").With(tagsField, tagList(tags)))
		},
		remove: func(found *live, keys stack.List) api.Request {
			return api.IAM("UntagRole", found.body.Only("roleName").With("tagKeys", keys))
		},
	}
}

// requests returns the calls that leave found with r's tags, and AWS's own.
func (t tagging) requests(r *stack.Resource, found *live) []api.Request {
	wanted := tagMap(r.Body.Get(tagsField))
	var stale stack.List
	for _, tag := range found.tags {
		if wanted.Get(tag.Key) == nil && !isAWSTag(tag) {
			stale = append(stale, stack.String(tag.Key))
		}
	}
	var requests []api.Request
	if stale != nil {
		requests = append(requests, t.remove(found, stale))
	}
	if changed := slices.DeleteFunc(slices.Clone(wanted), func(tag stack.Member) bool { return stack.Equal(found.tags.Get(tag.Key), tag.Value) }); len(changed) > 0 {
		requests = append(requests, t.set(found, changed))
	}
	return requests
}
