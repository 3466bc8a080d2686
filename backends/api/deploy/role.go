package deploy

import (
	"context"
	"net/url"
	"slices"

	"ecsc/backends/api"
	"ecsc/compiler/stack"
)

const (
	trustField            = "assumeRolePolicyDocument"
	defaultSessionSeconds = 3600
)

func describedRole(response stack.Object) *live {
	role := response.Object("role")
	if role == nil {
		return nil
	}
	attributes := map[string]string{"name": role.Text("roleName"), "arn": role.Text("arn"), "id": role.Text("roleId")}
	return &live{body: role, tags: tagMap(role.Get(tagsField)), attributes: attributes}
}

// policyDocument reads a policy, which IAM returns as URL-encoded JSON.
func policyDocument(text string) stack.Value {
	if document := parseJSON(text); document != nil {
		return document
	}
	decoded, _ := url.PathUnescape(text) // a policy that cannot be read just seems changed
	return parseJSON(decoded)
}

// readRole returns the role with its policies, in the form of a role's body.
func readRole(ctx context.Context, c client, r *stack.Resource) (*live, error) {
	name := r.Body.Only("roleName")
	response, err := c.call(ctx, api.IAM("GetRole", name))
	if code, _ := refusal(err); code == "NoSuchEntity" {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	attached, err := c.list(ctx, request("iam", "ListAttachedRolePolicies", name), "attachedPolicies", "marker")
	if err != nil {
		return nil, err
	}
	for i, policy := range attached {
		attached[i] = policy.(stack.Object).Get("policyArn")
	}
	inline, err := c.list(ctx, request("iam", "ListRolePolicies", name), "policyNames", "marker")
	if err != nil {
		return nil, err
	}
	for i, policyName := range inline {
		policy, err := c.call(ctx, api.IAM("GetRolePolicy", name.With("policyName", policyName)))
		if err != nil {
			return nil, err
		}
		inline[i] = stack.Of("policyName", policyName).With("policyDocument", policyDocument(policy.Text("policyDocument")))
	}
	found := describedRole(response)
	found.body = found.body.With("managedPolicyArns", attached).With("policies", inline).
		With(trustField, policyDocument(found.body.Text(trustField))).
		With("permissionsBoundary", found.body.Get("permissionsBoundary", "permissionsBoundaryArn"))
	return found, nil
}

func updateRole(s *stack.Stack, r *stack.Resource, found *live) ([]api.Request, error) {
	if err := checkCreateOnly(r, found, "path", "/"); err != nil {
		return nil, err
	}
	var requests []api.Request
	call := func(operation string, input stack.Object) {
		requests = append(requests, api.IAM(operation, input.With("roleName", r.AWSName())))
	}
	if settings := changedRoleSettings(r, found); settings != nil {
		call("UpdateRole", settings)
	}
	if !sameField(r, found, trustField) {
		call("UpdateAssumeRolePolicy", stack.Of("policyDocument", api.PolicyText(s, r.Body.Get(trustField))))
	}
	boundary, boundaryChanged := r.Body.Only("permissionsBoundary"), !sameField(r, found, "permissionsBoundary")
	if boundaryChanged && len(boundary) > 0 {
		call("PutRolePermissionsBoundary", boundary)
	}

	// Grant before revoking, so that running tasks never lack what both versions allow.
	for _, arn := range missingFrom(found.body, r.Body, "managedPolicyArns") {
		call("AttachRolePolicy", stack.Of("policyArn", arn))
	}
	for _, policy := range missingFrom(found.body, r.Body, "policies") {
		requests = append(requests, api.PutRolePolicy(s, r, policy.(stack.Object)))
	}
	for _, arn := range missingFrom(r.Body, found.body, "managedPolicyArns") {
		call("DetachRolePolicy", stack.Of("policyArn", arn))
	}
	for _, policy := range found.body.List("policies") {
		if policy := policy.(stack.Object); findBy(r.Body.List("policies"), "policyName", policy.Text("policyName")) == nil {
			call("DeleteRolePolicy", policy.Only("policyName"))
		}
	}
	if boundaryChanged && len(boundary) == 0 {
		call("DeleteRolePermissionsBoundary", nil)
	}
	return requests, nil
}

// missingFrom returns the items of a list field that other has and body lacks.
func missingFrom(body, other stack.Object, field string) stack.List {
	return slices.DeleteFunc(slices.Clone(other.List(field)), func(item stack.Value) bool {
		return slices.ContainsFunc(body.List(field), func(has stack.Value) bool { return stack.Equal(has, item) })
	})
}

// changedRoleSettings returns the input of UpdateRole, or nil if there is no need for it.
func changedRoleSettings(r *stack.Resource, found *live) stack.Object {
	const session, signIn = "maxSessionDuration", "maxSigninSessionDuration"
	withDefaults := func(role stack.Object) stack.Object {
		settings := stack.Of("description", stack.String("")).With(session, stack.Int(defaultSessionSeconds))
		for _, m := range role.Only("description", session, signIn) {
			settings = settings.With(m.Key, m.Value)
		}
		return settings
	}
	wanted, has := withDefaults(r.Body), withDefaults(found.body)
	if stack.Equal(wanted, has) {
		return nil
	}
	if wanted.Get(signIn) == nil && has.Get(signIn) != nil {
		return wanted.With("resetMaxSigninSessionDuration", stack.Bool(true))
	}
	return wanted
}
