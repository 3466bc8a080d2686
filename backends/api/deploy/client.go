package deploy

import (
	"context"
	"errors"
	"fmt"
	"reflect"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatchlogs"
	"github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/ssm"
	"github.com/aws/aws-sdk-go-v2/service/sts"
	"github.com/aws/smithy-go"

	"ecsc/backends/api"
	"ecsc/compiler/stack"
)

// A client makes calls whose requests and responses are stack values, so that the rest of the
// package needs no code for any field.
type client map[string]operation // by service and operation: "ecs CreateCluster"

type operation func(ctx context.Context, input stack.Object) (stack.Object, error)

// op adapts a method of an SDK client. Only method values are kept: a client in an interface
// would link all of its operations, and more than double the binary.
func op[In, Out, Options any](method func(context.Context, *In, ...func(*Options)) (*Out, error)) operation {
	return func(ctx context.Context, input stack.Object) (stack.Object, error) {
		in := new(In)
		if err := toSDK(input, reflect.ValueOf(in).Elem()); err != nil {
			return nil, err
		}
		out, err := method(ctx, in)
		if err != nil {
			return nil, err
		}
		response, _ := fromSDK(reflect.ValueOf(out)).(stack.Object)
		return response, nil
	}
}

func newClient(config aws.Config) client {
	containers, roles, logs, parameters := ecs.NewFromConfig(config), iam.NewFromConfig(config), cloudwatchlogs.NewFromConfig(config), ssm.NewFromConfig(config)
	return client{
		"ecs CreateCluster":               op(containers.CreateCluster),
		"ecs DescribeClusters":            op(containers.DescribeClusters),
		"ecs UpdateCluster":               op(containers.UpdateCluster),
		"ecs PutClusterCapacityProviders": op(containers.PutClusterCapacityProviders),
		"ecs RegisterTaskDefinition":      op(containers.RegisterTaskDefinition),
		"ecs DescribeTaskDefinition":      op(containers.DescribeTaskDefinition),
		"ecs CreateService":               op(containers.CreateService),
		"ecs DescribeServices":            op(containers.DescribeServices),
		"ecs UpdateService":               op(containers.UpdateService),
		"ecs TagResource":                 op(containers.TagResource),
		"ecs UntagResource":               op(containers.UntagResource),

		"iam CreateRole":                    op(roles.CreateRole),
		"iam GetRole":                       op(roles.GetRole),
		"iam UpdateRole":                    op(roles.UpdateRole),
		"iam UpdateAssumeRolePolicy":        op(roles.UpdateAssumeRolePolicy),
		"iam PutRolePermissionsBoundary":    op(roles.PutRolePermissionsBoundary),
		"iam DeleteRolePermissionsBoundary": op(roles.DeleteRolePermissionsBoundary),
		"iam ListAttachedRolePolicies":      op(roles.ListAttachedRolePolicies),
		"iam AttachRolePolicy":              op(roles.AttachRolePolicy),
		"iam DetachRolePolicy":              op(roles.DetachRolePolicy),
		"iam ListRolePolicies":              op(roles.ListRolePolicies),
		"iam GetRolePolicy":                 op(roles.GetRolePolicy),
		"iam PutRolePolicy":                 op(roles.PutRolePolicy),
		"iam DeleteRolePolicy":              op(roles.DeleteRolePolicy),
		"iam TagRole":                       op(roles.TagRole),
		"iam UntagRole":                     op(roles.UntagRole),

		"logs CreateLogGroup":                op(logs.CreateLogGroup),
		"logs DescribeLogGroups":             op(logs.DescribeLogGroups),
		"logs PutRetentionPolicy":            op(logs.PutRetentionPolicy),
		"logs DeleteRetentionPolicy":         op(logs.DeleteRetentionPolicy),
		"logs AssociateKmsKey":               op(logs.AssociateKmsKey),
		"logs DisassociateKmsKey":            op(logs.DisassociateKmsKey),
		"logs PutLogGroupDeletionProtection": op(logs.PutLogGroupDeletionProtection),
		"logs ListTagsForResource":           op(logs.ListTagsForResource),
		"logs TagResource":                   op(logs.TagResource),
		"logs UntagResource":                 op(logs.UntagResource),

		"ssm GetParameter":           op(parameters.GetParameter),
		"ssm PutParameter":           op(parameters.PutParameter),
		"sts GetCallerIdentity":      op(sts.NewFromConfig(config).GetCallerIdentity),
		"cloudformation ListExports": op(cloudformation.NewFromConfig(config).ListExports),
	}
}

// A callError says which call failed, in AWS's words without the SDK's request ids.
type callError struct {
	call  string
	cause error
}

func (e callError) Unwrap() error { return e.cause }

func (e callError) Error() string {
	if refusal, ok := errors.AsType[smithy.APIError](e.cause); ok {
		return fmt.Sprintf("%s failed: %s: %s", e.call, refusal.ErrorCode(), refusal.ErrorMessage())
	}
	if wrapper, ok := errors.AsType[*smithy.OperationError](e.cause); ok {
		return fmt.Sprintf("%s failed: %v", e.call, wrapper.Err)
	}
	return fmt.Sprintf("%s failed: %v", e.call, e.cause)
}

// refusal returns the code and the message with which AWS answered, if it did.
func refusal(err error) (code, message string) {
	if answer, ok := errors.AsType[smithy.APIError](err); ok {
		return answer.ErrorCode(), answer.ErrorMessage()
	}
	return "", ""
}

func request(service, operation string, input stack.Object) api.Request {
	return api.Request{Service: service, Operation: operation, Input: input}
}

// call returns the response with each member's name in lowerCamelCase.
func (c client) call(ctx context.Context, r api.Request) (stack.Object, error) {
	name := r.Service + " " + r.Operation
	send := c[name]
	if send == nil {
		return nil, callError{name, errors.New("ecsc has no such operation")}
	}
	response, err := send(ctx, r.Input)
	if err != nil {
		return nil, callError{name, err}
	}
	return response, nil
}

// list returns the items of every page of a listing, whose pages are linked by the member token.
func (c client) list(ctx context.Context, r api.Request, items, token string) (stack.List, error) {
	var all stack.List
	for {
		page, err := c.call(ctx, r)
		if err != nil {
			return nil, err
		}
		all = append(all, page.List(items)...)
		if page.Text(token) == "" {
			return all, nil
		}
		r.Input = r.Input.With(token, page.Get(token))
	}
}
