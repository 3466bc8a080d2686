# What stands beside a body, in the forms that Terraform can honour.
cluster:
  main:
    $retain: true
    $ignoreChanges: [capacityProviders, tags.Owner]
    capacityProviders: [FARGATE]
    defaultCapacityProviderStrategy: [{capacityProvider: FARGATE, weight: 1}]
logGroup:
  1st: {$retain: true, $ignoreChanges: [retention_in_days, 'tags["a.b ${c}"]']}
service:
  web:
    $dependsOn: [logGroup.1st]
    $ignoreChanges: [taskDefinition, deploymentConfiguration, networkConfiguration.awsvpcConfiguration.subnets, loadBalancers]
    cluster: {$ref: cluster.main}
    taskDefinition: web:1
    networkConfiguration: {awsvpcConfiguration: {subnets: [subnet-0123456789abcdef0]}}
