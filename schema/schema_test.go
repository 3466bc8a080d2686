package schema_test

import (
	"reflect"
	"strings"
	"testing"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatchlogs"
	"github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/iam"

	"ecsc/internal/sample"
)

// The generator reads the SDK's source. This looks at its compiled types instead, and asks CUE itself.
func TestTheSchemaHasEveryMemberOfTheSDK(t *testing.T) {
	definitions := sample.PlainCUE(t, "*.cue")
	for name, request := range map[string]reflect.Type{
		"#Cluster":        reflect.TypeFor[ecs.CreateClusterInput](),
		"#TaskDefinition": reflect.TypeFor[ecs.RegisterTaskDefinitionInput](),
		"#Service":        reflect.TypeFor[ecs.CreateServiceInput](),
		"#Role":           reflect.TypeFor[iam.CreateRoleInput](),
		"#LogGroup":       reflect.TypeFor[cloudwatchlogs.CreateLogGroupInput](),
	} {
		definition := definitions.LookupPath(cue.ParsePath(name))
		accepts := func(data any) error { return definition.Unify(cuecontext.New().Encode(data)).Validate() }
		samples := members(request)
		if len(samples) < 5 {
			t.Fatalf("%s: only %d members", name, len(samples))
		}
		for _, data := range samples {
			if err := accepts(data); err != nil {
				t.Errorf("%s refuses %v: %v", name, data, err)
			}
		}
		if accepts(map[string]any{"noSuchMember": "x"}) == nil {
			t.Errorf("%s is not closed", name)
		}
	}
}

// members returns data for each leaf of a type, and for each value of an enum.
func members(t reflect.Type) []any {
	var all []any
	if values := reflect.Zero(t).MethodByName("Values"); t.Kind() == reflect.String && values.IsValid() {
		for _, value := range values.Call(nil)[0].Seq2() {
			all = append(all, value.String())
		}
		return all
	}
	switch t.Kind() {
	case reflect.Pointer:
		return members(t.Elem())
	case reflect.Slice:
		for _, item := range members(t.Elem()) {
			all = append(all, []any{item})
		}
	case reflect.Map:
		return []any{map[string]any{"key": "value"}}
	case reflect.Interface: // a union or a document, which reflection cannot list
		return []any{map[string]any{}}
	case reflect.Struct:
		for field := range t.Fields() {
			if !field.IsExported() {
				continue
			}
			inner := members(field.Type)
			if strings.HasSuffix(field.Name, "PolicyDocument") { // text to IAM, data here
				inner = []any{map[string]any{"Version": "2012-10-17"}}
			}
			for _, value := range inner {
				all = append(all, map[string]any{strings.ToLower(field.Name[:1]) + field.Name[1:]: value})
			}
		}
	default:
		return []any{reflect.Zero(t).Interface()}
	}
	return all
}
