# Every deferred value that all three targets have, in fields of every type.
param:
  host: {description: "Text, such as ${this}."}
  port: {type: number}
  count: {type: number, default: 2}
  public: {default: ENABLED}
  readOnly: {default: "true"}
  subnets: {type: list}
  buckets: {type: list, default: ["arn:aws:s3:::one", "arn:aws:s3:::two"]}
  version: {default: 1.10}
cluster:
  main: {}
logGroup:
  2nd_try: {logGroupName: {$join: [/, {$ref: cluster.main.name}, /app]}, retentionInDays: {$ssm: /shared/retention}}
role:
  task:
    assumeRolePolicyDocument:
      Version: 2012-10-17
      Statement:
        - Effect: Allow
          Principal: {Service: ecs-tasks.amazonaws.com}
          Action: sts:AssumeRole
          Condition: {StringEquals: {"aws:SourceAccount": {$aws: accountId}}}
    managedPolicyArns: [{$join: ["arn:", {$aws: partition}, ":iam::aws:policy/AWSXRayDaemonWriteAccess"]}]
    policies:
      - policyName: buckets
        policyDocument: {Version: 2012-10-17, Statement: [{Effect: Allow, Action: "s3:ListBucket", Resource: {$param: buckets}}]}
taskDefinition:
  web:
    requiresCompatibilities: [FARGATE]
    networkMode: awsvpc
    cpu: 256
    memory: 512
    executionRoleArn: {$ref: role.task}
    tags: {Host: {$param: version}}
    containerDefinitions:
      - name: app
        image: {$join: ["ghcr.io/example/app:", {$param: version}]}
        readonlyRootFilesystem: {$param: readOnly}
        portMappings: [{containerPort: {$param: port}}]
        environment:
          URL: {$join: ["postgres://", {$param: host}, ":", {$param: port}, "/shop?cost=$", {$param: count}]}
          PORT: {$param: port}
          QUEUE: {$export: shared-queue}
          TOKEN: {$base64: {$join: ["user:", {$ssm: /shared/word}]}}
          CLUSTER: {$ref: cluster.main.arn}
          LOGS: {$ref: logGroup.2nd_try.arn}
          ROLE: {$ref: role.task.name}
          SHELL: ${ClusterMain} ${AWS::Region} $${twice} %{if}
        logConfiguration:
          logDriver: awslogs
          options: {awslogs-group: {$ref: logGroup.2nd_try}, awslogs-region: {$aws: region}, awslogs-stream-prefix: app}
service:
  web:
    $dependsOn: [logGroup.2nd_try]
    cluster: {$ref: cluster.main}
    taskDefinition: {$ref: taskDefinition.web}
    launchType: FARGATE
    desiredCount: {$param: count}
    networkConfiguration:
      awsvpcConfiguration: {subnets: {$param: subnets}, securityGroups: {$ssm: /shared/groups}, assignPublicIp: {$param: public}}
output:
  cluster: {value: {$ref: cluster.main.name}, publish: true, description: Where to deploy.}
  family: {value: {$ref: taskDefinition.web.name}}
  subnets: {value: {$param: subnets}, publish: true}
  names: {value: [{$ref: role.task.name}, other], publish: true}
