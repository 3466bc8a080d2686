// Where a service's tasks are placed. The shape check reports placement-strategy-is-list.
package rules

import "list"

rule: "placement-strategy-max": {
	fix:    "keep the five that matter most"
	source: "ecs CreateServiceInput.placementStrategy"
	out: [
		if service.placementStrategy != _|_ if len(service.placementStrategy) > 5 {
			path: ["placementStrategy"]
			message: "a service has at most 5 placement strategies, not \(len(service.placementStrategy))"
		},
	]
}

rule: "placement-strategy-field": {
	fix:    "remove field"
	source: "ecs PlacementStrategy.field; recorded API error in https://github.com/badmintoncryer/cdk-preflight (pf-ecs-svc-binpack-field, pf-ecs-svc-random-with-field)"
	out: [
		if service.placementStrategy != _|_ for i, s in service.placementStrategy if s.type != _|_
		if s.type == "binpack" if (*s.field | "") !~ "^(?i)(cpu|memory)$" {
			path: ["placementStrategy", i, "field"]
			message: "binpack cannot pack by \"\(*s.field | "")\""
			fix:     "set field to cpu or memory"
		},
		if service.placementStrategy != _|_ for i, s in service.placementStrategy if s.type != _|_
		if s.type == "spread" if (*s.field | "") !~ "^(?i)(instanceId|host|attribute:.+)$" {
			path: ["placementStrategy", i, "field"]
			message: "spread cannot spread by \"\(*s.field | "")\""
			fix:     "set field to instanceId, host, or an attribute such as attribute:ecs.availability-zone"
		},
		if service.placementStrategy != _|_ for i, s in service.placementStrategy if s.type != _|_
		if s.type == "random" if s.field != _|_ {
			path: ["placementStrategy", i, "field"]
			message: "random takes no field"
		},
	]
}

_constraintCount: list.Sum([
	if service.placementConstraints != _|_ {len(service.placementConstraints)},
	if service.taskDefinition.$taskDefinition.placementConstraints != _|_ {len(service.taskDefinition.$taskDefinition.placementConstraints)},
])

rule: "placement-constraint-max": {
	fix:    "join some of the expressions with and"
	source: "ecs CreateServiceInput.placementConstraints"
	out: [
		if service.placementConstraints != _|_ if _constraintCount > 10 {
			path: ["placementConstraints"]
			message: "a service and its task definition have at most 10 placement constraints between them, not \(_constraintCount)"
		},
	]
}

rule: "distinct-instance-no-expression": {
	fix:    "remove expression, or move it to a memberOf constraint"
	source: "ecs PlacementConstraint.expression"
	out: [
		if service.placementConstraints != _|_ for i, constraint in service.placementConstraints
		if constraint.expression != _|_ if constraint.type != _|_ if constraint.type == "distinctInstance" {
			path: ["placementConstraints", i, "expression"]
			message: "distinctInstance takes no expression"
		},
	]
}

rule: "fargate-no-placement": {
	fix:    "remove it: Fargate spreads tasks over zones by itself"
	source: "ecs PlacementConstraint; guide: task-placement"
	out: [
		if service.placementStrategy != _|_ if _fargate {
			path: ["placementStrategy"]
			message: "a service on Fargate cannot have a placement strategy"
		},
		if service.placementConstraints != _|_ if _fargate {
			path: ["placementConstraints"]
			message: "a service on Fargate cannot have placement constraints"
		},
	]
}

rule: "daemon-no-replica-fields": {
	fix:    "remove it: a daemon runs one task on each instance"
	source: "ecs CreateService; https://github.com/kayac/ecspresso/pull/20; https://github.com/kayac/ecspresso/pull/402"
	out: [
		if _daemon
		for field, given in {
			desiredCount:         service.desiredCount != _|_
			placementStrategy:    service.placementStrategy != _|_
			volumeConfigurations: service.volumeConfigurations != _|_
		} if given {
			path: [field]
			message: "a DAEMON service cannot set \(field)"
		},
	]
}
