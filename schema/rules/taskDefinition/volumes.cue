// Volumes and mount points.
package rules

import (
	"list"
	"strings"
)

_volumeNames: [if task.volumes != _|_ for v in task.volumes if v.name != _|_ {v.name}]

rule: "mount-volume": {
	fix:    "add the volume to the task's volumes, or correct the name"
	source: "SDK MountPoint.SourceVolume"
	out: [
		for i, c in task.containerDefinitions if c.mountPoints != _|_ for j, mount in c.mountPoints
		if !list.Contains(_volumeNames, *mount.sourceVolume | "") {
			path: ["containerDefinitions", i, "mountPoints", j, "sourceVolume"]
			message: "the task has no volume \"\(*mount.sourceVolume | "")\""
		},
	]
}

rule: "mount-path-duplicate": {
	fix:    "mount each volume at a path of its own"
	source: "https://github.com/terraform-aws-modules/terraform-aws-ecs/issues/153"
	out: [
		for i, c in task.containerDefinitions if c.mountPoints != _|_
		for j in (_repeats & {keys: [for k, mount in c.mountPoints {*mount.containerPath | "none at \(k)"}]}).at {
			path: ["containerDefinitions", i, "mountPoints", j, "containerPath"]
			message: "the container mounts two volumes at \(c.mountPoints[j].containerPath)"
		},
	]
}

rule: "volume-single-type": {
	fix:    "keep one"
	source: "SDK Volume; https://github.com/cloudposse/terraform-aws-ecs-alb-service-task/pull/159"
	out: [
		if task.volumes != _|_ for i, v in task.volumes
		let types = [
			for field, given in {
				host:                                    v.host != _|_
				dockerVolumeConfiguration:               v.dockerVolumeConfiguration != _|_
				efsVolumeConfiguration:                  v.efsVolumeConfiguration != _|_
				s3filesVolumeConfiguration:              v.s3filesVolumeConfiguration != _|_
				fsxWindowsFileServerVolumeConfiguration: v.fsxWindowsFileServerVolumeConfiguration != _|_
				configuredAtLaunch:                      *v.configuredAtLaunch | false
			} if given {field},
		]
		if len(types) > 1 {
			path: ["volumes", i]
			message: "a volume is of one type, and this one has \(strings.Join(types, " and "))"
		},
	]
}

_launchVolumes: [if task.volumes != _|_ for i, v in task.volumes if *v.configuredAtLaunch | false {i}]

rule: "launch-volume-count": {
	fix:    "keep configuredAtLaunch on one volume"
	source: "SDK Volume.ConfiguredAtLaunch"
	out: [
		for n, i in _launchVolumes if n > 0 {
			path: ["volumes", i, "configuredAtLaunch"]
			message: "only one volume of a task can be configured at launch"
		},
	]
}

_mountedVolumes: [
	for c in task.containerDefinitions if c.mountPoints != _|_
	for mount in c.mountPoints if mount.sourceVolume != _|_ {mount.sourceVolume},
]

rule: "launch-volume-unmounted": {
	fix:    "add it to a container's mountPoints"
	source: "https://github.com/badmintoncryer/cdk-preflight/tree/HEAD/rules/ecs/pf-ecs-volume-not-referenced"
	out: [
		if task.volumes != _|_ for i, v in task.volumes if v.configuredAtLaunch != _|_ if v.configuredAtLaunch
		if v.name != _|_ if !list.Contains(_mountedVolumes, v.name) {
			path: ["volumes", i, "configuredAtLaunch"]
			message: "no container mounts \(v.name), which is configured at launch"
		},
	]
}

rule: "efs-transit-encryption": {
	fix:    "set transitEncryption to ENABLED"
	source: "SDK EFSAuthorizationConfig; https://github.com/badmintoncryer/cdk-preflight/tree/HEAD/rules/ecs/pf-ecs-efs-transit-encryption-port-without-encryption"
	out: [
		if task.volumes != _|_ for i, v in task.volumes if v.efsVolumeConfiguration != _|_
		let efs = v.efsVolumeConfiguration
		if (*efs.transitEncryption | "DISABLED") == "DISABLED"
		for reason, applies in {
			"IAM authorization":   (*efs.authorizationConfig.iam | "DISABLED") == "ENABLED"
			"an access point":     efs.authorizationConfig.accessPointId != _|_
			transitEncryptionPort: efs.transitEncryptionPort != _|_
		} if applies {
			path: ["volumes", i, "efsVolumeConfiguration", "transitEncryption"]
			message: "an EFS volume with \(reason) needs transit encryption"
		},
	]
}

rule: "access-point-root": {
	fix:    "remove rootDirectory: the access point sets it"
	source: "SDK EFSVolumeConfiguration.RootDirectory, S3FilesVolumeConfiguration.RootDirectory"
	out: [
		if task.volumes != _|_ for i, v in task.volumes if v.efsVolumeConfiguration.authorizationConfig.accessPointId != _|_
		if (*v.efsVolumeConfiguration.rootDirectory | "/") != "/" {
			path: ["volumes", i, "efsVolumeConfiguration", "rootDirectory"]
			message: "with an access point, rootDirectory can only be /"
		},
		if task.volumes != _|_ for i, v in task.volumes if v.s3filesVolumeConfiguration.accessPointArn != _|_
		if (*v.s3filesVolumeConfiguration.rootDirectory | "/") != "/" {
			path: ["volumes", i, "s3filesVolumeConfiguration", "rootDirectory"]
			message: "with an access point, rootDirectory can only be /"
		},
	]
}

rule: "volume-task-role": {
	fix:    "set taskRoleArn to a role that may mount it"
	source: "SDK EFSAuthorizationConfig.Iam, S3FilesVolumeConfiguration; https://github.com/aws/amazon-ecs-agent/issues/4714"
	out: [
		if task.taskRoleArn == _|_ if task.volumes != _|_ for v in task.volumes
		if v.efsVolumeConfiguration.authorizationConfig.iam != _|_ if v.efsVolumeConfiguration.authorizationConfig.iam == "ENABLED" {
			path: ["taskRoleArn"]
			message: "an EFS volume with IAM authorization needs a task role"
		},
		if task.taskRoleArn == _|_ if task.volumes != _|_ for v in task.volumes if v.s3filesVolumeConfiguration != _|_ {
			path: ["taskRoleArn"]
			message: "an S3 Files volume needs a task role"
		},
	]
}

rule: "docker-volume-autoprovision": {
	fix:    "set scope to shared, or remove autoprovision"
	source: "guide task_definition_parameters"
	out: [
		if task.volumes != _|_ for i, v in task.volumes if v.dockerVolumeConfiguration.autoprovision != _|_ if v.dockerVolumeConfiguration.autoprovision
		if v.dockerVolumeConfiguration.scope != _|_ if v.dockerVolumeConfiguration.scope == "task" {
			path: ["volumes", i, "dockerVolumeConfiguration", "autoprovision"]
			message: "autoprovision is for shared Docker volumes, and this one has the scope task"
		},
	]
}
