// The kinds of resource. The compiler and the generator both read this file.
package kinds

#Kind: {
	// The SDK package and the operation whose request is the kind's body.
	service!:   string
	operation!: string

	// The SDK type that describe output holds. Reading drops the members that it adds.
	described?: string

	naming!: {
		// The member that holds the AWS name. It may be omitted even where AWS requires it.
		field!:     string
		maxLength!: int

		// The rule that two resources with one name break, and the members that scope the name.
		uniqueRule?: string
		within?: [...string]
	}

	// What a reference may ask for, and the attribute that this stands for.
	attributes!: [string]: string

	// The files in rules/shared that apply to it.
	sharedRules!: [...string]
}

kinds: [string]: #Kind & {attributes: {arn: "arn", name: "name"}}

kinds: cluster: {
	service:   "ecs"
	operation: "CreateCluster"
	naming: {field: "clusterName", maxLength: 255, uniqueRule: "duplicate-name"}
	attributes: id: "arn"
	sharedRules: ["common", "tags"]
}

kinds: taskDefinition: {
	service:   "ecs"
	operation: "RegisterTaskDefinition"
	described: "TaskDefinition"
	naming: {field: "family", maxLength: 255}
	attributes: id: "arn"
	sharedRules: ["common", "tags"]
}

kinds: service: {
	service:   "ecs"
	operation: "CreateService"
	naming: {field: "serviceName", maxLength: 255, uniqueRule: "service-name-unique", within: ["cluster"]}
	attributes: id: "arn"
	sharedRules: ["common", "tags", "strategy"]
}

kinds: role: {
	service:   "iam"
	operation: "CreateRole"
	naming: {field: "roleName", maxLength: 64, uniqueRule: "duplicate-name"}
	attributes: id: "id"
	sharedRules: ["common", "tags"]
}

kinds: logGroup: {
	service:   "cloudwatchlogs"
	operation: "CreateLogGroup"
	naming: {field: "logGroupName", maxLength: 512, uniqueRule: "duplicate-name"}
	attributes: id: "name"
	sharedRules: ["common", "tag-map"]
}

// Kinds whose names are reserved. Using one is an error that says so.
planned: [
	"capacityProvider", "taskSet", "expressService", "daemon", "daemonTaskDefinition", "gateway",
	"instanceProfile", "securityGroup", "securityGroupRule", "launchTemplate", "autoScalingGroup",
	"loadBalancer", "listener", "listenerRule", "targetGroup", "scalableTarget", "scalingPolicy",
	"scheduledAction", "alarm", "namespace", "discoveryService", "schedule",
]
