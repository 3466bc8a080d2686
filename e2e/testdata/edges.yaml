# Values that a tool may take for absent, and fields whose default is not the API's.
cluster:
  main:
    capacityProviders: [FARGATE]
    defaultCapacityProviderStrategy: [{capacityProvider: FARGATE}]
    configuration: {executeCommandConfiguration: {logging: OVERRIDE, logConfiguration: {s3BucketName: exec}}}
    tags: {Empty: "", "//": not a comment}
  bare: {configuration: {}}
logGroup:
  app: {deletionProtectionEnabled: false, tags: {Empty: ""}}
taskDefinition:
  linux:
    networkMode: awsvpc
    memory: 512
    enableFaultInjection: false
    runtimePlatform: {}
    volumes:
      - {name: plain, host: {}}
      - {name: docker, dockerVolumeConfiguration: {}}
      - {name: shared, dockerVolumeConfiguration: {scope: shared, autoprovision: false, labels: {Empty: ""}}}
      - {name: efs, efsVolumeConfiguration: {fileSystemId: fs-0123456789abcdef0, transitEncryption: DISABLED, authorizationConfig: {iam: DISABLED}}}
      - {name: ebs, configuredAtLaunch: true}
    containerDefinitions:
      - name: zebra
        image: nginx
        command: ["", echo]
        dockerLabels: {"//": data, "${key}": "", Empty: ""}
        privileged: false
        linuxParameters: {maxSwap: 0, swappiness: 0}
        portMappings: [{name: http, containerPort: 80, appProtocol: http}]
        mountPoints: [{sourceVolume: ebs, containerPath: /ebs}]
      - {name: aardvark, image: nginx, essential: false}
  windows:
    networkMode: awsvpc
    runtimePlatform: {operatingSystemFamily: WINDOWS_SERVER_2022_CORE}
    volumes: [{name: ebs, configuredAtLaunch: true}]
    containerDefinitions: [{name: app, image: iis, memory: 1024, mountPoints: [{sourceVolume: ebs, containerPath: 'C:\ebs'}]}]
service:
  plain: &service
    cluster: {$ref: cluster.bare}
    taskDefinition: {$ref: taskDefinition.linux}
    launchType: EC2
    networkConfiguration: {awsvpcConfiguration: {subnets: [subnet-0123456789abcdef0]}}
  off:
    <<: *service
    healthCheckGracePeriodSeconds: 0
    enableExecuteCommand: false
    propagateTags: NONE
    serviceConnectConfiguration: {enabled: false}
    deploymentConfiguration:
      alarms: {alarmNames: [errors], enable: false, rollback: false}
      deploymentCircuitBreaker: {enable: false, rollback: false}
  bake:
    <<: *service
    deploymentConfiguration: {bakeTimeInMinutes: 3}
  hook:
    <<: *service
    deploymentConfiguration:
      lifecycleHooks:
        - {hookTargetArn: "arn:aws:lambda:us-east-1:123456789012:function:f", roleArn: "arn:aws:iam::123456789012:role/r", lifecycleStages: [POST_SCALE_UP]}
  canary:
    <<: *service
    deploymentConfiguration: {strategy: CANARY, canaryConfiguration: {canaryPercent: 10}}
  canary-time:
    <<: *service
    deploymentConfiguration: {strategy: CANARY, canaryConfiguration: {canaryBakeTimeInMinutes: 11}}
  canary-bare:
    <<: *service
    deploymentConfiguration: {strategy: CANARY}
  linear:
    <<: *service
    deploymentConfiguration: {strategy: LINEAR, linearConfiguration: {stepPercent: 11}}
  linear-time:
    <<: *service
    deploymentConfiguration: {strategy: LINEAR, linearConfiguration: {stepBakeTimeInMinutes: 10}}
  placed:
    <<: *service
    placementStrategy: [{type: spread, field: host}, {type: binpack, field: MEMORY}]
  patient:
    <<: *service
    serviceConnectConfiguration:
      enabled: true
      namespace: edges.internal
      services: [{portName: http, timeout: {idleTimeoutSeconds: 0, perRequestTimeoutSeconds: 0}}]
  half-patient:
    <<: *service
    serviceConnectConfiguration:
      enabled: true
      namespace: edges.internal
      services: [{portName: http, discoveryName: half, timeout: {idleTimeoutSeconds: 60}}]
  other-half:
    <<: *service
    serviceConnectConfiguration:
      enabled: true
      namespace: edges.internal
      services: [{portName: http, discoveryName: other, timeout: {perRequestTimeoutSeconds: 60}}]
  linux-disk:
    <<: *service
    volumeConfigurations: [{name: ebs, managedEBSVolume: {roleArn: "arn:aws:iam::123456789012:role/r", sizeInGiB: 10}}]
  windows-disk:
    <<: *service
    taskDefinition: {$ref: taskDefinition.windows}
    volumeConfigurations: [{name: ebs, managedEBSVolume: {roleArn: "arn:aws:iam::123456789012:role/r", sizeInGiB: 10}}]
  external:
    cluster: {$ref: cluster.bare}
    deploymentController: {type: EXTERNAL}
    deploymentConfiguration: {maximumPercent: 150}
  daemon:
    <<: *service
    schedulingStrategy: DAEMON
    deploymentConfiguration: {minimumHealthyPercent: 0, maximumPercent: 100, deploymentCircuitBreaker: {enable: true, rollback: true}}
