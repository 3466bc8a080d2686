package deploy

import (
	"context"
	"fmt"
	"slices"

	"ecsc/compiler/diag"
	"ecsc/compiler/stack"
)

// A Result is what Apply did. After a failure, Changes holds those that were made before it.
type Result struct {
	Changes []Change
	Outputs stack.Object
}

// HasChanges reports whether Apply would write anything.
func (d *Deployment) HasChanges() bool {
	return slices.ContainsFunc(d.Planned, func(c Change) bool { return c.Action != Keep })
}

// Apply writes the resources in order, waits for the services, and publishes the outputs. It stops
// at the first failure; running it again takes up from there.
func (d *Deployment) Apply(ctx context.Context) (Result, diag.List) {
	result := Result{Changes: []Change{}, Outputs: stack.Object{}}
	var problems diag.List
	for _, original := range d.stack.Resources {
		problems.Add(d.await(ctx, original.Needs)...)
		r, found := d.resolve(original)
		if problems.Add(found...); problems.HasErrors() {
			return result, problems
		}
		action, err := d.applyResource(ctx, r)
		if err != nil {
			return result, append(problems, failure(r, err))
		}
		d.record(&result, r.Address.String(), action)
	}
	if problems.Add(d.await(ctx, d.order)...); problems.HasErrors() {
		return result, problems
	}

	for _, o := range d.stack.Outputs {
		value, _ := stack.Resolve(o.Value, o.Type, d.lookup, o.Origin) // any value fits an output
		result.Outputs = append(result.Outputs, stack.Member{Key: o.Name, Value: value})
		if !o.Publish {
			continue
		}
		action, publish, err := d.planOutput(ctx, o)
		if err == nil && action != Keep {
			_, err = d.client.call(ctx, publish)
		}
		if err != nil {
			return result, append(problems, o.Origin(nil).Errorf(diag.Deployment, "%v", err))
		}
		d.record(&result, stack.OutputSection+"."+o.Name, action)
	}
	return result, problems
}

func (d *Deployment) record(result *Result, address string, action Action) {
	result.Changes = append(result.Changes, Change{Address: address, Action: action})
	if action != Keep {
		d.options.Progress(fmt.Sprintf("%s: %sd", address, action))
	}
}

func (d *Deployment) applyResource(ctx context.Context, r *stack.Resource) (Action, error) {
	drive := d.drivers[r.Kind.Name]
	action, requests, err := d.requests(ctx, r)
	if err != nil {
		return "", err
	}
	now := d.found[r.Address]
	for _, request := range requests {
		response, err := d.client.call(ctx, request)
		if err != nil {
			return "", err
		}
		if described := drive.described(response); described != nil {
			now = described
		}
	}
	if now == nil {
		if now, err = drive.read(ctx, d.client, r); err != nil {
			return "", err
		} else if now == nil {
			return "", fmt.Errorf("%s was created, but AWS does not list it yet; run apply again", r.Address)
		}
	}
	d.known[r.Address] = now.attributes
	if r.Kind.Name == "service" && d.options.Timeout > 0 {
		d.follow(r, now)
	}
	return action, nil
}
