// What Windows containers cannot do.
package rules

import (
	"list"
	"strings"
)

rule: "windows-arm64": {
	reason: "A WINDOWS_* operating system family cannot be paired with ARM64."
	fix:    "use X86_64, or a Linux image"
	source: "SDK RuntimePlatform.CpuArchitecture; guide ecs-arm64"
	out: [
		if _windows if task.runtimePlatform.cpuArchitecture != _|_ if task.runtimePlatform.cpuArchitecture == "ARM64" {
			path: ["runtimePlatform", "cpuArchitecture"]
			message: "Windows tasks cannot run on ARM64"
		},
	]
}

rule: "windows-container-params": {
	reason: "A Windows container cannot use linuxParameters, a numeric user (uid or uid:gid; an account name is fine), a non-empty ulimits, systemControls, links, dnsServers, dnsSearchDomains or extraHosts, a GPU, or a true privileged, readonlyRootFilesystem or disableNetworking."
	fix:    "remove it, or use a Linux image"
	source: "SDK ContainerDefinition, SystemControl; guide windows_task_definitions, ecs-gpu; Security Hub ECS.21; https://github.com/aws/aws-cdk/pull/37346"
	out: [
		if _windows for i, c in task.containerDefinitions
		for field, given in {
			linuxParameters:  c.linuxParameters != _|_
			ulimits:          c.ulimits != _|_
			systemControls:   c.systemControls != _|_
			links:            c.links != _|_
			dnsServers:       c.dnsServers != _|_
			dnsSearchDomains: c.dnsSearchDomains != _|_
			extraHosts:       c.extraHosts != _|_
		} if given {
			path: ["containerDefinitions", i, field]
			message: "a Windows container cannot have \(field)"
		},
		if _windows for i, c in task.containerDefinitions
		for field, on in {
			privileged:             *c.privileged | false
			readonlyRootFilesystem: *c.readonlyRootFilesystem | false
			disableNetworking:      *c.disableNetworking | false
		} if on {
			path: ["containerDefinitions", i, field]
			message: "a Windows container cannot turn on \(field)"
		},
		if _windows for i, c in task.containerDefinitions if c.user != _|_ if c.user =~ "^[0-9]+(:[0-9]+)?$" {
			path: ["containerDefinitions", i, "user"]
			message: "a Windows container cannot run as the numeric user \(c.user)"
			fix:     "use an account name, such as ContainerUser"
		},
		if _windows for i, c in task.containerDefinitions if c.resourceRequirements != _|_ for j, r in c.resourceRequirements if r.type == "GPU" {
			path: ["containerDefinitions", i, "resourceRequirements", j]
			message: "a Windows container cannot have a GPU"
		},
	]
}

rule: "windows-task-params": {
	reason: "A Windows task cannot set pidMode, ipcMode or proxyConfiguration."
	fix:    "remove it, or use a Linux image"
	source: "SDK RegisterTaskDefinitionInput.PidMode, IpcMode; guide windows_task_definitions"
	out: [
		if _windows
		for field, given in {pidMode: task.pidMode != _|_, ipcMode: task.ipcMode != _|_, proxyConfiguration: task.proxyConfiguration != _|_}
		if given {
			path: [field]
			message: "a Windows task cannot set \(field)"
		},
	]
}

rule: "windows-network-mode": {
	reason: "A Windows task either omits networkMode or sets it to awsvpc."
	fix:    "use awsvpc, or leave networkMode out for Windows' own NAT network"
	source: "SDK RegisterTaskDefinitionInput.NetworkMode; https://github.com/aws/aws-cdk/pull/4317"
	out: [
		if _windows if task.networkMode != _|_ if task.networkMode != "awsvpc" {
			path: ["networkMode"]
			message: "a Windows task cannot use the network mode \(task.networkMode)"
		},
	]
}

rule: "windows-firelens": {
	reason: "A Windows task cannot use a FireLens router or the awsfirelens log driver."
	fix:    "log with the awslogs driver"
	source: "guide using_firelens, AWS_Fargate"
	out: [
		if _windows for i, c in task.containerDefinitions if c.firelensConfiguration != _|_ {
			path: ["containerDefinitions", i, "firelensConfiguration"]
			message: "a Windows task cannot have a FireLens router"
		},
		if _windows for i, c in task.containerDefinitions if c.logConfiguration != _|_ if c.logConfiguration.logDriver == "awsfirelens" {
			path: ["containerDefinitions", i, "logConfiguration", "logDriver"]
			message: "a Windows container cannot use the awsfirelens log driver"
		},
	]
}

rule: "fargate-windows-size": {
	reason: "A Windows task on FARGATE must have 1024, 2048 or 4096 CPU units."
	fix:    "use 1024, 2048 or 4096"
	source: "SDK RegisterTaskDefinitionInput.Memory; guide task-cpu-memory-error"
	out: [
		if _windows if _fargate if task.cpu != _|_ if task.cpu =~ _digits if !list.Contains([1024, 2048, 4096], _cpu) {
			path: ["cpu"]
			message: "Windows on Fargate does not offer \(task.cpu) CPU units"
		},
	]
}

rule: "fargate-windows-family": {
	reason: "FARGATE does not offer WINDOWS_SERVER_2016_FULL, WINDOWS_SERVER_2004_CORE or WINDOWS_SERVER_20H2_CORE."
	fix:    "use a WINDOWS_SERVER_2019 or WINDOWS_SERVER_2022 family"
	source: "guide AWS_Fargate, platform-windows-fargate"
	out: [
		if _fargate if list.Contains(["WINDOWS_SERVER_2016_FULL", "WINDOWS_SERVER_2004_CORE", "WINDOWS_SERVER_20H2_CORE"], _system) {
			path: ["runtimePlatform", "operatingSystemFamily"]
			message: "Fargate does not offer \(_system)"
		},
	]
}

rule: "fargate-windows-efs": {
	reason: "A Windows task on FARGATE cannot have an EFS volume."
	fix:    "remove the volume, or use a Linux image"
	source: "guide AWS_Fargate"
	out: [
		if _windows if _fargate if task.volumes != _|_ for i, v in task.volumes if v.efsVolumeConfiguration != _|_ {
			path: ["volumes", i, "efsVolumeConfiguration"]
			message: "Windows on Fargate cannot mount EFS"
		},
	]
}

rule: "fsx-windows-ec2-only": {
	reason: "An FSx for Windows volume cannot be used with FARGATE or with the LINUX operating system family."
	fix:    "run the task on Windows instances in EC2, or use EFS"
	source: "guide wfsx-volumes"
	out: [
		if task.volumes != _|_ for i, v in task.volumes if v.fsxWindowsFileServerVolumeConfiguration != _|_
		if _fargate || (task.runtimePlatform.operatingSystemFamily != _|_ && !_windows) {
			path: ["volumes", i, "fsxWindowsFileServerVolumeConfiguration"]
			message: "only a Windows task on EC2 can mount FSx for Windows"
		},
	]
}

rule: "fargate-windows-port-3150": {
	severity: "warning"
	reason:   "Port 3150 is documented as reserved for Windows on FARGATE."
	fix:      "listen on another port"
	source:   "guide task_definition_parameters"
	out: [
		if _windows if _fargate for i, c in task.containerDefinitions if c.portMappings != _|_ for j, p in c.portMappings
		if p.containerPort != _|_ if p.containerPort == 3150 {
			path: ["containerDefinitions", i, "portMappings", j, "containerPort"]
			message: "Windows on Fargate reserves port 3150"
		},
	]
}

rule: "fargate-windows-2025": {
	severity: "warning"
	reason:   "The WINDOWS_SERVER_2025 families are in the API but not in the documented list of FARGATE platforms."
	fix:      "check that your region offers it, or use a WINDOWS_SERVER_2022 family"
	source:   "SDK OSFamily; guide platform-windows-fargate"
	out: [
		if _fargate if strings.HasPrefix(_system, "WINDOWS_SERVER_2025") {
			path: ["runtimePlatform", "operatingSystemFamily"]
			message: "\(_system) is not among Fargate's documented platforms"
		},
	]
}

rule: "windows-task-size-ignored": {
	severity: "warning"
	reason:   "Task-level cpu and memory have no effect for Windows on EC2."
	fix:      "size each container instead"
	source:   "SDK RegisterTaskDefinitionInput.Cpu, Memory"
	out: [
		if _windows if !_fargate if _ec2 || _networkMode != "awsvpc" for field, given in {cpu: task.cpu != _|_, memory: task.memory != _|_} if given {
			path: [field]
			message: "the task's \(field) has no effect for Windows on EC2"
		},
	]
}

rule: "windows-docker-volume": {
	severity: "warning"
	reason:   "The SDK allows Docker volumes on Windows with the local driver only, while the guide lists them as unsupported."
	fix:      "use a bind mount, or keep to the local driver"
	source:   "SDK Volume.DockerVolumeConfiguration; guide windows_task_definitions"
	out: [
		if _windows if task.volumes != _|_ for i, v in task.volumes if v.dockerVolumeConfiguration != _|_ {
			path: ["volumes", i, "dockerVolumeConfiguration"]
			message: "Docker volumes may not work on Windows"
		},
	]
}

rule: "windows-memory-reservation": {
	severity: "warning"
	reason:   "memoryReservation is documented as unsupported on Windows although the API accepts it."
	fix:      "set memory instead"
	source:   "guide task_definition_parameters; https://github.com/aws/aws-cdk/issues/20785"
	out: [
		if _windows for i, c in task.containerDefinitions if c.memoryReservation != _|_ {
			path: ["containerDefinitions", i, "memoryReservation"]
			message: "Windows does not support memoryReservation"
		},
	]
}
