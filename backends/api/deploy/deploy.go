// Package deploy creates and updates a stack through the AWS SDK. Live AWS is its only state.
// It deletes no resource.
package deploy

import (
	"context"
	"errors"
	"fmt"
	"time"

	"ecsc/backends/api"
	"ecsc/compiler/diag"
	"ecsc/compiler/stack"
)

// Options say where and how to deploy.
type Options struct {
	Params          map[string]stack.Value
	Account, Region string // if given, any other is refused
	Adopt           bool   // take over resources that nobody owns
	// Timeout is how long to wait for each service's deployment; zero is not to wait.
	Timeout      time.Duration
	PollInterval time.Duration

	// CheckRules runs the compiler's rules on resources whose deferred values have become known.
	CheckRules func(*stack.Stack, ...*stack.Resource) diag.List
	Progress   func(line string)
}

// An Action is what happens to a resource.
type Action string

// The actions.
const (
	Create Action = "create"
	Update Action = "update"
	Keep   Action = "keep"
	// CreateOrUpdate is for a resource whose very name waits for another resource.
	CreateOrUpdate Action = "create or update"
)

// A Change is the action for one address.
type Change struct {
	Address string `json:"address"`
	Action  Action `json:"action"`
	// Removes lists what a planned update takes away, which someone else may have added.
	Removes []string `json:"-"`
}

// A Deployment is a stack with what AWS had of it when Prepare looked.
type Deployment struct {
	Account, Region string
	Planned         []Change

	options  Options
	client   client
	drivers  map[string]driver
	stack    *stack.Stack // with every value resolved but references
	outside  map[stack.Value]stack.Value
	found    map[stack.Address]*live             // nil for what was looked for and is absent
	known    map[stack.Address]map[string]string // attributes
	rollouts map[stack.Address]*rollout
	order    []stack.Address // of the rollouts
}

// A live resource is what AWS describes.
type live struct {
	body       stack.Object
	tags       stack.Object // by key
	attributes map[string]string
}

// A driver reads and updates the resources of one kind; package api creates them.
type driver struct {
	// read returns nil if there is no such resource.
	read func(ctx context.Context, c client, r *stack.Resource) (*live, error)
	// update returns the calls that make found what r says, its tags aside.
	update func(s *stack.Stack, r *stack.Resource, found *live) ([]api.Request, error)
	// described returns the resource as a response to a write describes it, or nil if it does not.
	described func(response stack.Object) *live
	tagging   tagging
}

func drivers() map[string]driver {
	return map[string]driver{
		"cluster":        {readCluster, updateCluster, describedCluster, ecsTagging()},
		"taskDefinition": {readTaskDefinition, updateTaskDefinition, describedTaskDefinition, ecsTagging()},
		"service":        {readService, updateService, describedService, ecsTagging()},
		"role":           {readRole, updateRole, describedRole, iamTagging()},
		"logGroup":       {readLogGroup, updateLogGroup, func(stack.Object) *live { return nil }, logsTagging()},
	}
}

// A fieldError is a failure that one field is the cause of.
type fieldError struct {
	field, message, fix string
}

func (e fieldError) Error() string { return e.message }

func needsReplacement(field string, wanted, found stack.Value) error {
	return fieldError{
		field, fmt.Sprintf("AWS cannot change %s from %s to %s in place", field, stack.Compact(found), stack.Compact(wanted)),
		"give the resource another name in AWS, and delete the old one when the new one runs",
	}
}

func failure(r *stack.Resource, err error) diag.Diagnostic {
	if cause, ok := errors.AsType[fieldError](err); ok {
		return r.Origin(stack.Keys(cause.field)).Errorf(diag.Deployment, "%s", cause.message).WithFix("%s", cause.fix)
	}
	return r.Origin(nil).Errorf(diag.Deployment, "%v", err)
}
