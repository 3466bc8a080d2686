// CPU, memory and swap.
package rules

import "list"

rule: "task-size-format": {
	fix:    "write CPU units or vCPU, as in 512 or 0.5 vCPU"
	source: "SDK RegisterTaskDefinitionInput.Cpu, Memory"
	out: [
		if task.cpu != _|_ if task.cpu !~ _digits {
			path: ["cpu"]
			message: "\"\(task.cpu)\" is not an amount of CPU"
		},
		if task.memory != _|_ if task.memory !~ _digits {
			path: ["memory"]
			message: "\"\(task.memory)\" is not an amount of memory"
			fix:     "write MiB or GB, as in 2048 or 2 GB"
		},
	]
}

rule: "task-cpu-range": {
	fix:    "use 128 to 196608 units, which is 0.125 to 192 vCPU"
	source: "SDK RegisterTaskDefinitionInput.Cpu"
	out: [
		if _ec2 || _external || len(_launchTypes) == 0 if task.cpu != _|_ if task.cpu =~ _digits if _cpu < 128 || _cpu > 196608 {
			path: ["cpu"]
			message: "a task cannot have \(task.cpu) CPU units"
		},
	]
}

_cpuSum: list.Sum([for c in task.containerDefinitions if c.cpu != _|_ {c.cpu}])
_limitSum: list.Sum([for c in task.containerDefinitions if c.memory != _|_ {c.memory}])
_reservationSum: list.Sum([for c in task.containerDefinitions if c.memoryReservation != _|_ {c.memoryReservation}])

rule: "cpu-sum": {
	fix:    "raise the task's cpu, or lower the containers'"
	source: "SDK ContainerDefinition.Cpu; https://github.com/aws/aws-cdk/issues/24629"
	out: [
		if task.cpu != _|_ if task.cpu =~ _digits if _cpuSum > _cpu {
			path: ["cpu"]
			message: "the containers' cpu adds up to \(_cpuSum), and the task has \(task.cpu)"
		},
	]
}

rule: "memory-required": {
	fix:    "set memory or memoryReservation on the container, or memory on the task"
	source: "SDK ContainerDefinition.MemoryReservation; https://github.com/klothoplatform/klotho/issues/892"
	out: [
		if task.memory == _|_ for i, c in task.containerDefinitions if c.memory == _|_ if c.memoryReservation == _|_ {
			path: ["containerDefinitions", i, "memory"]
			message: "neither the container nor the task says how much memory it needs"
		},
	]
}

rule: "memory-reservation-over-limit": {
	fix:    "lower memoryReservation, or raise memory"
	source: "SDK ContainerDefinition.Memory; https://github.com/badmintoncryer/cdk-preflight/tree/HEAD/rules/ecs/pf-ecs-container-memory-reservation"
	out: [
		for i, c in task.containerDefinitions if c.memory != _|_ if c.memoryReservation != _|_ if c.memoryReservation > c.memory {
			path: ["containerDefinitions", i, "memoryReservation"]
			message: "memoryReservation \(c.memoryReservation) is above the container's memory, \(c.memory)"
		},
	]
}

rule: "container-memory-over-task": {
	fix:    "raise the task's memory, or lower the container's"
	source: "SDK ContainerDefinition.Memory; https://github.com/pulumi/pulumi-awsx/issues/1220"
	out: [
		if task.memory != _|_ if task.memory =~ _digits for i, c in task.containerDefinitions if c.memory != _|_ if c.memory > _memory {
			path: ["containerDefinitions", i, "memory"]
			message: "the container's memory, \(c.memory), is above the task's, \(task.memory)"
		},
	]
}

rule: "memory-reservation-sum": {
	fix:    "raise the task's memory, or lower the reservations"
	source: "SDK ContainerDefinition.Memory"
	out: [
		if task.memory != _|_ if task.memory =~ _digits if _reservationSum > _memory {
			path: ["memory"]
			message: "the containers reserve \(_reservationSum) MiB, and the task has \(task.memory)"
		},
	]
}

rule: "memory-limit-sum": {
	severity: "warning"
	fix:      "raise the task's memory, or lower the containers'"
	source:   "SDK ContainerDefinition.Memory"
	out: [
		if task.memory != _|_ if task.memory =~ _digits if _limitSum > _memory
		if len([for c in task.containerDefinitions if c.memory != _|_ {true}]) > 1 {
			path: ["memory"]
			message: "the containers' memory adds up to \(_limitSum) MiB, and the task has \(task.memory)"
		},
	]
}

rule: "memory-minimum": {
	severity: "warning"
	fix:      "use at least 6; the unit is MiB"
	source:   "SDK ContainerDefinition.Memory"
	out: [
		for i, c in task.containerDefinitions if c.memory != _|_ if c.memory < 6 {
			path: ["containerDefinitions", i, "memory"]
			message: "Docker cannot start a container with \(c.memory) MiB"
		},
		for i, c in task.containerDefinitions if c.memoryReservation != _|_ if c.memoryReservation < 6 {
			path: ["containerDefinitions", i, "memoryReservation"]
			message: "Docker cannot reserve as little as \(c.memoryReservation) MiB"
		},
	]
}

rule: "swap-range": {
	fix:    "use 0 to 100"
	source: "SDK LinuxParameters.Swappiness, MaxSwap"
	out: [
		for i, c in task.containerDefinitions if c.linuxParameters.swappiness != _|_ if c.linuxParameters.swappiness < 0 || c.linuxParameters.swappiness > 100 {
			path: ["containerDefinitions", i, "linuxParameters", "swappiness"]
			message: "swappiness cannot be \(c.linuxParameters.swappiness)"
		},
		for i, c in task.containerDefinitions if c.linuxParameters.maxSwap != _|_ if c.linuxParameters.maxSwap < 0 {
			path: ["containerDefinitions", i, "linuxParameters", "maxSwap"]
			message: "maxSwap cannot be \(c.linuxParameters.maxSwap)"
			fix:     "use 0 for no swap, or a number of MiB"
		},
	]
}

rule: "swappiness-without-max-swap": {
	severity: "warning"
	fix:      "set maxSwap, or remove swappiness"
	source:   "SDK LinuxParameters.Swappiness"
	out: [
		for i, c in task.containerDefinitions if c.linuxParameters.swappiness != _|_ if c.linuxParameters.maxSwap == _|_ {
			path: ["containerDefinitions", i, "linuxParameters", "swappiness"]
			message: "swappiness has no effect without maxSwap"
		},
	]
}
