# Every field that all three targets can express. With newer.yaml and api-only.yaml it covers
# the schema, which TestTheStacksCoverEveryField checks.
cluster:
  main:
    clusterName: portable
    capacityProviders: [FARGATE, FARGATE_SPOT]
    defaultCapacityProviderStrategy:
      - {capacityProvider: FARGATE, base: 1, weight: 2}
      - {capacityProvider: FARGATE_SPOT, weight: 3}
    configuration:
      executeCommandConfiguration:
        kmsKeyId: arn:aws:kms:us-east-1:123456789012:key/00000000-0000-4000-8000-000000000001
        logging: OVERRIDE
        logConfiguration:
          cloudWatchEncryptionEnabled: true
          cloudWatchLogGroupName: {$ref: logGroup.app}
          s3BucketName: exec-logs
          s3EncryptionEnabled: true
          s3KeyPrefix: exec/
      managedStorageConfiguration:
        fargateEphemeralStorageKmsKeyId: arn:aws:kms:us-east-1:123456789012:key/00000000-0000-4000-8000-000000000002
        kmsKeyId: arn:aws:kms:us-east-1:123456789012:key/00000000-0000-4000-8000-000000000003
    serviceConnectDefaults: {namespace: "arn:aws:servicediscovery:us-east-1:123456789012:namespace/ns-portable"}
    settings: [{name: containerInsights, value: enhanced}]
    tags: {Team: retail}

logGroup:
  app:
    logGroupName: /portable/app
    deletionProtectionEnabled: true
    kmsKeyId: arn:aws:kms:us-east-1:123456789012:key/00000000-0000-4000-8000-000000000004
    logGroupClass: INFREQUENT_ACCESS
    retentionInDays: 14
    tags: {Team: retail}

role:
  task:
    roleName: portable-task
    path: /portable/
    description: What the tasks may do.
    maxSessionDuration: 7200
    permissionsBoundary: arn:aws:iam::aws:policy/PowerUserAccess
    assumeRolePolicyDocument:
      Version: 2012-10-17
      Statement: [{Effect: Allow, Principal: {Service: ecs-tasks.amazonaws.com}, Action: "sts:AssumeRole"}]
    managedPolicyArns:
      - arn:aws:iam::aws:policy/service-role/AmazonECSTaskExecutionRolePolicy
      - arn:aws:iam::aws:policy/AWSXRayDaemonWriteAccess
    policies:
      - policyName: home
        policyDocument:
          Version: 2012-10-17
          Statement: [{Effect: Allow, Action: "s3:GetObject", Resource: "arn:aws:s3:::homes/${aws:userid}/*"}]
      - policyName: logs
        policyDocument:
          Version: 2012-10-17
          Statement: [{Effect: Allow, Action: "logs:DescribeLogStreams", Resource: [{$ref: logGroup.app}]}]
    tags: {Team: retail}

taskDefinition:
  bridge:
    family: portable-bridge
    requiresCompatibilities: [EC2]
    networkMode: bridge
    ipcMode: task
    pidMode: task
    executionRoleArn: {$ref: role.task}
    taskRoleArn: {$ref: role.task}
    placementConstraints: [{type: memberOf, expression: "attribute:ecs.os-type == linux"}]
    tags: {Team: retail}
    volumes:
      - {name: host, host: {sourcePath: /srv/data}}
      - name: docker
        dockerVolumeConfiguration: {scope: shared, autoprovision: true, driver: local, driverOpts: {type: tmpfs}, labels: {Owner: retail}}
      - {name: scratch, dockerVolumeConfiguration: {scope: task}}
    containerDefinitions:
      - name: web
        image: ghcr.io/example/web:1.0
        cpu: 256
        memory: 512
        memoryReservation: 256
        essential: true
        entryPoint: [sh, -c]
        command: [z-first, a-second]
        workingDirectory: /app
        user: "1000"
        hostname: web
        links: ["init:setup"]
        dependsOn: [{containerName: init, condition: SUCCESS}]
        volumesFrom: [{sourceContainer: init, readOnly: true}]
        mountPoints: [{sourceVolume: host, containerPath: /data, readOnly: true}]
        portMappings:
          - {name: http, containerPort: 8080, hostPort: 80, protocol: tcp, appProtocol: http2}
          - {containerPortRange: 9000-9010, protocol: udp}
        dnsServers: [10.0.0.3, 10.0.0.2]
        dnsSearchDomains: [z.internal, a.internal]
        extraHosts: [{hostname: db, ipAddress: 10.0.0.9}]
        dockerLabels: {Team_Name: retail}
        dockerSecurityOptions: [no-new-privileges]
        environment: {MODE: live, EMPTY: ""}
        environmentFiles: [{type: s3, value: "arn:aws:s3:::config/web.env"}]
        secrets: {TOKEN: "arn:aws:ssm:us-east-1:123456789012:parameter/token"}
        repositoryCredentials: {credentialsParameter: "arn:aws:secretsmanager:us-east-1:123456789012:secret:ghcr-AbCdEf"}
        healthCheck: {command: [CMD, /healthy], interval: 10, timeout: 4, retries: 2, startPeriod: 20}
        restartPolicy: {enabled: true, ignoredExitCodes: [3, 1], restartAttemptPeriod: 90}
        startTimeout: 40
        stopTimeout: 50
        interactive: true
        pseudoTerminal: true
        privileged: true
        readonlyRootFilesystem: true
        versionConsistency: disabled
        resourceRequirements: [{type: GPU, value: 1}]
        systemControls: [{namespace: net.core.somaxconn, value: 1024}]
        ulimits: [{name: nofile, softLimit: 1024, hardLimit: 4096}]
        linuxParameters:
          capabilities: {add: [NET_ADMIN], drop: [MKNOD]}
          devices: [{hostPath: /dev/fuse, containerPath: /dev/fuse0, permissions: [read, write]}]
          initProcessEnabled: true
          maxSwap: 100
          swappiness: 10
          sharedMemorySize: 64
          tmpfs: [{containerPath: /tmp, size: 32, mountOptions: [noexec]}]
        logConfiguration:
          logDriver: awsfirelens
          options: {Name: datadog}
          secretOptions: {apikey: "arn:aws:ssm:us-east-1:123456789012:parameter/datadog"}
      - {name: init, image: busybox, memory: 32, essential: false, disableNetworking: true}
      - name: router
        image: amazon/aws-for-fluent-bit:stable
        memory: 64
        firelensConfiguration: {type: fluentbit, options: {enable-ecs-log-metadata: true}}
  fargate:
    family: portable-fargate
    requiresCompatibilities: [FARGATE]
    networkMode: awsvpc
    cpu: 1 vCPU
    memory: 2 GB
    enableFaultInjection: true
    ephemeralStorage: {sizeInGiB: 30}
    runtimePlatform: {cpuArchitecture: ARM64, operatingSystemFamily: LINUX}
    taskRoleArn: {$ref: role.task}
    proxyConfiguration:
      type: APPMESH
      containerName: app
      properties: {AppPorts: 8080, ProxyIngressPort: 15000, ProxyEgressPort: 15001, IgnoredUID: 1337}
    volumes:
      - {name: ebs, configuredAtLaunch: true}
      - name: efs
        efsVolumeConfiguration:
          fileSystemId: fs-0123456789abcdef0
          transitEncryption: ENABLED
          transitEncryptionPort: 2999
          authorizationConfig: {accessPointId: fsap-0123456789abcdef0, iam: ENABLED}
      - {name: efs-root, efsVolumeConfiguration: {fileSystemId: fs-0123456789abcdef1, rootDirectory: /app}}
    containerDefinitions:
      - name: app
        image: ghcr.io/example/app:1.0
        portMappings: [{name: http, containerPort: 8080}]
        mountPoints: [{sourceVolume: ebs, containerPath: /ebs}]
  files:
    family: portable-files
    taskRoleArn: {$ref: role.task}
    volumes:
      - name: point
        s3filesVolumeConfiguration:
          fileSystemArn: arn:aws:s3files:us-east-1:123456789012:file-system/fs-0123456789abcdef0
          accessPointArn: arn:aws:s3files:us-east-1:123456789012:file-system/fs-0123456789abcdef0/access-point/fsap-0123456789abcdef0
          transitEncryptionPort: 2998
      - name: folder
        s3filesVolumeConfiguration: {fileSystemArn: "arn:aws:s3files:us-east-1:123456789012:file-system/fs-0123456789abcdef1", rootDirectory: /app}
    containerDefinitions: [{name: app, image: busybox, memory: 64}]
  windows:
    family: portable-windows
    runtimePlatform: {operatingSystemFamily: WINDOWS_SERVER_2022_CORE}
    volumes:
      - name: share
        fsxWindowsFileServerVolumeConfiguration:
          fileSystemId: fs-0123456789abcdef2
          rootDirectory: \share
          authorizationConfig: {credentialsParameter: "arn:aws:ssm:us-east-1:123456789012:parameter/ad", domain: corp.example.com}
    containerDefinitions:
      - {name: iis, image: mcr.microsoft.com/windows/servercore/iis, memory: 1024, credentialSpecs: ["credentialspec:arn:aws:s3:::config/gmsa.json"]}

service:
  canary:
    serviceName: canary
    cluster: {$ref: cluster.main}
    taskDefinition: {$ref: taskDefinition.fargate}
    desiredCount: 3
    capacityProviderStrategy: [{capacityProvider: FARGATE, base: 1, weight: 1}, {capacityProvider: FARGATE_SPOT, weight: 4}]
    platformVersion: 1.4.0
    availabilityZoneRebalancing: ENABLED
    enableECSManagedTags: true
    enableExecuteCommand: true
    healthCheckGracePeriodSeconds: 45
    propagateTags: SERVICE
    schedulingStrategy: REPLICA
    deploymentController: {type: ECS}
    tags: {Team: retail}
    networkConfiguration: &network
      awsvpcConfiguration:
        subnets: [subnet-0123456789abcdef1, subnet-0123456789abcdef0]
        securityGroups: [sg-0123456789abcdef0]
        assignPublicIp: ENABLED
    deploymentConfiguration:
      strategy: CANARY
      maximumPercent: 150
      minimumHealthyPercent: 50
      bakeTimeInMinutes: 7
      canaryConfiguration: {canaryPercent: 12.5, canaryBakeTimeInMinutes: 9}
      alarms: {alarmNames: [errors, latency], enable: true, rollback: true}
      deploymentCircuitBreaker: {enable: true, rollback: true}
      lifecycleHooks:
        - hookTargetArn: arn:aws:lambda:us-east-1:123456789012:function:verify
          roleArn: {$ref: role.task}
          lifecycleStages: [POST_SCALE_UP, PRE_SCALE_UP]
          hookDetails: {suite: smoke, retries: 2}
    loadBalancers:
      - containerName: app
        containerPort: 8080
        targetGroupArn: arn:aws:elasticloadbalancing:us-east-1:123456789012:targetgroup/blue/0123456789abcdef
        advancedConfiguration:
          alternateTargetGroupArn: arn:aws:elasticloadbalancing:us-east-1:123456789012:targetgroup/green/0123456789abcdef
          productionListenerRule: arn:aws:elasticloadbalancing:us-east-1:123456789012:listener-rule/app/edge/01/23/45
          testListenerRule: arn:aws:elasticloadbalancing:us-east-1:123456789012:listener-rule/app/edge/01/23/67
          roleArn: {$ref: role.task}
    serviceConnectConfiguration:
      enabled: true
      namespace: portable.internal
      accessLogConfiguration: {format: JSON, includeQueryParameters: ENABLED}
      logConfiguration:
        logDriver: splunk
        options: {splunk-url: "https://splunk.example.com"}
        secretOptions: {splunk-token: "arn:aws:ssm:us-east-1:123456789012:parameter/splunk"}
      services:
        - portName: http
          discoveryName: canary
          ingressPortOverride: 8081
          timeout: {idleTimeoutSeconds: 60, perRequestTimeoutSeconds: 15}
          clientAliases:
            - {port: 80, dnsName: canary.internal, testTrafficRules: {header: {name: x-test, value: {exact: "yes"}}}}
          tls:
            issuerCertificateAuthority: {awsPcaAuthorityArn: "arn:aws:acm-pca:us-east-1:123456789012:certificate-authority/ca"}
            kmsKey: arn:aws:kms:us-east-1:123456789012:key/00000000-0000-4000-8000-000000000005
            roleArn: {$ref: role.task}
    volumeConfigurations:
      - name: ebs
        managedEBSVolume:
          roleArn: {$ref: role.task}
          encrypted: true
          filesystemType: ext4
          iops: 3000
          kmsKeyId: arn:aws:kms:us-east-1:123456789012:key/00000000-0000-4000-8000-000000000006
          sizeInGiB: 40
          snapshotId: snap-0123456789abcdef0
          throughput: 125
          volumeInitializationRate: 100
          volumeType: gp3
          tagSpecifications: [{resourceType: volume, propagateTags: SERVICE, tags: {Backup: daily}}]
    vpcLatticeConfigurations:
      - {portName: http, roleArn: {$ref: role.task}, targetGroupArn: "arn:aws:vpc-lattice:us-east-1:123456789012:targetgroup/tg-0123456789abcdef0"}
  linear:
    serviceName: linear
    cluster: {$ref: cluster.main.arn}
    taskDefinition: {$ref: taskDefinition.fargate}
    launchType: FARGATE
    desiredCount: 0
    availabilityZoneRebalancing: DISABLED
    networkConfiguration: *network
    deploymentConfiguration:
      strategy: LINEAR
      minimumHealthyPercent: 0
      bakeTimeInMinutes: 0
      linearConfiguration: {stepPercent: 20, stepBakeTimeInMinutes: 0}
    serviceRegistries: [{registryArn: "arn:aws:servicediscovery:us-east-1:123456789012:service/srv-linear", port: 8080}]
    volumeConfigurations: [{name: ebs, managedEBSVolume: {roleArn: {$ref: role.task}, sizeInGiB: 10, encrypted: false}}]
  placed:
    serviceName: placed
    cluster: {$ref: cluster.main}
    taskDefinition: {$ref: taskDefinition.bridge}
    launchType: EC2
    role: {$ref: role.task}
    deploymentConfiguration: {strategy: ROLLING, bakeTimeInMinutes: 5}
    loadBalancers: [{loadBalancerName: classic, containerName: web, containerPort: 8080}]
    serviceRegistries: [{registryArn: "arn:aws:servicediscovery:us-east-1:123456789012:service/srv-placed", containerName: web, containerPort: 8080}]
    placementConstraints: [{type: distinctInstance}, {type: memberOf, expression: "attribute:ecs.instance-type =~ m7.*"}]
    placementStrategy:
      - {type: spread, field: "attribute:ecs.availability-zone"}
      - {type: binpack, field: memory}
      - {type: spread, field: instanceId}
      - {type: random}
  daemon:
    serviceName: daemon
    cluster: {$ref: cluster.main}
    taskDefinition: {$ref: taskDefinition.files}
    launchType: EC2
    schedulingStrategy: DAEMON
    deploymentConfiguration: {minimumHealthyPercent: 50}
