# The fields that only the API has.
role:
  console:
    maxSigninSessionDuration: 86400
    assumeRolePolicyDocument:
      Version: 2012-10-17
      Statement: [{Effect: Allow, Principal: {AWS: "arn:aws:iam::123456789012:root"}, Action: "sts:AssumeRole"}]
service:
  app: {taskDefinition: "app:1", launchType: EC2, desiredCount: 1, clientToken: once}
