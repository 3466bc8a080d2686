// CPU, memory and swap.
package rules

import "list"

rule: "task-size-format": {
	reason: "Task cpu is a whole number of units or a number followed by vCPU, and task memory is a whole number of MiB or a number followed by GB, with an optional space and either letter case."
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
	reason: "On EC2 and EXTERNAL the task's cpu must be from 128 to 196608 units (0.125 to 192 vCPU)."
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
	reason: "The containers' cpu values cannot add up to more than the task's cpu (equal is accepted)."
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
	reason: "Without task-level memory, every container needs memory or memoryReservation."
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
	reason: "A container's memoryReservation cannot exceed its memory (equal is accepted)."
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
	reason: "No container's memory may exceed the task's memory."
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
	reason: "The containers' memoryReservation values cannot add up to more than the task's memory."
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
	reason:   "The containers' hard memory limits add up to more than the task's memory; the SDK speaks only of reserved memory, so this may be accepted."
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
	reason:   "Docker 20.10 and later needs at least 6 MiB for a container."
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
	reason: "swappiness is 0 to 100 and maxSwap is 0 or more."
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
	reason:   "swappiness is ignored unless maxSwap is set."
	fix:      "set maxSwap, or remove swappiness"
	source:   "SDK LinuxParameters.Swappiness"
	out: [
		for i, c in task.containerDefinitions if c.linuxParameters.swappiness != _|_ if c.linuxParameters.maxSwap == _|_ {
			path: ["containerDefinitions", i, "linuxParameters", "swappiness"]
			message: "swappiness has no effect without maxSwap"
		},
	]
}
