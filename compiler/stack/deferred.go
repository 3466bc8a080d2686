package stack

import (
	"encoding/base64"
	"slices"
)

// A Deferred is a value known only at deploy time.
type Deferred interface {
	Value
	// Document returns the form that a stack document gives it.
	Document() Object
}

// The keys that mark a deferred value in a document.
const (
	RefKey       = "$ref"
	ParamKey     = "$param"
	SSMKey       = "$ssm"
	ExportKey    = "$export"
	TerraformKey = "$terraform"
	AWSKey       = "$aws"
	JoinKey      = "$join"
	Base64Key    = "$base64"
)

// DeferredKeys lists the keys that mark a deferred value.
func DeferredKeys() []string {
	return []string{RefKey, ParamKey, SSMKey, ExportKey, TerraformKey, AWSKey, JoinKey, Base64Key}
}

type (
	// Ref is an attribute of another resource in the stack.
	Ref struct {
		Target    Address
		Attribute string
		Implied   bool // the field chose the attribute, not the user
	}
	// ParamRef is the value of the param with this name.
	ParamRef string
	// SSM is the value of the plain SSM parameter with this name.
	SSM string
	// Export is the value of the CloudFormation export with this name.
	Export string
	// Terraform is an expression in Terraform's language.
	Terraform string
	// AWS is a fact about where the stack is deployed.
	AWS string
	// Join is a concatenation. Concat makes one.
	Join []Value
	// Base64 is the encoding of deferred text. EncodeBase64 makes one.
	Base64 struct{ Of Value }
)

// The facts about where a stack is deployed.
const (
	Region    AWS = "region"
	AccountID AWS = "accountId"
	Partition AWS = "partition"
)

func (Ref) isValue()       {}
func (ParamRef) isValue()  {}
func (SSM) isValue()       {}
func (Export) isValue()    {}
func (Terraform) isValue() {}
func (AWS) isValue()       {}
func (Join) isValue()      {}
func (Base64) isValue()    {}

// Document implements Deferred.
func (r Ref) Document() Object {
	if r.Implied {
		return Of(RefKey, String(r.Target.String()))
	}
	return Of(RefKey, String(r.Target.String()+"."+r.Attribute))
}

// Document implements Deferred.
func (p ParamRef) Document() Object { return Of(ParamKey, String(p)) }

// Document implements Deferred.
func (s SSM) Document() Object { return Of(SSMKey, String(s)) }

// Document implements Deferred.
func (e Export) Document() Object { return Of(ExportKey, String(e)) }

// Document implements Deferred.
func (t Terraform) Document() Object { return Of(TerraformKey, String(t)) }

// Document implements Deferred.
func (a AWS) Document() Object { return Of(AWSKey, String(a)) }

// Document implements Deferred.
func (j Join) Document() Object { return Of(JoinKey, List(j)) }

// Document implements Deferred.
func (b Base64) Document() Object { return Of(Base64Key, b.Of) }

// Concat joins scalars and deferred values. The result is a String if all are literal, and
// otherwise a flat Join in which no literal is empty or stands next to another.
func Concat(parts ...Value) Value {
	var joined Join
	var literal []byte
	flush := func() {
		if len(literal) > 0 {
			joined, literal = append(joined, String(literal)), literal[:0]
		}
	}
	var add func(parts []Value)
	add = func(parts []Value) {
		for _, part := range parts {
			if inner, ok := part.(Join); ok {
				add(inner)
			} else if text, ok := ScalarText(part); ok {
				literal = append(literal, text...)
			} else {
				flush()
				joined = append(joined, part)
			}
		}
	}
	add(parts)
	if len(joined) == 0 {
		return String(literal)
	}
	flush()
	return joined
}

// EncodeBase64 encodes a literal now, and a deferred value later.
func EncodeBase64(v Value) Value {
	if text, ok := ScalarText(v); ok {
		return String(base64.StdEncoding.EncodeToString([]byte(text)))
	}
	return Base64{v}
}

// Walk calls visit for v and for all that is inside it, the parts of deferred values too.
// The path is valid only during the call.
func Walk(v Value, at Path, visit func(Value, Path)) {
	visit(v, at)
	switch v := v.(type) {
	case List:
		for i, item := range v {
			Walk(item, append(at, Index(i)), visit)
		}
	case Object:
		for _, m := range v {
			Walk(m.Value, append(at, Key(m.Key)), visit)
		}
	case Join:
		for _, part := range v {
			Walk(part, at, visit)
		}
	case Base64:
		Walk(v.Of, at, visit)
	}
}

// IsKnown reports whether v holds no deferred value.
func IsKnown(v Value) bool {
	switch v := v.(type) {
	case List:
		return !slices.ContainsFunc(v, func(item Value) bool { return !IsKnown(item) })
	case Object:
		return !slices.ContainsFunc(v, func(m Member) bool { return !IsKnown(m.Value) })
	}
	_, deferred := v.(Deferred)
	return !deferred
}
