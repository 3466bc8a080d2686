package terraform

import "ecsc/compiler/stack"

const (
	deploymentField = "deploymentConfiguration"
	strategyField   = "capacityProviderStrategy"
)

func (e *emitter) service(r *stack.Resource) {
	body := r.Body
	var ignored []string
	if count := stack.InitialCount(body); body.Get("desiredCount") == nil && count != nil {
		body, ignored = body.With("desiredCount", count), append(ignored, "desired_count")
	}

	// ECS copies the cluster's default strategy onto the service, and the provider then plans to remove it.
	if body.Get(strategyField) == nil && body.Get("launchType") == nil {
		if cluster := e.stack.Referent(body.Get("cluster")); cluster != nil && body.Text("deploymentController", "type") != "EXTERNAL" {
			body = body.With(strategyField, cluster.Body.Get("defaultCapacityProviderStrategy"))
		}
		if body.Get(strategyField) == nil {
			ignored = append(ignored, "capacity_provider_strategy")
		}
	}

	b := e.body(r, e.withDeployment(body))
	if body.Get(strategyField) != nil {
		b.set("force_new_deployment", stack.Bool(true)) // without it, a changed strategy fails the plan
	}
	e.finish(r, b, ignored...)
}

// withDeployment makes sure that the provider sends each deployment setting, or refuses the setting.
func (e *emitter) withDeployment(body stack.Object) stack.Object {
	deployment := body.Object(deploymentField)
	dropped := func(field, when string) {
		e.problems.Add(e.unsupported(stack.Keys(deploymentField, field), "%s %s: the AWS provider would not send it", field, when))
	}
	if body.Text("schedulingStrategy") == "DAEMON" {
		if deployment.Get("minimumHealthyPercent") == stack.Int(100) {
			dropped("minimumHealthyPercent", "100 on a DAEMON service")
		}
		if most := deployment.Get("maximumPercent"); most != nil && most != stack.Int(100) {
			dropped("maximumPercent", "on a DAEMON service")
		}
	}

	strategy := deployment.Get("strategy")
	if strategy == nil && deployment.Get("bakeTimeInMinutes") != nil {
		body = body.WithNested([]string{deploymentField, "strategy"}, stack.String("ROLLING"))
	}
	if _, deferred := strategy.(stack.Deferred); !deferred {
		for field, needs := range map[string]stack.String{"canaryConfiguration": "CANARY", "linearConfiguration": "LINEAR"} {
			if deployment.Get(field) != nil && strategy != needs {
				dropped(field, "without the strategy "+string(needs))
			}
		}
	}
	return body
}
