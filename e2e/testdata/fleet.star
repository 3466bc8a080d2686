"""The benchmark's workload: one cluster, and count services with a task definition each.

Every service also has its own log group and execution role. With --var varied=true, no two
share a container name, a port or a container size.
"""

PER_TEMPLATE = 50

cluster = aws.cluster("fleet")
subnets = param("subnets", type = "list")

def arn(service, resource):
    return "arn:%s:%s:%s:%s:%s" % (aws.partition, service, aws.region, aws.account_id, resource)

def policy(statement):
    return {"Version": "2012-10-17", "Statement": [{"Effect": "Allow"} | statement]}

def service(i, varied):
    name, template = "svc-%d" % i, "services-%d" % (i // PER_TEMPLATE)
    app, port, memory = ("app-%d" % i, 1024 + i, 128 + i % 700) if varied else ("app", 8080, 512)
    logs = aws.log_group(name, retention_in_days = 30, template = template)
    secrets = {key: arn("secretsmanager", "secret:%s/%s-AbCdEf" % (name, key)) for key in ["DB_PASSWORD", "API_KEY"]}
    role = aws.role(
        name,
        assume_role_policy_document = policy({"Principal": {"Service": "ecs-tasks.amazonaws.com"}, "Action": "sts:AssumeRole"}),
        policies = [
            {"policy_name": "logs", "policy_document": policy({"Action": ["logs:CreateLogStream", "logs:PutLogEvents"], "Resource": logs.arn + ":*"})},
            {"policy_name": "secrets", "policy_document": policy({"Action": "secretsmanager:GetSecretValue", "Resource": secrets.values()})},
        ],
        template = template,
    )

    def logging(prefix):
        return {"log_driver": "awslogs", "options": {"awslogs-group": logs, "awslogs-region": aws.region, "awslogs-stream-prefix": prefix}}

    task = aws.task_definition(
        name,
        requires_compatibilities = ["FARGATE"],
        network_mode = "awsvpc",
        cpu = 512,
        memory = 1024,
        execution_role_arn = role,
        container_definitions = [
            {
                "name": app,
                "image": "registry.example.com/%s:1.0.0" % name,
                "memory": memory,
                "port_mappings": [{"container_port": port}],
                "environment": {"VAR_%d" % k: "%s-%d" % (name, k) for k in range(20)},
                "secrets": secrets,
                "log_configuration": logging("app"),
            },
            {"name": "sidecar", "image": "registry.example.com/sidecar:1.0.0", "essential": False, "log_configuration": logging("sidecar")},
        ],
        template = template,
    )
    aws.service(
        name,
        cluster = cluster,
        task_definition = task,
        launch_type = "FARGATE",
        desired_count = 2,
        deployment_configuration = {"deployment_circuit_breaker": {"enable": True, "rollback": True}},
        network_configuration = {"awsvpc_configuration": {"subnets": subnets}},
        template = template,
    )

for i in range(var("count", 2)):
    service(i, var("varied", False))
