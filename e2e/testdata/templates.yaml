# References across CloudFormation templates.
cluster:
  main: {capacityProviders: [FARGATE]}
logGroup:
  app: {$retain: true, $template: logs}
taskDefinition:
  web:
    $template: apps
    containerDefinitions:
      - name: app
        image: nginx
        memory: 128
        environment: {LOGS: {$ref: logGroup.app.arn}}
service:
  web: {$template: apps, cluster: {$ref: cluster.main}, taskDefinition: {$ref: taskDefinition.web}, launchType: EC2}
output:
  service: {value: {$ref: service.web.name}, publish: true}
