package deploy

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"ecsc/backends/api"
	"ecsc/compiler/stack"
)

const (
	deploymentField = "deploymentConfiguration"
	strategyField   = "capacityProviderStrategy"
)

// serviceDefaults holds, by path, what resets a field that has left the source. To UpdateService,
// an omitted field means "keep".
const serviceDefaults = `{
	"deploymentConfiguration.alarms": {"alarmNames": [], "enable": false, "rollback": false},
	"deploymentConfiguration.deploymentCircuitBreaker": {"enable": false, "rollback": false},
	"deploymentConfiguration.earlySuccessCriteria": {"enable": false},
	"deploymentConfiguration.lifecycleHooks": [],
	"deploymentConfiguration.maximumPercent": 200,
	"deploymentConfiguration.minimumHealthyPercent": 100,
	"deploymentConfiguration.strategy": "ROLLING",
	"deploymentController": {"type": "ECS"},
	"enableECSManagedTags": false,
	"enableExecuteCommand": false,
	"healthCheckGracePeriodSeconds": 0,
	"loadBalancers": [],
	"placementConstraints": [],
	"placementStrategy": [],
	"propagateTags": "NONE",
	"serviceConnectConfiguration": {"enabled": false},
	"serviceRegistries": [],
	"volumeConfigurations": [],
	"vpcLatticeConfigurations": []
}`

// modeDefaults adds to serviceDefaults, by scheduling or deployment strategy.
const modeDefaults = `{
	"DAEMON": {"deploymentConfiguration.maximumPercent": 100, "deploymentConfiguration.minimumHealthyPercent": 0},
	"ROLLING": {"deploymentConfiguration.bakeTimeInMinutes": 0}
}`

func serviceResource(described stack.Object) *live {
	if described == nil {
		return nil
	}
	// ECS describes these only as part of a deployment.
	for _, m := range primary(described).Only("serviceConnectConfiguration", "volumeConfigurations", "vpcLatticeConfigurations") {
		described = described.With(m.Key, m.Value)
	}
	return ecsResource(described, "serviceName", "serviceArn")
}

func describedService(response stack.Object) *live {
	return serviceResource(response.Object("service"))
}

func readService(ctx context.Context, c client, r *stack.Resource) (*live, error) {
	input := r.Body.Only("cluster").With("services", stack.List{r.AWSName()}).With("include", stack.List{stack.String("TAGS")})
	response, err := c.call(ctx, request("ecs", "DescribeServices", input))
	if code, _ := refusal(err); code == "ClusterNotFoundException" {
		return nil, nil
	}
	return serviceResource(first(response.List("services"))), err
}

func updateService(s *stack.Stack, r *stack.Resource, found *live) ([]api.Request, error) {
	if found.body.Text("status") == "DRAINING" {
		return nil, errors.New("a service of this name is being deleted; run apply again when it is gone")
	}
	if err := checkServiceInPlace(r, found); err != nil {
		return nil, err
	}
	input := r.Body.Without("serviceName", "cluster", "launchType", "schedulingStrategy", "role", "clientToken", tagsField)
	for _, path := range r.IgnoreChanges {
		if len(path) == 1 { // better omitted than sent back: it may have changed since it was read
			input = input.Without(path[0].Key)
		}
	}
	input = withResets(input, r, found)
	if r.Body.Get("launchType") != nil && found.body.Get(strategyField) != nil {
		input = input.With(strategyField, stack.List{})
	} else if inherited := s.InheritedStrategy(s.Resource(r.Address).Body); inherited != nil && stack.IsKnown(inherited) {
		input = input.With(strategyField, inherited)
	}
	if !slices.ContainsFunc(input, func(m stack.Member) bool { return !hasAlready(found.body, m, r.Kind.Body) }) {
		return nil, nil
	}
	if strategy := input.Get(strategyField); strategy != nil && !hasAlready(found.body, stack.Member{Key: strategyField, Value: strategy}, r.Kind.Body) {
		input = input.With("forceNewDeployment", stack.Bool(true)) // ECS refuses a new strategy without it
	}
	return []api.Request{request("ecs", "UpdateService", input.With("service", r.AWSName()).With("cluster", r.Body.Get("cluster")))}, nil
}

func checkServiceInPlace(r *stack.Resource, found *live) error {
	if err := checkCreateOnly(r, found, "schedulingStrategy", "REPLICA"); err != nil {
		return err
	}
	if role, has := r.Body.Text("role"), found.body.Text("roleArn"); role != "" && has != "" && has != role && !strings.HasSuffix(has, "/"+strings.TrimPrefix(role, "/")) {
		return needsReplacement("role", stack.String(role), stack.String(has))
	}
	if r.Body.Get("launchType") == nil {
		return nil
	}
	return checkCreateOnly(r, found, "launchType", "")
}

// withResets adds the default of each field that AWS has otherwise and the source no longer states.
func withResets(input stack.Object, r *stack.Resource, found *live) stack.Object {
	defaults := parseJSON(serviceDefaults).(stack.Object)
	byMode := parseJSON(modeDefaults).(stack.Object)
	for _, mode := range []string{r.Body.Text("schedulingStrategy"), cmp.Or(r.Body.Text(deploymentField, "strategy"), "ROLLING")} {
		for _, m := range byMode.Object(mode) {
			defaults = defaults.With(m.Key, m.Value)
		}
		for field, value := range stack.ShiftDefaults()[mode] {
			defaults = defaults.With(field, value)
		}
	}
	if version := found.body.Text("platformVersion"); version != "" && r.Body.Text("launchType") != "EC2" {
		defaults = defaults.With("platformVersion", stack.String("LATEST"))
	}
	for _, m := range defaults {
		keys := strings.Split(m.Key, ".")
		has := found.body.Get(keys...)
		if r.Body.Get(keys...) == nil && has != nil && !covers(keys[len(keys)-1], m.Value, has, r.Kind.Body.At(stack.Keys(keys...))) {
			input = input.WithNested(keys, m.Value)
		}
	}
	return input
}

// hasAlready reports whether a service has one field of an update.
func hasAlready(service stack.Object, m stack.Member, body *stack.Type) bool {
	has, t := service.Get(m.Key), body.Field(m.Key).Type
	switch m.Key {
	case deploymentField: // ECS merges it, and fills it with defaults
		return covers(m.Key, m.Value, has, t)
	case "taskDefinition": // it may be given as family:revision, and comes back as an ARN
		wanted, _ := m.Value.(stack.String)
		return has == m.Value || wanted != "" && strings.HasSuffix(service.Text(m.Key), "/"+string(wanted))
	}
	return same(m.Key, m.Value, has, t)
}
