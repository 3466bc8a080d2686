package terraform

import "ecsc/compiler/stack"

// A kind says how the provider differs from the API for one kind of resource. An argument's name
// is its field's in snake_case, unless names has another; provider.tsv says whether it exists.
// Fields are written as Path.Field gives them.
type kind struct {
	resourceType string
	names        map[string]string
	converters   map[string]converter
	// fallbacks give the API's default of a field, where the provider would send something else.
	fallbacks map[string]fallback
	// unsupported lists fields inside JSON arguments, which the provider would drop without a word.
	unsupported []string
	// newerValues lists enum values that the provider does not know yet.
	newerValues map[string][]stack.String
	attributes  map[string]string
	// emit writes the resource, and any that go with it.
	emit func(*emitter, *stack.Resource)
}

// Special entries of kind.names.
const (
	flattened = "." // the struct's fields belong to the block that holds it
	lifted    = "/" // before a name: the argument is the resource's own
)

// A converter makes the argument of a field whose shape is not the API's.
type converter func(e *emitter, v stack.Value, t *stack.Type, at stack.Path) stack.Value

// A fallback returns the value for a field that the struct at the path omits, or nil to leave it out.
type fallback func(e *emitter, at stack.Path) stack.Value

func always(n stack.Int) fallback {
	return func(*emitter, stack.Path) stack.Value { return n }
}

func serviceFallbacks() map[string]fallback {
	fallbacks := map[string]fallback{
		"serviceConnectConfiguration.services.timeout.idleTimeoutSeconds":       always(300),
		"serviceConnectConfiguration.services.timeout.perRequestTimeoutSeconds": (*emitter).perRequestTimeout,
		"volumeConfigurations.managedEBSVolume.filesystemType":                  (*emitter).filesystemType,
	}
	for _, defaults := range stack.ShiftDefaults() {
		for field, value := range defaults {
			fallbacks[field] = always(value)
		}
	}
	return fallbacks
}

func kinds() map[string]*kind {
	return map[string]*kind{
		"cluster": {
			resourceType: "aws_ecs_cluster",
			names: map[string]string{
				"clusterName": "name",
				"settings":    "setting",
				"configuration.executeCommandConfiguration.logConfiguration.s3EncryptionEnabled": "s3_bucket_encryption_enabled",
			},
			attributes: map[string]string{"name": "name", "arn": "arn"},
			emit:       (*emitter).cluster,
		},
		"taskDefinition": {
			resourceType: "aws_ecs_task_definition",
			names: map[string]string{
				"ephemeralStorage.sizeInGiB": "size_in_gib",
				"volumes":                    "volume",
				"volumes.configuredAtLaunch": "configure_at_launch",
				"volumes.host":               flattened,
				"volumes.host.sourcePath":    "host_path",
			},
			converters: map[string]converter{
				"containerDefinitions": (*emitter).jsonText,
				"executionRoleArn":     (*emitter).roleARN,
				"taskRoleArn":          (*emitter).roleARN,
			},
			unsupported: []string{"containerDefinitions.resourceRequirements.sharingStrategy"},
			attributes:  map[string]string{"name": "family", "arn": "arn"},
			emit:        (*emitter).taskDefinition,
		},
		"service": {
			resourceType: "aws_ecs_service",
			names: map[string]string{
				"serviceName":                    "name",
				"role":                           "iam_role",
				"placementStrategy":              "ordered_placement_strategy",
				"loadBalancers":                  "load_balancer",
				"loadBalancers.loadBalancerName": "elb_name",

				"networkConfiguration.awsvpcConfiguration": flattened,

				"deploymentConfiguration.maximumPercent":           lifted + "deployment_maximum_percent",
				"deploymentConfiguration.minimumHealthyPercent":    lifted + "deployment_minimum_healthy_percent",
				"deploymentConfiguration.deploymentCircuitBreaker": lifted + "deployment_circuit_breaker",
				"deploymentConfiguration.alarms":                   lifted + "alarms",
				"deploymentConfiguration.lifecycleHooks":           "lifecycle_hook",

				"serviceConnectConfiguration.logConfiguration.secretOptions":          "secret_option",
				"serviceConnectConfiguration.services":                                "service",
				"serviceConnectConfiguration.services.clientAliases":                  "client_alias",
				"serviceConnectConfiguration.services.tls.issuerCertificateAuthority": "issuer_cert_authority",

				"volumeConfigurations":                                 "volume_configuration",
				"volumeConfigurations.managedEBSVolume.sizeInGiB":      "size_in_gb",
				"volumeConfigurations.managedEBSVolume.filesystemType": "file_system_type",
			},
			converters: map[string]converter{
				"networkConfiguration.awsvpcConfiguration.assignPublicIp": (*emitter).isEnabled,
				"deploymentConfiguration.lifecycleHooks.hookDetails":      (*emitter).jsonText,
				"placementStrategy.field":                                 (*emitter).placementField,
			},
			fallbacks:  serviceFallbacks(),
			attributes: map[string]string{"name": "name", "arn": "arn"},
			emit:       (*emitter).service,
		},
		"role": {
			resourceType: "aws_iam_role",
			names:        map[string]string{"roleName": "name", "assumeRolePolicyDocument": "assume_role_policy"},
			converters:   map[string]converter{"assumeRolePolicyDocument": (*emitter).jsonText},
			attributes:   map[string]string{"name": "name", "arn": "arn", "id": "unique_id"},
			emit:         (*emitter).role,
		},
		"logGroup": {
			resourceType: "aws_cloudwatch_log_group",
			names:        map[string]string{"logGroupName": "name"},
			newerValues:  map[string][]stack.String{"logGroupClass": {"ESSENTIALS"}},
			attributes:   map[string]string{"name": "name", "arn": "arn"},
			emit:         (*emitter).logGroup,
		},
	}
}
