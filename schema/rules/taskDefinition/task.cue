// What the rules for task definitions share.
package rules

import (
	"list"
	"strconv"
	"strings"
)

// The task definition. The checker fills it in.
task: _

_launchTypes: *task.requiresCompatibilities | []
_fargate:          list.Contains(_launchTypes, "FARGATE")
_ec2:              list.Contains(_launchTypes, "EC2")
_external:         list.Contains(_launchTypes, "EXTERNAL")
_managedInstances: list.Contains(_launchTypes, "MANAGED_INSTANCES")

_system:  *task.runtimePlatform.operatingSystemFamily | "LINUX"
_windows: strings.HasPrefix(_system, "WINDOWS")

_networkMode: *task.networkMode | "bridge"

// The containers listen on the task's or the host's own ports, with no mapping between.
_sharesPorts: _networkMode == "awsvpc" || _networkMode == "host"

_containerNames: [for c in task.containerDefinitions if c.name != _|_ {c.name}]
_usesFirelens: len([for c in task.containerDefinitions if c.logConfiguration != _|_ if c.logConfiguration.logDriver == "awsfirelens" {true}]) > 0
_hasRouter: len([for c in task.containerDefinitions if c.firelensConfiguration != _|_ {true}]) > 0

// Reading has turned vCPU and GB into plain units, so a valid task size is digits.
_digits: "^[0-9]{1,9}$"
_cpu:    strconv.Atoi(task.cpu)
_memory: strconv.Atoi(task.memory)
