package cloudformation

import "ecsc/compiler/stack"

// A kind says how CloudFormation differs from the API for one kind of resource. A property's
// name is its field's with a capital first letter, unless renames has another. Fields are
// written as Path.Field gives them.
type kind struct {
	resourceType string
	renames      map[string]string
	unsupported  []string
	required     []string // optional in the API
	// newerValues lists enum values that CloudFormation does not know.
	newerValues map[string]stack.String
	// implicit gives the values that CloudFormation refuses, and means when the property is left out.
	implicit   map[string]stack.String
	attributes map[string]attribute
	// keepsOld keeps what an update replaces: a service can roll back only to a revision that is still active.
	keepsOld bool
}

// An attribute returns the expression for an attribute of a resource in the same template.
type attribute func(e *emitter, r *stack.Resource, logicalID string) stack.Value

func byRef(e *emitter, _ *stack.Resource, id string) stack.Value {
	e.referenced[id] = true
	return ref(id)
}

func byGetAtt(name string) attribute {
	return func(e *emitter, _ *stack.Resource, id string) stack.Value {
		e.referenced[id] = true
		return stack.Of("Fn::GetAtt", stack.Strings([]string{id, name}))
	}
}

// byStatedName is for a name that CloudFormation does not hand back.
func byStatedName(e *emitter, r *stack.Resource, _ string) stack.Value {
	return e.scalar(r.AWSName(), nil)
}

// logGroupARN leaves out the :* that ends CloudFormation's Arn, as the other targets do.
func logGroupARN(e *emitter, r *stack.Resource, id string) stack.Value {
	return join("", stack.List{
		stack.String("arn:"), pseudoParameter(stack.Partition), stack.String(":logs:"), pseudoParameter(stack.Region),
		stack.String(":"), pseudoParameter(stack.AccountID), stack.String(":log-group:"), byRef(e, r, id),
	})
}

func kinds() map[string]*kind {
	return map[string]*kind{
		"cluster": {
			resourceType: "AWS::ECS::Cluster",
			renames:      map[string]string{"settings": "ClusterSettings"},
			attributes:   map[string]attribute{"name": byRef, "arn": byGetAtt("Arn")},
		},
		"taskDefinition": {
			resourceType: "AWS::ECS::TaskDefinition",
			renames: map[string]string{
				"proxyConfiguration.properties":                          "ProxyConfigurationProperties",
				"volumes.efsVolumeConfiguration":                         "EFSVolumeConfiguration",
				"volumes.efsVolumeConfiguration.fileSystemId":            "FilesystemId",
				"volumes.efsVolumeConfiguration.authorizationConfig.iam": "IAM",
				"volumes.fsxWindowsFileServerVolumeConfiguration":        "FSxWindowsFileServerVolumeConfiguration",
				"volumes.s3filesVolumeConfiguration":                     "S3FilesVolumeConfiguration",
			},
			required:   []string{"placementConstraints.type"},
			attributes: map[string]attribute{"name": byStatedName, "arn": byRef},
			keepsOld:   true,
		},
		"service": {
			resourceType: "AWS::ECS::Service",
			renames:      map[string]string{"placementStrategy": "PlacementStrategies"},
			unsupported:  []string{"clientToken"},
			newerValues:  map[string]stack.String{"launchType": "MANAGED_INSTANCES"},
			implicit: map[string]stack.String{
				"propagateTags": "NONE", "volumeConfigurations.managedEBSVolume.tagSpecifications.propagateTags": "NONE",
			},
			required: []string{
				"placementConstraints.type", "placementStrategy.type", "monitoring.metricConfigurations",
				"loadBalancers.advancedConfiguration.alternateTargetGroupArn", "deploymentConfiguration.lifecycleHooks.lifecycleStages",
			},
			attributes: map[string]attribute{"name": byGetAtt("Name"), "arn": byRef},
		},
		"role": {
			resourceType: "AWS::IAM::Role",
			unsupported:  []string{"maxSigninSessionDuration"},
			attributes:   map[string]attribute{"name": byRef, "arn": byGetAtt("Arn"), "id": byGetAtt("RoleId")},
		},
		"logGroup": {
			resourceType: "AWS::Logs::LogGroup",
			newerValues:  map[string]stack.String{"logGroupClass": "ESSENTIALS"},
			attributes:   map[string]attribute{"name": byRef, "arn": logGroupARN},
		},
	}
}
