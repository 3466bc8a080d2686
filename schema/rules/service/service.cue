// What the rules for services share.
package rules

import "list"

// The service. The checker fills it in. Where a field refers to a resource of the stack,
// field.$KIND is that resource's body.
service: _

// The capacity providers that the service runs on: its own, or else its cluster's default ones.
_providers: [
	if service.capacityProviderStrategy != _|_ for item in service.capacityProviderStrategy {item.capacityProvider},
	if service.capacityProviderStrategy == _|_ if service.launchType == _|_ if service.cluster.$cluster.defaultCapacityProviderStrategy != _|_
	for item in service.cluster.$cluster.defaultCapacityProviderStrategy {item.capacityProvider},
]

_fargate: (*service.launchType | "") == "FARGATE" || list.Contains(_providers, "FARGATE") || list.Contains(_providers, "FARGATE_SPOT")
_daemon:  (*service.schedulingStrategy | "REPLICA") == "DAEMON"
