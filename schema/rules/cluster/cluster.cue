// Clusters.
package rules

import "list"

// The cluster. The checker fills it in.
cluster: _

let strategy = cluster.defaultCapacityProviderStrategy
let exec = cluster.configuration.executeCommandConfiguration

rule: "ecs-name-format": {
	reason: "Service and cluster names hold 1 to 255 characters, all letters, digits, hyphens or underscores."
	fix:    "use 1 to 255 letters, digits, - and _"
	source: "ecs CreateServiceInput.serviceName, CreateClusterInput.clusterName, CreateCapacityProviderInput.name"
	out: [
		if cluster.clusterName !~ _ecsName {
			path: ["clusterName"]
			message: "\"\(cluster.clusterName)\" cannot name a cluster"
		},
	]
}

rule: "default-strategy-provider-associated": {
	reason: "A cluster's default strategy may name only providers associated with that cluster, FARGATE and FARGATE_SPOT included."
	fix:    "add it to capacityProviders"
	source: "ecs CreateClusterInput.capacityProviders"
	out: [
		if strategy != _|_ for i, item in strategy if !list.Contains(*cluster.capacityProviders | [], item.capacityProvider) {
			path: ["defaultCapacityProviderStrategy", i, "capacityProvider"]
			message: "the cluster does not have the capacity provider \(item.capacityProvider)"
		},
	]
}

rule: "strategy-single-base": {
	reason: "At most one entry in a strategy may have a base above 0."
	fix:    "keep base on one provider"
	source: "ecs CapacityProviderStrategyItem.base; recorded API error in https://github.com/badmintoncryer/cdk-preflight (pf-ecs-svc-capacity-provider-multiple-base)"
	out: [
		if strategy != _|_ for n, i in [for i, item in strategy if (*item.base | 0) > 0 {i}] if n > 0 {
			path: ["defaultCapacityProviderStrategy", i, "base"]
			message: "only one provider of a strategy can have a base"
		},
	]
}

rule: "strategy-bounds": {
	reason: "A strategy has at most 20 entries, each with a weight of 0 to 1000 and a base of 0 to 100000."
	fix:    "use a weight of 0 to 1000, and a base of 0 to 100000"
	source: "ecs CapacityProviderStrategyItem"
	out: [
		if strategy != _|_ if len(strategy) > 20 {
			path: ["defaultCapacityProviderStrategy"]
			message: "a strategy has at most 20 providers, not \(len(strategy))"
			fix:     "remove some"
		},
		if strategy != _|_ for i, item in strategy if item.weight != _|_ if item.weight < 0 || item.weight > 1000 {
			path: ["defaultCapacityProviderStrategy", i, "weight"]
			message: "a weight cannot be \(item.weight)"
		},
		if strategy != _|_ for i, item in strategy if item.base != _|_ if item.base < 0 || item.base > 100000 {
			path: ["defaultCapacityProviderStrategy", i, "base"]
			message: "a base cannot be \(item.base)"
		},
	]
}

rule: "cluster-exec-logging-override": {
	reason: "Exec logging OVERRIDE requires a logConfiguration, and logging NONE or DEFAULT forbids one."
	fix:    "set logging to OVERRIDE and give a logConfiguration, or do neither"
	source: "ecs ExecuteCommandConfiguration.logging; recorded API error in https://github.com/badmintoncryer/cdk-preflight (pf-ecs-cluster-execute-command-default-with-log-config)"
	out: [
		if exec.logging != _|_ if exec.logging == "OVERRIDE" if exec.logConfiguration == _|_ {
			path: ["configuration", "executeCommandConfiguration", "logConfiguration"]
			message: "logging OVERRIDE needs a logConfiguration"
		},
		if exec.logging != _|_ if exec.logging != "OVERRIDE" if exec.logConfiguration != _|_ {
			path: ["configuration", "executeCommandConfiguration", "logConfiguration"]
			message: "logging \(exec.logging) cannot have a logConfiguration"
		},
	]
}

rule: "cluster-setting-value": {
	reason: "containerInsights is enabled, enhanced or disabled."
	fix:    "use enabled, enhanced or disabled"
	source: "SDK ClusterSetting.Value"
	out: [
		if cluster.settings != _|_ for i, setting in cluster.settings if (*setting.value | "") !~ "^(?i)(enabled|enhanced|disabled)$" {
			path: ["settings", i, "value"]
			message: "containerInsights cannot be \"\(*setting.value | "")\""
		},
	]
}
