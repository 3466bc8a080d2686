// What the SDK's source does not say about members. The generator writes it into the shapes.
package kinds

#Member: {
	// CUE that replaces the SDK's type, or gives the type of a member that a later call takes.
	type?: string

	// The member is not in the Create request: a later call takes it.
	later?: true

	// What a reference may name, as kind.attribute. The first of each kind is the implied one.
	ref?: [...string]

	// The same, for single keys of a map.
	refByKey?: [string]: string

	// The fields that hold the key and the value, where either a list or a map may be written.
	pairs?: [string, string]

	// The order of the list means nothing to AWS.
	unordered?: true

	// The whole list may be deferred.
	ids?: true

	// The rule that writing a map breaks.
	orderRule?: string

	// A larger unit that may be written, and how many of the plain unit it is.
	unit?: {suffix!: string, factor!: int}
}

// What goes before the name of an SDK type to keep the services apart.
prefixes: {ecs: "", iam: "IAM", cloudwatchlogs: "Logs"}

// Definitions whose plain name belongs to a kind.
renames: LoadBalancer: "ServiceLoadBalancer"

_role: ref: ["role.arn", "role.name"]
_roleARN: ref: ["role.arn"]
_tags: pairs: ["key", "value"]
_variables: pairs: ["name", "value"]
_secrets: pairs: ["name", "valueFrom"]
_set: unordered: true
_ids: {unordered: true, ids: true}
_text: type: "#Text"

// By definition, then member.
members: [string]: [string]: #Member
members: {
	Cluster: {capacityProviders: _ids, defaultCapacityProviderStrategy: _set, settings: _set, tags: _tags}
	ExecuteCommandLogConfiguration: cloudWatchLogGroupName: ref: ["logGroup.name"]

	TaskDefinition: {
		cpu: {type: "#Text", unit: {suffix: "vCPU", factor: 1024}}
		memory: {type: "#Text", unit: {suffix: "GB", factor: 1024}}
		executionRoleArn:        _role
		taskRoleArn:             _role
		placementConstraints:    _set
		requiresCompatibilities: _set
		volumes:                 _set
		tags:                    _tags
	}
	ContainerDefinition: {
		environment: _variables
		secrets:     _secrets
		dnsServers: ids:       true
		dnsSearchDomains: ids: true
	}
	LogConfiguration: {
		options: refByKey: {"awslogs-group": "logGroup.name", log_group_name: "logGroup.name"}
		secretOptions: _secrets
	}
	ProxyConfiguration: properties: _variables
	KeyValuePair: value:            _text
	SystemControl: value:           _text
	Tag: value:                     _text

	Service: {
		cluster: ref: ["cluster.name", "cluster.arn"]
		taskDefinition: ref: ["taskDefinition.arn"]
		placementStrategy: orderRule: "placement-strategy-is-list"
		role:                     _role
		capacityProviderStrategy: _set
		loadBalancers:            _set
		placementConstraints:     _set
		vpcLatticeConfigurations: _set
		tags:                     _tags
	}
	AdvancedConfiguration: roleArn: _roleARN
	AwsVpcConfiguration: {subnets: _ids, securityGroups: _ids}
	DeploymentAlarms: alarmNames:                  _ids
	DeploymentConfiguration: lifecycleHooks:       _set
	DeploymentLifecycleHook: roleArn:              _roleARN
	EBSTagSpecification: tags:                     _tags
	ServiceConnectTlsConfiguration: roleArn:       _roleARN
	ServiceManagedEBSVolumeConfiguration: roleArn: _roleARN
	VpcLatticeConfiguration: roleArn:              _roleARN

	Role: {
		assumeRolePolicyDocument: {type: "#Document", ref: ["*.arn"]}
		managedPolicyArns: {later: true, type: "[...#String]", _set}
		policies: {later: true, type: "[...#RolePolicy]", _set}
		tags: _tags
	}
	IAMTag: value: _text

	LogGroup: {
		retentionInDays: {later: true, type: "#Int32"}
		tags: _tags
	}
}
