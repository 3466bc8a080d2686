"""One Fargate service, whose database address is known only at deploy time."""

cluster = aws.cluster("main", settings = [{"name": "containerInsights", "value": "enabled"}])

logs = aws.log_group("web", retention_in_days = 30)

execution = aws.role(
    "web-execution",
    assume_role_policy_document = {
        "Version": "2012-10-17",
        "Statement": [{
            "Effect": "Allow",
            "Principal": {"Service": "ecs-tasks.amazonaws.com"},
            "Action": "sts:AssumeRole",
        }],
    },
    policies = [{
        "policy_name": "logs",
        "policy_document": {
            "Version": "2012-10-17",
            "Statement": [{
                "Effect": "Allow",
                "Action": ["logs:CreateLogStream", "logs:PutLogEvents"],
                "Resource": logs.arn + ":*",
            }],
        },
    }],
)

task = aws.task_definition(
    "web",
    requires_compatibilities = ["FARGATE"],
    network_mode = "awsvpc",
    cpu = 256,
    memory = 512,
    execution_role_arn = execution,
    container_definitions = [{
        "name": "app",
        "image": "public.ecr.aws/nginx/nginx:" + var("tag", "1.27"),
        "port_mappings": [{"container_port": 80}],
        "environment": {
            "DB_URL": "postgres://%s/hello" % param("dbHost", description = "The database's address."),
        },
        "log_configuration": {
            "log_driver": "awslogs",
            "options": {"awslogs-group": logs, "awslogs-region": aws.region, "awslogs-stream-prefix": "app"},
        },
    }],
)

service = aws.service(
    "web",
    cluster = cluster,
    task_definition = task,
    launch_type = "FARGATE",
    desired_count = 2,
    deployment_configuration = {"deployment_circuit_breaker": {"enable": True, "rollback": True}},
    network_configuration = {"awsvpc_configuration": {
        "subnets": param("subnets", type = "list", description = "Subnets with a route to the internet."),
        "security_groups": [param("securityGroup", description = "The tasks' security group.")],
    }},
)

output("serviceArn", service.arn)
