# The fields that Terraform's AWS provider lacks.
taskDefinition:
  sandbox:
    requiresCompatibilities: [MANAGED_INSTANCES]
    networkMode: awsvpc
    cpu: 1024
    memory: 4096
    trustedExecutionConfiguration: {isolationMode: CONFIDENTIAL_SANDBOX, attestationPolicy: policy}
    inferenceAccelerators: [{deviceName: first, deviceType: eia2.medium}]
    containerDefinitions:
      - name: app
        image: ghcr.io/example/model:1.0
        portMappings: [{name: http, containerPort: 8080}]
        resourceRequirements: [{type: GPU, sharingStrategy: {nvidiaMps: {memory: 2048, maxComputePercent: 50}}}]
service:
  app:
    taskDefinition: {$ref: taskDefinition.sandbox}
    desiredCount: 2
    networkConfiguration: {awsvpcConfiguration: {subnets: [subnet-0123456789abcdef0]}}
    monitoring: {metricConfigurations: [{metricNames: [CPUUtilization], resolutionSeconds: 20}]}
    deploymentConfiguration:
      deploymentCircuitBreaker: {enable: true, rollback: true, resetOnHealthyTask: false, thresholdConfiguration: {type: COUNT, value: 4}}
      earlySuccessCriteria: {enable: true, healthyPercent: 100, sourceServiceRevisionCleanup: DEFERRED}
      lifecycleHooks: [{targetType: PAUSE, lifecycleStages: [POST_SCALE_UP], timeoutConfiguration: {action: CONTINUE, timeoutInMinutes: 30}}]
    serviceConnectConfiguration: {enabled: true, namespace: newer.internal, containerConfigurations: [{logLevel: debug}]}
    gatewayConnectors:
      - portName: http
        deregistrationDelay: {timeoutSeconds: 30}
        filters: {accessTypes: [PRIVATE]}
        healthCheck:
          healthCheckIntervalSeconds: 15
          healthCheckPath: /healthy
          healthCheckPort: 8080
          healthCheckProtocol: HTTP
          healthCheckTimeoutSeconds: 5
          healthyThresholdCount: 2
          unhealthyThresholdCount: 3
          matcher: {httpCode: "200", grpcCode: "0"}
    vpcLatticeConfigurations:
      - portName: http
        roleArn: arn:aws:iam::123456789012:role/lattice
        targetGroupArn: arn:aws:vpc-lattice:us-east-1:123456789012:targetgroup/tg-0123456789abcdef0
        advancedConfiguration:
          alternateTargetGroupArn: arn:aws:vpc-lattice:us-east-1:123456789012:targetgroup/tg-0123456789abcdef1
          productionListenerRule: arn:aws:vpc-lattice:us-east-1:123456789012:service/svc-1/listener/listener-1/rule/rule-1
          testListenerRule: arn:aws:vpc-lattice:us-east-1:123456789012:service/svc-1/listener/listener-1/rule/rule-2
